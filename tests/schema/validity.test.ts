// The rules judge each keyword without Ajv, which is slow to load. Here Ajv judges the same schemas.
import { Ajv2020 } from 'ajv/dist/2020.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { linterFor } from '../helpers/lint.ts';

const ajv = new Ajv2020({ strict: false, validateFormats: false });
const metaSchema = (name: string) => ajv.getSchema(`https://json-schema.org/draft/2020-12/${name}`);
const isValid = (schema: unknown) => metaSchema('schema')?.(schema);

/** Leftovers of older drafts and a keyword of meta-schemas, whose values the rules do not check. */
const EXEMPT = ['dependencies', '$recursiveAnchor', '$recursiveRef', '$vocabulary'];
const PARTS = ['core', 'applicator', 'unevaluated', 'validation', 'meta-data', 'format-annotation', 'content'];
const KEYWORDS = ['schema', ...PARTS.map((part) => `meta/${part}`)]
  .flatMap((name) => Object.keys(Object(metaSchema(name)?.schema).properties))
  .filter((keyword) => !EXEMPT.includes(keyword));

const ATOMS = [null, true, false, 0, 1, -1, 0.5, '', 'a', 'a#b', '1a', 'string', 'null', 'String', 'int'];
const SAMPLES = [
  ...ATOMS,
  ...[[], ['a'], ['a', 'a'], ['string', 'null'], ['string', 'string'], ['string', 1], [{}], [true], [[]], [null]],
  ...[{}, { a: {} }, { a: 1 }, { a: [] }, { a: ['b'] }, { a: ['b', 'b'] }, { a: [1] }, { a: null }, { type: 'int' }],
];

const { lint } = linterFor('valid-input-schema', 'no-boolean-required');

/** Each schema is a property on a line of its own, so the exemptions of a tool's root do not apply. */
function disagreements(schemas: readonly unknown[]) {
  const properties = schemas.map((schema, index) => `p${index}: ${JSON.stringify(schema)},`).join('\n');
  const reports = lint(`({ name: 'a', input_schema: { type: 'object', properties: {\n${properties} } } });`);
  const reported = new Set(reports.map(({ line }) => line - 2));
  return schemas.filter((schema, index) => reported.has(index) === isValid(schema));
}

test('each keyword with each kind of value is reported exactly when the meta-schema rejects it', () => {
  const schemas = KEYWORDS.flatMap((keyword) => SAMPLES.map((value) => ({ [keyword]: value })));
  expect(schemas.length).toBeGreaterThan(1500);
  expect(disagreements(schemas)).toEqual([]);
});

test('a generated schema is reported exactly when the meta-schema rejects it', () => {
  const entries = KEYWORDS.flatMap((keyword) => SAMPLES.map((value): [string, unknown] => [keyword, value]));
  const validEntries = entries.filter((entry) => isValid(Object.fromEntries([entry])));
  const { schema } = fc.letrec((tie) => {
    const nested = (keywords: string[], value: fc.Arbitrary<unknown>) => fc.tuple(fc.constantFrom(...keywords), value);
    const names = fc.constantFrom('a', 'type', 'required', 'properties');
    const entry = fc.oneof(
      { maxDepth: 4 },
      { weight: 6, arbitrary: fc.constantFrom(...validEntries) },
      fc.constantFrom(...entries),
      nested(['items', 'not', 'if', 'additionalProperties', 'default', 'const'], tie('schema')),
      nested(['anyOf', 'prefixItems', 'examples'], fc.array(tie('schema'), { minLength: 1, maxLength: 2 })),
      nested(['properties', '$defs', 'dependentSchemas'], fc.dictionary(names, tie('schema'), { maxKeys: 2 })),
    );
    return { schema: fc.array(entry, { maxLength: 4 }).map(Object.fromEntries) };
  });
  const schemas = fc.sample(schema, { seed: 2020, numRuns: 1500 });
  const valid = schemas.filter(isValid).length;
  expect(Math.min(valid, schemas.length - valid)).toBeGreaterThan(200);
  expect(disagreements(schemas)).toEqual([]);
});

test.each([
  ['required: Boolean(flag)', '', 1],
  ['required: toFlag(flag)', 'const toFlag = Boolean;', 1],
  ['required: Boolean(flag)', 'import { Boolean } from "names";', 0],
])('%s after `%s` is a flag by what is called, not by its name', (entry, setup, count) => {
  const property = `{ type: 'string', ${entry} }`;
  const code = `${setup}\n({ name: 'a', input_schema: { type: 'object', properties: { b: ${property} } } });`;
  expect(lint(code)).toHaveLength(count);
});
