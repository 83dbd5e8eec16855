import type { TSESTree } from '@typescript-eslint/utils';
import type { Node } from './module.ts';

export type FunctionNode =
  TSESTree.FunctionDeclaration | TSESTree.FunctionExpression | TSESTree.ArrowFunctionExpression;
export type ClassNode = TSESTree.ClassDeclaration | TSESTree.ClassExpression;

export function isFunction(node: Node): node is FunctionNode {
  return (
    node.type === 'ArrowFunctionExpression' || node.type === 'FunctionDeclaration' || node.type === 'FunctionExpression'
  );
}

export function isClass(node: Node): node is ClassNode {
  return node.type === 'ClassDeclaration' || node.type === 'ClassExpression';
}

export function functionAround(node: Node): FunctionNode | undefined {
  let owner = node.parent;
  while (owner && !isFunction(owner)) owner = owner.parent;
  return owner;
}

/** The function around a node, or else the program. */
export function ownerOf(node: Node): Node {
  let owner = node.parent ?? node;
  while (owner.parent && !isFunction(owner)) owner = owner.parent;
  return owner;
}

export function contains(outer: Node, inner: Node): boolean {
  return outer.range[0] <= inner.range[0] && inner.range[1] <= outer.range[1];
}

/** The expression inside a cast, an `await` or the like. */
export function wrappedBy(node: Node): Node | undefined {
  switch (node.type) {
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'TSNonNullExpression':
    case 'TSTypeAssertion':
    case 'TSInstantiationExpression':
    case 'ChainExpression':
      return node.expression;
    case 'AwaitExpression':
      return node.argument;
    case 'SequenceExpression':
      return node.expressions.at(-1);
    default:
      return undefined;
  }
}

export function unwrap(node: Node): Node {
  let current = node;
  for (let inner = wrappedBy(current); inner; inner = wrappedBy(current)) current = inner;
  return current;
}

/** The outermost expression that only wraps this one. */
export function withWrappers(node: Node): Node {
  let current = node;
  while (current.parent && wrappedBy(current.parent) === current) current = current.parent;
  return current;
}

/** The text of a string or number literal, or of a template without gaps. */
export function literalText(node: Node): string | undefined {
  if (node.type === 'Literal') {
    return typeof node.value === 'string' || typeof node.value === 'number' ? String(node.value) : undefined;
  }
  if (node.type !== 'TemplateLiteral' || node.expressions.length > 0) return undefined;
  return node.quasis[0]?.value.cooked ?? undefined;
}

/** The key of a member, property or class element, where it can be read off the syntax. */
export function staticKey(node: Node): string | undefined {
  if (!('computed' in node) || node.type === 'TSEnumMember') return undefined;
  if (node.type !== 'MemberExpression' && !('key' in node)) return undefined;
  const key = node.type === 'MemberExpression' ? node.property : node.key;
  if (key.type === 'PrivateIdentifier') return `#${key.name}`;
  return key.type === 'Identifier' && !node.computed ? key.name : literalText(key);
}

export function propertyNamed(object: TSESTree.ObjectExpression, key: string): TSESTree.Property | undefined {
  for (const property of object.properties) {
    if (property.type === 'Property' && staticKey(property) === key) return property;
  }
  return undefined;
}

/** The text under a key of an object literal. */
export function literalUnder(node: Node, key: string): string | undefined {
  const property = node.type === 'ObjectExpression' ? propertyNamed(node, key) : undefined;
  return property && literalText(unwrap(property.value));
}

/** The last name of `name` or `a.b.name`. */
export function nameOf(node: Node): string | undefined {
  const inner = unwrap(node);
  if (inner.type === 'Identifier') return inner.name;
  return inner.type === 'MemberExpression' ? staticKey(inner) : undefined;
}

/** The trailing names of a member chain, as `beta.messages.create`. */
export function dottedPath(node: Node): string {
  const names: string[] = [];
  for (let current: Node | undefined = unwrap(node); current;) {
    const name = nameOf(current);
    if (name === undefined) break;
    names.push(name);
    current = current.type === 'MemberExpression' ? unwrap(current.object) : undefined;
  }
  return names.reverse().join('.');
}
