import { expect, test } from 'vitest';
import { lint, texts } from '../../helpers/lint.ts';
import { dependingOn } from '../../helpers/requests.ts';

const HEAD = `import { generateObject, generateText, Output, streamObject } from 'ai'; import { z } from 'zod/v4';
import { anthropic } from '@ai-sdk/anthropic'; import { bedrock } from '@ai-sdk/amazon-bedrock';\n`;
const UNION = 'z.union([z.object({ a: z.string() }), z.object({ b: z.string() })])';
const SONNET = "anthropic('claude-sonnet-4-6')";
const rulesOn = (code: string, ai: string) => lint(HEAD + code, dependingOn({ ai })).map(({ rule }) => rule);

test.for([
  [`streamObject({ model: ${SONNET}, prompt, schema: ${UNION} })`, '^5.0.0'],
  [
    `generateText({ model: bedrock('us.anthropic.claude-sonnet-4-6'), prompt, output: Output.object({ schema: ${UNION} }) })`,
    '^7.0.0',
  ],
  [
    `generateObject({ model: ${SONNET}, prompt, schema: ${UNION}, providerOptions: { anthropic: { structuredOutputMode: 'jsonTool' } } })`,
    '^6.0.0',
  ],
])('checks a schema that goes as a tool: %s', ([code, ai]) => {
  expect(rulesOn(code, ai)).toEqual(['require-object-root']);
});

test.for([
  [`generateObject({ model: ${SONNET}, prompt, schema: ${UNION} })`, '^6.0.0'],
  [`generateObject({ model: ${SONNET}, prompt, output: 'array', schema: ${UNION} })`, '^5.0.0'],
  [`generateObject({ model: 'anthropic/claude-sonnet-4.6', prompt, schema: ${UNION} })`, '^5.0.0'],
])('leaves one that is rewritten or wrapped: %s', ([code, ai]) => {
  expect(rulesOn(code, ai)).toEqual([]);
});

test('checks an output format where the provider is too old to clean it', () => {
  const code = `${HEAD}generateObject({ model: ${SONNET}, prompt, schema: z.object({ n: z.number().max(9) }) });`;
  expect(texts(lint(code, dependingOn({ ai: '^6.0.0', '@ai-sdk/anthropic': '3.0.40' })))).toEqual(['max(9)']);
  expect(lint(code, dependingOn({ ai: '^6.0.0', '@ai-sdk/anthropic': '^3.0.40' }))).toEqual([]);
});

test('reports the call that the library forces for it', () => {
  const code = `${HEAD}generateObject({ model: bedrock('us.anthropic.claude-opus-5-6'), prompt, schema });`;
  expect(lint(code, dependingOn({ ai: '^7.0.0' }))).toMatchObject([
    {
      message:
        '`generateObject()` forces a tool call, which the model "us.anthropic.claude-opus-5-6" does not accept, so the API rejects the request. Set the provider option `structuredOutputMode` to "outputFormat", or update the provider.',
    },
  ]);
});
