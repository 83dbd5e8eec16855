import {
  candidatesOf,
  conjoin,
  LIMITS,
  tooLarge,
  unknown,
  type ExternalValue,
  type Guard,
  type ObjectValue,
  type SingleValue,
  type Slot,
  type Value,
} from '../../../evaluate/index.ts';
import { argumentOf, itemsOf } from '../arguments.ts';
import { keywordOf, schemaOf, type Cause } from '../builders.ts';
import type { Definition, LazyType, Member, Traits, Version, ZodType } from './types.ts';

export function opaque(cause: Cause, value: Value): ZodType {
  return { kind: 'opaque', cause, value };
}

/** Joins the schemas of several paths into one flat choice. */
export function choice(cause: Cause, paths: readonly { type: ZodType; when: readonly Guard[] }[]): ZodType {
  const branches = paths.flatMap(({ type, when }) =>
    type.kind === 'choice' ? type.branches.map((one) => ({ ...one, when: conjoin(when, one.when) })) : [{ type, when }],
  );
  return branches.length > LIMITS.candidates ? opaque(cause, tooLarge(cause)) : { kind: 'choice', cause, branches };
}

/** One call of a zod function or method. */
export class Invocation {
  constructor(
    readonly step: ExternalValue,
    readonly cause: Cause,
    readonly version: Version,
    readonly args: readonly Slot[],
    readonly read: (value: Value) => ZodType,
  ) {}

  value(index: number): Value {
    return argumentOf(this.step, this.args[index]);
  }

  part(index: number): LazyType {
    return () => this.read(this.value(index));
  }

  members(list: Value): Member[] {
    return itemsOf(list).map(({ slot, when }) => ({ type: () => this.read(slot.value), when }));
  }

  /** Builds a schema for each value that an argument may have. */
  each(index: number, build: (value: SingleValue) => ZodType): ZodType {
    const value = this.value(index);
    if (value.kind !== 'choice') return build(value);
    return choice(
      this.cause,
      candidatesOf(value).map(({ value: single, when }) => ({ type: build(single), when })),
    );
  }

  create(definition: Definition, meta?: Traits['meta']): ZodType {
    // Much cheaper than a copy, and each definition is made for one schema.
    return Object.assign(definition, { cause: this.cause, meta });
  }

  /** A nested schema that zod itself creates in this call. */
  implied(definition: Definition): LazyType {
    const type = this.create(definition);
    return () => type;
  }

  /** The description in an argument such as `{ description, required_error }`, which only zod 3 reads. */
  describedAt(index: number): ObjectValue | undefined {
    const description = this.version === 3 && this.args[index] && keywordOf(this.value(index), 'description');
    return description ? schemaOf(this.cause, { description }) : undefined;
  }

  /** The same call without its first argument: `z.pick(schema, mask)` as `schema.pick(mask)`. */
  shifted(): Invocation {
    return new Invocation(this.step, this.cause, this.version, this.args.slice(1), this.read);
  }

  notUnderstood(): ZodType {
    return opaque(
      this.cause,
      unknown(this.cause, `the effect of zod's \`${this.cause.generatedBy.call}\` is not known`),
    );
  }
}
