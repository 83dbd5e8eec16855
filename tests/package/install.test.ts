// Installs the package as users do. Each row of SETUPS is one install, and every test under it runs on each.
import { cpSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { readManifest } from '../../src/project/packages.ts';
import { writeFiles } from '../helpers/project.ts';
import { linesOf } from '../hosts/installed.ts';
import { binOf, install, installManagers, outputOf, run, type Setup } from './managers.ts';

const INSTALL_TIMEOUT = 240_000;

/** An install from git fetches every development dependency. The others would only make it slow. */
const BUILD_TOOLS = ['tsdown', 'typescript', '@types/node', '@typescript-eslint/utils', 'eslint'];

const checkout = path.join(import.meta.dirname, '../..');
const scratch = realpathSync(mkdtempSync(path.join(tmpdir(), 'claude-tools-install-')));
const tarball = path.join(scratch, `${manifest.name}-${manifest.version}.tgz`);
const repository = path.join(scratch, 'repository');

const lowestOf = (range) => /[\d.]+/.exec(range)[0];
const LOWEST = Object.fromEntries(Object.entries(manifest.dependencies).map(([name, one]) => [name, lowestOf(one)]));

const withEslint = (eslint, source = `file:${tarball}`) => ({ eslint, [manifest.name]: source });

/** `isTyped` where ESLint has `defineConfig`, and `tsc` can find it. */
const SETUPS: Record<string, Setup & { isTyped?: boolean }> = {
  npm: { manager: 'npm', dependencies: withEslint('^9.39.0'), isTyped: true },
  'npm-git': { manager: 'npm', dependencies: withEslint('10', `git+${pathToFileURL(repository)}`), isTyped: true },
  'pnpm-lowest': {
    manager: 'pnpm',
    dependencies: withEslint(lowestOf(manifest.peerDependencies.eslint)),
    overrides: Object.fromEntries(Object.entries(LOWEST).map(([name, one]) => [`${manifest.name}>${name}`, one])),
  },
  // Neither ESLint nor a TypeScript with an API is there, so only the commands can run.
  'npm-typescript-7': { manager: 'npm', dependencies: { typescript: '7', [manifest.name]: `file:${tarball}` } },
  'yarn-pnp': { manager: 'yarn', dependencies: withEslint('10') },
};

/** Commits and packs a copy of the working tree. Building there leaves `dist` to the other tests. */
async function publish() {
  const filter = (file) => !['.git', 'dist', 'node_modules'].includes(path.relative(checkout, file));
  cpSync(checkout, repository, { recursive: true, filter });
  const settings = ['user.name=Test', 'user.email=test@example.com', 'commit.gpgsign=false'];
  const devDependencies = Object.fromEntries(BUILD_TOOLS.map((name) => [name, manifest.devDependencies[name]]));
  writeFiles(repository, { 'package.json': JSON.stringify({ ...manifest, devDependencies }) });
  await run(repository, 'git', 'init');
  await run(repository, 'git', 'add', '.');
  await run(repository, 'git', ...settings.flatMap((one) => ['-c', one]), 'commit', '--message', 'Snapshot');
  cpSync(path.join(checkout, 'package.json'), path.join(repository, 'package.json'));
  symlinkSync(path.join(checkout, 'node_modules'), path.join(repository, 'node_modules'));
  await run(repository, 'npm', 'pack', '--pack-destination', scratch);
}

beforeAll(() => Promise.all([publish(), installManagers(scratch)]), INSTALL_TIMEOUT);
afterAll(() => rmSync(scratch, { recursive: true }));

describe.concurrent('the tarball', () => {
  test('passes publint', () => run(scratch, binOf(checkout, 'publint'), '--strict', tarball));

  test('passes attw', () => run(scratch, binOf(checkout, 'attw'), '--profile', 'esm-only', tarball));
});

describe.concurrent.each(Object.entries(SETUPS))('installed by %s', (name, setup) => {
  let project;

  beforeAll(async () => {
    project = await install(scratch, name, setup);
  }, INSTALL_TIMEOUT);

  test('check reports across packages', async () => {
    const { code, stdout, stderr } = await project.exec(manifest.name, 'check');
    expect(code, stderr).toBe(1);
    expect(stdout.match(/^error .*/gm)).toEqual([
      expect.stringMatching(/packages\/linked\/index.cjs:2:\d+ claude-tools\/valid-tool-choice/),
      expect.stringMatching(/tools.js:2:\d+ claude-tools\/valid-input-examples/),
    ]);
    expect(stdout).toMatch(/^> 2 \| exports.choice/m);
  });

  test('check and list work on the examples', async () => {
    const examples = path.join(scratch, `${name}-examples`);
    cpSync(path.join(checkout, 'examples'), examples, { recursive: true });
    expect((await project.exec(manifest.name, 'check', examples)).stdout).toMatch(/^8 tools\b.* 2 requests/m);
    expect(JSON.parse(outputOf(await project.exec(manifest.name, 'list', '--json', examples))).tools).toHaveLength(8);
  });

  test.skipIf(setup.dependencies.eslint)('ESLint is not installed along', () => {
    expect(readManifest(path.join(project.root, 'node_modules/eslint'))).toBeUndefined();
  });

  test.runIf(setup.dependencies.eslint)('the plugin reports across packages', async () => {
    const { code, stdout, stderr } = await project.exec('eslint', '--format', 'json', '.');
    expect(code, stderr).toBe(1);
    expect(linesOf(JSON.parse(stdout), project.root)).toEqual([
      expect.stringMatching(
        /^packages\/linked\/index.cjs:2:\d+ claude-tools\/valid-tool-choice .*"get_tim".*Did you mean "get_time"/,
      ),
      expect.stringMatching(/^tools.js:2:\d+ claude-tools\/valid-input-examples .*zone/),
    ]);
  });

  test.each([manifest.name, 'claude-tools'])('%s shows a rename', async (command) => {
    const diff = outputOf(await project.exec(command, 'rename', 'get_date', 'get_day'));
    expect(diff).toMatch(/^--- a\/tools.js\n[^]*^\+ {2}\{ name: 'get_day'/m);
  });

  test('require() gives the plugin itself', async () => {
    const script = `Object.keys(require('${manifest.name}').configs).join()`;
    expect(outputOf(await project.exec('node', '--input-type=commonjs', '--print', script))).toMatch('recommended');
  });

  if (setup.isTyped) {
    test('the presets fit defineConfig without a cast', async () => {
      const options = ['--noEmit', '--strict', '--module', 'nodenext', '--lib', 'es2023'];
      await run(project.root, binOf(checkout, 'tsc'), ...options, 'typed-config.ts');
    });
  }

  if (setup.overrides) {
    test('each dependency is at its lower bound', () => {
      // pnpm puts a package's dependencies beside it.
      const beside = path.dirname(realpathSync(path.join(project.root, 'node_modules', manifest.name)));
      const versionOf = (one) => readManifest(path.join(beside, one)).version;
      expect(Object.fromEntries(Object.keys(LOWEST).map((one) => [one, versionOf(one)]))).toEqual(LOWEST);
    });
  }
});
