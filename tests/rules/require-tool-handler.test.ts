import { describe, expect, test } from 'vitest';
import { agent, definition, mcpServer, switchOn, TOOLS } from '../helpers/dispatch.ts';
import { forRule } from '../helpers/lint.ts';

const { lint, lintAll } = forRule('require-tool-handler');
const underlined = (code, options?) => lint(code, options).map(({ text }) => text);
const TWO = ['read_note', 'save_note'];
const SWITCH = switchOn('block.name', TWO);
const CHAIN = `if (block.name === 'read_note') a(block.input); else if (block.name === 'save_note') b(block.input);`;
const ANSWER = `out.push({ type: 'tool_result', tool_use_id: block.id });`;
const MAP = `const run = { read_note() {}, save_note() {} };`;

test('reports a tool without a case', () => {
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

test.each([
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

test('finds it in an MCP server, and in a file that holds the tools', () => {
  expect(underlined(mcpServer(TOOLS, switchOn('request.params.name', TWO)))).toEqual([`'list_notes'`]);
  const code = `export const tools = ${TOOLS}; export function run(verb, input) { ${switchOn('verb', TWO)} }`;
  expect(underlined(code)).toEqual([`'list_notes'`]);
  expect(lint(code, { files: { 'loop.ts': `if (call.name === 'list_notes') list();` } })).toEqual([]);
});

test('reports an imported tool in its own file', () => {
  const head = `import { noteTools } from './tools.ts'; import { run } from './run.ts';`;
  const files = {
    'tools.ts': `export const noteTools = ${TOOLS};`,
    'run.ts': `export function run({ name, input }) { ${switchOn('name', TWO)} }`,
  };
  expect(lintAll(agent('run(block);', { head, tools: 'noteTools' }), { files })).toMatchObject([
    { file: 'tools.ts', line: 1, message: expect.stringContaining('in the dispatcher at run.ts:1') },
  ]);
});

test('requires a handler for a built-in tool only if the program runs it', () => {
  const tools = `[...${TOOLS}, { type: 'bash_20250124', name: 'bash' }, { type: 'web_search_20250305', name: 'web_search' }]`;
  expect(underlined(agent(switchOn('block.name', [...TWO, 'list_notes']), { tools }))).toEqual([`'bash'`]);
});

test.each([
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

describe('a fallback', () => {
  const inFunction = (fallback) =>
    agent(`out.push({ type: 'tool_result', tool_use_id: block.id, content: run(block.name, block.input) });`, {
      head: `const say = (text) => ({ text }); let notes = []; function run(name, input) { ${switchOn('name', TWO, `default: ${fallback}`)} }`,
    });

  test.each([
    'return `Herramienta desconocida: ${name}`;',
    'return `未知工具：${name}`;',
    'return refuse(`Kein Werkzeug ${name}`);',
    `return { success: true };`,
    `return 'Done.';`,
    `return say('Done.');`,
    `console.warn(name, input); return null;`,
  ])('that is the same for every call fails: %s', (fallback) => {
    expect(underlined(inFunction(fallback))).toEqual([`'list_notes'`]);
  });

  test.each([
    `return notes;`,
    `return say(notes.length);`,
    `return input.folder ?? 'all';`,
    `console.log('unknown error', name); return list();`,
    'return fetch(`/tools/${name}`);',
  ])('that has an answer of its own may be the handler: %s', (fallback) => {
    expect(lint(inFunction(fallback))).toEqual([]);
  });

  test('that only acknowledges a call leaves it to the browser', () => {
    const code = inFunction(`return 'Done.';`);
    const page = `export function onEvent({ tool }) { if (tool === 'list_notes') showList(); }`;
    expect(lint(code, { files: { 'page.ts': page } })).toEqual([]);
  });

  test('that is a function for any name is no handler', () => {
    const body = `${MAP} const refuse = () => { throw oops; }; (run[block.name] ?? refuse)(block.input);`;
    expect(underlined(agent(body))).toEqual([`'list_notes'`]);
  });
});

describe('a call that is routed', () => {
  const server = (head, body) =>
    `${head}\n${mcpServer(TOOLS, `const { name, arguments: input } = request.params; ${body}`)}`;
  const groups = `function reading(name, input) { ${switchOn('name', ['read_note', 'list_notes'])} }
    function writing(name, input) { ${switchOn('name', ['save_note'])} }`;
  const byPredicate = (test) =>
    server(
      `${groups} const reads = (name) => ${test};`,
      `return reads(name) ? reading(name, input) : writing(name, input);`,
    );

  test('by a predicate is followed to its own dispatcher', () => {
    expect(lint(byPredicate(`name.startsWith('read_') || ['list_notes'].includes(name)`))).toEqual([]);
    expect(underlined(byPredicate(`name.startsWith('read_')`))).toEqual([`'list_notes'`]);
  });

  test('by a predicate that is not known is left alone', () => {
    expect(lint(byPredicate('isReading(name)'))).toEqual([]);
  });

  test.each([
    ['a loop', `for (const [kind, one] of Object.entries(KINDS)) if (one.tool === name) return kind;`],
    ['a search', `return Object.values(KINDS).find((one) => one.tool === name)?.kind;`],
    ['a switch', `switch (name) { case 'read_note': return 'read'; case 'save_note': return 'save'; } return 'list';`],
  ])('by a kind from %s is followed to the test of that', (_, lookUp) => {
    const kinds = `{ read: { kind: 'read', tool: 'read_note' }, save: { kind: 'save', tool: 'save_note' }, list: { kind: 'list', tool: 'list_notes' } }`;
    const code = (cases) =>
      server(
        `const KINDS = ${kinds}; function kindOf(name) { ${lookUp} }`,
        `const kind = kindOf(name); ${switchOn('kind', cases)}`,
      );
    expect(underlined(code(['read', 'save']))).toEqual([`'list_notes'`]);
    expect(lint(code(['read', 'save', 'list']))).toEqual([]);
  });

  test('through an alias gets the case of its target', () => {
    const body = `const real = ALIASES[name] ?? name; ${switchOn('real', TWO)}`;
    expect(lint(server(`const ALIASES = { list_notes: 'read_note' };`, body))).toEqual([]);
    expect(underlined(server(`const ALIASES = { get_note: 'read_note' };`, body))).toEqual([`'list_notes'`]);
  });

  test('past a registry that is filled at run time is left alone', () => {
    const head = `const plugins = new Map(); load(plugins); const find = (name) => plugins.get(name);`;
    expect(
      lint(server(head, `const one = find(name); if (one) return one.run(input); ${switchOn('name', TWO)}`)),
    ).toEqual([]);
  });
});

test('joins the tools, the listing and the call handler of three files', () => {
  const [imports, listing, calls] = mcpServer('noteTools', switchOn('request.params.name', TWO)).split(/\n(?=server)/);
  const files = {
    'tools.ts': `export const noteTools = ${TOOLS.replaceAll('input_schema', 'inputSchema')};`,
    'calls.ts': `${imports}\n${calls}`,
  };
  expect(lintAll(`import { noteTools } from './tools.ts'; ${imports}\n${listing}`, { files })).toMatchObject([
    { file: 'tools.ts', text: `'list_notes'`, message: expect.stringContaining('at calls.ts:4') },
  ]);
});

test("gives each of a wrapper's callers its own handlers", () => {
  const loop = agent('await run(block.name, block.input);', { tools: 'tools' }).replace(
    'ask(messages)',
    'ask(messages, tools, run)',
  );
  const caller = (tools, cases) =>
    `import { ask } from './main.ts';\nask([], ${tools}, (name, input) => { ${switchOn('name', cases)} });`;
  const files = { 'notes.ts': caller(TOOLS, TWO), 'lamps.ts': caller(`[${definition('lamp_on')}]`, ['lamp_on']) };
  expect(lintAll(loop, { files })).toMatchObject([{ file: 'notes.ts', text: `'list_notes'` }]);
});

test('follows a streamed call', () => {
  const code = `const stream = client.messages.stream({ model: 'claude-haiku-5-5', max_tokens: 9, messages, tools: ${TOOLS} });
    let current = null;
    for await (const event of stream) {
      if (event.content_block?.type === 'tool_use') current = event.content_block.name;
      if (event.type === 'content_block_stop' && current) await run(current);
    }
    function run(name) { ${switchOn('name', TWO)} }`;
  expect(underlined(code)).toEqual([`'list_notes'`]);
});

test('follows a server that speaks JSON-RPC itself, and no other method of it', () => {
  const code = `const list = (id) => ({ id, result: { tools: ${TOOLS.replaceAll('input_schema', 'inputSchema')} } });
    export function receive({ id, params, method }) {
      if (method === 'tools/list') return list(id);
      if (method === 'prompts/get') return params.name === 'list_notes' ? prompt() : undefined;
      if (method === 'tools/call') ${switchOn('params.name', TWO)}
    }`;
  expect(underlined(code)).toEqual([`'list_notes'`]);
});

test('takes a gate that nearly every call passes for no handler', () => {
  const gate = `const needsLogin = !['read_note'].includes(block.name); if (needsLogin) await login();`;
  expect(underlined(agent(gate + SWITCH))).toEqual([`'list_notes'`]);
});

test('follows tests that ask for more than the name', () => {
  const body = `if (on && block.name === 'read_note') a(); else if (block.name === 'save_note' && block.input.text) b(); else throw oops;`;
  expect(underlined(agent(body))).toEqual([`'list_notes'`]);
});

test.each([
  ['found', `if (blocks.find((one) => one.name === NAME)) return;`],
  ['asked for', `if (blocks.some(function (one) { return one.name === NAME; })) return;`],
  ['among the names', `if (blocks.map((one) => one.name).includes(NAME)) return;`],
  ['in a set of the names', `if (new Set(blocks.map((one) => one.name)).has(NAME)) return;`],
  ['returned by an earlier loop', `for (const one of blocks) if (one.name === NAME) return one.input;`],
  ['filtered out', `blocks = blocks.filter((one) => { return ![NAME].includes(one.name); });`],
  ['filtered out by a function', `const keeps = (one) => one.name !== NAME; blocks = blocks.filter(keeps);`],
])('leaves alone a call that is %s before the dispatcher gets it', (_, step) => {
  const code = (name) => `async function go() {
    const reply = await client.messages.create({ model: 'claude-haiku-5-5', max_tokens: 9, messages, tools: ${TOOLS} });
    let blocks = reply.content.filter(({ type }) => type === 'tool_use');
    ${step.replace('NAME', `'${name}'`)}
    for (const block of blocks) { ${SWITCH} }
  }`;
  expect(underlined(code('list_notes'))).toEqual([]);
  expect(underlined(code('save_note'))).toEqual([`'list_notes'`]);
});

test.each([
  ['a case that is a test', `switch (true) { case /^li/.test(block.name): return list(); } ${SWITCH}`],
  ['an early answer', `const parts = block.name.match(pattern); if (parts) return parts[1]; ${SWITCH}`],
  ['a last branch that tells the time', `${CHAIN} else text = new Date().toISOString(); ${ANSWER}`],
])('takes %s for a possible handler', (_, body) => {
  expect(lint(agent(body))).toEqual([]);
});

test.each(['', 'name'])('gets past a tool that is named %j', (name) => {
  const body = `if (block.name === '${name}') a(block.input); else throw oops;`;
  expect(lint(agent(body, { tools: `[${definition(name)}]` }))).toEqual([]);
});
