import { numberOf, primitive, slotOf, unknown, type Entry } from '../../../evaluate/index.ts';
import { NUMBER_FORMATS, STRING_FORMATS } from './formats.ts';
import type { Invocation } from './invocation.ts';
import { entryOf, type Cause } from './keywords.ts';
import type { Check } from './types.ts';

/** A check that leaves no trace in JSON Schema. */
export const INERT = 'inert';

const PLAIN = 'min max gt lt length multipleOf regex startsWith endsWith includes ip cidr'.split(' ');
const TRACELESS = 'trim toLowerCase toUpperCase normalize slugify overwrite finite refine superRefine'.split(' ');

const SYNONYMS = new Map<string, readonly [name: string, argument?: number]>([
  ...PLAIN.map((name) => [name, [name]] as const),
  ...TRACELESS.map((name) => [name, [INERT]] as const),
  ['gte', ['min']],
  ['lte', ['max']],
  ['minLength', ['min']],
  ['maxLength', ['max']],
  ['minimum', ['min']],
  ['maximum', ['max']],
  ['size', ['length']],
  ['step', ['multipleOf']],
  ['nonempty', ['min', 1]],
  ['positive', ['gt', 0]],
  ['nonnegative', ['min', 0]],
  ['negative', ['lt', 0]],
  ['nonpositive', ['max', 0]],
]);

/** The check that a call adds. Nothing if the name is not that of a check. */
export function checkOf(name: string, { cause, args }: Invocation, previous: Check | undefined): Check | undefined {
  const synonym = SYNONYMS.get(name);
  if (!synonym) {
    const isFormat = STRING_FORMATS.has(name) || NUMBER_FORMATS.has(name);
    return isFormat ? { name, cause, argument: undefined, options: args[0], previous } : undefined;
  }
  const [plainName, implied] = synonym;
  const argument = implied === undefined ? args[0] : slotOf(primitive(cause, implied));
  return { name: plainName, cause, argument, options: args[1], previous };
}

/** A keyword whose value is certain to be there, but is not known or not worth knowing. */
export function unknownEntry(cause: Cause): Entry {
  return entryOf(cause, { ...unknown(cause), generatedBy: cause.generatedBy });
}

/** A check's number as a keyword. */
export function boundOf({ cause, argument }: Check): Entry {
  const bound = numberOf(argument?.value);
  return bound === undefined ? unknownEntry(cause) : entryOf(cause, bound);
}

/** The narrower of two bounds, as chosen by `Math.max` for lower ones and `Math.min` for upper ones. */
export function narrower(pick: typeof Math.max, earlier: Entry | undefined, later: Entry): Entry {
  if (!earlier) return later;
  const [first, second] = [numberOf(earlier.slot.value), numberOf(later.slot.value)];
  if (second === undefined) return later;
  return first === undefined || pick(first, second) === first ? earlier : later;
}

/** The `pattern` of `.regex()`, or of a check on literal text once `write` has made an expression of that. */
export function patternOf({ name, cause, argument }: Check, write: (text: string) => string): Entry {
  const value = argument?.value;
  if (name === 'regex') return value?.kind === 'pattern' ? entryOf(cause, value.source) : unknownEntry(cause);
  if (value?.kind !== 'primitive' || typeof value.value !== 'string') return unknownEntry(cause);
  return entryOf(cause, new RegExp(write(value.value)).source);
}
