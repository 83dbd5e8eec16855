// Each output is reported exactly if a client of the same generation fails on it.
import { Client as SecondClient } from '@modelcontextprotocol/client';
import { Client as FirstClient } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { ContentBlockSchema, ToolAnnotationsSchema } from '@modelcontextprotocol/sdk/types.js';
import { describe, expect, test } from 'vitest';
import { ANNOTATION_TYPES, CONTENT_BLOCKS } from '../../../src/api/mcp.ts';
import { forRule } from '../../helpers/lint.ts';
import { manifest } from '../../helpers/mcp.ts';
import { stageInstalled } from '../../helpers/predict.ts';

const { lint } = forRule('valid-mcp-output');

const FIRST = { sdk: '@modelcontextprotocol/sdk/server/mcp.js', Client: FirstClient };
const SECOND = { sdk: '@modelcontextprotocol/server', Client: SecondClient };

type Case = readonly [config: string, result: string];

const block = (text: string): Case => ['', `{ content: [${text}] }`];
const plain = (result: string): Case => ['', result];
const annotated = (text: string): Case => [`annotations: ${text}`, '{ content: [] }'];
const structured = (schema: string, value: string, rest = ''): Case => [
  `outputSchema: ${schema}`,
  `{ content: [], structuredContent: ${value}, ${rest} }`,
];

const FORMS: Case[] = [
  ...['"done"', 'null', 'undefined', '7', '[]', '{}', '{ result: 1 }', '{ content: undefined }'].map(plain),
  ...['"done"', 'null', '{ type: "text", text: "a" }'].map((content) => plain(`{ content: ${content} }`)),
  ...['"yes"', 'null', 'undefined', 'false'].map((flag) => plain(`{ content: [], isError: ${flag} }`)),
  ...['[1]', '"a"', 'null', '{ a: 1 }'].map((value) => plain(`{ content: [], structuredContent: ${value} }`)),
  ...[
    '"done"',
    '{ text: "a" }',
    '{ type: "text" }',
    '{ type: "text", text: "a", extra: 1 }',
    '{ type: "text", text: { a: 1 } }',
    '{ type: "text", text: 3 }',
    '{ type: "text", text: undefined }',
    '{ type: "json", json: {} }',
    '{ type: "image", data: "AAAA", mimeType: "image/png" }',
    '{ type: "image", data: "data:image/png;base64,AAAA", mimeType: "image/png" }',
    '{ type: "image", source: { type: "base64", data: "AAAA" } }',
    '{ type: "audio", data: "AAAA" }',
    '{ type: "resource_link", uri: "a://b" }',
    '{ type: "resource_link", uri: "a://b", name: "b" }',
    '{ type: "resource", uri: "a://b", text: "a" }',
    '{ type: "resource", resource: "a" }',
    '{ type: "resource", resource: { uri: "a://b" } }',
    '{ type: "resource", resource: { text: "a" } }',
    '{ type: "resource", resource: { uri: "a://b", text: "a" } }',
    '{ type: "resource", resource: { uri: "a://b", blob: "data:,a" } }',
  ].map(block),
  ...['{ readOnlyHint: "true" }', '{ readOnlyHint: null }', '{ title: 1 }', '{ readonly: "a" }', '"a"'].map(annotated),
];

const COUNT = '{ count: z.number() }';

const SCHEMAS: Case[] = [
  [`outputSchema: ${COUNT}`, '{ content: [] }'],
  [`outputSchema: z.object(${COUNT})`, '{ content: [], isError: false }'],
  ['outputSchema: undefined', '{ content: [] }'],
  ['outputSchema: {}', '{ content: [] }'],
  structured('{}', '{}'),
  ...['{ count: 1 }', '{}', '{ count: "1" }', '{ count: null }', '{ count: 1, more: 2 }'].map((value) =>
    structured(COUNT, value),
  ),
  structured(COUNT, '{ error: "a" }', 'isError: true'),
  structured(COUNT, 'undefined', 'isError: true'),
  structured(`z.object(${COUNT}).passthrough()`, '{ count: 1, more: 2 }'),
  structured(`z.object(${COUNT}).refine(() => true)`, '{ count: 1 }'),
  structured(`z.object(${COUNT}).optional()`, '{ count: 1 }'),
  structured(`z.union([z.object(${COUNT}), z.object({})])`, '{ count: 1 }'),
  structured('z.array(z.number())', '[1]'),
  structured('z.record(z.string(), z.number())', '{ a: 1 }'),
  structured('{ type: "object", properties: {} }', '{}'),
  structured('{ count: { type: "number" } }', '{ count: 1 }'),
  structured('{ a: z.string().optional(), b: z.string().nullable() }', '{ b: null }'),
  structured('{ a: z.string().default("a") }', '{}'),
  structured('{ a: z.unknown() }', '{}'),
  structured('{ a: z.enum(["on", "off"]) }', '{ a: "of" }'),
  structured('{ a: z.union([z.string(), z.number()]) }', '{ a: true }'),
  structured('{ a: z.array(z.object({ id: z.string() })) }', '{ a: [{ id: "a" }, { id: 2 }] }'),
  structured('{ a: z.date().optional() }', '{}'),
  structured('{ a: z.string().transform((text) => text) }', '{ a: "a" }'),
];

const OTHER_LIBRARIES: Case[] = [
  ...['{ count: 1 }', '{ count: "1" }', '{}', '{ count: 1, more: 2 }'].flatMap((value) => [
    structured('type({ count: "number" })', value),
    structured('toStandardJsonSchema(v.object({ count: v.number() }))', value),
  ]),
  structured('type({ "at?": "Date" })', '{}'),
  structured('toStandardJsonSchema(v.object({ at: v.optional(v.date()) }))', '{}'),
  structured('v.object({ count: v.number() })', '{ count: 1 }'),
  structured('{ count: v.number() }', '{ count: 1 }'),
];

const OTHER_IMPORTS = `import { toStandardJsonSchema } from '@valibot/to-json-schema';
import { type } from 'arktype';
import * as v from 'valibot';`;

/** A server for each case, each on its own line. */
function source(sdk: string, imports: string, cases: readonly Case[]) {
  const lines = cases.map(
    ([config, result]) =>
      `() => { const server = new McpServer({ name: 'a', version: '1' }); server.registerTool('t', { ${config} }, () => (${result})); return server; },`,
  );
  return `export const servers = [\n${lines.join('\n')}\n];\nimport { McpServer } from '${sdk}';\n${imports}`;
}

async function fails(create, Client, meansError: boolean) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: 'test', version: '1' });
  try {
    await create().connect(far);
    await client.connect(near);
    await client.listTools();
    const { isError = false } = await client.callTool({ name: 't', arguments: {} });
    return isError !== meansError;
  } catch {
    return true;
  } finally {
    await client.close();
  }
}

describe.each([
  ['first', FIRST, ['zod/v3', 'zod/v4']],
  ['second', SECOND, ['zod/v4']],
])('the %s generation', (_, { sdk, Client }, zods) => {
  test.each([
    ['results and annotations', '', FORMS],
    ['Valibot and ArkType', OTHER_IMPORTS, OTHER_LIBRARIES],
    ...zods.map((zod): [string, string, Case[]] => [zod, `import { z } from '${zod}';`, SCHEMAS]),
  ])('%s', async (_title, imports, cases) => {
    const code = source(sdk, imports, cases);
    const { servers } = await import(stageInstalled(code).file);
    const reports = lint(code, { files: manifest({ '@modelcontextprotocol/sdk': '1.32.3' }) });
    const disagreements: string[] = [];
    for (const [index, one] of cases.entries()) {
      const faults = Number(await fails(servers[index], Client, one[1].includes('isError: true')));
      const found = reports.filter(({ line }) => line === index + 2).length;
      if (found !== faults) disagreements.push(`${one.join(' → ')}: ${found} reports of ${faults} faults`);
    }
    expect(disagreements).toEqual([]);
  });
});

test('the tables have every annotation and every type of block', () => {
  expect(Object.keys(ANNOTATION_TYPES)).toEqual(Object.keys(ToolAnnotationsSchema.shape));
  expect([...CONTENT_BLOCKS.keys()]).toEqual(ContentBlockSchema.options.map(({ shape }) => shape.type.value));
});
