// What one run of a host costs, counted in evaluations and in looks at the disk, and that it still gives fresh results.
import fs from 'node:fs';
import path from 'node:path';
import { ESLint } from 'eslint';
import { afterEach, expect, test, vi } from 'vitest';
import plugin from '../../src/index.ts';
import { Project } from '../../src/project/project.ts';
import { ProjectView } from '../../src/project/view.ts';
import { lintIn } from '../helpers/lint.ts';
import { createProject, writeFiles } from '../helpers/project.ts';
import { lines, send, times, tool } from '../helpers/snippets.ts';

afterEach(() => void vi.restoreAllMocks());

/** Each file takes two passes to fix, and keeps a warning on a line that the fixes move. */
const faulty = (
  index: number,
) => `export const tool${index} = { name: 'tool${index}', description: 'Does it.', input_schema: {
  type: 'object',
  properties: {
    guest: { type: 'object', required: true, properties: { age: {
      type: 'number',
      required: true,
    } } },
    note: {},
  },
} };`;

function createFaultyProject(count: number) {
  const indexes = Array.from({ length: count }, (_, index) => index);
  const imports = indexes.map((index) => `import { tool${index} } from './tool${index}.js';`);
  return createProject({
    'package.json': '{ "private": true }',
    'send.js': lines(...imports, send(`tools: [${times(count, (index) => `tool${index}`)}]`)),
    ...Object.fromEntries(indexes.map((index) => [`tool${index}.js`, faulty(index)])),
  });
}

async function run(cwd: string, fix: boolean, rules = {}) {
  // A busy machine must not pass for an editor's pause.
  vi.spyOn(performance, 'eventLoopUtilization').mockReturnValue({ idle: 0, active: 0, utilization: 0 });
  const overrideConfig = [plugin.configs.recommended, { rules }];
  const results = await new ESLint({ cwd, fix, overrideConfigFile: true, overrideConfig }).lintFiles('.');
  await ESLint.outputFixes(results);
  return results.flatMap(({ filePath, messages }) => messages.map((one) => ({ filePath, ...one })));
}

test('--fix evaluates the sender of many faulty files no more often than that of a few', async () => {
  const evaluationsFor = async (count: number) => {
    const root = createFaultyProject(count);
    const resolve = vi.spyOn(ProjectView.prototype, 'resolve').mockClear();
    const left = await run(root, true);
    const views = resolve.mock.contexts.filter((_, call) => resolve.mock.calls[call][1].path.endsWith('send.js'));
    expect(left.map(({ ruleId }) => ruleId)).toEqual(Array(count).fill('claude-tools/require-property-type'));
    expect(await run(root, false)).toEqual(left);
    return new Set(views).size;
  };
  expect(await evaluationsFor(40)).toBe(await evaluationsFor(15));
});

test("another plugin's fixes in the same files change no result", async () => {
  const root = createFaultyProject(15);
  for (const index of [2, 12, 9]) writeFiles(root, { [`tool${index}.js`]: faulty(index).replace('const', 'let') });
  const left = await run(root, true, { 'prefer-const': 'error' });
  expect(left).toHaveLength(15);
  expect(await run(root, false, { 'prefer-const': 'error' })).toEqual(left);
});

test('a run does not check the project against the disk again', async () => {
  const refresh = vi.spyOn(Project.prototype, 'refresh');
  await run(createFaultyProject(20), true);
  expect(refresh).not.toHaveBeenCalled();
});

test('a file that is saved and linted again at once is no pass of --fix', () => {
  const ask = (name: string) =>
    lines(`import { tools } from './tools.js';`, send(`tools, tool_choice: { type: 'tool', name: '${name}' }`));
  const root = createFaultyProject(20);
  writeFiles(root, { 'ask.js': ask('old'), 'tools.js': `export const tools = [${tool('old')}];` });
  expect(lintIn(root, 'ask.js')).toEqual([]);
  fs.writeFileSync(path.join(root, 'tools.js'), `export const tools = [${tool('new')}];`);
  fs.writeFileSync(path.join(root, 'ask.js'), ask('new'));
  expect(lintIn(root, 'ask.js')).toEqual([]);
});
