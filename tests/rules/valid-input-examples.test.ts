import { expect, test } from 'vitest';
import { forRule, texts } from '../helpers/lint.ts';
import { times } from '../helpers/snippets.ts';

const { lint } = forRule('valid-input-examples');

const define = (schema: string, examples: string) => `export const brew = { name: 'brew', input_schema: ${schema},
  input_examples: ${examples} };`;
const one = (property: string, value: string, more = '') =>
  define(`{ type: 'object', properties: { tea: ${property} }${more} }`, `[{ tea: ${value} }]`);

test.for([
  ["{ type: 'integer' }", "'3'", '3', 'It must be of type integer.'],
  ["{ type: ['string', 'null'] }", '1', 'null', 'It must be of type string or null.'],
  ["{ enum: ['green', 'black'] }", "'red'", "'green'", 'It must be one of "green", "black".'],
  ["{ const: 'green' }", "'red'", "'green'", 'It must be "green".'],
  ["{ type: 'number', maximum: 100 }", '120', '100', 'It must be <= 100.'],
  ["{ type: 'string', minLength: 2 }", "'茶'", "'緑茶'", 'It must not have fewer than 2 characters.'],
  ["{ anyOf: [{ type: 'string' }, { type: 'null' }] }", '1', 'null', 'one of the alternatives'],
  ["{ oneOf: [{ type: 'string' }, { type: 'null' }] }", '1', "''", 'one of the alternatives'],
  ["{ allOf: [{ type: 'number' }, { minimum: 2 }] }", '1', '2', 'It must be >= 2.'],
  ["{ type: 'string', nullable: true }", '1', 'null', 'It must be of type string.'],
])('%s rejects %s and takes %s', ([property, wrong, right, words]) => {
  expect(lint(one(property, wrong))).toMatchObject([{ line: 2, text: wrong, message: expect.stringContaining(words) }]);
  expect(lint(one(property, right))).toEqual([]);
});

test('names the tool and the path', () => {
  expect(
    lint(one("{ type: 'array', items: { properties: { 'a/b': { type: 'string' } } } }", "[{}, { 'a/b': 4 }]")),
  ).toMatchObject([
    {
      text: '4',
      message:
        'In an example of tool "brew", "tea.1.a/b" is `4`, so the API rejects the request. It must be of type string.',
    },
  ]);
});

test('reports each missing key, and a key too many', () => {
  const schema =
    "{ type: 'object', properties: { tea: {}, cups: {} }, required: ['tea', 'cups'], additionalProperties: false }";
  expect(lint(define(schema, '[{ cup: 1 }]'))).toMatchObject([
    { text: '{ cup: 1 }', message: expect.stringContaining('the input lacks the required key "tea"') },
    { text: '{ cup: 1 }', message: expect.stringContaining('"cups"') },
    { text: 'cup', message: expect.stringContaining('Did you mean "cups"?') },
  ]);
});

test('wants a list of objects', () => {
  expect(texts(lint(define("{ type: 'object' }", "['green']")))).toEqual(["'green'"]);
  expect(lint(define("{ type: 'object' }", '{}'))[0].message).toContain('It must be a list of inputs');
});

test('follows references, recursive ones too', () => {
  const defs = ", $defs: { pot: { type: 'object', properties: { in: { $ref: '#/$defs/pot' } } } }";
  expect(texts(lint(one("{ $ref: '#/$defs/pot' }", '{ in: { in: 7 } }', defs)))).toEqual(['7']);
});

test('checks a schema that Ajv would refuse as it is', () => {
  const schema = String.raw`{ $schema: 'http://json-schema.org/draft-07/schema#', $id: 'tea', type: 'object', required: null,
    properties: { a: { nullable: true }, b: { pattern: '\\d\\-\\d' }, c: { type: 'int', required: true, enum: [] },
    d: { $ref: '#/none' }, e: { items: [{}], anyOf: [], minLength: -1 }, tea: { type: 'string' } } }`;
  expect(texts(lint(define(schema, '[{ a: 1, d: 1, e: [1], tea: 5 }]')))).toEqual(['5']);
});

test.for([
  ['a pattern, which is never run', one("{ type: 'string', pattern: '^(a+)+$' }", `'${'a'.repeat(60)}!'`)],
  ['multipleOf', one("{ type: 'number', multipleOf: 0.01 }", '0.07')],
  ['a format', one("{ type: 'string', format: 'date' }", "'soon'")],
  ['alternatives told apart by a pattern', one("{ oneOf: [{ pattern: 'a' }, { pattern: 'b' }] }", "'a'")],
  ['a negated pattern', one("{ not: { pattern: 'a' } }", "'b'")],
  ['keys allowed by a pattern', one('{ patternProperties: { a: {} }, additionalProperties: false }', '{ a: 1 }')],
  ['unknown properties', one('{ properties: { ...more }, additionalProperties: false }', '{ a: 1 }')],
  ['an enum with unknown values', one("{ enum: ['green', ...others] }", "'red'")],
  ['an unknown value', one("{ type: 'string' }", 'chosen')],
  [
    'an unknown part of an alternative',
    one("{ anyOf: [{ items: { type: 'string' } }, { type: 'null' }] }", '[chosen]'),
  ],
  ['an unknown spread', one("{ required: ['a'] }", '{ ...base }')],
  ['a value that JSON leaves out', one("{ type: 'string' }", 'undefined')],
  ['a property named like a method of objects', one("{ properties: { constructor: { type: 'string' } } }", '{}')],
  ['a reference to itself', one("{ $ref: '#/properties/tea' }", '1')],
])('is silent on %s', ([, code]) => {
  expect(lint(code)).toEqual([]);
});

test('an unknown value hides no fault beside it', () => {
  expect(texts(lint(one("{ items: { type: 'string' } }", '[chosen, 2]')))).toEqual(['2']);
});

test('ends on references that double at each step', () => {
  const defs = times(40, (n) => `d${n}: { allOf: [{ $ref: '#/$defs/d${n + 1}' }, { $ref: '#/$defs/d${n + 1}' }] }`);
  expect(texts(lint(one("{ type: 'string', $ref: '#/$defs/d0' }", '1', `, $defs: { ${defs} }`)))).toEqual(['1']);
});

test('checks against a zod schema', () => {
  const code = `import { z } from 'zod/v4'; import { betaZodTool } from '@anthropic-ai/sdk/helpers/beta/zod';
    betaZodTool({ name: 'brew', inputSchema: z.object({ cups: z.number().max(4) }), input_examples: [{ cups: 4 }, { cups: 5 }] });`;
  expect(texts(lint(code))).toEqual(['5']);
});
