import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { run } from '../../src/cli/run.ts';
import { keysOfPointer } from '../../src/schema/json.ts';
import { toolsOf } from '../helpers/mcp.ts';
import { stageInstalled } from '../helpers/predict.ts';
import { createProject, type Files } from '../helpers/project.ts';
import { lines, send, times, tool } from '../helpers/snippets.ts';
import { predictedAndSent } from '../helpers/wire.ts';

const list = (files: Files, ...args: string[]) =>
  run(['list', ...args], createProject({ 'package.json': '{}', ...files }));
const toolsIn = (files: Files, ...args: string[]) => JSON.parse(list(files, '--json', ...args).output).tools;

const FILES = {
  'tools.ts': lines('export const tools = [', `${tool('find')},`, `{ type: 'bash_20250124', name: 'bash' }];`),
  'ask.ts': lines(`import { tools } from './tools.js';`, send('tools'), send('tools: [tools[0], ...more]')),
  'mcp/server.ts': `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
const server = new McpServer(info);
server.registerTool('ping', { description: text }, handle);`,
  'draft.ts': `import type Anthropic from '@anthropic-ai/sdk'; export const draft = { name: 'draft', description: 'Drafts.', inputSchema: { type: 'object' } };`,
};

test('groups the tools by what offers them, with estimates', () => {
  expect(list(FILES).output).toMatchInlineSnapshot(`
    "Request at ask.ts:2
      - find  tools.ts:2  ~30 tokens
      - bash  tools.ts:3  ~325 tokens
      2 tools, ~355 tokens

    Request at ask.ts:3
      - find  tools.ts:2  ~30 tokens
      1 tool, ~30 tokens, and others that could not be followed

    Server at mcp/server.ts:2
      - ping  mcp/server.ts:3  ~34 tokens, partly unknown
      1 tool, ~34 tokens

    Defined, but not seen to be sent
      - draft  draft.ts:1  ~30 tokens
      1 tool, ~30 tokens

    Tokens are estimated, at 2.5 characters each. The API adds a prompt of a few hundred to a request with tools."
  `);
});

test('--json has each tool once, by file and line', () => {
  const tools = toolsIn(FILES);
  expect(tools.map(({ file, line, name }) => `${file}:${line} ${name}`)).toEqual([
    'draft.ts:1 draft',
    'mcp/server.ts:3 ping',
    'tools.ts:2 find',
    'tools.ts:3 bash',
  ]);
  expect(tools[2]).toEqual({
    name: 'find',
    file: 'tools.ts',
    line: 2,
    library: 'anthropic',
    handler: null,
    tokens: 30,
    definition: { name: 'find', description: 'Does it.', input_schema: { type: 'object' } },
    unknown: [],
  });
  expect(list(FILES, '--json').output).toBe(list(Object.fromEntries(Object.entries(FILES).reverse()), '--json').output);
});

test('a path chooses the tools that are defined or offered there', () => {
  expect(toolsIn(FILES, 'mcp').map(({ name }) => name)).toEqual(['ping']);
  expect(toolsIn(FILES, 'ask.ts').map(({ name }) => name)).toEqual(['find', 'bash']);
});

test('what is not known is marked, and the rest is shown', () => {
  const properties = `{ 'a/b': { enum: ['x', ...more], description: text }, c: { type: 'string', ...rest } }`;
  const [{ name, definition, unknown }] = toolsIn({
    'a.ts': send(`tools: [{ name: \`get_\${kind}\`, input_schema: { type: 'object', properties: ${properties} } }]`),
  });
  expect(name).toBeNull();
  expect(definition.input_schema.properties).toEqual({
    'a/b': { enum: ['x'], description: null },
    c: { type: 'string' },
  });
  expect(unknown).toEqual([
    '/name',
    '/input_schema/properties/a~1b/enum',
    '/input_schema/properties/a~1b/description',
    '/input_schema/properties/c',
  ]);
});

test('a converted tool stands where it is defined, also if its name is a constant', () => {
  const files = {
    'names.ts': `export const NAMES = { find: 'find' };`,
    'find.ts': `import { NAMES } from './names.js';\nexport const find = { name: NAMES.find, description: 'Finds.', schema: { type: 'object' } };`,
    'ask.ts': lines(
      `import { find } from './find.js';`,
      send('tools: [find].map(({ name, description, schema }) => ({ name, description, input_schema: schema }))'),
    ),
  };
  expect(toolsIn(files)).toMatchObject([{ name: 'find', file: 'find.ts', line: 2 }]);
});

test('each tool has the place of its handler, which check counts', () => {
  const files = {
    'ask.ts': lines(
      `const reply = await ${send(`tools: [${tool('find')}, ${tool('book')}]`)}`,
      `for (const block of reply.content) if (block.type === 'tool_use') switch (block.name) {`,
      `  case 'find': find(); break;`,
      `  case 'book': book(); }`,
    ),
    'server.ts': FILES['mcp/server.ts'].replace('handle)', '\n() => ({ content: [] }))'),
  };
  expect(toolsIn(files).map(({ name, handler }) => [name, handler])).toEqual([
    ['book', { file: 'ask.ts', line: 4 }],
    ['find', { file: 'ask.ts', line: 3 }],
    ['ping', { file: 'server.ts', line: 4 }],
  ]);
  expect(list(files).output).toMatch(/- find +ask.ts:1 +handler ask.ts:3 +~30 tokens/);
  expect(run(['check'], createProject(files)).output).toContain('3 tools, 1 request and 3 handlers checked.');
});

test('a breakpoint that the AI SDK may leave out is unknown', () => {
  const cached = (index: number) =>
    `t${index}: { providerOptions: { anthropic: { cacheControl: { type: 'ephemeral' } } } }`;
  const tools = toolsIn({
    'package.json': '{ "dependencies": { "ai": "^6.0.0" } }',
    'ask.ts': `import { anthropic } from '@ai-sdk/anthropic'; import { generateText } from 'ai';
      generateText({ model: anthropic('claude-opus-5'), tools: { ${times(5, cached)} } });`,
  });
  expect(tools.map(({ unknown }) => unknown)).toEqual([[], [], [], [], ['/cache_control']]);
});

test('--model shows the tools of a model that is chosen at run time', () => {
  const files = {
    'ask.ts': "import { streamText } from 'ai'; streamText({ model: settings.model, tools: { find: {} } });",
  };
  expect(list(files).output).toContain('add --model <id>');
  expect(toolsIn(files, '--model', 'claude-opus-5')).toMatchObject([{ name: 'find' }]);
  expect(list(files, '--model', 'claude-opus').status).toBe(2);
});

test('a name stays text', () => {
  const files = { 'a.ts': send(`tools: [${tool(String.raw`a\n\x1b[2J\x9b`)}]`) };
  expect(list(files).output).toContain(String.raw`a\u000a\u001b[2J\u009b`);
  expect(list(files, '--json').output).not.toMatch(/[^\P{Cc}\n]/u);
  expect(toolsIn(files)[0].name).toBe('a\n\x1b[2J\x9b');
});

test('with no tools, it says so', () => {
  expect(list({})).toEqual({ status: 0, output: expect.stringMatching(/^No tools found\./) });
  expect(toolsIn({})).toEqual([]);
});

describe('--json equals what the real library sends, outside what it marks unknown', () => {
  const ZOD = `z.object({ city: z.string().min(2).describe('A city'), days: z.number().int().max(9).optional(),
    unit: z.enum(['c', 'f']).default('c'), tags: z.array(z.object({ id: z.string().regex(/^a/) })).nullable(),
    at: z.string().describe(String(process.pid)) })`;
  const JSON_SCHEMA = `{ type: 'object', properties: { city: { type: 'string' } }, required: ['city'] }`;
  const REQUEST = `model: 'claude-opus-5-5', max_tokens: 9, messages: [{ role: 'user', content: 'Hi' }]`;
  const CACHED = `{ type: 'ephemeral', ttl: '1h' }`;
  const SDK = `import Anthropic from '@anthropic-ai/sdk';`;

  function expectSame(file: string, sent: { name?: string; type?: string }[]) {
    const { tools } = JSON.parse(run(['list', '--json'], path.dirname(file)).output);
    expect(tools.map(({ name }) => name)).toEqual(sent.map(({ name, type }) => name ?? type));
    for (const [index, { definition, unknown }] of tools.entries()) {
      const real = JSON.parse(JSON.stringify(sent[index]));
      for (const pointer of unknown) {
        expect(pointer).toMatch(/^\/input_schema\/properties\/at\b/);
        const keys = keysOfPointer(pointer);
        for (const whole of [real, definition]) {
          keys.slice(0, -1).reduce((value, key) => value[key], whole)[keys.at(-1)] = '?';
        }
      }
      expect(definition).toEqual(real);
    }
  }

  test.for([
    [
      "Anthropic's SDK",
      `${SDK} import { z } from 'zod';
      await new Anthropic().messages.create({ ${REQUEST}, tools: [
        { name: 'a', description: 'A.', input_schema: z.toJSONSchema(${ZOD}), cache_control: { type: 'ephemeral' } },
        { type: 'web_search_20250305', name: 'web_search', max_uses: 2 }] });`,
    ],
    [
      'its helpers',
      `${SDK} import { z } from 'zod';
      import { betaZodTool } from '@anthropic-ai/sdk/helpers/beta/zod'; import { betaTool } from '@anthropic-ai/sdk/helpers/beta/json-schema';
      await new Anthropic().beta.messages.toolRunner({ ${REQUEST}, tools: [
        betaZodTool({ name: 'a', description: 'A.', inputSchema: ${ZOD}, run: () => '' }),
        betaTool({ name: 'b', description: 'B.', inputSchema: ${JSON_SCHEMA}, run: () => '' })] });`,
    ],
    [
      'the AI SDK',
      `import { anthropic } from '@ai-sdk/anthropic'; import { generateText, jsonSchema, tool } from 'ai'; import { z } from 'zod';
      await generateText({ model: anthropic('claude-opus-5-5'), prompt: 'Hi', tools: {
        a: tool({ description: 'A.', inputSchema: ${ZOD} }),
        b: tool({ inputSchema: jsonSchema(${JSON_SCHEMA}), providerOptions: { anthropic: { deferLoading: true } } }) } });`,
    ],
    [
      'the AI SDK while it streams, with breakpoints in both spellings',
      `import { anthropic } from '@ai-sdk/anthropic'; import { streamText, jsonSchema } from 'ai';
      const inputSchema = jsonSchema(${JSON_SCHEMA});
      await streamText({ model: anthropic('claude-opus-5-5'), prompt: 'Hi', onError() {}, tools: {
        a: { inputSchema, providerOptions: { anthropic: { cacheControl: ${CACHED} } } },
        b: { inputSchema, providerOptions: { anthropic: { cache_control: ${CACHED}, eagerInputStreaming: false } } } } }).consumeStream();`,
    ],
    [
      "the AI SDK's provider for InvokeModel",
      `import { createBedrockAnthropic } from '@ai-sdk/amazon-bedrock/anthropic'; import { generateText, jsonSchema } from 'ai';
      await generateText({ model: createBedrockAnthropic({ region: 'us-east-1', apiKey: 'test' })('us.anthropic.claude-sonnet-4-6'), prompt: 'Hi', tools: {
        a: { inputSchema: jsonSchema(${JSON_SCHEMA}), providerOptions: { anthropic: { cacheControl: ${CACHED}, eagerInputStreaming: true } } } } });`,
    ],
    [
      'a stored agent',
      `${SDK} await new Anthropic().beta.agents.create({ name: 'a', model: 'claude-opus-5-5', tools: [
        { type: 'custom', name: 'a', description: 'A.', input_schema: ${JSON_SCHEMA}, permission_policy: { type: 'auto' } },
        { type: 'agent_toolset_20260401' }] });`,
    ],
    [
      "OpenAI's client",
      `import OpenAI from 'openai';
      await new OpenAI({ baseURL: 'https://openrouter.ai/api/v1', apiKey: 'test' }).chat.completions.create({ ${REQUEST}, tools: [
        { type: 'function', function: { name: 'a', description: 'A.', parameters: ${JSON_SCHEMA} } }] });`,
    ],
    [
      'LangChain',
      `import { ChatAnthropic, tools } from '@langchain/anthropic'; import { tool } from '@langchain/core/tools'; import { z } from 'zod';
      await new ChatAnthropic({ model: 'claude-opus-5-5', maxTokens: 9 }).bindTools([
        tool(() => '', { name: 'a', description: 'A.', schema: ${ZOD} }),
        { name: 'b', input_schema: ${JSON_SCHEMA} },
        tools.webSearch_20250305({ maxUses: 1, cacheControl: ${CACHED}, strict: true })]).invoke('Hi');`,
    ],
    [
      'Bedrock',
      `import { BedrockRuntime } from '@aws-sdk/client-bedrock-runtime';
      const client = new BedrockRuntime({ region: 'us-east-1', credentials: { accessKeyId: 'test', secretAccessKey: 'test' }, maxAttempts: 1, requestHandler });
      await client.converse({ modelId: 'us.anthropic.claude-opus-5-5', toolConfig: { tools: [
        { toolSpec: { name: 'a', description: 'A.', strict: true, inputSchema: { json: ${JSON_SCHEMA} } } }] } });`,
    ],
  ])('%s', async ([, code]) => {
    expectSame(stageInstalled(code).file, (await predictedAndSent(code)).sent.tools);
  });

  const registering = (sdk: string, zod: string) => `import { McpServer } from '${sdk}'; import { z } from '${zod}';
    export const server = new McpServer({ name: 'a', version: '1' });
    server.registerTool('a', { title: 'T', description: 'A.', inputSchema: ${ZOD} }, () => {});
    server.registerTool('b', {}, () => {});`;

  test.for([
    ['the MCP SDK with zod 3', registering('@modelcontextprotocol/sdk/server/mcp.js', 'zod/v3')],
    ['the MCP SDK with zod 4', registering('@modelcontextprotocol/sdk/server/mcp.js', 'zod/v4')],
    ['its second generation', registering('@modelcontextprotocol/server', 'zod/v4')],
    [
      'the Agent SDK',
      `import { createSdkMcpServer, tool } from '@anthropic-ai/claude-agent-sdk'; import { z } from 'zod';
      export const server = createSdkMcpServer({ name: 'a', tools: [tool('a', 'A.', ${ZOD}.shape, () => {})] }).instance;`,
    ],
  ])('%s', async ([, code]) => {
    const { file } = stageInstalled(code);
    const listed = await toolsOf((await import(file)).server);
    expectSame(
      file,
      listed.map(({ schema, ...rest }) => ({ ...rest, input_schema: schema })),
    );
  });
});
