// The files that a package offers to code outside the project.
import path from 'node:path';
import { withoutBuild } from '../../heuristics/generated-folders.ts';
import { foldersAbove, readManifest } from '../../project/packages.ts';
import { relativeTo } from '../../project/paths.ts';
import { escapeRegExp } from '../../util/regexp.ts';

function targetsOf(field: unknown): string[] {
  if (typeof field === 'string') return [field];
  return typeof field === 'object' && field !== null ? Object.values(field).flatMap(targetsOf) : [];
}

/** Whether the nearest `package.json` names a file, or what it is built to, as an entry point. */
export function isEntryPoint(file: string): boolean {
  for (const folder of path.isAbsolute(file) ? foldersAbove(path.dirname(file)) : []) {
    const manifest = readManifest(folder);
    if (!manifest) continue;
    const stem = withoutBuild(relativeTo(folder, file));
    const named = targetsOf([manifest.exports, manifest.main, manifest.module, manifest.source, manifest.types]);
    const isPublic = manifest.name !== undefined && manifest.version !== undefined && manifest.private !== true;
    return (named.length === 0 && isPublic ? ['index'] : named).some((entry) =>
      new RegExp(`^${escapeRegExp(withoutBuild(entry)).replaceAll('\\*', '.*')}(?:/index)?$`).test(stem),
    );
  }
  return false;
}
