// Conditions by which a program chooses between providers.
import {
  candidatesOf,
  evaluate,
  GLOBALS,
  isOpaque,
  readsValue,
  stringOf,
  withSmallBudget,
  type Guard,
  type ProgramPoint,
  type Value,
} from '../evaluate/index.ts';
import { isNamedForProvider, namesVendor } from '../heuristics/provider-words.ts';
import { receiverOf } from '../syntax/calls.ts';
import type { Node, Place } from '../syntax/module.ts';
import { contains, literalText, unwrap, withWrappers } from '../syntax/nodes.ts';

const COMPARING = /^(?:startsWith|endsWith|includes|indexOf|match|test|has)$/;

/** What an expression is held against: the other side of `===`, the labels of a `switch`, or the rest of `id.startsWith('gpt')`. */
function counterpartsOf(node: Node): readonly (Node | null)[] {
  const { parent } = withWrappers(node);
  if (parent?.type === 'BinaryExpression') return [parent.left, parent.right];
  if (parent?.type === 'SwitchStatement') return parent.cases.map(({ test }) => test);
  if (parent?.type !== 'CallExpression') return [];
  const receiver = receiverOf(parent, COMPARING);
  return receiver ? [...parent.arguments, receiver] : [];
}

function isHeldAgainstVendor(node: Node): boolean {
  const textOf = (one: Node): string | undefined => ('regex' in one ? one.regex.pattern : literalText(one));
  return counterpartsOf(node).some((one) => one && namesVendor(textOf(unwrap(one))));
}

function isOfLibrary(values: readonly Value[]): boolean {
  return values.every(isOpaque) && values.some((value) => value.kind === 'external' && value.source !== GLOBALS);
}

/** `llm && llm.bindTools` asks only whether a library's object is there, whichever provider made it. */
function isPresenceTest({ node, frame }: ProgramPoint): boolean {
  const isTested = /^(?:(?:Logical|Unary|Conditional)Expression|IfStatement)$/.test(
    withWrappers(node).parent?.type ?? '',
  );
  return (
    isTested &&
    (node.type === 'Identifier' || node.type === 'MemberExpression') &&
    isOfLibrary(candidatesOf(evaluate(node, frame)).map(({ value }) => value))
  );
}

/** Whether a condition tells providers apart, as `kind === 'openai'` does, or reads a value that `isModel` accepts. */
export function testsProvider({ branch, test }: Guard, isModel?: (value: Value) => boolean): boolean {
  if (!test) return false;
  if ((typeof branch === 'string' && namesVendor(branch)) || isNamedForProvider(test)) return true;
  // A value that a factory in another file has made depends on that file's tests, but a test of it is none of those.
  const isWanted = ({ node, module }: ProgramPoint, value: Value): boolean =>
    module === test.module &&
    (isHeldAgainstVendor(node) ||
      (counterpartsOf(node).length > 0 && (namesVendor(stringOf(value)) || isModel?.(value) === true)));
  const skips = ({ node, module }: Place): boolean =>
    module === test.module && contains(test.node, node) && isPresenceTest(test.frame.at(node));
  const ask = (): boolean =>
    isHeldAgainstVendor(test.node) || withSmallBudget(() => readsValue(test, isWanted, { skips })) === true;
  return isModel ? ask() : test.frame.once('tests provider', test.node, ask);
}
