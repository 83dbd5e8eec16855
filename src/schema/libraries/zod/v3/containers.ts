import { absent, isUndefined, primitive, Slot, unknown, type Value } from '../../../../evaluate/index.ts';
import { entryOf, listOf, mapShape, opened, schemaOf, unknownEntry } from '../../builders.ts';
import { requiredFieldsOf } from '../conversion.ts';
import type { TypeOfKind } from '../types.ts';
import { isOptional } from './accepts.ts';
import { below, itemsFor, orElse, type Context, type Position } from './context.ts';
import { isOpenApi } from './options.ts';
import { sizeKeywords } from './scalars.ts';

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

  return schemaOf(cause, {
    type: 'object',
    properties: mapShape(cause, shape, (_, name) => fieldOf(name)),
    required: () => requiredFieldsOf(type, (field, name) => isUndefined(fieldOf(name)) || isOptional(field)),
    additionalProperties: rest
      ? entryOf(rest.cause, nested)
      : entryOf(unknownKeys?.cause ?? cause, unknownKeys?.allowed ?? false),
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
  const isText = key.kind === 'string' && !key.checks;
  if (isOpenApi(context.options) && key.kind !== 'string') return unknown(cause);
  const values = context.convert(type.value(), below(at, 'additionalProperties'));
  const schema = schemaOf(cause, {
    type: 'object',
    additionalProperties: orElse(values, primitive(cause, true, cause.generatedBy)),
    propertyNames: key.kind === 'enum' ? schemaOf(cause, { enum: key.values }) : undefined,
  });
  return isText || key.kind === 'enum' ? schema : opened(schema);
}
