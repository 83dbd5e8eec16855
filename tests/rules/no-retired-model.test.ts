import { expect, test } from 'vitest';
import { forRule, texts } from '../helpers/lint.ts';
import { sendWithSdk } from '../helpers/snippets.ts';

const { lint, lintAll } = forRule('no-retired-model');
const OLD = "'claude-3-5-haiku-20241022'";

test('reports a request without tools, and suggests the replacement', () => {
  expect(lint(sendWithSdk('', { model: OLD }))).toEqual([
    {
      rule: 'no-retired-model',
      line: 3,
      text: OLD,
      message:
        'The model "claude-3-5-haiku-20241022" was retired from the Claude API on 2026-02-19. Move to "claude-haiku-4-5", or another current model.',
      suggestions: [sendWithSdk('', { model: "'claude-haiku-4-5'" })],
    },
  ]);
});

test.for([
  ['a default', { model: `process.env.MODEL ?? ${OLD}` }],
  ['an entry of a table', { model: 'MODELS[tier]', before: `const MODELS = { fast: ${OLD}, deep: 'claude-opus-5' };` }],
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
    { model: OLD, client: 'cloud', before: 'declare const cloud: AnthropicFoundry;' },
  ],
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
  expect(
    texts(lint(sendWithSdk('', { model: 'chosen' }), { settings: { targetModels: ['claude-opus-4-1'] } })),
  ).toEqual(['model']);
});

test('leaves the requests of a test alone', () => {
  expect(lint(sendWithSdk('', { model: OLD }), { file: 'chat.test.ts' })).toEqual([]);
});
