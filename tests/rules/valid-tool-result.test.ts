import { describe, expect, it } from 'vitest';
import { ECHO, loop } from '../helpers/conversation.ts';
import { definition } from '../helpers/dispatch.ts';
import { forRule } from '../helpers/lint.ts';

const { lintAll, lint } = forRule('valid-tool-result');

const call = (id = 'a', more = '') => `{ type: 'tool_use', id: '${id}', name: 'look', input: {}, ${more} }`;
const result = (id = 'a', more = `content: 'ok'`) => `{ type: 'tool_result', tool_use_id: '${id}', ${more} }`;
const message =
  (role) =>
  (...blocks) =>
    `{ role: '${role}', content: [${blocks.join(', ')}] }`;
const [user, assistant, system] = ['user', 'assistant', 'system'].map(message);
const TEXT = `{ type: 'text', text: 'Hi' }`;
const IMAGE = `{ type: 'image', source }`;
const LOOK = definition('look');
const WAIT = `{ type: 'wait_20261101', name: 'wait' }`;

function history(messages, { fields = '', tools = LOOK } = {}) {
  return `import Anthropic from '@anthropic-ai/sdk';
new Anthropic().beta.messages.create({ model: 'claude-opus-5-6', max_tokens: 9, tools: [${tools}], ${fields}
  messages: [${messages.join(', ')}] });`;
}
const asked = (messages, options?) => history([user(TEXT), ...messages], options);
const answered = (more, options?) => asked([assistant(call()), user(result('a', more))], options);

function expectOne(code, text, words, options?) {
  expect(lint(code, options)).toMatchObject([{ text, message: expect.stringContaining(words) }]);
}

describe('a written history', () => {
  const fromCode = call('a', `caller: { type: 'code_execution_20260120', tool_id: 'srvtoolu_1' }`);
  const search = `{ type: 'server_tool_use', id: 'srvtoolu_1', name: 'web_search', input: {} }`;
  const found = `{ type: 'web_search_tool_result', tool_use_id: 'srvtoolu_1', content: [] }`;
  const member = call('a', `toolset_name: 'browser'`);
  const state = `{ type: 'browser_state' }`;
  const removal = (name) => `{ type: 'tool_removal', tool: { type: 'tool_reference', name: '${name}' } }`;
  const reference = (name) => `content: [{ type: 'tool_reference', tool_name: '${name}' }]`;
  const beta = { fields: `betas: ['mid-conversation-tool-changes-2026-07-01'],` };
  const container = { fields: `container: 'c',` };
  const async = { tools: `${LOOK}, ${WAIT}` };
  const running = `status: 'running'`;

  it('reports a result for another call, and suggests the id', () => {
    const code = asked([assistant(call('one')), user(result('two'))]);
    expect(lint(code)).toEqual([
      {
        rule: 'valid-tool-result',
        line: 3,
        text: `'two'`,
        message:
          'The previous turn has no call with the id "two", so the API rejects the request. Use the `id` of one of its `tool_use` blocks.',
        suggestions: [code.replace(`'two'`, `'one'`)],
      },
    ]);
  });

  it.each([
    ['a call without a result', asked([assistant(call(), call('b')), user(result())]), `'b'`, 'has no `tool_result`'],
    [
      'text in place of a result',
      asked([assistant(call()), `{ role: 'user', content: '21' }`]),
      `'21'`,
      'without a `tool_result`',
    ],
    ['text before a result', asked([assistant(call()), user(IMAGE, result())]), IMAGE, 'Put all results first'],
    [
      'text in an earlier message of the turn',
      asked([assistant(call()), user(IMAGE), user(result())]),
      IMAGE,
      'Put all results first',
    ],
    ['a result without a call', history([user(result())]), `'a'`, 'no call with the id'],
    [
      'a result without an id',
      asked([assistant(call()), user(`{ type: 'tool_result' }`)]),
      `{ type: 'tool_result' }`,
      'has no `tool_use_id`',
    ],
    [
      'a result from the assistant',
      asked([assistant(call()), assistant(result())]),
      `'assistant'`,
      'Results go in "user"',
    ],
    [
      "OpenAI's role",
      asked([assistant(call()), `{ role: 'tool', tool_call_id: 'a', content: '21' }`]),
      `'tool'`,
      'no role "tool"',
    ],
    ['a result in place of a message', asked([assistant(call()), result()]), result(), 'in place of a message'],
    [
      'a result outside a list',
      asked([assistant(call()), `{ role: 'user', content: ${result()} }`]),
      result(),
      'Put it in a list',
    ],
    [
      'a system message in between',
      asked([assistant(call()), system(TEXT), user(result())]),
      `'system'`,
      'between a call',
    ],
    ['two results for a call', asked([assistant(call()), user(result(), result())]), `'a'`, 'second result'],
    [
      'two calls with one id',
      asked([assistant(call()), user(result()), assistant(call()), user(result())]),
      `'a'`,
      'Two calls',
    ],
    ['a dot in an id', asked([assistant(call('a.1')), '...rest']), `'a.1'`, 'is not valid'],
    ["a server call's id", asked([assistant(search.replace('srvtoolu_', 's'))]), `'s1'`, 'not that of a server call'],
    [
      'a result for a server call',
      asked([assistant(search), user(result('srvtoolu_1'))]),
      `'srvtoolu_1'`,
      'answered by the server',
    ],
    ['an empty name', asked([assistant(call().replace('look', '')), user(result())]), `''`, 'Use 1 to 200'],
    [
      'a long name',
      asked([assistant(call().replace(`'look'`, `'${'x'.repeat(201)}'`)), user(result())]),
      `'${'x'.repeat(201)}'`,
      'Use 1 to 200',
    ],
    ['a number as content', answered('content: 21'), '21', 'is `21`'],
    [
      'data in the list of content',
      answered(`content: [{ city: 'Oslo' }]`),
      `{ city: 'Oslo' }`,
      'cannot hold an object',
    ],
    [
      'a foreign block in the content',
      answered(`content: [{ type: 'json' }]`),
      `{ type: 'json' }`,
      'cannot hold "json"',
    ],
    ['an empty error', answered(`is_error: true, content: ''`), `''`, 'error without content'],
    ['an error with an image', answered(`is_error: true, content: [${IMAGE}]`), IMAGE, 'only text with an error'],
    ["a member's result without its toolset", asked([assistant(member), user(result())]), result(), 'does not repeat'],
    [
      'two browser states',
      asked([assistant(member), user(result('a', `toolset_name: 'browser', content: [${state}, ${state}]`))]),
      state,
      'at most one',
    ],
    ['an unknown status', answered(`status: 'done'`), `'done'`, 'has the status "done"'],
    ['a status with is_error', answered(`status: 'completed', is_error: false`), 'is_error: false', 'Keep one'],
    ['a running result without the wait tool', answered(running), `'running'`, 'without the wait tool'],
    ['a running result of an undefined tool', answered(running, { tools: WAIT }), `'running'`, 'not for a direct call'],
    [
      'a status in a batch',
      `client.messages.batches.create({ requests: [{ params: { model: 'claude-opus-5-6', messages: [...all, ${user(result('a', running))}] } }] });`,
      running,
      'in a batch',
    ],
    ['a reference to no tool', answered(reference('lock')), `'lock'`, 'no tool named "lock"'],
    ['a change of tools from the user', asked([user(removal('look'))], beta), removal('look'), 'not in a "system"'],
    ['a change of tools without its header', asked([system(removal('look'))]), removal('look'), 'beta header'],
    ['the removal of no tool', asked([system(removal('lock'))], beta), `'lock'`, 'no tool named "lock"'],
    [
      'more than results for a waiting server tool',
      asked([assistant(search, call()), user(result(), IMAGE)]),
      IMAGE,
      'Send only `tool_result`',
    ],
    [
      'an image for a call from code',
      asked([assistant(fromCode), user(result('a', `content: [${IMAGE}]`))], container),
      IMAGE,
      'Send only text',
    ],
    [
      'a call from code without its container',
      asked([assistant(fromCode), user(result())]),
      result(),
      'without `container`',
    ],
  ])('reports %s', (_, code, text, words) => {
    expectOne(code, text, words);
  });

  it.each([
    [
      'results in any order, and then text',
      asked([assistant(TEXT, call(), call('b')), user(result('b'), result(), TEXT)]),
    ],
    [
      'results that are split across messages',
      asked([assistant(call()), assistant(call('b')), user(result()), user(result('b'))]),
    ],
    [
      'a later result of an async call',
      asked([assistant(call()), user(result('a', running)), assistant(TEXT), user(result())], async),
    ],
    ['a result on a thread', history([user(result())], { fields: `thread: { type: 'continue', id },` })],
    [
      'unknown messages on either side',
      history(['...earlier', user(result()), assistant(call('b'), call('c')), user(result('b')), '...later']),
    ],
    ['a system message after the results', asked([assistant(call()), user(result()), system(TEXT)])],
    ['no content', answered('')],
    ['empty content', answered(`content: ''`)],
    ['blocks as content', answered(`content: [${TEXT}, ${IMAGE}]`)],
    ['an error with text', answered(`is_error: true, content: [${TEXT}]`)],
    ['an image only on success', answered(`is_error: failed ? true : false, content: failed ? 'No' : [${IMAGE}]`)],
    ['an input that is a string', asked([assistant(call().replace('{}', `'{}'`)), user(result())])],
    ['a call of a tool that is no longer defined', answered('', { tools: definition('other') })],
    [
      'a cache breakpoint inside a result',
      answered(`content: [{ type: 'text', text: 'a', cache_control: { type: 'ephemeral' } }]`),
    ],
    ['tool blocks without tools', answered('').replace(`tools: [${LOOK}],`, '')],
    [
      "a browser's result",
      asked([assistant(member), user(result('a', `toolset_name: 'browser', content: [${IMAGE}, ${state}]`))]),
    ],
    ['a reference to a tool', answered(reference('look'))],
    ['the removal of a tool', asked([system(removal('look'))], beta)],
    [
      'the removal of a tool that was defined inline',
      asked(
        [
          system(
            `{ type: 'tool_addition', tool: { type: 'tool_definition', definition: ${definition('lock')} } }`,
            removal('lock'),
          ),
        ],
        { fields: `betas: ['inline-tools-2026-09-15'],` },
      ),
    ],
    ['text after a finished server call', asked([assistant(search, found, call()), user(result(), TEXT)])],
    ['text for a call from code', asked([assistant(fromCode), user(result())], container)],
  ])('accepts %s', (_, code) => {
    expect(lint(code)).toEqual([]);
  });
});

describe('the usual loop', () => {
  const collect = (fields, role = 'user') => `const results = [];
for (const block of reply.content) if (block.type === 'tool_use') results.push({ type: 'tool_result', ${fields} });
${ECHO} messages.push({ role: '${role}', content: results });`;
  const GOOD = `tool_use_id: block.id, content: await run(block)`;

  it('reports a misspelt key, and suggests the right one', () => {
    const code = loop(collect('toolUseId: block.id'));
    expect(lint(code)).toMatchObject([
      { line: 7, text: 'toolUseId', suggestions: [code.replace('toolUseId', 'tool_use_id')] },
    ]);
  });

  it('reports an object as content, and suggests JSON', () => {
    const code = loop(`const content = { degrees: 21 }; ${collect('tool_use_id: block.id, content')}`);
    expect(lint(code)).toMatchObject([
      { text: 'content', suggestions: [code.replace('id, content', 'id, content: JSON.stringify(content)')] },
    ]);
  });

  it.each([
    [
      'text in place of results',
      `${ECHO} messages.push({ role: 'user', content: JSON.stringify(out) });`,
      'JSON.stringify(out)',
      'without a `tool_result`',
    ],
    ["the reply's id", collect('tool_use_id: reply.id'), 'reply.id', 'not the id of a call'],
    ["the call's name", collect('tool_use_id: block.name'), 'block.name', 'not the id of a call'],
    ['a made-up id', collect(`tool_use_id: 'toolu_1'`), `'toolu_1'`, 'not the id of a call'],
    ['the wrong role', collect(GOOD, 'assistant'), `'assistant'`, 'Results go in "user"'],
    [
      "OpenAI's role",
      `${ECHO} messages.push({ role: 'tool', tool_call_id: id, content: out });`,
      `'tool'`,
      'no role "tool"',
    ],
    [
      'text before the results',
      collect(GOOD).replace('content: results', `content: [${TEXT}, ...results]`),
      TEXT,
      'results first',
    ],
    [
      'a note that may go first',
      collect(GOOD).replace(ECHO, `if (late) results.unshift(${TEXT}); ${ECHO}`),
      TEXT,
      'results first',
    ],
  ])('reports %s', (_, body, text, words) => {
    expectOne(loop(body), text, words);
  });

  it('reports results without the reply that they answer', () => {
    const code = (echo) =>
      loop(collect(GOOD).replace(ECHO, echo)).replace('ask(messages) {', 'ask() { const messages = [];');
    const block = `{ type: 'tool_result', ${GOOD} }`;
    expectOne(code(''), block, 'without its `tool_use`');
    expectOne(code(`messages.push({ role: 'assistant', content: 'One moment' });`), block, 'without its `tool_use`');
    const copied = `const kept = []; for (const one of reply.content) kept.push(one); messages.push({ role: 'assistant', content: kept });`;
    expect(lint(code(copied))).toEqual([]);
  });

  it("reports a toolset's results without its name", () => {
    const code = (fields) =>
      loop(collect(fields), { tools: `[{ type: 'computer_toolset_20260801' }]` }).replace(
        'ask(messages) {',
        'ask() { const messages = [];',
      );
    expectOne(code(GOOD), `{ type: 'tool_result', ${GOOD} }`, 'does not repeat');
    expect(lint(code(`${GOOD}, toolset_name: block.toolset_name`))).toEqual([]);
  });

  it.each([
    [
      'text after a function that adds the results',
      loop(
        `const answer = () => messages.push(results); ${ECHO} answer(); messages.push({ role: 'user', content: 'Go on' });`,
      ),
    ],
    [
      'text after a later reply',
      loop(`reply = await next(); ${ECHO} messages.push({ role: 'user', content: 'Go on' });`).replace(
        'const reply',
        'let reply',
      ),
    ],
    ['the right results', loop(collect(GOOD))],
    [
      'content that is told apart by its type',
      loop(
        `const out = ok ? 'a' : {}; ${collect(`tool_use_id: block.id, content: typeof out === 'string' ? out : JSON.stringify(out)`)}`,
      ),
    ],
    [
      'text where there are no results',
      loop(collect(GOOD).replace(ECHO, `if (results.length === 0) results.unshift(${TEXT}); ${ECHO}`)),
    ],
    [
      'blocks that are sorted',
      loop(collect(GOOD).replace('= []', `= [${TEXT}]`).replace(ECHO, `results.sort(byType); ${ECHO}`)),
    ],
    [
      'text after a reply without calls',
      loop(`${ECHO} messages.push({ role: 'user', content: 'Go on' });`).replace('!==', '==='),
    ],
    [
      'text after an echo without the calls',
      loop(`messages.push({ role: 'assistant', content: said }, { role: 'user', content: 'Result: 21' });`),
    ],
  ])('accepts %s', (_, code) => {
    expect(lint(code)).toEqual([]);
  });
});

describe('a literal without a request', () => {
  const BAD = result('a', 'content: { ok: true }');

  it('is checked if its keys or its type show that it is for Claude', () => {
    expectOne(`export const answer = () => (${BAD});`, '{ ok: true }', 'is an object');
    expectOne(`export const turn = ${user(TEXT, result())};`, TEXT, 'results first');
    expectOne(
      `import type A from '@anthropic-ai/sdk'; const all: A.ToolResultBlockParam[] = []; all.push({ type: 'tool_result', id });`,
      'id',
      'The key is `tool_use_id`',
    );
  });

  it('is reported in its own file only', () => {
    const code = `import { answer } from './answer.ts'; ${asked([assistant(call()), user('answer()')])}`;
    expect(lint(code, { files: { 'answer.ts': `export const answer = () => (${BAD});` } })).toEqual([]);
    const files = { 'answer.ts': `export const answer = () => ({ type: 'tool_result', id: 'a' });` };
    expect(lintAll(code, { files })).toMatchObject([{ file: 'answer.ts', text: 'id' }]);
  });

  it('is no fault in the row of another provider, in a table that is read with an unknown key', () => {
    const answers = `const answers = { claude: () => (${user(result())}), other: () => ({ role: 'tool', content: 'Done.' }) };`;
    expect(lint(`${answers} ${asked([assistant(call()), 'answers[provider]()'])}`)).toEqual([]);
  });

  it.each([
    ['an event', `send(${BAD}); events.push(${BAD}); function* stream() { yield ${BAD}; }`],
    ['a row', `db.message.create({ data: ${assistant(BAD)} });`],
    ['UI state', `export const item = { type: 'tool_result', toolUseId: id, content: { rows }, status: 'done' };`],
    [
      'a result that is converted later',
      `const results = [${BAD}]; results.map((one) => JSON.stringify(one.content));`,
    ],
    [
      "OpenAI's history",
      `import A from '@anthropic-ai/sdk'; block.type === 'tool_use';
       const messages: ChatCompletionMessageParam[] = []; messages.push({ role: 'tool', content: 'a' });
       openai.chat.completions.create({ model, messages });`,
    ],
  ])('leaves alone %s', (_, code) => {
    expect(lint(code)).toEqual([]);
  });
});

describe('what is handed on from elsewhere', () => {
  it("reports an image in MCP's shape", () => {
    const image = `{ type: 'image', data, mimeType: 'image/png' }`;
    expect(lint(history([assistant(call()), user(result('a', `content: [${image}]`))]))).toMatchObject([
      { text: image, message: expect.stringContaining('has no `source`'), suggestions: [] },
    ]);
  });

  it("reports the whole result of an MCP client's call", () => {
    const code = (content) => `import type { Client } from '@modelcontextprotocol/sdk/client/index.js';
      export async function answer(mcp: Client, { id, name }) {
        const outcome = await mcp.callTool({ name });
        return { type: 'tool_result', tool_use_id: id, content: ${content} };
      }`;
    expect(lint(code('outcome'))).toMatchObject([{ line: 4, text: 'outcome' }]);
    expect(lint(code('outcome.content'))).toEqual([]);
  });

  it.each([
    [`reply.content.filter((b) => b.type === 'text')`, 1],
    ['reply.content[0].text', 1],
    [`reply.content.filter((b) => b.type === 'text' || b.type === 'tool_use')`, 0],
  ])('counts the calls in an echo of %s', (content, count) => {
    const answer = user(`{ type: 'tool_result', tool_use_id: reply.content[1].id, content: 'ok' }`);
    const reports = lint(history([`{ role: 'assistant', content: ${content} }`, answer]));
    expect(reports.map(({ message }) => message.includes('without its `tool_use`'))).toEqual(Array(count).fill(true));
  });
});

it('reports a key that a result does not take, once it is sent', () => {
  const named = result('a', `name: 'look', content: 'ok'`);
  expectOne(history([assistant(call()), user(named)]), 'name', 'takes no such key');
  expect(lint(`export const row = ${named};`)).toEqual([]);
});

it('reports results that are spread into the history in place of a message', () => {
  const bare = `{ type: 'tool_result', tool_use_id: block.id, content: 'ok' }`;
  expectOne(loop(`${ECHO} messages.push(...reply.content.map((block) => (${bare})));`), bare, 'in place of a message');
});

it("reads an earlier round's results as that round left them", () => {
  const code = (cleaning: string) =>
    loop(`${ECHO} const results = reply.content.map(({ id, name }) => ({ type: 'tool_result', tool_use_id: id, name }));
    ${cleaning} messages.push({ role: 'user', content: results });`).replace(
      'ask(messages) {',
      'ask() { const messages = [];',
    );
  expectOne(code(''), 'name', 'takes no such key');
  expect(lint(code('for (const one of results) delete one.name;'))).toEqual([]);
});

it('takes a block that is only tested for being a call for one that may be a result', () => {
  const code = (key) => `export const convert = (pieces) => pieces.map((piece) => {
    if (piece.type === 'tool_use') return copy(piece);
    return { type: 'tool_result', tool_use_id: piece.${key}, content: 'ok' };
  });`;
  expect(lint(code('tool_use_id'))).toEqual([]);
  expectOne(code('name'), 'piece.name', 'not the id of a call');
});

it("leaves alone the messages of another provider's adapter", () => {
  const code = `import { answer } from './other.ts'; ${asked([assistant(call()), 'answer()'])}`;
  const adapter = `export const answer = () => ({ role: 'tool', content: 'Done.' });`;
  expect(lintAll(code, { files: { 'other.ts': adapter } })).toHaveLength(1);
  expect(lintAll(code, { files: { 'other.ts': `import OpenAI from 'openai'; ${adapter}` } })).toEqual([]);
});

it('a whole definition needs the header for inline tools', () => {
  const adding = (beta: string) => `import Anthropic from '@anthropic-ai/sdk';
    new Anthropic().beta.messages.create({ model, max_tokens: 9, betas: ['${beta}'], messages: [{ role: 'user', content: 'Hi' },
      { role: 'system', content: [{ type: 'tool_addition', tool: { type: 'tool_definition', definition } }] }] });`;
  expect(lint(adding('inline-tools-2026-09-15'))).toEqual([]);
  expect(lint(adding('mid-conversation-tool-changes-2026-07-01'))).toMatchObject([
    {
      text: "'tool_definition'",
      message:
        'A whole tool is added without its beta header, so the API rejects the request. Add "inline-tools-2026-09-15" to `betas`.',
    },
  ]);
});
