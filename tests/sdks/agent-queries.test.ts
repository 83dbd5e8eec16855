import { expect, test } from 'vitest';
import { lint, texts } from '../helpers/lint.ts';

const HEAD = "import { query } from '@anthropic-ai/claude-agent-sdk';";
const RETIRED = "'claude-3-5-haiku-20241022'";
const ask = (options: string) =>
  `${HEAD} for await (const one of query({ prompt, options: { ${options} } })) show(one);`;

test.for([
  ask(`model: ${RETIRED}`),
  ask(`model: process.env.MODEL ?? ${RETIRED}, systemPrompt: 'Use the tool find_file.'`),
  ask(`model: 'opus', fallbackModel: ${RETIRED}`),
  ask(`agents: { reviewer: { prompt, model: ${RETIRED} } }`),
  `const { query } = await import('@anthropic-ai/claude-agent-sdk'); query({ options: { model: ${RETIRED} } });`,
  `import { query as sdkQuery } from '@anthropic-ai/claude-agent-sdk'; sdkQuery({ options: { model: ${RETIRED} } });`,
])('a retired model is reported in %s', (code) => {
  expect(lint(code)).toMatchObject([
    { rule: 'no-retired-model', text: RETIRED, suggestions: [code.replace(RETIRED, "'claude-haiku-4-5-20251001'")] },
  ]);
});

test('a slip for an id is reported', () => {
  expect(texts(lint(ask("model: 'claude-sonnet-4.6'")))).toEqual(["'claude-sonnet-4.6'"]);
});

test.for([
  ask("model: 'sonnet'"),
  ask("model: 'claude-sonnet-4-6[1m]'"),
  ask("model: 'claude-opus-4-1-20250805'"),
  ask(`model: ${RETIRED}, env: { ...process.env, ANTHROPIC_BASE_URL: proxy }`),
  `${HEAD} database.query({ options: { model: ${RETIRED} } });`,
])('leaves alone %s', (code) => {
  expect(lint(code)).toEqual([]);
});
