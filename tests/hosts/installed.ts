import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import type { ESLint } from 'eslint';
import { createProject, type Files } from '../helpers/project.ts';

const ROOT = path.resolve(import.meta.dirname, '../..');

const ESLINT_CONFIG = `
import parser from '@typescript-eslint/parser';
import claudeTools from 'eslint-plugin-claude-tools';
export default [{ files: ['**/*.ts'], languageOptions: { parser } }, claudeTools.configs.recommended];
`;

export function dependency(file: string) {
  return path.join(ROOT, 'node_modules', file);
}

/** Puts a folder into a project's `node_modules`, as a package manager does with a workspace. */
export function link(root: string, name: string, folder: string) {
  const target = path.join(root, 'node_modules', name);
  fs.mkdirSync(path.dirname(target), { recursive: true });
  fs.symlinkSync(folder, target, 'junction');
}

/** A project that has ESLint, the TypeScript parser and the built plugin. */
export function createInstalledProject(files: Files) {
  const root = createProject({ 'package.json': '{ "private": true }', 'eslint.config.mjs': ESLINT_CONFIG, ...files });
  link(root, 'eslint-plugin-claude-tools', ROOT);
  for (const name of ['eslint', '@typescript-eslint/parser']) link(root, name, dependency(name));
  return root;
}

/** Runs a linter with JSON output. Both exit with 1 when they find an error. */
export async function runLinter(name: 'eslint' | 'oxlint', cwd: string, args: string[], input = '') {
  const script = dependency(name === 'eslint' ? 'eslint/bin/eslint.js' : 'oxlint/bin/oxlint');
  const child = spawn(process.execPath, [script, '--format', 'json', ...args], { cwd });
  child.stdin.end(input);
  const [output, errors, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  if (status > 1 || !output.match(/^[[{]/)) throw new Error(`${name} failed:\n${errors}${output}`);
  return JSON.parse(output);
}

/** ESLint's reports as sorted lines of `file:line:column rule message`. */
export function linesOf(results: ESLint.LintResult[], root: string) {
  return results
    .flatMap(({ filePath, messages }) => {
      const file = path.relative(root, filePath).replaceAll(path.sep, '/');
      return messages.map(({ line, column, ruleId, message }) => `${file}:${line}:${column} ${ruleId} ${message}`);
    })
    .sort();
}
