import { expect, test } from 'vitest';
import { forRule, texts } from '../helpers/lint.ts';
import { ask } from '../helpers/requests.ts';

const { lint } = forRule('valid-model-id');

test.for([
  ['claude-sonnet-4-6-20250514', 'claude-sonnet-4-6'],
  ['claude-sonnet-4.6', 'claude-sonnet-4-6'],
  ['claude-haiku-4.5', 'claude-haiku-4-5'],
  ['claude-haiku-4-5-20250929', 'claude-haiku-4-5-20251001'],
  ['claude-opus-5-latest', 'claude-opus-5'],
  ['claude-4-6-opus', 'claude-opus-4-6'],
  ['claude-sonet-5-5', 'claude-sonnet-5-5'],
  ['Claude_Opus_5', 'claude-opus-5'],
])('%s is a slip for %s', ([model, right]) => {
  expect(lint(ask('', { model }))).toEqual([
    {
      rule: 'valid-model-id',
      line: 2,
      text: `'${model}'`,
      message: `The Claude API has no model "${model}", so the API rejects the request. Did you mean "${right}"?`,
      suggestions: [ask('', { model: right })],
    },
  ]);
});

test('suggests no retired model', () => {
  expect(lint(ask('', { model: 'claude-3-5-sonnet' }))).toMatchObject([
    {
      message:
        'The Claude API has no model "claude-3-5-sonnet", so the API rejects the request. The nearest, "claude-3-5-sonnet-20241022", is retired, so move to a current model.',
      suggestions: [],
    },
  ]);
});

test.for([
  'claude-opus-5-7',
  'claude-haiku-5-6-20270301',
  'claude-lyric-5',
  'claude-opus-5-5-fast',
  'claude-opus-5-preview',
  'claude-3-5-haiku-latest',
  'anthropic/claude-sonnet-4.6',
  'claude-haiku-4-5@20251001',
])('is silent on %s', (model) => {
  expect(lint(ask('', { model }))).toEqual([]);
});

test.for([
  ['a gateway', "new Anthropic({ baseURL: 'https://llm.example.com' })", ''],
  ['a deployment on Foundry', 'new Foundry()', "import Foundry from '@anthropic-ai/foundry-sdk';"],
  ['Vertex', 'new Vertex()', "import Vertex from '@anthropic-ai/vertex-sdk';"],
])('%s has names of its own', ([, client, before]) => {
  expect(lint(ask('', { model: 'claude-sonnet-4.6', call: `${client}.messages.create`, before }))).toEqual([]);
});

test('an id of the settings is no slip', () => {
  const settings = { models: { 'claude-sonnet-4.6': { like: 'claude-sonnet-4-6' } } };
  expect(lint(ask('', { model: 'claude-sonnet-4.6' }), { settings })).toEqual([]);
});

test("checks a framework's provider, but not its gateway", () => {
  const code = `import { generateText, gateway } from 'ai'; import { anthropic } from '@ai-sdk/anthropic';
    generateText({ model: anthropic('claude-opus-4.8'), prompt }); generateText({ model: gateway('anthropic/claude-opus-4.7'), prompt });`;
  expect(texts(lint(code))).toEqual(["'claude-opus-4.8'"]);
});
