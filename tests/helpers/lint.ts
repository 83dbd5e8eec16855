import fs from 'node:fs';
import path from 'node:path';
import parser from '@typescript-eslint/parser';
import { Linter } from 'eslint';
import { expect } from 'vitest';
import plugin from '../../src/index.ts';
import { checkFile } from './check.ts';
import { disguise, RESTS_ON_SPELLING } from './disguise.ts';
import { createProject, type Files } from './project.ts';

export interface Options {
  /** Rules without the namespace. The default is the `recommended` preset, but for the rule that a stub of a handler sets off. */
  rules?: Record<string, Linter.RuleEntry>;
  settings?: unknown;
  /** Other files of the project. */
  files?: Files;
  file?: string;
}

const DEFAULT_RULES = { ...plugin.configs.recommended.rules, 'claude-tools/no-unread-parameter': 'off' } as const;

function configOf({ rules, settings }: Options): Linter.Config[] {
  const chosen = Object.entries(rules ?? {}).map(([name, entry]) => [`claude-tools/${name}`, entry]);
  return [
    { files: ['**/*.{ts,tsx,mts,cts}'], languageOptions: { parser } },
    { linterOptions: { reportUnusedDisableDirectives: 'off' }, settings: { 'claude-tools': settings } },
    { ...plugin.configs.recommended, rules: rules ? Object.fromEntries(chosen) : DEFAULT_RULES },
  ];
}

export function applied(code: string, { range, text }: NonNullable<Linter.LintMessage['fix']>) {
  return code.slice(0, range[0]) + text + code.slice(range[1]);
}

function reportOf(code: string, message: Linter.LintMessage) {
  if (message.fatal) throw new Error(`${message.message} at line ${message.line} of:\n${code}`);
  const lines = code.split('\n').slice(message.line - 1, message.endLine);
  const rest = (lines.at(-1) ?? '').length - (message.endColumn ?? 1) + 1;
  const joined = lines.join('\n');
  return {
    rule: message.ruleId?.split('/')[1],
    line: message.line,
    /** What is underlined. */
    text: joined.slice(message.column - 1, joined.length - rest),
    message: message.message,
    /** The code after each suggestion. */
    suggestions: (message.suggestions ?? []).map(({ fix }) => applied(code, fix)),
  };
}

/** What the `check` command has for a file. Undefined for one that only typescript-eslint lets pass as a program. */
function checked(root: string, file: string, options: Options, fix?: boolean) {
  const result = checkFile(root, file, configOf(options).at(-1)?.rules ?? {}, options.settings, fix);
  return result.messages.every(({ ruleId }) => ruleId) ? result : undefined;
}

/** Lints one file of a project on disk. Under both hosts, the `check` command must give the same. */
export function lintIn(root: string, file: string, options: Options = {}, underBothHosts = false) {
  const code = fs.readFileSync(path.join(root, file), 'utf8');
  const messages = new Linter({ cwd: root }).verify(code, configOf(options), path.join(root, file));
  const reports = messages.map((message) => reportOf(code.replace(/^\uFEFF/, ''), message));
  const other = underBothHosts ? checked(root, file, options) : undefined;
  if (other) expect(other.messages, 'without ESLint').toEqual(messages);
  return reports;
}

function stage(code: string, { files, file = 'main.ts' }: Options) {
  return { root: createProject({ 'package.json': '{ "private": true }', ...files, [file]: code }), file };
}

/** Meaning decides, not spelling: with comments added and its locals renamed, a rule's program has the same reports. */
function expectSameInDisguise(code: string, options: Options, reports: ReturnType<typeof lintIn>) {
  const { testPath = '', currentTestName = '' } = expect.getState();
  if (!/tests.rules./.test(testPath) || RESTS_ON_SPELLING.has(currentTestName)) return;
  const disguised = disguise(code, options.file ?? 'main.ts');
  const { root, file } = stage(disguised, options);
  const messages = checked(root, file, options)?.messages;
  if (!messages) return;
  const found = messages.map(({ line, ruleId }) => `${line}: ${ruleId?.split('/')[1]}`);
  expect(found, `in disguise:\n${disguised}`).toEqual(reports.map(({ line, rule }) => `${line}: ${rule}`));
}

/** Lints code as `main.ts` of a new project. */
export function lint(code: string, options: Options = {}) {
  const { root, file } = stage(code, options);
  const reports = lintIn(root, file, options, true);
  expectSameInDisguise(code, options, reports);
  return reports;
}

/** Lints every source file of a new project in which the code is `main.ts`. Each report has its `file`. */
export function lintAll(code: string, options: Options = {}) {
  const { root, file: main } = stage(code, options);
  const files = [...new Set([main, ...Object.keys(options.files ?? {})])].filter(
    (file) => /\.[cm]?[jt]sx?$/.test(file) && !file.includes('node_modules'),
  );
  return files.flatMap((file) => lintIn(root, file, options, true).map((report) => ({ file, ...report })));
}

/** The code after `eslint --fix`. */
export function fix(code: string, options: Options = {}) {
  const { root, file } = stage(code, options);
  return fixIn(root, file, options);
}

/** One file of a project on disk after `eslint --fix`. The disk stays as it is. */
export function fixIn(root: string, file: string, options: Options = {}) {
  const code = fs.readFileSync(path.join(root, file), 'utf8');
  const { output, messages } = new Linter({ cwd: root }).verifyAndFix(code, configOf(options), path.join(root, file));
  for (const message of messages) reportOf(output, message);
  const other = checked(root, file, options, true);
  if (other) expect(other.text, 'without ESLint').toBe(output.replace(/^\uFEFF/, ''));
  return output;
}

/** `lint` and `fix` for one rule. */
export function forRule(name: string, ...ruleOptions: unknown[]) {
  const rules: Options['rules'] = { [name]: ['error', ...ruleOptions] };
  return {
    lint: (code: string, options: Options = {}) => lint(code, { rules, ...options }),
    lintAll: (code: string, options: Options = {}) => lintAll(code, { rules, ...options }),
    fix: (code: string, options: Options = {}) => fix(code, { rules, ...options }),
  };
}

/** Lints JavaScript in memory. Property tests use it, since a project on disk would cost more than each of their runs. */
export function linterFor(...names: string[]) {
  const linter = new Linter();
  const config: Linter.Config = {
    plugins: { 'claude-tools': plugin },
    rules: Object.fromEntries(names.map((name) => [`claude-tools/${name}`, 'error'])),
  };
  return {
    lint: (code: string) => linter.verify(code, config),
    fix: (code: string) => linter.verifyAndFix(code, config),
  };
}

/** What each report underlines. */
export function texts(reports: { text: string }[]) {
  return reports.map(({ text }) => text);
}

/** Each report as `line: underlined text`. */
export function places(reports: { line: number; text: string }[]) {
  return reports.map(({ line, text }) => `${line}: ${text}`);
}

/** Each report of `lintAll` as `file:line: underlined text`. */
export function locations(reports: { file: string; line: number; text: string }[]) {
  return reports.map(({ file, line, text }) => `${file}:${line}: ${text}`);
}
