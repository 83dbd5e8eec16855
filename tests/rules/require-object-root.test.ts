import { describe, expect, test } from 'vitest';
import { forRule, lint as lintAll } from '../helpers/lint.ts';
import { lines, send, withSchema } from '../helpers/snippets.ts';

const { lint, fix } = forRule('require-object-root');
const sending = (schema: string) =>
  send(`tools: [{ name: 'book', description: 'Books it.', input_schema: ${schema} }]`);
const ZOD = `import { z } from 'zod/v4';`;

describe('reports', () => {
  test.for([
    [
      '{ properties: {} }',
      '{ properties: {} }',
      'The schema of tool "book" has no `type`, so the API rejects the request. Write `type: "object"`, with the parameters under `properties`.',
    ],
    ['{}', '{}', 'has no `type`'],
    [`{ type: 'array' }`, `'array'`, 'has the type "array"'],
    [`{ type: 'dict', ...more }`, `'dict'`, 'has the type "dict"'],
    [`{ type: ['object', 'null'] }`, `['object', 'null']`, 'The `type` of the schema of tool "book" is a list'],
    [`{ type: many ? 'array' : 'object' }`, `'array'`, 'has the type "array"'],
    [`{ type: 'object', anyOf: [{}] }`, 'anyOf', 'has `anyOf` at its root'],
    [`{ type: 'object', allOf: parts }`, 'allOf', 'has `allOf` at its root'],
    ['{ oneOf: [{}] }', 'oneOf', 'has `oneOf` at its root'],
    ['null', 'null', 'is `null`'],
    ['JSON.stringify({})', 'JSON.stringify({})', 'It must be a JSON Schema object.'],
    ['z.object({})', 'z.object({})', 'is zod, not JSON Schema'],
    ['{ day: z.string() }', '{ day: z.string() }', 'is zod, not JSON Schema'],
    ['z.toJSONSchema(z.string())', 'z.string()', 'is not one object once converted'],
  ])('%s', ([schema, text, message]) => {
    expect(lint(lines(ZOD, sending(schema)))).toMatchObject([
      { line: 2, text, message: expect.stringContaining(message) },
    ]);
  });

  test.for([`{ day: { type: 'string' } }`, `{ type: { type: 'string' }, title: { type: 'string' }, day: {} }`])(
    'parameters written straight into the root as one fault: %s',
    (schema) => {
      expect(lintAll(sending(schema))).toMatchObject([{ rule: 'require-object-root', text: schema }]);
    },
  );

  test('a schema that spans lines at its key', () => {
    expect(lint(withSchema('{\nproperties: {},\n}'))).toMatchObject([{ line: 1, text: 'input_schema' }]);
  });
});

describe('leaves alone', () => {
  test.for([
    ['the bare type', withSchema(`{ type: 'object' }`)],
    ['a nested combinator', withSchema(`{ type: 'object', properties: { a: { anyOf: [{}] } } }`)],
    ['a property named like one', withSchema(`{ type: 'object', properties: { oneOf: {} } }`)],
    ['a type from a spread', `const base = { type: 'object' }; ${withSchema('{ ...base, properties: {} }')}`],
    ['a type that a spread may hold', withSchema('{ ...base, properties: {} }')],
    ['a type that is overwritten', `const base = { type: 'array' }; ${withSchema(`{ ...base, type: 'object' }`)}`],
    ['a type that is set later', `${withSchema('{ properties: {} }')} book.input_schema.type = 'object';`],
    ['a schema handed to unknown code', `const schema = { properties: {} }; complete(schema); ${withSchema('schema')}`],
    ['a converted object', lines(ZOD, withSchema('z.toJSONSchema(z.object({}))'))],
    ['an unknown schema', sending('schemaOf(route)')],
  ])('%s', ([, code]) => {
    expect(lint(code)).toEqual([]);
  });
});

describe('the fix', () => {
  test.for([
    ['{ properties: {} }', `{ type: 'object', properties: {} }`],
    ['{ "properties": {} }', '{ "type": "object", "properties": {} }'],
    [`{ type: 'OBJECT' }`, `{ type: 'object' }`],
    ['{ type: `Object` as const }', '{ type: `object` as const }'],
  ])('mends %s', ([before, after]) => {
    expect(fix(withSchema(before))).toBe(withSchema(after));
  });

  test.for([
    ['another type', withSchema(`{ type: 'array', properties: {} }`)],
    ['a root without properties', sending(`{ day: { type: 'string' } }`)],
    ['a type that is undefined', withSchema('{ type: undefined, properties: {} }')],
    [
      'a schema that another provider gets too',
      `const schema = { type: 'OBJECT' }; export const gemini = { parameters: schema }; ${withSchema('schema')}`,
    ],
    ["an enum's member", `enum Type { Object = 'OBJECT' } ${withSchema('{ type: Type.Object }')}`],
  ])('is not offered for %s', ([, code]) => {
    expect(lint(code)).toHaveLength(1);
    expect(fix(code)).toBe(code);
  });
});

test('a recursive function hides a union at the root only if it may remove it', () => {
  const code = `
    function tidy(schema) {
      for (const key of ['anyOf', 'oneOf']) if (schema[key]) schema[key] = schema[key].map(tidy);
      return schema;
    }
    const input_schema = tidy({ type: 'object', anyOf: [{ required: ['a'] }] });
    export const tool = { name: 'mow', description: 'Mows.', input_schema };`;
  expect(lint(code)).toMatchObject([{ text: 'anyOf' }]);
  expect(lint(code.replace('return schema;', 'delete schema.anyOf; return schema;'))).toEqual([]);
});

test('a blank among the schemas of an object that only looks like a tool is no fault until it is sent', () => {
  const code = `const tool = { name: 'mow', description: 'Mows.', input_schema: plain ? {} : { type: 'object' } };`;
  expect(lint(code)).toEqual([]);
  const sent = `${code} client.messages.create({ model, max_tokens: 9, messages, tools: [tool] });`;
  expect(lint(sent)).toMatchObject([{ text: '{}' }]);
});
