import { describe, expect, test } from 'vitest';
import { lint } from '../../helpers/lint.ts';
import { manifest, toolsOf } from '../../helpers/mcp.ts';
import { predictAndRun } from '../../helpers/predict.ts';

const FIRST = '@modelcontextprotocol/sdk/server/mcp.js';
const SECOND = '@modelcontextprotocol/server';

function source(sdk: string, zod: string, body: string) {
  return `import { McpServer } from '${sdk}';
import { z } from '${zod}';
const run = () => ({ content: [] });
export function create() {
  const server = new McpServer({ name: 'depot', version: '1.0.0' });
  ${body}
  return server;
}`;
}

const CONFIGS = `
  const place = { city: z.string().min(2).describe('A city'), floor: z.number().int().optional() };
  server.registerTool('bare', {}, run);
  server.registerTool('shape', { description: 'A shape.', inputSchema: place }, run);
  server.registerTool('object', { inputSchema: z.object(place).extend({ at: z.tuple([z.number(), z.number()]) }) }, run);
  for (const side of ['left', 'right']) {
    server.registerTool('turn_' + side, { inputSchema: z.object({ by: z.enum(['a', 'b']).default('a') }) }, run);
  }`;

const OVERLOADS = `
  server.tool('alone', run);
  server.tool('described', 'Text.', run);
  server.tool('empty', 'Text.', {}, run);
  server.tool('shaped', { title: z.string() }, run);
  server.tool('hinted', { readOnlyHint: true }, run);
  server.tool('described_hinted', 'Text.', { title: 'T' }, run);
  server.tool('shaped_hinted', { a: z.boolean() }, { readOnlyHint: true }, run);
  server.tool('shaped_unhinted', { a: z.boolean() }, { title: String(Date.now()), extra: true }, run);
  server.tool('all', 'Text.', { a: z.array(z.string()).nullable() }, { title: 'T' }, run);`;

describe('the prediction equals what the server lists', () => {
  test.each([
    [FIRST, 'zod/v3', CONFIGS + OVERLOADS, 14],
    [FIRST, 'zod/v4', CONFIGS + OVERLOADS, 14],
    [SECOND, 'zod/v4', CONFIGS, 5],
    [
      SECOND,
      'zod/v4',
      `server.registerTool('u', { inputSchema: z.union([z.object({ a: z.string() }), z.object({})]) }, run);`,
      1,
    ],
  ])('%s with %s', async (sdk, zod, body, count) => {
    const { predicted, exports } = await predictAndRun(source(sdk, zod, body));
    expect(predicted).toHaveLength(count);
    expect(predicted).toEqual(await toolsOf(exports.create()));
  });

  test('JSON Schema wrapped for the second generation', async () => {
    const { predicted, exports } = await predictAndRun(
      `import { fromJsonSchema } from '${SECOND}';\n` +
        source(
          SECOND,
          'zod',
          `server.registerTool('j', { inputSchema: fromJsonSchema({ properties: { a: { type: 'string' } } }) }, run);`,
        ),
    );
    expect(predicted).toEqual(await toolsOf(exports.create()));
  });

  test('a `tools/list` handler', async () => {
    const { analysis, predicted, exports } = await predictAndRun(`
      import { Server } from '@modelcontextprotocol/sdk/server/index.js';
      import { ListToolsRequestSchema as Listing } from '@modelcontextprotocol/sdk/types.js';
      import { z } from 'zod';
      const inputs = { open: z.object({ door: z.string() }), close: z.object({ slam: z.boolean().optional() }) };
      export const server = new Server({ name: 'doors', version: '1.0.0' }, { capabilities: { tools: {} } });
      server.setRequestHandler(Listing, async () => ({
        tools: Object.entries(inputs).map(([name, input]) => ({ name, inputSchema: z.toJSONSchema(input) })),
      }));`);
    expect(predicted).toEqual(await toolsOf(exports.server));
    expect(analysis.lists.map(({ isComplete }) => isComplete)).toEqual([true]);
  });
});

/** Each means to give the tool a parameter `a`. */
const SCHEMAS = [
  '{ a: z.string() }',
  'z.object({ a: z.string() })',
  'z.object({ a: z.string() }).shape',
  'z.object({ a: z.string() }).refine(() => true)',
  'z.object({ a: z.string() }).transform((input) => input)',
  'z.object({ a: z.string() }).optional()',
  'z.union([z.object({ a: z.string() }), z.object({ b: z.string() })])',
  'z.array(z.object({ a: z.string() }))',
  '{ type: "object", properties: { a: { type: "string" } } }',
  '{ a: { type: "string" } }',
  '{ b: z.string(), a: { type: "string" } }',
];

describe.each([
  [FIRST, 'zod/v3', "server.tool('t', 'Text.', SCHEMA, run);"],
  [FIRST, 'zod/v4', "server.tool('t', 'Text.', SCHEMA, run);"],
  [FIRST, 'zod/v3', "server.registerTool('t', { description: 'Text.', inputSchema: SCHEMA }, run);"],
  [FIRST, 'zod/v4', "server.registerTool('t', { description: 'Text.', inputSchema: SCHEMA }, run);"],
  [SECOND, 'zod/v3', "server.registerTool('t', { description: 'Text.', inputSchema: SCHEMA }, run);"],
  [SECOND, 'zod/v4', "server.registerTool('t', { description: 'Text.', inputSchema: SCHEMA }, run);"],
])('%s with %s: %s', (sdk, zod, call) => {
  test.each(SCHEMAS)('%s is reported exactly if the server throws or loses the parameter', async (schema) => {
    const code = source(sdk, zod, call.replace('SCHEMA', schema));
    const { exports } = await predictAndRun(code);
    const works = await Promise.resolve()
      .then(() => toolsOf(exports.create()))
      .then(
        ([tool]) => 'a' in (tool.schema.properties ?? {}),
        () => false,
      );
    expect(lint(code, { files: manifest({ '@modelcontextprotocol/sdk': '1.32.3' }) })).toHaveLength(works ? 0 : 1);
  });
});

describe.each([FIRST, SECOND])('%s with Valibot and ArkType', (sdk) => {
  const imports = `import { toStandardJsonSchema } from '@valibot/to-json-schema';
import { type } from 'arktype';
import * as v from 'valibot';\n`;

  test.each([
    "type({ a: 'string > 1', 'b?': 'number.integer' })",
    "type({ a: 'string' }).array()",
    "{ a: type('string') }",
    'v.object({ a: v.string() })',
    '{ a: v.string() }',
    "toStandardJsonSchema(v.object({ a: v.pipe(v.string(), v.minLength(2)), b: v.optional(v.picklist(['x'])) }))",
    'toStandardJsonSchema(v.object({ a: v.date() }))',
  ])('%s is predicted, or reported if the parameter is lost', async (schema) => {
    const code =
      imports + source(sdk, 'zod', `server.registerTool('t', { description: 'Text.', inputSchema: ${schema} }, run);`);
    const { predicted, exports } = await predictAndRun(code);
    const listed = await Promise.resolve()
      .then(() => toolsOf(exports.create()))
      .catch(() => []);
    const works = 'a' in (listed[0]?.schema.properties ?? {});
    expect(lint(code, { files: manifest({ '@modelcontextprotocol/sdk': '1.32.3' }) })).toHaveLength(works ? 0 : 1);
    expect(works ? predicted : listed).toEqual(listed);
  });
});
