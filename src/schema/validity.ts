import {
  coOccur,
  GLOBALS,
  isBoolean,
  isData,
  isString,
  numberOf,
  partsIn,
  pathOf,
  type Part,
} from '../evaluate/index.ts';
import { unwrap } from '../syntax/nodes.ts';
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
  if (!isData(part)) return [];
  if (part.isList && (kind === 'names' || (kind === 'type' && part.items.length > 0))) {
    return itemFaultsOf(part, keyword, kind);
  }
  return fits(part, keyword, kind) ? [] : [{ part, keyword, kind, isItem: false, isRepeat: false }];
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
export function isComputedFlag({ value, isOpaque, link }: Part): boolean {
  if (value.kind === 'external') return value.source === GLOBALS && pathOf(value) === 'Boolean()';
  const node = isOpaque && link ? unwrap(link.slot.node) : undefined;
  return node !== undefined && 'operator' in node && /^(?:!|[!=]==?|[<>]=?)$/.test(node.operator);
}

/** Whether a value cannot stand where a schema is due. A `Set` or a regular expression is sent as `{}`, which can. */
export function isNoSchema(part: Part): boolean {
  return part.isList || isString(part) || (part.value.kind === 'primitive' && !isBoolean(part));
}

const ID = /^[^#]*#?$/;
const ANCHOR = /^[A-Z_][-\w.]*$/i;

/** What the meta-schema of draft 2020-12 asks of a value itself. A string with unknown parts may be any string. */
function fits(part: Part, keyword: string, kind: KeywordKind): boolean {
  const { value, string } = part;
  const number = numberOf(value) ?? NaN;
  switch (kind) {
    case 'type':
      return value.kind === 'text' || TYPE_NAMES.includes(string ?? '');
    case 'identifier':
      return value.kind === 'text' || (string !== undefined && (keyword === '$id' ? ID : ANCHOR).test(string));
    case 'string':
      return isString(part);
    case 'boolean':
      return isBoolean(part);
    case 'number':
      return Number.isFinite(number);
    case 'positive':
      return Number.isFinite(number) && number > 0;
    case 'count':
      return Number.isInteger(number) && number >= 0;
    case 'list':
    case 'names':
      return part.isList;
    case 'schemaList':
      return part.isList && value.kind === 'array' && value.items.length > 0;
    case 'schemaMap':
    case 'namesByKey':
      return !isNoSchema(part) && !isBoolean(part);
    default:
      // Any other value is judged as a subschema.
      return !part.isList;
  }
}

/** The items of a list of type names or property names that are none, or are certain to be there twice. */
function itemFaultsOf(list: Part, keyword: string, kind: KeywordKind): KeywordFault[] {
  const faults: KeywordFault[] = [];
  const first = new Map<string, Part>();
  for (const part of list.items) {
    if (part.isStale || !isData(part)) continue;
    const { string } = part;
    const earlier = string === undefined ? undefined : first.get(string);
    if (string !== undefined && !earlier) first.set(string, part);
    const isFaulty = earlier
      ? coOccur(earlier.when, part.when)
      : !fits(part, keyword, kind === 'type' ? kind : 'string');
    if (isFaulty) faults.push({ part, keyword, kind, isItem: true, isRepeat: earlier !== undefined });
  }
  return faults;
}
