// Common questions about a part, taken as the JSON that it is sent as.
import { Part } from './part.ts';
import { isOpaque, isUndefined, stringOf, type SingleValue, type Value } from './value.ts';

/** Whether a value is known and survives `JSON.stringify`. */
export function isData({ value }: Part): boolean {
  return !isOpaque(value) && value.kind !== 'function' && value.kind !== 'class';
}

/** Whether a value is a string, known in full or not. */
export function isString({ value, string }: Part): boolean {
  return string !== undefined || value.kind === 'text';
}

export function isBoolean(part: Part): boolean {
  return part.is(true) || part.is(false);
}

/** The known stretches of a string, with a gap between each two. None for any other value. */
export function piecesOf({ value, string }: Part): readonly string[] {
  if (value.kind === 'text') return value.pieces;
  return string === undefined ? [] : [string];
}

/** Whether an item is in its list on every path on which that list is used. */
export function isUnconditional({ when, holder }: Part): boolean {
  return when.length === holder?.when.length;
}

/** The present candidates at the end of a path of keys. */
export function partsUnder(holder: Part, key: string, ...deeper: string[]): readonly Part[] {
  const [next, ...rest] = deeper;
  const { present } = holder.field(key);
  return next === undefined ? present : present.flatMap((part) => partsUnder(part, next, ...rest));
}

/** The items of all lists under a key. */
export function itemsUnder(holder: Part, key: string): Part[] {
  return holder.field(key).present.flatMap(({ items }) => items);
}

/** The items of a list, where one value may stand for a list of it: `stopWhen: done` and `stopWhen: [done]`. */
export function asItems(part: Part): readonly Part[] {
  return part.isList ? part.items : [part];
}

/** The present candidates under all of an object's keys. */
export function partsIn(object: Part): Part[] {
  return object.keys.flatMap((key) => object.field(key).present);
}

/** The present candidates under the keys of an object that are computed at run time, with the known stretches of each. */
export function computedPartsIn(object: Part): { part: Part; pieces: readonly string[] }[] {
  const { value } = object;
  const entries = value.kind === 'object' && !value.collection ? value.open?.computed : undefined;
  return (entries ?? []).flatMap((entry) =>
    Part.of(entry.slot.value, object, entry)
      .filter((part) => !part.isStale && !isUndefined(part.value))
      .map((part) => ({ part, pieces: entry.name.kind === 'text' ? entry.name.pieces : ['', ''] })),
  );
}

/** The candidates under a path of keys that are `true`. */
export function flagsUnder(holder: Part, key: string, ...deeper: string[]): Part[] {
  return partsUnder(holder, key, ...deeper).filter((flag) => flag.is(true));
}

/** Of the strings that a computed one is made of, the literal that brings in a character. Else the string itself. */
export function literalWith(character: string, whole: Part): Part {
  const holdsIt = (value: Value): boolean =>
    (value.kind === 'text' ? value.pieces.join('') : (stringOf(value) ?? '')).includes(character);
  let { value } = whole;
  for (
    let next: SingleValue | undefined = value;
    next;
    next = 'sources' in value ? value.sources?.find(holdsIt) : undefined
  ) {
    value = next;
  }
  return (
    (value !== whole.value && value.node.type === 'Literal' ? Part.of(value, whole.holder)[0] : undefined) ?? whole
  );
}
