import type { ProgramPoint } from '../../evaluate/index.ts';
import { isAtLeast } from '../../project/releases.ts';

/** Undefined if the version of `@mastra/core` is not known, or its range allows both. */
export function hasRelease(release: string, { module, frame }: ProgramPoint): boolean | undefined {
  return isAtLeast('@mastra/core', release, module, frame.evaluation.project);
}

/** Later releases mend more, so this is what to ask before a report. */
export function mayBeAtLeast(release: string, at: ProgramPoint): boolean {
  return hasRelease(release, at) !== false;
}
