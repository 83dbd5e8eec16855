import fs from 'node:fs';
import path from 'node:path';
import type * as ScopeManager from '@typescript-eslint/scope-manager';
import type { TSESTree } from '@typescript-eslint/utils';
import type { Module } from '../syntax/module.ts';
import { Scopes } from '../syntax/scopes.ts';
import { linkNodes } from '../syntax/walk.ts';
import { loadDependency } from '../util/load-dependency.ts';
import { nestsTooDeep } from './nesting.ts';
import { loadParser } from './oxc-parser.ts';
import type { Language } from './scanner.ts';

export const MAX_FILE_BYTES = 2_000_000;

const LANGUAGES: Readonly<Record<string, Language | undefined>> = {
  '.ts': 'ts',
  '.mts': 'ts',
  '.cts': 'ts',
  '.tsx': 'tsx',
  '.js': 'jsx',
  '.mjs': 'jsx',
  '.cjs': 'jsx',
  '.jsx': 'jsx',
};

export function isSourceFile(file: string): boolean {
  return path.extname(file) in LANGUAGES;
}

/** A file's text as ESLint sees it, without a BOM. Undefined for a file that is unreadable or too large. */
export function readText(file: string, mostBytes = MAX_FILE_BYTES): string | undefined {
  return readWith(statsOf(file), file, mostBytes);
}

/** Undefined if there is no such file or folder. */
export function statsOf(file: string): fs.Stats | undefined {
  try {
    return fs.statSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function readWith(stats: fs.Stats | undefined, file: string, mostBytes = MAX_FILE_BYTES): string | undefined {
  try {
    const text = stats?.isFile() && stats.size <= mostBytes ? fs.readFileSync(file, 'utf8') : undefined;
    return text?.startsWith('\uFEFF') ? text.slice(1) : text;
  } catch {
    return undefined;
  }
}

/** Why `parseModule` refuses a source file. */
export function syntaxErrorIn(file: string, text: string): { message: string; offset: number } {
  const lang = LANGUAGES[path.extname(file)] ?? 'js';
  const [error] = nestsTooDeep(text, lang) ? [] : loadParser().parseSync(file, text, { lang }).errors;
  return { message: error?.message ?? 'It is nested too deeply', offset: error?.labels[0]?.start ?? 0 };
}

/** Undefined for text with a syntax error. A JSON file is read as the module that exports its value. */
export function parseModule(file: string, source: string): Module | undefined {
  const text = file.endsWith('.json') ? `module.exports=${source}` : source;
  const lang = LANGUAGES[path.extname(file)] ?? 'js';
  if (nestsTooDeep(text, lang)) return undefined;
  const { parseSync, visitorKeys } = loadParser();
  const { analyze } = loadDependency('@typescript-eslint/scope-manager') as typeof ScopeManager;
  try {
    // The tree comes as JSON, in which ranges would be a third of the cost. They are added when its nodes are linked.
    const options = { lang, astType: 'ts', preserveParens: false } as const;
    let result = parseSync(file, text, options);
    // Only CommonJS may `return` at the top level.
    if (result.errors.length > 0) result = parseSync(file, text, { ...options, sourceType: 'commonjs' });
    if (result.errors.length > 0) return undefined;
    const ast = result.program as unknown as TSESTree.Program;
    linkNodes(ast, visitorKeys);
    const manager = analyze(ast, { sourceType: 'module', lib: [], childVisitorKeys: visitorKeys });
    return { path: file, text, ast, scopes: new Scopes(() => manager), visitorKeys };
  } catch {
    // Nesting too deep for the stack.
    return undefined;
  }
}
