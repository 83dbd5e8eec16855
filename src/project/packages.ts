import path from 'node:path';
import { rangeInSpecifier } from '../syntax/specifiers.ts';
import { fieldOf, readJson, readJsonc, readYaml, type Config } from './config-files.ts';

export type Manifest = Config;

/** The `package.json` of a folder, if it has one that parses. */
export function readManifest(folder: string): Manifest | undefined {
  return readJson(path.join(folder, 'package.json'));
}

/** A folder and its ancestors, nearest first. */
export function foldersAbove(folder: string): string[] {
  const start = path.resolve(folder);
  const parent = path.dirname(start);
  return parent === start ? [start] : [start, ...foldersAbove(parent)];
}

/** Whether the name of a package around a folder holds a word. */
export function isPackageNamed(word: string, folder: string): boolean {
  return foldersAbove(folder).some((ancestor) => {
    const name = readManifest(ancestor)?.name;
    return typeof name === 'string' && name.split(/[\W_]/).includes(word);
  });
}

/** The installed version of a package, or else the range that is asked for. */
export function rangeOf(name: string, folder: string): string | undefined {
  const range = installedVersion(name, folder) ?? declaredRange(name, folder);
  return typeof range === 'string' ? range : undefined;
}

function installedVersion(name: string, folder: string): unknown {
  for (const ancestor of foldersAbove(folder)) {
    const manifest = readManifest(path.join(ancestor, 'node_modules', name));
    if (manifest) return manifest.version;
  }
  return undefined;
}

export function declaredRange(name: string, folder: string): unknown {
  for (const ancestor of foldersAbove(folder)) {
    const range = rangeIn(readManifest(ancestor), name) ?? rangeInImportMap(name, ancestor);
    if (range !== undefined) return inCatalog(name, range, ancestor) ?? range;
  }
  return undefined;
}

export function rangeIn(manifest: Manifest | undefined, name: string): unknown {
  return ['dependencies', 'devDependencies', 'peerDependencies']
    .map((field) => fieldOf(manifest, field, name))
    .find((range) => range !== undefined);
}

/** Deno's `"imports": { "zod": "npm:zod@4" }`. */
function rangeInImportMap(name: string, folder: string): string | undefined {
  const config = readJsonc(path.join(folder, 'deno.json')) ?? readJsonc(path.join(folder, 'deno.jsonc'));
  return rangeInSpecifier(name, String(fieldOf(config, 'imports', name)));
}

/** The range that pnpm's `catalog:` or `catalog:legacy` stands for. */
function inCatalog(name: string, range: unknown, folder: string): unknown {
  const catalog = /^catalog:(.*)/.exec(String(range))?.[1];
  if (catalog === undefined) return undefined;
  const root = foldersAbove(folder)
    .map((ancestor) => readYaml(path.join(ancestor, 'pnpm-workspace.yaml')))
    .find(Boolean);
  return fieldOf(root, 'catalogs', catalog || 'default', name) ?? fieldOf(root, 'catalog', name);
}
