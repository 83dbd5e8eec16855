// What the version range of a package says about its release.
import type Semver from 'semver';
import type { Module } from '../syntax/module.ts';
import { loadDependency } from '../util/load-dependency.ts';
import { getOrCreate } from '../util/maps.ts';
import type { ProjectView } from './view.ts';

const answers = new Map<string, boolean | undefined>();

/** A prerelease behaves like the release that it leads to. Undefined for `latest`, `workspace:*` and the like. */
function lowestIn(range: string): Semver.SemVer | undefined {
  const minVersion = loadDependency('semver/ranges/min-version') as typeof Semver.minVersion;
  const validRange = loadDependency('semver/ranges/valid') as typeof Semver.validRange;
  const lowest = validRange(range) === null ? undefined : minVersion(range);
  return lowest?.prerelease.length ? lowest.inc('patch') : (lowest ?? undefined);
}

/** True if all versions of a range are at least a release, false if none is. */
function reaches(range: string, release: string): boolean | undefined {
  return getOrCreate(answers, `${range}\0${release}`, () => {
    const lowest = lowestIn(range);
    if (!lowest) return undefined;
    const intersects = loadDependency('semver/ranges/intersects') as typeof Semver.intersects;
    return lowest.compare(release) >= 0 || (intersects(range, `>=${release}`) ? undefined : false);
  });
}

/** Undefined if a range allows several major versions. */
export function majorOf(range: string): number | undefined {
  const major = lowestIn(range)?.major;
  return major !== undefined && reaches(range, `${major + 1}.0.0`) === false ? major : undefined;
}

/**
 * Whether a package, as it is installed for a file or else as its `package.json` asks for it, is at least a release.
 * Undefined if its version is not known, or if its range allows both.
 */
export function isAtLeast(name: string, release: string, from: Module, view: ProjectView): boolean | undefined {
  const range = view.rangeOf(name, from);
  return range === undefined ? undefined : reaches(range, release);
}
