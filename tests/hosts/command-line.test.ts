import fs from 'node:fs';
import path from 'node:path';
import { ESLint } from 'eslint';
import { expect, test } from 'vitest';
import { createProject, writeFiles } from '../helpers/project.ts';
import { createInstalledProject, linesOf, link, runLinter } from './installed.ts';

const toolsNamed = (name: string) =>
  `export const tools = [{ name: '${name}', description: 'Finds.', input_schema: { type: 'object' } }];\n`;

const ASK = `import { tools } from '@shop/tools';
import { MODEL } from './model.js';
const own = { name: 'find', description: 'Finds too.', input_schema: { type: 'object' } };
client.messages.create({ model: MODEL, max_tokens: 99, messages, tools: [...tools, own] });
`;

function createMonorepo() {
  const root = createInstalledProject({
    '.git/HEAD': '',
    'package.json': '{ "private": true, "workspaces": ["apps/*", "packages/*"] }',
    'packages/tools/package.json': '{ "name": "@shop/tools", "exports": "./src/index.ts" }',
    'packages/tools/src/index.ts': toolsNamed('find'),
    'packages/prompts/system.md': 'Call `track parcel` first.',
    'apps/bot/package.json': '{ "name": "bot", "private": true }',
    'apps/bot/ask.ts': ASK,
    'apps/bot/model.ts': "export const MODEL = 'claude-opus-5-5';",
    'apps/bot/parcels.ts': toolsNamed('track parcel'),
  });
  link(root, '@shop/tools', path.join(root, 'packages/tools'));
  return root;
}

/** A message gives paths from the folder in which ESLint runs. */
const duplicate = (file: string, toRoot = '') =>
  expect.stringMatching(
    `^${file}:4:84 claude-tools/no-duplicate-tool-names .*[ (]${toRoot}packages/tools/src/index.ts:1`,
  );
const blockedRename = (file: string, toRoot = '') =>
  expect.stringMatching(`^${file}:1:31 claude-tools/valid-tool-name .*used in ${toRoot}packages/prompts/system.md:1`);

test('a monorepo gives the same reports from its root, from a package and in worker threads', async () => {
  const root = createMonorepo();
  const [whole, threaded, part] = await Promise.all([
    runLinter('eslint', root, ['.']),
    runLinter('eslint', root, ['--concurrency', '2', '.']),
    runLinter('eslint', path.join(root, 'apps/bot'), ['.']),
  ]);
  expect(linesOf(whole, root)).toEqual([duplicate('apps/bot/ask.ts'), blockedRename('apps/bot/parcels.ts')]);
  expect(threaded).toEqual(whole);
  expect(linesOf(part, root)).toEqual([
    duplicate('apps/bot/ask.ts', '../../'),
    blockedRename('apps/bot/parcels.ts', '../../'),
  ]);
});

test('a project that is opened through a link gives the same reports', async () => {
  const alias = path.join(createProject({}), 'alias');
  fs.symlinkSync(createMonorepo(), alias, 'junction');
  const results = await new ESLint({ cwd: alias }).lintFiles('.');
  expect(linesOf(results, alias)).toEqual([duplicate('apps/bot/ask.ts'), blockedRename('apps/bot/parcels.ts')]);
});

test('standard input is read in place of the named file, and needs no name', async () => {
  const root = createMonorepo();
  const [unnamed, [named]] = await Promise.all([
    runLinter('eslint', path.join(root, 'apps/bot'), ['--stdin'], ASK),
    runLinter(
      'eslint',
      root,
      ['--stdin', '--stdin-filename', 'apps/bot/parcels.ts', '--fix-dry-run'],
      toolsNamed('a b'),
    ),
  ]);
  expect(unnamed[0].messages).toMatchObject([{ ruleId: 'claude-tools/no-duplicate-tool-names', line: 4 }]);
  expect(named).toMatchObject({ messages: [], output: toolsNamed('a_b') });
});

test('--cache keeps a report after a change in an imported file, as the docs warn', async () => {
  const root = createMonorepo();
  const lint = async (...args: string[]) =>
    linesOf(await runLinter('eslint', root, [...args, 'apps/bot/ask.ts']), root);
  await lint('--cache');
  writeFiles(root, { 'packages/tools/src/index.ts': toolsNamed('search') });
  expect(await lint('--cache')).toEqual([duplicate('apps/bot/ask.ts')]);
  expect(await lint()).toEqual([]);
});
