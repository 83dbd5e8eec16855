import { describe, expect, test } from 'vitest';

import { lint, texts } from '../helpers/lint.ts';

const DOTTED = "{ 'a.b': { description: 'A.', inputSchema: z.object({}) } }";
const HEAD = `import { generateText, gateway } from 'ai'; import { openai } from '@ai-sdk/openai'; import { z } from 'zod';
import { tool } from '@langchain/core/tools'; import { initChatModel } from 'langchain';
import { ConverseCommand } from '@aws-sdk/client-bedrock-runtime';\n`;
const generate = (model: string, tools = DOTTED) =>
  `${HEAD}export const run = (model, id) => generateText({ model: ${model}, prompt, tools: ${tools} });`;
const bind = (model: string) =>
  `${HEAD}export const run = async (model, id) => ${model}.bindTools([tool(run, { name: 'a.b', description: 'A.', schema })]);`;
const beside = (code: string) => ({ files: { 'models.ts': code } });
const PROVIDER = beside("export { anthropic } from '@ai-sdk/anthropic';");
const PICKER = beside("export const MODELS = [{ id: 'openai/gpt-5' }, { id: 'anthropic/claude-sonnet-4.6' }];");

describe('a model that is chosen at run time', () => {
  test.for([
    ["beside Anthropic's provider", generate('model'), PROVIDER],
    ['beside a list that offers Claude', generate('gateway(id)'), PICKER],
    ['as a string from the environment', generate('process.env.MODEL'), PICKER],
    ['in LangChain', bind('model'), beside("import '@langchain/anthropic';")],
    [
      'by its name in LangChain',
      bind('(await initChatModel(id))'),
      beside("export const IDS = ['gpt-5', 'claude-opus-5'];"),
    ],
    ['with tools on some paths only', generate('model', `canCall ? ${DOTTED} : undefined`), PROVIDER],
  ] as const)('counts as Claude %s', ([, code, options]) => {
    expect(lint(code, options)).toMatchObject([
      { text: "'a.b'", message: expect.stringContaining('so the request fails when sent to Claude.') },
    ]);
  });

  test.for([
    ['in a project without Claude', generate('model'), {}],
    [
      'where only a comment names it',
      generate('model'),
      beside("// import '@ai-sdk/anthropic'; 'anthropic/claude-opus-5'"),
    ],
    [
      "where Claude's only id is for Anthropic's SDK",
      generate('model'),
      beside("export const MODEL = 'claude-opus-5';"),
    ],
    ['from the provider of another vendor', generate('openai(id)'), PROVIDER],
    ["with another vendor's prefix", generate('gateway(`openai/${id}`)'), PICKER],
    ['with tools that depend on the provider', generate('model', `kind === 'openai' ? ${DOTTED} : {}`), PROVIDER],
    [
      'behind a flag that tests the provider',
      `${HEAD}const other = id.startsWith('gpt'); if (other) generateText({ model, tools: ${DOTTED} });`,
      PROVIDER,
    ],
  ] as const)('does not count %s', ([, code, options]) => {
    expect(lint(code, options)).toEqual([]);
  });

  test('counts on Bedrock beside a list that offers Claude', () => {
    const spec = "{ toolSpec: { name: 'a', description: 'A.', inputSchema: { json: { type: 'object' } } } }";
    const code = `${HEAD}new ConverseCommand({ modelId, messages, toolConfig: { tools: [${spec}], toolChoice: 'auto' } });`;
    expect(texts(lint(code, beside("export const IDS = ['us.anthropic.claude-opus-5'];")))).toEqual(["'auto'"]);
    expect(lint(code)).toEqual([]);
  });

  test('counts in any project that has target models, and is held against them', () => {
    const settings = { targetModels: ['claude-opus-5-6'] };
    expect(texts(lint(generate('model'), { settings }))).toEqual(["'a.b'"]);
    const code = `${HEAD}export const run = (model) => generateText({ model, messages: [question, { role: 'assistant', content: '{' }] });`;
    expect(lint(code, { settings })).toMatchObject([{ rule: 'no-unsupported-parameter' }]);
  });
});

test.for([
  ['model && model.bindTools', ["'a.b'"]],
  ["typeof model.bindTools === 'function'", ["'a.b'"]],
  ["model._llmType() === 'openai'", []],
] as const)('a model from a factory of the same file, under the test %s', ([condition, expected]) => {
  const code = `${HEAD}import { ChatAnthropic } from '@langchain/anthropic'; import { ChatOpenAI } from '@langchain/openai';
    const model = id.startsWith('claude') ? new ChatAnthropic({ model: id }) : new ChatOpenAI({ model: id });
    if (${condition}) model.bindTools([tool(run, { name: 'a.b', description: 'A.', schema })]);`;
  expect(texts(lint(code))).toEqual(expected);
});
