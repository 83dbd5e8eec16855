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

/** A version, or a range that stays within one major version. */
const ONE_MAJOR = /^[\^~=v]?(\d+)(?:\.[\w*.+-]+)?$/;

/** `imported` is the range in a file's own import, as in `npm:zod@4`. It wins over what is installed. */
export function majorVersionOf(name: string, folder: string, imported?: string): number | undefined {
  const major = ONE_MAJOR.exec(versionOf(name, folder, imported))?.[1];
  return major === undefined ? undefined : Number(major);
}

/** The minor versions that a package may have, within one major version. */
export interface MinorVersions {
  readonly major: number;
  readonly from: number;
  readonly to: number;
}

export function minorVersionsOf(name: string, folder: string, imported?: string): MinorVersions | undefined {
  const version = versionOf(name, folder, imported);
  const [, operator, major, minor] = /^([\^~=v]?)(\d+)\.(\d+)(?:\.[\w*.+-]+)?$/.exec(version) ?? [];
  if (minor === undefined) return undefined;
  return {
    major: Number(major),
    from: Number(minor),
    to: operator === '^' && major !== '0' ? Infinity : Number(minor),
  };
}

/** Whether the name of a package around a folder holds a word. */
export function isPackageNamed(word: string, folder: string): boolean {
  return foldersAbove(folder).some((ancestor) => {
    const name = readManifest(ancestor)?.name;
    return typeof name === 'string' && name.split(/[\W_]/).includes(word);
  });
}

function versionOf(name: string, folder: string, imported: string | undefined): string {
  return imported ?? String(installedVersion(name, folder) ?? declaredRange(name, folder));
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
