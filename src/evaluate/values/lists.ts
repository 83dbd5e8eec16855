import type { Place } from '../../syntax/module.ts';
import type { ProgramPoint } from '../frame.ts';
import { strictlyEqual } from '../interpret/operators.ts';
import { LIMITS } from '../limits.ts';
import { alternativesOf, candidatesOf } from './choice.ts';
import { ALWAYS, conjoin, guard, hasKind, type Guard } from './guard.ts';
import { ITEM, Origin } from './origin.ts';
import {
  arrayOf,
  identityOf,
  primitive,
  Slot,
  slotOf,
  stateAt,
  tooLarge,
  unknownUnder,
  type Entry,
  type Item,
  type SingleValue,
  type UnknownValue,
  type Value,
} from './value.ts';

/** Any number of unknown items. */
export function gap(cause: UnknownValue, via?: Place): Item {
  return { slot: slotOf(cause), when: [guard('repeated')], via };
}

export function guarded(item: Item, when: readonly Guard[]): Item {
  return when.length === 0 ? item : { ...item, when: conjoin(when, item.when) };
}

/** Whether each item's index is known. */
export function isExact(items: readonly Item[]): boolean {
  return items.every(({ when }) => when.length === 0);
}

export const REORDERED: readonly Guard[] = [guard('intact')];

/** All items are still there, but none has a known index. */
export function shuffled(items: readonly Item[]): Item[] {
  return items.map((item) => (items.length > 1 ? guarded(item, REORDERED) : item));
}

/** What iterating a value gives. The items of all its candidates stand in one list, each under its condition. */
export function itemsOf(value: Value, via: ProgramPoint): Item[] {
  const lists = alternativesOf(value).map(({ value: single, when }) => ({
    all: iterate(stateAt(single, via), via),
    when,
  }));
  const count = lists.reduce((sum, { all }) => sum + all.length, 0);
  if (count > LIMITS.items || !via.frame.evaluation.spend(count)) return [gap(tooLarge(via), via)];
  return lists.flatMap(({ all, when }) =>
    all.map((from) => ({ slot: from.slot, when: conjoin(when, from.when), via, from })),
  );
}

function iterate(value: SingleValue, place: Place): readonly Item[] {
  if (value.kind === 'array') return value.items;
  if (value.kind === 'object' && value.collection) return listEntries([...value.entries], value.open, 'entries', place);
  // Iterating these throws, so nothing that follows sees a result.
  if (value.kind === 'primitive' && typeof value.value !== 'string') return [];
  if (value.kind === 'unknown' && value.falsy) return [];
  return [gap(unknownUnder(value, ITEM, place))];
}

/** The mark of an unknown item's origin: the loop or the call that takes it out of its list. */
export class UnknownItem {
  constructor(readonly at: Place) {}
}

/** The condition of an item that is only presumed to be in its list. */
export const PRESUMED = guard('maybe');

function presumedItemsAt(at: ProgramPoint): Item[] | undefined {
  const { evaluation } = at.frame;
  const presumed = evaluation.presumed?.get(at.node);
  if (!presumed) return undefined;
  // A slot, since a definition may itself be made in this very loop.
  const { value: list } = evaluation
    .frameOf(at.module)
    .once('presumed', presumed, () => new Slot(at, () => arrayOf(at, presumed(evaluation))));
  return list.kind === 'array' ? list.items.map((one) => guarded(one, [PRESUMED, guard('maybe')])) : undefined;
}

/** The items that a loop or a callback gets: each unknown stretch is marked, or replaced by what is presumed of it. */
export function withMarkedGaps(items: readonly Item[], at: ProgramPoint): readonly Item[] {
  if (!items.some(({ when }) => hasKind(when, 'repeated'))) return items;
  let isReplaced = at.frame.evaluation.presumed?.has(at.node) !== true;
  return items.flatMap((given): Item | Item[] => {
    if (!hasKind(given.when, 'repeated')) return given;
    // The loop that repeats an item may be the one that we are in. Its other rounds still count for this one.
    const item = { ...given, when: [...given.when, guard('repeated')] };
    const { value } = item.slot;
    if (value.kind !== 'unknown' || value.origin) return item;
    if (!isReplaced) {
      isReplaced = true;
      return presumedItemsAt(at) ?? item;
    }
    return { ...item, slot: new Slot(item.slot, { ...value, origin: new Origin(new UnknownItem(at)) }) };
  });
}

/** The result of `keys`, `values` or `entries`. */
export function listEntries(
  entries: readonly (readonly [string, Entry])[],
  open: UnknownValue | undefined,
  method: string,
  place: Place,
): Item[] {
  const items = entries.flatMap(([key, entry]): Item[] => {
    const name = slotOf(primitive(entry.key, key));
    const item = (slot: Slot, when: readonly Guard[]): Item => {
      if (method !== 'entries') return { slot: method === 'keys' ? name : slot, when };
      const pair = [name, slot].map((one) => ({ slot: one, when: ALWAYS }));
      return { slot: new Slot(slot, arrayOf(place, pair)), when };
    };
    if (!entry.optional) return [item(entry.slot, ALWAYS)];
    return candidatesOf(entry.slot.value)
      .filter(({ value }) => value.kind !== 'primitive' || !value.absent)
      .map(({ value, when }) => item(new Slot(entry.slot, value), when.length > 0 ? when : [guard('maybe')]));
  });
  // `all.set(nameOf(tool), tool)` hides the key, and not the value.
  for (const { name, slot, when } of open?.computed ?? []) {
    const key = slotOf(name);
    const pair = (): Value =>
      arrayOf(
        place,
        [key, slot].map((one) => ({ slot: one, when: ALWAYS })),
      );
    const listed = method === 'entries' ? new Slot(slot, pair) : slot;
    items.push({ slot: method === 'keys' ? key : listed, when: conjoin(when, [guard('maybe')]) });
  }
  if (open) return shuffled([...items, gap(open)]);
  return entries.some(([, { moved }]) => moved) ? shuffled(items) : items;
}

/** The items that a `Set` keeps. */
export function distinct(items: readonly Item[]): Item[] {
  const certain = new Set<unknown>();
  const uncertain: SingleValue[] = [];
  return items.flatMap((item) => {
    const { value } = item.slot;
    const identity = value.kind === 'primitive' ? value.value : identityOf(value);
    if (certain.has(identity)) return [];
    const isPlain = value.kind === 'primitive' || value.kind === 'object' || value.kind === 'array';
    const mayRepeat = isPlain
      ? uncertain.length > LIMITS.candidates || uncertain.some((other) => strictlyEqual(other, value) !== false)
      : certain.size + uncertain.length > 0;
    if (isPlain && item.when.length === 0) certain.add(identity);
    else uncertain.push(...candidatesOf(value).map((candidate) => candidate.value));
    return [mayRepeat ? guarded(item, [guard('maybe')]) : item];
  });
}
