import { valibotSchema } from '@ai-sdk/valibot';
import { toJsonSchema, toStandardJsonSchema } from '@valibot/to-json-schema';
import fc from 'fast-check';
import * as v from 'valibot';
import { toJsonSchema as toOlderJsonSchema } from 'valibot-converter-1.3';
import { describe, expect, test } from 'vitest';
import { convertSchema, schemaLibraryOf } from '../../../src/schema/libraries/index.ts';
import { parsedShapeOf, parseOf } from '../../../src/schema/libraries/parses.ts';
import { textOf } from '../../../src/syntax/module.ts';
import { describeValue } from '../../helpers/evaluate.ts';
import { lint } from '../../helpers/lint.ts';
import { expectAgreement, lines, nested, optionsFrom, pick, readerFor, run, words } from './agreement.ts';
import { expectParsedKey, otherKeysUnder } from './parsing.ts';
import { SDKS } from './sdks.ts';

const HEADER = `import * as v from 'valibot'; import { valibotSchema } from '@ai-sdk/valibot'; import { other } from 'pkg';
import { toJsonSchema, toStandardJsonSchema } from '@valibot/to-json-schema';`;
const imports = { v, valibotSchema, toStandardJsonSchema };
const exporting = (expression) => `export const result = ${expression};`;
const readerAt = (version = '1.8.1', more = {}) => readerFor(HEADER, { '@valibot/to-json-schema': version, ...more });
const read = (expression) => readerAt()(exporting(expression));

const ordinary = pick(
  ...words(`v.string() v.number() v.boolean() v.null() v.any() v.unknown() v.literal("a") v.literal(1) v.picklist(["a","b"])
    v.enum({X:"x",Y:"y"}) v.picklist([1,2]) v.pipe(v.string(),v.nonEmpty(),v.maxLength(9)) v.pipe(v.string(),v.email())
    v.pipe(v.string(),v.regex(/^(?!a)/),v.isoTimestamp()) v.pipe(v.number(),v.integer(),v.minValue(1),v.ltValue(9))
    v.pipe(v.number(),v.multipleOf(2),v.maxValue(8)) v.pipe(v.array(v.string()),v.length(2)) v.optional(v.number(),()=>3)`),
);
const unusual = pick(
  ...words(`v.date() v.bigint() v.set(v.string()) v.custom(()=>true) v.undefined() v.never() v.literal(null) v.picklist(["a",1])
    v.pipe(v.string(),v.trim()) v.pipe(v.string(),v.regex(/a/i)) v.pipe(v.string(),v.startsWith("a")) v.lazy(()=>v.string())
    v.pipe(v.string(),v.minLength(5),v.minLength(2)) v.pipe(v.string(),v.regex(/a/),v.digits()) v.pipe(v.string(),v.brand("b"))
    v.pipe(v.string(),v.transform(Number),v.number(),v.minValue(1)) v.pipe(v.string(),v.check(()=>true),v.toNumber())
    v.pipe(v.unknown(),v.pipe(v.string(),v.url()),v.title("t")) v.pipe(v.string(),v.metadata({type:"number"}))
    v.required(v.object({a:v.optional(v.null())})) v.record(v.number(),v.null()) v.pipe(v.boolean(),v.minLength(1))`),
);
const TEMPLATES =
  words(`v.optional(A) v.optional(A,"d") v.nullable(A) v.nullish(A,null) v.exactOptional(A) v.undefinedable(A)
  v.pipe(A,v.description("text")) v.pipe(A,v.metadata({title:"t"})) v.fallback(A,1) v.array(A) v.arrayAsync(A) v.tuple([A,B])
  v.strictTuple([A]) v.tupleWithRest([A],B) v.record(v.string(),A) v.union([A,B]) v.intersect([A,B]) v.object({a:A,b:B})
  v.strictObject({a:A}) v.looseObject({}) v.objectWithRest({a:A},B) v.variant("k",[v.object({k:v.literal(1),a:A})])
  v.partial(v.object({a:A,b:B}),["a"]) v.pick(v.strictObject({a:A,b:B}),["b"]) v.omit(v.object({a:A,b:B}),["b"])
  v.object({...v.partial(v.object({a:A})).entries,b:B})`);
const objectsOf = (leaf) => {
  const field = nested(leaf, TEMPLATES, 2);
  return fc.tuple(field, field).map(([a, b]) => `v.object({a:${a},b:${b}})`);
};
const schemas = objectsOf(fc.oneof({ weight: 6, arbitrary: ordinary }, unusual));

function agreementOfConverter(version, convert, sources, more = {}) {
  const reader = readerAt(version);
  const predict = (code, options) =>
    reader(code.replace(/= (.*);/, (_, schema) => `= toJsonSchema(${schema}, ${JSON.stringify(options)});`));
  return expectAgreement({ sources, imports, predict, convert, ...more });
}

describe('toJsonSchema', () => {
  const options = optionsFrom({
    target: ['draft-07', 'draft-2020-12'],
    typeMode: ['ignore', 'input', 'output'],
    errorMode: ['throw', 'throw', 'ignore'],
  });

  test('converts generated schemas as predicted', async () => {
    const sources = fc.tuple(schemas.map(exporting), options);
    const { known, thrown, foreseen } = await agreementOfConverter('1.8.1', toJsonSchema, sources, { runs: 400 });
    expect(known).toBeGreaterThan(0.7);
    expect(foreseen).toBeGreaterThan(0.6 * thrown);
  });

  test('leaves nothing of an ordinary schema unknown', async () => {
    const sources = fc.tuple(objectsOf(ordinary).map(exporting), options);
    expect((await agreementOfConverter('1.8.1', toJsonSchema, sources)).known).toBe(1);
  });

  test.each([
    ['1.3.0', toOlderJsonSchema],
    ['^1.3.0', toOlderJsonSchema],
    ['^1.3.0', toJsonSchema],
    ['latest', toJsonSchema],
  ])('claims only what holds under the range %s', async (range, convert) => {
    const ignored = /on type "integer"|"(?:\w+_value|starts_with)" action|"record" schema/;
    const { converted } = await agreementOfConverter(range, convert, fc.tuple(schemas.map(exporting)), { ignored });
    expect(converted).toBeGreaterThan(75);
  });

  test('leaves only the unknown parts unknown', () => {
    const fields = '...other, a: v.pipe(v.string(), other), b: other ? v.null() : v.optional(v.any()), c: v.string()';
    expect(describeValue(read(`toJsonSchema(v.object({ ${fields} }))`))).toMatchObject({
      properties: { a: '?', b: { either: [{ type: 'null' }, {}] }, c: { type: 'string' }, '...': '?' },
      required: ['a', { maybe: 'b' }, 'c', '...'],
    });
    expect(read('toJsonSchema(v.date(), { overrideSchema: other })')).not.toHaveProperty('throws');
  });
});

describe('in an SDK', () => {
  test.each([
    ['standard-schema', 'toStandardJsonSchema'],
    ['mcp-2', 'toStandardJsonSchema'],
    ['mcp-2-output', 'toStandardJsonSchema'],
    ['langchain-output', 'toStandardJsonSchema'],
    ['ai-sdk', 'toStandardJsonSchema'],
    ['ai-sdk', 'valibotSchema'],
  ])('%s converts what %s wraps as predicted', async (name, wrapper) => {
    const reader = readerAt();
    const { known, foreseen } = await expectAgreement({
      sources: fc.tuple(schemas.map(exporting)),
      imports,
      predict: (code) => convertSchema(reader(code.replace(/= (.*);/, `= ${wrapper}($1);`)), name),
      convert: (schema) => SDKS[name](imports[wrapper](schema)),
      runs: 100,
    });
    expect(known).toBeGreaterThan(0.7);
    expect(foreseen).toBeGreaterThan(0);
  });

  test.each(['standard-schema', 'mcp-2', 'mcp-2-output', 'ai-sdk'])('%s throws on a bare schema', async (name) => {
    await expect(async () => SDKS[name](v.object({}))).rejects.toThrow(/valibot/);
    expect(convertSchema(read('v.object({})'), name).throws).toMatch(/throws\. Wrap it in `\w+Schema\(\)`\.$/);
  });

  test.each(['anthropic', 'mcp', 'agent-sdk', 'langchain'])('%s does not convert it', (name) => {
    for (const code of ['v.object({})', 'toStandardJsonSchema(v.object({}))', 'valibotSchema(v.object({}))']) {
      const result = convertSchema(read(code), name);
      expect([result.kind, result.throws]).toEqual(['unknown', undefined]);
    }
  });

  test('version 5 of the AI SDK takes only its own wrapper', () => {
    const under5 = (code) => convertSchema(readerAt('1.8.1', { ai: '^5.0.0' })(exporting(code)), 'ai-sdk').kind;
    expect(['valibotSchema(v.object({}))', 'toStandardJsonSchema(v.object({}))'].map(under5)).toEqual([
      'object',
      'unknown',
    ]);
  });
});

test.each([
  ['v.partial(v.object({}))', 'Valibot'],
  ['toStandardJsonSchema(other)', 'Valibot'],
  ['v.minLength(1)', undefined],
  ['v.parse(v.string(), other)', undefined],
  ['toJsonSchema(v.string())', undefined],
  ['other ? v.string() : other', undefined],
])('%s is a schema of %s', (code, name) => {
  expect(schemaLibraryOf(read(code))?.name).toBe(name);
});

describe('parsing', () => {
  const real = (expression) => run(exporting(expression), imports);
  const parserOf = (expression) => (input) => {
    const { success, output } = v.safeParse(real(expression), input);
    return success ? output : undefined;
  };

  test.each(words('v.parse(S,X) v.parseAsync(S,X) v.safeParse(S,X) v.safeParser(S)(X) S["~standard"].validate(X)'))(
    '%s is a parse',
    async (form) => {
      const code = form.replace('S', 'v.null()').replace('X', 'null');
      const { schema, argument, wrapper } = parseOf(read(code));
      expect([textOf(schema), textOf(argument)]).toEqual(['v.null()', 'null']);
      const result = await real(code);
      expect(wrapper ? result[wrapper] : result).toBeNull();
    },
  );

  test('a generated key is parsed as predicted', () => {
    const leaf = pick(
      ...words('v.string() v.any() v.literal("a") v.picklist(["a"]) v.object({b:v.optional(v.number(),1)})'),
    );
    const templates =
      words(`v.optional(A) v.optional(A,"a") v.optional(A,{}) v.nullish(A,()=>"a") v.nullable(A,"a") v.fallback(A,"a")
      v.exactOptional(A) v.undefinedable(A) v.pipe(A,v.description("d")) v.pipe(A,v.transform(()=>undefined))
      v.optional(v.pipe(v.string(),v.toUpperCase()),"a") v.fallback(A,undefined)`);
    const reader = readerAt();
    let known = 0;
    const property = fc.property(nested(leaf, templates, 3), (field) => {
      const code = `v.object({ a: ${field} })`;
      if (expectParsedKey(reader(exporting(code)), parserOf(code), code)) known += 1;
    });
    fc.assert(property, { seed: 20270102, numRuns: 300 });
    expect(known).toBeGreaterThan(150);
  });

  test.each(words('v.object(S) v.strictObject(S) v.looseObject(S) v.objectWithRest(S,v.number())'))(
    'other keys fare in %s as predicted',
    (form) => {
      const code = form.replace('S', '{}');
      expect(parsedShapeOf(read(code)).otherKeys).toBe(otherKeysUnder(parserOf(code), {}));
    },
  );

  test.each([
    ['valibotSchema(v.object({ a: v.pipe(v.string(), v.email()) }))', false, false],
    ['v.object({ a: v.optional(v.literal(true)) })', true, false],
    ['v.pipe(v.object({ a: v.string() }), v.check(other))', true, false],
    ['v.pipe(v.object({ a: v.string() }), v.transform(other))', true, true],
    ['v.object({ a: v.pipe(v.string(), other) })', undefined, false],
  ])('%s acts on its key: %s, and transforms the shape: %s', (code, isActedOn, isTransformed) => {
    const shape = parsedShapeOf(read(code));
    expect([shape.keys.get('a').isActedOn, shape.isTransformed]).toEqual([isActedOn, isTransformed]);
  });

  test('a setting has its default', () => {
    const code = 'v.parse(v.object({ MODEL: v.optional(v.string(), "old") }), process.env).MODEL';
    expect(describeValue(read(code))).toEqual({ either: ['?', 'old'] });
  });
});

test.each(
  lines(`v.object({ at: v.tuple([v.number()]) }) | valid-input-schema | v.tuple([v.number()])
    v.object({ at: v.optional(v.date()) }) | valid-input-schema | v.date()
    v.object({ 'a b': v.string() }) | valid-property-names | 'a b'
    v.variant('k', [v.object({ k: v.literal(1) })]) | require-object-root | v.variant('k', [v.object({ k: v.literal(1) })])`).map(
    (line) => line.split(' | '),
  ),
)('%s is reported by %s on its call', (schema, rule, text) => {
  const code = `${HEADER} import { generateText, tool } from 'ai'; import { anthropic } from '@ai-sdk/anthropic';
    const find = tool({ description: 'Finds it.', inputSchema: valibotSchema(${schema}) });
    generateText({ model: anthropic('claude-sonnet-4-6'), prompt: 'Hi', tools: { find } });`;
  expect(lint(code)).toMatchObject([{ rule, text }]);
});

test.each([
  ['v.object({ a: v.string() })', [expect.stringContaining('Wrap it in `toStandardJsonSchema()`')]],
  ['toStandardJsonSchema(v.object({ a: v.tuple([v.string()]) }))', []],
  [
    'toStandardJsonSchema(v.object({ a: v.pipe(v.string(), v.trim()) }))',
    [expect.stringContaining('throws on `v.trim()`')],
  ],
])('version 2 of the MCP SDK is given %s', (schema, messages) => {
  const code = `${HEADER} import { McpServer } from '@modelcontextprotocol/server';
    new McpServer({ name: 'a', version: '1' }).registerTool('find', { description: 'Finds it.', inputSchema: ${schema} }, other);`;
  expect(lint(code).map(({ message }) => message)).toEqual(messages);
});
