import { describe, expect, test } from 'vitest';
import { agent, definition, mcpServer, switchOn, TOOLS } from '../helpers/dispatch.ts';
import { forRule } from '../helpers/lint.ts';

const { lint, lintAll } = forRule('no-unknown-tool-reference');
const underlined = (code, options?) => lint(code, options).map(({ text }) => text);
const SLIP = ['read_note', 'save_notes', 'list_notes'];

describe('a label that names no tool', () => {
  test('is reported with the nearest name', () => {
    const code = agent(switchOn('block.name', SLIP));
    expect(lint(code)).toEqual([
      {
        rule: 'no-unknown-tool-reference',
        line: 6,
        text: `'save_notes'`,
        message: 'No tool is named "save_notes", so no call from Claude matches it. Did you mean "save_note"?',
        suggestions: [code.replace(`case 'save_notes'`, `case 'save_note'`)],
      },
    ]);
  });

  test.each([
    ['an if chain', `if (block.name === 'read_note') a(); else if (block.name === 'wipe') b();`, `'wipe'`],
    ['a lone comparison', `if (block.name === 'wipe') b();`, `'wipe'`],
    ['a handler map', `const run = { read_note() {}, wipe() {} }; run[block.name]();`, 'wipe'],
    ['a Map', `const run = new Map([['read_note', a], ['wipe', b]]); run.get(block.name)();`, `'wipe'`],
    ['a list, if it is a slip', `if (['save_nite', 'wipe'].includes(block.name)) confirm();`, `'save_nite'`],
    ['a constant', `const WIPE = 'wipe'; switch (block.name) { case WIPE: b(); }`, 'WIPE'],
  ])('is found in %s', (_, body, text) => {
    expect(underlined(agent(body))).toEqual([text]);
  });

  test('keeps the handler of a shorthand key in its suggestion', () => {
    const code = agent(`const run = { readNote }; run[block.name]();`);
    expect(lint(code)[0]?.suggestions).toEqual([code.replace('{ readNote }', '{ read_note: readNote }')]);
  });

  test("is found beside an MCP server's list", () => {
    expect(underlined(mcpServer(TOOLS, switchOn('request.params.name', SLIP)))).toEqual([`'save_notes'`]);
  });

  test('is found by its neighbours in a file that holds or imports the tools', () => {
    const dispatcher = `export function run(verb, input) { ${switchOn('verb', SLIP)} }`;
    const tools = `export const noteTools = ${TOOLS};`;
    expect(underlined(`${tools}\n${dispatcher}`)).toEqual([`'save_notes'`]);
    expect(
      underlined(`import { noteTools } from './tools.ts';\n${dispatcher}`, { files: { 'tools.ts': tools } }),
    ).toEqual([`'save_notes'`]);
  });
});

describe('a dispatcher in another file', () => {
  const head = `import { noteTools } from './tools.ts'; import { run } from './run.ts';`;
  const code = agent('run(block.name, block.input); run(block.name, {});', { head, tools: 'noteTools' });
  const files = {
    'tools.ts': `export const noteTools = ${TOOLS};`,
    'run.ts': `\nexport function run(name, input) { ${switchOn('name', SLIP)} }`,
  };

  test('is reported once, in the file of the dispatcher', () => {
    expect(lintAll(code, { files })).toMatchObject([{ file: 'run.ts', line: 2, text: `'save_notes'` }]);
  });

  test('is left to its own file if that sees the tools', () => {
    const own = `import { noteTools } from './tools.ts';${files['run.ts']}`;
    expect(lint(code, { files: { ...files, 'run.ts': own } })).toEqual([]);
  });

  test("may serve another file's tools too", () => {
    expect(
      lint(code, { files: { ...files, 'admin.ts': `export const all = [${definition('save_notes')}];` } }),
    ).toEqual([]);
  });
});

describe('other references', () => {
  test('reports an entry of allowedTools', () => {
    const code = `import { createSdkMcpServer, query, tool } from '@anthropic-ai/claude-agent-sdk';
const notes = createSdkMcpServer({ name: 'notes', tools: [tool('read', 'Reads.', {}, run)] });
query({ prompt, options: { mcpServers: { notes }, allowedTools: ['Bash', 'mcp__notes__reed'] } });`;
    expect(lint(code)).toMatchObject([
      { line: 3, text: `'mcp__notes__reed'`, suggestions: [code.replace('__reed', '__read')] },
    ]);
  });

  test("reports a key of configs only where the server's tools are pinned", () => {
    const toolset = (more) =>
      agent('', {
        tools: `[{ type: 'mcp_toolset', mcp_server_name: 'a', configs: { serch: { enabled: false } }, ${more} }]`,
      });
    expect(lint(toolset(`tools: [${definition('search')}]`))).toMatchObject([
      {
        text: 'serch',
        message: 'The toolset has no tool named "serch", so this setting has no effect. Did you mean "search"?',
      },
    ]);
    expect(lint(toolset(''))).toEqual([]);
  });
});

test.each([
  ['a list with unknown tools', agent(switchOn('block.name', SLIP), { tools: `[...${TOOLS}, ...more]` })],
  [
    'tools that join later',
    agent(
      `messages.push({ role: 'system', content: [{ type: 'tool_addition', tool }] }); ${switchOn('block.name', SLIP)}`,
    ),
  ],
  ['a list that knows a tool of a like name', agent(`if (['wipe_note', 'read_note'].includes(block.name)) confirm();`)],
  ['an alias', agent(`switch (block.name) { case 'fetch_text': case 'read_note': a(); }`)],
  ['the fallback of a map', agent(`const run = { read_note() {}, default() {} }; (run[block.name] ?? run.default)();`)],
  ["a switch on an error's name", agent(switchOn('error.name', ['AbortError', 'TypeError']))],
  ["a switch on a tool's input", agent(switchOn('block.input.verb', ['read_note', 'up', 'down']))],
  [
    "a toolset's members and the steps of code execution",
    agent(switchOn('block.name', ['left_click', 'bash_code_execution']), {
      tools: `[{ type: 'computer_toolset_20260801' }, { type: 'code_execution_20260120', name: 'code_execution' }]`,
    }),
  ],
  [
    'the tools of a second request',
    agent(switchOn('block.name', ['read_note', 'wipe']), {
      head: `client.messages.create({ model: 'claude-haiku-5-5', messages, tools: [${definition('wipe')}] });`,
    }),
  ],
])('leaves alone %s', (_, code) => {
  expect(lint(code)).toEqual([]);
});

const looping = (
  tools,
  body,
) => `const reply = await client.messages.create({ model, max_tokens: 1, messages, tools: [${tools}] });
  for (const block of reply.content) if (block.type === 'tool_use') { ${body} }`;

test('leaves alone the case of a tool that a constant flag turns off', () => {
  const tools = `${definition('read_note')}, ...(CAN_WIPE ? [${definition('wipe')}] : [])`;
  expect(lint(`const CAN_WIPE = false; ${looping(tools, switchOn('block.name', ['read_note', 'wipe']))}`)).toEqual([]);
});

test('suggests a tool that is only named in a list, and reports a missing one once', () => {
  const body = `if (['read_note'].includes(block.name)) audit();
    ${switchOn('block.name', ['read_notes', 'list', 'wipe'])}
    if (block.name === 'wipe') audit();`;
  expect(lint(looping(`${definition('read_note')}, ${definition('list')}`, body))).toMatchObject([
    { text: "'read_notes'", message: expect.stringContaining('Did you mean "read_note"?') },
    { text: "'wipe'" },
  ]);
});

test("finds a stale case at a browser's end of a stream", () => {
  const page = `export function iconOf(event) { ${switchOn('event.tool', SLIP)} }`;
  expect(lintAll(agent('send(block);'), { files: { 'page.ts': page } })).toMatchObject([
    { file: 'page.ts', text: `'save_notes'` },
  ]);
});

describe('a tool that is in no list', () => {
  const program = (rest, cases = ['read_note', 'wipe']) =>
    agent(switchOn('block.name', cases), {
      tools: '[read]',
      head: `const read = ${definition('read_note')};\nexport const wipe = ${definition('wipe')}; ${rest}`,
    });

  test('is reported on its name, if it is handled', () => {
    expect(lint(program(''))).toMatchObject([
      {
        line: 2,
        text: `'wipe'`,
        message:
          'Tool "wipe" is defined and handled, but is in no list of tools, so Claude is never offered it. Add it to the list, or remove it.',
      },
    ]);
    expect(lint(program('', ['read_note']))).toEqual([]);
  });

  test('is left alone if other code takes it', () => {
    expect(lint(program('register(wipe);'))).toEqual([]);
    const files = { 'admin.ts': `import { wipe } from './main.ts'; register(wipe);` };
    expect(lint(program(''), { files })).toEqual([]);
  });

  test('is reported if it carries its handler and its neighbours are offered', () => {
    const code = `import { createSdkMcpServer, tool } from '@anthropic-ai/claude-agent-sdk';
      const read = tool('read', 'Reads.', {}, run);
      const wipe = tool('wipe', 'Wipes.', {}, run);
      createSdkMcpServer({ name: 'notes', tools: [read] });`;
    expect(underlined(code)).toEqual([`'wipe'`]);
  });
});

test("reports the AI SDK's `hasToolCall` of an absent tool", () => {
  const code = (
    tools,
  ) => `import { anthropic } from '@ai-sdk/anthropic'; import { generateText, hasToolCall as called, stepCountIs } from 'ai';
    generateText({ model: anthropic('claude-haiku-5-5'), tools: ${tools}, stopWhen: [stepCountIs(5), called('final_answer')] });`;
  expect(lint(code('{ finalAnswer }'))).toMatchObject([
    {
      text: `'final_answer'`,
      message: 'No tool is named "final_answer", so this condition never holds. Did you mean "finalAnswer"?',
      suggestions: [code('{ finalAnswer }').replace('final_answer', 'finalAnswer')],
    },
  ]);
  expect(lint(code('{ final_answer }'))).toEqual([]);
  expect(lint(code('{ finalAnswer, ...more }'))).toEqual([]);
});

test("leaves alone a test for another agent's tool beside a table of captions", () => {
  const page = `const CAPTIONS = { read_note: 'Reading', save_note: 'Saving' };
    export function show(block) { if (block.type === 'tool_use') return block.name === 'Task' ? spin() : CAPTIONS[block.name]; }`;
  expect(lintAll(`export const tools = ${TOOLS};`, { files: { 'page.ts': page } })).toEqual([]);
});
