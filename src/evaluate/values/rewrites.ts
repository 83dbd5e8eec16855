// Copies of a value at every depth, and what a rewrite of some keys leaves of them.
import type { Place } from '../../syntax/module.ts';
import type { ProgramPoint } from '../frame.ts';
import { mapChoice } from './choice.ts';
import { guard } from './guard.ts';
import { gap } from './lists.ts';
import { blurred } from './objects.ts';
import {
  absent,
  arrayOf,
  identityOf,
  isOpaque,
  isUndefined,
  objectOf,
  Slot,
  slotOf,
  stateAt,
  unknown,
  unknownFrom,
  type Container,
  type Entry,
  type Item,
  type SingleValue,
  type Value,
} from './value.ts';

/** What some code may do to an object at any depth. All else stays as it is. */
export interface Rewrite {
  readonly place: Place;
  /** The keys that it may give an object. */
  readonly added: readonly string[];
  /** Whether it may overwrite or drop an entry. Any value that is like this one gets the same answer. */
  mayChange(key: string, value: SingleValue): boolean;
  /** Whether it may put something else in the place of this very value. */
  readonly mayReplace: ((value: SingleValue, key: string | undefined) => boolean) | undefined;
}

/** What a test of an entry gets to see of its value: a plain one, or that it is some object or some list. */
export function sampleOf(value: SingleValue): SingleValue {
  if (value.kind === 'object') return objectOf(value, [], { open: unknown(value) });
  if (value.kind === 'array') return arrayOf(value, [gap(unknown(value))]);
  return value.kind === 'primitive' ? value : unknown(value);
}

/** A deep copy of a value as it is at a point, which later writes to the original leave alone. */
export function cloned(value: Value, at: ProgramPoint, rewrite?: Rewrite): Value {
  const firstCopies = new Map<Value, Container>();
  const copy = (inner: Value): Value =>
    mapChoice(inner, (single) => {
      const state = stateAt(single, at);
      if (state.kind !== 'array' && state.kind !== 'object') return state;
      // The copies of one part share an identity, or a walk over a value that holds itself would find no end.
      const original = firstCopies.get(identityOf(state));
      const parts = withSlots(rewrite ? rewritten(state, rewrite) : state, (slot) =>
        slot.isPlain ? slot : new Slot(slot, () => copy(slot.value)),
      );
      const clone = { ...parts, history: undefined, original };
      if (!original) firstCopies.set(identityOf(state), clone);
      return clone;
    });
  if (!rewrite) return copy(value);
  return copy(
    mapChoice(value, (single) => {
      if (isOpaque(single)) return { ...unknownFrom(single, at), isRewritten: true };
      return rewrite.mayReplace?.(stateAt(single, at), undefined) ? doubted(single, rewrite) : single;
    }),
  );
}

/** An object or list with another slot for each of its parts. */

export function withSlots(state: Container, slotFor: (slot: Slot, key: string | undefined) => Slot): Container {
  if (state.kind === 'array') {
    return { ...state, items: state.items.map((item) => withSlot(item, slotFor(item.slot, undefined))) };
  }
  const entries = new Map<string, Entry>();
  for (const [key, entry] of state.entries) {
    entries.set(key, withSlot(entry, slotFor(entry.slot, state.collection ? undefined : key)));
  }
  return { ...state, entries };
}

function withSlot<T extends Item | Entry>(link: T, slot: Slot): T {
  return slot === link.slot ? link : { ...link, slot };
}

/** The top level of an object or list after a rewrite. */
export function rewritten<T extends Container>(state: T, rewrite: Rewrite): T;
export function rewritten(state: Container, rewrite: Rewrite): Container {
  const anything = unknown(state);
  const isTouched = (key: string | undefined): key is string => key !== undefined && rewrite.mayChange(key, anything);
  const { mayReplace } = rewrite;
  const isAlone =
    state.kind === 'array' || (rewrite.added.length === 0 && !state.open && ![...state.entries.keys()].some(isTouched));
  if (isAlone && !mayReplace) return state;
  const after = (one: SingleValue, key: string | undefined): Value =>
    (isTouched(key) && rewrite.mayChange(key, one)) || mayReplace?.(one, key) ? doubted(one, rewrite) : one;
  const result = withSlots(state, (slot, key) =>
    mayReplace || isTouched(key) ? new Slot(slot, () => mapChoice(slot.value, (one) => after(one, key))) : slot,
  );
  if (result.kind === 'array' || result.collection) return result;
  const entries = new Map(result.entries);
  for (const [key, entry] of entries) if (isTouched(key)) entries.set(key, { ...entry, optional: true });
  for (const key of result.open ? [] : rewrite.added) {
    const entry = entries.get(key);
    const before = entry?.slot ?? slotOf(absent(state));
    const added = (one: SingleValue): Value => (isUndefined(one) ? doubted(one, rewrite) : one);
    const slot = new Slot(before, () => mapChoice(before.value, added));
    entries.set(key, entry ? { ...entry, slot } : { key: rewrite.place, slot, optional: true });
  }
  // The entries under unknown keys are not told apart.
  return { ...result, entries, open: result.open?.computed ? { ...result.open, computed: undefined } : result.open };
}

function doubted(value: SingleValue, { place }: Rewrite): Value {
  const cause = { ...unknown(place, 'a clean-up may change it'), isRewritten: true };
  return blurred(value, cause, guard('stale'));
}
