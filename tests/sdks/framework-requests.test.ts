import { expect, test } from 'vitest';
import { lint, texts } from '../helpers/lint.ts';

const AI_SDK =
  "import { generateText, tool } from 'ai'; import { anthropic, createAnthropic } from '@ai-sdk/anthropic'; import { z } from 'zod/v4';";
const OLD = "'claude-3-opus-20240229'";
const generate = (tools: string, model = "anthropic('claude-opus-5')") =>
  `${AI_SDK} generateText({ model: ${model}, prompt, tools: { ${tools} } });`;
const post = (url: string, fields: string) =>
  `fetch('${url}/v1/messages', { method: 'POST', headers, body: JSON.stringify({ max_tokens: 9, messages, ${fields} }) });`;

test.for([
  [generate('', `anthropic(${OLD})`), [OLD]],
  [generate('', `createAnthropic({ baseURL: 'https://llm.example.com' })(${OLD})`), []],
  [post('https://api.anthropic.com', `model: ${OLD}`), [OLD]],
  [post('https://llm.example.com', `model: ${OLD}`), []],
] as const)('a model is retired on the Claude API only: %s', ([code, expected]) => {
  expect(texts(lint(code))).toEqual(expected);
});

test('a framework adds the name and the beta header of a built-in tool itself', () => {
  const computer = 'computer: anthropic.tools.computer_20251124({ displayWidthPx: 8, displayHeightPx: 6, execute })';
  expect(lint(generate(computer))).toEqual([]);
  expect(lint(generate(computer, "anthropic('claude-opus-5-6')"))).toMatchObject([{ rule: 'valid-builtin-tool' }]);
});

test('a strict tool of the AI SDK is checked as it is sent', () => {
  const count =
    "count: tool({ description: 'Counts.', strict: true, inputSchema: z.object({ to: z.number().max(9) }) })";
  const files = { 'package.json': '{ "dependencies": { "ai": "^6.0.0" } }' };
  expect(lint(generate(count), { files })).toMatchObject([{ rule: 'valid-strict-schema', text: 'max(9)' }]);
  expect(lint(generate(count.replace('strict: true, ', '')), { files })).toEqual([]);
});

test('a structured output of LangChain needs no description', () => {
  const code = `import { ChatAnthropic } from '@langchain/anthropic'; import { z } from 'zod/v4';
    new ChatAnthropic({ model: 'claude-opus-5' }).withStructuredOutput(z.object({ to: z.number().max(9) })).invoke(prompt);`;
  expect(lint(code)).toEqual([]);
});
