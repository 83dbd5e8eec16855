// Builds what a library sends out of what its user wrote. Values keep their places, and are read only when needed.
import {
  absent,
  candidatesOf,
  evaluate,
  invoke,
  isOpaque,
  mapChoice,
  objectOf,
  Part,
  primitive,
  Slot,
  slotOf,
  stateAt,
  unknown,
  unknownFrom,
  type Entry,
  type ExternalValue,
  type ProgramPoint,
  type SingleValue,
  type UnknownValue,
  type Value,
} from '../evaluate/index.ts';
import { isCall } from '../syntax/calls.ts';
import type { Place } from '../syntax/module.ts';

/** The keys of a body or a tool. `undefined` leaves one out. */
export type Fields = Readonly<Record<string, Value | Entry | undefined>>;

/** What a value has at the end of a path of keys. Undefined if it is certain to have nothing there. */
export function entryAt(owner: Value | undefined, at: ProgramPoint, ...path: [string, ...string[]]): Entry | undefined {
  if (!owner) return undefined;
  if (owner.kind === 'choice') {
    const read = (): Value => mapChoice(owner, (one) => entryAt(one, at, ...path)?.slot.value ?? absent(one));
    return { key: owner, slot: new Slot(owner, read) };
  }
  const [key, next, ...rest] = path;
  const state = stateAt(owner, at);
  const entry = state.kind === 'object' ? state.entries.get(key) : undefined;
  if (entry) return next === undefined ? entry : entryAt(entry.slot.value, at, next, ...rest);
  const cause = sourceOfOtherKeys(state);
  return cause && { key: cause, slot: slotOf(cause) };
}

function sourceOfOtherKeys(value: SingleValue): UnknownValue | undefined {
  if (value.kind === 'object') return value.open;
  return isOpaque(value) ? unknownFrom(value, value) : undefined;
}

/** The candidates of an entry. One that is missing has none. */
export function partsOfEntry(entry: Entry | undefined, at: ProgramPoint): Part[] {
  return entry ? Part.of(entry.slot.value, undefined, entry, at) : [];
}

/** Converts each candidate of a value that is not `undefined` or `null`. */
export function mapGiven(value: Value, at: ProgramPoint, convert: (part: Part) => Value): Value {
  return mapChoice(value, (single) => {
    const [part] = Part.of(single, undefined, undefined, at);
    return !part || part.is(undefined) || part.is(null) ? absent(single) : convert(part);
  });
}

export function mapEntry(
  entry: Entry | undefined,
  at: ProgramPoint,
  convert: (part: Part) => Value,
): Entry | undefined {
  return entry && { ...entry, slot: new Slot(entry.slot, () => mapGiven(entry.slot.value, at, convert)) };
}

/** The candidates of an argument of the library call that a part is the result of. */
export function argumentOf(call: Part, index: number, step = call.value): Part[] {
  const slot = step.kind === 'external' ? step.args?.[index] : undefined;
  return slot ? Part.of(slot.value, call, { key: slot, slot }) : [];
}

/** What the callee of a call may be. None for any other node. */
export function calleeValuesAt({ node, frame }: ProgramPoint): SingleValue[] {
  return isCall(node) ? candidatesOf(evaluate(node.callee, frame)).map(({ value }) => value) : [];
}

/** The value of an option, or what it returns if it is a function: `model: ({ context }) => …`. */
export function resultOfOption(slot: Slot, at: ProgramPoint): Value {
  const call = at.frame.at(slot.module === at.module ? slot.node : at.node);
  return mapChoice(slot.value, (one) => (one.kind === 'function' ? invoke(one, call, [slotOf(unknown(call))]) : one));
}

/** The name of the function or class that a step calls. */
export function calleeNameOf(step: ExternalValue): string | undefined {
  return step.args && step.parent?.key;
}

/** An object that a library makes of a part, in the part's place and under its conditions. */
export function derivedFrom(source: Part, fields: Fields): Part {
  const { value } = source;
  const frame = 'frame' in value ? value.frame : undefined;
  return Part.of(objectOf(value, Object.entries(fields), { frame }), source)[0] ?? source;
}

/** The choices that OpenAI's format and the AI SDK write as one word, with the API's type for each. */
export const CHOICE_TYPES = new Map([
  ['auto', 'auto'],
  ['none', 'none'],
  ['required', 'any'],
]);

/** The API's `tool_choice`. */
export function toolChoiceOf(place: Place & Pick<Value, 'generatedBy'>, type: string, name?: Value | Entry): Value {
  const { generatedBy } = place;
  return objectOf(place, Object.entries({ type: primitive(place, type, generatedBy), name }), { generatedBy });
}

/** The keys on the way from a body to one of its parts. */
export function keysTo(part: Part): string[] {
  const keys: string[] = [];
  for (let inner = part; inner.holder; inner = inner.holder) {
    const { value } = inner.holder;
    if (value.kind === 'object') for (const [key, entry] of value.entries) if (entry === inner.link) keys.push(key);
  }
  return keys;
}

/** An object that a library makes of some of another's keys, which it renames. It may have more. */
export function renamedKeys(
  source: Entry | undefined,
  at: ProgramPoint,
  names: Readonly<Record<string, string>>,
): Entry | undefined {
  return mapEntry(source, at, ({ value, isObject }) => {
    const fields = Object.entries(names).map(([key, own]) => [key, entryAt(value, at, own)] as const);
    return isObject ? objectOf(value, fields, { open: unknown(value) }) : unknownFrom(value, value);
  });
}

/** The candidates of a field, as if a part held it. */
export function partsHeldBy(holder: Part, field: Entry | Value | undefined): Part[] {
  if (!field) return [];
  return 'slot' in field ? Part.of(field.slot.value, holder, field) : Part.of(field, holder);
}

/** The candidates under a key. Where the key may be one of an object's unknown ones, that is one unknown candidate. */
export function candidatesUnder(holder: Part, key: string, at: ProgramPoint): readonly Part[] {
  return holder.has(key) ? holder.field(key).all : partsHeldBy(holder, entryAt(holder.value, at, key));
}
