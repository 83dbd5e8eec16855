import { Slot, unknown, type Evaluation, type Item, type Value } from '../../../../evaluate/index.ts';
import { entryOf, listOf, mapShape, schemaOf, unknownEntry } from '../../builders.ts';
import { requiredFieldsOf } from '../conversion.ts';
import { checksOf, type Member, type TypeOfKind, type ZodType } from '../types.ts';
import type { Zod4Options } from './options.ts';
import { boundsOf } from './scalars.ts';
import { isOptional } from './traits.ts';

export interface Context {
  readonly options: Zod4Options;
  readonly evaluation: Evaluation;
  /** A nested schema as it appears where it is used: in full, or as a `$ref`. */
  use(type: ZodType): Value;
}

export function itemsFor(members: readonly Member[], owner: ZodType, context: Context): Item[] {
  return members.map(({ type, when }) => ({ slot: new Slot(owner.cause, () => context.use(type())), when }));
}

export function objectSchema(type: TypeOfKind<'object'>, context: Context): Value {
  const { cause, shape, catchall } = type;
  const { io } = context.options;
  const rest =
    catchall && entryOf(catchall.cause, catchall.type().kind !== 'never' && (() => context.use(catchall.type())));
  return schemaOf(cause, {
    type: 'object',
    properties: mapShape(cause, shape, ({ slot }) => context.use(type.fieldOf(slot.value))),
    required: () => requiredFieldsOf(type, (field) => isOptional(field, io)),
    additionalProperties: rest ?? (io === 'output' ? false : undefined),
  });
}

export function arraySchema(type: TypeOfKind<'array'>, context: Context): Value {
  const { lower, upper } = boundsOf(checksOf(type));
  return schemaOf(type.cause, {
    minItems: lower,
    maxItems: upper,
    type: 'array',
    items: () => context.use(type.inner()),
  });
}

export function tupleSchema(type: TypeOfKind<'tuple'>, context: Context): Value {
  const { cause, members, rest } = type;
  const { target, io } = context.options;
  const items = itemsFor(members, type, context);
  const others = rest ? (): Value => context.use(rest()) : false;

  const list = listOf(cause, items);
  const layout =
    target === 'draft-07' ? { items: list, additionalItems: others } : { prefixItems: list, items: others };

  const isFixed = members.every(({ when }) => when.length === 0);
  const verdicts = members.map((member) => isOptional(member.type(), io));
  const minItems = verdicts.findLastIndex((verdict) => verdict !== true) + 1;
  const isMinimumKnown = isFixed && (minItems === 0 || verdicts[minItems - 1] === false);
  const { lower, upper } = boundsOf(checksOf(type));
  const length = isFixed ? members.length : unknownEntry(cause);
  return schemaOf(cause, {
    type: 'array',
    ...layout,
    minItems: lower ?? (isMinimumKnown ? minItems || undefined : unknownEntry(cause)),
    maxItems: upper ?? (rest ? undefined : length),
  });
}

export function recordSchema(type: TypeOfKind<'record'>, context: Context): Value {
  const { cause } = type;
  const key = type.key();
  // zod rewrites a key that may be a number as a pattern.
  const isText = key.kind === 'string' || key.kind === 'enum';
  return schemaOf(cause, {
    type: 'object',
    propertyNames: isText ? () => context.use(key) : unknownEntry(key.cause),
    additionalProperties: () => context.use(type.value()),
    required: type.isPartial || key.kind === 'string' ? undefined : unknown(cause),
  });
}
