import { describe, expect, test } from 'vitest';
import { unknownToolEntries } from '../../src/model/tools/full-names.ts';
import { lintAll, lint } from '../helpers/lint.ts';
import { toolsOf } from '../helpers/mcp.ts';
import { analyse, predictAndRun } from '../helpers/predict.ts';

const SDK = '@anthropic-ai/claude-agent-sdk';
const HEAD = `import { createSdkMcpServer, query, tool } from '${SDK}'; import { z } from 'zod/v3';\n`;

function server(...names: string[]) {
  return `createSdkMcpServer({ name: 'own', tools: [${names.map((name) => `tool('${name}', 'Text.', {}, run)`).join(', ')}] })`;
}

test.each(['zod/v3', 'zod/v4'])('the prediction equals what the server lists, with %s', async (zod) => {
  const { predicted, exports } = await predictAndRun(`${HEAD.replace('zod/v3', zod)}
    const run = async () => ({ content: [] });
    const dial = (room) => tool('set_' + room, 'Sets the heat.', { degrees: z.number().min(5).describe('Celsius') }, run);
    export const heating = createSdkMcpServer({ name: 'heating', tools: [
      tool('status', 'Tells the state.', {}, run),
      tool('plan', 'Plans a day.', { span: z.tuple([z.string(), z.string()]), eco: z.boolean().default(true) }, run),
      tool('reset', 'Resets.', z.object({ hard: z.boolean().optional() }), run),
      { name: 'by_hand', description: 'Written out.', inputSchema: { mode: z.enum(['a', 'b']) }, handler: run },
      ...['hall', 'bath'].map(dial),
    ] });`);
  const listed = await toolsOf(exports.heating.instance);
  expect(predicted).toHaveLength(6);
  expect(predicted).toEqual(expect.arrayContaining(listed));
});

describe('`tool`', () => {
  const args = "('a b', 'Text.', {}, run)";

  test.each([
    `import { tool as t } from '${SDK}'; t${args};`,
    `import * as sdk from '${SDK}'; sdk.tool${args};`,
    `const { tool: t } = require('${SDK}'); t${args};`,
    `const sdk_1 = require('${SDK}'); (0, sdk_1.tool)${args};`,
    `var import_sdk = __toESM(require('${SDK}'), 1); (0, import_sdk.tool)${args};`,
    `const sdk = __importStar(require('${SDK}')); sdk.tool${args};`,
    `export async function make() { const { tool } = await import('${SDK}'); return tool${args}; }`,
    `import { tool } from './sdk.ts'; tool${args};`,
  ])('is found in %s', (code) => {
    expect(lint(code, { files: { 'sdk.ts': `export { tool } from '${SDK}';` } })).toMatchObject([
      { rule: 'valid-tool-name', text: "'a b'", message: expect.stringContaining('Claude Code cannot offer') },
    ]);
  });

  test.each([`${HEAD} export const draw = (tool) => tool${args};`, `import { tool } from 'palette'; tool${args};`])(
    'is not found in %s',
    (code) => {
      expect(lint(code)).toEqual([]);
    },
  );

  test('takes no JSON Schema', async () => {
    const code = `${HEAD} export const create = () => createSdkMcpServer({ name: 'own', tools: [
      tool('a', 'Text.', { type: 'object', properties: { b: { type: 'string' } } }, () => {})] });`;
    expect((await predictAndRun(code)).exports.create).toThrow('must be a Zod schema');
    expect(lint(code)).toMatchObject([
      { rule: 'valid-tool-definition', line: 3, message: expect.stringContaining('The Agent SDK expects zod') },
    ]);
  });

  test('is reported in its own file alone', () => {
    const tools = `${HEAD} export const a = tool('a b', 'Text.', { $c: z.string() }, run), d = tool('d', 'Text.', { e: { type: 'string' } }, run);`;
    const code = `${HEAD} import { a, d } from './tools.ts'; createSdkMcpServer({ name: 'own', tools: [a, d] });`;
    expect(lint(tools)).toHaveLength(3);
    expect(lint(code, { files: { 'tools.ts': tools } })).toEqual([]);
  });

  test('stays checked under `mcp: false`, as Claude does load it', () => {
    expect(lint(`${HEAD} tool${args};`, { settings: { mcp: false } })).toHaveLength(1);
  });
});

test('a server throws on a name that it has twice', async () => {
  const code = `${HEAD} const run = () => {}; export const create = () => ({ mcpServers: { own: ${server('a', 'a')} } });`;
  expect((await predictAndRun(code)).exports.create).toThrow('already registered');
  expect(lint(code)).toMatchObject([
    { text: "'a'", message: expect.stringContaining('the server throws on the second') },
  ]);
});

describe('full names', () => {
  const session = (servers: string) => `${HEAD} query({ prompt, options: { mcpServers: { ${servers} } } });`;

  test('may have 128 characters', () => {
    expect(lint(session(`key: ${server('n'.repeat(118))}`))).toEqual([]);
    expect(lint(session(`key: ${server('n'.repeat(119))}`))).toMatchObject([
      { rule: 'valid-tool-name', text: `'${'n'.repeat(119)}'`, message: expect.stringContaining('has 129 characters') },
    ]);
  });

  test('of an imported server are reported on its tool', () => {
    const files = { 'own.ts': `${HEAD} export const own = ${server('n'.repeat(119))};` };
    expect(lintAll(`import { own } from './own.ts'; ${session('key: own')}`, { files })).toMatchObject([
      { file: 'own.ts', text: `'${'n'.repeat(119)}'` },
    ]);
  });

  test.each([
    [`'my.db': ${server('get')},\n my_db: ${server('get')}`, 'mcp__my_db__get'],
    [`a: ${server('b__c')},\n a__b: ${server('c')}`, 'mcp__a__b__c'],
  ])('collide in %s', (servers, name) => {
    expect(lint(session(servers))).toMatchObject([
      { rule: 'no-duplicate-tool-names', line: 3, message: expect.stringContaining(name) },
    ]);
  });

  test('tell apart equal names on two servers', () => {
    expect(lint(session(`a: ${server('get')}, b: ${server('get')}`))).toEqual([]);
  });
});

describe('unknownToolEntries', () => {
  const db = `db: ${server('get_row', 'put_row')}`;
  const entriesOf = (options: string, before = '') =>
    unknownToolEntries(analyse(`${HEAD} ${before} query({ prompt, options: { ${options} } });`)).map(
      ({ at, nearest }) => [at.string, nearest],
    );

  test.each([
    ["allowedTools: ['mcp__db__get_rows']", 'mcp__db__get_rows', 'mcp__db__get_row'],
    ["disallowedTools: ['mcp__db__drop']", 'mcp__db__drop', undefined],
    ["allowedTools: ['mcp__own__put_row']", 'mcp__own__put_row', 'mcp__db__put_row'],
    ["agents: { clerk: { tools: ['mcp__db__putRow'] } }", 'mcp__db__putRow', 'mcp__db__put_row'],
  ])('finds the entry in %s', (options, entry, nearest) => {
    expect(entriesOf(`mcpServers: { ${db} }, ${options}`)).toEqual([[entry, nearest]]);
  });

  test('follows a spread', () => {
    expect(
      entriesOf("...base, allowedTools: ['mcp__db__drop']", `const base = { mcpServers: { ${db} } };`),
    ).toHaveLength(1);
  });

  test('passes known tools, whole servers, globs and other servers', () => {
    const entries = [
      'Read',
      'mcp__db__get_row',
      'mcp__db',
      'mcp__db__*',
      'mcp__db__get_*',
      'mcp__git__log',
      'mcp__db__x__y',
      'mcp__web__get',
    ];
    const servers = `${db}, git: { command: 'git-mcp' }, db__x: { command: 'x' }`;
    expect(entriesOf(`mcpServers: { ${servers} }, allowedTools: ${JSON.stringify(entries)}`)).toEqual([]);
  });

  test.each([
    ["db: createSdkMcpServer({ name: 'own', tools: [...more] })", ''],
    [`${db}, ...more`, ''],
    [`db: remote ? { url } : ${server('get_row')}`, ''],
    [`db: wide ? ${server('drop')} : ${server('get_row')}`, ''],
    ['db: own', `const own = ${server('get_row')}; extend(own.instance);`],
  ])('passes an entry that may be a tool of %s', (servers, before) => {
    expect(entriesOf(`mcpServers: { ${servers} }, allowedTools: ['mcp__db__drop']`, before)).toEqual([]);
  });
});
