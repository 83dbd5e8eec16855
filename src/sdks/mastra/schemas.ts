// Mastra rewrites each schema for Claude, and nearly every release does so differently. This is what they all keep.
import {
  mapChoice,
  objectOf,
  Part,
  partsUnder,
  primitive,
  Slot,
  slotOf,
  unknown,
  unknownFrom,
  type Entry,
  type ProgramPoint,
  type Value,
} from '../../evaluate/index.ts';
import { COMBINATORS } from '../../schema/keywords.ts';
import { convertSchema } from '../../schema/libraries/index.ts';
import { mayBeAtLeast } from './releases.ts';

const HOLD_SCHEMAS = ['items', 'additionalProperties', ...COMBINATORS];
/** Bounds, formats and patterns may be moved into the description. */
const KEPT = ['type', 'description', 'required', 'enum', 'const', 'default'];

function later<Holder extends { readonly slot: Slot }>(holder: Holder, convert: (value: Value) => Value): Holder {
  return { ...holder, slot: new Slot(holder.slot, () => convert(holder.slot.value)) };
}

function keptOf(schema: Value): Value {
  return mapChoice(schema, (one) => {
    // Mastra finds some schema for a date or a bigint, on which zod's own converter throws.
    if (one.kind === 'unknown') return one.throws === undefined ? one : unknown(one, 'Mastra rewrites it');
    if (one.kind === 'array') return { ...one, items: one.items.map((item) => later(item, keptOf)) };
    if (one.kind !== 'object') return one;
    const entries = [...one.entries].map(([key, entry]): [string, Entry] => {
      if (KEPT.includes(key)) return [key, entry];
      if (key === 'properties') return [key, later(entry, keptUnderEachKey)];
      return [key, later(entry, HOLD_SCHEMAS.includes(key) ? keptOf : (value) => unknown(value, 'Mastra rewrites it'))];
    });
    return { ...one, entries: new Map(entries) };
  });
}

function keptUnderEachKey(map: Value): Value {
  if (map.kind !== 'object') return map;
  return { ...map, entries: new Map([...map.entries].map(([key, entry]) => [key, later(entry, keptOf)])) };
}

/** An object schema of which only the names of the parameters are known: those of all the given schemas. */
function outlineOf({ value }: Part, schemas: readonly Part[]): Value {
  const maps = schemas.flatMap((schema) => partsUnder(schema, 'properties'));
  const entries = maps.flatMap((map) =>
    map.keys.flatMap((key) =>
      map
        .field(key)
        .present.map(
          (one) => [key, { key: one.keyPlace, slot: slotOf(unknown(one.value, 'Mastra rewrites it')) }] as const,
        ),
    ),
  );
  const generatedBy = value.generatedBy ?? { library: 'Mastra', call: 'its conversion' };
  const open = unknown(value, 'Mastra rewrites it');
  const fields = {
    type: primitive(value, 'object', generatedBy),
    properties: objectOf(value, entries, { generatedBy, open }),
  };
  return objectOf(value, Object.entries(fields), { generatedBy, open });
}

/** The first release that merges the objects of an intersection, or of a union, at the root. */
const MERGED_SINCE = { allOf: '1.0.0', anyOf: '1.57.0', oneOf: '1.57.0' };

function mergedRootOf(root: Part, at: ProgramPoint): Value {
  const branches = Object.entries(MERGED_SINCE)
    .filter(([keyword, release]) => root.has(keyword) && mayBeAtLeast(release, at))
    .flatMap(([keyword]) => partsUnder(root, keyword).flatMap(({ items }) => items));
  const mayBeObject = (branch: Part): boolean =>
    branch.isOpaque || partsUnder(branch, 'type').some((type) => type.is('object'));
  return branches.length > 0 && branches.every(mayBeObject) ? outlineOf(root, branches) : root.value;
}

export function sentSchema(schema: Part, at: ProgramPoint): Value {
  const { value } = schema;
  // Many releases turn JSON Schema into zod and back, which mends most faults.
  if (schema.isObject) return outlineOf(schema, schema.has('jsonSchema') ? partsUnder(schema, 'jsonSchema') : [schema]);
  if (value.kind !== 'external') return unknownFrom(value, value);
  const merged = (root: Value): Value => Part.of(root).map((one) => mergedRootOf(one, at))[0] ?? root;
  return at.frame.evaluation
    .frameOf(value.module)
    .once('mastra schema', value, () => mapChoice(keptOf(convertSchema(value, 'ai-sdk')), merged));
}
