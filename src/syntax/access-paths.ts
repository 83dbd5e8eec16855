// An expression as a variable and the keys that are read from it.
import type { TSESTree } from '@typescript-eslint/utils';
import { bindingOf } from './bindings.ts';
import type { Module, Node } from './module.ts';
import { staticKey, unwrap, withWrappers } from './nodes.ts';

export interface AccessPath {
  /** The name or the pattern that is bound, or an expression that is neither a variable nor a member. */
  readonly root: Node;
  readonly keys: readonly string[];
}

/** `message.params.name` starts at the binding of `message`, and after `const { params } = message`, so does `params.name`. */
export function accessPathOf(expression: Node, module: Module): AccessPath {
  const node = unwrap(expression);
  const key = node.type === 'MemberExpression' && node.object.type !== 'ThisExpression' ? staticKey(node) : undefined;
  if (node.type === 'MemberExpression' && key !== undefined) return extended(accessPathOf(node.object, module), key);
  const binding = bindingOf(node, module);
  return binding ? pathOfBinding(binding, module) : { root: node, keys: [] };
}

function pathOfBinding(binding: Node, module: Module): AccessPath {
  const outer = binding.parent?.type === 'AssignmentPattern' ? binding.parent : binding;
  const { parent } = outer;
  const key = parent?.type === 'Property' ? staticKey(parent) : undefined;
  if (parent?.type === 'Property' && key !== undefined) return extended(pathOfBinding(parent.parent, module), key);
  const source = parent?.type === 'VariableDeclarator' && binding.type === 'ObjectPattern' ? parent.init : undefined;
  // In `const { a } = a`, the source leads back here.
  const isEarlier = source && (bindingOf(rootOf(source), module)?.range[0] ?? -1) < binding.range[0];
  return isEarlier ? accessPathOf(source, module) : { root: binding, keys: [] };
}

function rootOf(expression: Node): Node {
  let node = unwrap(expression);
  while (node.type === 'MemberExpression') node = unwrap(node.object);
  return node;
}

function extended({ root, keys }: AccessPath, key: string): AccessPath {
  return { root, keys: [...keys, key] };
}

/** Whether a node is a name or a pattern that a declaration or a parameter binds, and no expression. */
export function isBinding(node: Node, module: Module): boolean {
  return node.type === 'ArrayPattern' || bindingOf(node, module) === node;
}

/** What a label is held against: the other side of its comparison, or the discriminant of its `case`. */
export function subjectHeldAgainst(label: Node): Node | undefined {
  const outer = withWrappers(label);
  const { parent } = outer;
  if (parent?.type === 'SwitchCase') return parent.test === outer ? unwrap(parent.parent.discriminant) : undefined;
  if (!isEquality(parent)) return undefined;
  return unwrap(parent.left === outer ? parent.right : parent.left);
}

type Equality = TSESTree.BinaryExpression & { operator: '===' | '==' | '!==' | '!=' };

/** `===`, `==` and their negations. */
export function isEquality(node: Node | undefined): node is Equality {
  return node?.type === 'BinaryExpression' && /^[!=]==?$/.test(node.operator);
}
