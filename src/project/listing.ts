// The files of a project, as git would list them.
import fs from 'node:fs';
import path from 'node:path';
import type * as Ignore from 'ignore';
import { loadDependency } from '../util/load-dependency.ts';
import { foldersAbove, readManifest } from './packages.ts';
import { readText, statsOf } from './parse.ts';

/** Past these, a project is not searched. */
export const SEARCH_LIMITS = { files: 50_000, megabytes: 200 } as const;

export interface Listing {
  /** In order. Undefined for a project past the limit. */
  readonly files: readonly string[] | undefined;
  /** What the list leaves out, apart from `node_modules`: ignored files and folders, links and nested repositories. */
  readonly skipped: readonly string[];
  /** The folders, and the files that steer ignoring and resolving. While none of them changes, the list holds. */
  readonly stamps: ReadonlyMap<string, string | undefined>;
}

/** The repository around a folder, else the monorepo, else the nearest package. */
export function projectRootOf(folder: string): string | undefined {
  const folders = foldersAbove(folder);
  const holding = (name: string): string | undefined => folders.find((one) => fs.existsSync(path.join(one, name)));
  const monorepo = (): string | undefined =>
    holding('pnpm-workspace.yaml') ?? folders.find((one) => readManifest(one)?.workspaces !== undefined);
  return holding('.git') ?? monorepo() ?? holding('package.json');
}

/** Differs after any change to a file, or to the entries of a folder. Undefined if there is none. */
export function stampOf(file: string, stats = statsOf(file)): string | undefined {
  return stats && `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
}

/** The patterns of one ignore file, and the length of its folder's path with the separator. */
interface Ignoring {
  readonly patterns: Ignore.Ignore;
  readonly start: number;
}

const CONFIGURATION = /^(?:package\.json|[jt]sconfig.*\.json|pnpm-workspace\.yaml|deno\.jsonc?|\.gitignore)$/;

export function listFiles(root: string): Listing {
  const files: string[] = [];
  const skipped: string[] = [];
  const stamps = new Map<string, string | undefined>();
  const watch = (file: string): unknown => stamps.set(file, stampOf(file));

  function visit(folder: string, outer: readonly Ignoring[]): void {
    watch(folder);
    const entries = entriesOf(folder);
    const has = (wanted: string): boolean => entries.some(({ name }) => name === wanted);
    if (folder !== root && has('.git')) return void skipped.push(folder);
    const rules = has('.gitignore') ? [...ignoringOf(path.join(folder, '.gitignore'), folder), ...outer] : outer;
    for (const entry of entries) {
      const { name } = entry;
      const file = folder + path.sep + name;
      if (name === 'node_modules' || CONFIGURATION.test(name)) watch(file);
      if (name === '.git' || name === 'node_modules' || files.length > SEARCH_LIMITS.files) continue;
      const isFolder = entry.isDirectory();
      if (entry.isSymbolicLink() || isIgnored(file, isFolder, rules)) skipped.push(file);
      else if (isFolder) visit(file, rules);
      else if (entry.isFile()) files.push(file);
    }
  }

  const excludes = path.join(root, '.git/info/exclude');
  watch(excludes);
  visit(root, ignoringOf(excludes, root));
  return { files: files.length > SEARCH_LIMITS.files ? undefined : files.sort(), skipped, stamps };
}

function entriesOf(folder: string): fs.Dirent[] {
  try {
    return fs.readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

function ignoringOf(file: string, folder: string): Ignoring[] {
  const text = readText(file);
  if (text === undefined) return [];
  const ignore = loadDependency('ignore') as typeof Ignore.default;
  const patterns = ignore.default({ ignorecase: false, allowRelativePaths: true }).add(text);
  return [{ patterns, start: folder.length + 1 }];
}

/** The innermost ignore file that speaks of a path decides. */
function isIgnored(file: string, isFolder: boolean, rules: readonly Ignoring[]): boolean {
  for (const { patterns, start } of rules) {
    const { ignored, unignored } = patterns.test(file.slice(start).replaceAll(path.sep, '/') + (isFolder ? '/' : ''));
    if (ignored || unignored) return ignored;
  }
  return false;
}
