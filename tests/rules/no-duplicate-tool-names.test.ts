import { describe, expect, test } from 'vitest';
import { forRule, places } from '../helpers/lint.ts';
import { lines, send, tool } from '../helpers/snippets.ts';

const { lint, lintAll } = forRule('no-duplicate-tool-names');
const FIND = tool('find');
const SAVE = tool('save');

describe('reports', () => {
  test('the second of two equal names, and says where the first is', () => {
    expect(lint(lines('export const tools = [', `${FIND},`, `${SAVE},`, `${FIND},`, '];'))).toMatchObject([
      {
        line: 4,
        text: `'find'`,
        message:
          'Two tools in this list are named "find", so the API rejects the request. Rename or remove one. The first is at line 2.',
      },
    ]);
  });

  test.for([
    ['each repeat', lines(`export const tools = [${FIND},`, `${FIND},`, `${FIND}];`), [`2: 'find'`, `3: 'find'`]],
    [
      'a custom tool beside the built-in one',
      lines(`const tools = [{ type: 'web_search_20250305', name: 'web_search' },`, `${tool('web_search')}];`),
      [`2: 'web_search'`],
    ],
    ['one constant listed twice', lines(`const find = ${FIND};`, send('tools: [find, find]')), ['2: find']],
    [
      'the spread that brings the repeat in',
      lines(`const a = [${FIND}], b = [${SAVE}, ${FIND}];`, send('tools: [...a, ...b]')),
      ['2: ...b'],
    ],
    [
      'the argument of concat',
      lines(`const a = [${FIND}], b = [${FIND}];`, 'export const tools = a.concat(b);'),
      ['2: b'],
    ],
    [
      'a push under a condition',
      lines(`const tools = [${FIND}];`, `if (process.env.ADMIN) tools.push(${FIND});`, send('tools')),
      [`2: 'find'`],
    ],
    [
      'two under the same condition',
      lines(
        `export const list = (on) => [...(on ? [${FIND}] : []),`,
        `...(on ? [${FIND}] : [])];`,
        send('tools: list(flag)'),
      ),
      [`2: 'find'`],
    ],
    [
      'the argument of a factory',
      lines(
        `const make = (name) => ({ name, input_schema: { type: 'object' } });`,
        send(`tools: [make('a'),\nmake('a')]`),
      ),
      [`3: 'a'`],
    ],
    [
      'the values of a registry',
      lines(`const registry = { a: ${FIND},`, `b: ${FIND} };`, send('tools: Object.values(registry)')),
      [`2: 'find'`],
    ],
    [
      'the list of a class',
      lines(
        `class Agent { tools = [${FIND}];`,
        `constructor() { this.tools.push(${FIND}); }`,
        `run() { ${send('tools: this.tools')} } }`,
      ),
      [`2: 'find'`],
    ],
    [
      'a list that only loses its falsy items',
      lines(`export const tools = [${FIND}, admin && ${SAVE},`, `${FIND}].filter(Boolean);`),
      [`2: 'find'`],
    ],
    [
      'once for a list that two requests send',
      lines(`const tools = [${FIND},`, `${FIND}];`, send('tools'), send(`tools: [...tools, ${SAVE}]`)),
      [`2: 'find'`],
    ],
  ] as const)('%s', ([, code, expected]) => {
    expect(places(lint(code))).toEqual(expected);
  });
});

describe('across files', () => {
  const importing = lines(`import { tools } from './tools.js';`, send('tools'));

  test('reports the list that joins two imports', () => {
    const files = { 'a.ts': `export const shopTools = [${FIND}];`, 'b.ts': `\nexport const helpTools = [${FIND}];` };
    const code = lines(
      `import { shopTools } from './a.js';`,
      `import { helpTools } from './b.js';`,
      'export const all = [...shopTools, ...helpTools];',
    );
    expect(lint(code, { files })).toMatchObject([
      { line: 3, text: '...helpTools', message: expect.stringContaining('The first is at a.ts:1.') },
    ]);
  });

  test('leaves a list to its own file, unless `reportImported` is set', () => {
    const files = { 'tools.ts': lines(`export const tools = [${FIND},`, `${FIND}];`) };
    expect(lint(importing, { files })).toEqual([]);
    expect(lint(importing, { files, settings: { reportImported: true } })).toMatchObject([
      { line: 2, text: 'tools', message: expect.stringContaining('"find" (tools.ts:2)') },
    ]);
  });

  test('reports a JSON file where it enters', () => {
    const entry = JSON.stringify({ name: 'find', input_schema: { type: 'object' } });
    const code = lines(`const tools = require('./tools.json');`, send('tools'));
    expect(lint(code, { file: 'main.cjs', files: { 'tools.json': `[${entry},\n${entry}]` } })).toMatchObject([
      { line: 2, text: 'tools', message: expect.stringContaining('"find" (tools.json:2)') },
    ]);
  });

  test('reports a tool that a wrapper adds too, with the call that has it first', () => {
    const files = { 'ask.ts': `export function ask({ tools }) { ${send(`tools: [...tools, ${FIND}]`)} }` };
    const code = lines(`import { ask } from './ask.js';`, `ask({ tools: [${SAVE}] });`, `ask({ tools: [${FIND}] });`);
    expect(lintAll(code, { files })).toMatchObject([
      { file: 'ask.ts', text: `'find'`, message: expect.stringContaining('The first is at main.ts:3') },
    ]);
  });

  test("leaves a wrapper's own repeat to the wrapper", () => {
    const files = { 'ask.ts': `export function ask({ tools }) { ${send(`tools: [...tools, ${FIND}, ${FIND}]`)} }` };
    expect(lint(lines(`import { ask } from './ask.js';`, `ask({ tools: [${SAVE}] });`), { files })).toEqual([]);
  });
});

describe('leaves alone', () => {
  const conjoin = `const shopTools = [${FIND}], helpTools = [${FIND}];`;

  test.for([
    ['different names', send(`tools: [${FIND}, ${SAVE}, ${tool('Find')}]`)],
    ['two lists that are never joined', lines(conjoin, send('tools: shopTools'), send('tools: helpTools'))],
    ['opposite branches', lines(conjoin, send('tools: [...(shop ? shopTools : helpTools)]'))],
    ['unrelated conditions', lines(conjoin, send('tools: [...(shop ? shopTools : []), ...(help ? helpTools : [])]'))],
    [
      'a list keyed by name',
      lines(conjoin, send('tools: [...new Map([...shopTools, ...helpTools].map((t) => [t.name, t])).values()]')),
    ],
    [
      'a list that is filtered',
      lines(conjoin, 'const all = [...shopTools, ...helpTools];', 'export const tools = all.filter(isFirstOfItsName);'),
    ],
    ['a list given to uniqBy', lines(conjoin, `export const tools = uniqBy([...shopTools, ...helpTools], 'name');`)],
    [
      'one object that a Set keeps once',
      `const find = ${FIND}, aTools = [find], bTools = [find]; export const tools = [...new Set([...aTools, ...bTools])];`,
    ],
    ['a replacement', lines(conjoin, `export const tools = [...shopTools.filter((t) => t.name !== 'find'), ${FIND}];`)],
    [
      'names that get a prefix',
      lines(
        conjoin,
        'export const tools = [...shopTools.map((t) => ({ ...t, name: `shop_${t.name}` })), ...helpTools];',
      ),
    ],
    [
      'names that are numbered before sending',
      lines(`const tools = [${FIND}, ${FIND}];`, send('tools: tools.map((t, i) => ({ ...t, name: t.name + i }))')),
    ],
    ['variants sent one by one', `const tools = [${FIND}, ${FIND}]; for (const one of tools) ${send('tools: [one]')}`],
    [
      'a push after a look for the name',
      lines(`const tools = [...extra, ${FIND}];`, `if (!tools.some(isFind)) tools.push(${FIND});`, send('tools')),
    ],
    [
      'a push after such a look by way of a flag',
      lines(`const tools = [${FIND}], taken = hasFind(tools);`, `if (!taken) tools.push(${FIND});`, send('tools')),
    ],
    ['unknown names', send(`tools: [{ ...${FIND}, name: a }, { ...${FIND}, name: a }]`)],
    ['things that are no tools', `export const tools = [{ name: 'Hammer' }, { name: 'Hammer' }];`],
  ])('%s', ([, code]) => {
    expect(lint(code)).toEqual([]);
  });
});
