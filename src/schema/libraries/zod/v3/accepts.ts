import {
  absent,
  descend,
  isUndefined,
  numberOf,
  primitive,
  type Primitive,
  type Value,
} from '../../../../evaluate/index.ts';
import { INERT } from '../checks.ts';
import { primitivesOf } from '../keywords.ts';
import { agreed, every, some, type Verdict } from '../required.ts';
import { checksOf, fieldsOf, type Check, type ZodType } from '../types.ts';

const optionals = new WeakMap<ZodType, Verdict>();

/** zod 3 calls a field optional if it parses `undefined`. So a default that fails a check makes it required. */
export function isOptional(type: ZodType): Verdict {
  return accepts(type, absent(type.cause));
}

function accepts(type: ZodType, input: Value): Verdict {
  if (!isUndefined(input)) return descend(() => parses(type, input));
  if (!optionals.has(type)) {
    optionals.set(type, undefined);
    optionals.set(
      type,
      descend(() => parses(type, input)),
    );
  }
  return optionals.get(type);
}

function parses(type: ZodType, input: Value): Verdict {
  if (type.kind === 'any' || type.kind === 'unknown' || type.kind === 'catch') return true;
  if (input.kind !== 'primitive' && input.kind !== 'array' && input.kind !== 'object') return undefined;
  const plain = input.kind === 'primitive' ? input.value : input;
  switch (type.kind) {
    case 'optional':
      return plain === undefined || accepts(type.inner(), input);
    case 'nullable':
      return plain === null || accepts(type.inner(), input);
    case 'default':
      return accepts(type.inner(), plain === undefined ? type.fallback.value : input);
    case 'lazy':
    case 'branded':
    case 'readonly':
      return accepts(type.inner(), input);
    case 'effects':
      return type.runsFirst ? undefined : every([accepts(type.inner(), input), type.mayReject ? undefined : true]);
    case 'pipe':
      return every([accepts(type.from(), input), undefined]);
    case 'union':
      return some(type.members.map((one) => every([accepts(one.type(), input), one.when.length === 0 || undefined])));
    case 'intersection':
      // Two valid results may still fail to merge.
      return every([accepts(type.left(), input), accepts(type.right(), input), undefined]);
    case 'choice':
      return agreed(type.branches.map((branch) => accepts(branch.type, input)));
    case 'opaque':
      return undefined;
    default:
      return input.kind === 'primitive' ? parsesPrimitive(type, input.value) : parsesContainer(type, input);
  }
}

function parsesPrimitive(type: ZodType, value: Primitive): Verdict {
  switch (type.kind) {
    case 'string':
      return (type.coerces === true || typeof value === 'string') && passes(type, String(value).length);
    case 'number':
      return (type.coerces === true || typeof value === 'number') && !Number.isNaN(Number(value))
        ? passes(type, Number(value))
        : false;
    case 'boolean':
      return type.coerces === true || typeof value === 'boolean';
    case 'null':
      return value === null;
    case 'undefined':
    case 'void':
      return value === undefined;
    case 'literal':
    case 'enum':
    case 'nativeEnum':
      return primitivesOf(type.values.items)?.includes(value) ?? (value === undefined ? false : undefined);
    default:
      return value === undefined ? false : undefined;
  }
}

function parsesContainer(type: ZodType, input: Value): Verdict {
  if (input.kind === 'array' && type.kind === 'array') {
    const values = primitivesOf(input.items);
    const elements = values?.map((value) => accepts(type.inner(), primitive(input, value)));
    return elements && every([passes(type, elements.length), ...elements]);
  }
  if (input.kind !== 'object' || input.open || input.entries.size > 0) return undefined;
  if (type.kind === 'object') return every([...fieldsOf(type).map(isOptional), !type.shape.open || undefined]);
  return type.kind === 'record' || undefined;
}

/** Whether a number, or the length of a string or list, passes a schema's checks. */
function passes(type: ZodType, amount: number): Verdict {
  return every(checksOf(type).map((check) => passesCheck(check, amount)));
}

const COMPARISONS = new Map<string, (amount: number, bound: number) => boolean>([
  ['min', (amount, bound) => amount >= bound],
  ['max', (amount, bound) => amount <= bound],
  ['gt', (amount, bound) => amount > bound],
  ['lt', (amount, bound) => amount < bound],
  ['length', (amount, bound) => amount === bound],
]);

function passesCheck({ name, argument }: Check, amount: number): Verdict {
  if (name === INERT) return true;
  if (name === 'int') return Number.isInteger(amount);
  const compare = COMPARISONS.get(name);
  const bound = compare && numberOf(argument?.value);
  return bound === undefined ? undefined : compare?.(amount, bound);
}
