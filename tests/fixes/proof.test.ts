// A fix is made only where every use of what it edits has been seen, in the whole project.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { MOST_IMPORTERS } from '../../src/fixes/proof/importers.ts';
import { fix, fixIn, lint, type Options } from '../helpers/lint.ts';
import { createProject, writeFiles, type Files } from '../helpers/project.ts';
import { body, lines, send } from '../helpers/snippets.ts';

const rules: Options['rules'] = {
  'no-boolean-required': 'error',
  'require-object-root': 'error',
  'require-property-type': 'error',
  'valid-builtin-tool': 'error',
  'valid-input-schema': 'error',
  'valid-strict-schema': 'error',
};

const BAD = `{ type: 'object', properties: { day: { type: 'string', required: true } } }`;
const GOOD = `{ type: 'object', properties: { day: { type: 'string' } }, required: ['day'] }`;
const BOOK = `{ name: 'book', description: 'Books.', input_schema: ${BAD} }`;
const TOOLS = `export const tools = [${BOOK}];`;
const IMPORT = `import { tools } from './main.js';`;
const SENDER = { 'agent.ts': lines(IMPORT, send('tools')) };
const FLAG = 'tools[0].input_schema.properties.day.required';
const READER = `${IMPORT} export const isNeeded = ${FLAG};`;
const SDK = `import Anthropic from '@anthropic-ai/sdk';`;

function expectFixed(code: string, files: Files = SENDER, file?: string) {
  expect(fix(code, { rules, files, file })).toBe(code.replace(BAD, GOOD));
}

function expectSuggested(code: string, files: Files = SENDER, file?: string) {
  expect(fix(code, { rules, files, file })).toBe(code);
  expect(lint(code, { rules, files, file })).toMatchObject([{ suggestions: [code.replace(BAD, GOOD)] }]);
}

describe('fixes a definition that an importer sends', () => {
  test.for([
    send('tools'),
    `${SDK} const all: Anthropic.Tool[] = [...tools]; ${send('tools: all')}`,
    `const params = ${body('')}; if (tools.length > 0) params.tools = tools; client.messages.create(params);`,
    `const all = []; for (const tool of tools) all.push(tool); ${send('tools: all')}`,
    send(
      `tools: tools.filter(({ name }) => name !== 'a').map((tool) => ({ ...tool, cache_control: { type: 'ephemeral' } }))`,
    ),
    send('tools: tools.map(({ name, description, input_schema }) => ({ name, description, input_schema }))'),
    send('tools: tools.toSorted((a, b) => a.name.localeCompare(b.name))'),
    send('tools: structuredClone(tools)'),
    `const byName = new Map(tools.map((tool) => [tool.name, tool])); byName.has(name); ${send('tools: [...byName.values()]')}`,
    `const table = Object.fromEntries(tools.map((tool) => [tool.name, tool])); ${send('tools: Object.values(table)')}`,
    `function ask({ tools }) { return ${send('tools')} } export const reply = await ask({ tools });`,
    `class Agent { constructor(private tools) {} ask() { return ${send('tools: this.tools')} } } new Agent(tools).ask();`,
    `import { EventEmitter } from 'node:events';
     class Agent extends EventEmitter { tools = tools; run = this.ask.bind(this); ask() { ${send('tools: this.tools')} } }`,
    `class Registry { #all = new Map(); add(tool) { this.#all.set(tool.name, tool); } list() { return [...this.#all.values()]; } }
     const registry = new Registry(); for (const tool of tools) registry.add(tool); ${send('tools: registry.list()')}`,
    `console.log(tools, tools.map((tool) => tool.name).join()); type Name = (typeof tools)[number]['name']; ${send('tools')}`,
    `fetch('https://api.anthropic.com/v1/messages', { method: 'POST', body: JSON.stringify(${body('tools')}) });`,
    `import { BedrockRuntimeClient, InvokeModelCommand } from '@aws-sdk/client-bedrock-runtime';
     const reply = await new BedrockRuntimeClient().send(new InvokeModelCommand({ modelId: 'anthropic.claude-opus-5', body: JSON.stringify({ max_tokens: 9, messages, tools }) }));
     show(reply);`,
    `import { ChatAnthropic } from '@langchain/anthropic';
     show(await new ChatAnthropic({ model: 'claude-opus-5' }).bindTools(tools).invoke(messages));`,
  ])('%s', (code) => {
    expectFixed(TOOLS, { 'agent.ts': lines(IMPORT, code) });
  });

  const viaIndex = (index: string, use: string) => ({ 'index.ts': index, 'agent.ts': lines(use, send('tools')) });
  test.for<[string, Files]>([
    [TOOLS, viaIndex(`export * from './main.js';`, `import { tools } from './index.js';`)],
    [TOOLS, viaIndex(`export { tools as default } from './main.js';`, `import tools from './index.js';`)],
    [
      TOOLS,
      viaIndex(
        `export * as all from './main.js';`,
        `import * as index from './index.js'; const { tools } = index.all;`,
      ),
    ],
    [TOOLS, { 'agent.ts': lines(`const { tools } = await import('./main.js');`, send('tools')) }],
    [
      `module.exports = { tools: [${BOOK}] };`,
      { 'agent.js': lines(`const { tools } = require('./main');`, send('tools')) },
    ],
    [`Object.defineProperty(exports, '__esModule', { value: true }); exports.tools = [${BOOK}];`, SENDER],
    [
      `export const list = () => [${BOOK}];`,
      { 'agent.ts': lines(`import { list } from './main.js';`, send('tools: list()')) },
    ],
    [
      `export const schema = ${BAD};`,
      {
        'agent.ts': lines(`import { schema } from './main.js';`, send(`tools: [{ name: 'a', input_schema: schema }]`)),
      },
    ],
  ])('through exports: %s %j', ([code, files]) => {
    expectFixed(code, files);
  });

  test.for([
    `import { Server } from '@modelcontextprotocol/sdk/server/index.js';
     const tools = [{ name: 'book', inputSchema: ${BAD} }];
     new Server(info).setRequestHandler(ListToolsRequestSchema, async () => ({ tools }));`,
    `import { betaTool } from '@anthropic-ai/sdk/helpers/beta/json-schema';
     const book = betaTool({ name: 'book', inputSchema: ${BAD} as const, run }); show(book.name);
     client.beta.messages.toolRunner(${body('tools: [book]')});`,
    `import { anthropic } from '@ai-sdk/anthropic'; import { generateText, jsonSchema, tool } from 'ai';
     show(await generateText({ model: anthropic('claude-opus-5'), tools: { book: tool({ inputSchema: jsonSchema(${BAD}) }) } }));`,
  ])('and one that a library takes: %s', (code) => {
    expectFixed(code, {});
  });

  test('and one of many that pass through one helper', () => {
    const other = `define({ name: 'other', input_schema: { type: 'object' } })`;
    expectFixed(
      `const define = (tool) => tool; export const other = ${other}; export const tools = [define(${BOOK})];`,
    );
  });

  test.for<Files>([
    { 'tools.test.ts': `${IMPORT} expect(tools.length).toBe(1);` },
    { 'Form.vue': `<script setup>import { other } from './other';</script>` },
    { 'i18n.ts': 'export const load = (name) => show(import(`./locales/${name}.js`), import(`./${name}.json`));' },
    { 'migrate.js': 'for (const file of files) require(file).up();' },
    { 'pages.ts': `export const pages = import.meta.glob('./pages/*.ts');` },
    { '.gitignore': 'dist\nnotes', 'dist/a.js': 'show(require(name));', 'notes/a.ts': `import './b.js';` },
    { 'broken.ts': `import { a } from './other.js'; const = ;` },
  ])('beside %j', (files) => {
    expectFixed(TOOLS, { ...SENDER, ...files });
  });
});

describe('only suggests the fix', () => {
  test.for([
    `if (${FLAG}) ask();`,
    `import Ajv from 'ajv'; new Ajv().compile(tools[0].input_schema);`,
    'for (const { input_schema } of tools) for (const field of Object.values(input_schema.properties)) show(field.required);',
    `const { required = [] } = tools[0].input_schema; show(required.length);`,
    `show(Object.keys(tools[0].input_schema.properties.day));`,
    `show('required' in tools[0].input_schema);`,
    'export const GET = () => Response.json(tools);',
    'export const prompt = `Tools: ${JSON.stringify(tools)}`;',
    'globalThis.tools = tools;',
    'export function attach(request) { request.tools = tools; }',
    'export function* each() { yield tools; }',
    `import axios from 'axios'; axios.post('https://example.com/tools', tools);`,
    `openai.chat.completions.create({ model: 'gpt-5', tools: tools.map((one) => ({ parameters: one.input_schema })) });`,
    'const get = () => tools; show(get());',
    'class Form { tools = tools; } show(new Form().tools);',
    'class Base { draw() { show(this.tools); } } class Form extends Base { tools = tools; }',
    'function draw() { show(this.tools); } const form = { tools, draw }; form.draw();',
    'let last; const keep = (all) => { const old = last; last = all; return old; }; keep(tools); show(keep());',
    'tools.forEach((tool, index, all) => show(all));',
    'Promise.resolve(tools).then(show);',
    `type Input = FromSchema<(typeof tools)[0]['input_schema']>;`,
    send(`tools: [{ name: 'b', input_schema: { type: 'object', properties: tools[0].input_schema.properties } }]`),
  ])('where an importer has %s', (code) => {
    expectSuggested(TOOLS, { ...SENDER, 'other.ts': lines(IMPORT, code) });
  });

  const padding = '// padding\n'.repeat(200_000);
  test.for<[string, Files]>([
    ['a reader behind a barrel', { 'index.ts': `export * from './main.js';`, 'a.ts': READER.replace('main', 'index') }],
    ['a reader in CommonJS', { 'a.cjs': `show(require('./main').${FLAG});` }],
    ["a reader through a bundler's alias", { 'a.ts': READER.replace('./main.js', '$lib/main') }],
    ['a test', { 'tests/a.test.ts': `import { tools } from '../main.js'; expect(tools).toMatchSnapshot();` }],
    ["a mock's original", { 'a.test.ts': `show(await vi.importActual('./main.js'));` }],
    ...['vue', 'svelte', 'astro', 'mdx'].map((kind): [string, Files] => [`a .${kind} file`, { [`a.${kind}`]: IMPORT }]),
    ['an ignored file', { '.gitignore': 'local.ts', 'local.ts': READER }],
    ['an ignored folder', { '.gitignore': 'local', 'local/deep/a.ts': READER.replace('./', '../../') }],
    ['a nested repository', { 'sub/.git': '', 'sub/a.ts': READER.replace('./', '../') }],
    ['a file that does not parse', { 'a.ts': `${IMPORT} const = ;` }],
    ['a file that is too large', { 'a.ts': padding + IMPORT }],
    ['a computed import', { 'a.ts': 'show(await import(`./${name}.js`));' }],
    ['an import of any path', { 'a.js': 'show(require(path.join(folder, file)).tools);' }],
    ['a glob', { 'a.ts': `export const all = import.meta.glob(['./*.ts'], { eager: true });` }],
    ['the package', { 'package.json': '{ "exports": "./dist/main.js" }' }],
    [
      'the package, through a barrel',
      { 'package.json': '{ "main": "index.js" }', 'index.ts': `export * from './main';` },
    ],
    [
      'too many importers',
      Object.fromEntries(Array.from({ length: MOST_IMPORTERS }, (_, index) => [`a${index}.ts`, IMPORT])),
    ],
  ])('where it is open to %s', ([, files]) => {
    expectSuggested(TOOLS, { ...SENDER, ...files });
  });

  test('where another script reads a global', () => {
    const code = lines(`const tools = [${BOOK}];`, send('tools'));
    expectSuggested(code, { 'form.js': `show(${FLAG});` }, 'main.js');
    expectFixed(code, { 'form.js': 'function draw(tools) { show(tools); }' }, 'main.js');
  });

  test('for a definition that nothing sends, once a file imports it', () => {
    expectFixed(TOOLS, {});
    expectSuggested(TOOLS, { 'a.ts': `${IMPORT} show(tools.length);` });
  });

  test('for a definition whose trail is lost, or that is presumed to be sent', () => {
    expectSuggested(TOOLS, { 'agent.ts': send('tools: await container.tools()') });
    const converter = send(
      'tools: load().map((one) => ({ name: one.id, description: one.description, input_schema: one.parameters }))',
    );
    expectSuggested(`export const book = { id: 'book', description: 'Books.', parameters: ${BAD} };`, {
      'agent.ts': converter,
    });
  });

  test('where two definitions that meet in a converter share a list', () => {
    const code = `export const names = []; export const a = { id: 'a', schema: { required: names, ${BAD.slice(1)} };`;
    const agent = `import { a, names } from './main.js'; const b = { id: 'b', schema: { type: 'object', required: names } };
      ${send('tools: [a, b].map(({ id, schema }) => ({ name: id, input_schema: schema }))')}`;
    expect(lint(code, { rules, files: { 'agent.ts': agent } })).toHaveLength(1);
    expect(fix(code, { rules, files: { 'agent.ts': agent } })).toBe(code);
  });
});

describe('files that the project does not list', () => {
  test('a link leads to a reader', () => {
    const outer = createProject({ 'app/package.json': '{}', 'app/main.ts': TOOLS, 'app/agent.ts': SENDER['agent.ts'] });
    const root = path.join(outer, 'app');
    expect(fixIn(root, 'main.ts', { rules })).not.toBe(TOOLS);
    writeFiles(outer, { 'forms/a.ts': READER.replace('./', '../app/') });
    fs.symlinkSync(path.join(outer, 'forms'), path.join(root, 'forms'), 'junction');
    expect(fixIn(root, 'main.ts', { rules })).toBe(TOOLS);
  });

  test('a reader that is new in an ignored folder counts at once', () => {
    const root = createProject({
      'package.json': '{}',
      '.gitignore': 'local',
      'local/a.txt': '',
      'main.ts': TOOLS,
      ...SENDER,
    });
    expect(fixIn(root, 'main.ts', { rules })).not.toBe(TOOLS);
    writeFiles(root, { 'local/a.ts': READER.replace('./', '../') });
    expect(fixIn(root, 'main.ts', { rules })).toBe(TOOLS);
  });

  test('outside any package, the working folder is searched', () => {
    expect(fixIn(createProject({ 'main.ts': TOOLS }), 'main.ts', { rules })).not.toBe(TOOLS);
    expect(fixIn(createProject({ 'main.ts': TOOLS, 'a.ts': READER }), 'main.ts', { rules })).toBe(TOOLS);
  });
});

describe('types', () => {
  const typed = (schema: string) =>
    `interface Tool { name: string; description: string; input_schema: ${schema} } export const tools: Tool[] = [${BOOK}];`;
  const withField = (field: string, rest = 'required?: string[]') =>
    typed(`{ type: 'object'; properties: Record<string, ${field}>; ${rest} }`);
  const IMPORTED = `import type { Tool } from './types.js'; export const tools: Array<Tool> = [${BOOK}];`;
  const declaring = (schema: string) => ({
    ...SENDER,
    'types.ts': `export * from './tool.js';`,
    'tool.ts': `export type Tool = { name: string; description: string; input_schema: ${schema} };`,
  });

  test.for([
    `${SDK} export const tools: Anthropic.Tool[] = [${BOOK}];`,
    `${SDK} export const tools = [${BOOK}] satisfies Anthropic.Messages.ToolUnion[];`,
    typed('object'),
    typed('Record<string, unknown>'),
    `import type { JSONSchema7 } from 'json-schema'; ${typed('JSONSchema7')}`,
    withField('unknown'),
    withField('{ type: string; required?: boolean }', 'required?: readonly string[] | null'),
    withField('Partial<{ type: string; required: boolean }>', '[keyword: string]: unknown'),
    `${TOOLS}\n// @ts-expect-error It is another matter.\nshow();`,
  ])('let the fix through in %s', (code) => {
    expectFixed(code);
  });

  test.for([
    withField('{ type: string; required: boolean }'),
    withField('unknown', ''),
    withField('unknown', 'required?: boolean'),
    `import type { Schema } from 'forms'; ${typed('Schema')}`,
    `type Of<T> = { type: 'object'; properties: { day: T }; required?: string[] }; ${typed('Of<{ required: true }>')}`,
    `export const tools = [{ name: 'book', input_schema: ${BAD} as const }];`,
    `export const tools = [\n// @ts-expect-error The flag is no keyword.\n// Mind it.\n${BOOK}];`,
  ])('hold it back in %s', (code) => {
    expectSuggested(code);
  });

  test('count in the JSDoc of JavaScript', () => {
    for (const type of ['Anthropic.Tool[]', "import('@anthropic-ai/sdk').Anthropic.Tool[]", 'Array<object>']) {
      expectFixed(`/**\n * @type {${type}} All of them.\n * @since 2\n */\n${TOOLS}`, SENDER, 'main.js');
    }
    for (const type of ['Form[]', "import('@acme/forms').Form[]", '{ input_schema: { properties: Fields } }[]']) {
      expectSuggested(`/** @type {${type}} */\n${TOOLS}`, SENDER, 'main.js');
    }
  });

  test('count where they are imported, and in an importer', () => {
    expectFixed(IMPORTED, declaring('{ [key: string]: unknown }'));
    expectSuggested(IMPORTED, declaring('{ type: string; properties: object }'));
    expectSuggested(TOOLS, { 'agent.ts': lines(IMPORT, '// @ts-expect-error', send('tools')) });
  });
});

describe.for([
  [`input_schema: { properties: {} }`, 'input_schema.type'],
  [`input_schema: { type: 'Object' }`, 'input_schema.type'],
  [
    `input_schema: { type: 'object', properties: { a: { items: { type: 'string' } } } }`,
    'input_schema.properties.a.type',
  ],
  [`input_schema: { type: 'object', properties: { a: { type: ['STRING'] } } }`, 'input_schema.properties.a.type[0]'],
  [
    `strict: true, input_schema: { type: 'object', properties: { a: { type: 'string' } } }`,
    'input_schema.additionalProperties',
  ],
  [`type: 'bash_20250124'`, 'name'],
])('the fix of %s', ([fields, read]) => {
  const code = `export const tools = [{ ${read === 'name' ? '' : `name: 'a', `}${fields} }];`;

  test('is made, and becomes a suggestion once an importer reads that key', () => {
    const fixed = fix(code, { rules, files: SENDER });
    const files = { ...SENDER, 'a.ts': `${IMPORT} if (tools[0].${read}) show();` };
    expect(fixed).not.toBe(code);
    expect(fix(code, { rules, files })).toBe(code);
    expect(lint(code, { rules, files })).toMatchObject([{ suggestions: [expect.any(String)] }]);
  });
});

test('an object stays open if another file sends its tool without `strict`', () => {
  const code = `export const tools = [{ name: 'a', input_schema: { type: 'object', properties: { a: { type: 'string' } } } }];`;
  const strict = { 'strict.ts': lines(IMPORT, send('tools: tools.map((tool) => ({ ...tool, strict: true }))')) };
  expect(fix(code, { rules, files: strict })).toContain('additionalProperties: false');
  expect(fix(code, { rules, files: { ...strict, ...SENDER } })).toBe(code);
});
