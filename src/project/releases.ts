// Which side of a release a package is on, where its major and minor version do not tell.
import path from 'node:path';
import type { Module } from '../syntax/module.ts';
import { importedRange } from '../syntax/specifiers.ts';
import { declaredRange, foldersAbove, readManifest } from './packages.ts';
import type { ProjectView } from './view.ts';

const RANGE = /^([\^~=v]?)(\d+)(?:\.(\d+)(?:\.(\d+))?)?(?:[.+-][\w*.+-]*)?$/;
const BASE = 100_000;

/** The first version that a range allows and the first that it does not, as numbers that order like versions. */
function boundsOf(range: string): { from: number; until: number } | undefined {
  const [, operator, major, minor, patch] = RANGE.exec(range) ?? [];
  if (major === undefined) return undefined;
  const from = (Number(major) * BASE + Number(minor ?? 0)) * BASE + Number(patch ?? 0);
  const isAnyMinor = minor === undefined || (operator === '^' && major !== '0');
  const isAnyPatch = patch === undefined || operator === '^' || operator === '~';
  const step = (isAnyMinor ? BASE : 1) * (isAnyMinor || isAnyPatch ? BASE : 1);
  return { from, until: from - (from % step) + step };
}

function rangeOf(name: string, folder: string): string {
  const installed = foldersAbove(folder).map((ancestor) => readManifest(path.join(ancestor, 'node_modules', name)));
  return String(installed.find(Boolean)?.version ?? declaredRange(name, folder));
}

/**
 * Whether a package, as it is installed for a file or else as its `package.json` asks for it, is at least a release.
 * Undefined if its version is not known, or if its range allows both.
 */
export function isAtLeast(name: string, release: string, from: Module, view: ProjectView): boolean | undefined {
  const range =
    importedRange(name, from) ??
    view.ask(`release ${from.path}\0${name}`, (project) => project.lookUp(rangeOf, name, from.path));
  const [own, wanted] = [boundsOf(range), boundsOf(release)];
  if (!own || !wanted) return undefined;
  if (own.from >= wanted.from) return true;
  return own.until <= wanted.from ? false : undefined;
}
