import { expect, test } from 'vitest';
import { forRule, lint as lintRecommended } from '../helpers/lint.ts';
import { lines, send, tool } from '../helpers/snippets.ts';

const { lint } = forRule('no-unresolved-tools');
const FIND = tool('find');

test.for([
  [`import { list } from './gone.js';`, 'the import "./gone.js" was not found'],
  ['const list = await load();', 'it is computed at run time'],
  [`const list = [${FIND}, ...(await load())];`, 'it is computed at run time'],
  [`const list = [{ ...${FIND}, name: \`find_\${kind}\` }];`, 'it is computed at run time'],
  [`const list = [${FIND}]; extend(list);`, 'it is handed to `extend`, which may change it'],
])('says where and why it lost track after %s', ([declaration, reason]) => {
  expect(lint(lines(declaration, send('tools: list')))).toMatchObject([
    {
      line: 2,
      text: 'tools',
      message: `The tools of this request are not fully known, so checks that need the whole list are skipped. At line 1, ${reason}.`,
    },
  ]);
});

test('names a place in another file', () => {
  const files = { 'tools.ts': '\nexport const tools = await load();' };
  expect(lint(`import { tools } from './tools.js'; ${send('tools')}`, { files })).toMatchObject([
    { message: expect.stringContaining('At tools.ts:2,') },
  ]);
});

test('reports a spread that may hold tools, and a parameter', () => {
  const code = lines(
    `export const a = (options) => ${send('...options')}`,
    `export const b = (tools) => ${send('tools')}`,
  );
  expect(lint(code)).toMatchObject(
    [1, 2].map((line) => ({ line, message: expect.stringContaining('it is a parameter') })),
  );
});

test.for([
  ['no tools', send('')],
  ['undefined tools', send('tools: undefined')],
  ['known candidates', send(`tools: admin ? [${FIND}] : []`)],
  ['a toolset, which has no name', send(`tools: [{ type: 'computer_toolset_20260801' }]`)],
  ['an unknown schema', send(`tools: [{ name: 'find', input_schema: load() }]`)],
  ['a wrapper whose calls are known', `const ask = (tools) => ${send('tools')} ask([${FIND}]);`],
])('is silent about %s', ([, code]) => {
  expect(lint(code)).toEqual([]);
});

test('is not in the recommended preset', () => {
  expect(lintRecommended(send('tools: await load()'))).toEqual([]);
});
