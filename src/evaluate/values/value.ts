import { isCall } from '../../syntax/calls.ts';
import type { Module, Node, Place } from '../../syntax/module.ts';
import type { ClassNode, FunctionNode } from '../../syntax/nodes.ts';
import type { Frame, ProgramPoint } from '../frame.ts';
import { descend } from '../limits.ts';
import type { Guard } from './guard.ts';
import { ITEM, type Origin } from './origin.ts';

/** Marks a value that a library computes. Its node is the call that causes it, and is not its text. */
export interface Generation {
  /** The library, as users name it: `zod`. */
  readonly library: string;
  /** The cause, as users write it: `.int()`. */
  readonly call: string;
}

interface ValueBase extends Place {
  readonly generatedBy?: Generation | undefined;
}

export type Primitive = string | number | bigint | boolean | null | undefined;

interface Computed {
  /** For a string that is put together or cut out: the strings that it is made of. */
  readonly sources?: readonly SingleValue[] | undefined;
}

export interface PrimitiveValue extends ValueBase, Computed {
  readonly kind: 'primitive';
  readonly value: Primitive;
  /** Stands for a key that is not there, which unlike `undefined` overrides nothing in a spread. */
  readonly absent?: boolean;
}

/** A string with an unknown gap between each two pieces. */
export interface TextValue extends ValueBase, Computed {
  readonly kind: 'text';
  readonly pieces: readonly string[];
  /** What `JSON.stringify` made this text from. */
  readonly json?: Slot;
  /** Who would supply one of the gaps. */
  readonly supplier?: Place | undefined;
}

export interface PatternValue extends ValueBase {
  readonly kind: 'pattern';
  readonly source: string;
  readonly flags: string;
}

export interface Entry {
  readonly key: Place;
  /** The value of a key that is computed, as in `all[tool.name] = tool`. */
  readonly name?: Value | undefined;
  readonly slot: Slot;
  /** The spread or the write that brought the entry into this object. */
  readonly via?: Place | undefined;
  /** The key is missing on some path, where the value has an absent candidate. */
  readonly optional?: boolean | undefined;
  /** Its place among the keys depends on the path. */
  readonly moved?: boolean | undefined;
  /** Lives on the prototype, so it is neither copied nor serialised. */
  readonly inherited?: boolean;
}

/** An entry whose key is not fully known. */
export interface ComputedEntry extends Entry {
  readonly name: Value;
  readonly when: readonly Guard[];
}

export interface Item {
  readonly slot: Slot;
  /** Empty for an item that is there exactly once. An unknown stretch is one unknown item that is `repeated`. */
  readonly when: readonly Guard[];
  /** The spread or the call that brought the item into this list, and the item that it was before. */
  readonly via?: Place | undefined;
  readonly from?: Item | undefined;
}

/** The states of an object or list that is written to after its creation. */
export interface History {
  /** The writes that are accounted for, so that none is applied twice. */
  readonly writes: ReadonlySet<Node>;
  at(point: ProgramPoint | undefined): Container;
}

interface ContainerBase extends ValueBase {
  /** The activation that created it. */
  readonly frame?: Frame | undefined;
  /** The value that this is a later state of. */
  readonly original?: Container | undefined;
  readonly history?: History | undefined;
}

export interface ObjectValue extends ContainerBase {
  readonly kind: 'object';
  readonly entries: ReadonlyMap<string, Entry>;
  /** Why the object may have more keys than these. */
  readonly open?: UnknownValue | undefined;
  readonly collection?: 'Map' | undefined;
}

export interface ArrayValue extends ContainerBase {
  readonly kind: 'array';
  readonly items: readonly Item[];
  readonly collection?: 'Set' | undefined;
}

export interface FunctionValue extends ValueBase {
  readonly kind: 'function';
  readonly node: FunctionNode;
  readonly closure: Frame;
}

export interface ClassValue extends ValueBase {
  readonly kind: 'class';
  readonly node: ClassNode;
  readonly closure: Frame;
}

/**
 * One step of a chain on code that is never read. `z.string().min(1)` is the package `zod`, the key `z`, the key
 * `string`, a call, the key `min` and a call. A default import is the package itself. Globals start at `globalThis`.
 */
export interface ExternalValue extends ValueBase {
  readonly kind: 'external';
  /** The import specifier. */
  readonly source: string;
  readonly parent?: ExternalValue;
  readonly key?: string;
  /** Set on a call, with or without `new`. An unknown spread ends the list with an unknown argument. */
  readonly args?: readonly Slot[];
  readonly frame: Frame;
}

export interface UnknownValue extends ValueBase {
  readonly kind: 'unknown';
  /** Completes "because ...". */
  readonly reason: string;
  /** Set when there is no value at all, because a library throws: a sentence that says why, and what to write. */
  readonly throws?: string;
  /** Set if it is a marked value, or a part of one. What is computed from such a value has no origin. */
  readonly origin?: Origin | undefined;
  /** For a selection from a marked list, as `reply.content.filter(…)` is: the origin of that list, whose items it has. */
  readonly selectedFrom?: Origin | undefined;
  /** The key that it was read under. It has the place of the unknown value that it was read from. */
  readonly key?: string | undefined;
  /** The function whose callers, or the class whose instances, would say what it is. */
  readonly supplier?: Place | undefined;
  /** It comes from code that is there to change what it is given, as `sanitizeTools(tools)` is. */
  readonly isRewritten?: boolean | undefined;
  /** The left side of a failed `&&`: it could be any falsy value, and so spreads to nothing. */
  readonly falsy?: boolean;
  /** Where this is why an object is open: the entries behind that, as long as nothing may have replaced them. */
  readonly computed?: readonly ComputedEntry[] | undefined;
}

export interface Candidate {
  readonly value: SingleValue;
  readonly when: readonly Guard[];
}

/** Every value that an expression may have. Never nested, and never fewer than two. */
export interface ChoiceValue extends ValueBase {
  readonly kind: 'choice';
  readonly candidates: readonly Candidate[];
}

export type Container = ObjectValue | ArrayValue;
export type SingleValue =
  PrimitiveValue | TextValue | PatternValue | Container | FunctionValue | ClassValue | ExternalValue | UnknownValue;
export type Value = SingleValue | ChoiceValue;

/** A value that is computed when first read, and the expression that it was written as. */
export class Slot implements Place {
  readonly node: Node;
  readonly module: Module;
  #content: Value | (() => Value) | undefined;

  constructor(place: Place, content: Value | (() => Value)) {
    this.node = place.node;
    this.module = place.module;
    this.#content = content;
  }

  /** Its value is at hand, and is one that nothing can write to. */
  get isPlain(): boolean {
    return typeof this.#content === 'object' && this.#content.kind === 'primitive';
  }

  get value(): Value {
    const content = this.#content;
    if (content === undefined) return unknown(this, 'it depends on itself');
    if (typeof content !== 'function') return content;
    let value: Value | undefined;
    this.#content = undefined;
    try {
      return (value = descend(content) ?? tooLarge(this));
    } finally {
      this.#content = value ?? content;
    }
  }
}

export function slotOf(value: Value): Slot {
  return new Slot(value, value);
}

export function primitive({ node, module }: Place, value: Primitive, generatedBy?: Generation): PrimitiveValue {
  return { kind: 'primitive', node, module, generatedBy, value };
}

export function absent({ node, module }: Place): PrimitiveValue {
  return { kind: 'primitive', node, module, value: undefined, absent: true };
}

const AT_RUN_TIME = 'it is computed at run time';

export function unknown(place: Place, reason = AT_RUN_TIME): UnknownValue {
  return unknownWith(place, reason);
}

/** These are the commonest values. Written out with one shape, they cost a fraction of what a spread does. */
function unknownWith(
  { node, module }: Place,
  reason: string,
  supplier?: Place,
  isRewritten?: boolean,
  key?: string,
  origin?: Origin,
): UnknownValue {
  return { kind: 'unknown', node, module, reason, supplier, isRewritten, key, origin };
}

/** What was not followed may have repaired what went into it. */
export function tooLarge(place: Place): UnknownValue {
  return unknownWith(place, 'it is past the limits of the analysis', undefined, true);
}

/** An unknown result that keeps the reason of the unknown value that it comes from. */
export function unknownFrom(value: Value, place: Place): UnknownValue {
  if (value.kind === 'unknown') {
    return value.throws === undefined ? unknownWith(value, value.reason, value.supplier, value.isRewritten) : value;
  }
  if (value.kind === 'text') return unknownWith(place, AT_RUN_TIME, value.supplier);
  if (value.kind !== 'external' || value.source === 'globalThis') return unknown(place);
  const isRewritten = isCall(value.node) && value.frame.evaluation.libraries.isRewritingCall(value.node, value.module);
  return unknownWith(value, `it comes from the package "${value.source}"`, undefined, isRewritten);
}

/** What an opaque value has under a key. */
export function unknownUnder(owner: Value, key: string, place: Place): UnknownValue {
  const { origin, selectedFrom } = owner.kind === 'unknown' ? owner : {};
  const item = selectedFrom && (key === ITEM || /^\d+$/.test(key)) ? selectedFrom.part(ITEM) : undefined;
  const whole = unknownFrom(owner, place);
  const part = item ?? origin?.part(key);
  if (whole.throws !== undefined) return { ...whole, key, origin: part };
  return unknownWith(whole, whole.reason, whole.supplier, whole.isRewritten, key, part);
}

/** The function or class behind an unknown value, or behind a gap in a string. */
export function supplierOf(value: Value): Place | undefined {
  return value.kind === 'unknown' || value.kind === 'text' ? value.supplier : undefined;
}

/** Builds an object. A plain value is keyed at its own place; `undefined` leaves the key out. */
export function objectOf(
  { node, module }: Place,
  fields: Iterable<readonly [string, Value | Entry | undefined]>,
  extra: Pick<ObjectValue, 'open' | 'generatedBy' | 'frame' | 'collection'> = {},
): ObjectValue {
  const entries = new Map<string, Entry>();
  for (const [key, field] of fields) {
    if (field) entries.set(key, 'slot' in field ? field : { key: field, slot: slotOf(field) });
  }
  return { kind: 'object', node, module, entries, ...extra };
}

export function arrayOf(
  { node, module }: Place,
  elements: readonly (Value | Item)[],
  generatedBy?: Generation,
): ArrayValue {
  const items = elements.map((element) => ('slot' in element ? element : { slot: slotOf(element), when: [] }));
  return { kind: 'array', node, module, generatedBy, items };
}

export function stringOf(value: Value | undefined): string | undefined {
  return value?.kind === 'primitive' && typeof value.value === 'string' ? value.value : undefined;
}

export function numberOf(value: Value | undefined): number | undefined {
  return value?.kind === 'primitive' && typeof value.value === 'number' ? value.value : undefined;
}

export function isUndefined(value: Value): boolean {
  return value.kind === 'primitive' && value.value === undefined;
}

/** Whether nothing can be said about a value as data. */
export function isOpaque(value: Value): value is UnknownValue | ExternalValue {
  return value.kind === 'unknown' || value.kind === 'external';
}

/** One identity for all states of an object or list. */
export function identityOf(value: Value): Value {
  return value.kind === 'object' || value.kind === 'array' ? (value.original ?? value) : value;
}

/** The state of a value at a point. Without one, the state after all writes. */
export function stateAt(value: SingleValue, point: ProgramPoint | undefined): SingleValue {
  return (value.kind === 'object' || value.kind === 'array') && value.history ? value.history.at(point) : value;
}
