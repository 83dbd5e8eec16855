// Which calls are requests. Each forces a tool that its list lacks, which shows that both were read.
import { describe, expect, test } from 'vitest';
import { forRule, lint as lintAll, places } from '../../helpers/lint.ts';
import { body, lines, tool } from '../../helpers/snippets.ts';

const { lint } = forRule('valid-tool-choice');
const TOOLS = `tools: [${tool('find')}]`;
const CHOICE = `tool_choice: { type: 'tool', name: 'pay' }`;
const BODY = body(`${TOOLS}, ${CHOICE}`);

describe('a request is found', () => {
  test.for([
    ...['create', 'stream', 'parse', 'countTokens'].flatMap((method) => [
      `client.messages.${method}(${BODY})`,
      `client.beta.messages.${method}(${BODY})`,
    ]),
    `client.messages.countTokens({ model, messages, ${TOOLS}, ${CHOICE} })`,
    `client.beta.messages.toolRunner(${BODY})`,
    `client.messages.batches.create({ requests: [{ custom_id: 'a', params: ${BODY} }] })`,
    `client.beta.messages.batches.create({ requests: rows.map((row) => ({ custom_id: row.id, params: ${BODY} })) })`,
    `const thread = client.beta.messages.thread(${body(TOOLS)}); thread.send('Hi', { ${CHOICE} })`,
    `(await getClient()).messages.create(${BODY}, { timeout: 1 })`,
    `class A { ask() { return this.#claude?.messages.create(${BODY} as Params); } #claude; }`,
    `const { messages } = client; messages.create(${BODY})`,
    `const api = beta ? client.beta.messages : client.messages; api.create(${BODY})`,
    `const params = ${BODY}; client.messages.create(params); client.messages.stream({ ...params, stream: true })`,
    `const params = ${body(TOOLS)}; if (force) params.tool_choice = { type: 'tool', name: 'pay' }; client.messages.create(params)`,
    `const build = () => (${BODY}); retry(() => client.messages.create(build()))`,
    `const call = (params) => client.messages.create(params); call(${BODY})`,
    `client.messages.create({ ...defaults, ${TOOLS}, ${CHOICE} })`,
  ])('%s', (code) => {
    expect(places(lint(code))).toEqual([`1: 'pay'`]);
  });

  test.for(['bedrock', 'vertex', 'foundry'])('on the %s client, in CommonJS', (platform) => {
    const code = `const Client = require('@anthropic-ai/${platform}-sdk'); new Client().messages.create(${BODY});`;
    expect(places(lint(code, { file: 'main.cjs' }))).toEqual([`1: 'pay'`]);
  });

  test("at the call of an imported class's method", () => {
    const files = {
      'llm.ts': `export class Llm { ask(options) { return this.client.messages.create(${body('...options')}); } }`,
    };
    const code = lines(`import { Llm } from './llm.js';`, `new Llm().ask({ ${TOOLS}, ${CHOICE} });`);
    expect(places(lint(code, { files }))).toEqual([`2: 'pay'`]);
  });
});

describe('tools may come later', () => {
  test.for([
    `const runner = client.beta.messages.toolRunner(${BODY}); runner.addTools(pay);`,
    `client.beta.messages.thread(${BODY});`,
    `const thread = client.beta.messages.thread(${body(TOOLS)}); thread.update({ tools }); thread.send('Hi', { ${CHOICE} });`,
    `messages.push({ role: 'system', content: [{ type: 'tool_addition', tool }] }); client.beta.messages.create(${BODY});`,
  ])('%s', (code) => {
    expect(lint(code)).toEqual([]);
  });
});

describe('no request is seen in', () => {
  const OPENAI = `tools: [{ type: 'function', function: { name: 'a' } }], tool_choice: 'auto'`;

  test.for([
    ["Twilio's call", `twilio.messages.create({ to, from, body: 'Your tool has shipped.', ${OPENAI} });`],
    ["Mailgun's call", `mailgun.messages.create('example.com', { to, text, ${OPENAI} });`],
    ["OpenAI's chat", `openai.chat.completions.create({ model: 'gpt-5', max_tokens: 9, messages, ${OPENAI} });`],
    ["OpenAI's threads", `openai.beta.threads.messages.create(${body(OPENAI)});`],
    ["an ORM's row", `db.messages.create({ data: ${body(OPENAI)} });`],
    ["an ORM's flat row", `db.messages.create({ model: 'gpt-5', content, ${OPENAI} });`],
    ['the options of an unknown function', `complete(${body(OPENAI)});`],
    [
      'a Managed Agent',
      `client.beta.agents.create({ model: 'claude-opus-5', tools: [{ type: 'agent_toolset_20260401', configs: [] }] });`,
    ],
    [
      'a call that is half typed',
      'client.messages.create(); client.messages.create({ model, tools, }); client.messages.batches.create({ requests });',
    ],
  ])('%s', ([, code]) => {
    expect(lintAll(code)).toEqual([]);
  });
});

describe('betaTool', () => {
  const IMPORT = `import { betaTool as define } from '@anthropic-ai/sdk/helpers/beta/json-schema';`;
  const defining = (schema: string) =>
    `define({ name: 'find', description: 'Finds.', inputSchema: ${schema}, run() {} })`;

  test('has its schema checked, under any local name', () => {
    const code = lines(IMPORT, defining(`{ type: 'object', properties: { n: { type: 'int' } } }`));
    expect(lintAll(code)).toMatchObject([{ rule: 'valid-input-schema', line: 2, text: `'int'` }]);
  });

  test("gives a tool with the API's keys and its name", () => {
    const run = `client.beta.messages.toolRunner(${body(`tools: [${defining(`{ type: 'object' }`)}], ${CHOICE}`)});`;
    expect(lintAll(lines(IMPORT, run))).toMatchObject([{ rule: 'valid-tool-choice', line: 2, text: `'pay'` }]);
  });
});
