import type { Place } from '../../syntax/module.ts';
import type { ProgramPoint } from '../frame.ts';
import { ALWAYS, conjoin, guard, hasKind, within, type Guard } from './guard.ts';
import { isPossible } from './possible.ts';
import {
  isOpaque,
  isUndefined,
  stateAt,
  stringOf,
  unknown,
  type ChoiceValue,
  type Entry,
  type Item,
  type Primitive,
  type SingleValue,
  type Slot,
  type Value,
} from './value.ts';

const FEW_KEYS = 10;
const NO_KEYS: readonly string[] = [];

/**
 * One candidate of a value, as reached from some root: it knows the conditions on the way and what holds it.
 * This is how the layers above read values, so that they never see a choice and can trace a fault back to their file.
 */
export class Part {
  /** A list, as most objects have a few keys, and a map for each would be most of what a lint allocates. */
  #fields: Field[] | undefined;
  #manyFields: Map<string, Field> | undefined;
  #keys: string[] | undefined;
  #items: readonly Part[] | undefined;

  private constructor(
    readonly value: SingleValue,
    /** The conditions of this candidate and of all that holds it. */
    readonly when: readonly Guard[],
    readonly holder: Part | undefined,
    /** Its entry or item in the holder. */
    readonly link: Entry | Item | undefined,
    /** When it is looked at. Without a point, all writes count. */
    readonly point: ProgramPoint | undefined,
  ) {}

  /** The candidates of a value. With a holder, they are placed inside that, as a library's result is. */
  static of(value: Value, holder?: Part, link?: Entry | Item, point = holder?.point): Part[] {
    const outer = within(holder?.when ?? ALWAYS, link && 'when' in link ? link.when : ALWAYS);
    if (value.kind === 'choice') return Part.#ofChoice(value, outer, holder, link, point);
    return [new Part(stateAt(value, point), outer, holder, link, point)];
  }

  static #ofChoice(
    value: ChoiceValue,
    outer: readonly Guard[],
    holder?: Part,
    link?: Entry | Item,
    point?: ProgramPoint,
  ): Part[] {
    const candidates = value.candidates.map((one) => ({ single: one.value, when: within(outer, one.when) }));
    const possible = candidates.filter(({ when }) => isPossible(when, point));
    // On a path that is never taken, having no candidate must not pass for being absent.
    if (possible.length === 0) return [new Part(unknown(value), conjoin(outer, [guard('stale')]), holder, link, point)];
    return possible.map(({ single, when }) => new Part(stateAt(single, point), when, holder, link, point));
  }

  get isObject(): boolean {
    return this.value.kind === 'object' && !this.value.collection;
  }

  get isList(): boolean {
    return this.value.kind === 'array' && !this.value.collection;
  }

  /** Nothing is known of it as data. */
  get isOpaque(): boolean {
    return isOpaque(this.value);
  }

  /** It may have been overwritten or deleted, so it is never a fault. */
  get isStale(): boolean {
    return hasKind(this.when, 'stale');
  }

  /** An object with no unknown keys. */
  get isClosed(): boolean {
    return this.value.kind === 'object' && !this.value.collection && !this.value.open;
  }

  /** Its text, if it is a fully known string. */
  get string(): string | undefined {
    return stringOf(this.value);
  }

  is(wanted: Primitive): boolean {
    return this.value.kind === 'primitive' && this.value.value === wanted;
  }

  /** The key under which its holder has it, or else the value itself. */
  get keyPlace(): Place {
    return this.link && 'key' in this.link ? this.link.key : this.value;
  }

  /** The keys that an object may have. */
  get keys(): readonly string[] {
    if (this.#keys) return this.#keys;
    if (this.value.kind !== 'object' || this.value.collection) return NO_KEYS;
    const keys: string[] = [];
    this.value.entries.forEach(({ inherited }, key) => {
      if (!inherited) keys.push(key);
    });
    return (this.#keys = keys);
  }

  /** Whether an object may have a key, as far as its keys are known. This evaluates nothing. */
  has(key: string): boolean {
    return this.value.kind === 'object' && this.value.entries.has(key);
  }

  /** What is written under a key, not yet evaluated. */
  slotUnder(key: string): Slot | undefined {
    return this.value.kind === 'object' ? this.value.entries.get(key)?.slot : undefined;
  }

  /** The string that is written under a key, right there. Unlike `field`, this evaluates and allocates nothing. */
  literalUnder(key: string): string | undefined {
    const slot = this.slotUnder(key);
    return slot?.node.type === 'Literal' ? stringOf(slot.value) : undefined;
  }

  field(key: string): Field {
    const entry = this.value.kind === 'object' ? this.value.entries.get(key) : undefined;
    if (!entry) return this.isClosed ? ABSENT : UNKNOWN_FIELD;
    if (this.#fields) for (const field of this.#fields) if (field.key === key) return field;
    let field = this.#manyFields?.get(key);
    if (field) return field;
    field = new Field(Part.of(entry.slot.value, this, entry), false, key);
    if (!this.#fields) this.#fields = [field];
    else if (this.#fields.length < FEW_KEYS) this.#fields.push(field);
    else (this.#manyFields ??= new Map()).set(key, field);
    return field;
  }

  /** The candidates of all items of a list, in order. An unknown stretch is an opaque item that is `repeated`. */
  get items(): readonly Part[] {
    if (this.value.kind !== 'array') return [];
    return (this.#items ??= this.value.items.flatMap((item) => Part.of(item.slot.value, this, item)));
  }
}

/** What an object has under one key. */
export class Field {
  /** The candidates that can be at fault: neither stale nor `undefined`. Some may be opaque. */
  readonly present: readonly Part[];

  constructor(
    /** Every candidate. Empty for a key that is not among the known ones. */
    readonly all: readonly Part[],
    private readonly isUnlisted = false,
    readonly key?: string,
  ) {
    this.present = all.every(isPresent) ? all : all.filter(isPresent);
  }

  /** The value, if there is just one candidate. */
  get only(): Part | undefined {
    return this.all.length === 1 && !this.all[0]?.is(undefined) ? this.all[0] : undefined;
  }

  /** The one value that it has unless unknown code overwrote it. Enough to recognise something, not to fix it. */
  get likely(): Part | undefined {
    if (this.all.length === 1) return this.only;
    const known = this.all.filter((part) => !part.isOpaque || !part.when.some(isOverwritten));
    return known.length === 1 ? known[0] : undefined;
  }

  /** Certainly not sent: missing from a fully known object, or `undefined`. */
  get isAbsent(): boolean {
    return !this.isUnlisted && this.all.every((part) => isUndefined(part.value));
  }

  /** No candidate is opaque. */
  get isKnown(): boolean {
    return !this.isUnlisted && !this.all.some((part) => part.isOpaque);
  }
}

function isPresent(part: Part): boolean {
  return !isUndefined(part.value) && !part.isStale;
}

function isOverwritten({ kind, branch, test }: Guard): boolean {
  return !branch && (kind === 'intact' || (kind === 'default' && !test));
}

const ABSENT = new Field([]);
export const UNKNOWN_FIELD = new Field([], true);
