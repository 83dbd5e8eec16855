import { describe, expect, test } from 'vitest';
import { forRule, places } from '../helpers/lint.ts';
import { lines, send, withProperties, withSchema } from '../helpers/snippets.ts';

const { lint, lintAll, fix } = forRule('no-boolean-required');
const FLAGGED = `{ type: 'string', required: true }`;
const PLAIN = `{ type: 'string' }`;

describe('reports', () => {
  test.for([
    [
      `day: ${FLAGGED}`,
      'required: true',
      'In tool "book", property "day" has `required: true`, so the API rejects the request. List its name in the parent\'s `required` instead.',
    ],
    [`day: { required: false }`, 'required: false', 'property "day" has `required: false`'],
    [`guest: { properties: { age: ${FLAGGED} } }`, 'required: true', 'property "guest.age" has'],
    [`days: { type: 'array', items: ${FLAGGED} }`, 'required: true', 'property "days[]" has a boolean `required`'],
    [`day: { anyOf: [${FLAGGED}] }`, 'required: true', 'has a boolean `required`'],
    [`day: { required: soon ? true : false }`, 'required: soon ? true : false', 'has `required: true`'],
    [`day: { required: !field.optional }`, 'required: !field.optional', 'has a boolean `required`'],
    [`day: { required: Boolean(needed) }`, 'required: Boolean(needed)', 'has a boolean `required`'],
    [`day: { ...unknown, required: true }`, 'required: true', 'has `required: true`'],
  ])('%s', ([properties, text, message]) => {
    expect(lint(withProperties(`\n${properties}`))).toMatchObject([
      { line: 2, text, message: expect.stringContaining(message) },
    ]);
  });

  test('a flag that a helper is given, once', () => {
    const code = lines(
      `const field = (required) => ({ type: 'string', required });`,
      withProperties('a: field(true), b: field(true)'),
    );
    expect(places(lint(code))).toEqual(['1: required']);
  });
});

describe('leaves alone', () => {
  test.for([
    ['a list', withProperties(`day: ${PLAIN}`, `required: ['day']`)],
    ['a property named required', withProperties(`required: { type: 'boolean' }`)],
    ['a property named required that takes anything', withProperties('required: true')],
    ['data', withProperties(`field: { default: { required: true }, examples: [{ required: false }] }`)],
    ['an unknown flag', withProperties('day: { required: isNeeded() }')],
    ['a form that is no tool', `export const toolForm = { name: 'a', fields: { day: ${FLAGGED} } };`],
    [
      'flags that a helper takes out',
      lines(
        'const object = (fields) => ({',
        `  type: 'object',`,
        '  properties: Object.fromEntries(Object.entries(fields).map(([key, { required, ...rest }]) => [key, rest])),',
        '  required: Object.keys(fields).filter((key) => fields[key].required),',
        '});',
        withSchema(`object({ day: ${FLAGGED} })`),
      ),
    ],
  ])('%s', ([, code]) => {
    expect(lint(code)).toEqual([]);
  });
});

describe('the fix', () => {
  test.for([
    ['starts a list', [`a: ${FLAGGED}, b: ${FLAGGED}`], [`a: ${PLAIN}, b: ${PLAIN}`, `required: ['a', 'b']`]],
    ['joins a list', [`a: ${FLAGGED}`, `required: ['z'] as const`], [`a: ${PLAIN}`, `required: ['z', 'a'] as const`]],
    ['fills an empty list', [`a: ${FLAGGED}`, 'required: []'], [`a: ${PLAIN}`, `required: ['a']`]],
    ['repeats no name', [`a: ${FLAGGED}`, `required: ['a']`], [`a: ${PLAIN}`, `required: ['a']`]],
    ['only removes false', [`a: { required: false, type: 'string' }`], [`a: ${PLAIN}`]],
    ['escapes a name', [`"it's": ${FLAGGED}`], [`"it's": ${PLAIN}`, String.raw`required: ['it\'s']`]],
    [
      'gives each flag to its own parent',
      [`a: { required: true, properties: { b: { required: true, properties: { c: ${FLAGGED} } } } }`],
      [
        `a: { properties: { b: { properties: { c: ${PLAIN} }, required: ['c'] } }, required: ['b'] }`,
        `required: ['a']`,
      ],
    ],
    [
      'works inside items',
      [`a: { items: { properties: { b: ${FLAGGED} } } }`],
      [`a: { items: { properties: { b: ${PLAIN} }, required: ['b'] } }`],
    ],
  ] as [string, [string, string?], [string, string?]][])('%s', ([, before, after]) => {
    expect(fix(withProperties(...before))).toBe(withProperties(...after));
  });

  test('moves more flags than ESLint has passes', () => {
    const keys = Array.from({ length: 40 }, (_, index) => `p${index}`);
    const all = (schema: string) => keys.map((key) => `${key}: ${schema}`).join(', ');
    expect(fix(withProperties(all(FLAGGED)))).toBe(withProperties(all(PLAIN), `required: ['${keys.join("', '")}']`));
  });

  test('follows a constant with one use', () => {
    expect(fix(lines(`const day = ${FLAGGED};`, withProperties('day')))).toBe(
      lines(`const day = ${PLAIN};`, withProperties('day', `required: ['day']`)),
    );
  });

  test('works in a request, and in a function that returns the tool', () => {
    const entry = (schema: string) => `{ name: 'a', input_schema: { type: 'object', ${schema} } }`;
    const code = (schema: string) =>
      lines(send(`tools: [${entry(schema)}]`), `export function make() { return ${entry(schema)}; }`);
    expect(fix(code(`properties: { a: ${FLAGGED} }`))).toBe(code(`properties: { a: ${PLAIN} }, required: ['a']`));
  });

  const factory = (schema: string, call: string) =>
    `export const make = (name, given) => ({ name, input_schema: { type: 'object', ${schema} } }); make('a', ${call});`;

  test.for([
    ['a list that contradicts it', withProperties('a: { required: false }', `required: ['a']`)],
    ['an unknown list', withProperties(`a: ${FLAGGED}`, 'required: names')],
    ['a list with unknown items', withProperties(`a: ${FLAGGED}`, `required: ['b', ...more]`)],
    ['a conditional list', withProperties(`a: ${FLAGGED}`, `required: strict ? ['b'] : []`)],
    ['a parent with unknown keys', withProperties(`a: ${FLAGGED}`, '...more')],
    ['a flag on items', withProperties(`a: { items: ${FLAGGED} }`)],
    ['a flag on the root', withProperties('', 'required: true')],
    ['a computed flag', `const NEEDED = true; ${withProperties('a: { required: NEEDED }')}`],
    ['a conditional property', withProperties(`...(admin && { a: ${FLAGGED} })`)],
    ['a property behind a constant switch', `const ON = true; ${withProperties(`...(ON ? { a: ${FLAGGED} } : {})`)}`],
    ['a property that depends on an argument', factory(`properties: { ...(given && { a: ${FLAGGED} }) }`, 'true')],
    ['a key that is an argument', factory(`properties: { [given]: ${FLAGGED} }`, `'a'`)],
    ['a parent that an argument may give a list', factory(`properties: { a: ${FLAGGED} }, ...given`, '{}')],
    ['a shared property', `const day = ${FLAGGED}; ${withProperties('from: day, to: day')}`],
    ['a property from a helper', `const day = () => (${FLAGGED}); ${withProperties('from: day()')}`],
    ['a shared list', `const names = []; show(names.length); ${withProperties(`a: ${FLAGGED}`, 'required: names')}`],
    ['a flag that is read', `${withProperties(`a: ${FLAGGED}`)} if (book.input_schema.properties.a.required) ask();`],
    ['a comment inside the flag', withProperties('a: { required: /* for now */ true }')],
  ])('is not offered for %s', ([, code]) => {
    expect(lint(code)).toHaveLength(1);
    expect(fix(code)).toBe(code);
  });

  test('reports an imported property in its own file', () => {
    const files = { 'day.ts': `export const day = ${FLAGGED};` };
    const code = lines(`import { day } from './day.js';`, withProperties('day'));
    expect(lintAll(code, { files })).toMatchObject([{ file: 'day.ts', line: 1, text: 'required: true' }]);
    expect(fix(code, { files })).toBe(code);
  });
});

test("fixes a schema that only a class's field holds", () => {
  const code = (rest: string) => `const schema = { type: 'object', properties: { day: ${rest} };
    export class Book { name = 'book'; input_schema = schema; }`;
  expect(fix(code(`${FLAGGED} }`))).toBe(code(`${PLAIN} }, required: ['day']`));
});

describe('a schema that is kept apart from its tool', () => {
  const BAD = `{ type: 'object', properties: { day: ${FLAGGED} } }`;
  const GOOD = `{ type: 'object', properties: { day: ${PLAIN} }, required: ['day'] }`;
  const tool = (schema: string) => `export const book = { name: 'book', input_schema: ${schema} };`;
  const ROW = `const TABLE = { book: ${BAD}, other: {} } as const; ${tool('TABLE.book')}`;

  test.for([`${ROW} use(TABLE.other);`, ROW])('is fixed in %s', (code) => {
    expect(fix(code)).toBe(code.replace(BAD, GOOD));
  });

  test.for([`${ROW} export const form = TABLE.book;`, `${ROW} export const pick = (key) => TABLE[key];`])(
    'is shared in %s',
    (code) => {
      expect(lint(code)).toHaveLength(1);
      expect(fix(code)).toBe(code);
    },
  );
});
