// What each file of code may import, from its text alone. This only chooses the files that are worth parsing.
import fs from 'node:fs';
import path from 'node:path';
import { isGeneratedFolder } from '../../heuristics/generated-folders.ts';
import { SEARCH_LIMITS, stampOf } from '../../project/listing.ts';
import { isSourceFile, MAX_FILE_BYTES } from '../../project/parse.ts';
import type { Project } from '../../project/project.ts';
import { getOrCreate } from '../../util/maps.ts';

export interface Scan {
  readonly specifiers: readonly string[];
  /** How each computed specifier starts. Empty where that is unknown. */
  readonly heads: readonly string[];
  /** The same for the patterns of `import.meta.glob` and `require.context`. */
  readonly globs: readonly string[];
  readonly isScript: boolean;
}

/** Files that hold code which is not parsed here. */
const COMPONENT = /\.(?:vue|svelte|astro|mdx|html?|marko|g[jt]s)$/;
const GAP = String.raw`(?:\s|\/\*[^*]*\*\/|\/\/.*\n)*`;
const WRITTEN = new RegExp(
  String.raw`\b(?:from|import|require)(?:Actual)?${GAP}(?:\(${GAP})?["'\`]([^"'\`\n]+)["'\`]`,
  'g',
);
const COMPUTED = new RegExp(
  String.raw`\b(?:import|require)\s*\(${GAP}(?![\s/]|["'][^"'\n]*["']\s*[,)])(?:["'\`]([^"'\`$\n]*))?`,
  'g',
);
const GLOB = /\b(?:import\.meta\.glob\w*|require\.context)\s*(?:<[^(]*>)?\(([^)]*)/g;

export function isScript(text: string): boolean {
  return !/\b(?:import|exports?|require)\b/.test(text);
}

function scanOf(text: string): Scan {
  const captures = (pattern: RegExp, within = text): string[] =>
    Array.from(within.matchAll(pattern), ([, one = '']) => one);
  return {
    specifiers: captures(WRITTEN),
    heads: captures(COMPUTED),
    globs: captures(GLOB).flatMap((patterns) => captures(/["'`]([./@~][^"'`*?{[]*|(?=\*))[^"'`]*["'`]/g, patterns)),
    isScript: isScript(text),
  };
}

/** A file that is too large to parse is a bundle or data, whose computed imports are its own business. */
function scanUnread(file: string): Scan {
  try {
    return { ...scanOf(fs.readFileSync(file, 'latin1')), heads: [], isScript: false };
  } catch {
    return { specifiers: [], heads: fs.existsSync(file) ? [''] : [], globs: [], isScript: false };
  }
}

const scans = new WeakMap<Project, Map<string, { version: string | undefined; scan: Scan }>>();

/** Every file of code in a project, listed or not. Undefined for a project past the limits. */
export function scanProject(project: Project, folder: string | undefined): Map<string, Scan> | undefined {
  const { files, skipped } = project.listing;
  const unlisted = filesUnder(project.root === undefined && folder !== undefined ? [folder] : skipped);
  if (!files || !unlisted) return undefined;
  const known = getOrCreate(scans, project, () => new Map());
  const all = new Map<string, Scan>();
  let room = SEARCH_LIMITS.megabytes * 1e6;
  for (const file of [...files, ...unlisted]) {
    if (!isSourceFile(file) && !COMPONENT.test(file)) continue;
    const text = project.textOf(file);
    if ((room -= text?.length ?? MAX_FILE_BYTES) < 0) return undefined;
    const version = text ?? stampOf(file);
    let one = known.get(file);
    if (!one || one.version !== version) {
      known.set(file, (one = { version, scan: text === undefined ? scanUnread(file) : scanOf(text) }));
    }
    all.set(file, one.scan);
  }
  return all;
}

/** The real paths of the files at some paths, through links and at any depth. Undefined if there are too many. */
export function filesUnder(paths: readonly string[]): string[] | undefined {
  const files: string[] = [];
  const pending = new Set(paths);
  for (const one of pending) {
    if (pending.size > SEARCH_LIMITS.files) return undefined;
    if (isGeneratedFolder(path.basename(one))) continue;
    try {
      const stats = fs.lstatSync(one);
      if (stats.isSymbolicLink()) pending.add(fs.realpathSync(one));
      else if (stats.isDirectory()) for (const name of fs.readdirSync(one)) pending.add(path.join(one, name));
      else files.push(one);
    } catch {
      // A broken link leads to no code, and the program cannot load from a folder that is closed to its user.
    }
  }
  return files;
}
