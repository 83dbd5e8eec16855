// Where a schema leaves the part of JSON Schema that strict tools and output formats take.
import { STRICT_BANNED_KEYWORDS, STRICT_FORMATS, STRICT_MIN_ITEMS, STRICT_TYPING_KEYWORDS } from '../api/strict.ts';
import { coOccur, isBoolean, isData, isUnconditional, type Part } from '../evaluate/index.ts';
import { COMBINATORS } from './keywords.ts';
import { findRecursiveReference } from './references.ts';
import { schemaNodesOf, type SchemaNode } from './tree.ts';

export type StrictFaultKind =
  | 'open'
  | 'extraKeys'
  | 'untyped'
  | 'keyword'
  | 'oneOf'
  | 'minItems'
  | 'besideAnyOf'
  | 'nestedAllOf'
  | 'conflictingAllOf'
  | 'complexValue'
  | 'enumWithTypes'
  | 'format'
  | 'pattern'
  | 'recursive'
  | 'external';

export interface StrictFault {
  readonly kind: StrictFaultKind;
  readonly node: SchemaNode;
  /** The offending value, or the schema that lacks something. */
  readonly at: Part;
  /** The keyword or the regular-expression feature that is meant. */
  readonly detail?: string;
}

/** Whatever lies under another keyword goes when that keyword does. */
const SUPPORTED_HOLDERS = new Set(['properties', 'items', '$defs', 'definitions', ...COMBINATORS]);
/** Those that the API is on record as refusing beside `anyOf`. */
const STRUCTURAL_KEYWORDS = ['type', 'properties', 'required', 'additionalProperties', 'discriminator', '$ref'];

/** The subschemas that strict mode reads. */
export function strictNodesOf(root: Part): SchemaNode[] {
  const read = new Set<SchemaNode>();
  for (const node of schemaNodesOf(root)) {
    const isRead = !node.parent || (read.has(node.parent) && SUPPORTED_HOLDERS.has(node.keyword ?? ''));
    if (isRead && node.part.isObject) read.add(node);
  }
  return [...read];
}

export function strictFaultsOf(root: Part): StrictFault[] {
  const nodes = strictNodesOf(root);
  const faults = nodes.flatMap((node) => CHECKS.flatMap((check) => check(node)));
  const referring = nodes.filter(({ part }) => part.has('$ref'));
  if (referring.length === 0) return faults;
  const cycle = findRecursiveReference(root);
  const holder = cycle && referring.find(({ part }) => part.value === cycle.holder?.value);
  if (holder) faults.push({ kind: 'recursive', node: holder, at: cycle });
  // With an `$id` in the document, an address may well lead back into it.
  for (const node of nodes.some(({ part }) => part.has('$id')) ? [] : referring) {
    for (const at of valuesOf(node, '$ref')) {
      if (/^[^#]/.test(at.string ?? '')) faults.push({ kind: 'external', node, at });
    }
  }
  return faults;
}

/** A keyword's values that are certain to be sent. An unknown one may be `undefined`, unless a library wrote it. */
function valuesOf({ part }: SchemaNode, keyword: string): Part[] {
  return part.field(keyword).present.filter((one) => isData(one) || one.value.generatedBy);
}

function hasType(node: SchemaNode, name: string): boolean {
  const type = node.part.field('type').only;
  return type !== undefined && (type.is(name) || type.items.some((item) => item.is(name)));
}

function openObjects(node: SchemaNode): StrictFault[] {
  const { part } = node;
  // Beside `anyOf`, closing the object would be one more fault.
  if (!hasType(node, 'object') || part.has('anyOf') || part.has('oneOf')) return [];
  if (part.field('additionalProperties').isAbsent) return [{ kind: 'open', node, at: part }];
  return valuesOf(node, 'additionalProperties')
    .filter((at) => isData(at) && !at.is(false))
    .map((at) => ({ kind: 'extraKeys', node, at }));
}

function missingTypes(node: SchemaNode): StrictFault[] {
  const { part, parent, keyword = '' } = node;
  const isTyped = [...STRICT_TYPING_KEYWORDS.allowed, 'oneOf', 'not'].some((key) => !part.field(key).isAbsent);
  // The members of `allOf` are merged, and a type beside `anyOf` is a fault of its own.
  const isCovered = keyword === 'allOf' || (COMBINATORS.includes(keyword) && parent?.part.has('type'));
  return isTyped || isCovered ? [] : [{ kind: 'untyped', node, at: part }];
}

function bannedKeywords(node: SchemaNode): StrictFault[] {
  return node.part.keys.flatMap((keyword) => {
    if (keyword === 'minItems') {
      return valuesOf(node, keyword)
        .filter(({ value }) => value.kind === 'primitive' && Number(value.value) > STRICT_MIN_ITEMS.max)
        .map((at): StrictFault => ({ kind: 'minItems', node, at }));
    }
    // The boolean bounds of draft-04 are invalid in any mode.
    const isInvalid = (at: Part): boolean => keyword.startsWith('exclusive') && isBoolean(at);
    return (STRICT_BANNED_KEYWORDS.has(keyword) ? valuesOf(node, keyword) : [])
      .filter((at) => !isInvalid(at))
      .map((at): StrictFault => ({ kind: keyword === 'oneOf' ? keyword : 'keyword', node, at, detail: keyword }));
  });
}

function crowdedAnyOf(node: SchemaNode): StrictFault[] {
  return valuesOf(node, 'anyOf').flatMap((at): StrictFault[] => {
    const detail = STRUCTURAL_KEYWORDS.find((key) => valuesOf(node, key).some((one) => coOccur(one.when, at.when)));
    return detail === undefined ? [] : [{ kind: 'besideAnyOf', node, at, detail }];
  });
}

function unmergeableAllOf(node: SchemaNode): StrictFault[] {
  return valuesOf(node, 'allOf').flatMap((at): StrictFault[] => {
    const members = at.items.filter(isUnconditional);
    if (members.length < 2) return [];
    const detail = ['$ref', 'anyOf', 'allOf'].find((key) => members.some((part) => valuesOf({ part }, key).length > 0));
    if (detail !== undefined) return [{ kind: 'nestedAllOf', node, at, detail }];
    const types = members.flatMap((member) => member.field('type').only?.string?.replace('integer', 'number') ?? []);
    return new Set(types).size > 1 ? [{ kind: 'conflictingAllOf', node, at }] : [];
  });
}

function literals(node: SchemaNode): StrictFault[] {
  const lists = valuesOf(node, 'enum').filter(({ isList }) => isList);
  const faults = [...lists.flatMap(({ items }) => items), ...valuesOf(node, 'const')]
    .filter((at) => (at.isObject || at.isList) && !at.isStale)
    .map((at): StrictFault => ({ kind: 'complexValue', node, at }));
  for (const at of valuesOf(node, 'type')) {
    const isUnion = at.items.filter(isUnconditional).length > 1;
    if (isUnion && lists.some((list) => coOccur(list.when, at.when))) {
      faults.push({ kind: 'enumWithTypes', node, at });
    }
  }
  return faults;
}

function strings(node: SchemaNode): StrictFault[] {
  const faults: StrictFault[] = [];
  for (const at of node.part.has('format') && hasType(node, 'string') ? valuesOf(node, 'format') : []) {
    if (at.string !== undefined && !STRICT_FORMATS.allowed.includes(at.string)) {
      faults.push({ kind: 'format', node, at });
    }
  }
  for (const at of valuesOf(node, 'pattern')) {
    const detail = unsupportedFeatureOf(at.string ?? '');
    if (detail) faults.push({ kind: 'pattern', node, at, detail });
  }
  return faults;
}

/** An escape, a character class or the start of a lookaround. Inside a class, `\b` and `(?=` are plain characters. */
const PATTERN_TOKEN = /\\k<|\\.|\[(?:\\.|[^\\\]])*\]?|\(\?<?[=!]/gs;

function unsupportedFeatureOf(pattern: string): string | undefined {
  for (const [token] of pattern.matchAll(PATTERN_TOKEN)) {
    if (token.startsWith('(')) return token.includes('<') ? 'a lookbehind' : 'a lookahead';
    if (/^\\[bB]/.test(token)) return 'a word boundary';
    if (/^\\(?:[1-9]|k<)/.test(token)) return 'a backreference';
  }
  return undefined;
}

const CHECKS = [openObjects, missingTypes, bannedKeywords, crowdedAnyOf, unmergeableAllOf, literals, strings];
