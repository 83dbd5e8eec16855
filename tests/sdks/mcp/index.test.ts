import { describe, expect, test } from 'vitest';
import { lintAll, lint, type Options } from '../../helpers/lint.ts';
import { manifest } from '../../helpers/mcp.ts';

const SDK = '@modelcontextprotocol/sdk';
const ZOD = "import { z } from 'zod/v3';";
const TYPE = `import type { McpServer } from '${SDK}/server/mcp.js';`;
const SERVER = `import { McpServer } from '${SDK}/server/mcp.js'; ${ZOD} const server = new McpServer({ name: 's', version: '1' });\n`;
const BAD = ".tool('look', 'Looks.', { $top: z.number() }, run)";
const USES_SDK = manifest({ [SDK]: '^1.30.0' });

function found(code: string, options?: Options) {
  return lint(code, options).map(({ rule, text }) => `${rule}: ${text}`);
}

describe('the receiver', () => {
  test.each([
    ['a typed parameter', `${TYPE} export const add = (target: McpServer) => target${BAD};`],
    ['an optional one', `${TYPE} export const add = (target: McpServer | undefined) => target?${BAD};`],
    [
      'a parameter property',
      `${TYPE} export class A { constructor(private host: McpServer) {} add() { this.host${BAD}; } }`,
    ],
    [
      'a field',
      `import { McpServer as S } from '${SDK}/server/mcp.js'; export class A { host = new S({}); add() { this.host${BAD}; } }`,
    ],
    [
      'a subclass',
      `import { McpServer } from '${SDK}/server/mcp.js'; export class A extends McpServer { add() { this${BAD}; } }`,
    ],
    ['a wrapped server', `${SERVER.replace(ZOD, '')} import { wrapServer } from 'tracing'; wrapServer(server)${BAD};`],
    ['an untyped parameter', `export function add(server) { server${BAD}; }`],
    ['a member of a context', `export function add(context) { context.mcpServer${BAD}; }`],
    [
      'CommonJS output',
      `const mcp_js_1 = require('${SDK}/server/mcp.js'); const a = new mcp_js_1.McpServer({}); a${BAD};`,
    ],
    [
      'an Agent SDK server',
      `import { createSdkMcpServer } from '@anthropic-ai/claude-agent-sdk'; createSdkMcpServer({ name: 'a' }).instance${BAD};`,
    ],
  ])('is known as %s', (_, code) => {
    expect(found(`${ZOD} ${code}`)).toEqual(['valid-property-names: $top']);
  });

  test.each([
    ['another package', `import { FastMCP } from 'fastmcp'; const server = new FastMCP({}); server${BAD};`],
    [
      'a type of another package',
      `import type { McpServer } from 'mcp-lite'; export const add = (server: McpServer) => server${BAD};`,
    ],
    ['a class of the project', `class McpServer { tool() {} } const server = new McpServer(); server${BAD};`],
    ['a type of the project', `${TYPE} interface Registry {} export const add = (server: Registry) => server${BAD};`],
    ['a name that tells nothing', `export const add = (palette) => palette${BAD};`],
    [
      'a registry that takes JSON Schema',
      `export const add = (server) => server.tool('a b', 'A.', { type: 'object', properties: { a: {} } }, run);`,
    ],
    [
      'a registry with keys of its own',
      `export const add = (server) => server.registerTool('a b', { parameters: z.object({}) }, run);`,
    ],
    ['a registry that takes one object', `export const add = (server) => server.tool('a b', { handler: run });`],
  ])('is not %s', (_, code) => {
    expect(found(`${ZOD} ${code}`, { files: USES_SDK })).toEqual([]);
  });

  test('needs the dependency where the arguments tell nothing', () => {
    const code = "export const add = (server) => server.tool('a b', 'A.', run);";
    expect(found(code)).toEqual([]);
    expect(found(code, { files: USES_SDK })).toEqual(["valid-tool-name: 'a b'"]);
  });

  test('of an unknown generation has only its names checked', () => {
    const code = `${ZOD} export const add = (server) =>
      server.registerTool('a', { description: 'A.', inputSchema: { $at: z.tuple([z.number()]) } }, run);`;
    expect(found(code)).toEqual(['valid-property-names: $at']);
    expect(found(code, { files: USES_SDK })).toHaveLength(2);
  });
});

test('the keys of a shape are checked even where its schemas cannot be followed', () => {
  const code = `${SERVER} import { count } from 'schemas'; server.tool('a', 'A.', { $top: count }, run);`;
  expect(found(code)).toEqual(['valid-property-names: $top']);
});

test("the AI SDK's `jsonSchema()` is one fault in a listing", () => {
  const code = `import { jsonSchema } from 'ai'; server.setRequestHandler('tools/list', () => ({
    tools: [{ name: 'a', description: 'A.', inputSchema: jsonSchema({ type: 'object' }) }] }));`;
  expect(lint(code)).toMatchObject([
    { text: 'inputSchema', message: expect.stringContaining('its `jsonSchema` property') },
  ]);
});

test('a task tool is read like any other', () => {
  const code = `${SERVER} server.experimental.tasks.registerToolTask('a b', { description: 'A.' }, { createTask });`;
  expect(found(code)).toEqual(["valid-tool-name: 'a b'"]);
});

test('a wrapper in another file is checked at its call', () => {
  const files = {
    'registry.ts': `${TYPE} export class Registry {
      constructor(private server: McpServer) {}
      registerTool(name, config, run) { this.server.registerTool('app_' + name, config, run); }
    }`,
  };
  const code = `${SERVER} import { Registry } from './registry.ts';
    new Registry(server).registerTool('find', { description: 'Finds.', inputSchema: { 'ids[]': z.string() } }, run);`;
  expect(found(code, { files })).toEqual(["valid-property-names: 'ids[]'"]);
});

test('a fault of a registering function is reported in its own file alone', () => {
  const tools = `${TYPE} ${ZOD} export function registerTools(server: McpServer) {
    server${BAD};
    server.tool('json', 'Json.', { type: 'object', properties: { a: { type: 'string' } } }, run);
    server.tool('json', 'Again.', run);
  }`;
  expect(found(tools)).toHaveLength(3);
  const code = `${SERVER} import { registerTools } from './tools.ts'; registerTools(server);`;
  expect(found(code, { files: { 'tools.ts': tools } })).toEqual([]);
});

test('`mcp: false` leaves registrations, handlers and definitions alone', () => {
  const code = `${SERVER} server${BAD}; server${BAD};
    server.server.setRequestHandler('tools/list', () => ({ tools: [{ name: 'a b' }, { name: 'a b' }] }));
    export const loose = { name: 'c d', description: 'C.', inputSchema: z.object({}) };`;
  expect(found(code, { files: USES_SDK }).length).toBeGreaterThan(5);
  expect(found(code, { files: USES_SDK, settings: { mcp: false } })).toEqual([]);
});

test("MCP Apps' helper registers a tool", () => {
  const call = (from: string) => `${SERVER} import { registerAppTool } from '${from}';
    registerAppTool(server, 'a b', { description: 'A.', inputSchema: { $top: z.number() } }, run);`;
  expect(found(call('@modelcontextprotocol/ext-apps/server'))).toEqual([
    "valid-tool-name: 'a b'",
    'valid-property-names: $top',
  ]);
  expect(found(call('widgets'))).toEqual([]);
});

describe('misuses', () => {
  test('a refinement that hides the parameters is reported on its call', () => {
    const code = `${SERVER} server.registerTool('book', { description: 'Books.', inputSchema:
      z.object({ day: z.string() }).refine(check).describe('A day') }, run);`;
    expect(lint(code)).toMatchObject([
      {
        rule: 'require-object-root',
        line: 3,
        text: 'refine(check)',
        message:
          'The schema of tool "book" is not a plain object schema. Because of `.refine()`, the MCP SDK publishes the tool with no parameters. Pass the plain object, and do the rest in the handler.',
      },
    ]);
  });

  test('a schema without parameters loses none', () => {
    expect(
      found(`${SERVER} server.registerTool('a', { description: 'A.', inputSchema: z.object({}).optional() }, run);`),
    ).toEqual([]);
  });

  test("another library's key for the schema gets a suggestion", () => {
    const code = `${SERVER} server.registerTool('a', { description: 'A.', parameters: { b: z.string() } }, run);`;
    expect(lint(code)).toMatchObject([
      { rule: 'valid-tool-definition', text: 'parameters', suggestions: [code.replace('parameters', 'inputSchema')] },
    ]);
  });

  test.each(['{ b: z.string() }', 'z.object({ b: z.string() })'])(
    'a config with %s is no argument of `tool()`',
    (schema) => {
      const reports = lint(`${SERVER} server.tool('a', { description: 'A.', inputSchema: ${schema} }, run);`);
      expect(reports.filter(({ rule }) => rule === 'valid-tool-definition')).toMatchObject([
        { message: expect.stringContaining('Call `registerTool()`') },
      ]);
    },
  );

  test('a shape may not mix the versions of zod', () => {
    const code = `${SERVER} import * as z4 from 'zod/v4'; server.tool('a', 'A.', { b: z.string(), c: z4.string() }, run);`;
    expect(found(code)).toEqual(['valid-tool-definition: c']);
  });

  test('a shape of unknown schemas is not taken for JSON Schema', () => {
    const code = `${SERVER} import { kind, text } from 'schemas'; server.tool('a', 'A.', { type: kind, properties: text }, run);`;
    expect(found(code)).toEqual([]);
  });

  test('JSON Schema from another file is reported where it is registered', () => {
    const files = {
      'all.ts':
        "export const all = [{ name: 'a', description: 'A.', inputSchema: { type: 'object', properties: { b: { type: 'string' } } } }];",
    };
    const code = `${SERVER} import { all } from './all.ts'; for (const one of all) server.tool(one.name, one.description, one.inputSchema, run);`;
    expect(found(code, { files })).toEqual(['valid-tool-definition: one.inputSchema']);
  });

  test.each([
    [
      'zod/v4',
      "registerTool('a', { description: 'A.', inputSchema: { b: z.string() } }, run)",
      ['1.22.0', '~1.17.1'],
      ['^1.17.1', '1.23.0'],
    ],
    [
      'zod/v3',
      "registerTool('a', { description: 'A.', inputSchema: z.object({ b: z.string() }) }, run)",
      ['1.21.2'],
      ['^1.12.0', '1.22.0'],
    ],
    [
      'zod/v3',
      "registerTool('a', { description: 'A.', inputSchema: z.object({ b: z.string() }).refine(f) }, run)",
      ['1.21.2', '1.23.0', '*'],
      ['1.22.0'],
    ],
    ['zod/v3', "tool('a', 'A.', { type: 'object', properties: {} }, run)", ['^1.28.0'], ['1.27.1', '^1.12.0']],
  ])('with %s, %s fails on %j alone', (zod, call, failing, others) => {
    const code = `${SERVER.replace('zod/v3', zod)} server.${call};`;
    const counts = [...failing, ...others].map((version) => lint(code, { files: manifest({ [SDK]: version }) }).length);
    expect(counts).toEqual([...failing.map(() => 1), ...others.map(() => 0)]);
  });
});

describe('two registrations of one name', () => {
  const add = "server.tool('ping', 'Pings.', run);";

  test('are reported on the second', () => {
    expect(lint(`${SERVER}${add}\n${add}`)).toMatchObject([
      {
        line: 3,
        text: "'ping'",
        message:
          'Two tools of this server are named "ping", so the server throws on the second. Rename or remove one. The first is at line 2.',
      },
    ]);
  });

  test.each([
    `${SERVER} ${add} if (debug) ${add}`,
    `${SERVER} for (const name of ['ping', 'pong', 'ping']) server.tool(name, 'Pings.', run);`,
    `${TYPE} export function addAll(server: McpServer) { ${add} ${add} }`,
    `${TYPE} export function addAll({ server }) { ${add} ${add} }`,
  ])('clash in %s', (code) => {
    expect(found(code)).toEqual([expect.stringMatching(/^no-duplicate-tool-names/)]);
  });

  test.each([
    `${SERVER} if (debug) ${add} else ${add}`,
    `${SERVER} if (a) ${add} if (b) ${add}`,
    `${SERVER} ${add} new McpServer({}).tool('ping', 'Pings.', run);`,
    `${SERVER} const first = ${add} first.remove(); ${add}`,
    `${SERVER} ${add} try { ${add} } catch {}`,
    `${SERVER} ${add} if (!names.has('ping')) ${add}`,
    `${TYPE} export function a(server: McpServer) { ${add} } export function b(server: McpServer) { ${add} }`,
    `${SERVER} function make() { const server = new McpServer({}); ${add} } make(); make();`,
  ])('do not clash in %s', (code) => {
    expect(found(code)).toEqual([]);
  });

  test('are reported on the second, where another file joins them', () => {
    const part = `${TYPE} export function registerTools(server: McpServer) { ${add} }`;
    const code = `${SERVER} import * as a from './a.ts'; import * as b from './b.ts';
      a.registerTools(server);
      b.registerTools(server);`;
    expect(lintAll(code, { files: { 'a.ts': part, 'b.ts': part } })).toMatchObject([
      { file: 'b.ts', text: `'ping'`, message: expect.stringContaining('first is at a.ts:1') },
    ]);
  });
});

describe('a `tools/list` handler', () => {
  const listing = (tools: string) =>
    `${ZOD} import { ListToolsRequestSchema } from '${SDK}/types.js';
    server.setRequestHandler(ListToolsRequestSchema, async () => { return { tools: ${tools} }; });`;

  test.each([
    ['inputSchema: z.object({ a: z.string() })', 'require-object-root: z.object({ a: z.string() })'],
    ['inputSchema: { a: z.string() }', 'require-object-root: { a: z.string() }'],
    ["inputSchema: { jsonSchema: { type: 'object' } }", 'require-object-root: inputSchema'],
    ["input_schema: { type: 'object' }", 'valid-tool-definition: input_schema'],
    ["title: 'A'", "valid-tool-definition: 'a'"],
  ])('publishes %s as it is', (entry, report) => {
    expect(found(listing(`[{ name: 'a', description: 'A.', ${entry} }]`), { files: USES_SDK })).toEqual([report]);
  });

  test('may publish the keys of the protocol', () => {
    const entry = "{ name: 'a', title: 'A', description: 'A.', inputSchema: { type: 'object' }, annotations: {} }";
    expect(found(listing(`[${entry}]`))).toEqual([]);
  });

  test('does not claim that every client fails on a root combinator', () => {
    const entry = "{ name: 'a', description: 'A.', inputSchema: { type: 'object', anyOf: [{}] } }";
    expect(lint(listing(`[${entry}]`))).toMatchObject([
      { message: expect.stringContaining('a client that does not flatten it') },
    ]);
  });

  test('answers for imported zod that it publishes', () => {
    const files = {
      ...USES_SDK,
      'all.ts': `${ZOD} export const all = [{ name: 'a b', description: 'A.', inputSchema: z.object({}) }];`,
    };
    expect(lintAll(`import { all } from './all.ts'; ${listing('all')}`, { files })).toMatchObject([
      { file: 'all.ts', rule: 'valid-tool-name' },
      { file: 'all.ts', rule: 'require-object-root' },
    ]);
  });
});

describe('a zod definition with no registration in sight', () => {
  const definition = `${ZOD} export const find = {
    name: 'find it', description: 'Finds.', inputSchema: z.object({ $at: z.tuple([z.number()]) }) };`;
  const NAMES = ["valid-tool-name: 'find it'", 'valid-property-names: $at'];

  test('has its names checked in a project that serves MCP', () => {
    expect(found(definition)).toEqual([]);
    expect(found(definition, { files: USES_SDK })).toEqual(NAMES);
    expect(found(definition, { files: { 'package.json': '{ "name": "@acme/mcp-tools" }' } })).toEqual(NAMES);
  });

  test('may be a class', () => {
    const code = `${ZOD} export class FindTool extends Base { static toolName = 'find it'; argsShape = { $at: z.string() }; }`;
    expect(found(code, { files: USES_SDK })).toEqual(NAMES);
  });

  test("is not another framework's argument", () => {
    const code = `${ZOD} ai.defineTool({ name: 'find it', description: 'Finds.', inputSchema: z.object({}) }, run);`;
    expect(found(code, { files: USES_SDK })).toEqual([]);
  });

  test('is not a raw shape that describes a tool', () => {
    const code = `${ZOD} const shape = { name: z.string(), description: z.string(), inputSchema: z.object({ $id: z.string() }) };`;
    expect(found(code, { files: USES_SDK })).toEqual([]);
  });

  test('may hold a `.shape`', () => {
    expect(
      found(
        `${ZOD} export const a = { name: 'a', description: 'A.', inputSchema: z.object({ b: z.string() }).shape };`,
      ),
    ).toEqual([]);
  });

  test('has its whole schema checked once a file registers it', () => {
    const code = `${SERVER} import { find } from './find.ts';
      for (const { name, ...config } of [find]) server.registerTool(name, config, run);`;
    expect(lintAll(code, { files: { ...USES_SDK, 'find.ts': definition } })).toContainEqual(
      expect.objectContaining({ file: 'find.ts', line: 2, rule: 'valid-input-schema' }),
    );
  });
});

describe("a client's listing", () => {
  const sending = (tools: string, before = '') => `import type { Client } from '${SDK}/client/index.js';
    export async function ask(client: Client) {
      const { tools: listed } = await client.listTools(); ${before}
      return claude.messages.create({ model, max_tokens: 9, messages, tools: ${tools} });
    }`;

  test.each([
    'listed',
    '[...listed]',
    'listed.filter(isSafe)',
    'listed.map((one) => ({ ...one, input_schema: one.inputSchema }))',
  ])('is not what the API takes: %s', (tools) => {
    expect(lint(sending(tools))).toMatchObject([
      { rule: 'valid-tool-definition', line: 4, text: 'tools', message: expect.stringContaining('from `listTools()`') },
    ]);
  });

  test.each([
    ['listed.map((one) => ({ name: one.name, description: one.description, input_schema: one.inputSchema }))', ''],
    ['listed.map(({ inputSchema, ...rest }) => ({ ...rest, input_schema: inputSchema }))', ''],
    ['listed', 'for (const one of listed) { one.input_schema = one.inputSchema; delete one.inputSchema; }'],
    ['mcpTools(listed, client)', ''],
  ])('is fine once mapped: %s %s', (tools, before) => {
    expect(found(sending(tools, before))).toEqual([]);
  });
});

describe('servers without the SDK in sight', () => {
  test('a hand-written answer to `tools/list` is published as it is', () => {
    const answer = (method: string) => `export function answer({ id, method }) {
      if (method === '${method}') return { id, result: { tools: [{ name: 'a', description: 'A.', parameters }] } };
    }`;
    expect(found(answer('tools/list'))).toEqual(['valid-tool-definition: parameters']);
    expect(found(answer('agents/describe'))).toEqual([]);
  });
});

test('says what to do about a shape that mixes two versions of zod', () => {
  const code = `${SERVER} import { z as z4 } from 'zod/v4';
server.registerTool('a', { description: 'A.', inputSchema: { x: z.string(), y: z4.string() } }, run);`;
  expect(lint(code).map(({ message }) => message)).toEqual([
    'Tool "a" is not defined as its library expects. The shape mixes zod 3 and zod 4, so the tool cannot work. Use one of them.',
  ]);
});
