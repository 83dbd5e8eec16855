import path from 'node:path';
import { readText } from './parse.ts';

export interface Manifest {
  readonly [field: string]: unknown;
}

/** The `package.json` of a folder, if it has one that parses. */
export function readManifest(folder: string): Manifest | undefined {
  const text = readText(path.join(folder, 'package.json'));
  if (text === undefined) return undefined;
  try {
    const manifest: unknown = JSON.parse(text);
    return typeof manifest === 'object' && manifest !== null ? (manifest as Manifest) : undefined;
  } catch {
    return undefined;
  }
}

/** A folder and its ancestors, nearest first. */
export function foldersAbove(folder: string): string[] {
  const start = path.resolve(folder);
  const parent = path.dirname(start);
  return parent === start ? [start] : [start, ...foldersAbove(parent)];
}

/** A version, or a range that stays within one major version. */
const ONE_MAJOR = /^[\^~=v]?(\d+)(?:\.[\w*.+-]+)?$/;

export function majorVersionOf(name: string, folder: string): number | undefined {
  const major = ONE_MAJOR.exec(String(installedVersion(name, folder) ?? declaredRange(name, folder)))?.[1];
  return major === undefined ? undefined : Number(major);
}

/** The minor versions that a package may have, within one major version. */
export interface MinorVersions {
  readonly major: number;
  readonly from: number;
  readonly to: number;
}

export function minorVersionsOf(name: string, folder: string): MinorVersions | undefined {
  const version = String(installedVersion(name, folder) ?? declaredRange(name, folder));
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

function installedVersion(name: string, folder: string): unknown {
  for (const ancestor of foldersAbove(folder)) {
    const manifest = readManifest(path.join(ancestor, 'node_modules', name));
    if (manifest) return manifest.version;
  }
  return undefined;
}

export function declaredRange(name: string, folder: string): unknown {
  for (const ancestor of foldersAbove(folder)) {
    const manifest = readManifest(ancestor);
    for (const field of ['dependencies', 'devDependencies', 'peerDependencies']) {
      const range = (manifest?.[field] as Manifest | null | undefined)?.[name];
      if (range !== undefined) return range;
    }
  }
  return undefined;
}
