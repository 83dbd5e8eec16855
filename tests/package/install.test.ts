// Installs the package outside the checkout, as a user does. This needs the npm registry, or a warm npm cache.
import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };

const INSTALL_TIMEOUT = 240_000;
const LOWEST_ESLINT = /[\d.]+/.exec(manifest.peerDependencies.eslint)[0];

const CONSUMER = {
  'package.json': '{ "private": true, "type": "module" }',
  'eslint.config.js': `import claudeTools from 'eslint-plugin-claude-tools';
export default [claudeTools.configs.recommended];`,
  'tools.js': `export const tools = [
  { name: 'get_time', description: 'Tells the time.', input_schema: { type: 'object', properties: {} } },
];`,
  'ask.js': `import { tools } from './tools.js';
export const ask = (client, messages) => client.messages.create({
  model: 'claude-sonnet-5', max_tokens: 100, messages, tools,
  tool_choice: { type: 'tool', name: 'get_date' },
});`,
  'typed-config.ts': `import claudeTools from 'eslint-plugin-claude-tools';
import { defineConfig } from 'eslint/config';
export default defineConfig(claudeTools.configs.recommended, {
  plugins: { 'claude-tools': claudeTools },
  extends: [claudeTools.configs.strict],
});
// @ts-expect-error The presets are typed by name.
claudeTools.configs.absent;`,
};

const checkout = path.join(import.meta.dirname, '../..');
const scratch = mkdtempSync(path.join(tmpdir(), 'claude-tools-install-'));
const tarball = path.join(scratch, `${manifest.name}-${manifest.version}.tgz`);
const env = {
  ...process.env,
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
};

afterAll(() => rmSync(scratch, { recursive: true }));

/** The exit code and output of a command. */
const attempt = (cwd, command, ...args) =>
  promisify(execFile)(command, args, { cwd, env }).then(
    (output) => ({ code: 0, ...output }),
    (error) => error,
  );

async function run(cwd, command, ...args) {
  const { code, stdout, stderr } = await attempt(cwd, command, ...args);
  expect(code, stdout + stderr).toBe(0);
  return stdout;
}

const binOf = (project, name) => path.join(project, 'node_modules/.bin', name);

/** The working tree as a fresh clone would hold it. Building in a copy leaves `dist` to the other tests. */
function copySource(name) {
  const copy = path.join(scratch, name);
  const filter = (file) => !['.git', 'dist', 'node_modules'].includes(path.relative(checkout, file));
  cpSync(checkout, copy, { recursive: true, filter });
  return copy;
}

async function install(project, ...packages) {
  mkdirSync(project);
  for (const [file, text] of Object.entries(CONSUMER)) writeFileSync(path.join(project, file), text);
  await run(project, 'npm', 'install', ...packages);
}

async function expectReportOn(eslintVersion, project, eslintFolder = 'eslint') {
  const eslint = path.join(project, 'node_modules', eslintFolder, 'bin/eslint.js');
  expect(await run(project, process.execPath, eslint, '--version')).toMatch(`v${eslintVersion}`);
  const { code, stdout, stderr } = await attempt(project, process.execPath, eslint, '--format', 'json', '.');
  expect(code, stderr).toBe(1);
  expect(JSON.parse(stdout).flatMap((result) => result.messages)).toMatchObject([
    { ruleId: 'claude-tools/valid-tool-choice', line: 4, message: expect.stringContaining('get_date') },
  ]);
}

describe('the tarball', { timeout: INSTALL_TIMEOUT }, () => {
  const project = path.join(scratch, 'from-tarball');

  beforeAll(async () => {
    const source = copySource('packed');
    symlinkSync(path.join(checkout, 'node_modules'), path.join(source, 'node_modules'));
    await run(source, 'npm', 'pack', '--pack-destination', scratch);
    await install(project, tarball, `eslint@${LOWEST_ESLINT}`);
  }, INSTALL_TIMEOUT);

  it('passes publint', () => run(scratch, binOf(checkout, 'publint'), '--strict', tarball));

  it('passes attw', () => run(scratch, binOf(checkout, 'attw'), '--profile', 'esm-only', tarball));

  it.each([LOWEST_ESLINT, '10'])('reports across files on ESLint %s', async (version) => {
    await run(project, 'npm', 'install', `eslint@${version}`);
    await expectReportOn(version, project);
  });

  it.each(['^9.39', '10'])('fits defineConfig of ESLint %s without a cast', async (version) => {
    await run(project, 'npm', 'install', `eslint@${version}`);
    const options = ['--noEmit', '--strict', '--module', 'nodenext', '--lib', 'es2023'];
    await run(project, binOf(checkout, 'tsc'), ...options, 'typed-config.ts');
  });

  it('gives require() the plugin itself', async () => {
    const script = `Object.keys(require('${manifest.name}').configs).join()`;
    expect(await run(project, process.execPath, '--input-type=commonjs', '--print', script)).toMatch('recommended');
  });

  it('installs the command', async () => {
    for (const name of ['eslint-plugin-claude-tools', 'claude-tools']) {
      expect(await run(project, binOf(project, name), '--help')).toMatch('rename');
    }
  });
});

describe('a git URL', { timeout: INSTALL_TIMEOUT }, () => {
  const project = path.join(scratch, 'from-git');

  beforeAll(async () => {
    const source = copySource('repository');
    const settings = ['user.name=Test', 'user.email=test@example.com', 'commit.gpgsign=false'];
    await run(source, 'git', 'init');
    await run(source, 'git', 'add', '.');
    await run(source, 'git', ...settings.flatMap((setting) => ['-c', setting]), 'commit', '--message', 'Snapshot');
    // Both versions at once, because a second `npm install` may clone and build the plugin again.
    await install(project, `git+${pathToFileURL(source)}`, 'eslint@10', 'eslint-9@npm:eslint@9');
  }, INSTALL_TIMEOUT);

  it('reports across files on ESLint 9', () => expectReportOn('9', project, 'eslint-9'));

  it('reports across files on ESLint 10', () => expectReportOn('10', project));
});
