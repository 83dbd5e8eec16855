import type { TSESTree } from '@typescript-eslint/utils';
import { variableOf, type Module, type Node } from './module.ts';
import { callOf, isFunction, offsetsOf, staticKey, walkAt, withWrappers, type ClassNode } from './syntax.ts';

type Member = TSESTree.MethodDefinition | TSESTree.PropertyDefinition;

/** The class member that a method or a field's frame belongs to. */
export function classMemberOf(scope: Node): Member | undefined {
  const member = scope.type === 'PropertyDefinition' ? scope : scope.parent;
  if (member?.type === 'MethodDefinition') return member;
  return member?.type === 'PropertyDefinition' ? member : undefined;
}

const thisByOwner = new WeakMap<Node, readonly TSESTree.ThisExpression[]>();

/** Each `this` that means a class's instance, the class itself if `isStatic`, or an object literal. */
export function thisExpressionsOf(owner: Node, module: Module, isStatic = false): readonly TSESTree.ThisExpression[] {
  let all = thisByOwner.get(owner);
  if (!all) {
    const found: TSESTree.ThisExpression[] = [];
    walkAt(owner, module, offsetsOf(/\bthis\b/g, module, owner), (node) => {
      if (node.type === 'ThisExpression') found.push(node);
    });
    thisByOwner.set(owner, (all = found));
  }
  return all.filter((node) => {
    const holder = thisHolderOf(node);
    if (holder?.type === 'Property') return holder.parent === owner;
    return holder?.parent.parent === owner && holder.static === isStatic;
  });
}

/** Each `this.key` of a class or an object literal. Without a key, those whose key is computed. */
export function accessesTo(key: string | undefined, owner: Node, module: Module, isStatic: boolean): Node[] {
  return thisExpressionsOf(owner, module, isStatic)
    .map(({ parent }) => parent)
    .filter((access) => access.type === 'MemberExpression' && staticKey(access) === key);
}

/** The method or field whose `this` a node sees. */
export function thisHolderOf(node: Node): Member | TSESTree.Property | undefined {
  for (let scope = node.parent; scope; scope = scope.parent) {
    if (scope.type === 'PropertyDefinition') return scope;
    if (!isFunction(scope) || scope.type === 'ArrowFunctionExpression') continue;
    return scope.parent.type === 'MethodDefinition' || scope.parent.type === 'Property' ? scope.parent : undefined;
  }
  return undefined;
}

export function constructorOf({ body }: ClassNode): TSESTree.FunctionExpression | undefined {
  for (const member of body.body) {
    if (
      member.type === 'MethodDefinition' &&
      member.kind === 'constructor' &&
      member.value.type === 'FunctionExpression'
    )
      return member.value;
  }
  return undefined;
}

/** Each key of a class, with the node that introduces it. */
export function membersOf(node: ClassNode, module: Module, isStatic: boolean): Map<string, Node> {
  const members = new Map<string, Node>();
  for (const { parent } of thisExpressionsOf(node, module, isStatic)) {
    const key = isAssigned(parent) ? staticKey(parent) : undefined;
    if (key !== undefined && !members.has(key)) members.set(key, parent);
  }
  for (const parameter of isStatic ? [] : (constructorOf(node)?.params ?? [])) {
    if (parameter.type !== 'TSParameterProperty') continue;
    const name = parameter.parameter.type === 'AssignmentPattern' ? parameter.parameter.left : parameter.parameter;
    members.set(name.name, parameter);
  }
  for (const member of node.body.body) {
    if (member.type !== 'MethodDefinition' && member.type !== 'PropertyDefinition') continue;
    const key = staticKey(member);
    const isReadable =
      member.type === 'PropertyDefinition' ? !member.declare : member.kind === 'method' || member.kind === 'get';
    if (key !== undefined && member.static === isStatic && isReadable) members.set(key, member);
  }
  return members;
}

function isAssigned(access: Node): boolean {
  const { parent } = access;
  return parent?.type === 'UpdateExpression' || (parent?.type === 'AssignmentExpression' && parent.left === access);
}

/** The assignments to `this.key` within a class. */
export function assignmentsTo(key: string, node: ClassNode, module: Module, isStatic: boolean): Node[] {
  return thisExpressionsOf(node, module, isStatic).flatMap(({ parent }) =>
    isAssigned(parent) && staticKey(parent) === key ? (parent.parent ?? []) : [],
  );
}

/** The calls of a method on the variable that holds a new instance, and whether no other code can have the instance. */
export function callsOnInstance(
  creation: Node,
  method: string | undefined,
  module: Module,
): { calls: TSESTree.CallExpression[]; isConfined: boolean } {
  const { parent } = withWrappers(creation);
  if (parent?.type !== 'VariableDeclarator' || parent.id.type !== 'Identifier') return { calls: [], isConfined: false };
  const mentions = variableOf(module, parent.id)?.references.filter(({ identifier }) => identifier !== parent.id) ?? [];
  const accesses = mentions
    .map(({ identifier }) => withWrappers(identifier).parent)
    .filter((node) => node?.type === 'MemberExpression');
  const named = accesses.filter((access) => (staticKey(access) ?? method) === method);
  const calls = named.flatMap((access) => callOf(access) ?? []);
  const isExported = parent.parent.parent.type === 'ExportNamedDeclaration';
  return { calls, isConfined: !isExported && accesses.length === mentions.length && calls.length === named.length };
}
