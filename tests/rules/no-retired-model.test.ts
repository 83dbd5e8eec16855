import { describe, expect, test } from 'vitest';
import { MODELS } from '../../src/api/models.ts';
import { forRule, lint as lintWithAll, texts } from '../helpers/lint.ts';
import { sendWithSdk } from '../helpers/snippets.ts';

const { lint, lintAll } = forRule('no-retired-model');
const OLD = "'claude-3-5-haiku-20241022'";
const TABLE = `const MODELS = { fast: ${OLD}, deep: 'claude-opus-5' };`;

test('reports a request without tools, and suggests the replacement', () => {
  expect(lint(sendWithSdk('', { model: OLD }))).toEqual([
    {
      rule: 'no-retired-model',
      line: 3,
      text: OLD,
      message:
        'The model "claude-3-5-haiku-20241022" was retired on 2026-02-19, so the API rejects the request. Move to "claude-haiku-4-5-20251001".',
      suggestions: [sendWithSdk('', { model: "'claude-haiku-4-5-20251001'" })],
    },
  ]);
});

test.for([
  ['a default', { model: `process.env.MODEL ?? ${OLD}` }],
  ['a known row of a table', { model: 'MODELS.fast', before: TABLE }],
  ['the row of a default key', { model: "MODELS[tier ?? 'fast']", before: TABLE }],
  ["a table's only row for Claude", { model: 'MODELS[vendor]', before: `const MODELS = { a: ${OLD}, b: 'gpt-5' };` }],
  [
    'a test that the default passes',
    { model: 'id', before: `const id = process.env.ID ?? ${OLD}; if (id.startsWith('claude'))` },
  ],
  ['a guard against no model', { model: 'id', before: `const id = process.env.ID ?? ${OLD}; if (id)` }],
  [
    'Foundry',
    { model: OLD, client: 'new Foundry({ baseURL })', before: "import Foundry from '@anthropic-ai/foundry-sdk';" },
  ],
  ['Claude Platform on AWS', { model: OLD, client: 'new Aws()', before: "import Aws from '@anthropic-ai/aws-sdk';" }],
  ['one branch', { model: `cheap ? ${OLD} : 'claude-opus-5'` }],
  ['an unknown client', { model: OLD, client: 'client' }],
  ["the SDK's own variable", { model: OLD, client: 'new Anthropic({ baseURL: process.env.ANTHROPIC_BASE_URL })' }],
] as const)('reports it with %s', ([, options]) => {
  expect(texts(lint(sendWithSdk('', options)))).toEqual([OLD]);
});

test.for([
  ['a current model', { model: "'claude-opus-5'" }],
  ['one whose date is only announced', { model: "'claude-opus-4-5'" }],
  ['an unlisted id', { model: "'claude-3-9-haiku'" }],
  ['a Bedrock id', { model: "'us.anthropic.claude-3-5-haiku-20241022-v1:0'" }],
  ['a Vertex id', { model: "'claude-3-5-haiku@20241022'" }],
  ["a gateway's id", { model: "'anthropic/claude-3.5-haiku'" }],
  ['a gateway', { model: OLD, client: "new Anthropic({ baseURL: 'https://llm.example.com' })" }],
  [
    'a Vertex client',
    {
      model: "'claude-sonnet-4-5'",
      client: 'new AnthropicVertex()',
      before: "import { AnthropicVertex } from '@anthropic-ai/vertex-sdk';",
    },
  ],
  [
    'a client that is only known by its type',
    {
      model: OLD,
      client: 'cloud',
      before: "import type { AnthropicVertex } from '@anthropic-ai/vertex-sdk'; declare const cloud: AnthropicVertex;",
    },
  ],
  [
    "an unknown client, where the project's has an address of its own",
    { model: OLD, client: 'injected', before: 'export const own = new Anthropic({ baseURL: process.env.PROXY });' },
  ],
  ['one row of a table', { model: 'MODELS[tier]', before: TABLE }],
  ['a table that is not used', { before: `export const PRICES = { [${OLD}]: 1 };` }],
  ['an id that is replaced', { model: `wanted === ${OLD} ? 'claude-haiku-4-5' : wanted` }],
] as const)('is silent on %s', ([, options]) => {
  expect(lint(sendWithSdk('', options))).toEqual([]);
});

test('reports an imported id once, where it is written', () => {
  const request = 'client.messages.create({ model: MODEL, max_tokens: 9, messages });';
  const files = { 'config.ts': `export const MODEL = ${OLD};` };
  expect(lintAll(`import { MODEL } from './config.ts';\n${request}\n${request}`, { files })).toMatchObject([
    { file: 'config.ts', line: 1, text: OLD },
  ]);
});

test('a private id does not retire with the model that it is like', () => {
  const settings = { models: { 'acme-fast': { like: 'claude-3-5-haiku-latest' } } };
  expect(lint(sendWithSdk('', { model: "'acme-fast'" }), { settings })).toEqual([]);
});

test('reports a retired target model on the key', () => {
  const settings = { targetModels: ['claude-opus-4-1'] };
  expect(lint(sendWithSdk('', { model: 'chosen' }), { settings })).toMatchObject([
    {
      text: 'model',
      message:
        'The target model "claude-opus-4-1" of this request was retired on 2026-08-05. Take it out of `targetModels`.',
    },
  ]);
});

test('leaves the requests of a test alone', () => {
  expect(lint(sendWithSdk('', { model: OLD }), { file: 'chat.test.ts' })).toEqual([]);
});

test("reports a wrapper's default where it stands, though only some calls leave it", () => {
  const files = {
    'ask.ts': `export const ask = (model = ${OLD}) => client.messages.create({ model, max_tokens: 9, messages });`,
  };
  const reports = lintAll("import { ask } from './ask.ts'; ask(); ask(); ask('claude-opus-5');", { files });
  expect(reports).toMatchObject([{ file: 'ask.ts', text: OLD }]);
});

test.for([
  ['^1.6.0', 'claude-sonnet-4-5-20250929'],
  ['1.2.0', 'claude-3-5-sonnet-latest'],
  ['^0.3.0', 'claude-2.1'],
  ['^2.0.0', undefined],
])('knows the default of LangChain %s', ([range, id]) => {
  const files = { 'package.json': JSON.stringify({ dependencies: { '@langchain/anthropic': range } }) };
  const code =
    "import { ChatAnthropic } from '@langchain/anthropic';\nnew ChatAnthropic({ maxTokens: 9 }).invoke('Hi');";
  const message = expect.stringContaining(
    `\`new ChatAnthropic()\` has no \`model\`, and its default "${id}" was retired`,
  );
  expect(lint(code, { files })).toMatchObject(id ? [{ line: 2, message, suggestions: [] }] : []);
});

describe('the replacement', () => {
  const SONNET = "'claude-sonnet-4-5'";
  const TOOLS = "tools: [{ name: 'a', description: 'Does it.', input_schema: { type: 'object' } }]";
  const SETTINGS = [
    ['temperature: 0.2', '`temperature`'],
    ['top_k: options.topK', '`top_k`'],
    ["max_tokens: 4000, thinking: { type: 'enabled', budget_tokens: 2000 }", 'a thinking budget'],
    ["thinking: { type: 'disabled' }", 'thinking of type "disabled"'],
    ["messages: [{ role: 'user', content: 'Hi' }, { role: 'assistant', content: '{' }]", 'a prefill'],
    [`${TOOLS}, tool_choice: { type: 'any' }`, 'a forced tool call'],
    [
      "betas: ['computer-use-2025-01-24'], tools: [{ type: 'computer_20250124', name: 'computer', display_width_px: 8, display_height_px: 6 }]",
      '`computer_20250124`',
    ],
  ];

  test.for(SETTINGS)('is not suggested where it refuses %s', ([fields, setting]) => {
    expect(lint(sendWithSdk(fields, { model: SONNET }))).toMatchObject([
      {
        message: `The model "claude-sonnet-4-5" was retired on 2026-11-30, so the API rejects the request. Move to "claude-sonnet-5-5", which refuses ${setting} here.`,
        suggestions: [],
      },
    ]);
  });

  test('is held against every request that shares the id, in any file', () => {
    const ask = (fields: string) =>
      `import { MODEL } from './main.ts'; client.messages.create({ model: MODEL, max_tokens: 9, messages, ${fields} });`;
    const files = { 'a.ts': ask(''), 'b.ts': ask('temperature: 0'), 'c.ts': ask("thinking: { type: 'disabled' }") };
    expect(lint(`export const MODEL = ${SONNET};`, { files })).toMatchObject([
      {
        message: expect.stringContaining('refuses `temperature` and thinking of type "disabled" here'),
        suggestions: [],
      },
    ]);
  });

  test('is suggested where a framework drops what it would refuse', () => {
    const code = `import { generateText } from 'ai'; import { anthropic } from '@ai-sdk/anthropic';
      generateText({ model: anthropic(${SONNET}), temperature: 0, prompt });`;
    expect(lint(code)[0].suggestions).toEqual([code.replace('4-5', '5-5')]);
  });

  test.for(MODELS.filter(({ retirement }) => retirement?.retired).map(({ ids }) => ids[0]))(
    'of %s leaves no error',
    (id) => {
      const requests = ['', TOOLS, ...SETTINGS.map(([fields]) => fields)].map(
        (fields) => `client.beta.messages.create({ model: '${id}', max_tokens: 99, messages, ${fields} });`,
      );
      const code = ["import Anthropic from '@anthropic-ai/sdk'; const client = new Anthropic();", ...requests].join(
        '\n',
      );
      const suggested = lint(code).flatMap(({ line, suggestions }) =>
        suggestions.map((one) => one.split('\n')[line - 1]),
      );
      expect(suggested.length).toBeGreaterThan(1);
      expect(lintWithAll([code.split('\n')[0], ...suggested].join('\n'))).toEqual([]);
    },
  );
});

test("LangChain's default does not count where the model is set afterwards", () => {
  const code =
    "import { ChatAnthropic } from '@langchain/anthropic'; const llm = new ChatAnthropic(); llm.model = chosen;";
  expect(lint(code)).toEqual([]);
});

test('reports an id that the program cuts out of a longer one where that is written', () => {
  const before = "const full = 'anthropic/claude-3-5-haiku-20241022';";
  expect(lint(sendWithSdk('', { before, model: "full.slice(full.indexOf('/') + 1)" }))).toMatchObject([
    { text: "'anthropic/claude-3-5-haiku-20241022'", suggestions: [] },
  ]);
});
