import { describe, expect, test } from 'vitest';
import { zodToJsonSchema } from 'zod-to-json-schema';
import * as mini from 'zod/mini';
import { z as z4 } from 'zod/v4';
import { convertSchema } from '../../../../src/schema/libraries/index.ts';
import { textOf } from '../../../../src/syntax/module.ts';
import { isRawShape, isZodSchema, nonObjectCauseOf, zodVersionOf } from '../../../../src/schema/libraries/zod/index.ts';
import { describeValue } from '../../../helpers/evaluate.ts';
import { compare, evaluateSchema, partsOf, refusalsOf, run } from '../agreement.ts';

const read = (version, expression, setup = '', files?) =>
  evaluateSchema(`import { z } from 'zod/v${version}';\n${setup}\nexport const result = ${expression};`, files);
const convert = (version, expression, setup = '', converter = 'mcp') =>
  convertSchema(read(version, expression, setup), converter);
const entryAt = (value, path) =>
  path.split('.').reduce(({ slot }, key) => slot.value.entries?.get(key) ?? slot.value.items[key], { slot: { value } });
const at = (value, path) => describeValue(entryAt(value, path).slot.value);
const asking = (range) => ({ 'package.json': JSON.stringify({ dependencies: range ? { zod: range } : {} }) });

describe('origins', () => {
  test.each([
    [4, 'z.number().int().max(5).optional()', 'minimum', 'z.number().int()', '.int()'],
    [4, 'z.number().int().max(5).optional()', 'maximum', 'z.number().int().max(5)', '.max()'],
    [3, 'z.number().positive().describe("n")', 'exclusiveMinimum', 'z.number().positive()', '.positive()'],
    [3, 'z.string().email().min(1)', 'format', 'z.string().email()', '.email()'],
    [4, 'z.iso.duration()', 'pattern', 'z.iso.duration()', 'z.iso.duration()'],
    [3, 'z.tuple([z.string()]).optional()', 'items', 'z.tuple([z.string()])', 'z.tuple()'],
    [4, 'z.tuple([z.string()])', 'items', 'z.tuple([z.string()])', 'z.tuple()'],
    [3, 'z.object({}).passthrough()', 'additionalProperties', 'z.object({}).passthrough()', '.passthrough()'],
    [4, 'z.object({}).strict().describe("o")', 'additionalProperties', 'z.object({}).strict()', '.strict()'],
  ])('in zod %i, %s has its %s from %s', (version, field, keyword, source, call) => {
    const { key, slot } = entryAt(convert(version, `z.object({ a: ${field} })`), `properties.a.${keyword}`);
    expect([textOf(key), textOf(slot.value)]).toEqual([source, source]);
    expect(slot.value.generatedBy).toEqual({ library: 'zod', call });
  });

  test.each([3, 4])('keep the keys, descriptions and enum values that the user wrote in zod %i', (version) => {
    const schema = convert(
      version,
      'Base.extend({ b: z.string().describe(TEXT) }).partial().required({ "$a": true })',
      'const TEXT = "Some text"; const Base = z.object({ "$a": z.enum(["x", "y"]) });',
    );
    expect(textOf(entryAt(schema, 'properties.$a').key)).toBe('"$a"');
    expect(textOf(entryAt(schema, 'required.0').slot.value)).toBe('"$a"');
    expect(textOf(entryAt(schema, 'properties.$a.enum.1').slot.value)).toBe('"y"');
    expect(textOf(entryAt(schema, 'properties.b.description').slot.value)).toBe('"Some text"');
  });

  test.each([
    ['mcp', 'z.date().optional()', 'z.date()', 'Use `z.iso.datetime()`'],
    ['anthropic', 'z.string().transform(Number)', 'z.string().transform(Number)', 'in the handler'],
    ['ai-sdk', 'z.array(z.set(z.string()))', 'z.set(z.string())', 'Use `z.array()`'],
    ['mcp-output', 'z.string().transform(Number)', 'z.string().transform(Number)', 'in the handler'],
    ['mcp-2-output', 'z.union([z.string(), z.date()])', 'z.date()', 'Use `z.iso.datetime()`'],
    ['mcp', 'z.tuple([z.null().meta({ id: "A" }), z.any().meta({ id: "A" })])', 'z.any()', 'its own id'],
  ])('put the refusal of %s for %s on its call', (converter, field, source, remedy) => {
    const refusals = refusalsOf(convert(4, `z.object({ a: ${field} })`, '', converter));
    expect(refusals.map((one) => [textOf(one), one.throws])).toEqual([[source, expect.stringContaining(remedy)]]);
  });
});

describe('imports', () => {
  test.each([
    ['import { z } from "zod";', 'z'],
    ['import z from "zod";', 'z'],
    ['import * as zod from "zod";', 'zod'],
    ['import * as zod from "zod";', 'zod.z'],
    ['import { z as z2 } from "zod";', 'z2'],
    ['const zod_1 = require("zod");', 'zod_1.z'],
    ['const { z } = require("zod");', 'z'],
    ['import { object, number } from "zod"; const named = { object, number };', 'named'],
  ])('reads %s', (header, z) => {
    const code = `${header}\nexport const result = ${z}.object({ n: (0, ${z}.number)().int() });`;
    expect(at(convertSchema(evaluateSchema(code, asking('^3.25.0')), 'mcp'), 'properties')).toEqual({
      n: { type: 'integer' },
    });
  });

  test.each([
    ['zod', '^3.25.0', 3],
    ['zod', '^4.1.0', 4],
    ['zod', undefined, undefined],
    ['zod/v4', '^3.25.0', 4],
    ['zod/v3', '^4.1.0', 3],
    ['zod/mini', undefined, 4],
  ])('takes "%s" with the range %s for version %s', (source, range, version) => {
    const code = `import { z } from '${source}'; export const result = { label: 1, a: z.string() };`;
    expect(zodVersionOf(evaluateSchema(code, asking(range)))).toBe(version);
  });

  test('keeps only what both versions agree on when there is no version', () => {
    const fields = 'n: z.number().int(), d: z.date(), t: z.tuple([z.string()]), s: z.string().min(1).optional()';
    const code = `import { z } from 'zod'; export const result = { ${fields} };`;
    const schema = convertSchema(evaluateSchema(code, asking(undefined)), 'mcp');
    expect(at(schema, 'properties')).toEqual({
      n: { type: 'integer', '...': '?' },
      d: '?',
      t: { type: 'array', items: [{ type: 'string' }], minItems: 1, maxItems: 1, '...': '?' },
      s: { type: 'string', minLength: 1 },
    });
    expect(at(schema, 'required')).toEqual(['n', 'd', 't']);
    expect(refusalsOf(schema)).toEqual([]);
  });

  test('reads the functions of zod Mini', () => {
    const code = `export const result = z.toJSONSchema(z.extend(z.partial(z.object({ a: z.email() })), {
      b: z._default(z.string().check(z.minLength(2), z.maxLength(4)), 'xy'), c: z.nullable(z.int().check(z.gte(1))) }));`;
    const found = compare(evaluateSchema(`import * as z from 'zod/mini';\n${code}`), run(code, { z: mini }));
    expect(found).toEqual({ wrong: [], unknown: ['#/properties/a/pattern'] });
  });

  test.each([3, 4])('loads an imported field or description of zod %i only when it is read', (version) => {
    const files = {
      'field.ts': `import { z } from 'zod/v${version}'; export const Field = z.string();`,
      'text.ts': 'export const TEXT = "Some text";',
    };
    const setup = 'import { Field } from "./field.ts"; import { TEXT } from "./text.ts";';
    const chain = read(version, 'z.object({ a: Field, b: z.string().describe(TEXT) })', setup, files);
    const { project } = chain.frame.evaluation;
    const loaded = new Set();
    const load = project.load.bind(project);
    project.load = (file) => (loaded.add(file.split(/[\\/]/).at(-1)), load(file));

    const schema = convertSchema(chain, 'mcp');
    expect([...entryAt(schema, 'properties').slot.value.entries.keys()]).toEqual(['a', 'b']);
    expect([...loaded]).toEqual([]);
    expect(at(schema, 'properties.b.type')).toBe('string');
    expect([...loaded]).toEqual(['field.ts']);
    expect(at(schema, 'properties.b.description')).toBe('Some text');
  });
});

describe.each([3, 4])('what is not certain in zod %i', (version) => {
  const fields = (expression, setup = '') => {
    const { properties, required } = describeValue(
      convert(version, expression, `import { other, flag } from "pkg";${setup}`),
    );
    return { properties, required };
  };
  const text = { type: 'string' };

  test('leaves only the part with an unknown method unknown', () => {
    expect(
      fields('z.object({ a: z.string().openapi(), b: z.string().openapi().optional(), c: z.string(), d: other })'),
    ).toEqual({
      properties: { a: '?', b: '?', c: text, d: '?' },
      required: [{ maybe: 'a' }, 'c', { maybe: 'd' }],
    });
  });

  test('opens the properties after an unknown spread', () => {
    expect(fields('z.object({ ...other, a: z.string() })')).toEqual({
      properties: { a: text, '...': '?' },
      required: ['a', '...'],
    });
  });

  test.each(['extend(other)', 'merge(other)'])('lets .%s replace a field', (call) => {
    expect(fields(`z.object({ a: z.string() }).${call}`)).toEqual({
      properties: { a: { either: [text, '?'] }, '...': '?' },
      required: [{ maybe: 'a' }, '...'],
    });
  });

  test('closes an open shape by picking known keys, and opens one by an unknown mask', () => {
    expect(fields('z.object({ ...other, a: z.string() }).pick({ a: true })').properties).toEqual({ a: text });
    expect(fields('z.object({ a: z.string() }).omit(other)').properties).toEqual({ '...': '?' });
  });

  test('keeps conditional keys and fields conditional', () => {
    expect(
      fields('{ ...(flag ? { a: z.string() } : {}), b: flag ? z.string() : z.null().optional(), c: z.string() }'),
    ).toEqual({
      properties: { a: { either: [text, undefined] }, b: { either: [text, { type: 'null' }] }, c: text },
      required: [{ maybe: 'a' }, { maybe: 'b' }, 'c'],
    });
  });

  test('falls back to the earlier field where a conditional key is missing', () => {
    expect(fields('z.object({ a: z.string() }).extend({ ...(flag && { a: z.null() }) })')).toEqual({
      properties: { a: { either: [{ type: 'null' }, text] } },
      required: ['a'],
    });
  });

  test('never refers to a schema that may not be there', () => {
    const { properties } = fields('{ ...(flag ? { a: Text } : {}), b: Text }', 'const Text = z.string();');
    expect(properties.b).toEqual(text);
  });

  test('knows that a keyword is there without knowing its value', () => {
    expect(
      fields('{ a: z.number().max(other), b: z.enum(other.list), c: z.string().describe(other) }').properties,
    ).toEqual({
      a: { type: 'number', maximum: '?' },
      b: { type: version === 3 ? 'string' : '?', enum: ['...'] },
      c: { type: 'string', description: '?' },
    });
  });

  test('follows a shape that is filled in later, TypeScript enums and the members of other schemas', () => {
    const setup = `enum Size { Small, Large } const Color = z.enum(['red', 'blue']); const List = z.array(z.string());
      const shape = { size: z.nativeEnum(Size) }; shape.color = z.enum(Color.options); shape.red = z.literal(Color.enum.red);
      shape.item = List.element; shape.inner = z.null().optional().unwrap();`;
    expect(fields('z.object(shape)', setup).properties).toEqual({
      size: { type: 'number', enum: [0, 1] },
      color: { type: 'string', enum: ['red', 'blue'] },
      red: { type: 'string', const: 'red' },
      item: text,
      inner: { type: 'null' },
    });
  });

  test('does not read a field of the other major version', () => {
    const setup = `import { z as mixed } from 'zod/v${7 - version}';`;
    expect(fields('z.object({ a: mixed.date() })', setup).properties).toEqual({ a: '?' });
  });
});

describe('the outermost kind', () => {
  test.each([
    [3, 'z.object({}).strict()', undefined],
    [3, 'z.object({}).refine(f).describe("x").optional()', '.refine()'],
    [4, 'z.object({}).refine(f)', undefined],
    [4, 'z.object({}).transform(f)', '.transform()'],
    [3, 'z.preprocess(f, z.object({}))', 'z.preprocess()'],
    [4, 'z.discriminatedUnion("k", [])', 'z.discriminatedUnion()'],
    [3, 'z.object({}).openapi()', undefined],
  ])('in zod %i, %s is spoilt by %s', (version, expression, call) => {
    expect(nonObjectCauseOf(read(version, expression))?.generatedBy.call).toBe(call);
  });

  test.each([
    ['z.string().optional()', true, false],
    ['z.object({}).parse(input)', false, false],
    ['z.string', false, false],
    ['{ a: z.string() }', false, true],
    ['z.object({ a: z.string() }).partial().shape', false, true],
    ['{ type: "object" }', false, false],
    ['{}', false, false],
  ])('tells whether %s is a schema or a raw shape', (expression, isSchema, isShape) => {
    const value = read(4, expression);
    expect([isZodSchema(value), isRawShape(value)]).toEqual([isSchema, isShape]);
  });
});

describe('converters that are given the wrong version', () => {
  test('keeps only $schema of a zod 4 schema in zodToJsonSchema, and says why', () => {
    const schema = read(4, 'convert(z.object({ a: z.string() }))', 'import convert from "zod-to-json-schema";');
    expect(describeValue(schema)).toEqual(zodToJsonSchema(z4.object({ a: z4.string() })));
    expect(schema.generatedBy.call).toContain('zod 4');
  });

  test('refuses zod 3 in the Anthropic SDK and in z.toJSONSchema', () => {
    expect(convert(3, 'z.object({})', '', 'anthropic').throws).toContain('zod 3');
    expect(convert(3, '{ a: z.string() }', '', 'mcp-2-output').throws).toContain('version 2 of the MCP SDK');
    expect(read(3, 'toJSONSchema(z.object({}))', 'import { toJSONSchema } from "zod/v4";').throws).toContain('zod 3');
  });
});

test.each(['z.string().regex(/^(?!a)\\/$/i)', 'z.iso.duration()', 'z.hostname()'])(
  'knows the exact pattern of %s, which strict mode depends on',
  (field) => {
    const { pattern } = z4.toJSONSchema(run(`export const result = ${field};`, { z: z4 }));
    expect(at(read(4, `z.toJSONSchema(${field})`), 'pattern')).toBe(pattern);
  },
);

test('converts through the method toJSONSchema, and knows nothing under an override', () => {
  expect(at(read(4, 'z.object({ a: z.null() }).toJSONSchema({ io: "input" })'), 'required')).toEqual(['a']);
  expect(read(4, 'z.toJSONSchema(z.date(), { override() {} })')).toHaveProperty(
    'reason',
    expect.stringContaining('options'),
  );
});

describe.each([
  [3, 'mcp'],
  [3, 'ai-sdk'],
  [4, 'ai-sdk'],
  [4, 'anthropic'],
  [4, 'langchain'],
])('large input in zod %i for %s', (version, converter) => {
  test('stays linear when each schema uses the one before twice', () => {
    const levels = Array.from({ length: 40 }, (_, n) => `const S${n + 1} = z.object({ a: S${n}, b: S${n} });`);
    const parts = partsOf(convert(version, 'S40', `const S0 = z.null();${levels.join('')}`, converter));
    expect(parts.length).toBeLessThan(1000);
    expect(parts.filter(({ kind }) => kind === 'unknown')).toEqual([]);
    expect(parts.some(({ value }) => value === 'null')).toBe(true);
  });

  test('reads a chain of thousands of calls', () => {
    let chain = read(version, 'z.string().min(1).describe("x")');
    const describing = chain;
    for (let count = 0; count < 20_000; count += 1) {
      chain = { ...describing, parent: { ...describing.parent, parent: chain } };
    }
    const object = read(version, 'z.object({ a: null })');
    object.args[0].value.entries.set('a', {
      key: chain,
      slot: { node: chain.node, module: chain.module, value: chain },
    });
    expect(at(convertSchema(object, converter), 'properties.a')).toEqual({
      type: 'string',
      minLength: 1,
      description: 'x',
    });
  });

  test('gives up on a schema that never ends', () => {
    const setup = 'const make = () => z.object({ next: z.lazy(() => make()) });';
    const parts = partsOf(convert(version, 'make()', setup, converter));
    expect(parts.some(({ reason }) => reason?.includes('limits'))).toBe(true);
  });
});
