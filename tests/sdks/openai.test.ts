import { describe, expect, test } from 'vitest';
import { fix, lint, lintAll, locations, texts } from '../helpers/lint.ts';

const ROUTER = "'https://openrouter.ai/api/v1'";
const CLAUDE = "'anthropic/claude-sonnet-4.6'";
const fn = (name: string, parameters = "{ type: 'object', properties: { kiln: { type: 'string' } } }") =>
  `{ type: 'function', function: { name: '${name}', description: 'Does it.', parameters: ${parameters} } }`;
const client = (url = ROUTER) => `import OpenAI from 'openai'; const client = new OpenAI({ baseURL: ${url} });\n`;
const create = (fields: string, model = CLAUDE) =>
  `client.chat.completions.create({ model: ${model}, messages, ${fields} })`;
const SPACED = `tools: [${fn('fire kiln')}]`;

describe('a tool is checked', () => {
  const body = `{ model: ${CLAUDE}, messages, ${SPACED} }`;

  test.for([
    client() + create(SPACED),
    client() + create(SPACED, `process.env.MODEL ?? ${CLAUDE}`),
    client("'https://api.anthropic.com/v1/'") + create(SPACED, 'process.env.MODEL'),
    `${client()}client.chat.completions.stream(${body})`,
    `${client()}const ask = (model, tools) => ${create('tools', 'model')}; ask(${CLAUDE}, [${fn('fire kiln')}])`,
    `${client()}client.responses.create({ model: ${CLAUDE}, tools: [{ type: 'function', name: 'fire kiln' }] })`,
    `${client()}import { zodFunction } from 'openai/helpers/zod'; ${create("tools: [zodFunction({ name: 'fire kiln', parameters })]")}`,
    `fetch('https://openrouter.ai/api/v1/chat/completions', { method: 'POST', body: JSON.stringify(${body}) })`,
    `import axios from 'axios'; axios.create({ baseURL: ${ROUTER} }).post('/chat/completions', ${body})`,
  ])('in %s', (code) => {
    expect(lint(code)).toMatchObject([
      { rule: 'valid-tool-name', text: "'fire kiln'", message: expect.stringContaining('the API rejects the request') },
    ]);
  });

  test.for([
    client("'http://localhost:4000'") + create(SPACED, "'claude-sonnet-4-6'"),
    `export const ask = (client) => ${create(SPACED)}`,
    `fetch(\`\${base}/chat/completions\`, { body: JSON.stringify(${body}) })`,
    `import { generateText } from 'ai'; import { createOpenAI } from '@ai-sdk/openai';
     generateText({ model: createOpenAI({ baseURL }).chat('claude-sonnet-4-6'), tools: { 'fire kiln': { description: 'A.', inputSchema } } })`,
    `import { ChatOpenAI } from '@langchain/openai';
     new ChatOpenAI({ model: 'claude-sonnet-4-6', configuration: { baseURL } }).bindTools([${fn('fire kiln')}])`,
  ])('with a reservation in %s', (code) => {
    expect(lint(code)).toMatchObject([{ message: expect.stringContaining('fails unless the gateway repairs it') }]);
  });

  test('at OpenRouter with a model that is chosen at run time, if Claude is on offer', () => {
    const code = client() + create(SPACED, 'settings.model');
    const files = { 'models.ts': `export const models = ['openai/gpt-5', ${CLAUDE}];` };
    expect(lint(code, { files })).toMatchObject([{ message: expect.stringContaining('when sent to Claude') }]);
    expect(lint(code)).toEqual([]);
    expect(lint(code.replace(ROUTER, 'process.env.URL'), { files })).toEqual([]);
  });

  test('in its own file, where an adapter gives it the format', () => {
    const code = `import { tools } from './tools'; ${client()}
      ${create("tools: tools.map((one) => ({ type: 'function', function: { name: one.id, parameters: one.shape } }))")}`;
    const files = { 'tools.ts': "export const tools = [{ id: 'fire', shape: { type: 'object', anyOf: [] } }];" };
    expect(locations(lintAll(code, { files, rules: { 'require-object-root': 'error' } }))).toEqual([
      'tools.ts:1: anyOf',
    ]);
  });

  test('and fixed', () => {
    const withRoot = (root: string) => client() + create(`tools: [${fn('fire', `{ ${root}properties: {} }`)}]`);
    expect(fix(withRoot(''))).toBe(withRoot("type: 'object', "));
  });
});

test.for([
  client() + create(SPACED, "'openai/gpt-5'"),
  client("'https://api.openai.com/v1'") + create(SPACED, "'claude-sonnet-4-6'"),
  `import OpenAI from 'openai'; const client = new OpenAI(); ${create(SPACED, `process.env.MODEL ?? ${CLAUDE}`)}`,
  `${client('process.env.URL')}const model = process.env.MODEL ?? 'claude-sonnet-4-6';
   if (!model.startsWith('claude')) ${create(SPACED, 'model')}`,
  client() +
    create(
      "tools: [{ type: 'function', function: { name: 'fire', description: 'A.' } }, { type: 'openrouter:web_search' }]",
    ),
  client() +
    create(
      "tools: [{ type: 'function', function: { name: 'fire', description: 'A.', strict: true, parameters: { type: 'object' } } }]",
    ),
  client() + create('temperature: 1.5, top_p: 0.5, max_tokens: 999999, seed: 1', "'anthropic/claude-sonnet-5.5'"),
  client() + create('', "'anthropic/claude-3.5-sonnet'"),
  `${client()}client.chat.completions.create({ model: ${CLAUDE}, messages: [{ role: 'system', content: 'A' },
    { role: 'user', content: 'B' }, { role: 'system', content: 'C' }, { role: 'tool', tool_call_id: 'a', content: '' }] })`,
])('leaves alone %s', (code) => {
  expect(lint(code)).toEqual([]);
});

describe('the request', () => {
  const forced = (name: string) =>
    `tools: [${fn('fire')}], tool_choice: { type: 'function', function: { name: '${name}' } }`;

  test('forces only a tool that it has', () => {
    expect(texts(lint(client() + create(forced('cool'))))).toEqual(["'cool'"]);
    expect(lint(client() + create(forced('fire')))).toEqual([]);
  });

  test('forces a model that allows it, unless a gateway may relax that', () => {
    const call = create(`tools: [${fn('fire')}], tool_choice: 'required'`, "'anthropic/claude-sonnet-5.5'");
    expect(lint(client() + call)).toMatchObject([{ rule: 'no-unsupported-tool-choice', text: "'required'" }]);
    expect(lint(client('process.env.URL') + call)).toEqual([]);
  });

  test("has the API's ids at Anthropic's address", () => {
    const call = create('', "'claude-3-5-sonnet-20241022'");
    expect(lint(client("'https://api.anthropic.com/v1/'") + call)).toMatchObject([{ rule: 'no-retired-model' }]);
    expect(lint(client("'http://localhost:4000'") + call)).toEqual([]);
  });
});

describe('`tool_calls`', () => {
  const loop = (cases: string, model = CLAUDE) => `${client()}import { light, vent } from 'kiln';
    export async function turn(messages) {
      const reply = await ${create(`tools: [${fn('fire')}, ${fn('cool')}]`, model)};
      for (const call of reply.choices[0].message.tool_calls ?? []) {
        const input = JSON.parse(call.function.arguments || '{}');
        switch (call.function.name) { ${cases} default: throw new Error('Unknown tool'); }
      }
    }`;
  const FIRE = "case 'fire': await light(input.kiln); break;";

  test('has a handler for each tool', () => {
    expect(lint(loop(`${FIRE} case 'cool': await vent(input.kiln); break;`))).toEqual([]);
    expect(lint(loop(FIRE))).toMatchObject([{ rule: 'require-tool-handler', text: "'cool'" }]);
    expect(lint(loop(FIRE, "'openai/gpt-5'"))).toEqual([]);
  });

  test('has its arguments followed through their parse', () => {
    const code = loop(`${FIRE} case 'cool': await vent(input.Kiln); break;`);
    expect(lint(code)).toMatchObject([{ rule: 'valid-input-access', text: 'Kiln' }]);
  });

  test('has no fields in the text of its arguments', () => {
    const code = loop(`${FIRE} case 'cool': await vent(input.kiln, \`\${call.function.arguments.length}\`); break;`);
    expect(lint(code)).toEqual([]);
  });
});
