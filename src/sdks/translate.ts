// Builds what a library sends out of what its user wrote. Values keep their places, and are read only when needed.
import {
  absent,
  isOpaque,
  mapChoice,
  objectOf,
  Part,
  primitive,
  Slot,
  slotOf,
  stateAt,
  unknownFrom,
  type Entry,
  type ExternalValue,
  type ProgramPoint,
  type SingleValue,
  type UnknownValue,
  type Value,
} from '../evaluate/index.ts';
import type { Place } from '../syntax/module.ts';

/** The keys of a body or a tool. `undefined` leaves one out. */
export type Fields = Readonly<Record<string, Value | Entry | undefined>>;

/** What a value has at the end of a path of keys. Nothing if it is certain to have nothing there. */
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

/** The API's `tool_choice`. */
export function toolChoiceOf(place: Place & Pick<Value, 'generatedBy'>, type: string, name?: Value | Entry): Value {
  const { generatedBy } = place;
  return objectOf(place, Object.entries({ type: primitive(place, type, generatedBy), name }), { generatedBy });
}
