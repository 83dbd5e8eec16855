import {
  absent,
  candidatesOf,
  distinct,
  objectOf,
  slotOf,
  stringOf,
  unknown,
  type Entry,
  type Item,
  type ObjectValue,
  type UnknownValue,
  type Value,
} from '../../../../evaluate/index.ts';
import { itemsOf, shapeOf } from '../../arguments.ts';
import { isFalse, isRefused, keysOf, keywordOf, listOf, listOrAbsent, schemaOf, type Cause } from '../../builders.ts';
import { agreed, every, type Verdict } from '../../required.ts';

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
  return canFold ? fold(cause, members) : unknown(cause);
}

/** Where several members say something of one key, only its name is predicted. */
function fold(cause: Cause, members: readonly Value[]): Value {
  const rests = members.map((member) => keywordOf(member, 'additionalProperties'));
  // A catchall or a record also constrains the keys of the other members.
  const hasRest = rests.some((rest) => rest && !isFalse(rest) && (rest.kind !== 'object' || keysOf(rest).length > 0));
  const properties = new Map<string, Entry>();
  const required: Item[] = [];
  let open: UnknownValue | undefined;
  for (const member of members) {
    const shape = shapeOf(keywordOf(member, 'properties') ?? absent(cause));
    open ??= shape.open;
    for (const [name, entry] of shape.entries) {
      const isShared = hasRest || properties.has(name);
      properties.set(name, isShared ? { ...entry, slot: slotOf(unknown(entry.slot)) } : entry);
    }
    const names = keywordOf(member, 'required');
    if (names) required.push(...itemsOf(names));
  }
  const closing = rests.every(isFalse) ? false : undefined;
  return schemaOf(cause, {
    type: 'object',
    properties: objectOf(cause, properties, { generatedBy: cause.generatedBy, open }),
    required: listOrAbsent(cause, distinct(required)),
    additionalProperties: hasRest ? unknown(cause) : closing,
  });
}
