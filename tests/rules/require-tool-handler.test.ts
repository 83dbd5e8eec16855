import { expect, it } from 'vitest';
import { agent, definition, mcpServer, switchOn, TOOLS } from '../helpers/dispatch.ts';
import { forRule } from '../helpers/lint.ts';

const { lint, lintAll } = forRule('require-tool-handler');
const underlined = (code, options?) => lint(code, options).map(({ text }) => text);
const TWO = ['read_note', 'save_note'];
const SWITCH = switchOn('block.name', TWO);
const CHAIN = `if (block.name === 'read_note') a(block.input); else if (block.name === 'save_note') b(block.input);`;
const ANSWER = `out.push({ type: 'tool_result', tool_use_id: block.id });`;
const MAP = `const run = { read_note() {}, save_note() {} };`;

it('reports a tool without a case', () => {
  expect(lint(agent(SWITCH))).toEqual([
    {
      rule: 'require-tool-handler',
      line: 3,
      text: `'list_notes'`,
      message:
        'Tool "list_notes" has no handler in the dispatcher at line 6, so its calls are never run. Handle it there, or remove the tool.',
      suggestions: [],
    },
  ]);
});

it.each([
  ['an if chain that ends in an error', `${CHAIN} else out.push({ is_error: true });`],
  ['an if chain without an else', CHAIN + ANSWER],
  [
    'early returns',
    `if (block.name === 'read_note') return a(); if (block.name === 'save_note') return b(); throw oops;`,
  ],
  ['a switch without a default', switchOn('block.name', TWO, '') + ANSWER],
  [
    'a default that claims success',
    switchOn('block.name', TWO, 'default: return `${block.name} got ${Object.keys(input)}`;') + ANSWER,
  ],
  ['an exhaustive switch', switchOn('block.name', TWO, 'default: return assertNever(block.name);')],
  ['a map behind a test of its keys', `${MAP} if (!(block.name in run)) throw oops; run[block.name]();`],
  ['a handler map', `${MAP} run[block.name](block.input);`],
  ['a guarded handler map', `${MAP} const one = run[block.name]; if (!one) throw new Error('?'); one(block.input);`],
  ['a switch after the name is announced', `emit('call', block.name); ${SWITCH}`],
  [
    'a switch beside a look-up of labels',
    `show({ read_note: 'Reading', list_notes: 'Listing' }[block.name]); ${SWITCH}`,
  ],
])('finds it in %s', (_, body) => {
  expect(underlined(agent(body))).toEqual([`'list_notes'`]);
});

it('finds it in an MCP server, and in a file that holds the tools', () => {
  expect(underlined(mcpServer(TOOLS, switchOn('request.params.name', TWO)))).toEqual([`'list_notes'`]);
  const code = `export const tools = ${TOOLS}; export function run(verb, input) { ${switchOn('verb', TWO)} }`;
  expect(underlined(code)).toEqual([`'list_notes'`]);
  expect(lint(code, { files: { 'loop.ts': `if (call.name === 'list_notes') list();` } })).toEqual([]);
});

it('reports an imported tool in its own file', () => {
  const head = `import { noteTools } from './tools.ts'; import { run } from './run.ts';`;
  const files = {
    'tools.ts': `export const noteTools = ${TOOLS};`,
    'run.ts': `export function run({ name, input }) { ${switchOn('name', TWO)} }`,
  };
  expect(lintAll(agent('run(block);', { head, tools: 'noteTools' }), { files })).toMatchObject([
    { file: 'tools.ts', line: 1, message: expect.stringContaining('in the dispatcher at run.ts:1') },
  ]);
});

it('requires a handler for a built-in tool only if the program runs it', () => {
  const tools = `[...${TOOLS}, { type: 'bash_20250124', name: 'bash' }, { type: 'web_search_20250305', name: 'web_search' }]`;
  expect(underlined(agent(switchOn('block.name', [...TWO, 'list_notes']), { tools }))).toEqual([`'bash'`]);
});

it.each([
  ['a default that hands the name on', agent(switchOn('block.name', TWO, 'default: return remote(block.name);'))],
  ['a default that runs the last tool', agent(switchOn('block.name', TWO, 'default: return list(block.input);'))],
  ['an else that runs the last tool', agent(`${CHAIN} else await list();`)],
  [
    'a default that checks its input first',
    agent(switchOn('block.name', TWO, `default: if (!folder) throw new Error('No folder'); return list(folder);`)),
  ],
  ['an else that keeps the call', agent(`${CHAIN} else pending.push(block); ${ANSWER}`)],
  ['a default that returns the input', agent(switchOn('block.name', TWO, 'default: return block.input;') + ANSWER)],
  ['code that answers no call', agent(CHAIN)],
  ['a map with a fallback', agent(`${MAP} (run[block.name] ?? generic)(block.input);`)],
  ['a map that is filled elsewhere', agent(`${MAP} register(run); run[block.name](block.input);`)],
  ['a test before the switch', agent(`if (block.name === 'list_notes') return list(); ${SWITCH}`)],
  ['a test of a prefix', agent(`if (block.name.startsWith('list_')) return list(); ${SWITCH}`)],
  ['a first try elsewhere', agent(`const done = await plugins.run(block.name); if (done) return done; ${SWITCH}`)],
  ['a lone comparison', agent(`if (block.name === 'save_note') dirty = true;`)],
  [
    'a switch that picks an icon',
    agent(`switch (block.name) { case 'read_note': icon = 1; break; case 'save_note': icon = 2; }`),
  ],
  ['a slip, which another rule reports', agent(switchOn('block.name', [...TWO, 'list_note']))],
  [
    'a tool that shapes a forced answer',
    agent(SWITCH, { fields: `tool_choice: last ? { type: 'tool', name: 'list_notes' } : { type: 'auto' }` }),
  ],
  [
    'a second request whose call is read directly',
    agent(switchOn('block.name', [...TWO, 'list_notes']), {
      head: `export const rate = () => client.messages.create({ model: 'claude-haiku-5-5', messages, tools: [${definition('rate')}] });`,
    }),
  ],
])('leaves alone %s', (_, code) => {
  expect(lint(code)).toEqual([]);
});
