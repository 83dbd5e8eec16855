// What the Anthropic SDK's output-format helpers make of a schema: `lib/transform-json-schema.js`.
import { STRICT_FORMATS } from '../api/strict.ts';
import {
  mapChoice,
  primitive,
  Slot,
  stateAt,
  stringOf,
  unknown,
  type Entry,
  type ObjectValue,
  type SingleValue,
  type Value,
} from '../evaluate/index.ts';
import { primitivesOf } from './libraries/arguments.ts';
import { entryOf, keywordOf } from './libraries/builders.ts';

const UNTYPED =
  'A part of it has no type, so the Anthropic SDK throws. Give that part a type, or replace `z.any()` and `z.unknown()`.';
/** These decide what else is kept, so the result is unknown unless they are certain. */
const DECIDING = ['$ref', 'type', 'anyOf', 'oneOf', 'allOf'];

/**
 * Keeps only what strict mode takes, and closes each object. The other keywords go into the description, whose text
 * is of no interest here.
 */
export function cleanUp(document: Value): Value {
  const cleaned = new Map<Value, Value>();

  const visit = (value: Value): Value => {
    let result = cleaned.get(value);
    if (!result) cleaned.set(value, (result = mapChoice(value, (one) => visitSingle(stateAt(one, undefined)))));
    return result;
  };

  const later = <Holder extends { slot: Slot }>(holder: Holder, convert = visit): Holder => ({
    ...holder,
    slot: new Slot(holder.slot, () => convert(holder.slot.value)),
  });

  const visitMembers = (collection: Value): Value =>
    mapChoice(collection, (single) => {
      const one = stateAt(single, undefined);
      if (one.kind === 'array') return { ...one, history: undefined, items: one.items.map((item) => later(item)) };
      return one.kind === 'object'
        ? withEntries(
            one,
            Array.from(one.entries, ([key, entry]) => [key, later(entry)]),
          )
        : one;
    });

  const visitSingle = (schema: SingleValue): Value => {
    if (schema.kind !== 'object') return schema.kind === 'unknown' ? schema : unknown(schema);
    const isUncertain = (key: string): boolean =>
      /^(?:choice|unknown|external)$/.test(keywordOf(schema, key)?.kind ?? '');
    if (schema.open || DECIDING.some(isUncertain)) return unknown(schema);
    const kept = new Map<string, Entry>();
    const keep = (key: string, convert?: (value: Value) => Value, as = key): void => {
      const entry = schema.entries.get(key);
      if (entry) kept.set(as, convert ? later(entry, convert) : entry);
    };
    keep('$defs', visitMembers);
    keep('description');
    if (keywordOf(schema, '$ref')) {
      keep('$ref');
      return withEntries(schema, kept);
    }
    const literals = literalKeywordsOf(schema);
    if (!literals) return unknown(schema);
    for (const key of [...literals, 'title']) keep(key);
    const type = literals.length > 0 ? undefined : keywordOf(schema, 'type');
    const combinator = ['anyOf', 'oneOf', 'allOf'].find((key) => keywordOf(schema, key)?.kind === 'array');
    if (combinator) keep(combinator, visitMembers, combinator === 'oneOf' ? 'anyOf' : combinator);
    else if (type) keep('type');
    else if (literals.length === 0) return { ...unknown(schema), generatedBy: schema.generatedBy, throws: UNTYPED };

    if (combinator && type?.kind === 'array') return withEntries(schema, kept);
    const types = type?.kind === 'array' ? primitivesOf(type.items) : [stringOf(type)];
    if (!types) return unknown(schema);
    if (types.includes('object')) {
      keep('properties', visitMembers);
      keep('required');
      const generatedBy = { library: 'Anthropic SDK', call: 'the output format helper' };
      kept.set('additionalProperties', entryOf({ ...schema, generatedBy }, primitive(schema, false, generatedBy)));
    }
    if (types.includes('string') && STRICT_FORMATS.allowed.includes(stringOf(keywordOf(schema, 'format')) ?? '')) {
      keep('format');
    }
    // A tuple's `items: false` has no type either.
    if (stringOf(type) === 'array') {
      keep('items', (items) => (items.kind === 'primitive' ? refuse(items) : visit(items)));
    }
    return withEntries(schema, kept);
  };

  return visit(document);
}

function refuse(items: SingleValue & { kind: 'primitive' }): Value {
  return items.value === undefined ? items : { ...unknown(items), generatedBy: items.generatedBy, throws: UNTYPED };
}

/** Which of `enum` and `const` are kept, as they hold only primitives. Undefined if that is not certain. */
function literalKeywordsOf(schema: ObjectValue): string[] | undefined {
  const keys: string[] = [];
  for (const key of ['enum', 'const']) {
    const value = keywordOf(schema, key);
    if (!value) continue;
    const values = key === 'enum' && value.kind === 'array' ? value.items.map(({ slot }) => slot.value) : [value];
    if (values.length === 0 || values.some(({ kind }) => kind === 'object' || kind === 'array')) continue;
    if (values.some(({ kind }) => kind !== 'primitive' && kind !== 'text')) return undefined;
    keys.push(key);
  }
  return keys;
}

/** A copy, which no later write to the original reaches. */
function withEntries(object: ObjectValue, entries: Iterable<readonly [string, Entry]>): ObjectValue {
  return { ...object, history: undefined, original: undefined, entries: new Map(entries) };
}
