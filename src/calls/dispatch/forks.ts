// The syntax of a fork: its condition, its branches, and what follows them.
import type { TSESTree } from '@typescript-eslint/utils';
import type { ProgramPoint } from '../../evaluate/index.ts';
import { isEquality } from '../../syntax/access-paths.ts';
import { alwaysExits } from '../../syntax/jumps.ts';
import type { Node } from '../../syntax/module.ts';
import { nameOf, unwrap, withWrappers } from '../../syntax/nodes.ts';
import { getOrCreate } from '../../util/maps.ts';
import { statementsAfter, statementsBeside, type Arm, type Chain } from './chains.ts';

/** The `!`, `&&`, `||` or `??` that a node is an operand of. */
export function conditionAbove(node: Node): TSESTree.UnaryExpression | TSESTree.LogicalExpression | undefined {
  const { parent } = withWrappers(node);
  const isNegation = parent?.type === 'UnaryExpression' && parent.operator === '!';
  return isNegation || parent?.type === 'LogicalExpression' ? parent : undefined;
}

/** `name === 'a'` and `table[name]` are true for a match. `name !== 'a'`, `run === undefined` and `index < 0` are not. */
export function isMatchIfTrue({ node }: ProgramPoint): boolean {
  if (node.type !== 'BinaryExpression') return true;
  if (!isEquality(node)) return !node.operator.startsWith('<');
  const isAbsence = (side: Node): boolean => {
    const inner = unwrap(side);
    if (inner.type === 'Literal') return inner.value === null || inner.value === false || inner.value === 'undefined';
    return inner.type === 'UnaryExpression'
      ? inner.operator === '-' || inner.operator === 'void'
      : nameOf(inner) === 'undefined';
  };
  return node.operator.startsWith('=') !== [node.left, node.right].some(isAbsence);
}

interface Sides {
  /** The `if` or the `?:`. */
  readonly fork: Node | undefined;
  /** What is written for an outcome. */
  branch(outcome: boolean): readonly Node[];
  /** The same, or else what follows where the other branch leaves. */
  code(outcome: boolean): readonly Node[];
}

export function sidesOf(root: Node): Sides {
  const outer = withWrappers(root);
  const { parent } = outer;
  if (parent?.type === 'SwitchCase' && parent.test === outer) {
    // `switch (true) { case name.startsWith('git_'): … }`
    const { cases } = parent.parent;
    const own = cases.slice(cases.indexOf(parent)).find(({ consequent }) => consequent.length > 0);
    const branch = (outcome: boolean): Node[] => (outcome && own ? own.consequent : []);
    return { fork: undefined, branch, code: branch };
  }
  const isFork = (parent?.type === 'IfStatement' || parent?.type === 'ConditionalExpression') && parent.test === outer;
  if (!isFork) {
    // `name === 'a' && run()`, `table[name] ?? other`
    const branch = (outcome: boolean): Node[] =>
      root.type === 'LogicalExpression' && outcome === (root.operator === '&&') ? [root.right] : [];
    return { fork: undefined, branch, code: branch };
  }
  const branch = (outcome: boolean): Node[] => [outcome ? parent.consequent : parent.alternate].filter((one) => !!one);
  const code = (outcome: boolean): readonly Node[] => {
    const own = branch(outcome);
    return own.length === 0 && branch(!outcome).some(alwaysExits) ? restAfter(parent) : own;
  };
  return { fork: parent, branch, code };
}

const rests = new WeakMap<Node, readonly Node[]>();

/** What runs after a statement, also past the end of an `else` or a `try`. */
export function restAfter(statement: Node): readonly Node[] {
  return getOrCreate(rests, statement, () => {
    const later = statementsAfter(statement);
    const { parent } = statement;
    const isInner = parent !== undefined && /^(?:If|Try|Block)Statement$/.test(parent.type);
    return later.length === 0 && isInner ? restAfter(parent) : later;
  });
}

const leaving = new WeakMap<Chain, boolean>();

/** Whether its arms return, so that what follows a chain is for the other names alone. */
export function leavesAlways(chain: Chain): boolean {
  const leaves = ({ code }: Arm): boolean =>
    code.some(alwaysExits) &&
    !(chain.last.type === 'SwitchStatement' && lastStatementOf(code)?.type === 'BreakStatement');
  return getOrCreate(leaving, chain, () => chain.arms.every(leaves));
}

export function lastStatementOf(code: readonly Node[]): Node | undefined {
  const last = code.at(-1);
  return last?.type === 'BlockStatement' ? lastStatementOf(last.body) : last;
}

const hoisted = new WeakMap<readonly Node[], readonly Node[]>();

/** Where the statements after one end, or a function among them starts, which can be called all the same. */
export function endOfRest(statement: Node): number | undefined {
  const all = statementsBeside(statement);
  const functions = getOrCreate(hoisted, all, () => all.filter(({ type }) => type === 'FunctionDeclaration'));
  return functions.find(({ range }) => range[0] >= statement.range[1])?.range[0] ?? all.at(-1)?.range[1];
}
