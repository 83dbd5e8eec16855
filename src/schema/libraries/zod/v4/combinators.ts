import {
  candidatesOf,
  descend,
  distinct,
  objectOf,
  Slot,
  stringOf,
  unknown,
  type Entry,
  type Item,
  type ObjectValue,
  type Value,
} from '../../../../evaluate/index.ts';
import {
  isFalse,
  isRefused,
  isSameJson,
  itemsOf,
  keysOf,
  keywordOf,
  listOf,
  listOrAbsent,
  schemaOf,
  type Cause,
} from '../keywords.ts';
import { agreed, every, type Verdict } from '../required.ts';

/** Tests a schema on all its paths. A refused one fails, so that it stays in the result. */
function holds(schema: Value, test: (object: ObjectValue) => boolean): Verdict {
  return agreed(
    candidatesOf(schema).map(({ value }) => {
      if (value.kind !== 'object') return isRefused(value) ? false : undefined;
      return test(value) && (value.open || schema !== value ? undefined : true);
    }),
  );
}

function holdsForAll(items: readonly Item[], test: (object: ObjectValue) => boolean): Verdict {
  return every(items.map(({ slot, when }) => (when.length > 0 ? undefined : holds(slot.value, test))));
}

/** An `anyOf`, or a list of types if its members say nothing else. */
export function anyOfOrTypes(cause: Cause, members: readonly Item[]): Value {
  const areBare =
    members.length > 0 && holdsForAll(members, ({ entries }) => entries.size === 1 && entries.has('type'));
  if (areBare === false) return schemaOf(cause, { anyOf: listOf(cause, members) });
  if (areBare === undefined) return unknown(cause);
  const types = distinct(
    members.flatMap(({ slot }) => {
      const type = keywordOf(slot.value, 'type');
      return type?.kind === 'array' ? type.items : listOf(cause, [type]).items;
    }),
  );
  return schemaOf(cause, { type: types.length === 1 ? types[0]?.slot : listOf(cause, types) });
}

const FOLDABLE = new Set(['type', 'properties', 'required', 'additionalProperties']);

function isFoldable(schema: ObjectValue): boolean {
  return stringOf(keywordOf(schema, 'type')) === 'object' && keysOf(schema).every((key) => FOLDABLE.has(key));
}

function unionKeywordOf(schema: Value): string | undefined {
  return ['oneOf', 'anyOf'].find((keyword) => keywordOf(schema, keyword));
}

/** An `allOf`, or one object if its members are plain objects. A union among them yields a union of such objects. */
export function allOfOrObject(cause: Cause, members: readonly Value[]): Value {
  const union = members.find(unionKeywordOf);
  const keyword = union && unionKeywordOf(union);
  const branches = union && keyword !== undefined ? keywordOf(union, keyword) : undefined;
  if (union?.kind !== 'object' || keyword === undefined || !branches) return merged(cause, members);

  const others = members.filter((member) => member !== union);
  const items = itemsOf(branches);
  const canFold = keysOf(union).length === 1 && holdsForAll([...listOf(cause, others).items, ...items], isFoldable);
  if (canFold === false) return schemaOf(cause, { allOf: listOf(cause, members) });
  if (canFold === undefined) return unknown(cause);
  const folded = items.map(({ slot }) => merged(cause, [...others, slot.value]));
  return schemaOf(cause, { [keyword]: listOf(cause, folded) });
}

function merged(cause: Cause, members: readonly Value[]): Value {
  const list = listOf(cause, members);
  const canFold = holdsForAll(list.items, isFoldable);
  if (canFold === false) return schemaOf(cause, { allOf: list });
  return (canFold && descend(() => fold(cause, members))) ?? unknown(cause);
}

/** What a catchall or a record demands of the keys that a member does not name. */
function demandOnOtherKeys(member: Value): Value | undefined {
  const demand = keywordOf(member, 'additionalProperties');
  return demand?.kind === 'primitive' || (demand?.kind === 'object' && keysOf(demand).length === 0)
    ? undefined
    : demand;
}

/** Combines the different schemas among those that one value must satisfy. */
function combined(
  cause: Cause,
  schemas: readonly (Value | undefined)[],
  join: (all: Value[]) => Value,
): Value | undefined {
  const different: Value[] = [];
  for (const schema of schemas) {
    if (!schema) continue;
    if (isRefused(schema)) return schema;
    const verdicts = different.map((other) => isSameJson(other, schema));
    if (verdicts.includes(true)) continue;
    if (verdicts.includes(undefined)) return unknown(cause);
    different.push(schema);
  }
  return different.length > 1 ? join(different) : different[0];
}

function fold(cause: Cause, members: readonly Value[]): Value {
  const shapes = members
    .map((member) => keywordOf(member, 'properties'))
    .map((one) => (one?.kind === 'object' ? one : undefined));
  const open = shapes.find((shape) => shape?.open)?.open;
  const properties = new Map<string, Entry>();
  for (const [name, entry] of shapes.flatMap((shape) => [...(shape?.entries ?? [])])) {
    if (properties.has(name)) continue;
    const schema = (): Value => {
      const demands = members.map(
        (member, index) => shapes[index]?.entries.get(name)?.slot.value ?? demandOnOtherKeys(member),
      );
      return combined(cause, demands, (all) => merged(cause, all)) ?? entry.slot.value;
    };
    properties.set(name, { ...entry, slot: new Slot(entry.slot, schema) });
  }

  const required = members.flatMap((member) => {
    const names = keywordOf(member, 'required');
    return names ? itemsOf(names) : [];
  });
  const isClosed = members.every((member) => isFalse(keywordOf(member, 'additionalProperties')));
  const allOf = (all: Value[]): Value => schemaOf(cause, { allOf: listOf(cause, all) });
  return schemaOf(cause, {
    type: 'object',
    properties: objectOf(cause, properties, { generatedBy: cause.generatedBy, open }),
    required: listOrAbsent(cause, distinct(required)),
    additionalProperties: isClosed ? false : combined(cause, members.map(demandOnOtherKeys), allOf),
  });
}
