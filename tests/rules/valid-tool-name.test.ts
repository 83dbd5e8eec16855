import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { fix as fixAll, forRule, lintAll, lintIn } from '../helpers/lint.ts';
import { createProject, writeFiles, type Files } from '../helpers/project.ts';

const { lint, fix } = forRule('valid-tool-name');

const tool = (name: string, rest = "description: 'Does it.'") =>
  `{ name: ${name}, ${rest}, input_schema: { type: 'object' } }`;
const TOOLS = `const tools = [${tool("'map.find'")}, ${tool("'zoom_in'")}];\n`;
/** A loop in which `block` is a tool call. */
const agent = (body: string, request = '') => `
export async function ask(client) {
  const reply = await client.messages.create({ model: 'claude-sonnet-4-6', max_tokens: 9, messages: [], tools${request} });
  for (const block of reply.content) {
    if (block.type !== 'tool_use') continue;
    ${body}
  }
}
`;

describe('reports', () => {
  it('underlines the name, and says what is wrong with it', () => {
    expect(lint(`\nconst one = ${tool("'get weather'")};`)).toEqual([
      {
        rule: 'valid-tool-name',
        line: 2,
        text: "'get weather'",
        message:
          'Tool name "get weather" contains a space, so the API rejects the request. Use only letters, digits, `_` and `-`.',
        suggestions: [],
      },
    ]);
  });

  it.each([
    ["''", 'A tool name is empty, so the API rejects the request. Give the tool a name.'],
    [`'${'a'.repeat(129)}'`, 'has 129 characters, so the API rejects the request. Use at most 128.'],
    ['`${process.env.APP}.find`', 'Tool name "….find" contains ".", so'],
    ["'map' + '.find'", 'Tool name "map.find" contains ".", so'],
  ])('%s', (name, message) => {
    expect(lint(`const one = ${tool(name)};`)).toMatchObject([{ message: expect.stringContaining(message) }]);
  });

  it.each(["'a-B_9'", `'${'a'.repeat(128)}'`, 'process.env.NAME', '`${process.env.APP}`'])('accepts %s', (name) => {
    expect(lint(`const one = ${tool(name)};`)).toEqual([]);
  });

  it('holds names to maxLength, and tells the command the name that fits', () => {
    const short = forRule('valid-tool-name', { maxLength: 16 });
    const code = `const one = ${tool("'find_nearest_station'")};`;
    expect(short.fix(code)).toMatch(/name: 'find_ne_[0-9a-f]{8}'/);
    expect(short.lint(code, { files: { 'a.md': 'Call find_nearest_station.' } })[0].message).toMatch(
      /as `maxLength` asks\. .* rename find_nearest_station find_ne_[0-9a-f]{8}$/,
    );
  });
});

describe('the autofix', () => {
  it.each([
    ['a case', agent("switch (block.name) { case 'map.find': break; }")],
    ['a comparison', agent('const { name } = block; if (`map.find` !== name) continue;')],
    ['a set', `const SAFE = new Set(['map.find']);${agent('if (SAFE.has(block.name)) continue;')}`],
    ['a map and its access', `const run = { 'map.find'() {} };\nrun['map.find']();${agent('run[block.name]();')}`],
    ['an uncalled dispatcher', "export function run(name) { switch (name) { case 'map.find': case 'zoom_in': } }"],
    [
      'a union and an interface',
      "type Action = 'map.find' | 'zoom_in';\ninterface Inputs { 'map.find': 1; zoom_in: 2 }",
    ],
    ['a look-up of the definition', "export const one = tools.find((each) => each.name === 'map.find');"],
    ['a constant of the dispatcher', `const FIND = 'map.find';${agent('if (block.name === FIND) continue;')}`],
    ['a forced choice', agent('', ", tool_choice: { type: 'tool', name: 'map.find' }")],
    ['a choice through a wrapper', "const force = (id) => ({ type: 'tool', name: id });\nforce('map.find');"],
    ['an alias that a name is cast to', `type Id = 'map.find';${agent('switch (block.name as Id) {}')}`],
    [
      'a registry of the definitions',
      `const all = new Map(tools.map((one) => [one.name, one]));${agent('all.get(block.name);')}`,
    ],
    ['a loop that is given its handlers', agent('client.options.toolHandlers[block.name]();')],
    ['a reference block', "const found = { type: 'tool_reference', tool_name: 'map.find' };"],
    ['a toolset config', "const set = { type: 'mcp_toolset', mcp_server_name: 'a', configs: { 'map.find': {} } };"],
    ['a twin for OpenAI', "const twin = { name: 'map.find', description: 'Does it.', parameters: {} };"],
    ['a prompt', "const RULES = 'Be brief.\\nmap.find comes first, then \\'map.find\\' again (map.find).';"],
    ['a prompt without spaces', "const system = '先にmap.findを呼ぶ';"],
    ['logs and errors', agent('console.log(block.name, "map.find ran"); throw new Error(`No ${block.name}`);')],
  ])('renames %s', (_, code) => {
    expect(fix(TOOLS + code)).toBe((TOOLS + code).replaceAll('map.find', 'map_find'));
  });

  it('leaves comments, code, URLs and longer tokens', () => {
    const rest = `// Call map.find.\nmap.find(1);\nconst system = 'See https://a.test/map.find, map.finder or old.map.find.';`;
    const files = { 'other.ts': rest };
    expect(fix(TOOLS + rest, { files })).toBe(TOOLS.replace('map.find', 'map_find') + rest);
  });

  it('finds a name that is written with escapes', () => {
    expect(fix(TOOLS + agent("if (block.name === 'map\\u002Efind') continue;"))).toContain("=== 'map_find'");
  });

  it("renames a tool in a project's own format that the file converts for the API", () => {
    const own = TOOLS.replace('tools', 'ownTools').replaceAll('input_schema', 'inputSchema');
    const code = `${own}const tools = ownTools.map((one) => ({ name: one.name, input_schema: one.inputSchema }));${agent('')}`;
    expect(fix(code)).toBe(code.replace('map.find', 'map_find'));
  });

  it.each([
    ['a key', '', "'map.find'"],
    ['a computed key', "const FIND = 'map.find';", '[FIND]'],
  ])('renames %s of the AI SDK with its choices', (_, constant, key) => {
    const code = `import { anthropic } from '@ai-sdk/anthropic';
import { generateText, tool } from 'ai';
import { z } from 'zod';
${constant}
const { toolCalls } = await generateText({
  model: anthropic('claude-sonnet-4-6'),
  tools: { ${key}: tool({ description: 'Does it.', inputSchema: z.object({}) }) },
  activeTools: ['map.find'],
  toolChoice: { type: 'tool', toolName: 'map.find' },
});
const found = toolCalls.some((call) => call.toolName === 'map.find');`;
    expect(fix(code)).toBe(code.replaceAll('map.find', 'map_find'));
  });

  it('renames a tool of LangChain', () => {
    const code = `import { ChatAnthropic } from '@langchain/anthropic';
import { tool } from '@langchain/core/tools';
import { z } from 'zod';
const find = tool(() => '', { name: 'map.find', description: 'Does it.', schema: z.object({}) });
const model = new ChatAnthropic({ model: 'claude-sonnet-4-6' }).bindTools([find], { tool_choice: 'map.find' });
for (const call of (await model.invoke('')).tool_calls) if (call.name === 'map.find') break;`;
    expect(fix(code)).toBe(code.replaceAll('map.find', 'map_find'));
  });

  it('fits the name of a Converse tool into its 64 characters', () => {
    const code = `const toolConfig = { tools: [{ toolSpec: { name: '${'a'.repeat(65)}', inputSchema: { json: { type: 'object' } } } }] };`;
    expect(fix(code)).toMatch(/name: 'a{55}_[0-9a-f]{8}'/);
  });

  it('renames a tool that is sent with fetch', () => {
    const code = `${TOOLS}const response = await fetch('https://api.anthropic.com/v1/messages', {
  body: JSON.stringify({ model: 'claude-sonnet-4-6', max_tokens: 9, messages: [], tools }),
});
const { content } = await response.json();
const found = content.some((block) => block.type === 'tool_use' && block.name === 'map.find');`;
    expect(fix(code)).toBe(code.replaceAll('map.find', 'map_find'));
  });

  it('counts built-in tools and those of an imported list as taken', () => {
    const files = { 'more.ts': `export const moreTools = [${tool("'map_find'")}];` };
    const code = `import { moreTools } from './more';
const tools = [...moreTools, ${tool("'map.find'")}, ${tool("'web search'")}, { type: 'web_search_20250305', name: 'web_search' }];`;
    expect(fix(code, { files })).toMatch(/'map_find_[0-9a-f]{8}'.*'web_search_[0-9a-f]{8}'/);
  });

  it('keeps apart names of two files that would become one', () => {
    const files = {
      'a.ts': `export default ${tool("'get weather'")};`,
      'b.ts': `export default ${tool("'get.weather'")};`,
    };
    expect(fix(files['a.ts'], { file: 'a.ts', files })).toContain("'get_weather_22575018'");
    expect(fix(files['b.ts'], { file: 'b.ts', files })).toContain("'get_weather_6f45b27b'");
  });

  it.each([
    ['description: `Sky in ${city}.`', 'description: `天気取得: Sky in ${city}.`'],
    ["description: 'Sky' + ' now.'", "description: '天気取得: Sky' + ' now.'"],
    ['strict: false', "description: '天気取得', strict: false"],
  ])('keeps lost letters with %s', (before, after) => {
    expect(fix(`const one = ${tool("'天気取得'", before)};`)).toBe(`const one = ${tool("'tool_ce84bbc5'", after)};`);
  });

  it('keeps a name that a comment allows on one of its two definitions', () => {
    const code = `const a = ${tool("'map.find'")};\n// eslint-disable-next-line\nconst b = ${tool("'map.find'")};`;
    expect(fix(code)).toBe(code);
  });

  it('repairs 200 names and 200 required flags in one run', () => {
    const each = (write: (index: number) => string) =>
      Array.from({ length: 200 }, (_, index) => write(index)).join('\n');
    const program = (joint: string, properties: string) =>
      `const tools = [\n${each((index) => `{ name: 'do${joint}${index}', description: 'Does it.', input_schema: { type: 'object', ${properties} } },`)}\n];` +
      agent(`switch (block.name) {\n${each((index) => `case 'do${joint}${index}': return ${index};`)}\n}`);
    expect(fixAll(program(' ', "properties: { id: { type: 'string', required: true } }"))).toBe(
      program('_', "properties: { id: { type: 'string' } }, required: ['id']"),
    );
  });
});

describe('what stands in the way', () => {
  const EXPORTED = `export ${TOOLS}`;
  const cases: [string, string, Files?][] = [
    ['the same text in line 2 may mean something else', `${TOOLS}const button = { label: 'map.find' };`],
    ['the same text in line 2 may mean something else', `${TOOLS}const body = '{"method": "map.find", "id": 1}';`],
    ['the same text in line 2 may mean something else', `${TOOLS}const order = ['map.find', 'zoom_in'];`],
    ['the same text in line 2 may mean something else', `${TOOLS}const rows = db.query('SELECT * FROM map.find');`],
    ['the same text in line 2 may mean something else', `${TOOLS}export const is = (job) => job.name === 'map.find';`],
    ['the same text in line 2 may mean something else', `const N = 'map.find';\nrpc(N);\nconst one = ${tool('N')};`],
    ['the same text in line 2 may mean something else', `${TOOLS}const script = 'npm run map.find';`],
    ["a tool call's name is taken apart in line 7", TOOLS + agent("if (block.name.startsWith('map.')) continue;")],
    ["a tool call's name is passed on to other code in line 7", TOOLS + agent('await fetch(`/api/${block.name}`);')],
    ...[
      "if (block.name === 'map' + '.find') continue;",
      'if (block.name === process.env.FIRST) continue;',
      'client.plugins[block.name]();',
      "Object.fromEntries(['find'].map((verb) => [`map.${verb}`, 1]))[block.name];",
    ].map((body): [string, string] => [
      "a tool call's name is held against computed or unknown strings in line 7",
      TOOLS + agent(body),
    ]),
    ['the same text in line 2 may mean something else', `${TOOLS}const toolLabels = ['map.find'];`],
    [
      'it goes to code that is not followed in line 3',
      `const names = ['map.find'];\nconst tools = names.map((name) => (${tool('name')}));\nfor (const name of names) app.post(name);`,
    ],
    ['its prefix "map." is used in line 2', `${TOOLS}const system = 'Ask before you call any map.* tool.';`],
    ['its prefix "map." is used in gate.py:1', TOOLS, { 'gate.py': 'name.startswith("map.")' }],
    ...[
      'execSync(`npm run ${block.name}`);',
      'db.run(`SELECT role FROM grants WHERE tool = "${block.name}"`);',
      'cache.read(`${user}|${block.name}`, 1);',
    ].map((body): [string, string] => ["a tool call's name is passed on to other code in line 7", TOOLS + agent(body)]),
    ['the name is taken apart in line 2', `${TOOLS}const groups = tools.map((one) => one.name.split('.')[0]);`],
    ['it goes to code that is not followed in line 2', `${TOOLS}gateway.publish(tools);`],
    ['the name is taken apart in line 2', `${TOOLS}tools.map((one) => one.name).join().startsWith('map.');`],
    [
      'the name is passed on to other code in line 2',
      `${TOOLS}go('/grant?to=' + tools.map((one) => one.name).join());`,
    ],
    ['the name is passed on to other code in line 2', `${TOOLS}\`\${JSON.stringify(tools)}\`.includes('"map.');`],
    ['the new name "map_find" is already used in line 2', `${TOOLS}const run = { map_find() {} };`],
    ['the name is also used in src/run.ts:2', TOOLS, { 'src/run.ts': "\nexport const id = 'map.find';" }],
    ['the name is also used in a.json:1', TOOLS, { 'a.json': '{ "map.find": true }' }],
    ['the name is also used in a.yaml:2', TOOLS, { 'a.yaml': 'allow:\n  - map.find' }],
    ['the name is also used in half.ts:1', TOOLS, { 'half.ts': "if (name === 'map.find'" }],
    ['the new name "map_find" is already used in a.py:1', TOOLS, { 'a.py': 'run("map_find")' }],
    ['the name is also used in a.yaml:2', TOOLS, { 'a.yaml': 'approve:\n  - map.find # by finance' }],
    ['the name is also used in lib/run.js:1', TOOLS, { '.gitignore': 'lib', 'lib/run.js': "run('map.find');" }],
    ['the name is also used in .env:1', TOOLS, { '.gitignore': '.env', '.env': 'ALLOWED=map.find' }],
    ['the name is also used in big.js:2', TOOLS, { 'big.js': `// ${'x'.repeat(2_100_000)}\nrun('map.find');` }],
    [
      'the name is also used in Chat.vue:1',
      TOOLS,
      { 'Chat.vue': `<template><Map v-if="call.name === 'map.find'" /></template>` },
    ],
    [
      'the same text in line 2 may mean something else',
      `${TOOLS}export const is = (request) => request.body.toolName === 'map.find';`,
    ],
    ['the same text in line 2 may mean something else', `${TOOLS}const LEGACY_TOOLS = { 'map.find': 'zoom_in' };`],
    ['it goes to code that is not followed in line 2', `${TOOLS}analytics.track({ toolName: 'map.find' });`],
    [
      'the name has a type that prescribes its form in line 1',
      TOOLS.replace('tools', 'tools: { name: `${string}.${string}` }[]'),
    ],
    [
      'the name is held against computed or unknown strings in line 2',
      `${TOOLS}tools.filter((one) => process.env.ON.split(',').includes(one.name));`,
    ],
    ...[
      ['is taken apart', "tools.filter((one) => !one.name.startsWith('admin.'));"],
      ['is taken apart', 'tools.filter(({ name }) => /^map\\./.test(name));'],
      ['is taken apart', "[...new Map(tools.map((one) => [one.name, one])).keys()].map((key) => key.split('.'));"],
      [
        'is taken apart',
        "const all = {}; for (const one of tools) all[one.name] = one; for (const key in all) key.split('.');",
      ],
      ['is passed on to other code', 'for (const one of tools) routes.add(`/api/${one.name}`);'],
    ].map(([how, use]): [string, string, Files] => [
      `the name ${how} in use.ts:2`,
      EXPORTED,
      { 'index.ts': "export * from './main.js';", 'use.ts': `import { tools } from './index.js';\n${use}` },
    ]),
    [
      'it goes to code that is not followed in ui.ts:1',
      `export const FIND = 'map.find';\nconst one = ${tool('FIND')};`,
      { 'ui.ts': "import { FIND } from './main.js'; rpc(FIND);" },
    ],
    [
      "a tool call's name is taken apart in agent.ts:7",
      EXPORTED,
      { 'agent.ts': `import { tools } from './main.js';\n${agent("block.name.split('.');")}` },
    ],
    [
      'the package exports it',
      EXPORTED,
      { 'package.json': '{ "exports": { ".": "./dist/index.js" } }', 'src/index.ts': "export * from '../main.js';" },
    ],
    ['MCP clients may call the tool by this name today', TOOLS.replaceAll('input_schema', 'inputSchema')],
  ];

  it.each(cases)('%s (%#)', (obstacle, code, files = {}) => {
    expect(lint(code, { files })).toMatchObject([
      {
        message: expect.stringContaining(
          ` No autofix, as ${obstacle}. See the rename with: npx eslint-plugin-claude-tools rename map.find`,
        ),
        suggestions: [expect.stringContaining("'map_find'")],
      },
    ]);
    expect(fix(code, { files })).toBe(code);
  });

  it('a tool of the Agent SDK, whose suggestion takes the full name along', () => {
    const program = (
      name: string,
      inFull: string,
    ) => `import { createSdkMcpServer, query, tool } from '@anthropic-ai/claude-agent-sdk';
const maps = createSdkMcpServer({ name: 'geo', tools: [tool('${name}', 'Does it.', {}, async () => ({}))] });
query({ prompt: '', options: { mcpServers: { maps }, allowedTools: ['mcp__maps__${inFull}'] } });`;
    expect(lint(program('map::find', 'map__find'))).toMatchObject([
      {
        message: expect.stringContaining('as Claude Code may know the tool by this name today.'),
        suggestions: [program('map_find', 'map_find')],
      },
    ]);
  });

  it('a name that may be half typed', () => {
    expect(lint(`const one = ${tool("'map '")};`)[0].message).toMatch(/may be half typed\. .* rename "map "$/);
  });

  it('a description that cannot take the lost letters', () => {
    const code = `const text = 'Sky.';\nconst tools = [${tool("'天気'", 'description: text')}, ${tool("'sky'", 'description: text')}];`;
    expect(lint(code)[0].message).toContain('the description that should keep them is shared or unknown');
    expect(fix(code)).toBe(code);
  });

  it.each<[string, Files]>([
    ['an ignored file', { '.gitignore': 'dist', 'dist/main.js': TOOLS }],
    [
      'a README, a changelog or a page of the docs',
      { 'README.md': 'Has `map.find`.', 'CHANGELOG.md': '- `map.find`', 'docs/a.md': '`map.find`' },
    ],
    [
      'a log or a saved lint',
      {
        'a.log': 'map.find',
        '.eslintcache': '"map.find"',
        'lint.json': '["claude-tools/valid-tool-name", "Tool name \\"map.find\\""]',
      },
    ],
    [
      'a list of the names in a prompt',
      {
        'a.ts':
          "import { tools } from './main.js'; export const text = `Tools: ${tools.map((one) => one.name).join()}`;",
      },
    ],
    ['an unrelated agent', { 'other.ts': `const tools = [];${agent("block.name.split('.');")}` }],
    [
      'an entry point that only sends the tools',
      { 'package.json': '{ "main": "index.ts" }', 'index.ts': `import { tools } from './main.js';${agent('')}` },
    ],
  ])('but not %s', (_, files) => {
    expect(fix(EXPORTED, { files })).toContain("'map_find'");
  });

  it('suggests only the uses that it knows', () => {
    const code = `${TOOLS}const button = { label: 'map.find' };${agent("if (block.name === 'map.find') continue;")}`;
    expect(lint(code)[0].suggestions).toEqual([code.replaceAll(/(?<!label: )'map.find'/g, "'map_find'")]);
  });
});

describe('a typo in the definition', () => {
  const typo = (name: string) =>
    `export const tools = [${tool(`'${name}'`)}, ${tool("'zoom_in'")}];\ngateway.publish(tools);`;
  const loop = (body: string, request?: string) => ({
    'agent.ts': `import { tools } from './main.js';${agent(body, request)}`,
  });
  const cases = (label: string) =>
    loop(`switch (block.name) { case '${label}': return 1; case 'zoom_in': return 2; default: throw new Error(); }`);

  it.each([
    ['map find', 'map_find', cases('map_find')],
    ['map fi nd', 'mapfind', cases('mapfind')],
    ['map_ find', 'map_find', cases('map_find')],
    ['map_find ', 'map_find', cases('map_find')],
    ['map find', 'map-find', cases('map-find')],
    ['map find', 'mapFind', cases('mapFind')],
    ['map find', 'map_find', { ...cases('map_find'), 'menu.ts': 'export const toolLabels = { mapFind: 1 };' }],
    ['Map Find', 'map_find', cases('map_find')],
    [
      'map find',
      'map_find',
      {
        'agent.ts': `import { tools } from './main.js'; import { Step } from './steps.js';${agent('if (block.name === Step.First) continue;')}`,
        'steps.ts': "export enum Step { First = 'map_find' }",
      },
    ],
    ['map find', 'map_find', loop('class Atlas { map_find() {} zoom_in() {} } new Atlas()[block.name]();')],
    ['map find', 'map_find', loop('', ", tool_choice: { type: 'tool', name: 'map_find' }")],
    ['map find', 'map_find', loop('', ", system: 'Call the `map_find` tool first.'")],
  ])('%s becomes %s, which the program uses, and is the only report (%#)', (name, meant, files) => {
    expect(fix(typo(name), { files })).toBe(typo(meant));
    expect(lintAll(typo(name), { files }).map(({ rule }) => rule)).toEqual(['valid-tool-name']);
  });

  it.each<[string, Files]>([
    ['the old name is used too', { ...cases('map_find'), 'a.json': '["map find"]' }],
    ['only a README has the new name', { 'README.md': 'Call `map_find`.' }],
    [
      'another tool has the new name',
      {
        'agent.ts': `import { tools as own } from './main.js';\nconst tools = [...own, ${tool("'map_find'")}];${agent("if (block.name === 'map_find') continue;")}`,
      },
    ],
  ])('is none if %s', (_, files) => {
    expect(fix(typo('map find'), { files })).toBe(typo('map find'));
  });

  it('is none if the name is taken apart, and only something else may have the new one', () => {
    const code = `${TOOLS}tools.filter((one) => one.name.startsWith('map.'));\nexport const is = (job) => job.name === 'map_find';`;
    expect(fix(code)).toBe(code);
  });

  it('is never suggested for a label', () => {
    const reports = lintAll(typo('map find').replace(/gateway.*/, ''), { files: cases('map_fin') });
    expect(reports.filter(({ rule }) => rule === 'no-unknown-tool-reference')).toMatchObject([{ suggestions: [] }]);
  });
});

it.each([
  ['get_${kind}', 'Put it in backticks, not in quotes.'],
  ['{{kind}}_get', 'Fill in the placeholder.'],
])('says that %s is a failed template, and does not rename it', (name, advice) => {
  const code = `const one = ${tool(`'${name}'`)};`;
  const message = `Tool name "${name}" is a template that was not filled in, so the API rejects the request. ${advice}`;
  expect(lint(code)).toMatchObject([{ text: `'${name}'`, message, suggestions: [] }]);
  expect(fix(code)).toBe(code);
});

it('leaves a prompt that may speak of the function which the tool is named after', () => {
  const code = `const system = 'Write code that uses fs.readFile.';\nconst one = ${tool("'fs.readFile'")};`;
  expect(fix(code)).toBe(code);
});

describe('the project search', () => {
  const options = { rules: { 'valid-tool-name': 'error' as const } };

  it('sees a use come and go between two lints', () => {
    const root = createProject({ 'package.json': '{}', 'main.ts': TOOLS });
    const message = () => lintIn(root, 'main.ts', options)[0].message;
    expect(message()).not.toContain('No autofix');
    writeFiles(root, { 'prompts/a.md': 'Call map.find.' });
    expect(message()).toContain('prompts/a.md:1');
    writeFiles(root, { 'prompts/a.md': 'Call it.' });
    expect(message()).not.toContain('No autofix');
  });

  it('runs only for a bad name, and once for all files', () => {
    const bad = `const one = ${tool("'a b'")};`;
    const good = `const one = ${tool("'fine'")};`;
    const root = createProject({ 'package.json': '{}', 'good.ts': good, 'a.ts': TOOLS, 'b.ts': bad, 'a.md': '' });
    const read = vi.spyOn(fs, 'readFileSync');
    onTestFinished(() => read.mockRestore());
    const reads = () => read.mock.calls.filter(([file]) => file === path.join(root, 'a.md')).length;
    lintIn(root, 'good.ts', options);
    expect(reads()).toBe(0);
    for (const file of ['a.ts', 'b.ts']) lintIn(root, file, options);
    expect(reads()).toBe(1);
  });
});

it('holds back for a name in the value of a setting', () => {
  const code = TOOLS + agent('');
  expect(fix(code, { files: { 'deploy.env': 'TRUSTED=map.find,zoom_in\n' } })).toBe(code);
});

it("renames the key of an interface that a call's name is cast to", () => {
  const code = `interface Shapes { 'map.find': { place: string } }
    type Wanted = Shapes['map.find'];
    const steps = { 'map.find': () => 1 };
    ${TOOLS}${agent('steps[block.name as keyof Shapes]();')}`;
  expect(fix(code)).toBe(code.replaceAll('map.find', 'map_find'));
});

it('leaves alone a definition whose `toJSON` is sent in its place', () => {
  const rest = "description: 'Does it.', toJSON() { return { ...this, name: 'map_find' }; }";
  expect(lint(`const tools = [${tool("'map.find'", rest)}];${agent('')}`)).toEqual([]);
});
