// The frameworks are not installed here. What is expected is what FastMCP 4.20, MCP-Nest 1.9 and 2.0, and xmcp 0.6 and
// 1.1 did with a real client.
import { describe, expect, test } from 'vitest';
import { fix, lint, lintAll } from '../../helpers/lint.ts';
import { manifest } from '../../helpers/mcp.ts';
import type { Files } from '../../helpers/project.ts';
import { describeValue } from '../../helpers/evaluate.ts';
import { analyse } from '../../helpers/predict.ts';

const ZOD = "import { z } from 'zod';\n";
const COUNT = 'z.object({ count: z.number() })';
const TEXT = "{ content: [{ type: 'text', text: 'a' }] }";

function summary(reports: { rule?: string; text: string; file?: string }[]) {
  return reports.map(({ rule, text, file }) => `${file ? `${file} ` : ''}${rule}: ${text}`);
}

describe('FastMCP', () => {
  const files = manifest({ fastmcp: '4.20.16', zod: '4.6.7' });
  const HEAD = `${ZOD}import { FastMCP, jsonSchemaAdapter } from 'fastmcp';\nconst server = new FastMCP({ name: 'a' });\n`;
  const definition = (fields: string, result = "'a'") =>
    `{ name: 'stock', description: 'Counts.', ${fields && `${fields}, `}execute: async () => (${result}) }`;
  const add = (fields: string, result?: string) => `server.addTool(${definition(fields, result)});\n`;
  const found = (code: string, own: Files = files) => summary(lint(HEAD + code, { files: own }));

  test('it lists the input side in draft-07, and closes the objects under `properties`', () => {
    const parameters = 'z.object({ at: z.object({}), all: z.array(z.object({})), n: z.number().default(1) })';
    const [tool] = analyse(HEAD + add(`parameters: ${parameters}`), files).tools;
    expect(JSON.parse(JSON.stringify(describeValue(tool.schema.only.value)))).toEqual({
      $schema: 'http://json-schema.org/draft-07/schema#',
      type: 'object',
      properties: {
        at: { type: 'object', properties: {}, additionalProperties: false },
        all: { type: 'array', items: { type: 'object', properties: {} } },
        n: { type: 'number', default: 1 },
      },
      required: ['at', 'all'],
      additionalProperties: false,
    });
  });

  test.each([
    ['parameters: z.object({ $top: z.number() })', 'valid-property-names: $top'],
    ['parameters: z.object({ at: z.date() })', 'valid-input-schema: z.date()'],
    ['parameters: z.array(z.string())', 'require-object-root: z.array(z.string())'],
    ['parameters: { id: z.string() }', 'valid-tool-definition: parameters'],
    ["parameters: { type: 'object' }", 'valid-tool-definition: parameters'],
    ["parameters: jsonSchemaAdapter({ type: 'object', required: 'id' })", "valid-input-schema: 'id'"],
    [`inputSchema: ${COUNT}`, 'valid-tool-definition: inputSchema'],
    ["annotations: { readOnlyHint: 'yes' }", "valid-mcp-output: 'yes'"],
  ])('%s', (fields, report) => {
    expect(found(add(fields))).toEqual([report]);
  });

  test('a bare Valibot schema is converted', () => {
    const code = `import * as v from 'valibot';\n${add('parameters: v.object({ id: v.string(), at: v.date() })')}`;
    expect(found(code)).toEqual(['valid-input-schema: v.date()']);
  });

  test('a transform is refused only by an older converter', () => {
    const code = add('parameters: z.object({ id: z.string().transform(Number) })');
    const older = manifest({ fastmcp: '^3.19.0', zod: '4.6.7' });
    expect([found(code), found(code, older)]).toEqual([[], []]);
    const installed = { ...older, 'node_modules/xsschema/package.json': '{ "version": "0.3.5" }' };
    expect(found(code, installed)).toEqual(['valid-input-schema: transform(Number)']);
  });

  test.each([
    ['', 'undefined', []],
    ['', "{ type: 'text', text: 'a' }", []],
    ['', TEXT, []],
    ['', '{ ...load() }', []],
    ['', '{ count: 1 }', ['{ count: 1 }']],
    ['', '[1]', ['[1]']],
    ['', "{ type: 'text', text: 1 }", ['1']],
    [COUNT, '{ count: 1, more: 2 }', []],
    ['z.object({ content: z.array(z.string()) })', "{ content: ['a'] }", []],
    [COUNT, '{}', ['{}']],
    [COUNT, "'a'", ["'a'"]],
    [COUNT, TEXT, [TEXT]],
    ['z.array(z.number())', '[1]', ['z.array(z.number())']],
  ])('with the output schema `%s` it gets %s', (schema, result, texts) => {
    const reports = found(add(schema && `outputSchema: ${schema}`, result));
    expect(reports).toEqual(texts.map((text) => `valid-mcp-output: ${text}`));
  });

  test('an older version ignores an output schema', () => {
    expect(found(add(`outputSchema: ${COUNT}`), manifest({ fastmcp: '3.19.0' }))).toEqual([]);
  });

  test('a name that is added twice, unless tools are removed', () => {
    const code = `${add('')}server.addTools([${definition('')}]);`;
    expect(lint(HEAD + code, { files })).toMatchObject([
      {
        line: 5,
        message:
          'Two tools of this server are named "stock", so only one of them can be called. Rename or remove one. The first is at line 4.',
      },
    ]);
    expect(found(`${code} server.removeTool('stock');`)).toEqual([]);
    expect(found(`${add('')}new FastMCP({}).addTool(${definition('')});`)).toEqual([]);
  });

  test('a server that is handed to other files', () => {
    const part = `export function register(server) { ${add('')} }`;
    const code = `${HEAD}import { register as a } from './a.js'; import { register as b } from './b.js'; a(server); b(server);`;
    expect(summary(lintAll(code, { files: { ...files, 'a.ts': part, 'b.ts': part } }))).toEqual([
      "b.ts no-duplicate-tool-names: 'stock'",
    ]);
  });

  test("another library's `addTool` is left alone", () => {
    const call = `agent.addTool(${definition('parameters: z.object({ $top: z.number() })')});`;
    expect(lint(ZOD + call)).toEqual([]);
    expect(found(`import { Agent } from 'agents'; const agent = new Agent(); ${call}`)).toEqual([]);
  });
});

describe('MCP-Nest', () => {
  const on = (version: string) => manifest({ '@rekog/mcp-nest': version, zod: '4.6.7' });
  const HEAD = `${ZOD}import { Tool } from '@rekog/mcp-nest';\n`;
  const method = (fields: string, result = '1', name = 'stock') =>
    `@Tool({ description: 'Counts.', ${fields} }) async ${name}(input) { return ${result}; }\n`;
  const found = (members: string, version = '2.0.9') =>
    summary(lint(`${HEAD}export class Depot { ${members} }`, { files: on(version) }));

  test.each([
    ["name: 'look up'", '2.0.9', ["valid-tool-name: 'look up'"]],
    ['parameters: z.object({ at: z.date() })', '2.0.9', ['valid-input-schema: z.date()']],
    ['parameters: z.object({ at: z.date() })', '1.9.11', ['valid-input-schema: z.date()']],
    [`parameters: ${COUNT}.optional()`, '2.0.9', ['valid-tool-definition: parameters']],
    ['parameters: { id: z.string() }', '2.0.9', ['valid-tool-definition: parameters']],
    ["parameters: { type: 'object' }", '2.0.9', []],
    ["parameters: { type: 'object' }", '1.9.11', ['valid-tool-definition: parameters']],
    ['outputSchema: z.object({ at: z.date().optional() })', '2.0.9', ['valid-mcp-output: z.date()']],
  ])('%s in %s', (fields, version, reports) => {
    expect(found(method(fields), version)).toEqual(reports);
  });

  test('the method gives the name that is left out', () => {
    const code = `${HEAD}export class Depot { ${method('', '1', '$stock')} }`;
    expect(lint(code, { files: on('2.0.9') })).toMatchObject([
      { text: expect.stringMatching(/^Tool\(/), suggestions: [] },
    ]);
    expect(fix(code, { files: on('2.0.9') })).toBe(code);
  });

  test.each([
    ['', '{ count: 1 }', []],
    ['', "{ content: 'a' }", []],
    ['', "{ content: ['a'] }", ["'a'"]],
    [COUNT, '{ count: 1, more: 2 }', []],
    ['z.object({ count: z.number().default(1) })', '{}', []],
    [COUNT, '{}', ['{}']],
    [COUNT, TEXT, [TEXT]],
  ])('with the output schema `%s` it gets %s', (schema, result, texts) => {
    const reports = found(method(schema && `outputSchema: ${schema}`, result));
    expect(reports).toEqual(texts.map((text) => `valid-mcp-output: ${text}`));
  });

  test('the input is followed into other methods', () => {
    const members = `${method('parameters: z.object({ a: z.string(), b: z.string() })', 'this.look(input)')} look({ a }) { return a; }`;
    const rules = { 'no-unread-parameter': 'warn' } as const;
    expect(summary(lint(`${HEAD}export class Depot { ${members} }`, { files: on('2.0.9'), rules }))).toEqual([
      'no-unread-parameter: b',
    ]);
  });

  test('a name that one class has twice', () => {
    expect(found(method('') + method("name: 'stock'", '1', 'other'))).toEqual(["no-duplicate-tool-names: 'stock'"]);
  });

  test.each([
    ['@Module({ providers: [A, B] }) class App {}', [expect.stringContaining('b.ts no-duplicate-tool-names: Tool(')]],
    ['@Module({ providers: [A] }) class One {} @Module({ providers: [B] }) class Two {}', []],
  ])('a name in two classes with %s', (modules, reports) => {
    const [a, b] = ['A', 'B'].map((name) => `${HEAD}export class ${name} { ${method('')} }`);
    const code = `import { Module } from '@nestjs/common'; import { A } from './a.js'; import { B } from './b.js'; ${modules}`;
    expect(summary(lintAll(code, { files: { ...on('1.9.11'), 'a.ts': a, 'b.ts': b } }))).toEqual(reports);
  });

  test('a tool that is registered at run time', () => {
    const members = "start() { this.registry.registerTool({ name: 'a b', description: 'A.', handler }); }";
    expect(found(members)).toEqual(["valid-tool-name: 'a b'"]);
  });
});

describe('xmcp', () => {
  const files = manifest({ xmcp: '1.1.3', zod: '4.6.7' });
  const source = (exports: string, result = "'a'", name = "name: 'stock', ") =>
    `${ZOD}import type { ToolMetadata } from 'xmcp';
export const metadata = { ${name}description: 'Counts.' };
${exports}
export default async function run(input) { return ${result}; }`;
  const found = (code: string, file = 'src/tools/stock.ts', more: Files = {}) =>
    summary(lint(code, { files: { ...files, ...more }, file }));
  const BAD = source('export const schema = { $top: z.number() };');

  test.each([
    ['export const schema = { at: z.date() };', 'valid-input-schema: z.date()'],
    [`export const schema = ${COUNT};`, 'valid-tool-definition: schema'],
    ["export const schema = { id: { type: 'string' } };", 'valid-tool-definition: schema'],
    ['export const outputSchema = { at: z.date() };', 'valid-mcp-output: z.date()'],
  ])('%s', (exports, report) => {
    expect(found(source(exports))).toEqual([report]);
  });

  test('only the folder of tools holds tools', () => {
    const config = { 'xmcp.config.ts': "const config = { paths: { tools: './lib/mcp' } };\nexport default config;" };
    const json = { 'xmcp.config.json': '{ "paths": { "tools": "lib/mcp" } }' };
    const report = ['valid-property-names: $top'];
    expect(found(BAD, 'src/tools/deep/stock.ts')).toEqual(report);
    expect(found(BAD, 'src/prompts/stock.ts')).toEqual([]);
    expect(found(BAD, 'src/tools/stock.ts', config)).toEqual([]);
    expect(found(BAD, 'lib/mcp/stock.ts', config)).toEqual(report);
    expect(found(BAD, 'lib/mcp/stock.ts', json)).toEqual(report);
    expect(found(BAD, 'src/tools/stock.ts', manifest({}))).toEqual([]);
  });

  test('the file gives the name that is left out, and no fix writes it', () => {
    const [code, options] = [source('', "'a'", ''), { files, file: 'src/tools/count stock.ts' }];
    const reports = lint(code, options);
    expect(fix(code, options)).toBe(code);
    expect(reports).toMatchObject([{ rule: 'valid-tool-name', line: 3, suggestions: [] }]);
    expect(reports[0].message).toContain('"count stock"');
  });

  test.each([
    ['', '1', []],
    ['', '{ structuredContent: { count: 1 } }', []],
    ['', '{ count: 1 }', ['{ count: 1 }']],
    ['', 'null', ['null']],
    ['{ count: z.number() }', '{ count: 1 }', []],
    ['{ count: z.number() }', '1', []],
    ['{ count: z.number() }', '{ count: 1, more: 2 }', ['more']],
    ['{ count: z.number() }', TEXT, [TEXT]],
  ])('with the output schema `%s` it gets %s', (schema, result, texts) => {
    const reports = found(source(schema && `export const outputSchema = ${schema};`, result));
    expect(reports).toEqual(texts.map((text) => `valid-mcp-output: ${text}`));
  });

  test('a range whose versions may or may not read an output schema', () => {
    const results = ['{ count: 1 }', TEXT].map((result) =>
      source('export const outputSchema = { count: z.number() };', result),
    );
    expect(results.flatMap((code) => found(code, undefined, manifest({ xmcp: '^0.6.0' })))).toEqual([]);
  });

  test('the default export is the handler', () => {
    const code = source('export const schema = { a: z.string(), b: z.string() };', 'input.a');
    const rules = { 'no-unread-parameter': 'warn' } as const;
    expect(summary(lint(code, { files, rules, file: 'src/tools/stock.ts' }))).toEqual(['no-unread-parameter: b']);
  });

  test('a name in two files', () => {
    const options = { files: { ...files, 'src/tools/b.ts': source('') }, file: 'src/tools/a.ts' };
    expect(summary(lintAll(source(''), options))).toEqual(["src/tools/b.ts no-duplicate-tool-names: 'stock'"]);
  });
});
