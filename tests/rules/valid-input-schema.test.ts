import { describe, expect, test } from 'vitest';
import { forRule, lint as lintAll, places } from '../helpers/lint.ts';
import { lines, withProperties, withSchema } from '../helpers/snippets.ts';

const { lint, fix } = forRule('valid-input-schema');
const TEXT = `{ type: 'string' }`;

describe('reports', () => {
  test.for([
    [
      `{ type: 'int' }`,
      `'int'`,
      'In tool "book", property "a" has the type "int", so the API rejects the request. Use `integer`.',
    ],
    [`{ type: 'any' }`, `'any'`, 'Use `string`, `number`, `integer`, `boolean`, `array`, `object` or `null`.'],
    [`{ type: '' }`, `''`, 'has the type ""'],
    [`{ type: ['string', 'nil'] }`, `'nil'`, 'Use `null`.'],
    [`{ type: ['string', null] }`, 'null', '`type` of property "a" holds `null`'],
    ['{ type: [] }', '[]', 'It must be a type name, or a list of one or more.'],
    [`{ enum: 'a' }`, `'a'`, '`enum` of property "a" is "a", so the API rejects the request. It must be a list.'],
    ['{ enum: Room }', 'Room', '`enum` of property "a" is an object'],
    [`{ enum: new Set(['a']) }`, `new Set(['a'])`, 'is a `Set`'],
    [`{ required: ['b', "b"] }`, '"b"', '`required` of property "a" lists "b" twice'],
    [`{ required: 'b' }`, `'b'`, 'It must be a list of property names.'],
    ['{ required: null }', 'null', '`required` of property "a" is `null`'],
    ['{ description: null }', 'null', 'It must be a string.'],
    ['{ pattern: /^a/ }', '/^a/', 'is a regular expression'],
    [`{ minimum: '1' }`, `'1'`, 'It must be a number.'],
    ['{ maximum: Infinity }', 'Infinity', '`maximum` of property "a" is `Infinity`'],
    ['{ minLength: -1 }', '-1', 'It must be a whole number, zero or more.'],
    ['{ multipleOf: 0 }', '0', 'It must be a number above zero.'],
    ['{ anyOf: [] }', '[]', 'It must be a list of one or more schemas.'],
    [`{ properties: [${TEXT}] }`, `[${TEXT}]`, '`properties` of property "a" is a list'],
    [`{ dependentRequired: { b: 'c' } }`, `'c'`, '`dependentRequired` of property "a" holds "c"'],
    [
      `{ additionalProperties: 'false' }`,
      `'false'`,
      '`additionalProperties` of property "a" is "false" where a schema is due',
    ],
    [`{ items: 'string' }`, `'string'`, 'property "a[]" is "string" where a schema is due'],
    [`{ items: ['x', 'y'] }`, 'items', 'which is the tuple of draft-07'],
    ['{ minimum: 0, exclusiveMinimum: true }', 'exclusiveMinimum: true', 'is a boolean, as in draft-04'],
    ['{ exclusiveMaximum: false }', 'exclusiveMaximum: false', 'is a boolean, as in draft-04'],
    [`{ properties: { required: ['b'] } }`, 'required', '`required` is inside `properties`'],
    [`{ ...unknown, type: 'int' }`, `'int'`, 'has the type "int"'],
    [`{ type: whole ? 'int' : 'number' }`, `'int'`, 'has the type "int"'],
    ['z.string()', 'z.string()', 'is zod inside JSON Schema'],
  ])('%s', ([schema, text, message]) => {
    const code = lines(`import { z } from 'zod/v4'; enum Room { Single = 'single' }`, withProperties(`a: ${schema}`));
    expect(lint(code)).toMatchObject([{ line: 2, text, message: expect.stringContaining(message) }]);
  });

  test('a tuple in a schema that declares draft-07', () => {
    const code = withProperties(`a: { items: [${TEXT}] }`, `$schema: 'http://json-schema.org/draft-07/schema#'`);
    expect(places(lint(code))).toEqual(['1: items']);
  });

  test('what the converter cannot represent', () => {
    const code = lines(`import { z } from 'zod/v4';`, withSchema('z.toJSONSchema(z.object({ a: z.date() }))'));
    expect(lint(code)).toMatchObject([
      { line: 2, text: 'z.date()', message: expect.stringContaining('cannot be converted') },
    ]);
  });

  test('the argument that a helper makes the type', () => {
    const code = lines('const field = (type) => ({ type });', withProperties(`a: field('string'), b: field('bool')`));
    expect(places(lint(code))).toEqual([`2: 'bool'`]);
  });
});

describe('raises no error for what the API accepts', () => {
  test.for([
    ['a draft-07 `$schema`', withProperties('', `$schema: 'http://json-schema.org/draft-07/schema#'`)],
    ['a tuple of draft 2020-12', withProperties(`a: { type: 'array', prefixItems: [${TEXT}], items: false }`)],
    ['a numeric exclusive bound', withProperties(`a: { type: 'number', exclusiveMinimum: 0, multipleOf: 0.01 }`)],
    ['a subschema without a type', withProperties('a: {}, b: true')],
    ['a reference to nothing', withProperties(`a: { $ref: '#/$defs/gone' }`)],
    ['a recursive reference', withProperties(`a: { $ref: '#' }`)],
    [
      'pattern properties and an open object',
      withProperties('', `patternProperties: { '^x': ${TEXT} }, additionalProperties: true`),
    ],
    ['a list of types and any format', withProperties(`a: { type: ['string', 'null'], format: 'phone' }`)],
    ['unknown keywords', withProperties(`a: { nullable: true, 'x-order': 1 }`, `definitions: { b: ${TEXT} }`)],
    ['a required name that is no property', withProperties('', `required: ['a']`)],
    ['lookahead and Unicode classes', withProperties(String.raw`a: { pattern: '^(?!-)\\p{L}\\d\\-\\d' }`)],
    ['a broken pattern, of which nothing is known', withProperties(`a: { pattern: '([' }`)],
    ['the nulls that the SDK sends', withSchema(`{ type: 'object', properties: null, required: null }`)],
    [
      'properties named like keywords',
      withProperties(`type: ${TEXT}, enum: ${TEXT}, items: ${TEXT}, required: ${TEXT}`),
    ],
    ['data that looks like a schema', withProperties(`a: { default: { type: 'int' }, enum: [{ type: 'int' }] }`)],
    ['keys that JSON drops', withProperties('a: { enum: undefined, description: undefined }, b: undefined')],
  ])('%s', ([, code]) => {
    const warnings = ['require-property-type', 'no-undeclared-required', 'no-unknown-schema-keywords'];
    expect(lintAll(code).filter(({ rule = '' }) => !warnings.includes(rule))).toEqual([]);
  });
});

describe('leaves alone', () => {
  test.for([
    [
      'unknown values',
      withProperties('a: { type: kind, enum: values(), anyOf: kinds.map((kind) => ({ const: kind })) }'),
    ],
    ['repeats under unrelated conditions', withProperties('', `required: [...(x ? ['a'] : []), ...(y ? ['a'] : [])]`)],
    ['repeats that a Set removes', withProperties('', `required: [...new Set(['a', 'a'])]`)],
    ['a null that is filtered out', withProperties('', `required: [x ? 'a' : null].filter(Boolean)`)],
    [
      'a null that a test keeps out',
      `const text = x ? 'A.' : null; ${withProperties('', '...(text !== null && { description: text })')}`,
    ],
    [
      'a default of null that is never written',
      lines(
        'function field(type, values = null) { const schema = { type }; if (values) schema.enum = values; return schema; }',
        withProperties(`a: field('string')`),
      ),
    ],
    ['the faults of other rules', withSchema(`{ type: 'dict', properties: { a: { required: true } } }`)],
  ])('%s', ([, code]) => {
    expect(lint(code)).toEqual([]);
  });
});

describe('remedies', () => {
  test('the fix corrects letter case', () => {
    expect(fix(withProperties(`a: { type: "STRING" }, b: { type: ['Number', 'NULL'] }`))).toBe(
      withProperties(`a: { type: "string" }, b: { type: ['number', 'null'] }`),
    );
  });

  test.for([
    ['another name', withProperties(`a: { type: 'int' }`)],
    ['a name that the list already has', withProperties(`a: { type: ['string', 'String'] }`)],
    ['a constant with another use', `const KIND = 'STRING'; column(KIND); ${withProperties('a: { type: KIND }')}`],
    [
      'a type that the program reads',
      `${withProperties(`a: { type: 'STRING' }`)} show(book.input_schema.properties.a.type);`,
    ],
  ])('the fix leaves %s', ([, code]) => {
    expect(lint(code)).toHaveLength(1);
    expect(fix(code)).toBe(code);
  });

  test.for([
    [`{ type: 'float' }`, `{ type: 'number' }`],
    [`{ type: 'strng' }`, TEXT],
    [`{ type: 'string[]' }`, `{ type: 'array' }`],
    [`'string'`, TEXT],
    [`{ items: [${TEXT}] }`, `{ prefixItems: [${TEXT}] }`],
    [`{ items: [${TEXT}], additionalItems: false }`, `{ prefixItems: [${TEXT}], items: false }`],
  ])('a suggestion turns %s into %s', ([before, after]) => {
    expect(lint(withProperties(`a: ${before}`))).toMatchObject([{ suggestions: [withProperties(`a: ${after}`)] }]);
  });
});
