import type { ProgramPoint } from '../frame.ts';
import {
  arrayOf,
  primitive,
  unknown,
  type Primitive,
  type SingleValue,
  type Slot,
  type Value,
} from '../values/value.ts';

const PURE_METHODS = new Set([
  'toLowerCase',
  'toUpperCase',
  'trim',
  'trimStart',
  'trimEnd',
  'slice',
  'substring',
  'charAt',
  'concat',
  'startsWith',
  'endsWith',
  'includes',
  'indexOf',
  'lastIndexOf',
  'split',
  'replace',
  'replaceAll',
  'toString',
  'repeat',
  'padStart',
  'padEnd',
]);
/** These take a number by which a string grows. */
const GROWING = /^(?:repeat|pad)/;

/** One character or class, perhaps repeated. That is safe on a text of any length. */
const HARMLESS_PATTERN = /^(?:\[(?:\\.|[^\\\]])+\]|\\[^\d]|[\w .:/-])\+?$/;
const SHORT = 128;
const LONGEST_SUBJECT = 10_000;
const LONGEST_ARGUMENT = 300;

/** `/^(old|legacy)_/` on a name. A repeated group, or many repeats, could backtrack for ever, and are never run. */
function isHarmless(pattern: string, subject: string): boolean {
  if (HARMLESS_PATTERN.test(pattern)) return true;
  if (subject.length > SHORT || pattern.length > SHORT) return false;
  const skeleton = pattern.replace(/\\\D|\[(?:\\.|[^\\\]])*\]/g, 'x').replaceAll('(?:', '(');
  const count = (character: RegExp): number => skeleton.match(character)?.length ?? 0;
  return !/\)[*+{]|\(\?|\\/.test(skeleton) && count(/[*+{]/g) <= 2 && count(/[|?]/g) <= 4;
}

/** What a method of a known string gives with known arguments. Undefined if the receiver is no string. */
export function stringMethod(
  receiver: SingleValue,
  method: string,
  args: readonly Slot[],
  at: ProgramPoint,
): Value | undefined {
  if (receiver.kind !== 'primitive' || typeof receiver.value !== 'string') return undefined;
  if (!PURE_METHODS.has(method) || receiver.value.length > LONGEST_SUBJECT) return unknown(at);
  try {
    const operands: (Primitive | RegExp)[] = [];
    for (const { value } of args) {
      if (value.kind === 'primitive' && String(value.value).length <= LONGEST_ARGUMENT) operands.push(value.value);
      else if (value.kind === 'pattern' && isHarmless(value.source, receiver.value)) {
        operands.push(new RegExp(value.source, value.flags));
      } else return unknown(at);
    }
    if (GROWING.test(method) && Number(operands[0]) * Math.max(receiver.value.length, 1) > LONGEST_SUBJECT) {
      return unknown(at);
    }
    const run = Reflect.get(String.prototype, method) as (...all: unknown[]) => Primitive | string[];
    const result = run.apply(receiver.value, operands);
    // A string that comes out as it went in is still the one that was written.
    if (result === receiver.value) return receiver;
    if (!Array.isArray(result)) return { ...primitive(at, result), sources: [receiver] };
    const parts = result.map((part) => primitive(at, part));
    return arrayOf(at, parts);
  } catch {
    // The program would throw here too, as on `replaceAll` without the `g` flag.
    return unknown(at);
  }
}
