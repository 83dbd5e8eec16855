// The text files of a project, read once and kept for as long as the disk shows no change.
import fs from 'node:fs';
import path from 'node:path';
import type * as Globby from 'globby';
import type * as Ignore from 'ignore';
import { loadDependency } from '../util/load-dependency.ts';
import { foldersAbove } from './packages.ts';
import { readText } from './parse.ts';

export const SEARCH_LIMITS = { files: 20_000, megabytes: 100 } as const;

/** As for git, a file is binary if this many first bytes hold a zero. */
const SNIFFED_BYTES = 8000;

export interface ProjectFiles {
  readonly root: string;
  /** By absolute path, in order, without a BOM. */
  readonly texts: ReadonlyMap<string, string>;
}

/** The repository around a folder, else the nearest package. */
export function projectRootOf(folder: string): string | undefined {
  const folders = foldersAbove(folder);
  const holding = (name: string): string | undefined => folders.find((one) => fs.existsSync(path.join(one, name)));
  return holding('.git') ?? holding('package.json');
}

interface Listing {
  readonly root: string;
  readonly files: readonly string[];
  /** The folders and ignore files. While none of them changes, the list holds. */
  readonly stamps: ReadonlyMap<string, string | undefined>;
}

interface Content {
  readonly stamp: string | undefined;
  readonly text: string | undefined;
}

let listing: Listing | undefined;
let contents = new Map<string, Content>();

/**
 * The text files that git would not ignore, without links, `node_modules` and nested repositories. Nothing for a
 * project past the limits. A later call costs one `stat` for each file and folder, and reads only what has changed.
 */
export function readProject(root: string): ProjectFiles | undefined {
  if (listing?.root !== root || [...listing.stamps].some(([file, stamp]) => stampOf(statsOf(file)) !== stamp)) {
    listing = list(root);
  }
  if (listing.files.length > SEARCH_LIMITS.files) return undefined;
  const earlier = contents;
  contents = new Map();
  const texts = new Map<string, string>();
  let room = SEARCH_LIMITS.megabytes * 1e6;
  for (const file of listing.files) {
    const stats = statsOf(file);
    const stamp = stampOf(stats);
    const size = stats?.size ?? 0;
    let content = earlier.get(file);
    if (!content || content.stamp !== stamp) {
      const isText = isTextFile(file);
      if (isText && size > room) return undefined;
      content = { stamp, text: isText ? new TextDecoder().decode(fs.readFileSync(file)) : undefined };
    }
    contents.set(file, content);
    if (content.text === undefined) continue;
    texts.set(file, content.text);
    room -= size;
  }
  return room < 0 ? undefined : { root, texts };
}

function list(root: string): Listing {
  const { globbySync } = loadDependency('globby') as typeof Globby;
  const entries = globbySync('**', {
    cwd: root,
    dot: true,
    gitignore: true,
    globalGitignore: true,
    ignore: ['**/.git', '**/node_modules'],
    followSymbolicLinks: false,
    expandDirectories: false,
    onlyFiles: false,
    objectMode: true,
    suppressErrors: true,
  });
  const excludeFile = path.join(root, '.git/info/exclude');
  const excluded = (loadDependency('ignore') as typeof Ignore.default)
    .default({ ignorecase: false, allowRelativePaths: true })
    .add(readText(excludeFile) ?? '');
  const nested = entries
    .filter((entry) => entry.dirent.isDirectory() && fs.existsSync(path.join(root, entry.path, '.git')))
    .map((entry) => `${entry.path}/`);
  const files: string[] = [];
  const watched = [root, excludeFile];
  for (const entry of entries) {
    const isFolder = entry.dirent.isDirectory();
    if (nested.some((folder) => entry.path.startsWith(folder))) continue;
    if (excluded.ignores(isFolder ? `${entry.path}/` : entry.path)) continue;
    const file = path.join(root, entry.path);
    if (entry.dirent.isFile()) files.push(file);
    if (isFolder || entry.name === '.gitignore') watched.push(file);
  }
  return { root, files: files.sort(), stamps: new Map(watched.map((file) => [file, stampOf(statsOf(file))])) };
}

function statsOf(file: string): fs.Stats | undefined {
  try {
    return fs.statSync(file);
  } catch {
    return undefined;
  }
}

function stampOf(stats: fs.Stats | undefined): string | undefined {
  return stats && `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
}

const head = Buffer.alloc(SNIFFED_BYTES);

/** False also for a file that cannot be opened. */
function isTextFile(file: string): boolean {
  let descriptor: number | undefined;
  try {
    descriptor = fs.openSync(file, 'r');
    return !head.subarray(0, fs.readSync(descriptor, head)).includes(0);
  } catch {
    return false;
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}
