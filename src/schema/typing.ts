import type { Part } from '../evaluate/index.ts';
import { KEYWORDS, TYPE_NAMES, TYPING_KEYWORDS } from './keywords.ts';
import { hidesKeywords, isInBranch, peersOf, type SchemaNode } from './tree.ts';

function hasNoType(schema: Part): boolean {
  if (schema.literalUnder('type') !== undefined) return false;
  return schema.isClosed && !schema.has('not') && TYPING_KEYWORDS.every((keyword) => schema.field(keyword).isAbsent);
}

/** Whether a property, or a nested object or list, says nothing of its type, and does not just narrow one that does. */
export function isUntyped(node: SchemaNode): boolean {
  const { part, keyword } = node;
  const describesValue = keyword === 'properties' || part.has('properties') || part.has('items');
  if (!keyword || !describesValue || !hasNoType(part)) return false;
  if (!isInBranch(node)) return true;
  for (let step: SchemaNode | undefined = node; step; step = step.parent) {
    if (step.keyword === 'if' || step.keyword === 'not') return false;
  }
  // The combinator that holds a branch is no type for it.
  const states = (peer: Part): boolean => hidesKeywords(peer) || ['type', 'enum', 'const'].some((key) => peer.has(key));
  return !peersOf(node).some((peer) => states(peer.part));
}

/** The keywords that apply to values of one type only. */
const KEYWORDS_BY_TYPE = Object.entries({
  object: ['properties', 'additionalProperties', 'required'],
  array: ['items', 'prefixItems', 'minItems', 'maxItems', 'uniqueItems'],
  string: ['pattern', 'minLength', 'maxLength'],
  number: ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf'],
});

function typeOfData(part: Part): string | undefined {
  const { value } = part;
  if (value.kind === 'primitive') return value.value === null ? 'null' : typeof value.value;
  if (part.isList) return 'array';
  return part.isObject ? 'object' : undefined;
}

/** The types that a schema's keywords, default and examples point to. */
export function hintedTypesOf(schema: Part): string[] {
  // A boolean `required` is about the property, and says nothing of its type.
  const hints = (key: string): boolean => schema.field(key).present.some((one) => key !== 'required' || one.isList);
  const samples = [
    ...schema.field('default').present,
    ...schema.field('examples').present.flatMap(({ items }) => items),
  ];
  const types = new Set([
    ...KEYWORDS_BY_TYPE.flatMap(([type, keywords]) => (keywords.some(hints) ? type : [])),
    ...samples.map(typeOfData),
    ...(schema.has('nullable') ? ['null'] : []),
  ]);
  return TYPE_NAMES.filter((type) => types.has(type));
}

/** The type that `properties` or `items` tells, unless something hints at a second, which adding it would rule out. */
export function impliedTypeOf(schema: Part): string | undefined {
  const [type, second] = hintedTypesOf(schema);
  const telling = schema.field(type === 'array' ? 'items' : 'properties').only;
  return telling?.isObject && second === undefined ? type : undefined;
}

/** Whether parameters stand straight in a root, with no `properties` around them. That is one fault, of the root. */
export function isParameterMap({ part, parent }: SchemaNode): boolean {
  if (parent || part.has('properties') || !part.field('type').present.every(({ isObject }) => isObject)) return false;
  const takesObject = (key: string): boolean => /^(?:schema|any)/.test(KEYWORDS.get(key) ?? '');
  return part.keys.some((key) => !takesObject(key) && part.field(key).likely?.has('type'));
}
