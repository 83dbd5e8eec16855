import { isClaudeModelId } from '../../api/models.ts';
import {
  conjoin,
  coOccur,
  holds,
  isOpaque,
  isPossible,
  isSameValue,
  pathTo,
  readsValue,
  withSmallBudget,
  type Guard,
  type Part,
  type ProgramPoint,
  type Value,
} from '../../evaluate/index.ts';
import { testsProvider } from '../../sdks/provider-tests.ts';
import type { Request } from '../../sdks/requests.ts';
import { callOf } from '../../syntax/calls.ts';
import { withWrappers } from '../../syntax/nodes.ts';

/** Whether two parts of a request are certain to be sent together on some path. */
export function areSentTogether(first: Part, second: Part, { at }: Request): boolean {
  const own = conjoin(first.when, second.when);
  if (!coOccur(first.when, second.when) || !isPossible(own, at)) return false;
  // `mode === 'a'` and `mode === 'b'` are two conditions, of which one may well rule the other out.
  const operands = own.flatMap(operandsOf);
  const isShared = (value: Value): boolean => operands.some((one) => isSameValue(one, value));
  return operands.length === 0 || !pathTo(at)?.some((one) => !holds(own, one) && operandsOf(one).some(isShared));
}

/** The unknown values that a condition depends on. Of `options.mode`, that is not `options`. */
function operandsOf({ kind, test }: Guard): Value[] {
  const operands: Value[] = [];
  const collect = ({ node }: ProgramPoint, value: Value): boolean => {
    const { parent } = withWrappers(node);
    const isOwner = parent?.type === 'MemberExpression' && parent.property !== node && !callOf(parent);
    if (isOpaque(value) && !isOwner && !callOf(node)) operands.push(value);
    return false;
  };
  if (kind === 'test' && test) withSmallBudget(() => readsValue(test, collect, { depth: 1 }));
  return operands;
}

/**
 * Whether a part of a request is one of the forms that a program keeps for several providers. The one for another
 * provider rarely reaches this request, even where the test that keeps it away cannot be followed.
 */
export function dependsOnProvider(part: Part, body: Part): boolean {
  const leadsToClaude = (one: Guard): boolean =>
    body.field('model').all.some(({ string = '', when }) => holds(when, one) && isClaudeModelId(string));
  return part.when.some(
    (one) => one.kind === 'test' && !holds(body.when, one) && !leadsToClaude(one) && testsProvider(one),
  );
}
