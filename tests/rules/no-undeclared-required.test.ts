import { expect, test } from 'vitest';
import { forRule, places } from '../helpers/lint.ts';
import { lines, withProperties } from '../helpers/snippets.ts';

const { lint } = forRule('no-undeclared-required');

test('reports a name that is no property, and suggests the nearest', () => {
  expect(lint(withProperties('room_id: {}, day: {}', `\nrequired: ['day', "roomId"]`))).toMatchObject([
    {
      line: 2,
      text: '"roomId"',
      message:
        'In tool "book", the schema requires "roomId" but has no such property, so Claude is asked for a value that nothing describes. Did you mean "room_id"?',
      suggestions: [withProperties('room_id: {}, day: {}', `\nrequired: ['day', "room_id"]`)],
    },
  ]);
});

test('suggests no property that is far off or already required', () => {
  expect(lint(withProperties('days: {}, guest: {}', `required: ['days', 'day']`))).toMatchObject([
    { text: `'day'`, message: expect.stringContaining('Add the property, or remove the name.'), suggestions: [] },
  ]);
});

test.for([
  [
    "a nested object that requires its parent's property",
    withProperties(`x: {}, a: { properties: {}, required: ['x'] }`),
  ],
  ["a parent that requires its child's property", withProperties('a: { properties: { x: {} } }', `required: ['x']`)],
  ['items', withProperties(`a: { items: { properties: { y: {} }, required: ['x'] } }`)],
  ['a branch', withProperties(`a: { properties: { y: {} }, anyOf: [{ required: ['y'] }, { required: ['x'] }] }`)],
  ['a closed object', withProperties('', `required: ['x'], additionalProperties: false`)],
  ['a list with unknown items', withProperties('y: {}', `required: [...more, 'x']`)],
  [
    'a property that a rest pattern took out',
    `const { x, ...rest } = { x: {}, y: {} }; ${withProperties('...rest', `required: ['x']`)}`,
  ],
])('reports %s', ([, code]) => {
  expect(places(lint(code))).toEqual([`1: 'x'`]);
});

test('follows imported properties', () => {
  const code = lines(
    `import { paging } from './paging.js';`,
    withProperties('...paging', `required: ['page', 'size']`),
  );
  expect(places(lint(code, { files: { 'paging.ts': 'export const paging = { page: {} };' } }))).toEqual([`2: 'size'`]);
});

test.for([
  ['a declared name', withProperties('x: {}', `required: ['x']`)],
  ['an unknown spread', withProperties('...more', `required: ['x']`)],
  ['an unknown key', withProperties('[key]: {}', `required: ['x']`)],
  ['a conditional property', withProperties('...(admin && { x: {} })', `required: admin ? ['x'] : []`)],
  ['a property that is added later', `${withProperties('', `required: ['x']`)} book.input_schema.properties.x = {};`],
  ['a filtered list', withProperties('y: {}', `required: ['x', 'y'].filter(isDeclared)`)],
  ['a reference', withProperties(`a: { $ref: '#/$defs/b', required: ['x'] }`)],
  ['a map', withProperties(`a: { additionalProperties: { type: 'string' }, required: ['x'] }`)],
  ['pattern properties', withProperties('', `patternProperties: { '^x': {} }, required: ['x']`)],
  ['a property of a sibling branch', withProperties(`a: { allOf: [{ properties: { x: {} } }, { required: ['x'] }] }`)],
  ['more branches than it compares', withProperties(`a: { anyOf: [${`{ required: ['x'] },`.repeat(300)}] }`)],
  ['unknown branches', withProperties(`a: { allOf: parts, required: ['x'] }`)],
  ['a condition', withProperties('x: {}, y: {}', `if: { required: ['x'] }, then: { not: { required: ['y'] } }`)],
  ['a dependent schema', withProperties('x: {}, y: {}', `dependentSchemas: { x: { required: ['y'] } }`)],
  [
    'a branch that narrows a nested object',
    withProperties('a: { properties: { x: {} } }', `then: { properties: { a: { required: ['x'] } } }`),
  ],
  ['a definition that only narrows', withProperties('', `$defs: { named: { required: ['x'] } }`)],
])('leaves alone %s', ([, code]) => {
  expect(lint(code)).toEqual([]);
});

test('reports a property that is deleted from a converted schema', () => {
  const code = (more: string) => `import { z } from 'zod/v4';
    const input_schema = z.toJSONSchema(z.object({ day: z.string(), secret: z.string() }));
    delete input_schema.properties.secret; ${more}
    export const book = { name: 'book', input_schema };`;
  expect(lint(code(''))).toMatchObject([{ line: 2, message: expect.stringContaining('"secret"') }]);
  expect(lint(code(`input_schema.required = ['day'];`))).toEqual([]);
});
