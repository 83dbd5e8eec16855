// Chains of members, told from syntax alone.
import type { TSESTree } from '@typescript-eslint/utils';
import { variableOf, type Module, type Node } from './module.ts';
import { staticKey, unwrap } from './nodes.ts';

/** Whether two expressions are one variable with the same keys after it, as `tool.schema` is in two places. */
export function isSameAccess(first: Node, second: Node, module: Module): boolean {
  const [a, b] = [unwrap(first), unwrap(second)];
  if (a.type === 'Identifier' && b.type === 'Identifier') {
    return a.name === b.name && variableOf(module, a) === variableOf(module, b);
  }
  if (a.type === 'Literal' && b.type === 'Literal') return a.raw === b.raw;
  if (a.type === 'BinaryExpression' && b.type === 'BinaryExpression') {
    return a.operator === b.operator && isSameAccess(a.left, b.left, module) && isSameAccess(a.right, b.right, module);
  }
  if (a.type === 'ThisExpression') return b.type === 'ThisExpression';
  if (a.type !== 'MemberExpression' || b.type !== 'MemberExpression') return false;
  const key = staticKey(a);
  const isSameKey = key === staticKey(b) && (key !== undefined || isSameAccess(a.property, b.property, module));
  return isSameKey && isSameAccess(a.object, b.object, module);
}

/** The variable that gives a member or a property its computed key. A name stands for itself. */
export function keyNameOf(access: Node): TSESTree.Identifier | undefined {
  if (access.type === 'Identifier') return access;
  const key = access.type === 'MemberExpression' ? access.property : access.type === 'Property' && access.key;
  const name = key && staticKey(access) === undefined ? unwrap(key) : undefined;
  return name?.type === 'Identifier' ? name : undefined;
}
