import { expect, test } from 'vitest';
import { lint, texts } from '../../helpers/lint.ts';
import { dependingOn } from '../../helpers/requests.ts';

const generate = (
  fields: string,
  model = "anthropic('claude-opus-5-5')",
) => `import { generateText } from 'ai'; import { z } from 'zod';
import { anthropic } from '@ai-sdk/anthropic'; const find = { description: 'Finds it.', inputSchema: z.object({}) };
generateText({ model: ${model}, prompt, ${fields} });`;

test.for(["experimental_activeTools: ['find']", "experimental_prepareStep: () => ({ activeTools: ['find'] })"])(
  'version 7 ignores %s',
  (option) => {
    const code = generate(`tools: { find, 'a.b': find }, ${option}`);
    expect(lint(code, dependingOn({ ai: '^6.0.0' }))).toEqual([]);
    expect(texts(lint(code, dependingOn({ ai: '^7.0.0' })))).toEqual(["'a.b'"]);
  },
);

test("a choice that is relaxed for today's model is still forced on a target", () => {
  const code = generate("tools: { find }, toolChoice: 'required'");
  const settings = { targetModels: ['claude-opus-5-6'] };
  expect(texts(lint(code, { ...dependingOn({ ai: '^6.0.0' }), settings }))).toEqual(["'required'"]);
  expect(lint(code, { ...dependingOn({ ai: '^7.0.0' }), settings })).toEqual([]);
});

test("the gateway passes on Anthropic's own tools", () => {
  const search = "anthropic.tools.webSearch_20250305({ userLocation: { type: 'approximate', country: 'Norway' } })";
  expect(texts(lint(generate(`tools: { search: ${search} }`, "'anthropic/claude-opus-5'")))).toEqual(["'Norway'"]);
});

test('a middleware that gets at the prompt may mend it', () => {
  const wrapped = (middleware: string) =>
    generate(
      "messages: [{ role: 'user', content }, { role: 'assistant', content: '{' }]",
      `wrapLanguageModel({ model: anthropic('claude-opus-5'), middleware: ${middleware} })`,
    ).replace('generateText }', 'generateText, wrapLanguageModel }');
  expect(texts(lint(wrapped('logging')))).toEqual(["'assistant'"]);
  expect(lint(wrapped('{ transformParams: ({ params }) => ({ ...params, prompt: trim(params.prompt) }) }'))).toEqual(
    [],
  );
});
