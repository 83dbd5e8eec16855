// Structured content that an output schema is certain to refuse. Unlike an example, it is mostly known by its keys alone.
import { isString, isUnconditional, withSmallBudget, type Field, type Part } from '../../evaluate/index.ts';
import { either, quote } from '../../lint/wording.ts';
import { nearest } from '../../util/nearest.ts';
import { nearUnder, wrongAmong } from './certainty.ts';

export type Mismatch = { readonly at: Part; readonly path: readonly string[] } & (
  | { readonly kind: 'lacksKey'; readonly key: string; readonly hasDefault: boolean }
  | { readonly kind: 'extraKey'; readonly declared: readonly string[] }
  | { readonly kind: 'mismatch'; readonly expected: string }
);

const DEEPEST = 6;

function typeOf(part: Part): string | undefined {
  const { value } = part;
  if (isString(part)) return 'string';
  if (part.isList) return 'array';
  if (part.isObject) return part.has('toJSON') ? undefined : 'object';
  if (value.kind !== 'primitive' || value.value === undefined) return undefined;
  return value.value === null ? 'null' : typeof value.value;
}

/** The items of a list in a schema, if all are certain. */
function itemsIn(field: Field): readonly Part[] | undefined {
  const list = field.only;
  return list?.isList && list.items.every((item) => !item.isOpaque && isUnconditional(item)) ? list.items : undefined;
}

/** A schema, or the branches of its union. */
function branchesOf(schema: Part, depth = 0): readonly Part[] {
  const branches =
    depth < DEEPEST && !schema.has('type') && itemsIn(schema.field(schema.has('oneOf') ? 'oneOf' : 'anyOf'));
  return branches ? branches.flatMap((branch) => branchesOf(branch, depth + 1)) : [schema];
}

/** Undefined if it may allow any type. */
function typesOf(schema: Part): string[] | undefined {
  const type = schema.field('type');
  const names = (itemsIn(type) ?? [type.only]).map((one) => one?.string);
  return schema.has('nullable') || !names.every((name) => name !== undefined) ? undefined : names;
}

function allowsType(schema: Part, part: Part): boolean {
  const type = typeOf(part);
  const isIt = (name: string): boolean => name === type || (name === 'integer' && type === 'number');
  return type === undefined || (typesOf(schema)?.some(isIt) ?? true);
}

function stringsOf(schema: Part): string[] | undefined {
  const values = itemsIn(schema.field('enum')) ?? [schema.field('const').only];
  const strings = values.map((one) => one?.string);
  return strings.every((one) => one !== undefined) ? strings : undefined;
}

function allows(schema: Part, part: Part): boolean {
  return allowsType(schema, part) && (part.string === undefined || (stringsOf(schema)?.includes(part.string) ?? true));
}

/** The faults among the candidates of one value. */
export function mismatchesOf(candidates: readonly Part[], schema: Part, path: readonly string[] = []): Mismatch[] {
  if (path.length > DEEPEST || candidates.every(({ isOpaque }) => isOpaque)) return [];
  const branches = branchesOf(schema);
  const wrong = wrongAmong(candidates, (one) => !branches.some((branch) => allows(branch, one))).map((at) => {
    const strings = branches.flatMap((branch) => (allowsType(branch, at) && stringsOf(branch)) || []);
    const types = [...new Set(branches.flatMap((branch) => typesOf(branch) ?? []))];
    const expected = strings.length > 0 ? either(strings.slice(0, 5).map(quote)) : `of type ${types.join(' or ')}`;
    return { kind: 'mismatch', at, path, expected: strings.length > 5 ? 'a value of its `enum`' : expected } as const;
  });
  // Of several objects, tests that are not followed may pick one.
  const filled = candidates.filter((one) => !one.is(undefined) && !one.is(null));
  const [value] = filled.length === 1 ? filled : [];
  const [branch, other] = value && !value.isStale ? branches.filter((one) => allowsType(one, value)) : [];
  if (!value || !branch || other) return wrong;
  if (typeOf(value) === 'object') return [...wrong, ...keyMismatchesOf(value, branch, path)];
  const item = branch.has('prefixItems') ? undefined : branch.field('items').only;
  if (!item?.isObject) return wrong;
  const items = withSmallBudget(() => value.items) ?? [];
  const sole = items.filter((one, index) => ![items[index - 1], items[index + 1]].some((it) => it?.link === one.link));
  return [...wrong, ...sole.flatMap((one) => mismatchesOf([one], item, [...path, '[]']))];
}

function keyMismatchesOf(object: Part, schema: Part, path: readonly string[]): Mismatch[] {
  const properties = schema.field('properties').only;
  const required = schema.field('required').only?.items.filter(isUnconditional) ?? [];
  const lacking = required.flatMap(({ string: key }) =>
    key !== undefined && object.isClosed && !object.has(key) ? key : [],
  );
  const isStrict =
    properties?.isClosed && !schema.has('patternProperties') && schema.field('additionalProperties').only?.is(false);
  const inner = object.keys.flatMap((key): Mismatch[] => {
    const own = properties?.field(key).only;
    if (own) return mismatchesOf(nearUnder(object, key), own, [...path, key]);
    const at = isStrict && !properties.has(key) ? sentUnder(object, key) : undefined;
    return at && properties ? [{ kind: 'extraKey', at, path: [...path, key], declared: properties.keys }] : [];
  });
  // A misspelt key is one fault.
  const isMeant = (key: string): boolean =>
    inner.some((one) => one.kind === 'extraKey' && nearest(one.path.at(-1) ?? '', one.declared) === key);
  const missing = lacking.filter((key) => !isMeant(key));
  const hasDefault = (key: string): boolean => properties?.field(key).only?.field('default').isAbsent !== true;
  const key = missing.find((one) => !hasDefault(one)) ?? missing[0];
  return key === undefined
    ? inner
    : [{ kind: 'lacksKey', at: object, path, key, hasDefault: hasDefault(key) }, ...inner];
}

/** A helper's `...(cursor && { cursor })` may never add its key for this tool. */
function sentUnder(object: Part, key: string): Part | undefined {
  const { all, present } = object.field(key);
  return present.length === all.length ? present.find(({ value }) => value.kind !== 'function') : undefined;
}
