import { describe, expect, test } from 'vitest';
import { lintAll, fix, lint, texts, type Options } from '../../helpers/lint.ts';
import { predictedAndSent } from '../../helpers/wire.ts';

const IMPORTS = `import { anthropic, createAnthropic } from '@ai-sdk/anthropic';
import { createAmazonBedrock } from '@ai-sdk/amazon-bedrock'; import { createBedrockAnthropic } from '@ai-sdk/amazon-bedrock/anthropic';
import { createProviderRegistry, customProvider, dynamicTool, generateText, jsonSchema, streamText, tool, ToolLoopAgent, wrapLanguageModel, zodSchema } from 'ai';
import { z } from 'zod';
const aws = { region: 'us-east-1', apiKey: 'test' }, bedrock = createAmazonBedrock(aws);
const forecast = tool({ description: 'Gives the forecast.', inputSchema: z.object({ city: z.string() }) });`;
const OTHERS = `import { openai, createOpenAI } from '@ai-sdk/openai'; import { google } from '@ai-sdk/google';`;
const SONNET = "anthropic('claude-sonnet-4-6')";

function call(model: string, fields: string, before = '') {
  return `${IMPORTS}\n${before}\nawait generateText({ model: ${model}, prompt: 'Hi',\n${fields} });`;
}

function lintWith(code: string, { version = 6, ...options }: Options & { version?: number } = {}) {
  const dependencies = { ai: `^${version}.0.0`, zod: version === 4 ? '^3.25.0' : '^4.0.0' };
  return lint(code, { ...options, files: { 'package.json': JSON.stringify({ dependencies }), ...options.files } });
}

describe('agrees with the real library', { timeout: 60_000 }, () => {
  const TOOLS = `tools: { forecast,
    tides: dynamicTool({ description: 'Tides.', strict: true, inputSchema: jsonSchema({ type: 'object', properties: { port: { type: 'string' } } }) }),
    ['wind' + '_speed']: { description: 'Wind.', inputSchema: zodSchema(z.object({ at: z.tuple([z.number(), z.number()]).optional() })) } }`;
  const MODELS = [
    SONNET,
    "anthropic('claude-sonnet-4-20250514')",
    "anthropic('claude-opus-5-5')",
    "anthropic.languageModel('claude-opus-5-6')",
    "anthropic('claude-fable-5-2')",
    "anthropic('claude-mythos-5-2')",
    "bedrock('us.anthropic.claude-opus-5-5')",
    "bedrock('anthropic.claude-opus-4-6-v1')",
    "createBedrockAnthropic(aws)('us.anthropic.claude-sonnet-5-5')",
    "createBedrockAnthropic(aws)('us.anthropic.claude-sonnet-4-6')",
    "createProviderRegistry({ anthropic, bedrock }).languageModel('anthropic:claude-haiku-4-5')",
  ];
  const CHOICES = ["'auto'", "'required'", "{ type: 'tool', toolName: 'tides' }"];

  test.each(MODELS.flatMap((model) => CHOICES.map((choice) => [model, choice])))('%s, %s', async (model, choice) => {
    const { predicted, sent } = await predictedAndSent(call(model, `${TOOLS}, toolChoice: ${choice}`));
    expect(predicted).toEqual(sent);
    expect(sent?.tools).not.toHaveLength(0);
  });

  test.each([
    `${TOOLS}, toolChoice: 'auto', activeTools: ['tides', 'absent']`,
    `${TOOLS}, toolChoice: 'required', activeTools: []`,
    `tools: {}, toolChoice: 'required'`,
    `${TOOLS}, toolChoice: 'none'`,
    `${TOOLS}, toolChoice: 'required', providerOptions: { anthropic: { thinking: { type: 'enabled', budgetTokens: 2000 } } }`,
    `${TOOLS}, prepareStep: () => ({ toolChoice: 'required', activeTools: ['forecast'] })`,
    `toolChoice: 'auto', tools: { search: anthropic.tools.webSearch_20250305({ maxUses: 2, blockedDomains: [] }), find: anthropic.tools.toolSearchBm25_20251119(),
      screen: anthropic.tools.computer_20251124({ displayWidthPx: 800, displayHeightPx: 600 }), edit: anthropic.tools.textEditor_20250728({ maxCharacters: 9 }) }`,
    `toolChoice: 'auto', tools: { a: tool({ inputSchema: z.object({ n: z.number() }), inputExamples: [{ input: { n: 1 } }],
      providerOptions: { anthropic: { deferLoading: true, allowedCallers: ['direct'] } } }) }`,
  ])('%s', async (fields) => {
    const { predicted, sent } = await predictedAndSent(call(SONNET, fields));
    expect(sent).toBeDefined();
    expect(predicted).toEqual(sent);
  });

  test.each([
    "tools: { a: tool({ inputSchema: { type: 'object' } }) }",
    'tools: { a: tool({ inputSchema: { city: z.string() } }) }',
    "tools: { forecast }, toolChoice: 'any'",
  ])('fails before sending, and is reported: %s', async (fields) => {
    const code = call(SONNET, fields);
    expect((await predictedAndSent(code)).sent).toBeUndefined();
    expect(lintWith(code).filter(({ message }) => message.includes('as its library expects'))).toHaveLength(1);
  });

  test('sends no parameters that are given as `parameters`', async () => {
    const { sent } = await predictedAndSent(
      call(SONNET, 'tools: { a: tool({ parameters: z.object({ b: z.string() }) }) }'),
    );
    expect(sent?.tools).toEqual([
      { name: 'a', input_schema: { type: 'object', properties: {}, additionalProperties: false } },
    ]);
  });
});

describe('models', () => {
  const BAD = "tools: { 'get.forecast': forecast }";

  test.each([
    SONNET,
    'anthropic(process.env.MODEL)',
    "createAnthropic({ apiKey })('claude-opus-4-6')",
    "createAnthropic({ baseURL })('claude-opus-4-6')",
    "bedrock('global.anthropic.claude-sonnet-5')",
    "bedrock(process.env.MODEL ?? 'global.anthropic.claude-sonnet-5')",
    "vertexAnthropic('claude-opus-4-6')",
    "'anthropic/claude-sonnet-4.6'",
    "createOpenRouter({ apiKey }).chat('anthropic/claude-sonnet-4.6')",
    "createOpenAI({ baseURL: 'https://openrouter.ai/api/v1' })('anthropic/claude-sonnet-4.6')",
    `wrapLanguageModel({ model: ${SONNET}, middleware })`,
    `customProvider({ languageModels: { smart: ${SONNET}, fast: openai('gpt-5') } }).languageModel('smart')`,
    `customProvider({ languageModels: { smart: ${SONNET}, fast: openai('gpt-5') } }).languageModel(chosen)`,
    'createProviderRegistry({ anthropic, openai }).languageModel(chosen)',
    `cheap ? openai('gpt-5') : ${SONNET}`,
  ])('checks tools for %s', (model) => {
    const before = `${OTHERS} import { vertexAnthropic } from '@ai-sdk/google-vertex/anthropic'; import { createOpenRouter } from '@openrouter/ai-sdk-provider';`;
    expect(texts(lintWith(call(model, BAD, before)))).toEqual(["'get.forecast'"]);
  });

  test.each([
    "openai('gpt-5')",
    "google('gemini-2.5-pro')",
    "'openai/gpt-5'",
    "bedrock('amazon.nova-pro-v1:0')",
    'bedrock(process.env.MODEL)',
    "createAnthropic({ baseURL })('kimi-k2')",
    'createAnthropic({ baseURL })(process.env.MODEL)',
    `customProvider({ languageModels: { smart: ${SONNET}, fast: openai('gpt-5') } }).languageModel('fast')`,
    'createProviderRegistry({ anthropic, openai }).languageModel(`openai:${id}`)',
    'chosen',
  ])('leaves tools for %s alone', (model) => {
    const tools =
      "tools: { 'a.b': tool({ name: 'c.d', parameters: z.union([z.string(), z.date()]) }) }, toolChoice: 'any'";
    expect(lintWith(call(model, tools, OTHERS))).toEqual([]);
  });

  test('with several providers, reports only what is on the path of Claude', () => {
    const model = `provider === 'anthropic' ? ${SONNET} : openai('gpt-5')`;
    const linted = (fields: string) => texts(lintWith(call(model, fields, OTHERS)));
    expect(linted("tools: provider === 'anthropic' ? { 'a.b': forecast } : { 'c.d': forecast }")).toEqual(["'a.b'"]);
    expect(linted("tools: provider === 'openai' ? { 'c.d': forecast } : { forecast }")).toEqual([]);
    expect(
      linted("tools: { a: tool({ description: 'A.', inputSchema: z.object({ b: gpt ? z.date() : z.string() }) }) }"),
    ).toEqual([]);
    const branch = `${IMPORTS}${OTHERS} const model = ${model};
      if (provider === 'openai') generateText({ model, ${BAD} });`;
    expect(lintWith(branch)).toEqual([]);
  });

  test('reports a retired model, unless the address is not that of the API', () => {
    expect(texts(lintWith(call("anthropic('claude-3-opus-20240229')", '')))).toEqual(["'claude-3-opus-20240229'"]);
    expect(lintWith(call("createAnthropic({ baseURL })('claude-3-opus-20240229')", ''))).toEqual([]);
  });
});

describe('tools', () => {
  test.each([
    `streamText({ model: ${SONNET}, tools });`,
    `new ToolLoopAgent({ model: ${SONNET}, tools });`,
    `const options = { model: ${SONNET}, tools }; generateText(options);`,
    `const ask = (model) => generateText({ model, tools }); ask(${SONNET});`,
    `import { generateText as write } from 'ai'; write({ model: ${SONNET}, tools: { ...loaded, ...tools }, activeTools });`,
  ])('are found in %s', (use) => {
    expect(texts(lintWith(`${IMPORTS} const tools = { 'a b': forecast };\n${use}`))).toEqual(["'a b'"]);
  });

  test('that are not active are not sent', () => {
    expect(lintWith(call(SONNET, "tools: { 'a b': forecast, forecast }, activeTools: ['forecast']"))).toEqual([]);
  });

  test('have the shorter names of Converse on Bedrock', () => {
    const tools = `tools: { ${'a'.repeat(65)}: forecast }`;
    expect(lintWith(call(SONNET, tools))).toEqual([]);
    expect(lintWith(call("bedrock('anthropic.claude-sonnet-5')", tools))[0]?.message).toContain('at most 64');
  });

  test('use the key of the installed version', () => {
    const withKey = (key: string) => call(SONNET, `tools: { a: tool({ description: 'A.', ${key}: z.object({}) }) }`);
    expect(lintWith(withKey('parameters'))).toMatchObject([
      {
        text: 'parameters',
        message:
          'Tool "a" is not defined as its library expects. The AI SDK, from version 5 on, reads only `inputSchema`, so Claude learns of no parameters. Rename the key to `inputSchema`.',
        suggestions: [withKey('inputSchema')],
      },
    ]);
    expect(lintWith(withKey('parameters'), { version: 4 })).toEqual([]);
    expect(lintWith(withKey('inputSchema'), { version: 4 })).toMatchObject([{ suggestions: [withKey('parameters')] }]);
    expect([...lint(withKey('parameters')), ...lint(withKey('inputSchema'))]).toEqual([]);
  });

  test('are held to the strict subset only where `strict` is sent', () => {
    const tools =
      "tools: { a: tool({ description: 'A.', strict: true, inputSchema: z.object({ n: z.number().min(1) }) }) }";
    expect(texts(lintWith(call(SONNET, tools)))).toEqual(['min(1)']);
    expect(lintWith(call(SONNET, tools), { version: 5 })).toEqual([]);
    expect(texts(lintWith(call(SONNET, tools), { version: 7 }))).toEqual(['min(1)']);
    expect(lintWith(call("anthropic('claude-opus-5-6')", tools), { version: 7 })).toEqual([]);
    expect(lintWith(call("bedrock('anthropic.claude-sonnet-5')", tools))).toEqual([]);
  });

  test('of the provider are built-in tools, whose beta header it sends', () => {
    const tools = `tools: { 'web search': anthropic.tools.webSearch_20250305({ allowedDomains: ['https://example.com'] }),
      screen: anthropic.tools.computer_20251124({ displayWidthPx: 800, displayHeightPx: 600 }) }`;
    expect(texts(lintWith(call(SONNET, tools)))).toEqual(["'https://example.com'"]);
  });

  test('get fixes in a JSON Schema', () => {
    const withRoot = (root: string) =>
      call(SONNET, `tools: { a: tool({ description: 'A.', inputSchema: jsonSchema({ ${root}properties: {} }) }) }`);
    expect(fix(withRoot(''))).toBe(withRoot("type: 'object', "));
  });

  test('from another file are reported where they are written, once they are sent', () => {
    const tools = `import { tool } from 'ai'; import { z } from 'zod';
      export const query = tool({ description: 'Queries.', inputSchema: z.object({ $top: z.number() }) });`;
    const main = call(SONNET, 'tools: { rows: query }', "import { query } from './tools';");
    expect(lintWith(tools)).toEqual([]);
    expect(lintAll(main, { files: { 'tools.ts': tools } })).toMatchObject([
      { rule: 'valid-property-names', file: 'tools.ts', text: '$top' },
    ]);
  });

  test('that are made from MCP-shaped definitions are reported once', () => {
    const definitions =
      "export const definitions = [{ name: 'a.b', description: 'A.', inputSchema: { type: 'object', properties: { $c: { type: 'string' } } } }];";
    const tools =
      'tools: Object.fromEntries(definitions.map((one) => [one.name, tool({ description: one.description, inputSchema: jsonSchema(one.inputSchema) })]))';
    expect(texts(lintWith(call(SONNET, tools, definitions)))).toEqual(["'a.b'", '$c']);
    const importing = call(SONNET, tools, "import { definitions } from './definitions';");
    expect(lintWith(importing, { files: { 'definitions.ts': definitions } })).toEqual([]);
  });

  test("reach Claude through a project's wrapper, or through a file that exports the library again", () => {
    const wrapper = `import * as ai from 'ai'; import { anthropic } from '@ai-sdk/anthropic';
      export const generateText = (options) => ai.generateText({ model: ${SONNET}, ...options }); export { streamText } from 'ai';`;
    const main = `import { generateText, streamText } from './llm'; import { anthropic } from '@ai-sdk/anthropic';
      generateText({ tools: { 'a b': loaded } }); streamText({ model: ${SONNET}, tools: { 'c d': loaded } });`;
    expect(texts(lintWith(main, { files: { 'llm.ts': wrapper } }))).toEqual(["'a b'", "'c d'"]);
  });
});

describe('toolChoice', () => {
  const forced = (model: string, choice = "'required'", more = '') =>
    call(model, `tools: { forecast }, toolChoice: ${choice}${more}`);

  test('is reported in the words of the library where it is sent as forced', () => {
    const model = "anthropic('claude-opus-5-6')";
    expect(lintWith(forced(model))).toMatchObject([
      {
        text: "'required'",
        message: expect.stringContaining('does not accept a `toolChoice` of type "required"') as string,
        suggestions: [forced(model, "'auto'")],
      },
    ]);
    expect(lintWith(forced(model, "{ type: 'tool', toolName: 'forecast' }"))).toMatchObject([
      { suggestions: [forced(model, "'auto'")] },
    ]);
  });

  test.each([
    ["anthropic('claude-opus-5-5')", 6, 0],
    ["anthropic('claude-opus-5-5')", 4, 1],
    ["anthropic('claude-opus-5-6')", 7, 0],
    ["bedrock('us.anthropic.claude-opus-5-5')", 6, 1],
    ["bedrock('us.anthropic.claude-opus-5-5')", 7, 0],
    ["'anthropic/claude-opus-5.5'", 6, 0],
    ["anthropic(cheap ? 'claude-opus-5-5' : 'claude-haiku-4-5')", 6, 0],
  ])('on %s in version %i gets %i reports', (model, version, count) => {
    expect(lintWith(forced(model), { version, rules: { 'no-unsupported-tool-choice': 'error' } })).toHaveLength(count);
  });

  test('is held against `targetModels` as the provider would send it', () => {
    const against = (id: string) => lintWith(forced(SONNET), { settings: { targetModels: [id] } });
    expect(against('claude-opus-5-5')).toEqual([]);
    expect(texts(against('claude-opus-5-6'))).toEqual(["'required'"]);
  });

  test('meets `thinking` only on Converse', () => {
    const thinking = "{ type: 'enabled', budgetTokens: 2000 }";
    const more = `, providerOptions: { anthropic: { thinking: ${thinking} }, bedrock: { reasoningConfig: ${thinking} } }`;
    expect(lintWith(forced(SONNET, "'required'", more))).toEqual([]);
    expect(texts(lintWith(forced("bedrock('anthropic.claude-sonnet-4-6')", "'required'", more)))).toEqual([
      "'required'",
    ]);
  });

  test('must name an active tool', () => {
    expect(lintWith(forced(SONNET, "{ type: 'tool', toolName: 'forcast' }"))).toMatchObject([
      {
        text: "'forcast'",
        message:
          '`toolChoice` names "forcast", which is not among the tools, so the API rejects the request. Did you mean "forecast"?',
      },
    ]);
    expect(lintWith(call(SONNET, "tools: { ...loaded }, toolChoice: { type: 'tool', toolName: 'other' }"))).toEqual([]);
  });

  test('is dropped with the tools', () => {
    expect(lintWith(call(SONNET, "tools: enabled ? { forecast } : undefined, toolChoice: 'required'"))).toEqual([]);
  });

  test('is followed into `prepareStep`', () => {
    const step = "prepareStep: ({ stepNumber }) => { if (stepNumber === 0) return { toolChoice: 'required' }; }";
    expect(texts(lintWith(call("anthropic('claude-opus-5-6')", `tools: { forecast }, ${step}`)))).toEqual([
      "'required'",
    ]);
  });
});
