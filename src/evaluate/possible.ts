import { withWrappers } from '../project/syntax.ts';
import { candidatesOf } from './choice.ts';
import type { Moment } from './frame.ts';
import { ALWAYS, both, exclude, type Guard } from './guard.ts';
import { truthiness } from './operators.ts';
import { pathTo, testedValue } from './paths.ts';

/** Each test is held against all the others, so only the nearest are. */
const MOST_TESTS = 12;

/**
 * Whether conditions can hold together, and with those on the way to a moment. After `const a = b ? {} : null`,
 * the candidate `null` cannot go with a test that found `a` truthy.
 */
export function isPossible(when: readonly Guard[], moment?: Moment): boolean {
  const path = moment?.frame.once('whole path', moment.node, () => pathTo(moment)) ?? ALWAYS;
  const all = both(when, path);
  return !exclude(when, all) && !all.slice(0, MOST_TESTS).some((one) => goesOtherWay(one, all));
}

function goesOtherWay({ kind, branch, test }: Guard, given: readonly Guard[]): boolean {
  if (kind !== 'test' || typeof branch !== 'boolean' || !test || isLookupKey(test)) return false;
  const value = testedValue(test);
  const outcomes = (value ? candidatesOf(value) : []).filter(({ when }) => !exclude(when, given));
  return outcomes.length > 0 && outcomes.every((one) => truthiness(one.value) === !branch);
}

/** The `false` branch of a look-up is its miss, which says nothing of the key's truth. */
function isLookupKey({ node }: Moment): boolean {
  const { parent } = withWrappers(node);
  return parent?.type === 'MemberExpression' || parent?.type === 'CallExpression';
}
