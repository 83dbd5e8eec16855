// What each action in a `v.pipe()` adds to JSON Schema.
import { numberOf, stringOf, type Entry, type ObjectValue, type Value } from '../../../evaluate/index.ts';
import { amend, keywordOf, unknownEntry, type Keywords } from '../builders.ts';
import { argumentAt, type ValibotCall } from './read.ts';

const setOf = (names: string): ReadonlySet<string> => new Set(names.split(/\s+/));

/** These may change the value's type, so the input side of a pipe ends before them. */
export const RETYPING = setOf(`transform rawTransform findItem mapItems reduceItems parseBoolean parseJson stringifyJson
  toBigint toBoolean toDate toNumber toString`);
export const REWRITING = setOf('trim trimStart trimEnd toLowerCase toUpperCase normalize toMinValue toMaxValue');
export const REFINING = setOf('check rawCheck partialCheck checkItems everyItem someItem forward');
const WITHOUT_FORM = setOf('brand flavor readonly finite');
const OWN_PATTERNS = setOf(`bic cuid2 decimal digits domain emoji hash hexadecimal hexColor mac nanoid octal slug ulid
  startsWith endsWith includes`);

const FIXED = new Map<string, Keywords>([
  ...Object.entries({
    email: 'email',
    rfcEmail: 'email',
    url: 'uri',
    uuid: 'uuid',
    ipv4: 'ipv4',
    ipv6: 'ipv6',
    isoDate: 'date',
    isoDateTime: 'date-time',
    isoTimestamp: 'date-time',
    isoTime: 'time',
  }).map(([name, format]): [string, Keywords] => [name, { format }]),
  ['integer', { type: 'integer' }],
  ['base64', { contentEncoding: 'base64' }],
]);

/** The keywords that an action's number goes into, for each type that takes it. */
const BOUNDS = new Map<string, Readonly<Record<string, readonly string[]>>>([
  ['minLength', { string: ['minLength'], array: ['minItems'] }],
  ['nonEmpty', { string: ['minLength'], array: ['minItems'] }],
  ['maxLength', { string: ['maxLength'], array: ['maxItems'] }],
  ['length', { string: ['minLength', 'maxLength'], array: ['minItems', 'maxItems'] }],
  ...Object.entries({
    minValue: 'minimum',
    maxValue: 'maximum',
    gtValue: 'exclusiveMinimum',
    ltValue: 'exclusiveMaximum',
    multipleOf: 'multipleOf',
  }).map(([name, keyword]) => [name, { number: [keyword], integer: [keyword] }] as const),
]);

/** Whether an action is known to leave a value as it is, and to run no code of the user's. */
export function isPlainAction(name: string): boolean {
  const isNote = /^(?:description|title|metadata|examples|regex)$/.test(name);
  return isNote || FIXED.has(name) || BOUNDS.has(name) || OWN_PATTERNS.has(name) || WITHOUT_FORM.has(name);
}

/** What to write instead, if the converter throws on an action. */
export function remedyForAction(action: ValibotCall): string | undefined {
  const { name } = action;
  if (RETYPING.has(name) || REWRITING.has(name)) return 'Transform the value in the handler';
  if (REFINING.has(name)) return 'Check the value in the handler';
  const pattern = name === 'regex' ? argumentAt(action, 0) : undefined;
  if (pattern?.kind === 'pattern' && pattern.flags !== '') return 'Write the pattern without flags';
  return WITHOUT_FORM.has(name) ? 'Leave it out' : undefined;
}

/** A schema with an action's keywords. Undefined if the action's effect is not known. */
export function withAction(schema: ObjectValue, action: ValibotCall): Value | undefined {
  const keywords = keywordsOfAction(action, schema);
  return keywords && amend(schema, action.cause, keywords);
}

function keywordsOfAction(action: ValibotCall, schema: ObjectValue): Keywords | undefined {
  const { name, cause, step } = action;
  if (name === 'description' || name === 'title') return { [name]: step.args?.[0] };
  if (name === 'metadata') return notesIn(argumentAt(action, 0));
  if (name === 'regex' || OWN_PATTERNS.has(name)) {
    const pattern = argumentAt(action, 0);
    // From version 1.6 on, a second pattern throws.
    if (schema.entries.has('pattern')) return undefined;
    return { pattern: name === 'regex' && pattern.kind === 'pattern' ? pattern.source : unknownEntry(cause) };
  }
  const names = BOUNDS.get(name)?.[stringOf(keywordOf(schema, 'type')) ?? ''];
  if (!names) return FIXED.get(name);
  const bound = name === 'nonEmpty' ? 1 : numberOf(argumentAt(action, 0));
  // Which of two bounds wins depends on the version.
  const valueOf = (keyword: string): number | Entry =>
    bound === undefined || schema.entries.has(keyword) ? unknownEntry(cause) : bound;
  return Object.fromEntries(names.map((keyword) => [keyword, valueOf(keyword)]));
}

/** Other metadata is passed on only from version 1.8 on, and may then replace any keyword. */
function notesIn(metadata: Value): Keywords | undefined {
  if (metadata.kind !== 'object' || metadata.open) return undefined;
  const isNote = (key: string): boolean => key === 'title' || key === 'description';
  return [...metadata.entries.keys()].every(isNote) ? Object.fromEntries(metadata.entries) : undefined;
}
