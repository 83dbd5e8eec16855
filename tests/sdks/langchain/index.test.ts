import { describe, expect, test, vi } from 'vitest';
import { lintAll, lint, texts, type Options } from '../../helpers/lint.ts';
import { predictedAndSent } from '../../helpers/wire.ts';

const IMPORTS = `import { ChatAnthropic, tools as builtin } from '@langchain/anthropic';
import { DynamicStructuredTool, StructuredTool, tool } from '@langchain/core/tools';
import { z } from 'zod';
const run = () => '', schema = z.object({ city: z.string(), days: z.number().optional() });
const forecast = tool(run, { name: 'forecast', description: 'Gives the forecast.', schema });`;
const OTHERS = `import { ChatOpenAI } from '@langchain/openai'; import { ChatBedrockConverse } from '@langchain/aws';
import { ChatGoogleGenerativeAI } from '@langchain/google-genai'; import { createAgent, initChatModel } from 'langchain';
import { createReactAgent, ToolNode } from '@langchain/langgraph/prebuilt';`;
const SONNET = "new ChatAnthropic({ model: 'claude-sonnet-4-6' })";
const DOTTED = "tool(run, { name: 'a.b', description: 'A.', schema })";
const UNION = 'z.union([z.object({ a: z.string() }), z.object({ b: z.string() })])';

function linted(code: string, options: Options = {}) {
  const files = { 'package.json': '{ "dependencies": { "zod": "^4.0.0" } }', ...options.files };
  return lint(`${IMPORTS}${OTHERS}\n${code}`, { ...options, files });
}

function sending(runnable: string, before = '') {
  return predictedAndSent(`${IMPORTS}\n${before}\nawait ${runnable}.invoke('Hi');`);
}

describe('agrees with the real library', { timeout: 60_000 }, () => {
  const SUBCLASS = `class Tides extends StructuredTool { name = 'tides'; description = 'Tides.'; schema = schema; _call = run; }`;
  const TOOLS = `[forecast, new Tides(),
    new DynamicStructuredTool({ name: 'wind', description: 'Wind.', schema: { type: 'object', properties: {} }, func: run, extras: { defer_loading: true, strict: true } }),
    { name: 'rain', description: 'Rain.', schema: z.object({ at: z.tuple([z.number()]) }) },
    { type: 'function', function: { name: 'snow', description: 'Snow.', parameters: { type: 'object' }, strict: false } },
    { name: 'fog', input_schema: { type: 'object' } }, { type: 'bash_20250124', name: 'bash' },
    builtin.webSearch_20250305({ maxUses: 1 })]`;

  test.each([
    'undefined',
    "'auto'",
    "'any'",
    "'required'",
    "'none'",
    "'tides'",
    'forecast.name',
    "{ type: 'tool', name: 'fog' }",
  ])('with the choice %s', async (choice) => {
    const { predicted, sent } = await sending(`${SONNET}.bindTools(${TOOLS}, { tool_choice: ${choice} })`, SUBCLASS);
    expect(sent?.tools).toHaveLength(8);
    // A subclass inherits from code that is not read.
    const { name, description, input_schema } = predicted?.tools[1] ?? {};
    expect({ ...predicted, tools: predicted?.tools.with(1, { name, description, input_schema }) }).toEqual(sent);
  });

  test('with `strict` for the whole call', async () => {
    const { predicted, sent } = await sending(
      `new ChatAnthropic('claude-opus-4-6').bindTools([forecast], { strict: true })`,
    );
    expect(sent?.tools).toMatchObject([{ strict: true }]);
    expect(predicted).toEqual(sent);
  });

  test.each([
    [SONNET, 'schema', 'tool'],
    [SONNET, "{ type: 'object', properties: {} }, { name: 'answer', strict: true }", 'tool'],
    ["new ChatAnthropic({ modelName: 'claude-opus-5-5' })", 'schema', 'tool'],
    ["new ChatAnthropic({ model: 'claude-fable-5-1' })", 'schema', undefined],
    ["new ChatAnthropic({ model: 'claude-opus-5-5', thinking: { type: 'adaptive' } })", 'schema', undefined],
    [SONNET, "schema, { method: 'jsonSchema' }", undefined],
  ])('in %s.withStructuredOutput(%s)', async (model, args, type) => {
    const warn = vi.spyOn(console, 'warn').mockReturnValue();
    const { predicted, sent } = await sending(`${model}.withStructuredOutput(${args})`);
    warn.mockRestore();
    const withoutDescription = (tools: unknown) =>
      (tools as object[]).map((one) => ({ ...one, description: undefined }));
    expect(withoutDescription(predicted?.tools)).toEqual(withoutDescription(sent?.tools));
    for (const request of [predicted, sent]) {
      expect((request?.tool_choice as { type: string } | undefined)?.type).toBe(type);
    }
  });

  test('drops a tool with a union at its root, which is reported', async () => {
    const bound = `${SONNET}.bindTools([forecast, { name: 'either', description: 'A.', schema: ${UNION} }])`;
    expect((await sending(bound)).sent?.tools).toMatchObject([{ name: 'forecast' }]);
    expect(linted(bound)).toMatchObject([
      { rule: 'require-object-root', text: UNION, message: expect.stringContaining('silently leaves out') as string },
    ]);
  });

  test('throws on a tool without `schema`, which is reported', async () => {
    const bound = `${SONNET}.bindTools([{ name: 'a', description: 'A.', parameters: schema }])`;
    expect(String((await sending(bound)).error)).toContain('Unknown tool type');
    expect(linted(bound)).toMatchObject([
      { text: 'parameters', suggestions: [expect.stringContaining('schema: schema')] },
    ]);
  });
});

describe('tools', () => {
  test.each([
    `${SONNET}.bindTools([${DOTTED}])`,
    `new ChatAnthropic({ model }).withConfig({ runName }).bindTools([${DOTTED}])`,
    `${SONNET}.invoke(messages, { tools: [${DOTTED}] })`,
    `function bind(model: ChatAnthropic) { return model.bindTools([${DOTTED}]); }`,
    `new ChatBedrockConverse({ model: 'us.anthropic.claude-sonnet-4-6' }).bindTools([${DOTTED}])`,
    `new ChatOpenAI({ model: 'anthropic/claude-sonnet-4.6', configuration: { baseURL: 'https://openrouter.ai/api/v1' } }).bindTools([${DOTTED}])`,
    `(await initChatModel('claude-sonnet-4-6')).bindTools([${DOTTED}])`,
    `(await initChatModel(id, { modelProvider: 'anthropic' })).bindTools([${DOTTED}])`,
    `(cheap ? new ChatOpenAI() : ${SONNET}).bindTools([${DOTTED}])`,
    `createAgent({ model: 'anthropic:claude-sonnet-4-6', tools: [${DOTTED}] })`,
    `createReactAgent({ llm: ${SONNET}, tools: new ToolNode([${DOTTED}]) })`,
    `${SONNET}.withStructuredOutput(schema, { name: 'a.b' })`,
    `${SONNET}.bindTools([{ type: 'function', function: { name: 'a.b', description: 'A.', parameters: { type: 'object' } } }])`,
  ])('reach Claude in %s', (code) => {
    expect(texts(linted(code))).toEqual(["'a.b'"]);
  });

  test.each([
    `new ChatOpenAI({ model: 'gpt-5' }).bindTools([${DOTTED}])`,
    `new ChatGoogleGenerativeAI({ model: 'gemini-2.5-pro' }).withStructuredOutput(${UNION}, { name: 'a.b' })`,
    `new ChatBedrockConverse({ model: 'amazon.nova-pro-v1:0' }).bindTools([${DOTTED}])`,
    `new ChatAnthropic({ model: 'glm-4.6', anthropicApiUrl }).bindTools([${DOTTED}])`,
    `createAgent({ model: 'openai:gpt-5', tools: [${DOTTED}] })`,
    `${SONNET}.withStructuredOutput(${UNION}, { method: 'jsonSchema' })`,
    `${SONNET}.bindTools([tool(run, { name: 'echo', description: 'Echoes.', schema: z.string() })])`,
  ])('get no report in %s', (code) => {
    expect(linted(code)).toEqual([]);
  });

  test('must have different names', () => {
    expect(linted(`${SONNET}.bindTools([forecast, { name: 'forecast', description: 'A.', schema }])`)).toMatchObject([
      { rule: 'no-duplicate-tool-names', text: "'forecast'" },
    ]);
  });

  test('from another file are reported where they are written', () => {
    const files = { 'tools.ts': `${IMPORTS} export const all = [forecast, ${DOTTED}];` };
    expect(
      lintAll(`${IMPORTS}${OTHERS} import { all } from './tools'; ${SONNET}.bindTools(all);`, { files }),
    ).toMatchObject([{ file: 'tools.ts', line: 5, rule: 'valid-tool-name' }]);
  });
});

describe('forced choices', () => {
  const OPUS = "new ChatAnthropic({ model: 'claude-opus-5-5' })";

  test.each(["'any'", "'required'", "'forecast'"])('%s is reported on a model that refuses it', (choice) => {
    expect(linted(`${OPUS}.bindTools([forecast], { tool_choice: ${choice} })`)).toMatchObject([
      { text: choice, suggestions: [expect.stringContaining("{ tool_choice: 'auto' }")] },
    ]);
  });

  test('a string that is no word of the model names a tool', () => {
    expect(linted(`${SONNET}.bindTools([forecast], { tool_choice: 'forcast' })`)[0]?.message).toBe(
      '`tool_choice` names "forcast", which is not among the tools, so the call fails. Did you mean "forecast"?',
    );
    const converse = "new ChatBedrockConverse({ model: 'anthropic.claude-sonnet-4-6' })";
    expect(texts(linted(`${converse}.bindTools([forecast], { tool_choice: 'required' })`))).toEqual(["'required'"]);
  });

  test('`withStructuredOutput` is reported where it forces a call', () => {
    expect(linted(`${OPUS}.withStructuredOutput(schema)`)).toMatchObject([
      {
        text: 'withStructuredOutput(schema)',
        message:
          '`.withStructuredOutput()` forces a tool call, which the model "claude-opus-5-5" does not accept, so the call fails. Use native structured output (`method: "jsonSchema"` on `ChatAnthropic`), or bind the tool without forcing it.',
      },
    ]);
    expect(linted("new ChatAnthropic({ ...settings, model: 'claude-opus-5-5' }).withStructuredOutput(schema)")).toEqual(
      [],
    );
    expect(
      linted(`${SONNET}.withStructuredOutput(schema)`, { settings: { targetModels: ['claude-fable-5-1'] } }),
    ).toEqual([]);
  });

  test('meet `thinking`', () => {
    const model =
      "new ChatAnthropic({ model: 'claude-sonnet-4-6', thinking: { type: 'enabled', budget_tokens: 2000 } })";
    expect(texts(linted(`${model}.bindTools([forecast], { tool_choice: 'any' })`))).toEqual(["'any'"]);
  });
});

test('a retriever tool is sent under its name', () => {
  const retriever = `createRetrieverTool(index, { name: 'Search notes', description: 'Searches.' })`;
  const code = `import { createRetrieverTool } from '@langchain/classic/tools/retriever'; ${SONNET}.bindTools([${retriever}]);`;
  expect(linted(code)).toMatchObject([{ rule: 'valid-tool-name', text: `'Search notes'` }]);
});
