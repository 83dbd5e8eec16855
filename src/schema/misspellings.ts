// Keys and type names that JSON Schema does not have, and what they were most likely meant to be.
import type { Part } from '../evaluate/index.ts';
import { nearest } from '../util/nearest.ts';
import { FOREIGN_TYPE_NAMES, KEYWORDS, TYPE_NAMES, TYPING_KEYWORDS } from './keywords.ts';

/** Notes that editors, forms and validators read. They promise no constraint, so nothing is lost. */
const ANNOTATION =
  /^(?:x-|_|ui:|~)|^(?:example|externalDocs|xml|enumNames|enumDescriptions|markdown\w+|errorMessage|discriminator|\$recursive\w+)$/;

const SHORT_FORMS = new Map([
  ['desc', 'description'],
  ['defaultValue', 'default'],
  ['regex', 'pattern'],
  ['options', 'enum'],
  ['values', 'enum'],
]);

/** How the names of the bounds go on after `min` and `max`, for each type. */
const BOUNDS = new Map([
  ['string', 'Length'],
  ['array', 'Items'],
]);

export function unknownKeywordsOf(schema: Part): string[] {
  return schema.keys.filter((key) => !KEYWORDS.has(key) && !ANNOTATION.test(key));
}

export function keywordMeantBy(key: string, schema: Part): string | undefined {
  const isBound = key === 'min' || key === 'max';
  const bound = isBound ? key + (BOUNDS.get(schema.field('type').likely?.string ?? '') ?? 'imum') : undefined;
  const keyword = bound ?? SHORT_FORMS.get(key) ?? nearest(key, KEYWORDS.keys());
  return keyword === undefined || schema.has(keyword) ? undefined : keyword;
}

export function typeMeantBy(name: string): string | undefined {
  if (/\[\]$|^(?:array|list)[<[]/.test(name)) return 'array';
  return FOREIGN_TYPE_NAMES.get(name) ?? nearest(name, TYPE_NAMES);
}

export function hasMisspeltType(schema: Part): boolean {
  return schema.keys.some((key) => !KEYWORDS.has(key) && nearest(key, TYPING_KEYWORDS) !== undefined);
}
