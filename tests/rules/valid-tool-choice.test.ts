import { describe, expect, test } from 'vitest';
import { forRule, places } from '../helpers/lint.ts';
import { lines, send, tool } from '../helpers/snippets.ts';

const { lint, lintAll } = forRule('valid-tool-choice');
const FIND = tool('find_room');
const SAVE = tool('save');
const choosing = (choice: string, tools = `[${FIND}, ${SAVE}]`) => send(`tools: ${tools},\ntool_choice: ${choice}`);
const named = (name: string) => `{ type: 'tool', name: '${name}' }`;

describe('its shape', () => {
  test.for([
    [
      `'auto'`,
      `'auto'`,
      '`tool_choice` is "auto", so the API rejects the request. Write an object such as `{ type: "auto" }`.',
      [`{ type: 'auto' }`],
    ],
    [`'required'`, `'required'`, 'is "required"', [`{ type: 'any' }`]],
    [`'save'`, `'save'`, 'is "save"', []],
    [`force ? { type: 'any' } : 'none'`, `'none'`, 'is "none"', [`force ? { type: 'any' } : { type: 'none' }`]],
    [`{ name: 'save' }`, `{ name: 'save' }`, 'has no `type`', []],
    [`{ type: 'required' }`, `'required'`, 'must be `auto`, `any`, `tool` or `none`', [`{ type: 'any' }`]],
    [`{ type: 'function', name: 'save' }`, `'function'`, 'has the type "function"', [named('save')]],
    [`{ type: 'function', function: { name: 'save' } }`, `'function'`, 'has the type "function"', [named('save')]],
    [`{ type: 'function', function: { name } }`, `'function'`, 'has the type "function"', []],
    [`{ type: 'tool' }`, `'tool'`, 'but no `name`', []],
    [`{ type: 'tool', tool_name: 'save' }`, 'tool_name', '`tool_name` in place of `name`', [named('save')]],
    [`{ type: 'tool', name: ['save'] }`, `['save']`, 'The `name` in `tool_choice` is a list', []],
    [`{ type: 'auto', name: 'save' }`, 'name', 'of type "auto" has the key "name"', [`{ type: 'auto' }`]],
    [
      `{ type: 'none', disable_parallel_tool_use: true }`,
      'disable_parallel_tool_use',
      'It takes only `type`.',
      [`{ type: 'none' }`],
    ],
    [
      `{ type: 'any', disableParallelToolUse: true }`,
      'disableParallelToolUse',
      'in place of `disable_parallel_tool_use`',
      [`{ type: 'any', disable_parallel_tool_use: true }`],
    ],
    [
      `{ type: 'any', strict: true }`,
      'strict',
      '`strict` does not work on `tool_choice`. Put it on the tool.',
      [`{ type: 'any' }`],
    ],
  ] as const)('reports %s', ([choice, text, message, suggested]) => {
    expect(lint(choosing(choice))).toMatchObject([
      { line: 2, text, message: expect.stringContaining(message), suggestions: suggested.map((one) => choosing(one)) },
    ]);
  });

  test.for(['disable_parallel_tool_use', 'parallel_tool_calls'])('reports `%s` on the request', (key) => {
    expect(lint(send(`tools, ${key}: true`))).toMatchObject([
      { text: key, message: expect.stringContaining(`\`${key}\` is no field of the request`) },
    ]);
  });

  test('reports the key in camel case', () => {
    expect(lint(send(`tools, toolChoice: { type: 'any' }`))).toMatchObject([
      { text: 'toolChoice', suggestions: [send(`tools, tool_choice: { type: 'any' }`)] },
    ]);
  });

  test.for([
    `{ type: 'auto', disable_parallel_tool_use: true }`,
    `{ type: 'any', disable_parallel_tool_use: true }`,
    `{ type: 'tool', name: 'save', disable_parallel_tool_use: true }`,
    `{ type: 'none' }`,
    'undefined',
    'options.choice',
    '{ ...choice }',
    `{ type: 'tool', ...choice }`,
    `{ type: name ? 'tool' : 'auto', name }`,
    `{ type: force ? 'tool' : 'auto', name: force ? 'save' : undefined }`,
    `provider === 'openai' ? 'auto' : { type: 'auto' }`,
  ])('accepts %s', (choice) => {
    expect(lint(choosing(choice))).toEqual([]);
  });

  test.for([
    choosing(`typeof choice === 'string' ? { type: choice } : choice`),
    `if (choice === 'auto') return; ${choosing('choice')}`,
    `function convert(one) { if (typeof one === 'string') return { type: one }; return one; } ${choosing('convert(choice)')}`,
  ])('accepts a string that a test keeps from being sent: %j', (code) => {
    expect(lint(`export function ask(choice = 'auto') { ${code} }`)).toEqual([]);
  });
});

describe('the tool that it names', () => {
  test('is missing, and the nearest is suggested', () => {
    expect(lint(choosing(named('findRoom')))).toMatchObject([
      {
        line: 2,
        text: `'findRoom'`,
        message:
          '`tool_choice` names "findRoom", which is not among the tools, so the API rejects the request. Did you mean "find_room"?',
        suggestions: [choosing(named('find_room'))],
      },
    ]);
  });

  test('is reported at its use when a constant holds it, and the constant is kept', () => {
    const code = lines(`const NAME = 'find_rooms';`, choosing(`{ type: 'tool', name: NAME }`));
    expect(lint(code)).toMatchObject([{ line: 3, text: 'NAME', suggestions: [] }]);
  });

  const TOOLSET = `{ type: 'computer_toolset_20260801' }`;

  test.for([
    ['missing from every candidate', 'pay', `admin ? [${FIND}] : [${SAVE}]`, 'Add that tool, or name one of the list.'],
    ['missing from one branch', 'save', `admin ? [${FIND}, ${SAVE}] : [${FIND}]`, 'is not among the tools'],
    ['filtered out', 'save', `[${FIND}, ${SAVE}].filter((t) => t.name !== 'save')`, 'is not among the tools'],
    ['renamed', 'save', `[${SAVE}].map((t) => ({ ...t, name: 'db_' + t.name }))`, 'Did you mean "db_save"?'],
    ['a toolset', 'computer', `[${TOOLSET}]`, 'is a toolset or one of its members'],
    ['a member of a toolset', 'screenshot', `[${TOOLSET}]`, 'is a toolset or one of its members'],
    ['only for code', 'a', `[${tool('a', `allowed_callers: ['code_execution_20260120']`)}]`, 'lacks "direct"'],
  ])('is %s', ([, name, tools, message]) => {
    expect(lint(choosing(named(name), tools))).toMatchObject([
      { line: 2, text: `'${name}'`, message: expect.stringContaining(message) },
    ]);
  });

  test.for([
    ['built in', 'bash', `[{ type: 'bash_20250124', name: 'bash' }]`],
    ['custom, and named like a member', 'zoom', `[${TOOLSET}, ${tool('zoom')}]`],
    ['also called directly', 'a', `[${tool('a', `allowed_callers: ['direct', 'code_execution_20260120']`)}]`],
    ['among unknown tools', 'pay', `[${FIND}, ...more]`],
    ['one with an unknown name', 'pay_card', `[{ ...${FIND}, name: \`pay_\${kind}\` }]`],
    ['on an MCP server', 'pay', `[{ type: 'mcp_toolset', mcp_server_name: 'shop' }]`],
    ['in a toolset newer than the table', 'pay', `[{ type: 'shop_toolset_20280101' }]`],
    ['brought by a web tool', 'code_execution', `[{ type: 'web_search_20260209', name: 'web_search' }]`],
    ["in OpenAI's format, which is that tool's fault", 'pay', `[{ type: 'function', function: { name: 'pay' } }]`],
  ])('may be %s', ([, name, tools]) => {
    expect(lint(choosing(named(name), tools))).toEqual([]);
  });

  test.for([
    [
      'one condition picks both',
      choosing(`admin ? ${named('save')} : ${named('find_room')}`, `admin ? [${SAVE}] : [${FIND}]`),
    ],
    [
      'one key picks both',
      lines(
        `const sets = { a: [${FIND}], b: [${SAVE}] }, names = { a: 'find_room', b: 'save' };`,
        choosing(`{ type: 'tool', name: names[step] }`, 'sets[step]'),
      ),
    ],
    [
      'a loop picks both',
      `for (const one of [${FIND}, ${SAVE}]) ${choosing(`{ type: 'tool', name: one.name }`, '[one]')}`,
    ],
    ['it is pushed later', `const tools = [${FIND}]; tools.push(${SAVE}); ${choosing(named('save'), 'tools')}`],
    ['unknown code gets the list', `const tools = [${FIND}]; extend(tools); ${choosing(named('save'), 'tools')}`],
  ])('is there when %s', ([, code]) => {
    expect(lint(code)).toEqual([]);
  });
});

describe('forcing a call without tools', () => {
  test.for([
    [`tool_choice: { type: 'any' }`, `'any'`],
    [`tools: [], tool_choice: ${named('save')}`, `'tool'`],
    [`tools: admin ? [${SAVE}] : undefined, tool_choice: { type: 'any' }`, `'any'`],
  ])('is reported for %s', ([fields, text]) => {
    expect(lint(send(fields))).toMatchObject([
      {
        text,
        message:
          '`tool_choice` forces a call but the request has no tools, so the API rejects the request. Pass `tools`, or leave the choice out.',
      },
    ]);
  });

  test.for([
    send(`tool_choice: { type: 'auto' }`),
    send(`tool_choice: { type: 'none' }`),
    send(`...options, tool_choice: { type: 'any' }`),
    send(`mcp_servers: servers, tool_choice: { type: 'any' }`),
    send(`...(tools.length > 0 && { tools, tool_choice: { type: 'any' } })`),
    send(`tools, tool_choice: tools.length ? { type: 'any' } : undefined`),
    `const more = {}; if (a) { if (b) { more.tools = [extra]; more.tool_choice = { type: 'any' }; } } ${send('...more')}`,
    `export class Draft { more = {}; add(one) { this.more.tools = [one]; } force() { this.more.tool_choice = { type: 'any' }; } ask() { ${send('...this.more')} } }`,
    `if (tools.length === 0) return; ${send(`tools, tool_choice: { type: 'any' }`)}`,
  ])('is not what %s does', (code) => {
    expect(lint(`export function ask(admin) { const tools = admin ? [${SAVE}] : []; ${code} }`)).toEqual([]);
  });

  test('is not assumed of an exported list that other files fill', () => {
    const code = lines(`import { tools } from './registry.js';`, choosing(`{ type: 'any' }`, 'tools'));
    expect(lint(code, { files: { 'registry.ts': 'export const tools = [];' } })).toEqual([]);
  });
});

describe('across files and wrappers', () => {
  const wrapper = `export function ask(tools, name) { ${choosing(`{ type: 'tool', name }`, 'tools')} }`;
  const calls = lines(`const tools = [${SAVE}];`, `ask(tools, 'save');`, `ask(tools, 'pay');`, `ask(tools, 'ship');`);

  test.for([
    ['main.ts', `import { tools } from './tools.js';`, { 'tools.ts': `export const tools = [${SAVE}];` }],
    ['main.cjs', `const { tools } = require('./tools');`, { 'tools.js': `module.exports = { tools: [${SAVE}] };` }],
    ['main.mjs', `import tools from './tools.json' with { type: 'json' };`, { 'tools.json': '[{ "name": "save" }]' }],
  ] as const)('holds it against the list that %s imports', ([file, statement, files]) => {
    const code = lines(statement, choosing(named('save'), 'tools'), choosing(named('pay'), 'tools'));
    expect(places(lint(code, { file, files }))).toEqual([`5: 'pay'`]);
  });

  test('is silent when the import is broken', () => {
    const code = lines(`import { tools } from './tools.js';`, choosing(named('pay'), 'tools'));
    expect(lint(code, { files: { 'tools.ts': 'export const tools = [{ name: ' } })).toEqual([]);
  });

  test('checks each call of a wrapper in this file', () => {
    expect(places(lint(lines(calls, wrapper)))).toEqual([`3: 'pay'`, `4: 'ship'`]);
  });

  test('checks the call of a wrapper that is given only the name', () => {
    const code = lines(`ask('save');`, `ask('pay');`, `function ask(name) { ${choosing(`{ type: 'tool', name }`)} }`);
    expect(places(lint(code))).toEqual([`2: 'pay'`]);
  });

  test('checks each call of a wrapper in another file', () => {
    const code = lines(calls, `import { ask } from './ask.js';`);
    expect(places(lint(code, { files: { 'ask.ts': wrapper } }))).toEqual([`3: 'pay'`, `4: 'ship'`]);
  });

  test("reports a wrapper's fixed name at the call whose tools lack it, unless all do", () => {
    const files = { 'ask.ts': `export const ask = (tools) => ${choosing(named('save'), 'tools')}` };
    const code = lines(`import { ask } from './ask.js';`, `const tools = [${FIND}];`, 'ask(tools);');
    const other = `ask([${tool('save')}]);`;
    expect(lintAll(code, { files })).toMatchObject([{ file: 'ask.ts', text: `'save'` }]);
    expect(lintAll(lines(code, other), { files })).toMatchObject([
      { file: 'main.ts', line: 3, message: expect.stringContaining('"save" (ask.ts:2)') },
    ]);
  });

  test("leaves a wrapper's own fault to its file", () => {
    const files = { 'ask.ts': `export const ask = (tools) => ${choosing(`'auto'`, 'tools')}` };
    expect(lint(`import { ask } from './ask.js'; const tools = [${FIND}]; ask(tools);`, { files })).toEqual([]);
  });
});
