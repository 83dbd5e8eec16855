import { describe, expect, test } from 'vitest';
import { forRule, lint as lintAll, places } from '../helpers/lint.ts';
import { lines, withProperties, withSchema } from '../helpers/snippets.ts';

const { lint, fix } = forRule('require-property-type');

test('reports a property without a type, and suggests the usual ones', () => {
  expect(lint(withProperties(`\nday: { description: 'When.' }`))).toMatchObject([
    {
      line: 2,
      text: `{ description: 'When.' }`,
      message:
        'In tool "book", property "day" has no `type`, so Claude has to guess and may send a list or a number as a string. Add one.',
      suggestions: ['string', 'number', 'boolean'].map((type) =>
        withProperties(`\nday: { type: '${type}', description: 'When.' }`),
      ),
    },
  ]);
});

test.for([
  ['default: 2', ['number']],
  ['maxLength: 9', ['string']],
  ['properties: {}, default: null', ['object']],
  ['properties: {}, nullable: true', ['object']],
  ['items: {}, minLength: 1', ['string', 'array']],
] as const)('only suggests a type for { %s }', ([keywords, types]) => {
  const code = withProperties(`a: { ${keywords} }`);
  expect(lint(code)[0].suggestions).toEqual(types.map((type) => withProperties(`a: { type: '${type}', ${keywords} }`)));
  expect(fix(code)).toBe(code);
});

test('reports nested properties, and the objects among items', () => {
  const code = withProperties(
    lines(`a: { type: 'object', properties: { b: {} } },`, `c: { type: 'array', items: { properties: {} } }`),
  );
  expect(places(lint(code))).toEqual(['1: {}', '2: { properties: {} }']);
});

test('reports a property that only a branch declares', () => {
  const code = withProperties(`a: { type: 'object', anyOf: [{ properties: { b: {} } }] }`);
  expect(places(lint(code))).toEqual(['1: {}']);
});

test('a misspelt `type` is one report, of the rule for keywords', () => {
  expect(lintAll(withProperties(`a: { Type: 'string' }`))).toMatchObject([{ rule: 'no-unknown-schema-keywords' }]);
});

describe('leaves alone', () => {
  test.for([
    `a: { type: ['string', 'null'] }`,
    `a: { $ref: '#' }`,
    `a: { enum: ['x'] }`,
    'a: { const: 1 }',
    `a: { oneOf: [{ type: 'string' }] }`,
    'a: { not: {} }',
    'a: true',
    'a: { ...shared }',
    'a: { type: kind }',
    `a: { type: 'array', items: {} }`,
    `a: { type: 'object', additionalProperties: {}, default: { properties: { b: {} } } }`,
    `a: { type: 'object', properties: { b: { type: 'string' } }, anyOf: [{ properties: { b: { minLength: 1 } } }] }`,
    `a: { type: 'object', properties: { ...shared }, anyOf: [{ properties: { b: { minLength: 1 } } }] }`,
    `a: { type: 'object', if: { properties: { b: { minLength: 1 } } } }`,
  ])('%s', (properties) => {
    expect(lint(withProperties(properties))).toEqual([]);
  });

  test('the root, a strict tool and `z.any()`, which are not for this rule', () => {
    expect(lint(withSchema('{ properties: {} }'))).toEqual([]);
    expect(lint(withSchema(`{ type: 'object', properties: { a: {} } }, strict: true`))).toEqual([]);
    expect(lint(`import { z } from 'zod/v4'; ${withSchema('z.toJSONSchema(z.object({ a: z.any() }))')}`)).toEqual([]);
  });
});

describe('the fix', () => {
  test('adds the type that `properties` or `items` tells, at every depth', () => {
    expect(fix(withProperties(`a: { items: { properties: { b: { items: { enum: [1] }, default: [] } } } }`))).toBe(
      withProperties(
        `a: { type: 'array', items: { type: 'object', properties: { b: { type: 'array', items: { enum: [1] }, default: [] } } } }`,
      ),
    );
  });

  test('leaves a shared schema as it is', () => {
    const code = lines('const place = { properties: {} };', withProperties('from: place, to: place'));
    expect(places(lint(code))).toEqual(['1: { properties: {} }']);
    expect(fix(code)).toBe(code);
  });
});
