import { expect, test } from 'vitest';
import { lintAll, lint } from '../helpers/lint.ts';

const files = {
  'models.ts': `export const MODELS = { big: 'claude-opus-5-5', small: 'claude-haiku-5-5' };`,
  'ask.ts': `
    const tools = [{ name: 'save', description: 'Saves.', input_schema: { type: 'object' } }];
    const send = (model, tool_choice) => client.messages.create({ model, max_tokens: 9, messages, tools, tool_choice });
    export const force = (model) => send(model, { type: 'any' });
    export const forceWith = ({ model }) => force(model);
    export const choose = (choice) => send('claude-haiku-5-5', choice);
    export const pick = ({ toolName }) => choose({ type: 'tool', name: toolName });`,
};
const reportsOf = (code: string) =>
  lint(`import { force, forceWith, choose, pick } from './ask.ts';\nimport { MODELS } from './models.ts';\n${code}`, {
    files,
  });

test.each([
  [`const MODEL = 'claude-opus-5-5'; force(MODEL);`, 'no-unsupported-tool-choice', 'force(MODEL)'],
  [`const model = process.env.M ?? 'claude-opus-5-5'; force(model);`, 'no-unsupported-tool-choice', 'force(model)'],
  [`forceWith({ model: MODELS.big });`, 'no-unsupported-tool-choice', 'forceWith({ model: MODELS.big })'],
  [`choose({ type: 'tool', name: 'safe' });`, 'valid-tool-choice', `'safe'`],
  [`pick({ toolName: 'safe' });`, 'valid-tool-choice', `'safe'`],
])('a wrapper in another file is checked at %s', (code, rule, text) => {
  expect(reportsOf(code)).toMatchObject([{ rule, line: 3, text }]);
});

test('calls that supply what the wrapper accepts are left alone', () => {
  expect(reportsOf(`force(MODELS.small); pick({ toolName: 'save' });`)).toEqual([]);
});

test('a list of variants, of which one is picked, has no duplicates', () => {
  const variant = `{ name: 'save', description: 'Saves.', input_schema: { type: 'object' } }`;
  expect(lint(`const tools = [${variant}, ${variant}];\nexport const toolFor = (level) => tools[level];`)).toEqual([]);
});

test('a request is followed into a wrapper under any name', () => {
  const code = `import { post } from './post.ts';
    const job = { model: 'claude-haiku-5-5', max_tokens: 9, messages, tools, tool_choice: 'auto' };
    post(job);`;
  const reports = lint(code, { files: { 'post.ts': `export const post = (body) => client.messages.create(body);` } });
  expect(reports).toMatchObject([{ rule: 'valid-tool-choice', line: 2, text: `'auto'` }]);
});

test('a server is followed into the functions that it is handed to', () => {
  const feature = `export default (host) => { host.tool('status', 'Tells the status.', run); };`;
  const code = `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
    import rooms from './rooms.ts';
    import guests from './guests.ts';
    const app = new McpServer({ name: 'inn', version: '1' });
    for (const mount of [rooms, guests]) mount(app);`;
  const reports = lintAll(code, { files: { 'rooms.ts': feature, 'guests.ts': feature } });
  expect(reports).toMatchObject([{ rule: 'no-duplicate-tool-names', text: `'status'` }]);
});

test("a setting's default is a default like any other", () => {
  const code = (store: string) => `force({ model: ${store}.get('MODEL', 'claude-opus-5-5') });
    function force({ model }) { client.messages.create({ model, max_tokens: 9, tools, tool_choice: { type: 'any' } }); }`;
  expect(lint(code('configService'))).toMatchObject([{ rule: 'no-unsupported-tool-choice' }]);
  expect(lint(code('cache'))).toEqual([]);
});

test("an agent's request is checked against the tools that another file registers with it", () => {
  const agent = `export class Agent {
    tools = [];
    addTool(tool) { this.tools.push(tool); }
    run() { return client.messages.create({ model, max_tokens: 9, messages, tools: this.tools, tool_choice: { type: 'tool', name: 'save' } }); }
  }`;
  const code = (name: string) => `import { Agent } from './agent.ts';
    const agent = new Agent();
    agent.addTool({ name: '${name}', description: 'Saves.', input_schema: { type: 'object' } });`;
  expect(lintAll(code('save'), { files: { 'agent.ts': agent } })).toEqual([]);
  expect(lintAll(code('store'), { files: { 'agent.ts': agent } })).toMatchObject([
    { rule: 'valid-tool-choice', file: 'agent.ts', text: `'save'` },
  ]);
});
