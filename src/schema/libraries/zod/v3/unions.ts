import { distinct, unknown, type Item, type Value } from '../../../../evaluate/index.ts';
import { keywordOf, listOf, schemaOf, type Cause } from '../../builders.ts';
import { isVague, type TypeOfKind, type ZodType } from '../types.ts';
import { literalTypeOf } from './scalars.ts';

const JSON_TYPES = new Map([
  ['string', 'string'],
  ['number', 'number'],
  ['bigint', 'integer'],
  ['boolean', 'boolean'],
  ['null', 'null'],
]);

/** The JSON type of a primitive schema with no checks. */
export function bareTypeOf(type: ZodType): string | undefined {
  return type.checks ? undefined : JSON_TYPES.get(type.kind);
}

function typeKeyword(cause: Cause, types: readonly (string | undefined)[]): Value | string | undefined {
  const unique = [...new Set(types)];
  return unique.length > 1 ? listOf(cause, unique) : unique[0];
}

function valuesOf(types: readonly ZodType[]): Item[] {
  return types.flatMap((type) => ('values' in type ? type.values.items : []));
}

function isPlainLiteral(type: ZodType): boolean {
  const description = type.meta && keywordOf(type.meta, 'description');
  const isDescribed = description && (description.kind !== 'primitive' || description.value);
  return type.kind === 'literal' && !isDescribed;
}

const FORMS: readonly {
  fits: (type: ZodType) => boolean;
  write: (cause: Cause, types: ZodType[]) => Value | undefined;
}[] = [
  {
    fits: (type) => bareTypeOf(type) !== undefined,
    write: (cause, types) => schemaOf(cause, { type: typeKeyword(cause, types.map(bareTypeOf)) }),
  },
  {
    fits: isPlainLiteral,
    write(cause, types) {
      const values = valuesOf(types);
      const jsonTypes = values.map(literalTypeOf);
      if (jsonTypes.includes('undefined')) return undefined;
      if (jsonTypes.includes(undefined)) return unknown(cause);
      return schemaOf(cause, { type: typeKeyword(cause, jsonTypes), enum: listOf(cause, distinct(values)) });
    },
  },
  {
    fits: (type) => type.kind === 'enum',
    write: (cause, types) => schemaOf(cause, { type: 'string', enum: listOf(cause, distinct(valuesOf(types))) }),
  },
];

/** The short form of a union of bare primitives, of literals or of enums. Undefined if it is certain to be an `anyOf`. */
export function shortUnion({ cause, members }: TypeOfKind<'union'>): Value | undefined {
  const certain = members.flatMap(({ type, when }) => (when.length === 0 && !isVague(type()) ? [type()] : []));
  const form = FORMS.find(({ fits }) => certain.every(fits));
  if (!form) return undefined;
  return certain.length === members.length ? form.write(cause, certain) : unknown(cause);
}
