// Conditions by which a program chooses between providers.
import { readsValue, stringOf, withSmallBudget, type Guard, type ProgramPoint, type Value } from '../evaluate/index.ts';
import { isNamedForProvider, namesVendor } from '../heuristics/provider-words.ts';
import type { Node } from '../syntax/module.ts';
import { literalText, unwrap, withWrappers } from '../syntax/nodes.ts';

/** What an expression is held against: the other side of `===`, the labels of a `switch`, or the rest of a call. */
function counterpartsOf(node: Node): readonly (Node | null)[] {
  const { parent } = withWrappers(node);
  if (parent?.type === 'BinaryExpression') return [parent.left, parent.right];
  if (parent?.type === 'SwitchStatement') return parent.cases.map(({ test }) => test);
  if (parent?.type !== 'CallExpression') return [];
  const callee = unwrap(parent.callee);
  return [...parent.arguments, callee.type === 'MemberExpression' ? callee.object : null];
}

function isHeldAgainstVendor(node: Node): boolean {
  const textOf = (one: Node): string | undefined => ('regex' in one ? one.regex.pattern : literalText(one));
  return counterpartsOf(node).some((one) => one && namesVendor(textOf(unwrap(one))));
}

/** Whether a condition tells providers apart, as `kind === 'openai'` does, or reads a value that `isModel` accepts. */
export function testsProvider({ branch, test }: Guard, isModel?: (value: Value) => boolean): boolean {
  if (!test) return false;
  if ((typeof branch === 'string' && namesVendor(branch)) || isNamedForProvider(test)) return true;
  const isWanted = ({ node }: ProgramPoint, value: Value): boolean =>
    isHeldAgainstVendor(node) ||
    (counterpartsOf(node).length > 0 && (namesVendor(stringOf(value)) || isModel?.(value) === true));
  const ask = (): boolean =>
    isHeldAgainstVendor(test.node) || withSmallBudget(() => readsValue(test, isWanted)) === true;
  return isModel ? ask() : test.frame.once('tests provider', test.node, ask);
}
