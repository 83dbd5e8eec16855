// Each setting on each model, through each real library: a call is reported exactly if what comes of it fails.
import { describe, expect, test } from 'vitest';
import { MODELS } from '../../src/api/models.ts';
import { reportedAndFailing } from '../helpers/traffic.ts';

const IDS = MODELS.filter(({ name, retirement }) => !retirement?.retired || name === 'sonnet-4').map(
  ({ ids }) => ids[0],
);
const USER = "{ role: 'user', content: 'Hi' }";
const PREFILL = `[${USER}, { role: 'assistant', content: '{' }]`;
const SPACED_PREFILL = `[${USER}, { role: 'assistant', content: 'So: ' }]`;
const LATE_SYSTEM = `[{ role: 'system', content: 'Help.' }, ${USER}, { role: 'system', content: 'Be brief.' }]`;

async function expectAgreement(program: Parameters<typeof reportedAndFailing>[0]) {
  const { reported, failing } = await reportedAndFailing(program);
  expect(reported.filter((call) => !failing.includes(call))).toEqual([]);
  expect(failing.filter((call) => !reported.includes(call))).toEqual([]);
  expect(failing.length).toBeGreaterThan(0);
  expect(failing.length).toBeLessThan(program.calls.length);
}

describe.each([
  [6, {}],
  [7, { ai: 'ai-7', '@ai-sdk/anthropic': 'ai-sdk-anthropic-4', '@ai-sdk/amazon-bedrock': 'ai-sdk-bedrock-5' }],
])('version %i of the AI SDK', (_, aliases) => {
  const head = `import { generateObject, generateText, jsonSchema, Output } from 'ai';
    import { anthropic } from '@ai-sdk/anthropic';
    import { createAmazonBedrock } from '@ai-sdk/amazon-bedrock';
    import { createBedrockAnthropic } from '@ai-sdk/amazon-bedrock/anthropic';
    const aws = { region: 'us-east-1', apiKey: 'test' };
    const converse = createAmazonBedrock(aws), invoke = createBedrockAnthropic(aws);`;
  const schema = (keywords: string) =>
    `jsonSchema({ type: 'object', properties: { n: { type: 'number' } }, ${keywords} })`;
  const tools = (keywords = '', strict = false) =>
    `tools: { count: { description: 'Counts.', strict: ${strict}, inputSchema: ${schema(keywords)} } }`;
  const UNION = "anyOf: [{ required: ['n'] }]";

  test.for(['anthropic', 'invoke', 'converse'])('through %s', async (provider) => {
    const thinking = (type: string, effort?: string) =>
      provider === 'converse'
        ? `providerOptions: { bedrock: { reasoningConfig: { ${type}${effort ? `, maxReasoningEffort: '${effort}'` : ''} } } }`
        : `providerOptions: { anthropic: { thinking: { ${type} }${effort ? `, effort: '${effort}'` : ''} } }`;
    const BUDGET = "type: 'enabled', budgetTokens: 2000";
    const settings = [
      'temperature: 0.5',
      'temperature: 0.5, topP: 0.5',
      'maxOutputTokens: 200000',
      `maxOutputTokens: 100, temperature: 0.5, ${thinking(BUDGET)}`,
      thinking("type: 'enabled', budgetTokens: 500"),
      thinking("type: 'disabled'", 'max'),
      thinking("type: 'disabled'"),
      thinking("type: 'adaptive'", 'xhigh'),
      "stopSequences: ['\\n']",
      `${tools()}, toolChoice: 'required'`,
      `${tools()}, toolChoice: 'required', ${thinking(BUDGET)}`,
      tools('', true),
      tools('additionalProperties: false, minProperties: 1', true),
      `output: Output.object({ schema: ${schema('')} })`,
    ];
    const calls = IDS.flatMap((id) => {
      const model = `model: ${provider}('${provider === 'anthropic' ? id : `us.anthropic.${id}`}')`;
      const isTool = provider !== 'anthropic' && /opus-4-[78]|haiku-4-5|4-20250514/.test(id);
      return [
        ...settings.map((setting) => `generateText({ ${model}, prompt: 'Hi', ${setting} })`),
        ...[PREFILL, SPACED_PREFILL, LATE_SYSTEM].map(
          (messages) => `generateText({ ${model}, messages: ${messages} })`,
        ),
        ...(provider === 'converse'
          ? []
          : [`generateText({ ${model}, allowSystemInMessages: true, messages: ${LATE_SYSTEM} })`]),
        `generateObject({ ${model}, prompt: 'Hi', schema: ${schema(isTool ? UNION : '')} })`,
      ];
    });
    // Converse has no place for a system message in the middle, on any model.
    const wanted = provider === 'converse' ? calls.filter((call) => !call.includes(LATE_SYSTEM)) : calls;
    await expectAgreement({ head, calls: wanted, aliases, packages: ['ai', '@ai-sdk/anthropic'] });
  });
});

describe('LangChain', () => {
  const OUTPUT = ".withStructuredOutput({ type: 'object', properties: {} }).invoke('Hi')";

  test('ChatAnthropic', async () => {
    const BUDGET = "thinking: { type: 'enabled', budget_tokens: 2000 }";
    const settings = [
      'temperature: 0.5',
      'temperature: 1',
      'topP: 1',
      'topK: 5',
      'maxTokens: 30000',
      'maxTokens: 200000, streaming: true',
      `maxTokens: 4000, temperature: 1, ${BUDGET}`,
      `maxTokens: 1500, ${BUDGET}`,
      "thinking: { type: 'disabled' }, outputConfig: { effort: 'max' }",
      "thinking: { type: 'adaptive' }",
      "invocationKwargs: { speed: 'fast' }, betas: ['fast-mode-2026-02-01']",
    ];
    const inputs = [
      PREFILL,
      SPACED_PREFILL,
      LATE_SYSTEM,
      "[new HumanMessage('Hi'), new AIMessage('{')]",
      "[['human', 'Hi'], ['ai', '{']]",
    ];
    const calls = IDS.flatMap((id) => {
      const model = (setting = '') => `new ChatAnthropic({ model: '${id}', maxRetries: 0, ${setting} })`;
      return [
        ...settings.map((setting) => `${model(setting)}.invoke('Hi')`),
        ...inputs.map((input) => `${model()}.invoke(${input})`),
        ...['', "thinking: { type: 'between_tools' }"].map((setting) => model(setting) + OUTPUT),
      ];
    });
    const head = `import { ChatAnthropic } from '@langchain/anthropic';
      import { AIMessage, HumanMessage } from '@langchain/core/messages';`;
    await expectAgreement({ head, calls, packages: ['@langchain/anthropic'] });
  });

  test('ChatBedrockConverse', async () => {
    const settings = [
      'temperature: 0.5',
      'temperature: 1, topP: 0.5',
      'maxTokens: 200000',
      "maxTokens: 1500, additionalModelRequestFields: { thinking: { type: 'enabled', budget_tokens: 2000 } }",
    ];
    const calls = IDS.flatMap((id) => {
      const model = (setting = '') => `new ChatBedrockConverse({ ...aws, model: 'us.anthropic.${id}', ${setting} })`;
      return [
        ...settings.map((setting) => `${model(setting)}.invoke('Hi')`),
        `${model()}.invoke(${PREFILL})`,
        model() + OUTPUT,
      ];
    });
    const head = `import { ChatBedrockConverse } from '@langchain/aws';
      const credentials = { accessKeyId: 'a', secretAccessKey: 'b' };
      const aws = { region: 'us-east-1', credentials, maxRetries: 0, clientOptions: { requestHandler, maxAttempts: 1 } };`;
    await expectAgreement({ head, calls, packages: ['@langchain/aws'] });
  });
});

test('the Anthropic SDK', async () => {
  const OLD = "headers: { 'anthropic-version': '2023-06-01' }";
  const body = (fields: string) => `{ model: 'claude-haiku-4-5', max_tokens: 99, messages: [${USER}], ${fields} }`;
  const EDITS = "context_management: { edits: [{ type: 'clear_tool_uses_20250919' }] }";
  const calls = [
    ...[
      'temperature: 1',
      'top_k: 5',
      'max_tokens: 21333',
      'max_tokens: 21334',
      "betas: ['context-1m-2025-08-07']",
      EDITS,
    ].flatMap((fields) => [
      `client.messages.create(${body(fields)})`,
      `client.messages.create(${body(fields)}, { ${OLD} })`,
      `client.messages.create(${body(fields)}, { timeout: 1000 })`,
      `client.messages.parse(${body(fields)})`,
      `client.messages.stream(${body(fields)}).finalMessage()`,
      `client.beta.messages.create(${body(fields)})`,
      `client.beta.messages.toolRunner(${body(`tools: [], ${fields}`)}).runUntilDone()`,
      `client.withOptions({ timeout: 1000 }).messages.create(${body(fields)})`,
      `pinned.messages.create(${body(fields)})`,
    ]),
    `client.beta.messages.create(${body(`${EDITS}, betas: ['context-management-2025-06-27']`)})`,
  ];
  const head = `import Anthropic from '@anthropic-ai/sdk';
    const client = new Anthropic(), pinned = new Anthropic({ defaultHeaders: { 'anthropic-version': '2023-06-01' } });`;
  await expectAgreement({ head, calls, packages: ['@anthropic-ai/sdk'] });
});
