// Package managers, run outside the checkout. They need the npm registry.
import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect } from 'vitest';
import { writeFiles } from '../helpers/project.ts';
import { consumerFiles } from './consumer.ts';

/** Installed by the test, so that an install from a git URL does not fetch them. */
const MANAGERS = ['pnpm@10', '@yarnpkg/cli-dist@4'];

const env = {
  ...process.env,
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  npm_config_update_notifier: 'false',
  YARN_ENABLE_TELEMETRY: 'false',
  YARN_ENABLE_IMMUTABLE_INSTALLS: 'false',
};

/** The exit code and output of a command. */
const attempt = (cwd: string, command: string, ...args: string[]) =>
  promisify(execFile)(command, args, { cwd, env }).then(
    (output) => ({ code: 0, ...output }),
    (error) => error,
  );

/** The output of a command that has succeeded. */
export function outputOf({ code, stdout, stderr }): string {
  expect(code, stdout + stderr).toBe(0);
  return stdout;
}

export const run = (cwd: string, command: string, ...args: string[]) => attempt(cwd, command, ...args).then(outputOf);

export const binOf = (project: string, name: string) => path.join(project, 'node_modules/.bin', name);

export async function installManagers(scratch: string) {
  writeFiles(scratch, { 'managers/package.json': '{}' });
  await run(path.join(scratch, 'managers'), 'npm', 'install', ...MANAGERS);
}

export interface Setup {
  manager: 'npm' | 'pnpm' | 'yarn';
  dependencies: Record<string, string>;
  /** For pnpm. */
  overrides?: Record<string, string>;
}

/** Installs the consumer in a folder of `scratch`. Its `exec` runs `node` or an installed command there. */
export async function install(scratch: string, name: string, { manager, dependencies, overrides }: Setup) {
  const root = path.join(scratch, name);
  const program = manager === 'npm' ? manager : binOf(path.join(scratch, 'managers'), manager);
  const linked = manager === 'npm' ? '*' : 'workspace:*';
  writeFiles(root, consumerFiles({ dependencies: { ...dependencies, linked }, pnpm: { overrides } }));
  if (manager === 'yarn') {
    const settings = {
      nodeLinker: 'pnp',
      globalFolder: path.join(scratch, 'yarn-cache'),
      npmRegistryServer: (await run(scratch, 'npm', 'config', 'get', 'registry')).trim(),
    };
    writeFiles(root, { 'yarn.lock': '', '.yarnrc.yml': JSON.stringify(settings) });
  }
  await run(root, 'git', 'init');
  await run(root, program, 'install');
  return {
    root,
    exec: (command: string, ...args: string[]) =>
      manager === 'yarn'
        ? attempt(root, program, command, ...args)
        : attempt(root, command === 'node' ? process.execPath : binOf(root, command), ...args),
  };
}
