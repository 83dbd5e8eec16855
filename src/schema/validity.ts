import { coOccur, isBoolean, isData, isString, partsIn, type Part } from '../evaluate/index.ts';
import { dottedPath, unwrap } from '../syntax/nodes.ts';
import { metaSchemaErrors } from './ajv.ts';
import { KEYWORDS, TYPE_NAMES, type KeywordKind } from './keywords.ts';

/** A keyword's value, or one of its items, that the meta-schema rejects. */
export interface KeywordFault {
  readonly part: Part;
  readonly keyword: string;
  readonly kind: KeywordKind;
  readonly isItem: boolean;
  readonly isRepeat: boolean;
}

/** What is wrong with a schema's own keywords. Its subschemas are checked in their turn. */
export function keywordFaultsOf(schema: Part): KeywordFault[] {
  const faults: KeywordFault[] = [];
  for (const keyword of schema.keys) {
    const kind = KEYWORDS.get(keyword);
    if (!kind || kind === 'any' || isWrittenRight(schema, keyword, kind)) continue;
    for (const part of schema.field(keyword).present) {
      faults.push(...valueFaultsOf(part, keyword, kind));
    }
  }
  return faults;
}

function valueFaultsOf(part: Part, keyword: string, kind: KeywordKind): KeywordFault[] {
  if (kind === 'namesByKey' && part.isObject) {
    const lists = partsIn(part);
    const faults = lists.flatMap((list) => valueFaultsOf(list, 'required', 'names'));
    return faults.map((fault) => ({ ...fault, keyword, kind, isItem: true }));
  }
  return isData(part) && !isPlainlyValid(part, kind) ? askAjv(part, keyword, kind) : [];
}

/** Settles most keywords at a look, and spares the evaluation of a description, which may mean reading other files. */
function isWrittenRight(schema: Part, keyword: string, kind: KeywordKind): boolean {
  const text = schema.literalUnder(keyword);
  if (kind === 'type') return text !== undefined && TYPE_NAMES.includes(text);
  const { value } = schema;
  if (kind !== 'string' || value.kind !== 'object') return false;
  return text !== undefined || value.entries.get(keyword)?.slot.node.type === 'TemplateLiteral';
}

/** Whether a value is written as a negation, a comparison or `Boolean()`, whose outcome is not known. */
export function isComputedFlag({ isOpaque, link }: Part): boolean {
  const node = isOpaque && link ? unwrap(link.slot.node) : undefined;
  if (node?.type === 'CallExpression') return dottedPath(node.callee) === 'Boolean';
  return node !== undefined && 'operator' in node && /^(?:!|[!=]==?|[<>]=?)$/.test(node.operator);
}

/** Whether a value cannot stand where a schema is due. A `Set` or a regular expression is sent as `{}`, which can. */
export function isNoSchema(part: Part): boolean {
  return part.isList || isString(part) || (part.value.kind === 'primitive' && !isBoolean(part));
}

/** A screen that keeps Ajv unloaded for the usual, valid value. It passes nothing that Ajv would reject. */
function isPlainlyValid(part: Part, kind: KeywordKind): boolean {
  const { value } = part;
  const plain = value.kind === 'primitive' ? value.value : undefined;
  switch (kind) {
    case 'type':
      return part.isList
        ? isListOfNames(part, TYPE_NAMES)
        : value.kind === 'text' || TYPE_NAMES.includes(plain as string);
    case 'names':
      return part.isList && isListOfNames(part);
    case 'string':
      return isString(part);
    case 'boolean':
      return typeof plain === 'boolean';
    case 'number':
      return Number.isFinite(plain);
    case 'positive':
      return Number.isFinite(plain) && (plain as number) > 0;
    case 'count':
      return Number.isInteger(plain) && (plain as number) >= 0;
    case 'list':
      return part.isList;
    case 'schema':
      return !part.isList;
    case 'schemaMap':
      return part.isObject;
    case 'schemaList':
      return value.kind === 'array' && part.isList && value.items.length > 0;
    default:
      return kind === 'identifier' && value.kind === 'text';
  }
}

function isListOfNames({ items }: Part, allowed?: readonly string[]): boolean {
  const known = items.filter((item) => !item.isOpaque && item.value.kind !== 'text');
  const names = new Set(known.map((item) => item.string));
  if (names.has(undefined) || names.size < known.length) return false;
  return !allowed || (items.length > 0 && [...names].every((name) => allowed.includes(name ?? '')));
}

function askAjv(part: Part, keyword: string, kind: KeywordKind): KeywordFault[] {
  const items = part.isList ? certainItemsOf(part) : [];
  if (part.isList && items.length === 0 && part.items.length > 0 && (kind === 'type' || kind === 'names')) return [];
  const json = part.isList ? items.map(shallowJson) : shallowJson(part);
  const faults = new Map<Part, KeywordFault>();
  for (const { instancePath, keyword: failed, params } of metaSchemaErrors({ [keyword]: json })) {
    const isRepeat = failed === 'uniqueItems';
    const { i = 0, j = 0 } = params as { i?: number; j?: number };
    const item = items[isRepeat ? Math.max(i, j) : Number(instancePath.split('/')[2])];
    faults.set(item ?? part, { part: item ?? part, keyword, kind, isItem: item !== undefined, isRepeat });
  }
  // A list with a wrong item also fails as a whole.
  if (faults.size > 1) faults.delete(part);
  return [...faults.values()];
}

/** The known items of a list, without repeats that are not certain to meet. */
function certainItemsOf(list: Part): Part[] {
  const first = new Map<string, Part>();
  return list.items.filter((item) => {
    if (item.isStale || !isData(item) || item.value.kind === 'text') return false;
    const earlier = item.string === undefined ? undefined : first.get(item.string);
    if (item.string !== undefined && !earlier) first.set(item.string, item);
    return !earlier || coOccur(earlier.when, item.when);
  });
}

/** A value as it is sent, with whatever it holds left out. */
function shallowJson({ value }: Part): unknown {
  if (value.kind === 'text') return '';
  if (value.kind !== 'primitive') return value.kind === 'array' && !value.collection ? [] : {};
  return value.value === undefined || (typeof value.value === 'number' && !Number.isFinite(value.value))
    ? null
    : value.value;
}
