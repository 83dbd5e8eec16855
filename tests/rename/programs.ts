// Generates small agents, and runs them against a stand-in client that calls each of their tools.
import fs from 'node:fs';
import path from 'node:path';
import vm from 'node:vm';
import fc from 'fast-check';

const WORDS = ['get', 'list', 'weather', 'files', 'café', '天気', "l'été"];
const JOINTS = [' ', '.', ':', '_', '/', ' & '];

const name = fc
  .tuple(fc.constantFrom(...WORDS), fc.constantFrom(...JOINTS), fc.constantFrom(...WORDS))
  .map((pieces) => pieces.join(''));

export const programs = fc.record({
  names: fc.uniqueArray(name, { minLength: 1, maxLength: 5 }),
  dispatcher: fc.constantFrom('switch', 'if', 'object', 'map', 'set-calls', 'membership'),
  parameter: fc.constantFrom('name', 'what'),
  definition: fc.constantFrom('literal', 'constant', 'table', 'factory'),
  quote: fc.constantFrom("'", '"'),
  newline: fc.constantFrom('\n', '\r\n'),
  /** Strings that equal the first name, and mean something else. */
  equalDecoy: fc.constantFrom('none', 'none', 'label', 'rpc', 'menu-switch', 'menu-list', 'job'),
});

/** Other files that depend on the tools without spelling a name. Each gives what it makes of them. */
export const IMPORTERS = {
  'filters by prefix': (prefix: string) => `tools.map((tool) => tool.name.startsWith(${JSON.stringify(prefix)}))`,
  'filters by pattern': () => 'tools.filter(({ name }) => /[ .:]/.test(name)).length',
  'takes the group': () => "tools.map((tool) => tool.name.split('.')[0])",
  'builds a path': () => 'tools.map((tool) => `/api/${tool.name}`)',
  'joins a path': () => "tools.map(({ name }) => './handlers/' + name + '.js')",
  'reads the schema': () =>
    'tools.map((tool) => Object.values(tool.input_schema.properties).map((one) => one.required))',
  'serialises the schema': () => 'tools.map(({ input_schema }) => JSON.stringify(input_schema).length)',
  counts: () => 'tools.length',
};

export type Importer = keyof typeof IMPORTERS;

export type Program = typeof programs extends fc.Arbitrary<infer T> ? T : never;

function writerOf({ quote }: Program) {
  return (text: string) => quote + text.replaceAll(quote, `\\${quote}`) + quote;
}

function toolsOf(program: Program, schema = "{ type: 'object' }") {
  const { names, definition } = program;
  const string = writerOf(program);
  const tool = (value: string, index: number) =>
    `{ name: ${value}, description: 'Does job ${index}', input_schema: ${schema} }`;
  const list = (write: (one: string, index: number) => string) =>
    `const tools = [\n${names.map(write).join(',\n')}\n];`;
  switch (definition) {
    case 'literal':
      return list((one, index) => tool(string(one), index));
    case 'constant':
      return `${names.map((one, index) => `const N${index} = ${string(one)};\n`).join('')}${list((_, index) => tool(`N${index}`, index))}`;
    case 'table':
      return `const IDS = { ${names.map((one, index) => `n${index}: ${string(one)}`).join(', ')} };\n${list((_, index) => tool(`IDS.n${index}`, index))}`;
    case 'factory':
      return `const makeTool = (name, description) => ({ name, description, input_schema: ${schema} });\n${list((one, index) => `makeTool(${string(one)}, 'Does job ${index}')`)}`;
  }
}

function dispatcherOf(program: Program) {
  const { parameter } = program;
  const each = (write: (label: string, index: number) => string) =>
    program.names.map(writerOf(program)).map(write).join('\n');
  const run = (body: string) => `function handle(${parameter}) {\n${body}\n}`;
  switch (program.dispatcher) {
    case 'switch':
      return run(`switch (${parameter}) {\n${each((label, index) => `case ${label}: return ${index};`)}\n}`);
    case 'if':
      return run(each((label, index) => `if (${parameter} === ${label}) return ${index};`));
    case 'object':
      return `const table = {\n${each((label, index) => `${label}: () => ${index},`)}\n};\n${run(`return table[${parameter}]?.();`)}`;
    case 'map':
      return `const table = new Map([\n${each((label, index) => `[${label}, ${index}],`)}\n]);\n${run(`return table.get(${parameter});`)}`;
    case 'set-calls':
      return `const table = new Map();\n${each((label, index) => `table.set(${label}, ${index});`)}\n${run(`return table.get(${parameter});`)}`;
    case 'membership':
      return run(each((label, index) => `if ([${label}, 'other_${index}'].includes(${parameter})) return ${index};`));
  }
}

function decoysOf(program: Program) {
  const string = writerOf(program);
  const [first = ''] = program.names;
  const all = program.names.map(string);
  const equal = {
    none: 'null',
    label: `{ label: ${string(first)} }`,
    rpc: `JSON.stringify({ method: ${string(first)} })`,
    'menu-switch': `((label) => { switch (label) { ${all.map((one) => `case ${one}:`).join(' ')} return 'hit'; } })(given)`,
    'menu-list': `{ menu: [${all.join(', ')}] }`,
    job: `((job) => job.name === ${string(first)})({ name: given })`,
  }[program.equalDecoy];
  const harmless = [`https://example.com/v1/${first}`, `${first}s`, `x${first}`].map(string);
  return `// ${first}\nconst decoys = (given) => [${equal}, ${harmless.join(', ')}];`;
}

function agentOf(program: Program) {
  return `function main(client) {
  const reply = client.messages.create({
    model: 'claude-sonnet-4-6',
    max_tokens: 100,
    system: \`Always call "${program.names[0]}" first.\`,
    messages: [],
    tools,
    tool_choice: { type: 'tool', name: ${writerOf(program)(program.names.at(-1) ?? '')} },
  });
  const handled = [];
  for (const block of reply.content) {
    if (block.type === 'tool_use') handled.push(handle(block.name));
  }
  return handled;
}
module.exports = { main, decoys };`;
}

export function filesOf(program: Program, layout: 'one file' | 'several files') {
  const [tools, dispatcher, decoys, agent] = [toolsOf, dispatcherOf, decoysOf, agentOf].map((write) => write(program));
  const files =
    layout === 'one file'
      ? { 'main.cjs': [tools, dispatcher, decoys, agent].join('\n') }
      : {
          'tools.cjs': `${tools}\nmodule.exports = { tools };`,
          'handle.cjs': `${dispatcher}\nmodule.exports = { handle };`,
          'decoys.cjs': `${decoys}\nmodule.exports = { decoys };`,
          'main.cjs': `${['tools', 'handle', 'decoys'].map((one) => `const { ${one} } = require('./${one}.cjs');\n`).join('')}${agent}`,
        };
  return Object.fromEntries(
    Object.entries(files).map(([file, text]) => [file, text.replaceAll('\n', program.newline)]),
  );
}

/** An agent in one file, with a fault in its schemas too, and an importer of its tools. */
export function filesWithImporter(program: Program, importer: Importer) {
  const schema = "{ type: 'object', properties: { city: { type: 'string', required: true } } }";
  const agent = [toolsOf(program, schema), dispatcherOf(program), decoysOf(program), agentOf(program)].join('\n');
  const prefix = /^[^ .:_/]+./.exec(program.names[0] ?? '')?.[0] ?? '';
  return {
    'main.cjs': agent.replace('{ main, decoys }', '{ main, decoys, tools }'),
    'importer.cjs': `const { tools } = require('./main.cjs');\nmodule.exports = ${IMPORTERS[importer](prefix)};`,
  };
}

interface Request {
  system: string;
  tools: { name: string }[];
  tool_choice: { name: string };
}

/** Runs a program. Its `behaviour` must not depend on what the tools are called. */
export function execute(root: string, { names: [first] }: Program) {
  const load = (file: string) => {
    const module = { exports: {} };
    vm.compileFunction(fs.readFileSync(path.join(root, file), 'utf8'), ['module', 'require'])(module, load);
    return module.exports as { main(client: unknown): unknown; decoys(given: unknown): unknown };
  };
  const { main, decoys } = load('main.cjs');
  let names: string[] = [];
  let referred: number[] = [];
  const create = ({ system, tools, tool_choice }: Request) => {
    names = tools.map((tool) => tool.name);
    referred = [tool_choice.name, /"(.*)"/.exec(system)?.[1] ?? ''].map((one) => names.indexOf(one));
    return { content: names.map((one) => ({ type: 'tool_use', name: one, input: {} })) };
  };
  const handled = main({ messages: { create } });
  const imported = fs.existsSync(path.join(root, 'importer.cjs')) ? load('importer.cjs') : undefined;
  return { names, behaviour: { handled, referred, decoys: decoys(first), imported } };
}
