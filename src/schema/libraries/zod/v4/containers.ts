import {
  ALWAYS,
  distinct,
  primitive,
  Slot,
  slotOf,
  unknown,
  type Evaluation,
  type Item,
  type Value,
} from '../../../../evaluate/index.ts';
import { unknownEntry } from '../checks.ts';
import { requiredFieldsOf } from '../conversion.ts';
import {
  entryOf,
  isRefused,
  listOf,
  listOrAbsent,
  mapShape,
  primitivesOf,
  schemaOf,
  type Keywords,
} from '../keywords.ts';
import { checksOf, type Member, type TypeOfKind, type ZodType } from '../types.ts';
import { isLegacy, type Zod4Options } from './options.ts';
import { boundsOf } from './scalars.ts';
import { isOptional, keyValuesOf } from './traits.ts';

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

  let layout: Keywords = { items: listOf(cause, items), additionalItems: others };
  if (target === 'draft-2020-12') layout = { prefixItems: listOf(cause, items), items: others };
  if (target === 'openapi-3.0') {
    layout = { items: schemaOf(cause, { anyOf: listOf(cause, others ? [...items, others] : items) }) };
  }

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
  return schemaOf(cause, {
    type: 'object',
    propertyNames: isLegacy(context.options) ? undefined : () => keySchema(type.key(), context),
    additionalProperties: () => context.use(type.value()),
    required: type.isPartial || type.key().kind === 'string' ? undefined : () => requiredKeysOf(type, context),
  });
}

/** zod rewrites a key that may be a number as a pattern, which is not worth knowing. */
function keySchema(key: ZodType, context: Context): Value {
  const schema = context.use(key);
  const values = keyValuesOf(key);
  const isText = key.kind === 'string' || (values && primitivesOf(values)?.every((value) => typeof value === 'string'));
  return isText || isRefused(schema) ? schema : unknown(key.cause);
}

/** A record with a list of keys has them all. */
function requiredKeysOf({ cause, key, value }: TypeOfKind<'record'>, { options }: Context): Value {
  const values = keyValuesOf(key());
  const isOmittable = options.io === 'input' && isOptional(value(), 'input');
  if (values === false || isOmittable) return listOrAbsent(cause, []);
  const names = values && isOmittable === false ? primitivesOf(distinct(values)) : undefined;
  if (!names) return unknown(cause);
  const items = names
    .filter((name) => typeof name === 'string' || typeof name === 'number')
    .map((name) => ({ slot: slotOf(primitive(cause, String(name), cause.generatedBy)), when: ALWAYS }));
  return listOrAbsent(cause, items);
}
