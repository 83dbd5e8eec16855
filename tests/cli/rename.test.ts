// In these projects, `OLD` marks what the rename must change. The name that is spelt out must stay.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { run } from '../../src/cli/run.ts';
import { createProject } from '../helpers/project.ts';

const tool = (name: string) => `{ name: ${name}, description: 'Does it.', input_schema: { type: 'object' } }`;
const TOOLS = { 'tools.ts': `export const tools = [${tool("'OLD'")}, ${tool("'zoom_in'")}];` };

function filled(files: Record<string, string>, name: string) {
  return Object.fromEntries(Object.entries(files).map(([file, text]) => [file, text.replaceAll('OLD', name)]));
}

function textsIn(root: string, files: object) {
  return Object.fromEntries(Object.keys(files).map((file) => [file, fs.readFileSync(path.join(root, file), 'utf8')]));
}

/** Renames there and back, and gives what the first step printed. */
function roundTrip(files: Record<string, string>, from = 'find_place', to = 'locate_place', after = filled(files, to)) {
  const root = createProject({ 'package.json': '{ "dependencies": { "ai": "^6.0.0" } }', ...filled(files, from) });
  const { status, output } = run(['rename', from, to, '--write'], root);
  expect({ status, output }).toMatchObject({ status: 0 });
  expect(textsIn(root, files)).toEqual(after);
  expect(run(['rename', to, from, '--write'], root).status).toBe(0);
  expect(textsIn(root, files)).toEqual(filled(files, from));
  return output;
}

describe('uses in other files', () => {
  it.each<[string, Record<string, string>]>([
    [
      'a switch on a parameter of any name',
      { 'run.ts': "export function run(accion) { switch (accion) { case 'OLD': case 'zoom_in': } }" },
    ],
    [
      'a lone comparison that a call reaches',
      {
        'run.ts': "export const run = (what) => what === 'OLD';",
        'agent.ts':
          "import { run } from './run.js';\nexport const on = (block) => block.type === 'tool_use' && run(block.name);",
      },
    ],
    [
      'a lone key that a call reaches, and its accesses',
      {
        'table.ts': 'export const table = { OLD: () => 1 };',
        'agent.ts': "import { table } from './table.js';\nexport const on = (toolUse) => table[toolUse.name]();",
        'table.test.ts': "import { table } from './table.js';\ntable.OLD();\ntype T = (typeof table)['OLD'];",
      },
    ],
    [
      'compiled code',
      {
        'lib/run.js': '"use strict";exports.run=function(e){switch(e){case"OLD":return 1;case"zoom_in":return 2}};',
        'lib/tools.d.ts': 'export declare const tools: [{ readonly name: "OLD"; readonly input_schema: object }];',
      },
    ],
    [
      'tests',
      {
        'run.test.ts': `import { tools } from './tools.js';
describe('OLD', () => {
  it('runs OLD with a city', () => expect(executeTool('OLD', {})).toBe(1));
  expect(tools[0].name).toBe('OLD');
  expect(tools.map((one) => one.name)).toContain('OLD');
  const reply = { type: 'tool_use', id: '1', name: 'OLD', input: {} };
});`,
      },
    ],
    [
      'prompts and data',
      {
        'prompts/system.md': '# OLD\n\nCall `OLD` first, see [OLD](#OLD). **OLD** is free. Not find_places.',
        'prompts/agent.yaml': 'system: |\n  Always call OLD first.\ntools:\n- zoom_in\n- OLD\n',
        'README.md': '## Find labels (`OLD`)',
        'replay.json': '{ "allowedTools": ["OLD"], "content": [{ "type": "tool_use", "name": "OLD" }] }',
        'status.tsx': 'const TOOL_LABELS = { OLD: \'Searching\' };\nconst badge = <Badge toolName="OLD" />;',
      },
    ],
  ])('%s', (_, files) => {
    expect(roundTrip({ ...TOOLS, ...files })).toMatch(
      /^Renamed "find_place" to "locate_place" in \d+ places of \d files\.$/,
    );
  });

  it('a dispatcher whose tools each have a file', () => {
    roundTrip({
      'a.ts': `export default ${tool("'OLD'")};`,
      'b.ts': `export default ${tool("'zoom_in'")};`,
      'run.ts': "export function run(x) { if (x === 'zoom_in') return 1; if (x === 'OLD') return 2; }",
    });
  });

  it('a constant whose tool does not spell the name', () => {
    roundTrip({
      'ids.ts': "export enum Id { Find = 'OLD' }",
      'tools.ts': `import { Id } from './ids.js';\nexport const one = ${tool('Id.Find')};`,
    });
  });

  it("a project's own format", () => {
    roundTrip({ 'a.js': "export default { name: 'OLD', description: 'Does it.', parameters: {}, execute() {} };" });
    roundTrip({ 'a.ts': "export class Finder extends BaseTool { readonly name = 'OLD'; }" });
  });
});

describe('keys', () => {
  const code = (key: string, access: string) => `const find_place = () => 1;
const handlers = { ${key}, zoom_in() {} };
handlers${access}();`;

  it('spells out a shorthand, and shortens it again', () => {
    const tools = filled(TOOLS, 'locate_place');
    roundTrip({ ...TOOLS, 'a.ts': code('find_place', '.find_place') }, 'find_place', 'locate_place', {
      ...tools,
      'a.ts': code('locate_place: find_place', '.locate_place'),
    });
  });

  it('quotes a name that is no identifier', () => {
    const root = createProject({
      'package.json': '{}',
      ...filled(TOOLS, 'find_place'),
      'a.ts': code('find_place', '?.find_place'),
    });
    run(['rename', 'find_place', 'find-place', '--write'], root);
    expect(textsIn(root, { 'a.ts': '' })).toEqual({ 'a.ts': code("'find-place': find_place", "?.['find-place']") });
  });
});

describe('libraries', () => {
  it('the AI SDK', () => {
    roundTrip(
      {
        'kit.ts': `import { tool } from 'ai';\nimport { z } from 'zod';
export const kit = { OLD: tool({ description: 'Does it.', inputSchema: z.object({ weather: z.string() }) }) };`,
        'route.ts': `import { anthropic } from '@ai-sdk/anthropic';\nimport { streamText } from 'ai';\nimport { kit } from './kit.js';
streamText({ model: anthropic('claude-sonnet-4-6'), tools: kit, activeTools: ['OLD'], toolChoice: { type: 'tool', toolName: 'OLD' } });
kit.OLD.execute({ weather: 'dry' });`,
        'chat.tsx': "const show = (part) => part.type === 'tool-OLD' || part.toolInvocation.toolName === 'OLD';",
        'style.ts': "const className = 'tool-weather';",
      },
      'weather',
      'forecast',
    );
  });

  it('the Agent SDK, whose full names may be those of another server', () => {
    const output = roundTrip({
      'agent.ts': `import { createSdkMcpServer, query, tool } from '@anthropic-ai/claude-agent-sdk';
const server = createSdkMcpServer({ name: 'geo', tools: [tool('OLD', 'Does it.', {}, async () => ({}))] });
query({ prompt: '', options: { mcpServers: { maps: server }, allowedTools: ['mcp__maps__OLD', 'mcp__geo-pro__find_place'] } });`,
      '.claude/settings.json': '{ "permissions": { "allow": ["mcp__maps__OLD"] } }',
    });
    expect(output).toMatch(/may mean something else:\n {2}agent\.ts:3 .*mcp__geo-pro__find_place/);
  });

  it('an MCP server, and the full name that Claude Code makes of a dotted one', () => {
    const server = (name: string) => `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
new McpServer({ name: 'maps', version: '1' }).registerTool('${name}', { description: 'Does it.' }, () => ({}));
await client.callTool({ name: '${name}' });`;
    const root = createProject({
      'package.json': '{}',
      'server.ts': server('place.find'),
      'CLAUDE.md': 'Use mcp__maps__place_find.',
    });
    run(['rename', 'place.find', 'locate', '--write'], root);
    expect(textsIn(root, { 'server.ts': '', 'CLAUDE.md': '' })).toEqual({
      'server.ts': server('locate'),
      'CLAUDE.md': 'Use mcp__maps__locate.',
    });
  });

  it('LangChain and Bedrock', () => {
    roundTrip({
      'chain.ts': `import { ChatAnthropic } from '@langchain/anthropic';\nimport { tool } from '@langchain/core/tools';\nimport { z } from 'zod';
const one = tool(() => '', { name: 'OLD', description: 'Does it.', schema: z.object({}) });
const reply = await new ChatAnthropic({ model: 'claude-sonnet-4-6' }).bindTools([one], { tool_choice: 'OLD' }).invoke('');
for (const call of reply.tool_calls) if (call.name === 'OLD') break;`,
      'converse.ts': `const toolConfig = {
  tools: [{ toolSpec: { name: 'OLD', inputSchema: { json: { type: 'object' } } } }],
  toolChoice: { tool: { name: 'OLD' } },
};`,
    });
  });
});

describe('what is left for a person', () => {
  it('lists each other meaning with its line', () => {
    const output = roundTrip({
      ...TOOLS,
      'api.ts': `import { find_place } from './find_place.js';
// Wraps find_place.
const rows = db.rpc('find_place');
const sql = 'SELECT id, city FROM find_place WHERE open';
function serve(message) { switch (message.method) { case 'find_place': case 'zoom_in': } }
const api = { find_place() {}, zoom_in() {} };
export const on = (toolUse) => toolUse.name.split('_');`,
      'CHANGELOG.md': '- Added `find_place`.',
      'db.ts': "const columns = 'id, city, find_place, zip';\nconsole.log('Adding the find_place column');",
      'jobs.yaml': 'tools:\n  - zoom_in\njobs:\n  - find_place',
      'worker.py': 'run("find_place")',
      'zoom.ts': "import { tools } from './tools.js';\nimport { on } from './api.js';",
    });
    expect(output.split('\n\n').map((section) => section.match(/(?<=^ {2})\S+/gm))).toEqual([
      [
        'CHANGELOG.md:1',
        'api.ts:3',
        'api.ts:4',
        'api.ts:5',
        'api.ts:6',
        'db.ts:1',
        'db.ts:2',
        'jobs.yaml:4',
        'worker.py:1',
      ],
      ['api.ts:1', 'api.ts:2'],
      ['api.ts:7'],
      null,
    ]);
  });

  it('leaves what tells of the past, and lists only the tests that the new name answers otherwise', () => {
    const output = roundTrip({
      ...TOOLS,
      'migrations/0004-tools.ts': "export const up = (rows) => rows.filter((row) => row.toolName === 'find_place');",
      'db/20260104120000_grants.ts': "export const up = (db) => db.insert({ toolName: 'find_place' });",
      'old.ts': 'export const LEGACY_TOOL_NAMES = { find_place: 1, zoom_in: 2 };',
      'pick.ts': `import { tools } from './tools.js';
tools.filter((one) => one.name.startsWith('mcp__'));
tools.filter((one) => one.name.startsWith('find_'));`,
    });
    expect(output.split('\n\n').map((section) => section.match(/(?<=^ {2})\S+/gm))).toEqual([
      ['db/20260104120000_grants.ts:1', 'migrations/0004-tools.ts:1', 'old.ts:1'],
      ['pick.ts:3'],
      null,
    ]);
  });

  it('tells a plain word from the tool of that name', () => {
    const output = roundTrip(
      {
        ...TOOLS,
        'a.ts': "const at = text.search(/search/);\nconst icon = 'search';\nconst system = 'To search, call `OLD`.';",
        'a.md': 'You can search.\nThe `search` box is on top.\nThe `OLD` tool is free.',
      },
      'search',
      'lookup',
    );
    expect(output).toMatch(/something else:\n {2}a\.md:2 .*\n {2}a\.ts:2 .*\n\n/);
  });
});
