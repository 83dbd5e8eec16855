import { describe, expect, test } from 'vitest';
import { lintAll } from '../helpers/lint.ts';

const found = (code: string, files = {}) => lintAll(code, { files }).map(({ rule, text }) => `${rule}: ${text}`);
const REGISTRY = `export class Registry {
  #entries = [];
  enrol(entry) { this.#entries.push(entry); }
  list() { return this.#entries.map(({ id, shape }) => ({ name: id, description: 'Acts.', input_schema: shape })); }
}`;
const ENTRY = `{ id: 'door.open', shape: { type: 'object' } }`;
const BAD_NAME = [`valid-tool-name: 'door.open'`];
const send = (fields: string) => `client.messages.create({ model: 'claude-haiku-5-5', max_tokens: 9, ${fields} })`;

test.for(['registry = new Registry(); constructor() {', 'constructor() { this.registry = new Registry();'])(
  'a registry is followed in a field: %s',
  (setUp) => {
    const code = `import { Registry } from './registry.ts';
      export class House { ${setUp} this.registry.enrol(${ENTRY}); } ask() { return ${send('tools: this.registry.list()')}; } }`;
    expect(found(code, { 'registry.ts': REGISTRY })).toEqual(BAD_NAME);
  },
);

test.for([
  [
    'is a singleton',
    'private static one; static get() { if (!Registry.one) Registry.one = new Registry(); return Registry.one; }',
    'Registry.get()',
  ],
  ['can drop an entry', 'drop(id) { this.#entries.delete(id); }', 'registry'],
])('a registry is followed if it %s', ([, members, instance]) => {
  const imports = `import { Registry, registry } from './registry.ts';`;
  const files = {
    'registry.ts': `export class Registry { #entries = new Map(); ${members}
      enrol(entry) { this.#entries.set(entry.id, entry); }
      list() { return [...this.#entries.values()].map(({ id, description, shape }) => ({ name: id, description, input_schema: shape })); }
    } ${instance === 'registry' ? 'export const registry = new Registry();' : ''}`,
    'doors.ts': `${imports} ${instance}.enrol(${ENTRY.replace('shape', "description: 'Opens.', shape")});`,
  };
  expect(found(`${imports} ${send(`tools: ${instance}.list()`)};`, files)).toEqual(BAD_NAME);
});

test('a builder is followed that copies its list to add to it', () => {
  const builder = `export class Builder { private tools = [];
    with(more) { this.tools = [...this.tools, ...more]; return this; }
    ask() { return ${send("tools: this.tools.map((one) => ({ name: one.id, description: 'Acts.', input_schema: one.shape }))")}; }
  }`;
  const code = `import { Builder } from './builder.ts'; new Builder().with([${ENTRY}]).ask();`;
  expect(found(code, { 'builder.ts': builder })).toEqual(BAD_NAME);
});

test('a function of a namespace is followed', () => {
  const helper = `export namespace Tool { const ACTS = 'Acts.';
    export function define(name, input_schema) { return { name, description: ACTS, input_schema }; } }`;
  const code = `import { Tool } from './helper.ts'; ${send("tools: [Tool.define('door.open', { type: 'object' })]")};`;
  expect(found(code, { 'helper.ts': helper })).toEqual(BAD_NAME);
});

test('a registry that its own file fills is checked there', () => {
  expect(found(`${REGISTRY} export const registry = new Registry(); registry.enrol(${ENTRY});`)).toEqual(BAD_NAME);
});

test.for([
  'class Box { static tools = []; private static keep(one) { Box.tools.push(one); } } Box.keep(tool);',
  'class Box { static tools = []; } Box.tools.push(tool);',
  'const Box = class { static tools = []; }; Box.tools = [tool];',
])("a static list is filled through its class's name: %s", (setUp) => {
  const code = (
    name: string,
  ) => `const tool = { name: 'open', description: 'Opens.', input_schema: { type: 'object' } };
    ${setUp} ${send(`tools: Box.tools, tool_choice: { type: 'tool', name: '${name}' }`)};`;
  expect(found(code('open'))).toEqual([]);
  expect(found(code('shut'))).toEqual([`valid-tool-choice: 'shut'`]);
});

test('an importer may fill an empty static list', () => {
  const code = `import { Box } from './box.ts'; Box.tools.push(tool); ${send(`tools: Box.tools, tool_choice: { type: 'any' }`)};`;
  expect(found(code, { 'box.ts': 'export class Box { static tools = []; }' })).toEqual([]);
});

test('a server that is a parameter is followed into the features that get it', () => {
  const feature = `export default (host) => { host.tool('status', 'Tells the status.', run); };`;
  const code = `import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
    import rooms from './rooms.ts'; import guests from './guests.ts';
    export function mount(server: McpServer) { rooms(server); guests(server); }`;
  expect(found(code, { 'rooms.ts': feature, 'guests.ts': feature })).toEqual([`no-duplicate-tool-names: 'status'`]);
});

test.for([
  'return (name, config) => server.registerTool(name, config, run);',
  'const add = (name, config) => server.registerTool(name, config, run); return add;',
])('a closure that a factory returns is followed to the files that it is handed to: %s', (body) => {
  const files = {
    'adder.ts': `import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
        export function adderFor(server: McpServer) { ${body} }`,
    'doors.ts': `export default ({ add }) => { add('door.open', { description: 'Opens.' }); };`,
  };
  const code = `import { adderFor } from './adder.ts'; import doors from './doors.ts';
      export function mount(server) { const add = adderFor(server); doors({ server, add }); }`;
  expect(found(code, files)).toEqual(BAD_NAME);
});

test.for([
  [`'type' in one.input_schema`, ['require-object-root: anyOf']],
  [`'_zod' in one.input_schema`, []],
] as const)('of a schema that is partly known, %s', ([condition, expected]) => {
  const code = `import { make } from 'schemas';
    const all = [{ name: 'open', description: 'Opens.', input_schema: { ...make(), anyOf: [{ required: ['a'] }] } }];
    ${send(`tools: all.flatMap((one) => (${condition} ? [{ ...one }] : []))`)}`;
  expect(found(code)).toEqual(expected);
});

test('a bound method answers `tools/list`', () => {
  const code = `export class Inn {
    start() { this.server.setRequestHandler('tools/list', this.list.bind(this)); }
    list() { return { tools: [{ name: 'status', description: 'Tells.', inputSchema: {} }] }; }
  }`;
  expect(found(code)).toEqual(['require-object-root: {}']);
});

test("a name that this file gives to another's registry is reported here when a server lists it", () => {
  const code = `import { Registry } from './registry.ts';
    const registry = new Registry(); registry.enrol(${ENTRY});
    server.setRequestHandler('tools/list', () => ({ tools: registry.list() }));`;
  expect(found(code, { 'registry.ts': REGISTRY.replace('input_schema', 'inputSchema') })).toEqual(BAD_NAME);
});

describe('a list that starts empty is not taken for empty', () => {
  const FORCE = (tools: string) => send(`tools: ${tools}, tool_choice: { type: 'any' }`);
  const agent = (members: string) => `class Agent { tools = []; ask() { return ${FORCE('this.tools')}; } ${members} }`;

  test.for([
    `${agent('')} const agent = new Agent(); agent.tools.push(tool); agent.ask();`,
    `${agent('')} const agent = new Agent(); agent.tools = [tool]; agent.ask();`,
    `${agent('constructor(options) { Object.assign(this, options); }')} new Agent({ tools });`,
    `${agent('constructor() { const { tools } = this; tools.push(tool); }')} new Agent();`,
    `class Agent { static tools = []; @Offered run() {} } ${FORCE('Agent.tools')};`,
  ])('%s', (code) => {
    expect(found(code)).toEqual([]);
  });

  test.for([
    'exports.tools = []; exports.tools.push(tool);',
    'module.exports = { tools: [] }; module.exports.tools.push(tool);',
  ])('%s', (text) => {
    expect(found(`const { tools } = require('./box.cjs'); ${FORCE('tools')};`, { 'box.cjs': text })).toEqual([]);
  });

  test('unless nothing fills it', () => {
    expect(found(`${agent('')} new Agent().ask();`)).toEqual([`valid-tool-choice: 'any'`]);
  });
});

test.for([
  'const tools = {}; for (const one of all) tools[one.name] = convert(one);',
  'let tools = {}; for (const one of all) tools = { ...tools, [one.name]: convert(one) };',
])('names that become keys are each reported where they are written: %s', (fill) => {
  const code = `import { generateText } from 'ai'; import { anthropic } from '@ai-sdk/anthropic'; import { z } from 'zod';
    import { all } from './doors.ts'; const convert = (one) => ({ description: 'Acts.', inputSchema: z.object({}) });
    ${fill} generateText({ model: anthropic('claude-opus-5'), prompt, tools });`;
  expect(found(code, { 'doors.ts': `export const all = [{ name: 'door.open' }, { name: 'door.shut' }];` })).toEqual([
    `valid-tool-name: 'door.open'`,
    `valid-tool-name: 'door.shut'`,
  ]);
});
