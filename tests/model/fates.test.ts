import { describe, expect, test } from 'vitest';
import { lintAll, lintIn, locations } from '../helpers/lint.ts';
import { createProject, writeFiles } from '../helpers/project.ts';
import { send, tool } from '../helpers/snippets.ts';

const found = (code, files = {}) => locations(lintAll(code, { files }));
const DOTTED = tool('kiln.fire');
const CLEAN = `(one) => ({ ...one, name: one.name.replaceAll('.', '_') })`;
const OWN_FORM = `{ name: 'kiln.fire', description: 'Fires it.', parameters: { type: 'object' } }`;
const CONVERT = `(one) => ({ name: one.name, description: one.description, input_schema: one.parameters })`;
const ON_NAME = [`kiln.ts:1: 'kiln.fire'`];

describe('a definition that is seen to be sent is judged by its copy', () => {
  test.for([
    [
      'an object of an index file',
      `import { all } from './index.ts';`,
      'Object.values(all)',
      {
        'index.ts': `import kiln from './kiln.ts'; export const all = { kiln };`,
        'kiln.ts': `export default ${DOTTED};`,
      },
    ],
    [
      'a CommonJS index file',
      `const all = require('./index.js');`,
      'all',
      { 'index.js': `module.exports = [require('./kiln.ts')];`, 'kiln.ts': `module.exports = ${DOTTED};` },
    ],
    [
      'a list that an importer fills',
      `import { all } from './index.ts';`,
      'all',
      { 'index.ts': 'export const all = [];', 'kiln.ts': `import { all } from './index.ts'; all.push(${DOTTED});` },
    ],
    [
      'a function that fills a Map',
      `import { list } from './index.ts';`,
      'list()',
      {
        'index.ts':
          'const all = new Map(); export function enrol(one) { all.set(one.name, one); } export const list = () => [...all.values()];',
        'kiln.ts': `import { enrol as add } from './index.ts'; add(${DOTTED});`,
      },
    ],
    [
      'an object that is handed to another file',
      `import { install } from './kiln.ts'; const all = new Map();
install({ add(name, spec) { all.set(name, spec); } });`,
      '[...all].map(([name, spec]) => ({ ...spec, name }))',
      {
        'kiln.ts': `export const install = (shelf) => shelf.add('kiln.fire', { description: 'Fires it.', input_schema: { type: 'object' } });`,
      },
    ],
    [
      'an instance that another file fills',
      `import { shelf } from './index.ts';`,
      'shelf.list()',
      {
        'index.ts':
          'class Shelf { #all = []; put(one) { this.#all.push(one); } list() { return this.#all; } } export const shelf = new Shelf();',
        'kiln.ts': `import { shelf } from './index.ts'; export function install() { shelf.put(${DOTTED}); }`,
      },
    ],
  ])('through %s', ([, imports, list, files]) => {
    expect(found(`${imports} ${send(`tools: ${list}`)}`, files)).toEqual(ON_NAME);
    expect(found(`${imports} ${send(`tools: ${list}.map(${CLEAN})`)}`, files)).toEqual([]);
  });

  test.for([
    [
      'a function',
      (body) => `export function ask(steps) { ${body('steps')} }`,
      `import { ask } from './main.ts'; ask([${OWN_FORM}]);`,
    ],
    [
      'a constructor',
      (body) => `export class Potter { constructor(private steps) {} ask() { ${body('this.steps')} } }`,
      `import { Potter } from './main.ts'; new Potter([${OWN_FORM}]);`,
    ],
    [
      'a subclass',
      (body) => `export abstract class Potter { abstract steps(): unknown[]; ask() { ${body('this.steps()')} } }`,
      `import { Potter } from './main.ts'; export class Baker extends Potter { steps() { return [${OWN_FORM}]; } }`,
    ],
    [
      'an injected service',
      (body) => `export class Potter { ask(steps) { ${body('steps')} } }`,
      `import type { Potter } from './main.ts'; export class Shop { constructor(private potter: Potter) {} open() { this.potter.ask([${OWN_FORM}]); } }`,
    ],
  ])("in a project's own form, from the file that supplies %s", ([, wrapper, caller]) => {
    expect(
      found(
        wrapper((list) => send(`tools: ${list}.map(${CONVERT})`)),
        { 'kiln.ts': caller },
      ),
    ).toEqual(ON_NAME);
  });

  test('a prefix hides nothing, and the report stays on the text that holds the fault', () => {
    const code = `import { all } from './kiln.ts'; ${send("tools: all.map((one) => ({ ...one, name: 'shop_' + one.name.slice(0) }))")}`;
    expect(lintAll(code, { files: { 'kiln.ts': `export const all = [${DOTTED}];` } })).toMatchObject([
      { file: 'kiln.ts', text: `'kiln.fire'`, message: expect.stringContaining('"shop_kiln.fire"') },
    ]);
  });

  test('an unknown entry of a Map hides none before it', () => {
    const code = `const all = new Map(); for (const one of [${DOTTED}, ...load()]) all.set(one.name, one); ${send('tools: [...all.values()]')}`;
    expect(found(code)).toEqual([`main.ts:1: 'kiln.fire'`]);
  });
});

describe('a definition whose trail is lost', () => {
  const own = { 'kiln.ts': `export const steps = [${OWN_FORM}];` };

  test('is presumed to go through what an untraced sender does, if it has the fields that this reads', () => {
    expect(found(send(`tools: injected().map(${CONVERT})`), own)).toEqual(ON_NAME);
    expect(found(send(`tools: injected().map(${CONVERT}).map(${CLEAN})`), own)).toEqual([]);
    expect(found(send(`tools: injected().map(${CONVERT.replace('parameters', 'schema')})`), own)).toEqual([]);
    expect(found(send(`tools: [${tool('glaze')}]`), own)).toEqual([]);
  });

  test("is cleaned by such a sender in the API's form too", () => {
    const files = { 'kiln.ts': `export default ${DOTTED};` };
    expect(found(send(`tools: injected().map(${CLEAN})`), files)).toEqual([]);
    expect(found(`import { sanitizeTools as ready } from 'kit'; ${send('tools: ready(injected())')}`, files)).toEqual(
      [],
    );
    expect(found(send('tools: injected()'), files)).toEqual(ON_NAME);
  });

  test('is presumed across two breaks, through what is done between them', () => {
    const bridge = send(`tools: (await fetched()).map(${CONVERT})`);
    const files = (name) => ({
      'daemon.ts': `export const list = () => injected().map((one) => ({ name: ${name}, description: one.description, parameters: one.schema }));`,
      'kiln.ts': `export const steps = [{ id: 'kiln.fire', description: 'Fires it.', schema: { type: 'object' } }];`,
    });
    expect(found(bridge, files('one.id'))).toEqual(ON_NAME);
    expect(found(bridge, files(`one.id.replace('.', '_')`))).toEqual([]);
  });

  test("is not sent through another provider's converter, if it has the sender's fields as it is", () => {
    const convert = `export const forGemini = (all) => all.map((one) => ({ name: 'shop.' + one.name, description: one.description, parameters: one.parameters }));`;
    const files = { 'gemini.ts': convert, 'kiln.ts': own['kiln.ts'].replace('kiln.fire', 'fire') };
    expect(found(send(`tools: injected().map(${CONVERT})`), files)).toEqual([]);
  });

  describe("in Gemini's form", () => {
    const adapter = send(
      `tools: injected().flatMap((group) => group.functionDeclarations.map(${CONVERT.replace('parameters', "parametersJsonSchema ?? { type: 'object' }")}))`,
    );
    const gemini = (code) => ({ 'kiln.ts': `import { GoogleGenAI } from '@google/genai'; ${code}` });
    const call = (list) => `ai.models.generateContent({ config: { tools: [{ functionDeclarations: ${list} }] } });`;

    test('is presumed to reach an adapter that reads that form', () => {
      expect(found(adapter, gemini(`export const steps = [${OWN_FORM}];`))).toEqual(ON_NAME);
      expect(found(adapter, gemini(`chat.send({ tools: [{ functionDeclarations: [${OWN_FORM}] }] });`))).toEqual(
        ON_NAME,
      );
    });

    test('is not, if a call to Gemini gets it', () => {
      expect(found(adapter, gemini(call(`[${OWN_FORM}]`)))).toEqual([]);
      expect(found(adapter, gemini(`const steps = [${OWN_FORM}]; ${call('steps')}`))).toEqual([]);
    });
  });

  const FIELDS = `'Fires it.', { type: 'object' }`;

  test.for([
    [
      'a factory',
      `export const make = (name, description, parameters) => ({ name, description, parameters });`,
      `import { make } from './base.ts'; export default make('kiln.fire', ${FIELDS});`,
    ],
    [
      'a base class',
      `export abstract class Base { constructor(readonly name, readonly description, readonly parameters) {} }`,
      `import { Base } from './base.ts'; export class Fire extends Base { constructor() { super('kiln.fire', ${FIELDS}); } }`,
    ],
    [
      'getters',
      '',
      `export class Fire { get name() { return 'kiln.fire'; } get description() { return 'Fires it.'; } get parameters() { return { type: 'object' }; } }`,
    ],
  ])('may get its fields from %s', ([, base, definition]) => {
    expect(found(send(`tools: injected().map(${CONVERT})`), { 'base.ts': base, 'kiln.ts': definition })).toEqual(
      ON_NAME,
    );
  });

  test('is presumed to be the value of a pair, whose key is not known', () => {
    const convert = `([name, one]) => ({ name, description: one.description, input_schema: one.parameters })`;
    const files = { 'kiln.ts': own['kiln.ts'].replace(`'object'`, `'string', properties: {}`) };
    expect(found(send(`tools: Object.entries(injected()).map(${convert})`), files)).toEqual([`kiln.ts:1: 'string'`]);
  });

  test('is presumed to reach a loop that registers tools on a server', () => {
    const code = `import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
      export function mount(server: McpServer) { for (const one of injected()) server.tool(one.name, one.description, one.shape, run); }`;
    const definition = `import { z } from 'zod'; export default { name: 'kiln.fire', description: 'Fires it.', shape: { cone: z.number() } };`;
    expect(found(code, { 'kiln.ts': definition })).toEqual(ON_NAME);
  });

  test.for([
    [
      'the AI SDK',
      `import { generateText } from 'ai'; import { anthropic } from '@ai-sdk/anthropic';`,
      (tools) => `generateText({ model: anthropic('claude-opus-5'), prompt, tools: ${tools} });`,
      `import { tool } from 'ai'; export default tool({ description: 'Fires it.', inputSchema: SCHEMA });`,
      '{}',
    ],
    [
      'LangChain',
      `import { ChatAnthropic } from '@langchain/anthropic';`,
      (tools) => `new ChatAnthropic({ model: 'claude-opus-5' }).bindTools(${tools});`,
      `import { tool } from '@langchain/core/tools'; export default tool(run, { name: 'fire', description: 'Fires it.', schema: SCHEMA });`,
      '[]',
    ],
  ] as const)('is presumed to reach a call of %s, if its helper made it', ([, imports, call, definition, none]) => {
    const schema = `z.object({ 'cone[]': z.number() })`;
    const files = { 'kiln.ts': `import { z } from 'zod/v4'; ${definition.replace('SCHEMA', schema)}` };
    expect(found(`${imports} ${call('injected()')}`, files)).toEqual([`kiln.ts:1: 'cone[]'`]);
    expect(found(`${imports} ${call(none)}`, files)).toEqual([]);
    const other = `import fire from './kiln.ts'; generateText({ model: 'google/gemini-3', tools: { fire } });`;
    expect(found(`${imports} ${call('injected()')}`, { ...files, 'other.ts': other })).toEqual([]);
  });

  test("is not taken for LangChain's output schema", () => {
    const code = `import { ChatAnthropic } from '@langchain/anthropic'; import { tool } from '@langchain/core/tools'; import { z } from 'zod';
      export const fire = tool(run, { name: 'fire', description: 'Fires it.', schema: z.object({}) });
      export const ask = (schema) => new ChatAnthropic({ model: 'claude-opus-5' }).withStructuredOutput(schema);`;
    expect(found(code)).toEqual([]);
  });

  test.for([
    [send(`tools: injected().map(${CONVERT})`), `z.object({ cone: z.number() })`],
    [
      `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'; const server = new McpServer({});
      for (const one of injected()) server.registerTool(one.name, { description: one.description, inputSchema: one.parameters }, run);`,
      `{ type: 'object', properties: { cone: { type: 'number' } } }`,
    ],
  ])('is not presumed to reach a sender that takes another kind of schema: %#', ([code, schema]) => {
    const definition = `import { z } from 'zod'; export default { name: 'fire', description: 'Fires it.', parameters: ${schema} };`;
    expect(found(code, { 'kiln.ts': definition })).toEqual([]);
  });

  test.for([
    [`injected().filter((one) => /^\\w+$/.test(one.name)).map(${CONVERT})`, []],
    [`injected().filter((one) => one.parameters.type !== 'object').filter((one) => isOn).map(${CONVERT})`, []],
    [`injected().filter((one) => !one.isHidden).map(${CONVERT})`, ON_NAME],
    [`injected().map(${CONVERT.replace('one.name', 'aliases.get(one.name) ?? one.name')})`, []],
    [`injected().map(${CONVERT.replace('one.name', 'settings.name ?? one.name')})`, ON_NAME],
  ] as const)('goes through the tests of %s', ([list, expected]) => {
    expect(found(send(`tools: ${list}`), own)).toEqual(expected);
  });

  test('is none that is seen to be left out of its list', () => {
    const files = { 'kiln.ts': `export const steps = [${OWN_FORM}, ${OWN_FORM.replace('kiln.fire', 'cool')}];` };
    const list = `[...steps.filter((one) => one.name === 'cool'), ...injected()].map(${CONVERT})`;
    expect(found(`import { steps } from './kiln.ts'; ${send(`tools: ${list}`)}`, files)).toEqual([]);
  });

  test('is none that a registry is seen to convert, though it may drop it later', () => {
    const files = {
      'shelf.ts': `const all = new Map(); export const drop = (name) => all.delete(name); export const list = () => [...all.values()];
        export function enrol(one) { const name = one.name.replace('.', '_'); all.set(name, { ...one, name }); }`,
      'kiln.ts': `import { enrol } from './shelf.ts'; enrol(${OWN_FORM});`,
    };
    expect(found(`import { list } from './shelf.ts'; ${send(`tools: list().map(${CONVERT})`)}`, files)).toEqual([]);
  });

  test.for([
    [`{ cone: { type: 'number' } }`, `{ type: 'object', properties: one.parameters }`, ON_NAME],
    [`() => ({ type: 'object' })`, 'one.parameters()', ON_NAME],
    [`[{ name: 'cone', type: 'number' }]`, 'one.parameters', []],
  ] as const)(
    'may have its parameters as %s, if it is called a tool and the sender converts that',
    ([given, sent, expected]) => {
      const files = { 'kiln.ts': `export const fireTool = ${OWN_FORM.replace("{ type: 'object' }", given)};` };
      expect(found(send(`tools: injected().map(${CONVERT.replace('one.parameters', sent)})`), files)).toEqual(expected);
    },
  );

  test('is no look-alike, where others with its fields are called tools', () => {
    const files = { ...own, 'tools.ts': `export default ${OWN_FORM.replace('kiln.fire', 'kiln.cool')};` };
    expect(found(send(`tools: injected().map(${CONVERT})`), files)).toEqual([`tools.ts:1: 'kiln.cool'`]);
  });

  test.for([
    [
      `openai.chat.completions.create({ model: 'gpt-5', tools: steps.map((one) => ({ type: 'function', function: one })) });`,
      [],
    ],
    [`ai.models.generateContent({ config: { tools: [{ functionDeclarations: steps }] } });`, []],
    [`provider.chat({ tools: steps });`, ON_NAME],
  ] as const)("is not presumed if another provider's SDK gets it: %s", ([call, expected]) => {
    const files = { ...own, 'other.ts': `import { steps } from './kiln.ts'; ${call}` };
    expect(found(send(`tools: injected().map(${CONVERT})`), files)).toEqual(expected);
  });

  test('is no parameter of an HTTP route', () => {
    const files = {
      'kiln.ts': `export const one = { name: 'filter[a]', in: 'query', description: 'A.', schema: { type: 'string' } };`,
    };
    expect(found(send(`tools: injected().map(${CONVERT.replace('parameters', 'schema')})`), files)).toEqual([]);
  });
});

describe('a definition that nothing sends to Claude', () => {
  const record = `{ name: 'Fire the kiln', description: 'Fires it.', inputSchema: { type: 'object' }, owner: 'Ada' }`;

  test('is checked only if its author calls it a tool', () => {
    expect(found(`export const steps = [${record}];`)).toEqual([]);
    expect(found(`export const kilnTools = [${record}];`)).toHaveLength(1);
    expect(found(`export const steps: Tool[] = [${record}];`)).toHaveLength(1);
    expect(found('', { 'tools/kiln.ts': `export default ${record};` })).toHaveLength(1);
  });

  test.for([
    `ai.models.generateContent({ config: { tools: [{ functionDeclarations: tools.map((one) => ({ name: one.name })) }] } });`,
    `openai.chat.completions.create({ model: 'gpt-5', tools: tools.map((one) => ({ type: 'function', function: { name: one.name } })) });`,
    send('tools', `'qwen3:8b'`),
  ])('is left alone if it goes to another provider: %s', (call) => {
    expect(
      found(`import { tools } from './kiln.ts'; ${call}`, { 'kiln.ts': `export const tools = [${DOTTED}];` }),
    ).toEqual([]);
  });

  test.for([
    'export const prompt = `Choose from ${JSON.stringify(tools)}`;',
    `export const system = ['Choose:', JSON.stringify(tools)].join(' ');`,
    'export const menu = tools.map((one) => `- ${one.name}: ${one.description}`);',
    'export const Page = () => tools.map((one) => <li key={one.name}>{one.description}</li>);',
  ])('is left alone if it is only put into a text: %s', (use) => {
    const shown = (rest) =>
      found(`export const tools = [${DOTTED}];`, { 'use.tsx': `import { tools } from './main.ts'; ${use} ${rest}` });
    expect(shown('')).toEqual([]);
    expect(shown('gateway.publish(tools);')).toHaveLength(1);
  });

  test('is checked if it is only logged', () => {
    expect(found(`const tools = [${DOTTED}]; console.log(\`Loaded \${JSON.stringify(tools)}\`);`)).toHaveLength(1);
  });

  test('is left alone in a row that is filtered out of its table', () => {
    const table = (
      isOn,
    ) => `const rows = { a: { on: true, spec: ${tool('glaze')} }, b: { on: ${isOn}, spec: ${DOTTED} } };
${send('tools: Object.values(rows).filter((row) => row.on).map((row) => row.spec)')}`;
    expect(found(table(false))).toEqual([]);
    expect(found(table(true))).toHaveLength(1);
  });
});

test.for([`for (const one of tools) { REPAIR }`, `tools.forEach((one) => { REPAIR });`])(
  'a repair in place by a third file counts: %s',
  (loop) => {
    const after = (repair) =>
      found(`import './tidy.ts'; import { tools } from './kiln.ts'; ${send('tools')}`, {
        'kiln.ts': `export const tools = [${DOTTED}];`,
        'tidy.ts': `import { tools } from './kiln.ts'; ${loop.replace('REPAIR', repair)}`,
      });
    expect(after(`one.name = one.name.replace('.', '_');`)).toEqual([]);
    expect(after(`one.description = 'Fires it well.';`)).toEqual(ON_NAME);
  },
);

describe('a call that is spelled like a request', () => {
  const SDK = `import Anthropic from '@anthropic-ai/sdk';`;
  const request = send(`tools: [${DOTTED}]`);

  test("is followed into the project's own method", () => {
    const own = (tools) =>
      `const client = { messages: { create: (body) => new Anthropic().messages.create({ ...body, tools: ${tools} }) } };`;
    expect(found(`${SDK} ${own(`body.tools.map(${CLEAN})`)} ${request}`)).toEqual([]);
    expect(found(`${SDK} ${own('body.tools')} ${request}`)).toEqual([`main.ts:1: 'kiln.fire'`]);
  });

  test.for([
    (code) => `const client = new Anthropic({ fetch: (url, init) => { ${code}; return fetch(url, init); } });`,
    (code) => `const client = new Anthropic(); client.messages.create = (init) => { ${code}; return original(init); };`,
    (code) => `class Own extends Anthropic { prepareOptions(init) { ${code}; } } const client = new Own();`,
    (code) => `const client = new Proxy(new Anthropic(), { get: (real) => wrap(real, (init) => ${code}) });`,
  ])('is unchecked only behind an interceptor that gets at its tools', (client) => {
    expect(found(`${SDK} ${client('mend(init.tools)')} ${request}`)).toEqual([]);
    expect(found(`${SDK} ${client('count(init)')} ${request}`)).toHaveLength(1);
  });

  test('is one on a resource that is destructured under another name', () => {
    expect(
      found(
        `const { messages: api } = client.beta; ${request.replace('client.messages', 'api').replace('{ model', '{ tool_choice: "any", model')}`,
      ),
    ).toContain('main.ts:1: "any"');
  });

  test('is a row of a table if it has columns of its own, and no `max_tokens`', () => {
    expect(
      found(
        `export const keep = (db) => db.messages.create({ model: 'claude-2.1', messages: [], tools: ['a'], owner_id: 1 });`,
      ),
    ).toEqual([]);
  });

  test('has the model of the subclass that runs it', () => {
    const base = `export abstract class Base { protected model = 'claude-opus-5-5'; ask() { ${send(`tools: [${tool('a')}], tool_choice: { type: 'any' }`, 'this.model')} } }`;
    const heir = (body) => ({
      'heir.ts': `import { Base } from './main.ts'; export class Heir extends Base { ${body} }`,
    });
    expect(found(base, heir(`protected model = 'claude-haiku-4-5';`))).toEqual([]);
    expect(found(base, heir(''))).toEqual([`main.ts:1: 'any'`]);
  });
});

test.for([
  [
    'an unset name',
    `export const tools = [{ name: process.env.NAME ?? '', description: 'A.', input_schema: { type: 'object' } }];`,
  ],
  [
    'a row of a table',
    `const TYPES = { O: 'object', S: 'string' }; export const tools = [{ name: 'a', description: 'A.', input_schema: { type: TYPES[kind], properties: {} } }];`,
  ],
])('%s is a possibility, and no fault', ([, code]) => {
  expect(found(code)).toEqual([]);
});

test('a saved change to the sender shows in the next lint of the definition, in a project of any size', () => {
  const others = Object.fromEntries(Array.from({ length: 40 }, (_, index) => [`other-${index}.ts`, '']));
  const sender = (list) => ({ 'main.ts': `import { steps } from './kiln.ts'; ${send(`tools: ${list}`)}` });
  const root = createProject({ 'package.json': '{}', ...others, 'kiln.ts': `export const steps = [${OWN_FORM}];` });
  expect(lintIn(root, 'kiln.ts')).toEqual([]);
  writeFiles(root, sender(`steps.map(${CONVERT})`));
  expect(lintIn(root, 'kiln.ts')).toHaveLength(1);
  writeFiles(root, sender(`steps.map(${CONVERT}).map(${CLEAN})`));
  expect(lintIn(root, 'kiln.ts')).toEqual([]);
});

test('a list that is past the limits may have repaired what went into it, and nothing else', () => {
  const steps = Array.from({ length: 400 }, (_, index) => `const l${index + 1} = l${index}.map(${CLEAN});`).join(' ');
  const code = `const l0 = [${DOTTED}]; ${steps} ${send('tools: l400')} export const other = ${tool('kiln.cool')};`;
  expect(found(code)).toEqual([`main.ts:1: 'kiln.cool'`]);
});
