import type { TSESTree } from '@typescript-eslint/utils';
import type { Node } from './module.ts';
import { nameOf, unwrap, withWrappers } from './nodes.ts';

export type Call = TSESTree.CallExpression | TSESTree.NewExpression;

export function isCall(node: Node | undefined): node is Call {
  return node?.type === 'CallExpression' || node?.type === 'NewExpression';
}

/** The call of which this expression is the callee. */
export function callOf(node: Node): TSESTree.CallExpression | undefined {
  const callee = withWrappers(node);
  return callee.parent?.type === 'CallExpression' && callee.parent.callee === callee ? callee.parent : undefined;
}

/** What a call is made on, if its method matches. */
export function receiverOf(node: Node, method: RegExp): Node | undefined {
  const callee = node.type === 'CallExpression' ? unwrap(node.callee) : undefined;
  return callee?.type === 'MemberExpression' && method.test(nameOf(callee) ?? '') ? callee.object : undefined;
}

/** The list that an expression takes one item from. */
export function pickedFrom(node: Node): Node | undefined {
  if (node.type === 'MemberExpression' && node.computed) return node.object;
  return receiverOf(node, /^(?:find|findLast|at|pop|shift)$/);
}

/** The list that an expression is pushed onto. */
export function pushedOnto(expression: Node): Node | undefined {
  const { parent } = withWrappers(expression);
  return parent && receiverOf(parent, /^(?:push|unshift)$/);
}

/** The call that works on a value: `value.method()` or `call(value)`. */
export function callAround(node: Node): Call | undefined {
  const { parent } = node;
  if (isCall(parent)) return parent;
  return parent?.type === 'MemberExpression' && parent.object === node ? callOf(parent) : undefined;
}
