import { isSourceFile } from '../project/parse.ts';
import { cleaned } from './new-name.ts';
import { LONGEST_SEARCHED } from './spellings.ts';
import type { Survey } from './survey.ts';

/** Learns the tools of other files that would get the same new name as one of these, as `a.b` and `a b` would. */
export function readCollisions(names: readonly string[], survey: Survey): void {
  const claims = new Set(names.map(cleaned).filter(({ length }) => length > 0 && length <= LONGEST_SEARCHED));
  if (claims.size === 0) return;
  const spellings = [...claims].map((claim) => claim.replaceAll(/_+/g, '[^A-Za-z0-9\\n-]{1,8}'));
  const pattern = new RegExp(`["'\`][^A-Za-z0-9"'\`\\n]{0,8}(?:${spellings.join('|')})[^A-Za-z0-9\\n]{0,8}?["'\`]`);
  for (const [file, text] of survey.project.texts) if (isSourceFile(file) && pattern.test(text)) survey.read(file);
}
