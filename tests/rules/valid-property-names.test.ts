import { expect, test } from 'vitest';
import { forRule, places } from '../helpers/lint.ts';
import { lines, withProperties, withSchema } from '../helpers/snippets.ts';

const { lint, lintAll } = forRule('valid-property-names');
const TEXT = `{ type: 'string' }`;

test.for(['$filter', 'ids[]', 'first name', 'größe', '都市', '@type', '', 'a'.repeat(65)])('reports %j', (key) => {
  expect(lint(withProperties(`ok: ${TEXT},\n'${key}': ${TEXT}`))).toMatchObject([
    {
      line: 2,
      text: `'${key}'`,
      message: `The parameter name "${key}" of tool "book" is not allowed, so the API rejects the request. Use 1 to 64 letters, digits, \`_\`, \`.\` and \`-\`.`,
    },
  ]);
});

test.for(['user.id', 'x-api-key', '_private', '2fa', 'required', 'a'.repeat(64)])('accepts %j', (key) => {
  expect(lint(withProperties(`'${key}': ${TEXT}`))).toEqual([]);
});

test('keeps a line break in a key out of the message', () => {
  expect(lint(withProperties(String.raw`'a\n': ${TEXT}`))[0].message).toContain(String.raw`name "a\n" of`);
});

test('leaves the keys of nested objects and of items alone', () => {
  const nested = `{ type: 'object', properties: { $top: ${TEXT} } }`;
  expect(lint(withProperties(`query: ${nested}, rows: { type: 'array', items: ${nested} }`))).toEqual([]);
});

test('follows computed keys and spreads, and reports a shared key once', () => {
  const code = lines(
    `const KEY = 'sort by', paging = { $top: ${TEXT} };`,
    withProperties(`...unknown, ...paging, [KEY]: ${TEXT}, [other]: ${TEXT}`),
    withProperties('...paging').replaceAll('book', 'list'),
  );
  expect(places(lint(code))).toEqual(['1: $top', '2: KEY']);
});

test('reports each key that a loop builds', () => {
  const code = lines(
    `const keys = ['$top', 'page',`,
    `'$skip'];`,
    withSchema(`{ type: 'object', properties: Object.fromEntries(keys.map((key) => [key, ${TEXT}])) }`),
  );
  expect(lint(code).map(({ message }) => /"(.*?)"/.exec(message)?.[1])).toEqual(['$top', '$skip']);
});

test('reports an imported key where it is written', () => {
  const code = lines(`import { paging } from './paging.js';`, withProperties('...paging'));
  expect(lintAll(code, { files: { 'paging.ts': `export const paging = {\n$top: ${TEXT} };` } })).toMatchObject([
    { file: 'paging.ts', line: 2, text: '$top' },
  ]);
});

test('leaves alone a key that is deleted, or whose value is undefined', () => {
  const code = lines(withProperties(`$top: ${TEXT}, $skip: undefined`), 'delete book.input_schema.properties.$top;');
  expect(lint(code)).toEqual([]);
});
