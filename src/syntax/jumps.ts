// How statements are left: by `return`, `throw`, `break` and `continue`.
import type { TSESTree } from '@typescript-eslint/utils';
import type { Module, Node } from './module.ts';
import { walk } from './walk.ts';

export function isLoop({ type }: Node): boolean {
  return /^(?:For|While|DoWhile)/.test(type);
}

export function alwaysExits(statement: Node): boolean {
  switch (statement.type) {
    case 'ReturnStatement':
    case 'ThrowStatement':
    case 'BreakStatement':
    case 'ContinueStatement':
      return true;
    case 'BlockStatement':
      return statement.body.some(alwaysExits);
    case 'IfStatement':
      return statement.alternate !== null && alwaysExits(statement.consequent) && alwaysExits(statement.alternate);
    case 'TryStatement':
      return alwaysExits(statement.block) && (!statement.handler || alwaysExits(statement.handler.body));
    case 'SwitchStatement': {
      const returns = (node: Node): boolean => node.type === 'ReturnStatement' || node.type === 'ThrowStatement';
      const ends = ({ consequent }: TSESTree.SwitchCase): boolean =>
        consequent.length === 1 && consequent.every(returns);
      return (
        statement.cases.some(({ test }) => !test) &&
        statement.cases.every((one, index, all) => ends(one) || (one.consequent.length === 0 && index < all.length - 1))
      );
    }
    default:
      return false;
  }
}

export type Jump =
  TSESTree.ReturnStatement | TSESTree.ThrowStatement | TSESTree.BreakStatement | TSESTree.ContinueStatement;

const jumpsByStatement = new WeakMap<Node, ReadonlySet<Jump>>();

const NO_JUMPS: ReadonlySet<Jump> = new Set();

const HOLDS_STATEMENTS = /(?:Statement|Case|Clause)$/;

/** The jumps inside a statement that land outside it. */
export function jumpsOutOf(statement: Node, module: Module): ReadonlySet<Jump> {
  if (statement.type === 'ExpressionStatement' || !HOLDS_STATEMENTS.test(statement.type)) return NO_JUMPS;
  const known = jumpsByStatement.get(statement);
  if (known) return known;
  const jumps = new Set<Jump>();
  walk(statement, module, (node) => {
    if (node.type === 'ReturnStatement' || node.type === 'ThrowStatement') jumps.add(node);
    else if (node.type === 'BreakStatement' || node.type === 'ContinueStatement') {
      if (node.label || !landsWithin(node, statement)) jumps.add(node);
    } else return node.type !== 'ExpressionStatement' && HOLDS_STATEMENTS.test(node.type);
    return false;
  });
  jumpsByStatement.set(statement, jumps);
  return jumps;
}

function landsWithin(jump: Jump, statement: Node): boolean {
  for (let node: Node = jump; node !== statement && node.parent; node = node.parent) {
    if (isLoop(node.parent) || (node.parent.type === 'SwitchStatement' && jump.type === 'BreakStatement')) return true;
  }
  return false;
}
