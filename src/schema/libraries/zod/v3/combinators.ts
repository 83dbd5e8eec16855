import { absent, ALWAYS, isUndefined, mapChoice, stringOf, type Item, type Value } from '../../../../evaluate/index.ts';
import { itemsOf } from '../../arguments.ts';
import { amend, isFalse, keysOf, keywordOf, listOf, schemaOf, without, type Cause } from '../../builders.ts';
import { eachBranch } from '../conversion.ts';
import type { TypeOfKind, ZodType } from '../types.ts';
import { below, itemsFor, type Context, type Position } from './context.ts';
import { isOpenApi } from './options.ts';
import { bareTypeOf } from './unions.ts';

export function anyOfSchema({ cause, members }: TypeOfKind<'union'>, at: Position, context: Context): Value {
  const isEmpty = ({ slot: { value } }: Item): boolean => value.kind === 'object' && keysOf(value).length === 0;
  const items = itemsFor(members, at, 'anyOf', context).filter(
    (item) => !context.options.strictUnions || !isEmpty(item),
  );
  return items.length > 0 ? schemaOf(cause, { anyOf: listOf(cause, items) }) : absent(cause);
}

export function intersectionSchema(
  { cause, left, right }: TypeOfKind<'intersection'>,
  at: Position,
  context: Context,
): Value {
  const members = [left, right].map((type) => ({ type, when: ALWAYS }));
  const closings: (Value | undefined)[] = [];
  const items = itemsFor(members, at, 'allOf', context).flatMap(({ slot: { value } }): readonly (Value | Item)[] => {
    const nested = stringOf(keywordOf(value, 'type')) === 'string' ? undefined : keywordOf(value, 'allOf');
    closings.push(keywordOf(value, nested ? 'unevaluatedProperties' : 'additionalProperties'));
    return nested ? itemsOf(nested) : [mapChoice(value, withOtherKeys)];
  });
  if (items.length === 0) return absent(cause);
  const closes = closings.every(isFalse) && context.options.target === 'jsonSchema2019-09';
  return schemaOf(cause, { allOf: listOf(cause, items), unevaluatedProperties: closes ? false : undefined });
}

/** A member of an intersection must let the other members' keys through. */
function withOtherKeys(schema: Value): Value {
  const isClosed = schema.kind === 'object' && isFalse(keywordOf(schema, 'additionalProperties'));
  return isClosed ? without(schema, (name) => name === 'additionalProperties') : schema;
}

export function optionalSchema(inner: ZodType, cause: Cause, at: Position, context: Context): Value {
  const schema = context.convert(inner, below(at, 'anyOf/1'));
  if (isUndefined(schema)) return schemaOf(cause);
  return schemaOf(cause, { anyOf: listOf(cause, [schemaOf(cause, { not: schemaOf(cause) }), schema]) });
}

export function nullableSchema(inner: ZodType, cause: Cause, at: Position, context: Context): Value {
  return eachBranch(inner, (single) => {
    if (single.kind === 'opaque') return single.value;
    const type = bareTypeOf(single);
    if (type) {
      return schemaOf(
        cause,
        isOpenApi(context.options) ? { type, nullable: true } : { type: listOf(cause, [type, 'null']) },
      );
    }

    const convert = (): Value => context.convert(single, isOpenApi(context.options) ? at : below(at, 'anyOf/0'));
    const schema = single === inner ? convert() : context.conditionally(convert);
    if (isUndefined(schema)) return schema;
    if (!isOpenApi(context.options)) {
      return schemaOf(cause, { anyOf: listOf(cause, [schema, schemaOf(cause, { type: 'null' })]) });
    }
    const base = keywordOf(schema, '$ref') ? schemaOf(cause, { allOf: listOf(cause, [schema]) }) : schema;
    return amend(base, cause, { nullable: true });
  });
}

export function pipeSchema({ cause, from, to }: TypeOfKind<'pipe'>, at: Position, context: Context): Value {
  const { pipeStrategy } = context.options;
  if (pipeStrategy !== 'all') return context.convert(pipeStrategy === 'input' ? from() : to(), at);
  const members = [from, to].map((type) => ({ type, when: ALWAYS }));
  return schemaOf(cause, { allOf: listOf(cause, itemsFor(members, at, 'allOf', context)) });
}
