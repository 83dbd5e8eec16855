import {
  absent,
  isExact,
  isUndefined,
  objectOf,
  primitive,
  Slot,
  stringOf,
  unknown,
  type Value,
} from '../../../../evaluate/index.ts';
import { unknownEntry } from '../checks.ts';
import { requiredFieldsOf } from '../conversion.ts';
import { amend, entryOf, listOf, mapShape, schemaOf, without } from '../keywords.ts';
import { isVague, type TypeOfKind } from '../types.ts';
import { isOptional } from './accepts.ts';
import { below, itemsFor, orElse, type Context, type Position } from './context.ts';
import { isOpenApi } from './options.ts';
import { sizeKeywords, stringSchema } from './scalars.ts';

export function objectSchema(type: TypeOfKind<'object'>, at: Position, context: Context): Value {
  const { cause, shape, catchall, unknownKeys } = type;
  const rest = catchall?.type().kind === 'never' ? undefined : catchall;
  const fields = new Map<string, Value>();
  const nested = new Slot(cause, () => {
    for (const [name, { slot }] of shape.entries) {
      const position = { path: `${at.path}/properties/${name}`, isProperty: true };
      fields.set(name, context.convert(type.fieldOf(slot.value), position));
    }
    return rest ? context.convert(rest.type(), below(at, 'additionalProperties')) : absent(cause);
  });
  const fieldOf = (name: string): Value => {
    const { value: failure } = nested;
    return fields.get(name) ?? failure;
  };
  // Nothing comes after the root's fields, so they can wait until one is read.
  if (!context.isLast(at)) fieldOf('');

  const allowed = unknownKeys?.allowed ?? context.options.removeAdditionalStrategy === 'strict';
  return schemaOf(cause, {
    type: 'object',
    properties: mapShape(cause, shape, (_, name) => fieldOf(name)),
    required: () =>
      requiredFieldsOf({ ...type, shape: without(shape, (name) => isUndefined(fieldOf(name))) }, isOptional),
    additionalProperties: rest ? entryOf(rest.cause, nested) : entryOf(unknownKeys?.cause ?? cause, allowed),
  });
}

export function arraySchema(type: TypeOfKind<'array'>, at: Position, context: Context): Value {
  const { cause } = type;
  const element = type.inner();
  const isAny = type.kind === 'array' && element.kind === 'any';
  const items = isAny ? undefined : context.convert(element, below(at, 'items'));
  const uniqueItems = type.kind === 'set' || undefined;
  return schemaOf(cause, { type: 'array', uniqueItems, items, ...sizeKeywords(type) });
}

export function tupleSchema({ cause, members, rest }: TypeOfKind<'tuple'>, at: Position, context: Context): Value {
  const length = members.every(({ when }) => when.length === 0) ? members.length : unknownEntry(cause);
  return schemaOf(cause, {
    type: 'array',
    minItems: length,
    maxItems: rest ? undefined : length,
    items: listOf(cause, itemsFor(members, at, 'items', context)),
    additionalItems: rest && context.convert(rest(), below(at, 'additionalItems')),
  });
}

export function mapSchema(type: TypeOfKind<'map'>, at: Position, context: Context): Value {
  const { cause } = type;
  const pair = [type.key, type.value].map((part, index) =>
    orElse(context.convert(part(), below(at, `items/items/${String(index)}`)), schemaOf(cause)),
  );
  const items = schemaOf(cause, { type: 'array', items: listOf(cause, pair), minItems: 2, maxItems: 2 });
  return schemaOf(cause, { type: 'array', maxItems: 125, items });
}

export function recordSchema(type: TypeOfKind<'record'>, at: Position, context: Context): Value {
  const { cause } = type;
  const key = type.key();
  if (isOpenApi(context.options) && key.kind === 'enum') return keyedSchema(type, key, at, context);
  if (isOpenApi(context.options) && isVague(key)) return unknown(cause);
  const values = context.convert(type.value(), below(at, 'additionalProperties'));
  const schema = schemaOf(cause, {
    type: 'object',
    additionalProperties: orElse(values, primitive(cause, true, cause.generatedBy)),
  });
  if (isOpenApi(context.options)) return schema;
  if (isVague(key)) return { ...schema, open: unknown(key.cause) };
  if (key.kind === 'enum') return amend(schema, cause, { propertyNames: schemaOf(cause, { enum: key.values }) });

  const text = key.kind === 'branded' ? key.inner() : key;
  if (text.kind !== 'string' || !text.checks) return schema;
  const names = text === key ? stringSchema(text) : context.convert(text, at);
  const propertyNames = names.kind === 'object' ? without(names, (name) => name === 'type') : names;
  return amend(schema, cause, { propertyNames });
}

/** OpenAPI has no `propertyNames`, so each key of an enum becomes a property. */
function keyedSchema(
  { cause, value }: TypeOfKind<'record'>,
  keys: TypeOfKind<'enum'>,
  at: Position,
  context: Context,
): Value {
  const { items } = keys.values;
  const properties = new Map<string, Value>();
  for (const { slot } of items) {
    const name = stringOf(slot.value);
    if (name === undefined || !isExact(items)) return unknown(cause);
    properties.set(name, orElse(context.convert(value(), below(at, `properties/${name}`)), schemaOf(cause)));
  }
  return schemaOf(cause, {
    type: 'object',
    required: keys.values,
    properties: objectOf(cause, properties, { generatedBy: cause.generatedBy }),
    additionalProperties: false,
  });
}
