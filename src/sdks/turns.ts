// A framework's messages in the API's shape, as far as their roles and their text go.
import {
  arrayOf,
  isString,
  objectOf,
  primitive,
  Slot,
  unknownFrom,
  type Entry,
  type Part,
  type ProgramPoint,
  type Value,
} from '../evaluate/index.ts';
import { entryAt, mapEntry, mapGiven } from './translate.ts';

export interface Turn {
  readonly role: Value | Entry | undefined;
  readonly content: Entry | undefined;
}

/** Converts each item of a list. Anything else is unknown. */
function mapItems({ value }: Part, at: ProgramPoint, convert: (item: Part) => Value): Value {
  if (value.kind !== 'array') return unknownFrom(value, value);
  const items = value.items.map((item) => ({
    ...item,
    slot: new Slot(item.slot, () => mapGiven(item.slot.value, at, convert)),
  }));
  return arrayOf(value, items);
}

/** A string, or blocks of which only those of text are known. */
export function textContentOf(content: Entry | undefined, at: ProgramPoint): Entry | undefined {
  const blockOf = (block: Part): Value => {
    const { value } = block;
    const isText = block.has('text') && block.field('type').all.every((type) => type.is('text'));
    const fields = { type: primitive(value, 'text'), text: entryAt(value, at, 'text') };
    return isText ? objectOf(value, Object.entries(fields)) : unknownFrom(value, value);
  };
  return mapEntry(content, at, (part) => (isString(part) ? part.value : mapItems(part, at, blockOf)));
}

/** A message that has the keys `role` and `content`. */
export function keyedTurnOf(message: Part, at: ProgramPoint): Turn | undefined {
  const { value } = message;
  return message.has('role') ? { role: entryAt(value, at, 'role'), content: entryAt(value, at, 'content') } : undefined;
}

export function translateTurns(messages: Entry | undefined, at: ProgramPoint, read = keyedTurnOf): Entry | undefined {
  const convert = (message: Part): Value => {
    const { value } = message;
    const turn = read(message, at);
    const fields = { role: turn?.role, content: textContentOf(turn?.content, at) };
    return turn ? objectOf(value, Object.entries(fields)) : unknownFrom(value, value);
  };
  return mapEntry(messages, at, (list) => mapItems(list, at, convert));
}
