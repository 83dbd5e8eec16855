import { describe, expect, test } from 'vitest';
import { forRule, locations } from '../helpers/lint.ts';
import { manifest } from '../helpers/mcp.ts';

const { lint, lintAll } = forRule('valid-mcp-output');

const files = manifest({ '@modelcontextprotocol/sdk': '1.32.3', zod: '4.1.0' });

const HEAD = `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { z } from 'zod';
const server = new McpServer({ name: 'depot', version: '1.0.0' });`;

const COUNTED = 'outputSchema: { count: z.number() }';

function tool(config: string, handler = '() => unknown()', name = 'stock') {
  return `\nserver.registerTool('${name}', { ${config} }, ${handler});`;
}

function reports(code: string, options = {}) {
  return lint(code, { files, ...options }).map(({ text, message }) => [text, message]);
}

function underlined(code: string, options = {}) {
  return reports(code, options).map(([text]) => text);
}

describe('a definition', () => {
  test.each([
    [
      'outputSchema: { since: z.date() }',
      'z.date()',
      'The output schema of tool "stock" fails the whole list of tools. A date cannot be represented in JSON Schema, so zod 4 throws on `z.date()`. Use `z.iso.datetime()` or `z.iso.date()`, and convert in the handler.',
    ],
    [
      'outputSchema: z.array(z.string())',
      'z.array(z.string())',
      'The output schema of tool "stock" cannot be used. Because of `z.array()`, version 1 of the MCP SDK takes it for no object, and every call fails. Pass one plain `z.object()`.',
    ],
    [
      "outputSchema: { type: 'object' }",
      'outputSchema',
      'The output schema of tool "stock" cannot be used. The MCP SDK expects zod here, and given JSON Schema it fails. Write it in zod.',
    ],
    [
      "annotations: { readOnlyHint: 'true' }",
      "'true'",
      '`readOnlyHint` of tool "stock" is "true", so a client refuses the whole list of tools. It must be a boolean.',
    ],
  ])('%s', (config, text, message) => {
    expect(reports(HEAD + tool(config))).toEqual([[text, message]]);
  });

  test('a whole zod object needs 1.22', () => {
    const old = manifest({ '@modelcontextprotocol/sdk': '1.17.0', zod: '3.25.0' });
    expect(reports(HEAD + tool('outputSchema: z.object({})'), { files: old })).toEqual([
      [
        'outputSchema',
        'The output schema of tool "stock" cannot be used. Before 1.22, `registerTool()` takes a raw shape, and fails on a whole zod schema. Pass its `.shape`.',
      ],
    ]);
  });

  test('a schema that two tools share is reported once, in its own file', () => {
    const shape = "import { z } from 'zod';\nexport const row = { at: z.date() };";
    const code = `${HEAD}\nimport { row } from './row.js';${tool('outputSchema: row')}${tool('outputSchema: row', undefined, 'b')}`;
    expect(locations(lintAll(code, { files: { ...files, 'row.ts': shape } }))).toEqual(['row.ts:2: z.date()']);
  });

  test.each([
    ['server', []],
    ['unknown', []],
    ['proxy', ['z.date()']],
  ])('with a listing of its own on `%s`', (receiver, texts) => {
    const listing = `
const proxy = new McpServer({ name: 'proxy', version: '1.0.0' });
export function list(unknown: McpServer) {
  ${receiver}.server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: load() }));
}`;
    expect(underlined(HEAD + tool('outputSchema: { since: z.date() }') + listing)).toEqual(texts);
  });

  test('the annotations of `tool()`', () => {
    expect(underlined(`${HEAD} server.tool('a', 'Text.', { id: z.string() }, { readOnlyHint: 1 }, run);`)).toEqual([
      '1',
    ]);
  });
});

describe('the form of a result', () => {
  test.each([
    [
      "() => 'done'",
      "'done'",
      'Tool "stock" returns "done", so the call fails. Return `{ content: [{ type: "text", text }] }`.',
    ],
    [
      'async () => { await save(); }',
      'async () => { await save(); }',
      'The handler of tool "stock" returns no result, so the call fails. Return `{ content: [{ type: "text", text }] }`.',
    ],
    [
      "() => ({ content: [{ type: 'text', text: { id } }] })",
      '{ id }',
      'In a result of tool "stock", `text` is an object, so the call fails. It must be a string.',
    ],
    [
      "() => ({ content: [{ type: 'image', data }] })",
      "{ type: 'image', data }",
      'In a result of tool "stock", a block of type "image" has no `mimeType`, so the call fails. Add what is missing.',
    ],
    [
      "() => ({ content: [{ type: 'image', mimeType, data: `data:image/png;base64,${png}` }] })",
      '`data:image/png;base64,${png}`',
      'A result of tool "stock" has a `data:` URL where base64 is due, so the call fails. Leave out the prefix.',
    ],
  ])('%s', (handler, text, message) => {
    expect(reports(HEAD + tool('', handler))).toEqual([[text, message]]);
  });

  test.each([
    ["() => load().then((rows) => ({ content: rows })).catch(() => 'failed')", "'failed'"],
    ["() => ({ content: [{ type: 'text', text: ok() ? name() : 0 }] })", '0'],
    ["() => ({ content: load().map((row) => ({ type: 'row', row })) })", "'row'"],
    ['({ id }) => { if (!id) return; return load(id); }', 'return;'],
  ])('finds %s', (handler, text) => {
    expect(underlined(HEAD + tool('', handler))).toEqual([text]);
  });

  test.each([
    "() => { throw new Error('Not yet.'); }",
    "() => ({ content: [{ type: 'text', text: load().name ?? null }] })",
    "() => ({ content: [{ type: 'text', ...load() }] })",
    '() => wrap({ id: 1 })',
    "() => wrap('done')",
    "() => { const result = 'done'; return result.content ? result : wrap(result); }",
    "() => ({ content: [ok() ? { type: 'text', text: 'a' } : null].filter(Boolean) })",
    "() => { const block = { type: 'text' }; block.text = name(); return { content: [block] }; }",
    "() => { let text; if (ok()) text = 'a'; else text = 'b'; return { content: [{ type: 'text', text }] }; }",
    "() => { let text; switch (kind()) { case 'a': text = 'a'; break; } return { content: [{ type: 'text', text }] }; }",
  ])('leaves %s', (handler) => {
    const wrap = `\nconst wrap = (data) => ({ content: [{ type: 'text', text: typeof data === 'string' ? data : JSON.stringify(data) }] });`;
    expect(reports(HEAD + wrap + tool('', handler))).toEqual([]);
  });

  test.each([
    ['server.registerTool = wrapping(server.registerTool);', []],
    ['server.server.setRequestHandler(CallToolRequestSchema, run);', []],
    ['server.server.setRequestHandler(SubscribeRequestSchema, run);', ["'done'"]],
    ['this.server.setRequestHandler(CallToolRequestSchema, run); this.tool = run;', ["'done'"]],
  ])('whether results may be mended by %s', (statement, texts) => {
    const patch = `export function patch(server) { ${statement} }`;
    expect(underlined(HEAD + tool('', "() => 'done'"), { files: { ...files, 'patch.ts': patch } })).toEqual(texts);
  });

  test("the Agent SDK's tools", () => {
    const code = `import { tool } from '@anthropic-ai/claude-agent-sdk';
export const ping = tool('ping', 'Text.', {}, async () => 'pong', { annotations: { readOnlyHint: 'yes' } });`;
    expect(underlined(code)).toEqual(["'pong'", "'yes'"]);
  });
});

describe('structured content', () => {
  test.each([
    [
      '{ content: [] }',
      '{ content: [] }',
      'Tool "stock" has an output schema, so this result fails without `structuredContent`. Add it, or `isError: true` for a failure.',
    ],
    [
      '{ content: [], structuredContent: {} }',
      '{}',
      'In a result of tool "stock", `structuredContent` lacks the key "count", which the output schema requires, so the call fails. Add it, or make it optional.',
    ],
    [
      '{ content: [], structuredContent: { counts: 1 } }',
      'counts',
      'A result of tool "stock" has `structuredContent.counts`, which the output schema lacks, so the call fails. Did you mean "count"?',
    ],
    [
      '{ content: [], structuredContent: { count, page: 1 } }',
      'page',
      'A result of tool "stock" has `structuredContent.page`, which the output schema lacks, so the call fails. Declare it, or remove it.',
    ],
    [
      '{ content: [], structuredContent: { count: `${n}` } }',
      '`${n}`',
      'In a result of tool "stock", `structuredContent.count` is "…", so the call fails. The output schema says that it is of type number.',
    ],
    [
      '{ content: [], isError: true, structuredContent: { error } }',
      '{ error }',
      'In a result of tool "stock", `structuredContent` lacks the key "count", which the output schema requires, so a client of version 1 throws. Leave `structuredContent` out of an error.',
    ],
  ])('%s', (result, text, message) => {
    expect(reports(HEAD + tool(COUNTED, `() => (${result})`))).toEqual([[text, message]]);
  });

  test('a helper that is right for other results is reported at its call', () => {
    const handler = "({ id }) => (id ? { content: [], structuredContent: { count: 1 } } : say('None.'))";
    const say = "\nconst say = (text) => ({ content: [{ type: 'text', text }] });";
    expect(underlined(HEAD + say + tool(COUNTED, handler))).toEqual(["say('None.')"]);
  });

  test('a branch of a shared helper may be there for other tools', () => {
    const reply = `
function reply(data) {
  if (Array.isArray(data)) return { content: [] };
  return { content: [], structuredContent: data };
}`;
    expect(reports(HEAD + reply + tool(COUNTED, '() => reply(load())') + tool('', '() => reply(all())', 'b'))).toEqual(
      [],
    );
  });

  test.each([
    ['outputSchema: load()', '{ content: [] }'],
    [COUNTED, '{ content: [], isError: failed() }'],
    [COUNTED, '{ content: [], ...load() }'],
    [COUNTED, 'Object.assign((() => ({ content: [] }))(), { isError: true })'],
    [COUNTED, '{ content: [], structuredContent: { ...load() } }'],
  ])('leaves %s with %s', (config, result) => {
    expect(reports(HEAD + tool(config, `() => (${result})`))).toEqual([]);
  });
});

describe('a server with its own handlers', () => {
  const lowLevel = (schema: string, body: string) => `
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
const server = new Server({ name: 'depot', version: '1.0.0' });
server.setRequestHandler(ListToolsRequestSchema, () => ({
  tools: [
    { name: 'stock', inputSchema: { type: 'object' }, outputSchema: ${schema} },
    { name: 'ping', inputSchema: { type: 'object' } },
  ],
}));
server.setRequestHandler(CallToolRequestSchema, async (request) => {
  switch (request.params.name) {
    case 'ping': return { content: [] };
    case 'stock': ${body}
    default: throw new Error('Unknown tool');
  }
});`;
  const OBJECT = "{ type: 'object', properties: { count: { type: 'number' } }, required: ['count'] }";

  test('an output schema that is no object', () => {
    expect(reports(lowLevel("{ type: 'array' }", 'return load();'))).toEqual([
      [
        "'array'",
        'The output schema of tool "stock" cannot be used. A client of this version refuses the whole list unless it has `type: "object"`. Make it an object.',
      ],
    ]);
  });

  test.each([
    ["return { content: 'none' };", ["'none'"]],
    ['return { content: [ ] };', ['{ content: [ ] }']],
    ["return { content: [], structuredContent: { count: 'many' } };", ["'many'"]],
    ['return { content: [], structuredContent: { count: 1, page: 2 } };', []],
  ])('%s', (body, texts) => {
    const found = reports(lowLevel(OBJECT, body));
    expect(found.map(([text]) => text)).toEqual(texts);
    for (const [, message] of found) expect(message).toContain('"stock"');
  });

  test('the setting `mcp` turns it off', () => {
    expect(reports(lowLevel(OBJECT, "return 'none';"), { settings: { mcp: false } })).toEqual([]);
  });
});
