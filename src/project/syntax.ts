import type { TSESTree } from '@typescript-eslint/utils';
import type { Module, Node } from './module.ts';

export type FunctionNode =
  TSESTree.FunctionDeclaration | TSESTree.FunctionExpression | TSESTree.ArrowFunctionExpression;
export type ClassNode = TSESTree.ClassDeclaration | TSESTree.ClassExpression;

export function isFunction(node: Node): node is FunctionNode {
  return (
    node.type === 'ArrowFunctionExpression' || node.type === 'FunctionDeclaration' || node.type === 'FunctionExpression'
  );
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
  const key = node.type === 'MemberExpression' ? node.property : 'key' in node ? node.key : undefined;
  if (key?.type === 'PrivateIdentifier') return `#${key.name}`;
  return key?.type === 'Identifier' && !node.computed ? key.name : key && literalText(key);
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

/** The call of which this expression is the callee. */
export function callOf(node: Node): TSESTree.CallExpression | undefined {
  const callee = withWrappers(node);
  return callee.parent?.type === 'CallExpression' && callee.parent.callee === callee ? callee.parent : undefined;
}

type Keys = Pick<Module, 'visitorKeys'>;
type Children = Readonly<Record<string, Node | readonly (Node | null)[] | null | undefined>>;

/** Pushes a node's children last to first, and of those only the ones that cover one of the offsets, if given. */
function stackChildren(node: Node, { visitorKeys }: Keys, stack: Node[], offsets?: readonly number[]): void {
  const keys = visitorKeys[node.type] ?? [];
  for (let index = keys.length - 1; index >= 0; index -= 1) {
    const child = (node as unknown as Children)[keys[index] ?? ''];
    if (!child) continue;
    if (!isNodeList(child)) {
      if (!offsets || coversAny(child, offsets)) stack.push(child);
      continue;
    }
    for (let position = child.length - 1; position >= 0; position -= 1) {
      const element = child[position];
      if (element && (!offsets || coversAny(element, offsets))) stack.push(element);
    }
  }
}

const isNodeList: (child: Node | readonly (Node | null)[]) => child is readonly (Node | null)[] = Array.isArray;

/** Visits nodes in source order, without recursion. Returning `false` skips a node's children. */
export function walk(root: Node, module: Keys, visit: (node: Node) => unknown): void {
  walkAt(root, module, undefined, visit);
}

/** Visits only the nodes that cover one of the ascending offsets, so the rest of a file costs nothing. */
export function walkAt(
  root: Node,
  module: Keys,
  offsets: readonly number[] | undefined,
  visit: (node: Node) => unknown,
): void {
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (visit(node) !== false) stackChildren(node, module, pending, offsets);
  }
}

function coversAny({ range }: Node, offsets: readonly number[]): boolean {
  let low = 0;
  let high = offsets.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((offsets[middle] ?? 0) < range[0]) low = middle + 1;
    else high = middle;
  }
  return low < offsets.length && (offsets[low] ?? 0) < range[1];
}

/** Gives each node its `parent`, which only ESLint's own trees have. */
export function linkParents(root: Node, module: Keys): void {
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const first = pending.length;
    stackChildren(node, module, pending);
    for (let index = first; index < pending.length; index += 1) (pending[index] as { parent: Node }).parent = node;
  }
}

/** Where a global pattern matches, within one node or the whole file. */
export function offsetsOf(pattern: RegExp, module: Module, within?: Node): number[] {
  const start = within?.range[0] ?? 0;
  const text = within ? module.text.slice(start, within.range[1]) : module.text;
  const offsets: number[] = [];
  pattern.lastIndex = 0;
  // A match's last character, as `test` gives it without building a result.
  while (pattern.test(text)) offsets.push(start + pattern.lastIndex - 1);
  return offsets;
}

/** The specifier of `= require('…')` or `= await import('…')`. */
export function requiredBy({ init }: TSESTree.VariableDeclarator): string | undefined {
  const value = init && unwrap(init);
  if (value?.type === 'ImportExpression') return literalText(value.source);
  const isRequire = value?.type === 'CallExpression' && nameOf(value.callee) === 'require';
  return isRequire && value.arguments[0] ? literalText(value.arguments[0]) : undefined;
}
