import type { TSESTree } from '@typescript-eslint/utils';
import { callOf } from '../../syntax/calls.ts';
import { nameOfParameter, thisExpressionsOf, thisHolderOf } from '../../syntax/classes.ts';
import { isExports } from '../../syntax/imports.ts';
import { variableOf, type Node } from '../../syntax/module.ts';
import { staticKey, unwrap, withWrappers, wrappedBy } from '../../syntax/nodes.ts';
import { usesAsArgument, usesAsReceiver } from './flow-calls.ts';
import { usesOfExports, usesOfField, usesOfHolder, usesOfResult, usesOfVariable } from './flow-holders.ts';
import { Search } from './search.ts';
import { copiedInto, directUse, loosened, narrow, NO_USES, partUse, union, type Source, type Use } from './uses.ts';

const NESTED_LEVELS = 8;

export function remembered(
  key: object,
  node: Node,
  { module, evaluation }: Source,
  find: () => readonly Use[],
): readonly Use[] {
  let search = evaluation.searches.byKey.get(key);
  if (!search) evaluation.searches.byKey.set(key, (search = new Search()));
  return search.run({ node, module, evaluation }, find);
}

/** Everything that the program may do with the value of an expression, as far as it can be followed. */
export function usesOf(node: Node, source: Source): readonly Use[] {
  if (isInUnusedLiteral(node, source)) return NO_USES;
  return remembered(node, node, source, () => {
    const outer = follow(node, source);
    if (!usesThis(node)) return outer;
    return union([outer, ...thisExpressionsOf(node, source.module).map((self) => usesOf(self, source))]);
  });
}

/** The usual case by far, which needs no search: a literal inside one with which nothing is done. */
function isInUnusedLiteral(node: Node, { evaluation }: Source): boolean {
  let inner = node;
  for (let level = 0; level < NESTED_LEVELS && !usesThis(inner); level += 1) {
    const { parent } = inner;
    const outer = parent?.type === 'Property' && parent.value === inner ? parent.parent : parent;
    if (outer?.type !== 'ObjectExpression' && outer?.type !== 'ArrayExpression') return false;
    const search = evaluation.searches.byKey.get(outer);
    if (search) return search.foundNothingInside;
    inner = outer;
  }
  return false;
}

function usesThis(node: Node): boolean {
  return (
    node.type === 'ObjectExpression' &&
    node.properties.some((one) => one.type === 'Property' && one.value.type === 'FunctionExpression')
  );
}

function follow(node: Node, source: Source): readonly Use[] {
  const { parent } = node;
  const read: readonly Use[] = [directUse('read', node, source)];
  if (!parent) return read;
  if (wrappedBy(parent) === node) return usesOf(parent, source);
  switch (parent.type) {
    case 'ConditionalExpression':
      return parent.test === node ? read : usesOfAlternative(node, parent, source);
    case 'LogicalExpression':
      return parent.operator === '&&' && parent.left === node ? read : usesOfAlternative(node, parent, source);
    case 'MemberExpression':
      return parent.object === node ? usesOfMember(parent, source) : read;
    case 'Property':
      if (parent.value !== node || parent.parent.type !== 'ObjectExpression') return read;
      return usesOfProperty(parent, parent.parent, source);
    case 'ObjectExpression':
      return node.type === 'Property' ? usesOf(node.value, source) : read;
    case 'ArrayExpression':
      return narrow(usesOf(parent, source), undefined);
    case 'SpreadElement': {
      const target = parent.parent;
      if (target.type === 'ObjectExpression') {
        return usesOf(target, source).flatMap((use) => intoCopy(use, parent, source));
      }
      if (target.type === 'ArrayExpression') return copiedInto(parent, source, () => usesOf(target, source));
      return [partUse(parent, source, undefined, () => usesAsArgument(parent, target, source))];
    }
    case 'VariableDeclarator':
      return parent.init === node ? usesOfPattern(parent.id, source) : NO_USES;
    case 'AssignmentPattern':
      return parent.right === node ? usesOfPattern(parent.left, source) : NO_USES;
    case 'AssignmentExpression':
      return parent.right === node ? union([usesOfPattern(parent.left, source), usesOf(parent, source)]) : NO_USES;
    case 'PropertyDefinition':
      return usesOfField(parent.parent.parent, staticKey(parent), parent.static, source);
    case 'ForOfStatement':
      return parent.right === node
        ? [partUse(parent, source, undefined, () => usesOfPattern(parent.left, source))]
        : NO_USES;
    case 'CallExpression':
    case 'NewExpression':
      return parent.callee === node ? read : usesAsArgument(node, parent, source);
    case 'ReturnStatement':
    case 'ArrowFunctionExpression':
      return union([read, usesOfResult(node, source)]);
    case 'ExpressionStatement':
      return NO_USES;
    default:
      return read;
  }
}

function usesOfProperty(
  property: TSESTree.Property,
  object: TSESTree.ObjectExpression,
  source: Source,
): readonly Use[] {
  const key = staticKey(property);
  const uses = narrow(usesOf(object, source), key);
  if (!uses.some(({ kind }) => kind === 'write' || kind === 'part')) return uses;
  const mayOverride = (other: Node): boolean => other.range[0] > property.range[0] && (staticKey(other) ?? key) === key;
  return object.properties.some(mayOverride) ? loosened(uses) : uses;
}

/** A literal exists only if its branch is taken. Anything else may exist while the other branch is used. */
function usesOfAlternative(node: Node, parent: Node, source: Source): readonly Use[] {
  const { type } = unwrap(node);
  const uses = usesOf(parent, source);
  return type === 'ObjectExpression' || type === 'ArrayExpression' ? uses : loosened(uses);
}

/** A use of an object's copy, as a use of the original: only what goes below the top level counts. */
function intoCopy(use: Use, spread: Node, source: Source): readonly Use[] {
  if (use.kind === 'part') return loosened([use]);
  return use.kind === 'escape' ? [partUse(spread, source, undefined, () => [use])] : NO_USES;
}

function usesOfMember(member: TSESTree.MemberExpression, source: Source): readonly Use[] {
  const outer = withWrappers(member);
  const { parent } = outer;
  const key = staticKey(member);
  const part = partUse(member, source, key, () => usesOf(member, source));
  const call = callOf(member);
  // `add` and `set` are as often the methods of a registry of the project's own.
  if (call) {
    return [...(usesAsReceiver(call, key, source) ?? [part]), ...(key === 'add' || key === 'set' ? [part] : [])];
  }
  if (parent?.type === 'AssignmentExpression' && parent.left === outer) {
    // `(schema.properties ??= {})` gives what is there.
    const given = /^(?:\|\||\?\?|&&)=$/.test(parent.operator)
      ? [partUse(member, source, key, () => usesOf(parent, source))]
      : [];
    return [directUse('write', parent, source), ...given];
  }
  if (parent?.type === 'UpdateExpression' || (parent?.type === 'UnaryExpression' && parent.operator === 'delete')) {
    return [directUse('write', parent, source)];
  }
  const isPatternTarget =
    parent?.type === 'ArrayPattern' || (parent?.type === 'Property' && parent.parent.type === 'ObjectPattern');
  return isPatternTarget ? [directUse('write', member, source)] : [part];
}

/** The uses of whatever is bound or assigned to a pattern, a name or a member. */
export function usesOfPattern(target: Node, source: Source): readonly Use[] {
  const pattern = unwrap(target);
  const inner = (node: Node): readonly Use[] => usesOfPattern(node, source);
  if (isExports(pattern)) return usesOfExports(source);
  switch (pattern.type) {
    case 'Identifier': {
      const variable = variableOf(source.module, pattern);
      return variable ? usesOfVariable(variable, source) : NO_USES;
    }
    case 'MemberExpression': {
      const holder = pattern.object.type === 'ThisExpression' ? thisHolderOf(pattern) : undefined;
      if (!holder) return narrow(usesOfHolder(pattern.object, source), staticKey(pattern));
      if (holder.type === 'Property') return narrow(usesOf(holder.parent, source), staticKey(pattern));
      return usesOfField(holder.parent.parent, staticKey(pattern), holder.static, source);
    }
    case 'VariableDeclaration':
      return union(pattern.declarations.map(({ id }) => inner(id)));
    case 'AssignmentPattern':
      return inner(pattern.left);
    case 'TSParameterProperty': {
      const { name } = nameOfParameter(pattern);
      const owner = pattern.parent.parent.parent?.parent;
      return union([inner(pattern.parameter), owner ? usesOfField(owner, name, false, source) : NO_USES]);
    }
    case 'RestElement':
      return copiedInto(pattern, source, () => inner(pattern.argument));
    case 'ObjectPattern':
      return pattern.properties.flatMap((one) =>
        one.type === 'Property' ? partUse(one, source, staticKey(one), () => inner(one.value)) : inner(one),
      );
    case 'ArrayPattern':
      return pattern.elements.flatMap((one, index) => {
        if (!one) return NO_USES;
        return one.type === 'RestElement' ? inner(one) : partUse(one, source, String(index), () => inner(one));
      });
    default:
      return NO_USES;
  }
}
