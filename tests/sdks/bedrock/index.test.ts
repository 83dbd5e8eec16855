import { describe, expect, test } from 'vitest';
import { lint, texts } from '../../helpers/lint.ts';
import { predictedAndSent } from '../../helpers/wire.ts';

const IMPORTS = `import { BedrockRuntime, ConverseCommand, ConverseStreamCommand, InvokeModelCommand } from '@aws-sdk/client-bedrock-runtime';
const client = new BedrockRuntime({ region: 'us-east-1', credentials: { accessKeyId: 'test', secretAccessKey: 'test' }, maxAttempts: 1, requestHandler });
const json = { type: 'object', properties: { city: { type: 'string' } } };
const forecast = { toolSpec: { name: 'forecast', description: 'Gives the forecast.', inputSchema: { json } } };`;
const SONNET = "'us.anthropic.claude-sonnet-4-6'";
const OPUS = "'global.anthropic.claude-opus-5-5'";

function converse(toolConfig: string, model = SONNET, more = '') {
  return `${IMPORTS}\nawait client.send(new ConverseCommand({ modelId: ${model}, messages: [], toolConfig: { ${toolConfig} }${more} }));`;
}

function invoke(fields: string, model = SONNET, encode = '') {
  const body = `${encode}(JSON.stringify({ anthropic_version: 'bedrock-2023-05-31', max_tokens: 9, messages: [], ${fields} }))`;
  return `${IMPORTS}\nawait client.send(new InvokeModelCommand({ modelId: ${model}, body: ${body} }));`;
}

describe('agrees with the real client', { timeout: 60_000 }, () => {
  const TOOLS = "tools: [{ name: 'a', description: 'A.', input_schema: json }], tool_choice: { type: 'any' }";

  test.each([
    converse('tools: [forecast]'),
    converse(
      "tools: [forecast, { toolSpec: { name: 'b', strict: true, inputSchema: { json } } }], toolChoice: { any: {} }",
    ),
    converse("tools: [forecast], toolChoice: { tool: { name: 'forecast' } }").replace(
      'new Converse',
      'new ConverseStream',
    ),
    `${IMPORTS} await client.converse({ modelId: ${SONNET}, toolConfig: { tools: [forecast], toolChoice: { auto: {} } } });`,
    invoke(TOOLS),
    invoke(TOOLS, OPUS, 'new TextEncoder().encode'),
    invoke(TOOLS, OPUS, 'Buffer.from'),
  ])('program %#', async (code) => {
    const { predicted, sent } = await predictedAndSent(code);
    expect(sent?.tools).not.toHaveLength(0);
    expect(predicted).toEqual(sent);
  });

  test('loses a schema that is not under `json`', async () => {
    const code = converse("tools: [{ toolSpec: { name: 'a', description: 'A.', inputSchema: { type: 'object' } } }]");
    expect((await predictedAndSent(code)).sent?.tools).toEqual([{ name: 'a', description: 'A.' }]);
    expect(lint(code)).toMatchObject([{ message: expect.stringContaining('`inputSchema.json`') as string }]);
  });
});

describe('a toolSpec where it is written', () => {
  const spec = (fields: string, schema = "{ type: 'object' }") =>
    `export const tool = { toolSpec: { ${fields}, inputSchema: { json: ${schema} } } };`;

  test("has Converse's limits", () => {
    expect(lint(spec(`name: '${'a'.repeat(65)}', description: 'A.'`))[0]?.message).toContain('at most 64');
    expect(lint(spec("name: 'a', description: ''"))).toMatchObject([
      {
        text: "''",
        message:
          'Tool "a" is not defined as its library expects. Bedrock\'s Converse API rejects an empty `description`. Write one, or leave the key out.',
      },
    ]);
    expect(texts(lint(spec("name: 'a', description: 'A.'", "{ type: 'array' }")))).toEqual(["'array'"]);
  });

  test('is known without its wrapper', () => {
    const code =
      "class Reader { static spec = { name: 'a b', description: 'A.', inputSchema: { json: { type: 'object' } } }; }";
    expect(texts(lint(code))).toEqual(["'a b'"]);
  });

  test('is reported there, and not again where it is sent', () => {
    const files = { 'tool.ts': spec("name: 'a b', description: ''") };
    expect(texts(lint(files['tool.ts']))).toEqual(["'a b'", "''"]);
    expect(lint(`import { tool } from './tool'; ${converse('tools: [tool]')}`, { files })).toEqual([]);
  });

  test('is left alone if it is for another model', () => {
    expect(lint(spec("name: 'a', description: 'A.'", "JSON.stringify({ type: 'object' })"))).toEqual([]);
    const union = "{ toolSpec: { name: 'a', inputSchema: { json: { anyOf: [json] } } } }";
    expect(lint(converse(`tools: [${union}], toolChoice: { any: {} }`, "'amazon.nova-pro-v1:0'"))).toEqual([]);
  });
});

describe('Converse', () => {
  test('reports a forced choice in its own words', () => {
    expect(lint(converse('tools: [forecast], toolChoice: { any: {} }', OPUS))).toMatchObject([
      {
        text: '{ any: {} }',
        message: expect.stringContaining('does not accept a `toolChoice` of type "any"') as string,
        suggestions: [converse('tools: [forecast], toolChoice: { auto: {} }', OPUS)],
      },
    ]);
    const thinking = ", additionalModelRequestFields: { thinking: { type: 'enabled', budget_tokens: 2000 } }";
    expect(texts(lint(converse('tools: [forecast], toolChoice: { any: {} }', SONNET, thinking)))).toEqual([
      '{ any: {} }',
    ]);
  });

  test.each([
    ["tools: [forecast], toolChoice: { tool: { name: 'forcast' } }", 'valid-tool-choice', "'forcast'"],
    ["tools: [forecast], toolChoice: 'auto'", 'valid-tool-choice', "'auto'"],
    ["tools: [forecast], toolChoice: { type: 'any' }", 'valid-tool-choice', "{ type: 'any' }"],
    ['tools: []', 'valid-tool-definition', '[]'],
    ["tools: [{ name: 'a', description: 'A.' }]", 'valid-tool-definition', "{ name: 'a', description: 'A.' }"],
    ['tools: [forecast, forecast]', 'no-duplicate-tool-names', 'forecast'],
  ])('reports %s', (toolConfig, rule, text) => {
    expect(lint(converse(toolConfig))).toMatchObject([{ rule, text }]);
  });

  test.each([
    converse("tools: [forecast, { cachePoint: { type: 'default' } }], toolChoice: { tool: { name: 'forecast' } }"),
    converse('tools: [], toolChoice: { any: {} }', 'process.env.MODEL'),
    `${IMPORTS} export function ask(tools = []) { return client.converse({ modelId: ${SONNET}, toolConfig: tools.length ? { tools } : undefined }); }`,
    `${IMPORTS} const tools = []; client.converse({ modelId: ${SONNET}, ...(tools.length > 0 && { toolConfig: { tools } }) });`,
  ])('is silent on program %#', (code) => {
    expect(lint(code)).toEqual([]);
  });
});

describe('InvokeModel', () => {
  const COMPUTER =
    "tools: [{ type: 'computer_20251124', name: 'computer', display_width_px: 800, display_height_px: 600 }]";

  test('is a request of the Messages API', () => {
    expect(texts(lint(invoke('tools: [forecast.toolSpec]')))).toEqual(['inputSchema']);
    const forced = "tools: [{ name: 'a', description: 'A.', input_schema: json }], tool_choice: { type: 'any' }";
    expect(texts(lint(invoke(forced, OPUS)))).toEqual(["'any'"]);
    expect(texts(lint(invoke("tool_choice: 'auto'", 'process.env.MODEL')))).toEqual(["'auto'"]);
  });

  test('takes its betas from the body', () => {
    expect(lint(invoke(COMPUTER))[0]?.message).toContain('Add it to `anthropic_beta` in the body.');
    expect(lint(invoke(`${COMPUTER}, anthropic_beta: ['computer-use-2025-11-24']`))).toEqual([]);
    expect(lint(invoke(`${COMPUTER}, anthropic_beta: betas`))).toEqual([]);
  });

  test("leaves another model's body alone", () => {
    const body =
      "JSON.stringify({ messages, tools: [{ type: 'function', function: { name: 'a' } }], tool_choice: 'auto' })";
    for (const model of [
      "'mistral.mistral-large-2407-v1:0'",
      'process.env.MODEL',
      `cheap ? 'mistral.large' : ${SONNET}`,
    ]) {
      expect(lint(`${IMPORTS} new InvokeModelCommand({ modelId: ${model}, body: ${body} });`)).toEqual([]);
    }
  });
});
