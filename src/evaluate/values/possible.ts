import type { ProgramPoint } from '../frame.ts';
import { truthiness } from '../interpret/operators.ts';
import { pathTo, testedValue } from '../interpret/paths.ts';
import { ALWAYS, conjoin, contradict, type Guard } from './guard.ts';

/** Each test is held against all the others, so only the nearest are. */
const MOST_TESTS = 12;

/**
 * Whether conditions can hold together, and with those on the way to a point. After `const a = b ? {} : null`,
 * the candidate `null` cannot go with a test that found `a` truthy.
 */
export function isPossible(when: readonly Guard[], point?: ProgramPoint): boolean {
  const path = point?.frame.once('whole path', point.node, () => pathTo(point)) ?? ALWAYS;
  const all = conjoin(when, path);
  return !contradict(when, all) && !all.slice(0, MOST_TESTS).some((one) => goesOtherWay(one, all));
}

function goesOtherWay({ kind, branch, test, isLookup }: Guard, given: readonly Guard[]): boolean {
  // The `false` branch of a look-up is its miss, which says nothing of the key's truth.
  if (kind !== 'test' || typeof branch !== 'boolean' || !test || isLookup) return false;
  const value = testedValue(test);
  if (value?.kind !== 'choice') return false;
  let isTaken = false;
  for (const one of value.candidates) {
    if (contradict(one.when, given)) continue;
    if (truthiness(one.value) !== !branch) return false;
    isTaken = true;
  }
  return isTaken;
}
