import { unknown, type Entry, type Item, type Value } from '../../../../evaluate/index.ts';
import { primitivesOf } from '../../arguments.ts';
import { entryOf, listOf, opened, schemaOf, unknownEntry, type Keywords } from '../../builders.ts';
import { boundOf, narrower, patternOf, TEXT_CHECKS, TRACELESS } from '../checks.ts';
import { STRING_FORMATS } from '../formats.ts';
import { checksOf, type TypeOfKind, type ZodType } from '../types.ts';
import type { Zod3Options } from './options.ts';

type Draft = Record<string, Entry | undefined>;

export function stringSchema(type: ZodType): Value {
  const draft: Draft = {};
  const formats: Entry[] = [];
  const patterns: Entry[] = [];
  for (const check of checksOf(type)) {
    const { name, cause } = check;
    const format = STRING_FORMATS.get(name)?.zod3;
    if (name === 'min' || name === 'max' || name === 'length') {
      if (name !== 'max') draft.minLength = narrower(Math.max, draft.minLength, boundOf(check));
      if (name !== 'min') draft.maxLength = narrower(Math.min, draft.maxLength, boundOf(check));
    } else if (TEXT_CHECKS.has(name) || format === 'pattern') patterns.push(patternOf(check));
    else if (format) formats.push(entryOf(cause, format.format));
    else if (name === 'base64') draft.contentEncoding = entryOf(cause, 'base64');
    else if (!TRACELESS.has(name)) return unknown(cause);
  }
  // Several formats or patterns go into a combinator.
  if (formats.length > 1 || patterns.length > 1) return opened(schemaOf(type.cause, { type: 'string', ...draft }));
  return schemaOf(type.cause, { type: 'string', ...draft, format: formats[0], pattern: patterns[0] });
}

const NUMBER_KEYWORDS = new Map([
  ['min', 'minimum'],
  ['max', 'maximum'],
  ['gt', 'exclusiveMinimum'],
  ['lt', 'exclusiveMaximum'],
  ['multipleOf', 'multipleOf'],
]);

/** A later bound replaces an earlier one, even a narrower one. */
export function numberSchema(type: ZodType, { target }: Zod3Options): Value {
  const draft: Draft = {};
  for (const check of checksOf(type)) {
    const { name, cause } = check;
    const keyword = NUMBER_KEYWORDS.get(name);
    if (name === 'int') draft.type = entryOf(cause, 'integer');
    else if (name === 'safe') {
      draft.minimum = entryOf(cause, Number.MIN_SAFE_INTEGER);
      draft.maximum = entryOf(cause, Number.MAX_SAFE_INTEGER);
    } else if (keyword && target !== 'jsonSchema7' && (name === 'gt' || name === 'lt')) {
      draft[keyword] = entryOf(cause, true);
      draft[name === 'gt' ? 'minimum' : 'maximum'] = boundOf(check);
    } else if (keyword) draft[keyword] = boundOf(check);
  }
  const base = type.kind === 'bigint' ? { type: 'integer', format: 'int64' } : { type: 'number' };
  return schemaOf(type.cause, { ...base, ...draft });
}

/** The bounds of a list or a set. A list's `.length()` wins wherever it stands. */
export function sizeKeywords(type: ZodType): Keywords {
  const draft: Draft = {};
  const checks = checksOf(type);
  const exact = type.kind === 'array' ? checks.filter(({ name }) => name === 'length') : [];
  for (const check of [...checks, ...exact]) {
    if (check.name === 'min' || check.name === 'length') draft.minItems = boundOf(check);
    if (check.name === 'max' || check.name === 'length') draft.maxItems = boundOf(check);
  }
  return draft;
}

/** The JSON type of a literal's value. */
export function literalTypeOf({ slot: { value } }: Item): string | undefined {
  if (value.kind === 'text') return 'string';
  if (value.kind !== 'primitive') return undefined;
  if (value.value === null) return 'null';
  return typeof value.value === 'bigint' ? 'integer' : typeof value.value;
}

export function literalSchema({ cause, values }: TypeOfKind<'literal'>, { target }: Zod3Options): Value {
  const [item] = values.items;
  const type = item && literalTypeOf(item);
  if (!item || type === undefined) return unknown(item?.slot ?? cause);
  if (type === 'null' || type === 'undefined') return schemaOf(cause, { type: 'object' });
  return schemaOf(cause, target === 'openApi3' ? { type, enum: values } : { type, const: item.slot });
}

export function nativeEnumSchema({ cause, values }: TypeOfKind<'nativeEnum'>): Value {
  const known = primitivesOf(values.items);
  if (!known) return schemaOf(cause, { type: unknownEntry(cause), enum: values });
  const types = new Set(known.map((value) => typeof value));
  const single = types.has('string') ? 'string' : 'number';
  return schemaOf(cause, { type: types.size === 1 ? single : listOf(cause, ['string', 'number']), enum: values });
}
