// Sources that are built to exhaust the analysis. Each also gets one plain fault, which must still be reported.
const times = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n');
const tool = (name, schema = "{ type: 'object' }") =>
  `{ name: ${name}, description: 'Does it.', input_schema: ${schema} }`;
const send = (tools, more = '') =>
  `client.messages.create({ model: 'claude-opus-5', max_tokens: 9, messages, tools: ${tools}, ${more} });`;
const choice = "tool_choice: { type: 'tool', name: 'first' }";
const first = tool("'first'");
const withSchema = (schema, more = '') =>
  send(`[{ name: 'first', description: 'Does it.', ${more} input_schema: ${schema} }]`);
const closed = (properties) => `{ type: 'object', properties: { ${properties} }, additionalProperties: false }`;
const imported = `import { tools } from './other.js';\n${send('tools', choice)}`;

export const EXTREME_SOURCES = {
  'a list that doubles': `const l0 = [${first}];\n${times(40, (i) => `const l${i + 1} = [...l${i}, ...l${i}];`)}\n${send('l40', choice)}`,
  'a list that doubles by pushing': `const tools = [${first}];\n${times(40, () => 'tools.push(...tools);')}\n${send('tools', choice)}`,
  'a list that doubles by concat': `let tools = [${first}];\n${times(40, () => 'tools = tools.concat(tools);')}\n${send('tools', choice)}`,
  'nested lists that double': `const l0 = [${first}];\n${times(40, (i) => `const l${i + 1} = [l${i}, l${i}].flat();`)}\n${send('l40', choice)}`,
  'a string that doubles': `const s0 = 'ab';\n${times(40, (i) => `const s${i + 1} = s${i} + s${i};`)}\n${send(`[${tool('s40')}]`)}`,
  'an unknown string that doubles': `const s0 = \`a\${x}\`;\n${times(40, (i) => `const s${i + 1} = \`\${s${i}}\${s${i}}\`;`)}\n${send(`[${tool('s40')}]`)}`,
  'a schema that doubles': `const s0 = { type: 'string' };\n${times(40, (i) => `const s${i + 1} = ${closed(`a: s${i}, b: s${i}`)};`)}\n${withSchema('s40', 'strict: true, input_examples: [{ a: {} }],')}`,
  'an imported schema that doubles': {
    'other.js': `const s0 = { type: 'string' };\n${times(40, (i) => `export const s${i + 1} = ${closed(`a: s${i}, b: s${i}`)};`)}`,
    'main.js': `import { s40 } from './other.js';\nconst copy = structuredClone(s40);\ninspect(s40);\n${withSchema('s40')}\n${withSchema('copy')}`,
  },
  'branches that double': `const s0 = { required: ['x'] };\n${times(40, (i) => `const s${i + 1} = { anyOf: [s${i}, s${i}] };`)}\n${withSchema(closed('a: s40'))}`,
  'a schema that doubles by calls': `const make = (n) => n === 0 ? { type: 'string' } : (${closed('a: make(n - 1), b: make(n - 1)')});\n${withSchema('make(40)', 'strict: true,')}`,
  'functions that double': `const f0 = (l) => { l.push(${first}); };\n${times(40, (i) => `const f${i + 1} = (l) => { f${i}(l); f${i}(l); };`)}\nconst tools = [];\nf40(tools);\n${send('tools', choice)}`,
  'a history that many helpers read and return': `const messages = [];\n${times(30, (i) => `function h${i}(list) { const copy = list.filter((m) => m.content.length); for (const m of copy) for (const b of m.content) note(b.id); return c ? h${(i + 1) % 30}([...copy]) : h${(i + 7) % 30}(list.slice(1)); }`)}\n${times(300, (i) => `messages.push({ role: 'user', content: [{ type: 'tool_result', tool_use_id: 'c${i}' }] }); h${i % 30}(messages);`)}\n${send(`[${first}]`)}`,
  'wrappers that double': `const f0 = (tools) => { ${send('tools', choice)} };\n${times(40, (i) => `const f${i + 1} = (tools) => { f${i}(tools); f${i}(tools); };`)}\nf40([${first}]);`,
  'a zod schema that doubles': `import { z } from 'zod/v4';\nconst s0 = z.string();\n${times(40, (i) => `const s${i + 1} = z.object({ a: s${i}, b: s${i} });`)}\n${withSchema('z.toJSONSchema(s40)', 'strict: true,')}`,
  'nested loops': `const tools = [];\nconst ten = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];\n${times(12, (i) => `for (const x${i} of ten)`)} tools.push(${tool('`t${x0}${x11}`')});\n${send('tools', choice)}`,
  'nested callbacks': `const ten = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];\nconst tools = ${times(12, (i) => `ten.flatMap((x${i}) =>`)} (${tool('`t${x0}${x11}`')})${')'.repeat(12)};\n${send('tools', choice)}`,
  'sixty conditional spreads': send(
    `[${first}, ${times(60, (i) => `...(c${i} ? [${tool(`'t${i}'`)}] : []),`)}]`,
    `${choice}, ${times(60, (i) => `...(c${i} && { max_tokens: ${i + 1} }),`)}`,
  ),
  'sixty conditional assignments': `let tools = [${first}];\n${times(60, (i) => `if (c${i}) tools = [...tools, ${tool(`'t${i}'`)}];`)}\n${send('tools', choice)}`,
  'sixty conditions in a name': send(`[${tool(`'t' ${times(60, (i) => `+ (c${i} ? 'a' : 'b')`)}`)}]`, choice),
  'endless recursion': `const more = (l) => more([...l, ...l]);\nconst ping = () => pong(), pong = () => [ping(), ping()];\n${send(`more([${first}])`, choice)}\n${send('ping().flat()', choice)}`,
  'a class that builds itself': `class A extends B { tools = new A().tools; get all() { return this.all; } }\nclass B extends A {}\n${send('[...new A().tools, ...new A().all]', choice)}`,
  'five thousand aliases': `const a0 = [${first}];\n${times(5000, (i) => `const a${i + 1} = a${i};`)}\n${send('a5000', choice)}`,
  'five thousand assignments': `let tools = [${first}];\n${times(5000, () => 'tools = tools.slice();')}\n${send('tools', choice)}`,
  'five thousand writes': `const properties = {};\n${times(5000, (i) => `if (c) properties.p${i % 50} = properties.p${(i + 1) % 50};`)}\n${withSchema("{ type: 'object', properties }")}`,
  'a long zod chain': `import { z } from 'zod/v4';\nconst s0 = z.string();\n${times(5000, (i) => `const s${i + 1} = s${i}.describe('x');`)}\n${withSchema('z.toJSONSchema(z.object({ a: s5000 }))')}`,
  'ten thousand tools': `const tools = [${first},\n${times(10_000, (i) => `${tool(`'t${i}'`, closed("a: { type: 'string' }"))},`)}];\n${send('tools', choice)}`,
  'ten thousand pushes': `const tools = [${first}];\n${times(10_000, (i) => `tools.push(${tool(`'t${i}'`)});`)}\n${send('tools', choice)}`,
  'a schema that holds itself': `const schema = ${closed('')};\nschema.properties.self = schema;\nconst lazy = { type: 'object', get properties() { return { again: lazy }; } };\n${withSchema('schema', 'strict: true, input_examples: [{}],')}\n${withSchema('lazy')}`,
  'keys of the prototype': `${withSchema(`{ type: 'object', __proto__: null, constructor: 1, properties: { ['__proto__']: { type: 'string' }, constructor: { type: 'constructor' }, toString: { $ref: '#/__proto__/constructor' } }, required: ['hasOwnProperty'] }`, "input_examples: [{ ['__proto__']: 1 }],")}\n${send(`[${tool("'__proto__'")}, { type: 'constructor' }]`, "tool_choice: { type: 'toString' }, model: '__proto__'")}`,
  'a catastrophic pattern': `${withSchema(closed("a: { type: 'string', pattern: '^(a+)+$' }"), `strict: true, input_examples: [{ a: '${'a'.repeat(60)}!' }],`)}\n${send(`[${tool(`'${'a'.repeat(60)}_'.replace(/^(a+)+$/, '')`)}]`)}`,
  'an import cycle': {
    'other.js': "import { mine } from './main.js';\nexport * from './main.js';\nexport const tools = [...mine];",
    'main.js': `export const mine = [...tools];\n${imported}`,
  },
  'a broken import': { 'other.js': 'export const tools = [{', 'main.js': imported },
  'a binary import': {
    'other.js': Uint8Array.from({ length: 100_000 }, (_, i) => (i * 7919) % 256),
    'main.js': imported,
  },
  'a huge import': { 'other.js': `export const tools = [${'0,'.repeat(5_000_000)}];`, 'main.js': imported },
  'a large import': { 'other.js': `export const tools = [${'0,'.repeat(950_000)}];`, 'main.js': imported },
  'a deeply nested import': {
    'other.js': `export const tools = ${'['.repeat(50_000)}${']'.repeat(50_000)};`,
    'main.js': imported,
  },
  'an import with an endless sum': {
    'other.js': `export const tools = 1${'+1'.repeat(200_000)};`,
    'main.js': imported,
  },
  'an import with ten thousand conditions': {
    'other.js': `export const tools = ${'a === 1 ? f(1, 1) : '.repeat(10_000)}[];`,
    'main.js': imported,
  },
  'an import of a folder': { 'other.js/inner.txt': '', 'main.js': imported },
};

export const PLAIN_FAULT = `\nexport const plain = ${tool("'plain'", "{ type: 'array' }")};\n`;
