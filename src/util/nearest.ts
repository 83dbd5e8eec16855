import type * as Levenshtein from 'fastest-levenshtein';
import { loadDependency } from './load-dependency.ts';

const LONGEST_NAME = 200;

/** The name that another is most likely a slip for, if any is near enough. */
export function nearest(name: string, names: Iterable<string>, mostEdits = Infinity): string | undefined {
  if (name.length > LONGEST_NAME) return undefined;
  const { distance } = loadDependency('fastest-levenshtein') as typeof Levenshtein;
  const plain = (text: string): string => text.toLowerCase().replaceAll(/[-_ .]/g, '');
  let best: string | undefined;
  let least = Math.min(Math.floor(name.length / 3), mostEdits) + 1;
  for (const other of names) {
    const gap = distance(plain(name), plain(other));
    if (gap < least) [best, least] = [other, gap];
  }
  return best;
}
