// What the rest of the project does with the linted file's exports. It takes a search, so it waits for a fault.
import path from 'node:path';
import { scopeOf, union, usesOf, type Use } from '../evaluate/index.ts';
import { importersAmong, isSameFile } from '../project/importers.ts';
import { projectRootOf, readProject } from '../project/search.ts';
import { callOf } from '../syntax/calls.ts';
import { requiredBy } from '../syntax/imports.ts';
import type { Module, Node, Variable } from '../syntax/module.ts';
import type { FileAnalysis } from './file.ts';
import { isTestFile } from './test-files.ts';

export interface Importer {
  readonly module: Module;
  /** Those of all that it imports from the file, and of what the imported functions return. */
  readonly uses: readonly Use[];
}

const MOST_IMPORTERS = 50;

/** Nothing for a project that is too large to search. */
export function projectTexts({ module }: FileAnalysis): ReadonlyMap<string, string> | undefined {
  const root = path.isAbsolute(module.path) ? projectRootOf(path.dirname(module.path)) : undefined;
  return root === undefined ? new Map() : readProject(root)?.texts;
}

/** The files besides tests that import the linted one, also through those that re-export or collect its values. */
export function importersOf(file: FileAnalysis): Importer[] {
  const { evaluation } = file;
  const texts = /\bexports?\b/.test(file.module.text) ? file.shared(projectTexts) : undefined;
  const importers: Importer[] = [];
  const exporting = new Set([file.module.path]);
  for (const exporter of exporting) {
    for (const other of texts ? importersAmong(texts, exporter) : []) {
      const isWanted =
        importers.length < MOST_IMPORTERS && other !== file.module.path && !isTestFile(other, path.dirname(exporter));
      const module = isWanted ? evaluation.project.load(other) : undefined;
      if (!module) continue;
      const leadsThere = (specifier: string | undefined): boolean =>
        specifier !== undefined && isSameFile(evaluation.project.resolve(specifier, module), exporter);
      const mentions = module.ast.body
        .flatMap((statement) => importedBy(statement, module, leadsThere))
        .flatMap(({ references }) => references.flatMap((one) => (one.isRead() ? one.identifier : [])));
      evaluation.refill();
      const uses = union(mentions.map((mention) => usesOf(callOf(mention) ?? mention, { module, evaluation })));
      importers.push({ module, uses });
      const reExports = (one: Node): boolean =>
        (one.type === 'ExportAllDeclaration' || one.type === 'ExportNamedDeclaration') && leadsThere(one.source?.value);
      if (mentions.some(isCollected) || module.ast.body.some(reExports)) exporting.add(other);
    }
  }
  return importers;
}

function importedBy(statement: Node, module: Module, leadsThere: (specifier?: string) => boolean): Variable[] {
  if (statement.type === 'ImportDeclaration') {
    return leadsThere(statement.source.value) ? [...module.scopes.getDeclaredVariables(statement)] : [];
  }
  const declarations =
    statement.type === 'VariableDeclaration' ? statement.declarations.filter((one) => leadsThere(requiredBy(one))) : [];
  return declarations.flatMap((one) => module.scopes.getDeclaredVariables(one));
}

function isCollected(mention: Node): boolean {
  const isHeld = /^(?:SpreadElement|ArrayExpression|ExportSpecifier)$/.test(mention.parent?.type ?? '');
  return isHeld && scopeOf(mention).type === 'Program';
}

const SENDING = /messages[\s?!]*\.\s*(?:create|stream|parse|toolRunner)|\/v1\/messages|ListToolsRequestSchema/;

export function maySend({ module }: Importer): boolean {
  return SENDING.test(module.text);
}

/** Whether the importers treat the file's tools in some way: one at least does, and so does each that sends tools. */
export function importersAgree(file: FileAnalysis, treats: (importer: Importer) => boolean): boolean {
  const all = file.shared(importersOf);
  const treating = new Set(all.filter(treats).map(({ module }) => module));
  return treating.size > 0 && all.every((one) => treating.has(one.module) || !maySend(one));
}

const MOST_USES = 5000;

/** The uses of a value, and those of whatever it holds down to some depth. */
export function usesWithin(uses: readonly Use[], depth: number): Use[] {
  const found = new Set(uses);
  let level = uses;
  for (let left = depth; left > 0 && found.size < MOST_USES; left -= 1) {
    level = union(level.map((use) => (use.kind === 'part' ? use.next() : []))).filter((use) => !found.has(use));
    for (const use of level) found.add(use);
  }
  return [...found];
}
