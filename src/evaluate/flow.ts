import type { TSESTree } from '@typescript-eslint/utils';
import { variableOf, type Module, type Node, type Place, type Variable } from '../project/module.ts';
import {
  callOf,
  isFunction,
  nameOf,
  staticKey,
  unwrap,
  withWrappers,
  wrappedBy,
  type FunctionNode,
} from '../project/syntax.ts';
import { thisExpressionsOf, thisHolderOf } from './classes.ts';
import { callersOf } from './contexts.ts';
import { usesAsArgument, usesAsReceiver } from './flow-calls.ts';
import type { Call, Evaluation, Frame } from './frame.ts';
import { descend } from './limits.ts';

interface UseBase extends Place {
  /** It may be another value that is used there, as with one item of a list. */
  readonly loose?: boolean;
  /** The calls that carry the value to the use, outermost first. */
  readonly via?: readonly { readonly call: Call; readonly module: Module; readonly callee: FunctionNode }[];
  /** The function that returns the value on its way to the use. */
  readonly returnedBy?: Node;
}

/** A look inside the value, at one key or at any. What is done with that part is worked out only on demand. */
export interface PartUse extends UseBase {
  readonly kind: 'part';
  readonly key: string | undefined;
  readonly next: () => readonly Use[];
}

/**
 * - `write`: `node` is an assignment, update or `delete` of one of its members, or a call that changes it.
 * - `escape`: `node` is a call of unknown code that receives it.
 * - `read`: `node` is an expression that holds it, and whose parent leaves it as it is.
 */
export interface DirectUse extends UseBase {
  readonly kind: 'write' | 'escape' | 'read';
}

export type Use = PartUse | DirectUse;

/** A file and the evaluation that its uses are remembered in. */
export type Source = Pick<Frame, 'module' | 'evaluation'>;

export const NO_USES: readonly Use[] = [];

export function partUse(node: Node, { module }: Source, key: string | undefined, find: () => readonly Use[]): PartUse {
  let uses: readonly Use[] | undefined;
  let isFinding = false;
  const next = (): readonly Use[] => {
    if (uses || isFinding) return uses ?? NO_USES;
    isFinding = true;
    return (uses = descend(find) ?? [{ kind: 'escape', node, module }]);
  };
  return { kind: 'part', node, module, key, next };
}

/** Marks uses, and all that is later found inside them. */
export function marked(uses: readonly Use[], mark: (use: Use) => Partial<UseBase>): readonly Use[] {
  return uses.map((use) => {
    if (use.kind !== 'part') return { ...use, ...mark(use) };
    let inner: readonly Use[] | undefined;
    return { ...use, next: () => (inner ??= marked(use.next(), mark)) };
  });
}

export function union(lists: readonly (readonly Use[])[]): readonly Use[] {
  const filled = lists.filter((list) => list.length > 0);
  return filled.length < 2 ? (filled[0] ?? NO_USES) : [...new Set(filled.flat())];
}

const narrowed = new WeakMap<readonly Use[], Map<string | undefined, readonly Use[]>>();

/** The uses of what a container holds under a key, or under an unknown one. */
export function narrow(uses: readonly Use[], key: string | undefined): readonly Use[] {
  if (uses.length === 0) return uses;
  let byKey = narrowed.get(uses);
  if (!byKey) narrowed.set(uses, (byKey = new Map<string | undefined, readonly Use[]>()));
  let result = byKey.get(key);
  if (!result) {
    result = union(
      uses.map((use) => {
        if (use.kind !== 'part') return use.kind === 'escape' ? [use] : NO_USES;
        if (use.key !== undefined && key !== undefined) return use.key === key ? use.next() : NO_USES;
        return loosened(use.next());
      }),
    );
    byKey.set(key, result);
  }
  return result;
}

const looseTwins = new WeakMap<readonly Use[], readonly Use[]>();

export function loosened(uses: readonly Use[]): readonly Use[] {
  let twin = looseTwins.get(uses);
  if (!twin) {
    twin = marked(uses, () => ({ loose: true }));
    looseTwins.set(uses, twin).set(twin, twin);
  }
  return twin;
}

/** The uses of a value whose contents are copied into another: all that reaches inside the copy reaches them too. */
export function copiedInto(node: Node, source: Source, copy: () => readonly Use[]): readonly Use[] {
  return [partUse(node, source, undefined, () => narrow(copy(), undefined))];
}

let cycles = 0;

function remembered(key: object, place: Place, evaluation: Evaluation, find: () => readonly Use[]): readonly Use[] {
  const { uses } = evaluation;
  if (uses.has(key)) {
    const known = uses.get(key);
    if (!known) cycles += 1;
    return known ?? NO_USES;
  }
  uses.set(key, undefined);
  const before = cycles;
  const found = (evaluation.spend(cycles > 0 ? 1 : 0) ? descend(find) : undefined) ?? [{ kind: 'escape', ...place }];
  // What was found while a cycle was cut short may lack that cycle's uses.
  if (cycles === before) uses.set(key, found);
  else uses.delete(key);
  return found;
}

/** Everything that the program may do with the value of an expression, as far as it can be followed. */
export function usesOf(node: Node, source: Source): readonly Use[] {
  const { parent } = node;
  // The usual case by far: a literal inside a literal that nothing looks into.
  if (
    parent?.type === 'Property' &&
    parent.parent.type === 'ObjectExpression' &&
    source.evaluation.uses.get(parent.parent) === NO_USES
  ) {
    if (!usesThis(node)) {
      source.evaluation.uses.set(node, NO_USES);
      return NO_USES;
    }
  }
  return remembered(node, { node, module: source.module }, source.evaluation, () => {
    const outer = follow(node, source);
    if (!usesThis(node)) return outer;
    return union([outer, ...thisExpressionsOf(node, source.module).map((self) => usesOf(self, source))]);
  });
}

function usesThis(node: Node): boolean {
  return (
    node.type === 'ObjectExpression' &&
    node.properties.some((one) => one.type === 'Property' && one.value.type === 'FunctionExpression')
  );
}

function follow(node: Node, source: Source): readonly Use[] {
  const { parent } = node;
  const { module } = source;
  const read: readonly Use[] = [{ kind: 'read', node, module }];
  if (!parent) return read;
  if (wrappedBy(parent) === node) return usesOf(parent, source);
  switch (parent.type) {
    case 'ConditionalExpression':
      return parent.test === node ? read : usesOf(parent, source);
    case 'LogicalExpression':
      return parent.operator === '&&' && parent.left === node ? read : usesOf(parent, source);
    case 'MemberExpression':
      return parent.object === node ? usesOfMember(parent, source) : read;
    case 'Property':
      if (parent.value !== node || parent.parent.type !== 'ObjectExpression') return read;
      return narrow(usesOf(parent.parent, source), staticKey(parent));
    case 'ArrayExpression':
      return narrow(usesOf(parent, source), undefined);
    case 'SpreadElement': {
      const target = parent.parent;
      if (target.type === 'ObjectExpression')
        return usesOf(target, source).flatMap((use) => intoCopy(use, parent, source));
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

/** A use of an object's copy, as a use of the original: only what goes below the top level counts. */
function intoCopy(use: Use, spread: Node, source: Source): readonly Use[] {
  if (use.kind === 'part') return loosened([use]);
  return use.kind === 'escape' ? [partUse(spread, source, undefined, () => [use])] : NO_USES;
}

function usesOfMember(member: TSESTree.MemberExpression, source: Source): readonly Use[] {
  const { module } = source;
  const outer = withWrappers(member);
  const { parent } = outer;
  const key = staticKey(member);
  const part = partUse(member, source, key, () => usesOf(member, source));
  const call = callOf(member);
  if (call) return usesAsReceiver(call, key, source) ?? [part];
  if (parent?.type === 'AssignmentExpression' && parent.left === outer)
    return [{ kind: 'write', node: parent, module }];
  if (parent?.type === 'UpdateExpression' || (parent?.type === 'UnaryExpression' && parent.operator === 'delete')) {
    return [{ kind: 'write', node: parent, module }];
  }
  const isPatternTarget =
    parent?.type === 'ArrayPattern' || (parent?.type === 'Property' && parent.parent.type === 'ObjectPattern');
  return isPatternTarget ? [{ kind: 'write', node: member, module }] : [part];
}

/** The uses of whatever is bound or assigned to a pattern, a name or a member. */
export function usesOfPattern(target: Node, source: Source): readonly Use[] {
  const pattern = unwrap(target);
  const inner = (node: Node): readonly Use[] => usesOfPattern(node, source);
  switch (pattern.type) {
    case 'Identifier': {
      const variable = variableOf(source.module, pattern);
      return variable ? usesOfVariable(variable, source) : NO_USES;
    }
    case 'MemberExpression': {
      const holder = pattern.object.type === 'ThisExpression' ? thisHolderOf(pattern) : undefined;
      if (!holder) return narrow(descend(() => inner(pattern.object)) ?? NO_USES, staticKey(pattern));
      if (holder.type === 'Property') return narrow(usesOf(holder.parent, source), staticKey(pattern));
      return usesOfField(holder.parent.parent, staticKey(pattern), holder.static, source);
    }
    case 'VariableDeclaration':
      return union(pattern.declarations.map(({ id }) => inner(id)));
    case 'AssignmentPattern':
      return inner(pattern.left);
    case 'TSParameterProperty': {
      const name = nameOf(pattern.parameter.type === 'AssignmentPattern' ? pattern.parameter.left : pattern.parameter);
      const owner = pattern.parent.parent?.parent?.parent;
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

export function usesOfVariable(variable: Variable, source: Source): readonly Use[] {
  const node = variable.identifiers[0] ?? source.module.ast;
  return remembered(variable, { node, module: source.module }, source.evaluation, () => {
    const uses = union(variable.references.map((one) => (one.isRead() ? usesOf(one.identifier, source) : NO_USES)));
    // After a reassignment, the name may stand for another value.
    return variable.references.filter((one) => one.isWrite()).length > 1 ? loosened(uses) : uses;
  });
}

/** The uses of a field through `this`. */
export function usesOfField(owner: Node, key: string | undefined, isStatic: boolean, source: Source): readonly Use[] {
  const accesses = thisExpressionsOf(owner, source.module, isStatic).map(({ parent }) => parent);
  return union(
    accesses.map((access) =>
      access.type === 'MemberExpression' && staticKey(access) === key ? usesOf(access, source) : NO_USES,
    ),
  );
}

/** The uses of a returned value, at the calls in its file. */
function usesOfResult(node: Node, source: Source): readonly Use[] {
  let owner = node.parent;
  while (owner && !isFunction(owner)) owner = owner.parent;
  if (!owner) return NO_USES;
  const returnedBy = owner;
  const uses = callersOf(owner, source.module).calls.map((call) => {
    const isCallback = call.arguments.length > 0 && /^(?:map|flatMap)$/.test(nameOf(call.callee) ?? '');
    return isCallback ? narrow(usesOf(call, source), undefined) : usesOf(call, source);
  });
  return marked(union(uses), () => ({ loose: true, returnedBy }));
}
