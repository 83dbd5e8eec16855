import { describe, expect, test } from 'vitest';
import { forRule, places } from '../helpers/lint.ts';
import { lines, send, tool } from '../helpers/snippets.ts';

const { lint, lintAll } = forRule('valid-tool-definition');
const SCHEMA = `{ type: 'object' }`;
const sending = (entries: string, fields = '') => send(`tools: [${entries}], ${fields}`);
const FAILS = 'so the API rejects the request.';

describe('keys', () => {
  test.for([
    [`{ name: 'a' }`, `'a'`, `Tool "a" has no \`input_schema\`, ${FAILS} Add one.`],
    [`{ input_schema: ${SCHEMA} }`, `{ input_schema: ${SCHEMA} }`, `This tool has no \`name\`, ${FAILS} Add one.`],
    [
      tool('a', 'required: []'),
      'required',
      `Tool "a" has \`required\` at its top level, ${FAILS} Move the keywords of the schema into \`input_schema\`.`,
    ],
    [`{ name: 'a', type: 'object', properties: {}, required: [] }`, 'properties', '`properties` at its top level'],
    [`{ type: 'function', function: { name: 'a', parameters: ${SCHEMA} } }`, `'function'`, "in OpenAI's format"],
    [`{ name: 'web_search', max_uses: 3 }`, `'web_search'`, 'For the built-in tool, add its dated `type`.'],
    [`{ function: { name: 'a' } }`, 'function', "in OpenAI's format"],
    [`{ toolSpec: { name: 'a' } }`, 'toolSpec', "wrapped in another API's `toolSpec`"],
    [`{ functionDeclarations: [] }`, 'functionDeclarations', "wrapped in another API's"],
    [`{ type: 'web_search', name: 'web_search' }`, `'web_search'`, 'has the type "web_search"'],
    [`{ ...${tool('a')}, description: null }`, 'null', `The \`description\` of tool "a" is \`null\`, ${FAILS}`],
    [`{ ...${tool('a')}, description: ['One.', 'Two.'] }`, `['One.', 'Two.']`, 'is a list'],
    [`{ ...${tool('a')}, name: 7 }`, '7', 'The `name` of this tool is `7`'],
  ])('reports %s once', ([entry, text, message]) => {
    expect(lint(sending(entry))).toMatchObject([{ line: 1, text, message: expect.stringContaining(message) }]);
  });

  test.for(['inputSchema', 'parameters', 'schema', 'input_shema'])('suggests `input_schema` for `%s`', (key) => {
    expect(lint(sending(`{ name: 'a', ${key}: ${SCHEMA} }`))).toMatchObject([
      {
        text: key,
        message: `Tool "a" has \`${key}\` in place of \`input_schema\`, ${FAILS} Rename the key.`,
        suggestions: [sending(`{ name: 'a', input_schema: ${SCHEMA} }`)],
      },
    ]);
  });

  test('renames a shorthand key, and an optional one', () => {
    expect(lint(sending(`{ name: 'a', parameters }`))[0].suggestions).toEqual([
      sending(`{ name: 'a', input_schema: parameters }`),
    ]);
    expect(lint(sending(tool('a', `cacheControl: { type: 'ephemeral' }`)))[0].suggestions).toEqual([
      sending(tool('a', `cache_control: { type: 'ephemeral' }`)),
    ]);
  });

  test('suggests removing a foreign key, also beside an unknown spread', () => {
    expect(lint(sending(`{ ...base, category: 'shop' }`))).toMatchObject([
      {
        text: 'category',
        message: `This tool has the unknown key "category", ${FAILS} Remove it, or map it away before sending.`,
        suggestions: [sending('{ ...base }')],
      },
    ]);
  });

  test.for([
    [
      'every key that the API knows',
      tool(
        'a',
        `type: 'custom', strict: false, cache_control: null, defer_loading: false, allowed_callers: ['direct'], input_examples: [], eager_input_streaming: null`,
      ),
    ],
    ['a null type', tool('a', 'type: null')],
    ['no description', `{ name: 'a', input_schema: ${SCHEMA} }`],
    ['a very long description', `{ ...${tool('a')}, description: '${'Long. '.repeat(5000)}' }`],
    ['hundreds of tools', Array.from({ length: 300 }, (_, index) => tool(`t${index}`)).join()],
    ['what JSON drops', tool('a', 'run() {}, parse: (x) => x, extra: undefined, [Symbol.iterator]: 1')],
    ['an unknown value, which may be a function', tool('a', 'handler')],
    ['an unknown spread, which may hold the schema', `{ name: 'a', ...rest }`],
    ['an object that serialises itself', `{ id: 1, toJSON() { return ${tool('a')}; } }`],
    ['a dated type that is newer than the table', `{ type: 'calendar_20280101', zone: 'UTC' }`],
    ['a built-in tool', `{ type: 'bash_20250124', name: 'bash' }`],
  ])('accepts %s', ([, entries]) => {
    expect(lint(sending(entries))).toEqual([]);
  });
});

describe("a program's own format", () => {
  const own = `const defs = [{ name: 'a', inputSchema: ${SCHEMA}, category: 'shop' }];`;

  test.for([
    ['that is never sent', `export ${own}`],
    ['that is mapped', lines(own, send('tools: defs.map((t) => ({ name: t.name, input_schema: t.inputSchema }))'))],
    [
      'that loses a key to a rest pattern',
      lines(`const defs = [${tool('a', 'cost: 1')}];`, send('tools: defs.map(({ cost, ...rest }) => rest)')),
    ],
    ['that loses a key to delete', lines(`const a = ${tool('a', 'cost: 1')};`, 'delete a.cost;', sending('a'))],
    ['that unknown code converts', lines(own, send('tools: toClaude(defs)'))],
    [
      'that is an instance with methods and private fields',
      `class A { #calls = 0; name = 'a'; input_schema = ${SCHEMA}; run() {} } ${sending('new A()')}`,
    ],
    [
      'for another provider, chosen by a test',
      lines(
        `const format = (p) => (p === 'openai' ? [{ type: 'function', function: {} }] : [${tool('a')}]);`,
        `export function run(p) { const tools = format(p); if (p === 'anthropic') ${send('tools')} }`,
      ),
    ],
    [
      'for another provider, chosen from a table',
      lines(`const by = { openai: [{ type: 'function' }], anthropic: [${tool('a')}] };`, send('tools: by[kind]')),
    ],
  ])('is left alone: one %s', ([, code]) => {
    expect(lint(code)).toEqual([]);
  });

  test('is reported where a spread carries its keys along', () => {
    const code = lines(
      own,
      send('tools: defs.map(({ inputSchema, ...rest }) => ({ ...rest, input_schema: inputSchema }))'),
    );
    expect(places(lint(code))).toEqual(['1: category']);
  });

  test('is reported under a condition that is not about providers', () => {
    expect(places(lint(send(`tools: admin ? [{ type: 'function' }] : [${tool('a')}]`)))).toEqual([`1: 'function'`]);
  });

  test('is reported once in its own file when another sends it', () => {
    const code = lines(`import { defs } from './defs.js';`, send('tools: defs'), send('tools: defs'));
    expect(lintAll(code, { files: { 'defs.ts': `\nexport ${own}` } })).toMatchObject([
      { file: 'defs.ts', text: 'inputSchema' },
      { file: 'defs.ts', text: 'category' },
    ]);
  });

  test("is reported in its own file alone when it has the SDK's type", () => {
    const typed = lines(
      `import type Anthropic from '@anthropic-ai/sdk';`,
      `export const defs: Anthropic.Tool[] = [${tool('a', 'cost: 1')}];`,
    );
    expect(places(lint(typed))).toEqual(['2: cost']);
    expect(lint(`import { defs } from './defs.js'; ${send('tools: defs')}`, { files: { 'defs.ts': typed } })).toEqual(
      [],
    );
  });
});

describe('the list', () => {
  test.for([
    ['[shop]', 'shop', 'is a list'],
    [`['find']`, `'find'`, 'is "find"'],
    ['[make]', 'make', 'is a function'],
    ['[admin ? make() : null]', 'null', 'is `null`'],
    ['[admin ? make() : undefined]', 'undefined', 'is `undefined`'],
    ['[admin && make()]', 'admin', 'is falsy when its condition fails'],
    ['{ find: make() }', '{ find: make() }', '`tools` is an object'],
    ['new Set(shop)', 'new Set(shop)', '`tools` is a `Set`'],
  ])('reports `tools: %s`', ([tools, text, message]) => {
    const code = lines(`const make = () => (${tool('a')}), shop = [make()];`, send(`tools: ${tools}`));
    expect(lint(code)).toMatchObject([{ line: 2, text, message: expect.stringContaining(message) }]);
  });

  test.for([
    send('tools: null'),
    send('tools: []'),
    send('tools: [found].filter(Boolean)'),
    send('tools: [found].filter((one) => one !== null)'),
    send('tools: found ? [found] : []'),
    `if (found === null) return; ${send('tools: [found]')}`,
    `const tools = []; if (found) tools.push(found); ${send('tools')}`,
    send(`tools: [[${tool('a')}].find((one) => one.name === wanted)]`),
  ])('accepts %s', (code) => {
    expect(lint(`export function run(admin) { const found = admin ? ${tool('a')} : null; ${code} }`)).toEqual([]);
  });
});

describe('optional fields', () => {
  const CODE = `{ type: 'code_execution_20260120', name: 'code_execution' }`;
  const CALLER = `allowed_callers: ['code_execution_20260120']`;
  const CACHE = `cache_control: { type: 'ephemeral' }`;
  const tree = (fields: string) =>
    `{ name: 'a', input_schema: { type: 'object', properties: { child: { $ref: '#' } } }, ${fields} }`;

  test.for([
    ['a deferred breakpoint', `export const a = ${tool('a', `defer_loading: true, ${CACHE}`)};`, CACHE, 'has both'],
    ['an unknown caller', sending(tool('a', `allowed_callers: ['code']`)), `'code'`, 'allows the caller "code"'],
    [
      'a code caller without code execution',
      sending(tool('a', CALLER)),
      `'code_execution_20260120'`,
      'no code execution tool',
    ],
    [
      'a code caller with strict',
      sending(`${CODE}, ${tool('a', `${CALLER}, strict: true`)}`),
      'strict: true',
      'with `strict: true`',
    ],
    ['a code caller with recursion', sending(`${CODE}, ${tree(CALLER)}`), `$ref: '#'`, 'with a recursive `$ref`'],
    [
      'a code caller without parallel calls',
      sending(`${CODE}, ${tool('a', CALLER)}`, `tool_choice: { type: 'auto', disable_parallel_tool_use: true }`),
      'disable_parallel_tool_use: true',
      'with `disable_parallel_tool_use: true`',
    ],
    [
      'a code caller on a model without such calls',
      send(`tools: [${CODE}, ${tool('a', CALLER)}]`, `'claude-haiku-4-5'`),
      `'code_execution_20260120'`,
      'Tool "a" may be called from code, which does not work with the model "claude-haiku-4-5".',
    ],
  ])('reports %s', ([, code, text, message]) => {
    expect(lint(code)).toMatchObject([{ line: 1, text, message: expect.stringContaining(message) }]);
  });

  test.for([
    ['a breakpoint beside a deferred tool', sending(`${tool('a', CACHE)}, ${tool('b', 'defer_loading: true')}`)],
    ['a breakpoint only when not deferred', sending(tool('a', `...(lazy ? { defer_loading: true } : { ${CACHE} })`))],
    [
      "a deferred toolset, which is the built-in tools' rule's",
      sending(`{ type: 'computer_toolset_20260801', defer_loading: true, ${CACHE} }`),
    ],
    ['a null breakpoint', sending(tool('a', 'defer_loading: true, cache_control: null'))],
    ['a code caller with code execution', sending(`${CODE}, ${tool('a', CALLER)}`)],
    ['the interchangeable caller', sending(`${CODE}, ${tool('a', `allowed_callers: ['code_execution_20260521']`)}`)],
    [
      'a web tool that brings code execution',
      sending(`{ type: 'web_search_20260209', name: 'web_search' }, ${tool('a', CALLER)}`),
    ],
    ['a code caller beside unknown tools', sending(`...others, ${tool('a', CALLER)}`)],
    [
      'a code caller and code execution under one condition',
      lines(`const a = ${tool('a', `...(useCode && { ${CALLER} })`)};`, send(`tools: useCode ? [${CODE}, a] : [a]`)),
    ],
    ['recursion in a tool that is called directly', sending(tree(`allowed_callers: ['direct']`))],
  ])('accepts %s', ([, code]) => {
    expect(lint(code)).toEqual([]);
  });
});
