import { transformJSONSchema } from '@anthropic-ai/sdk/lib/transform-json-schema';
import { expect, test } from 'vitest';
import { Part } from '../../src/evaluate/values/part.ts';
import { cleanUp } from '../../src/schema/cleanup.ts';
import { jsonOf } from '../../src/schema/json.ts';
import { evaluateExport } from '../helpers/evaluate.ts';

const cleaned = (schema: object) => Part.of(cleanUp(evaluateExport(`const result = ${JSON.stringify(schema)};`)))[0];

/** Without what the SDK only describes or fills in, which no rule reads. */
const essence = (schema: unknown) =>
  JSON.parse(JSON.stringify(schema), (key, value) =>
    key === 'description' || key === 'minItems' || (key === 'properties' && Object.keys(value).length === 0)
      ? undefined
      : value,
  );

test.for([
  { type: 'object', properties: { a: { type: 'integer', minimum: 1 } }, required: ['a'], additionalProperties: true },
  { type: ['object', 'null'], title: 'Tree', nullable: true },
  { type: ['string', 'null'], enum: ['a', null], format: 'uri' },
  { type: 'string', format: 'url', pattern: '(?=a)', default: 'a' },
  { type: 'string', format: 'uuid' },
  { type: 'array', items: { oneOf: [{ const: 1 }, { type: 'object' }] }, maxItems: 2 },
  { type: ['array', 'null'], items: {} },
  { type: 'object', enum: [{}] },
  { type: 'object', properties: { a: { type: 'null' } }, anyOf: [{ type: 'object' }] },
  { allOf: [{ $ref: '#/$defs/a', type: 'string' }], $defs: { a: { type: 'number', maximum: 1 } }, definitions: {} },
])('agrees with the SDK on %j', (schema) => {
  expect(essence(jsonOf(cleaned(schema)).data)).toEqual(essence(transformJSONSchema(schema)));
});

test('refuses a schema without a type, as the SDK does', () => {
  expect(() => transformJSONSchema({ title: 'Tree' })).toThrow('must have a type');
  expect(cleaned({ title: 'Tree' }).value).toMatchObject({ throws: expect.stringContaining('has no type') });
});
