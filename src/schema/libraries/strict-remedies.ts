// What to write in a schema library in place of a call whose result strict mode refuses.
import type { Generation, Part } from '../../evaluate/index.ts';
import type { StrictFault, StrictFaultKind } from '../strict.ts';

const IN_DESCRIPTION = 'Remove it, state the constraint in the description, and check the input in your code.';
const PAIRS = 'Use an object that lists its keys, or an array of key and value pairs.';

/** For each problem, what a library's call has led to, and what to write instead. */
const REMEDIES: Readonly<Record<StrictFaultKind, readonly [result: string, remedy: string]>> = {
  open: ['an object without `additionalProperties: false`', 'Use `z.strictObject()`.'],
  extraKeys: ['an object that allows other keys', PAIRS],
  untyped: ['a schema without a type', 'Give the value a type.'],
  keyword: ['`%`', IN_DESCRIPTION],
  oneOf: ['`oneOf`', 'Use a plain union, such as `z.union()`.'],
  minItems: ['a `minItems` above 1', IN_DESCRIPTION],
  besideAnyOf: ['`anyOf` beside `%`', 'Make it one plain union.'],
  nestedAllOf: ['an `allOf` whose member holds `%`', 'Merge the parts into one schema.'],
  conflictingAllOf: ['an `allOf` of different types', 'Use a union, or one type.'],
  complexValue: ['a constant that is an object or a list', 'Describe its parts with schemas of their own.'],
  enumWithTypes: ['`enum` beside a list of types', 'Use a union of literals.'],
  format: ['an unsupported `format`', IN_DESCRIPTION],
  pattern: ['a `pattern` with %', IN_DESCRIPTION],
  recursive: ['a recursive `$ref`', 'Flatten the schema, or nest it to a fixed depth.'],
  external: ['a `$ref` to another document', 'Use the schema itself in place of the reference.'],
};

/** A keyword that a library writes has the causing call as its key, also where its value is another schema. */
export function generationOf({ at, node }: StrictFault): Generation | undefined {
  const key: Part['keyPlace'] & { readonly generatedBy?: Generation | undefined } = at.keyPlace;
  return at === node.part ? at.value.generatedBy : (key.generatedBy ?? at.value.generatedBy);
}

export function wordsForGenerated(
  { kind, detail = '' }: StrictFault,
  { library, call }: Generation,
): Record<string, string> {
  const [result, usual] = REMEDIES[kind];
  const data = { call, result: result.replace('%', () => detail) };
  if (kind === 'open' && library !== 'zod') {
    return { ...data, remedy: 'Give it the option `additionalProperties: false`.' };
  }
  if (/tuple/i.test(call)) return { ...data, remedy: 'Use an object with a property for each position.' };
  if (/record/i.test(call)) return { ...data, remedy: PAIRS };
  const isInteger = kind === 'keyword' && /\.(?:u?int\d*|safe)\(/.test(call);
  return { ...data, remedy: isInteger ? 'Use `z.number()`, and ask for a whole number in the description.' : usual };
}
