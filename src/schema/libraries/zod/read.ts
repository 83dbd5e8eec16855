import {
  isUndefined,
  unknown,
  unknownFrom,
  type Evaluation,
  type ExternalValue,
  type Value,
} from '../../../evaluate/index.ts';
import { getOrCreate } from '../../../util/maps.ts';
import { construct, CONSTRUCTORS } from './constructors.ts';
import { choice, Invocation, opaque } from './invocation.ts';
import { applyMethod, keepsSchema } from './methods.ts';
import { causeAt, causeOf, functionNameOf, isZodStep, versionOf } from './steps.ts';
import type { Version, ZodType } from './types.ts';

/** Turns chains into the schemas that one major version of zod builds, each chain once. */
class Reader {
  readonly #types = new Map<Value, ZodType>();

  constructor(readonly version: Version) {}

  readonly read = (value: Value): ZodType => {
    const known = this.#types.get(value);
    return known ?? (isZodStep(value) ? this.#chain(value) : this.#keep(value, this.#other(value)));
  };

  #keep(value: Value, type: ZodType): ZodType {
    this.#types.set(value, type);
    return type;
  }

  #other(value: Value): ZodType {
    const cause = causeAt(value);
    if (value.kind !== 'choice') return opaque(cause, isUndefined(value) ? value : unknownFrom(value, value));
    return choice(
      cause,
      value.candidates.map(({ value: single, when }) => ({ type: this.read(single), when })),
    );
  }

  /** Works in a loop from the first step that is not yet read, since a chain may be of any length. */
  #chain(last: ExternalValue): ZodType {
    const pending: ExternalValue[] = [];
    let first = last;
    let known: ZodType | undefined;
    for (let receiver = receiverOf(first); receiver && !known; receiver = receiverOf(first)) {
      pending.push(first);
      first = receiver;
      known = this.#types.get(first);
    }
    const start = known ?? this.#keep(first, this.#start(first));
    return pending.reduceRight((type, step) => this.#keep(step, this.#next(step, type)), start);
  }

  #start(step: ExternalValue): ZodType {
    const name = functionNameOf(step);
    const call = this.#invocation(step, name);
    if ((versionOf(step) ?? this.version) !== this.version) {
      return opaque(call.cause, unknown(step, 'it mixes two major versions of zod'));
    }
    return name === undefined ? call.notUnderstood() : construct(name, call);
  }

  #next(step: ExternalValue, receiver: ZodType): ZodType {
    const call = this.#invocation(step, undefined);
    if (step.args) return applyMethod(step.parent?.key ?? '', receiver, call);
    return memberOf(receiver, step.key) ?? call.notUnderstood();
  }

  #invocation(step: ExternalValue, name: string | undefined): Invocation {
    return new Invocation(step, causeOf(step, name), this.version, step.args ?? [], this.read);
  }
}

/** What a method is called on, or a member is read from. Undefined for the call that starts a chain. */
function receiverOf(step: ExternalValue): ExternalValue | undefined {
  if (!step.args) return step.parent;
  return functionNameOf(step) === undefined ? step.parent?.parent : undefined;
}

function memberOf(type: ZodType, key: string | undefined): ZodType | undefined {
  if (type.kind === 'array' && key === 'element') return type.inner();
  if (type.kind === 'pipe' && (key === 'in' || key === 'out')) return key === 'in' ? type.from() : type.to();
  return undefined;
}

/** Whether a chain is certain to be a schema. The names of its calls mostly tell, with no look at their arguments. */
export function isSchemaChain(last: ExternalValue): boolean {
  for (let step: ExternalValue | undefined = last; step?.args; step = step.parent?.parent) {
    const name = functionNameOf(step);
    if (name !== undefined && CONSTRUCTORS.has(name)) return true;
    if (name !== undefined || !keepsSchema(step.parent?.key ?? '')) break;
  }
  return typeOf(last).kind !== 'opaque';
}

const readers = new WeakMap<Evaluation, Record<Version, Reader>>();

export function readerOf(evaluation: Evaluation, version: Version): (value: Value) => ZodType {
  const pair = getOrCreate(readers, evaluation, () => ({ 3: new Reader(3), 4: new Reader(4) }));
  return pair[version].read;
}

/** The schema that a chain builds. Where no version is known, zod 4 has the most calls to recognise. */
export function typeOf(step: ExternalValue, version = versionOf(step) ?? 4): ZodType {
  return readerOf(step.frame.evaluation, version)(step);
}
