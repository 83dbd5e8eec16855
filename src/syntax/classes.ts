import type { TSESTree } from '@typescript-eslint/utils';
import { appendTo, getOrCreate } from '../util/maps.ts';
import { callOf } from './calls.ts';
import { variableOf, type Module, type Node } from './module.ts';
import { isFunction, staticKey, withWrappers, type ClassNode } from './nodes.ts';
import { offsetsOf, walkAt } from './walk.ts';

type Member = TSESTree.MethodDefinition | TSESTree.PropertyDefinition;

/** The class member that a method or a field's frame belongs to. */
export function classMemberOf(scope: Node): Member | undefined {
  const member = scope.type === 'PropertyDefinition' ? scope : scope.parent;
  if (member?.type === 'MethodDefinition') return member;
  return member?.type === 'PropertyDefinition' ? member : undefined;
}

const instanceThis = new WeakMap<Node, readonly TSESTree.ThisExpression[]>();
const staticThis = new WeakMap<Node, readonly TSESTree.ThisExpression[]>();

/** Each `this` that means a class's instance, the class itself if `isStatic`, or an object literal. */
export function thisExpressionsOf(owner: Node, module: Module, isStatic = false): readonly TSESTree.ThisExpression[] {
  const meansOwner = (node: Node): boolean => {
    const holder = thisHolderOf(node);
    if (holder?.type === 'Property') return holder.parent === owner;
    return holder?.parent.parent === owner && holder.static === isStatic;
  };
  return getOrCreate(isStatic ? staticThis : instanceThis, owner, () => {
    const found: TSESTree.ThisExpression[] = [];
    walkAt(owner, module, offsetsOf(/\bthis\b/g, module, owner), (node) => {
      if (node.type === 'ThisExpression' && meansOwner(node)) found.push(node);
    });
    return found;
  });
}

/** Where a file names a class: by its own name, or by that of the variable that it initialises. */
export function mentionsOfClass(owner: Node, module: Module): Node[] {
  const declaration = owner.type === 'ClassExpression' ? withWrappers(owner).parent : owner;
  const isNamed = declaration?.type === 'ClassDeclaration' || declaration?.type === 'VariableDeclarator';
  const variables = isNamed ? module.scopes.getDeclaredVariables(declaration) : [];
  return variables.flatMap(({ references }) => references.flatMap((one) => (one.isRead() ? one.identifier : [])));
}

const instanceAccesses = new WeakMap<Node, Map<string | undefined, Node[]>>();
const staticAccesses = new WeakMap<Node, Map<string | undefined, Node[]>>();

/** Each `this.key` of a class or an object literal, and each `Class.key`. Without a key, the computed ones. */
export function accessesTo(key: string | undefined, owner: Node, module: Module, isStatic: boolean): Node[] {
  const index = (): Map<string | undefined, Node[]> => {
    const byKey = new Map<string | undefined, Node[]>();
    for (const holder of [
      ...thisExpressionsOf(owner, module, isStatic),
      ...(isStatic ? mentionsOfClass(owner, module) : []),
    ]) {
      const outer = withWrappers(holder);
      const access = outer.parent;
      if (access?.type === 'MemberExpression' && access.object === outer) appendTo(byKey, staticKey(access), access);
    }
    return byKey;
  };
  return [...(getOrCreate(isStatic ? staticAccesses : instanceAccesses, owner, index).get(key) ?? [])];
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
    ) {
      return member.value;
    }
  }
  return undefined;
}

/** The name that `constructor(private name = …)` declares. */
export function nameOfParameter({ parameter }: TSESTree.TSParameterProperty): TSESTree.Identifier {
  return parameter.type === 'AssignmentPattern' ? parameter.left : parameter;
}

/** Each key of a class, with the node that introduces it. */
export function membersOf(node: ClassNode, module: Module, isStatic: boolean): Map<string, Node> {
  const members = new Map<string, Node>();
  for (const { parent } of thisExpressionsOf(node, module, isStatic)) {
    const key = isAssigned(parent) ? staticKey(parent) : undefined;
    if (key !== undefined && !members.has(key)) members.set(key, parent);
  }
  for (const parameter of isStatic ? [] : (constructorOf(node)?.params ?? [])) {
    if (parameter.type === 'TSParameterProperty') members.set(nameOfParameter(parameter).name, parameter);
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
  return accessesTo(key, node, module, isStatic).flatMap((access) => (isAssigned(access) ? (access.parent ?? []) : []));
}

/** The calls of a method on the variable or field that holds a new instance, and whether no other code can have the instance. */
export function callsOnInstance(
  creation: Node,
  method: string | undefined,
  module: Module,
): { calls: TSESTree.CallExpression[]; isConfined: boolean } {
  const { parent } = withWrappers(creation);
  const name = parent?.type === 'VariableDeclarator' && parent.id.type === 'Identifier' ? parent.id : undefined;
  const references = name && variableOf(module, name)?.references.map(({ identifier }) => identifier);
  const isChained = parent?.type === 'MemberExpression';
  const mentions =
    references?.filter((one) => one !== name) ?? (isChained ? [creation] : accessesToFieldOf(creation, module));
  const accesses = mentions
    .map((mention) => withWrappers(mention).parent)
    .filter((node) => node?.type === 'MemberExpression');
  const named = accesses.filter((access) => (staticKey(access) ?? method) === method);
  const calls = named.flatMap((access) => callOf(access) ?? []);
  const isLocal = name !== undefined && parent?.parent?.parent?.type !== 'ExportNamedDeclaration';
  return { calls, isConfined: isLocal && accesses.length === mentions.length && calls.length === named.length };
}

/** The calls of a method on the instances that its file creates. */
export function callsOnInstancesOf(method: Node, module: Module): TSESTree.CallExpression[] {
  const member = classMemberOf(method);
  return (member && !member.static ? mentionsOfClass(member.parent.parent, module) : []).flatMap(({ parent }) =>
    member && parent?.type === 'NewExpression' ? callsOnInstance(parent, staticKey(member), module).calls : [],
  );
}

/** The accesses to the field that a value is stored in, unless that is ever given another. */
function accessesToFieldOf(value: Node, module: Module): Node[] {
  const { parent } = withWrappers(value);
  const field = parent?.type === 'AssignmentExpression' ? parent.left : parent;
  const isOwn =
    field?.type === 'PropertyDefinition' ||
    (field?.type === 'MemberExpression' && field.object.type === 'ThisExpression');
  const holder = isOwn ? thisHolderOf(value) : undefined;
  if (!field || !holder || holder.type === 'Property') return [];
  const accesses = accessesTo(staticKey(field), holder.parent.parent, module, holder.static).filter(
    (one) => one !== field,
  );
  return accesses.some(isAssigned) ? [] : accesses;
}

function isThisOrClass(node: Node, module: Module): boolean {
  return node.type === 'Identifier'
    ? variableOf(module, node)?.defs[0]?.node.type === 'ClassDeclaration'
    : node.type === 'ThisExpression';
}

const keysSetFromOutside = new WeakMap<Module, Set<string | undefined>>();

/** Whether a file assigns to a key on anything but `this` or a class, which may be an instance of one of its classes. */
export function isSetFromOutside(key: string, module: Module): boolean {
  const find = (): Set<string | undefined> => {
    const keys = new Set<string | undefined>();
    walkAt(module.ast, module, offsetsOf(/(?<!\bthis)\.[\w$]+\s*=(?![=>])/g, module), (node) => {
      const target = node.type === 'AssignmentExpression' ? node.left : undefined;
      if (target?.type === 'MemberExpression' && !isThisOrClass(target.object, module)) keys.add(staticKey(target));
    });
    return keys;
  };
  return getOrCreate(keysSetFromOutside, module, find).has(key);
}
