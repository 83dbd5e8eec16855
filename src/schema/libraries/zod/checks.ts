import { numberOf, primitive, slotOf, type Entry } from '../../../evaluate/index.ts';
import { entryOf, unknownEntry } from '../builders.ts';
import { NUMBER_FORMATS, STRING_FORMATS } from './formats.ts';
import type { Invocation } from './invocation.ts';
import type { Check } from './types.ts';

/** The checks that leave no trace in JSON Schema. */
export const TRACELESS: ReadonlySet<string> = new Set(['trim', 'rewrite', 'overwrite', 'finite', 'refine']);

/** The checks whose `pattern` is made of the user's text. */
export const TEXT_CHECKS: ReadonlySet<string> = new Set(['regex', 'startsWith', 'endsWith', 'includes']);

const PLAIN = ['min', 'max', 'gt', 'lt', 'length', 'multipleOf', 'ip', 'cidr', ...TEXT_CHECKS, ...TRACELESS];

const SYNONYMS = new Map<string, readonly [name: string, argument?: number]>([
  ...PLAIN.map((name) => [name, [name]] as const),
  ...['toLowerCase', 'toUpperCase', 'normalize', 'slugify'].map((name) => [name, ['rewrite']] as const),
  ['superRefine', ['refine']],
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

export function isCheck(name: string): boolean {
  return SYNONYMS.has(name) || STRING_FORMATS.has(name) || NUMBER_FORMATS.has(name);
}

/** The check that a call adds. Undefined if the name is not that of a check. */
export function checkOf(name: string, { cause, args }: Invocation, previous: Check | undefined): Check | undefined {
  const synonym = SYNONYMS.get(name);
  if (!synonym) {
    return isCheck(name) ? { name, cause, argument: undefined, options: args[0], previous } : undefined;
  }
  const [plainName, implied] = synonym;
  const argument = implied === undefined ? args[0] : slotOf(primitive(cause, implied));
  return { name: plainName, cause, argument, options: args[1], previous };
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

/** Only the text of a `.regex()` can hold what strict mode rejects, so the other patterns are not worked out. */
export function patternOf({ name, cause, argument }: Check): Entry {
  const value = name === 'regex' ? argument?.value : undefined;
  return value?.kind === 'pattern' ? entryOf(cause, value.source) : unknownEntry(cause);
}
