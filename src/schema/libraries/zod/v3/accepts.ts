import { descend, isExact, numberOf, stringOf, type Value } from '../../../../evaluate/index.ts';
import { primitivesOf } from '../../arguments.ts';
import { every, some, type Verdict } from '../../required.ts';
import { TRACELESS } from '../checks.ts';
import { remembered } from '../conversion.ts';
import { checksOf, fieldsOf, isVague, type Check, type ZodType } from '../types.ts';

/** zod 3 calls a field optional if it parses `undefined`. So a default that fails a check makes it required. */
export const isOptional = remembered(decide);

function decide(type: ZodType): Verdict {
  switch (type.kind) {
    case 'optional':
    case 'catch':
    case 'any':
    case 'unknown':
    case 'undefined':
    case 'void':
      return true;
    case 'string':
    case 'boolean':
      return type.coerces === true && (!type.checks || undefined);
    case 'default':
      return acceptsDefault(type.inner(), type.fallback.value);
    case 'nullable':
    case 'lazy':
    case 'branded':
    case 'readonly':
      return isOptional(type.inner());
    case 'effects':
      return type.effect === 'preprocess' ? undefined : every([isOptional(type.inner()), !type.mayReject || undefined]);
    case 'pipe':
      return isOptional(type.from()) && undefined;
    case 'intersection':
      return every([isOptional(type.left()), isOptional(type.right()), undefined]);
    case 'union':
      return some(type.members.map((one) => every([isOptional(one.type()), one.when.length === 0 || undefined])));
    case 'literal':
      return primitivesOf(type.values.items)?.includes(undefined) ?? false;
    default:
      return isVague(type) ? undefined : false;
  }
}

/** True where a plain default is seen to fit its type and bounds. Whether any other is valid is not worked out. */
function acceptsDefault(outer: ZodType, value: Value): true | undefined {
  let type = outer;
  while (type.kind === 'optional' || type.kind === 'nullable') {
    if (type.kind === 'nullable' && value.kind === 'primitive' && value.value === null) return true;
    type = type.inner();
  }
  const fits = (amount: number): boolean => checksOf(type).every((check) => passes(check, amount));
  let isValid = type.kind === 'any' || type.kind === 'unknown';
  if (value.kind === 'array' && type.kind === 'array' && isExact(value.items)) {
    const element = type.inner();
    isValid =
      fits(value.items.length) && value.items.every(({ slot }) => descend(() => acceptsDefault(element, slot.value)));
  } else if (value.kind === 'object' && value.entries.size === 0 && !value.open) {
    isValid ||=
      type.kind === 'record' || (type.kind === 'object' && !type.shape.open && fieldsOf(type).every(isOptional));
  } else if (value.kind === 'primitive' && 'values' in type) {
    isValid = primitivesOf(type.values.items)?.includes(value.value) === true;
  } else if (value.kind === 'primitive' && type.kind === typeof value.value) {
    isValid = fits(stringOf(value)?.length ?? Number(value.value));
  }
  return isValid || undefined;
}

/** Whether a number, or the length of a string or list, is certain to pass a check. */
function passes({ name, argument }: Check, amount: number): boolean {
  if (name === 'int') return Number.isInteger(amount);
  const bound = numberOf(argument?.value) ?? NaN;
  if (name === 'min' || name === 'gt') return amount > bound || (name === 'min' && amount === bound);
  if (name === 'max' || name === 'lt') return amount < bound || (name === 'max' && amount === bound);
  return name === 'length' ? amount === bound : TRACELESS.has(name);
}
