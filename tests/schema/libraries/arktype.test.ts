import { type as type2 } from 'arktype';
import { type as type3 } from 'arktype-3';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { convertSchema, schemaLibraryOf } from '../../../src/schema/libraries/index.ts';
import { parsedShapeOf, parseOf } from '../../../src/schema/libraries/parses.ts';
import { textOf } from '../../../src/syntax/module.ts';
import { describeValue } from '../../helpers/evaluate.ts';
import { lint } from '../../helpers/lint.ts';
import { expectAgreement, lines, nested, optionsFrom, pick, readerFor, run, words } from './agreement.ts';
import { expectParsedKey, otherKeysUnder } from './parsing.ts';
import { SDKS } from './sdks.ts';

const HEADER = `import { type } from 'arktype'; import { other } from 'pkg';`;
const exporting = (expression) => `export const result = ${expression};`;
const readerAt = (version) => readerFor(HEADER, version ? { arktype: version } : {});
const read = (expression) => readerAt('^3.0.0')(exporting(expression));

const ordinary = pick(
  ...lines(`"string"
    "number"
    "boolean"
    "null"
    "number.integer"
    "'a'"
    "'b' | 'a' | 'a b'"
    "10 | 9 | 1"
    "0 < string <= 9"
    "string >= 0"
    "1 <= number.integer < 10"
    "number > -0.5"
    "('x' | 'y')[] > 0"
    "Record<string, unknown>"
    "unknown[]"
    type.string
    type.enumerated("y", "x")
    type("'y' | 'x'").describe("text")
    type("string").describe("text")
    ["number", "@", "text"]`),
);
const unusual = pick(
  ...words(`"Date" "bigint" "unknown" "true" "string.email" "string.url" "string.date.iso" "string.uuid" "string.trim" "object" /^a/
    "string|null" "number|string[]" "string|'a'" "'a'|'b'|null" "'a'|1" "true|false" "boolean|null" "'a'|number" "string|undefined"
    "number%2" "2<=number<=2" "3<=string<=3" "string<1" "string[]<1" "0<number.integer<2" "never" {} [] ["string","number?"]
    ["string","...","number[]"] type("string").pipe((x)=>x) ["number",":",()=>true] type("string").pipe(type("string>1"))`),
);
const TEMPLATES =
  words(`type(A).array() [A,"[]"] [A,B] {a:A,"b?":B} {b:A,a:B,"+":"reject"} {a:A,"+":"delete"} {"[string]":A}
  {a:[A,"?"],b:"number=1"} {a:type(A).optional(),b:"string?",c:["string[]","=",()=>[]]} {"...":{a:A,b:"null"},b:B}
  type({a:A,b:B}).pick("a") type({a:A,b:B}).omit("a") type({a:A,b:"boolean=false"}).partial() type({a:A}).merge({a:B,c:A})
  type({a:A}).and({b:B}) type({a:A}).onUndeclaredKey("reject") type({a:A}).describe("object")`);
const UNIONS =
  words(`type(A).or(B) type(A).describe("any") type({a:A}).or({b:B}) type({a:A}).or({a:A,b:B}) type({a:A}).or({a:B})
  type({k:"1",a:A}).or({k:"2","b?":B,a:A}) type({k:"1","a?":A}).or({k:"2",a:B}) type({a:A}).and({a:B})
  type.or({k:"'x'",a:A},{k:"'y'"}) type({k:"1",a:A}).or({k:"2",a:B}).or("null") type(A).narrow(()=>true)`);
const objectsOf = (leaf, templates) => {
  const field = nested(leaf, templates, 2);
  return fc.tuple(field, field).map(([a, b]) => exporting(`type({b:${a},a:${b}})`));
};
const schemas = objectsOf(fc.oneof({ weight: 3, arbitrary: ordinary }, unusual), [...TEMPLATES, ...UNIONS]);
const options = optionsFrom({ target: ['draft-07', 'draft-2020-12'] });

describe.each([
  ['^2.2.0', type2],
  ['^3.0.0', type3],
])('ArkType %s', (version, type) => {
  const ownAgreement = (range, sources, runs) => {
    const reader = readerAt(range);
    return expectAgreement({
      sources: fc.tuple(sources, options),
      imports: { type },
      predict: (code, given) => reader(code.replace(/;$/, `.toJsonSchema(${JSON.stringify(given)});`)),
      convert: (schema, given) => schema.toJsonSchema(given),
      runs,
    });
  };

  test('converts generated types as predicted', async () => {
    const { known, thrown, foreseen } = await ownAgreement(version, schemas, 200);
    expect(known).toBeGreaterThan(0.3);
    expect(foreseen).toBeGreaterThan(0.4 * thrown);
  });

  test('leaves nothing of an ordinary type unknown', async () => {
    expect((await ownAgreement(version, objectsOf(ordinary, TEMPLATES), 100)).known).toBe(1);
  });

  test('is among what is predicted where no version is known', async () => {
    expect((await ownAgreement(undefined, schemas, 60)).converted).toBeGreaterThan(30);
  });

  test.each(['standard-schema', 'mcp-2', 'mcp-2-output', 'ai-sdk', 'langchain-output'])(
    'converts as predicted in %s',
    async (name) => {
      const reader = readerAt(version);
      const predict = (code) => convertSchema(reader(code), name);
      const { known } = await expectAgreement({
        sources: fc.tuple(schemas),
        imports: { type },
        predict,
        convert: SDKS[name],
        runs: 60,
      });
      expect(known).toBeGreaterThan(0.2);
    },
  );

  const real = (expression) => run(exporting(expression), { type });
  const parserOf = (expression) => (input) => {
    const result = real(expression)(input);
    return result instanceof type.errors ? undefined : result;
  };

  test.each([
    ['a: "string"', false, undefined, false],
    ['"a?": "string.uuid"', true, undefined, undefined],
    ['a: "number > 0 = 5"', false, 5, false],
    ['a: type("string").default(() => "x")', false, 'x', false],
    ['a: "true"', false, undefined, true],
    ['a: ["string", "=>", () => undefined]', undefined, undefined, true],
  ])('%s may be undefined: %s, defaults to %s, is acted on: %s', (field, ...expected) => {
    const code = `type({ ${field} })`;
    const key = parsedShapeOf(read(code)).keys.get('a');
    expect([key.mayBeUndefined, key.default && describeValue(key.default), key.isActedOn]).toEqual(expected);
    expectParsedKey(read(code), parserOf(code), code);
  });

  test.each(['{}', '{ "+": "reject" }', '{ "+": "delete" }'])('other keys fare in %s as predicted', (definition) => {
    const code = `type(${definition})`;
    expect(parsedShapeOf(read(code)).otherKeys).toBe(otherKeysUnder(parserOf(code), {}));
  });

  test.each(words('S(X) S.assert(X) S["~standard"].validate(X)'))('%s is a parse', (form) => {
    const code = form.replace('S', 'type("null")').replace('X', 'null');
    const { schema, argument, wrapper } = parseOf(read(code));
    expect([textOf(schema), textOf(argument)]).toEqual(['type("null")', 'null']);
    expect(wrapper ? real(code)[wrapper] : real(code)).toBeNull();
  });
});

test.each(['anthropic', 'mcp', 'agent-sdk', 'langchain'])('%s does not convert it', (name) => {
  const result = convertSchema(read('type({ a: "Date" })'), name);
  expect([result.kind, result.throws]).toEqual(['unknown', undefined]);
});

test.each([
  ['type({ a: other })', 'ArkType'],
  ['type.string.array()', 'ArkType'],
  ['type(other)', undefined],
  ['type("string")(other)', undefined],
  ['type("string").toJsonSchema()', undefined],
])('%s is a schema of %s', (code, name) => {
  expect(schemaLibraryOf(read(code))?.name).toBe(name);
});

test('leaves only the unknown parts unknown', () => {
  expect(
    describeValue(read('type({ ...other, a: other, b: "string.json?", c: "string" }).toJsonSchema()')),
  ).toMatchObject({
    properties: { a: '?', b: '?', c: { type: 'string' }, '...': '?' },
    required: [{ maybe: 'a' }, 'c', '...'],
  });
  expect(read('type("Date").toJsonSchema({ fallback: other })')).not.toHaveProperty('throws');
});

test('a definition of any length or depth is read without a crash', () => {
  expect(read(`type("${'('.repeat(50_000)}string${')'.repeat(50_000)}").toJsonSchema()`).kind).toBe('unknown');
  const cyclic = readerAt('^3.0.0')(
    'const node = { id: "string" }; node.next = node; export const result = type(node).toJsonSchema();',
  );
  expect(describeValue(cyclic).properties.id).toEqual({ type: 'string' });
});

describe.each(['^2.2.0', '^3.0.0', undefined])('under the range %s', (arktype) => {
  test.each([
    ['type({ at: ["number", "number"] })', 'valid-input-schema', '["number", "number"]'],
    ['type({ "a b?": "string" })', 'valid-property-names', '"a b?"'],
    ['type({ a: "string" }).or({ b: "string" })', 'require-object-root', 'or({ b: "string" })'],
    ['jsonSchema(type({ at: "Date" }).toJsonSchema())', 'valid-input-schema', '"Date"'],
  ])('%s is reported by %s', (schema, rule, text) => {
    const code = `${HEADER} import { generateText, jsonSchema, tool } from 'ai'; import { anthropic } from '@ai-sdk/anthropic';
      const find = tool({ description: 'Finds it.', inputSchema: ${schema} });
      generateText({ model: anthropic('claude-sonnet-4-6'), prompt: 'Hi', tools: { find } });`;
    const files = { 'package.json': JSON.stringify({ dependencies: { arktype } }) };
    expect(lint(code, { files })).toMatchObject([{ rule, text }]);
  });
});

test('a setting has its default', () => {
  const code = `type({ MODEL: "string = 'old'" }).assert(process.env).MODEL`;
  expect(describeValue(read(code))).toEqual({ either: ['?', 'old'] });
});
