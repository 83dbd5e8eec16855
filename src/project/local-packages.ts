// The packages whose source is part of the project, and the files that their `package.json` lets an import name.
import fs from 'node:fs';
import path from 'node:path';
import type * as ResolveExports from 'resolve.exports';
import type * as Tinyglobby from 'tinyglobby';
import { loadDependency } from '../util/load-dependency.ts';
import { fieldOf, readYaml, stringsIn } from './config-files.ts';
import { cachedByPath } from './disk-cache.ts';
import { foldersAbove, rangeIn, readManifest, type Manifest } from './packages.ts';
import { isInstalled } from './paths.ts';

export interface Package {
  readonly folder: string;
  readonly manifest: Manifest;
}

const packageIn = cachedByPath((folder): Package | undefined => {
  const manifest = readManifest(folder);
  return manifest && { folder: fs.realpathSync(folder), manifest };
});

/** The packages in a folder and its ancestors, nearest first. */
export const packagesAround = cachedByPath((folder) => foldersAbove(folder).flatMap((one) => packageIn(one) ?? []));

/** By name, the members of the monorepo that has its root in a folder. */
const membersOf = cachedByPath((root): ReadonlyMap<unknown, Package> => {
  const workspaces = packageIn(root)?.manifest.workspaces;
  const patterns = [
    fieldOf(workspaces, 'packages') ?? workspaces,
    readYaml(path.join(root, 'pnpm-workspace.yaml'))?.packages,
  ].flatMap(stringsIn);
  if (patterns.length === 0) return new Map();
  const manifests = (loadDependency('tinyglobby') as typeof Tinyglobby).globSync(
    patterns.map((pattern) => path.posix.join(pattern, 'package.json')),
    { cwd: root, ignore: ['**/node_modules'], followSymbolicLinks: false, expandDirectories: false },
  );
  // The shortest path wins over a copy of the manifest in the package's build output.
  const members = manifests
    .sort((a, b) => b.length - a.length || (a < b ? 1 : -1))
    .flatMap((file) => packageIn(path.resolve(root, file, '..')) ?? []);
  return new Map(members.map((member) => [member.manifest.name, member]));
});

/** `workspace:*`, `file:../tools` and their kin. */
const LOCAL_RANGE = /^(?:(?:workspace|file|link|portal):|(?=\.))(.*)/;

/**
 * The project's own package of a name, as seen from a folder, whether or not it is linked. One that `isCopied` into
 * `node_modules` comes from a registry, unless it is asked for by a local range.
 */
export function localPackage(name: string, folder: string, isCopied: boolean): Package | undefined {
  const around = packagesAround(folder);
  const dependent = around.find(({ manifest }) => rangeIn(manifest, name) !== undefined);
  const place = LOCAL_RANGE.exec(String(rangeIn(dependent?.manifest, name)))?.[1];
  if (isCopied && place === undefined) return undefined;
  const named =
    around.find(({ manifest }) => manifest.name === name && manifest.exports) ??
    (dependent && place ? packageIn(path.resolve(dependent.folder, place)) : undefined);
  if (named) return named;
  for (const ancestor of foldersAbove(folder)) {
    const linked = packageIn(path.join(ancestor, 'node_modules', name));
    if (linked && isInstalled(linked.folder) && place === undefined) return undefined;
    const found = linked && !isInstalled(linked.folder) ? linked : membersOf(ancestor).get(name);
    if (found) return found;
  }
  return undefined;
}

/**
 * The paths that a package gives for `.`, `./tools` or `#tools`, whether or not they exist. Those that run come
 * first, then those under `conditions` and for types, which may point at the source.
 */
export function targetsIn({ folder, manifest }: Package, entry: string, conditions: readonly string[]): string[] {
  let targets: string[];
  if (manifest.exports || entry.startsWith('#')) {
    targets = [['import'], ['require'], [...conditions, 'source', 'development', 'import'], ['types', 'import']]
      .flatMap((names) => mapped(manifest, entry, names))
      .filter((target) => target.startsWith('./'));
  } else if (entry === '.') {
    targets = ['module', 'main', 'source', 'types', 'typings'].flatMap((field) => stringsIn(manifest[field]));
    if (targets.length === 0) targets.push('index');
  } else {
    targets = [entry];
  }
  return [...new Set(targets)].map((target) => path.join(folder, target));
}

function mapped(manifest: Manifest, entry: string, conditions: string[]): string[] {
  const { resolve } = loadDependency('resolve.exports') as typeof ResolveExports;
  try {
    return resolve({ ...manifest, name: '' }, entry, { unsafe: true, conditions: ['node', ...conditions] }) ?? [];
  } catch {
    // The package does not offer the entry under these conditions.
    return [];
  }
}
