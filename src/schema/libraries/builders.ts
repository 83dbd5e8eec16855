// Builds and reads the JSON Schema that a library generates.
import {
  absent,
  ALWAYS,
  arrayOf,
  choiceOf,
  guard,
  isUndefined,
  mapChoice,
  objectOf,
  primitive,
  Slot,
  unknown,
  type ArrayValue,
  type Entry,
  type Generation,
  type Item,
  type ObjectValue,
  type Primitive,
  type UnknownValue,
  type Value,
} from '../../evaluate/index.ts';
import type { Place } from '../../syntax/module.ts';

/** A call of a schema library, and its name as users write it: `.refine()`, `z.union()`. */
export interface Cause extends Place {
  readonly generatedBy: Generation;
}

/** A keyword's value. A primitive is placed on the cause, a function runs when it is first read. */
export type Content = Primitive | Value | Slot | (() => Value);

/** `undefined` leaves a keyword out. An entry keeps the cause that it has. */
export type Keywords = Readonly<Record<string, Content | Entry>>;

function slotFor(cause: Cause, content: Content): Slot {
  if (content instanceof Slot) return content;
  if (typeof content === 'function' || (typeof content === 'object' && content !== null)) {
    return new Slot(cause, content);
  }
  return new Slot(cause, primitive(cause, content, cause.generatedBy));
}

export function entryOf(cause: Cause, content: Content): Entry {
  return { key: cause, slot: slotFor(cause, content) };
}

function isEntry(content: Content | Entry): content is Entry {
  return typeof content === 'object' && content !== null && 'slot' in content;
}

function addKeywords(entries: Map<string, Entry>, cause: Cause, keywords: Keywords): Map<string, Entry> {
  for (const name in keywords) {
    const content = keywords[name];
    if (content !== undefined) entries.set(name, isEntry(content) ? content : entryOf(cause, content));
  }
  return entries;
}

export function schemaOf(cause: Cause, keywords: Keywords = {}): ObjectValue {
  const entries = addKeywords(new Map(), cause, keywords);
  return { kind: 'object', node: cause.node, module: cause.module, generatedBy: cause.generatedBy, entries };
}

export function listOf(cause: Cause, contents: readonly (Content | Item)[]): ArrayValue {
  const itemOf = (content: Content | Item): Item =>
    typeof content === 'object' && content !== null && 'slot' in content
      ? content
      : { slot: slotFor(cause, content), when: ALWAYS };
  return arrayOf(cause, contents.map(itemOf), cause.generatedBy);
}

/** Adds keywords to a schema. What is unknown or refused stays so. */
export function amend(schema: Value, cause: Cause, keywords: Keywords): Value {
  return mapChoice(schema, (single) =>
    single.kind === 'object' ? { ...single, entries: addKeywords(new Map(single.entries), cause, keywords) } : single,
  );
}

/** `{ ...schema, ...over }`, at the place of `schema`. */
export function overlay(schema: ObjectValue, over: ObjectValue): ObjectValue {
  if (over.entries.size === 0 && !over.open) return schema;
  return objectOf(schema, [...schema.entries, ...over.entries], {
    generatedBy: schema.generatedBy,
    open: schema.open ?? over.open,
  });
}

export function without(schema: ObjectValue, isDropped: (name: string, entry: Entry) => boolean): ObjectValue {
  const kept = [...schema.entries].filter(([name, entry]) => !isDropped(name, entry));
  return objectOf(schema, kept, { generatedBy: schema.generatedBy, open: schema.open });
}

/** An object with the keys of a shape, each still on the user's key. */
export function mapShape(
  cause: Cause,
  shape: ObjectValue,
  convert: (entry: Entry, name: string) => Value,
): ObjectValue {
  const entries = Array.from(shape.entries, ([name, entry]): [string, Entry] => [
    name,
    { ...entry, slot: new Slot(entry.slot, () => convert(entry, name)) },
  ]);
  return objectOf(cause, entries, { generatedBy: cause.generatedBy, open: shape.open });
}

export function keywordOf(schema: Value, name: string): Value | undefined {
  const value = schema.kind === 'object' ? schema.entries.get(name)?.slot.value : undefined;
  return value && !isUndefined(value) ? value : undefined;
}

/** The keys that survive `JSON.stringify`. */
export function keysOf(object: ObjectValue): string[] {
  return [...object.entries.keys()].filter((name) => keywordOf(object, name));
}

/** A keyword whose value is certain to be there, but is not known or not worth knowing. */
export function unknownEntry(cause: Cause): Entry {
  return entryOf(cause, { ...unknown(cause), generatedBy: cause.generatedBy });
}

/** A schema that may have more keywords than those that are predicted. */
export function opened(schema: ObjectValue): ObjectValue {
  return { ...schema, open: schema.open ?? unknown(schema) };
}

/** A union that is written as `anyOf` or as `oneOf`. The second is possible, but no fault of its own. */
export function eitherUnion(cause: Cause, members: Value): Value {
  return choiceOf(cause, [
    { value: schemaOf(cause, { anyOf: members }), when: ALWAYS },
    { value: schemaOf(cause, { oneOf: members }), when: [guard('stale')] },
  ]);
}

export function refused(cause: Cause, throws: string): UnknownValue {
  return { ...unknown(cause, 'its conversion to JSON Schema throws'), generatedBy: cause.generatedBy, throws };
}

export function isRefused(value: Value): boolean {
  return value.kind === 'unknown' && value.throws !== undefined;
}

/** A list, or no keyword at all for an empty one. */
export function listOrAbsent(cause: Cause, items: readonly Item[]): Value {
  return items.length > 0 ? listOf(cause, items) : absent(cause);
}

export function isFalse(value: Value | undefined): boolean {
  return value?.kind === 'primitive' && value.value === false;
}
