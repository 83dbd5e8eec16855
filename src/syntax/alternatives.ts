// The expressions that a function, a `?:` or a spread may come to.
import { jumpsOutOf } from './jumps.ts';
import type { Module, Node } from './module.ts';
import { unwrap, type FunctionNode } from './nodes.ts';

/** The expressions that a function returns, as they are written. A bare `return` stands for itself. */
export function returnedIn({ body }: FunctionNode, module: Module): Node[] {
  if (body.type !== 'BlockStatement') return [body];
  return [...jumpsOutOf(body, module)].flatMap((jump) =>
    jump.type === 'ReturnStatement' ? (jump.argument ?? jump) : [],
  );
}

/** The same, with each branch of a `?:` by itself. */
export function resultsOf(owner: FunctionNode, module: Module): Node[] {
  return returnedIn(owner, module).flatMap(branchesOf);
}

export function branchesOf(expression: Node): Node[] {
  const node = unwrap(expression);
  const isChoice = node.type === 'ConditionalExpression' && !isEmptyLiteral(node);
  return isChoice ? [node.consequent, node.alternate].flatMap(branchesOf) : [node];
}

/** The properties that are written out in what is spread, and the expressions that are not. */
export function spreadPartsOf(source: Node): Node[] {
  const node = unwrap(source);
  if (node.type === 'ConditionalExpression') return [node.consequent, node.alternate].flatMap(spreadPartsOf);
  if (node.type === 'LogicalExpression' && node.operator === '&&') return spreadPartsOf(node.right);
  if (node.type !== 'ObjectExpression') return [node];
  return node.properties.flatMap((one) => (one.type === 'Property' ? one : spreadPartsOf(one.argument)));
}

export function isEmptyLiteral(expression: Node): boolean {
  const node = unwrap(expression);
  if (node.type === 'ConditionalExpression') return isEmptyLiteral(node.consequent) && isEmptyLiteral(node.alternate);
  if (node.type === 'ArrayExpression') return node.elements.length === 0;
  return node.type === 'ObjectExpression' && node.properties.length === 0;
}
