import { isSameAccess } from '../../syntax/accesses.ts';
import { isCall } from '../../syntax/calls.ts';
import type { Place } from '../../syntax/module.ts';
import type { ProgramPoint } from '../frame.ts';
import { LIMITS } from '../limits.ts';
import { candidatesOf, choiceOf, mapChoice, type Branch } from './choice.ts';
import { ALWAYS, conjoin, contradict, guard, otherwise, type Guard } from './guard.ts';
import {
  absent,
  isOpaque,
  Slot,
  stateAt,
  unknown,
  unknownFrom,
  type ComputedEntry,
  type Entry,
  type ObjectValue,
  type SingleValue,
  type UnknownValue,
  type Value,
} from './value.ts';

/** An object's entries while they are being put together or changed. */
export class Entries {
  readonly map: Map<string, Entry>;
  open: UnknownValue | undefined;
  /** The entries that allow for an unknown key's value already. */
  #blurred: Set<Entry> | undefined;

  constructor(from?: ObjectValue) {
    this.map = new Map(from?.entries);
    this.open = from?.open;
  }

  /** Sets or, without an entry, deletes a key. Under a condition, the old value stays as a stale candidate. */
  write(key: string, entry: Entry | undefined, when: readonly Guard[], place: Place): void {
    const old = this.map.get(key);
    if (when.length === 0) {
      if (entry) this.map.set(key, old?.optional === true || old?.moved ? { ...entry, moved: true } : entry);
      else this.map.delete(key);
      return;
    }
    const kept = entry ?? old;
    if (!kept) return;
    const previous = this.#reader(key, place);
    const slot = new Slot(kept.slot, () =>
      choiceOf(place, [
        { value: entry ? entry.slot.value : absent(place), when },
        { value: previous(), when: conjoin(otherwise(when), old ? [guard('stale')] : ALWAYS) },
      ]),
    );
    const moved = [entry?.moved, old?.moved, old?.optional].includes(true);
    this.map.set(key, {
      key: kept.key,
      name: kept.name,
      slot,
      via: kept.via,
      optional: !entry || !old || old.optional,
      moved,
    });
  }

  /** Lets every key also hold something unknown, and lets there be more keys. */
  blur(cause: UnknownValue, kept: (key: string) => Guard): void {
    for (const [key, entry] of this.map) {
      const slot = new Slot(entry.slot, () => blurred(entry.slot.value, cause, kept(key)));
      this.map.set(key, { ...entry, slot, optional: true });
    }
    const open = this.open ?? cause;
    this.open = open.computed ? { ...open, computed: undefined } : open;
  }

  /** Sets a key that is not known, which may be any of the others. */
  writeComputed(entry: ComputedEntry, cause: UnknownValue, kept: () => Guard): void {
    const others = this.open?.computed?.filter(({ when }) => contradict(when, entry.when)) ?? [];
    this.blur(cause, kept);
    this.open = { ...(this.open ?? cause), computed: [...others, entry] };
  }

  /** Adds an entry to a registry under a key that is not known. It is there to be one more, and seldom replaces another. */
  addComputed(entry: ComputedEntry, cause: UnknownValue): void {
    // Two assignments to `all[id]` in one function are to one key.
    const isReplaced = ({ key, when }: ComputedEntry): boolean =>
      key.node !== entry.key.node &&
      key.module === entry.key.module &&
      !isCall(key.node) &&
      isSameAccess(key.node, entry.key.node, key.module) &&
      !contradict(when, entry.when);
    const computed = [...(this.open?.computed ?? []).filter((one) => !isReplaced(one)), entry].slice(
      -LIMITS.candidates,
    );
    const done = (this.#blurred ??= new Set());
    for (const [key, old] of this.map) {
      if (done.has(old)) continue;
      const slot = new Slot(old.slot, () => blurred(old.slot.value, cause, guard('default')));
      const doubted = { ...old, slot, optional: true };
      this.map.set(key, doubted);
      done.add(doubted);
    }
    this.open = { ...(this.open ?? cause), computed };
  }

  /** A write to, or a `delete` of, a key that is not known. */
  overwriteAny(place: Place, entry?: ComputedEntry): void {
    const cause = unknown(place, 'a key that is computed at run time is written to it');
    if (entry) this.writeComputed(entry, cause, () => guard('stale'));
    else this.blur(cause, () => guard('stale'));
  }

  /** Copies the own entries of a value over these, as a spread does. */
  spread(value: Value, via: ProgramPoint, when: readonly Guard[] = ALWAYS): void {
    const sources = candidatesOf(value).map((one) => ({ value: stateAt(one.value, via), when: one.when }));
    const keys = new Map<string, Entry>();
    for (const source of sources) {
      for (const [key, entry] of ownEntries(source.value)) if (!keys.has(key)) keys.set(key, entry);
    }
    const cause = sources.map((source) => opennessOf(source.value, via)).find(Boolean);
    const merged = [...keys].map(([key, entry]) => [key, this.#merge(key, entry, sources, via)] as const);
    if (cause) this.blur(cause, () => guard('default'));
    if (cause?.computed && sources.length === 1 && when.length === 0) this.open = cause;
    for (const [key, entry] of merged) this.write(key, entry, when, via);
  }

  #merge(key: string, first: Entry, sources: readonly (Branch & { value: SingleValue })[], via: Place): Entry {
    if (sources.length === 1 && !first.optional) return { ...first, via };
    const old = this.map.get(key);
    const previous = this.#reader(key, via);
    const entries = sources.map(({ value }) => (value.kind === 'object' ? value.entries.get(key) : undefined));
    const slot = new Slot(first.slot, () =>
      choiceOf(
        via,
        sources.map(({ value, when }, index) => {
          const own = entries[index]?.slot.value ?? opennessOf(value, via) ?? absent(via);
          return { value: mapChoice(own, (one) => (one.kind === 'primitive' && one.absent ? previous() : one)), when };
        }),
      ),
    );
    const optional = (!old || old.optional) && entries.some((entry) => !entry || entry.optional);
    return {
      key: first.key,
      name: first.name,
      slot,
      via,
      optional,
      moved: first.moved === true || entries.filter(Boolean).length > 1,
    };
  }

  /** Reads a key as it is now, later. */
  #reader(key: string, place: Place): () => Value {
    const old = this.map.get(key);
    const { open } = this;
    return () => old?.slot.value ?? open ?? absent(place);
  }
}

export function blurred(value: Value, cause: UnknownValue, kept: Guard): Value {
  return choiceOf(value, [
    { value, when: [kept] },
    { value: cause, when: [{ ...kept, branch: false }] },
  ]);
}

/** Why a value may have own keys besides those that are known. */
function opennessOf(value: SingleValue, place: Place): UnknownValue | undefined {
  if (value.kind === 'object') return value.collection ? undefined : value.open;
  // A copy has the keys of its original, so reading one of them reads that.
  if (value.kind === 'unknown' && value.origin) return value;
  if (isOpaque(value)) return value.kind === 'unknown' && value.falsy ? undefined : unknownFrom(value, place);
  const hasNoKeys = value.kind === 'primitive' && (typeof value.value !== 'string' || value.value === '');
  return hasNoKeys ? undefined : unknown(place);
}

const ARRAY_INDEX = /^(?:0|[1-9]\d{0,8})$/;

/** The rank of every key that is no index. */
const AFTER_INDEXES = 1e9;

/** The own entries of an object, in the order in which JavaScript lists them. */
export function ownEntries(value: Value): [string, Entry][] {
  if (value.kind !== 'object' || value.collection) return [];
  const rank = (key: string): number => (ARRAY_INDEX.test(key) ? Number(key) : AFTER_INDEXES);
  return [...value.entries].filter(([, entry]) => !entry.inherited).sort(([a], [b]) => rank(a) - rank(b));
}
