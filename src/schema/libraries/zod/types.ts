import type { ArrayValue, Entry, Guard, ObjectValue, Slot, Value } from '../../../evaluate/index.ts';
import type { Cause } from '../builders.ts';
import type { Invocation } from './invocation.ts';

export type Version = 3 | 4;

/** A nested schema. It is read on demand, since it may be imported or recursive, and is the same each time. */
export type LazyType = () => ZodType;

export interface Member {
  readonly type: LazyType;
  readonly when: readonly Guard[];
}

/** A check under its plainest name: `.positive()` is `gt` with the argument 0. */
export interface Check {
  readonly name: string;
  readonly cause: Cause;
  readonly argument: Slot | undefined;
  readonly options: Slot | undefined;
  readonly previous: Check | undefined;
}

export type LeafKind =
  | 'string'
  | 'number'
  | 'boolean'
  | 'null'
  | 'any'
  | 'unknown'
  | 'never'
  | 'bigint'
  | 'date'
  | 'symbol'
  | 'undefined'
  | 'void'
  | 'nan'
  | 'function'
  | 'custom'
  | 'transform'
  | 'file';

export type WrapperKind =
  'array' | 'set' | 'promise' | 'optional' | 'nullable' | 'nonoptional' | 'readonly' | 'branded';

export interface ObjectDefinition {
  readonly kind: 'object';
  readonly shape: ObjectValue;
  readonly fieldOf: (value: Value) => ZodType;
  readonly catchall?: { readonly type: LazyType; readonly cause: Cause } | undefined;
  /** zod 3 only. zod 4 says the same with a catchall. */
  readonly unknownKeys?: { readonly allowed: boolean; readonly cause: Cause } | undefined;
}

type Effect = 'preprocess' | 'refine' | 'transform';

export type Definition =
  | { readonly kind: LeafKind; readonly coerces?: boolean }
  | { readonly kind: WrapperKind; readonly inner: LazyType }
  /** `resolve` calls the getter anew. */
  | { readonly kind: 'lazy'; readonly inner: LazyType; readonly resolve: (call: Invocation) => LazyType }
  | { readonly kind: 'default' | 'prefault' | 'catch'; readonly inner: LazyType; readonly fallback: Slot }
  /** zod 3 only. `mayReject` is set when the user's function has a say in what is valid. */
  | { readonly kind: 'effects'; readonly inner: LazyType; readonly effect: Effect; readonly mayReject: boolean }
  | { readonly kind: 'pipe'; readonly from: LazyType; readonly to: LazyType; readonly isCodec?: boolean }
  | { readonly kind: 'literal' | 'enum' | 'nativeEnum'; readonly values: ArrayValue }
  | ObjectDefinition
  | {
      readonly kind: 'union';
      readonly members: readonly Member[];
      readonly isExclusive?: boolean;
      readonly list?: Value;
    }
  | { readonly kind: 'intersection'; readonly left: LazyType; readonly right: LazyType }
  | { readonly kind: 'tuple'; readonly members: readonly Member[]; readonly rest?: LazyType | undefined }
  | { readonly kind: 'record' | 'map'; readonly key: LazyType; readonly value: LazyType; readonly isPartial?: boolean }
  /** One of several schemas, by a condition in the source. */
  | { readonly kind: 'choice'; readonly branches: readonly { type: ZodType; when: readonly Guard[] }[] }
  /** Not understood, or `undefined` where a key is left out. It converts to `value`. */
  | { readonly kind: 'opaque'; readonly value: Value };

export interface Traits {
  readonly cause: Cause;
  /** The last check. */
  readonly checks?: Check | undefined;
  /** The description, and in zod 4 all other metadata but the id. */
  readonly meta?: ObjectValue | undefined;
  readonly id?: Entry | undefined;
  /** zod 4 only: the schema that this one adds a check or metadata to. */
  readonly parent?: ZodType | undefined;
}

/** One schema object as zod builds it. Converters tell reuse and recursion by its identity. */
export type ZodType = Definition & Traits;

export type TypeOfKind<Kind extends ZodType['kind'], Type = ZodType> = Type extends { kind: infer Own }
  ? Kind extends Own
    ? Type
    : never
  : never;

export function checksOf(type: ZodType): Check[] {
  const checks: Check[] = [];
  for (let check = type.checks; check; check = check.previous) checks.push(check);
  return checks.reverse();
}

export function fieldsOf({ shape, fieldOf }: ObjectDefinition): ZodType[] {
  return Array.from(shape.entries.values(), ({ slot }) => fieldOf(slot.value));
}

/** Whether a schema's kind is not certain. */
export function isVague(type: ZodType): boolean {
  return type.kind === 'opaque' || type.kind === 'choice';
}
