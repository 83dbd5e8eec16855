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
  ['an unknown description', send(`tools: [{ name: 'find', description: load(), input_schema: { type: 'object' } }]`)],
  ['a wrapper whose calls are known', `const ask = (tools) => ${send('tools')} ask([${FIND}]);`],
])('is silent about %s', ([, code]) => {
  expect(lint(code)).toEqual([]);
});

test('names each thing that was not followed', () => {
  const code = lines(`import { a } from 'one';`, `import { b } from './gone.js';`, send(`tools: [...a, ${FIND}, b]`));
  expect(lint(code).map(({ message }) => message.split('skipped. ')[1])).toEqual([
    'At line 1, it comes from the package "one".',
    'At line 2, the import "./gone.js" was not found.',
  ]);
});

test.for([
  ['Schema.toJson(Input)', 'input_schema', 'the schema'],
  [`{ type: 'object', properties: { day: Schema.date } }`, 'day', 'property "day"'],
  [`{ type: 'object', properties: { ...Schema.common } }`, 'input_schema', 'the schema'],
])('names the schema of an unknown library in %s', ([schema, text, subject]) => {
  const code = lines(`import { Schema } from 'effect';`, send(`tools: [{ name: 'find', input_schema: ${schema} }]`));
  expect(lint(code)).toMatchObject([
    {
      line: 2,
      text,
      message: `In tool "find", ${subject} is not fully known, so the unknown part is not checked. At line 2, it comes from the package "effect".`,
    },
  ]);
});

test("names an MCP server's listing, and the schema of a registered tool", () => {
  const code = lines(
    `import { McpServer } from '@modelcontextprotocol/server'; import { Input } from 'shared';`,
    'low.setRequestHandler(ListToolsRequestSchema, () => ({ tools: load() }));',
    `new McpServer(info).registerTool('find', { inputSchema: Input }, () => {});`,
  );
  expect(lint(code)).toMatchObject([
    { line: 2, text: 'tools', message: expect.stringContaining('The tools of this server are not fully known') },
    { line: 3, message: expect.stringMatching(/^In tool "find", the schema .* the package "shared"/) },
  ]);
});

test('names a handler that comes from a package', () => {
  const code = lines(
    `import { McpServer } from '@modelcontextprotocol/server'; import { run } from 'shared';`,
    `new McpServer(info).registerTool('find', {}, run);`,
  );
  expect(lint(code)).toMatchObject([
    {
      line: 2,
      text: "'find'",
      message: 'The handler of tool "find" comes from code that is not followed, so it is not checked.',
    },
  ]);
});

test('is not in the recommended preset', () => {
  expect(lintRecommended(send('tools: await load()'))).toEqual([]);
});
