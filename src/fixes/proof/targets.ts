// Where a value goes once it is given to a name, a pattern, a member or a class.
import { isBuiltin } from 'node:module';
import type { TSESTree } from '@typescript-eslint/utils';
import { candidatesOf, unknown, valueOf, type SingleValue } from '../../evaluate/index.ts';
import { valuesOf } from '../../syntax/bindings.ts';
import { callOf } from '../../syntax/calls.ts';
import { nameOfParameter, thisExpressionsOf, thisHolderOf } from '../../syntax/classes.ts';
import { isExports } from '../../syntax/imports.ts';
import { variableOf, type Node, type Place } from '../../syntax/module.ts';
import { isClass, staticKey, unwrap, type ClassNode } from '../../syntax/nodes.ts';
import { collectAt, offsetsOf, walkAt } from '../../syntax/walk.ts';
import { getOrCreate } from '../../util/maps.ts';
import { behind, STEP, type Holding, type Path, type Tracer } from './holding.ts';

export function followTarget(holding: Holding): void {
  const { module, path } = holding;
  const target = unwrap(holding.node);
  const give = (inner: Node, rest: Path | undefined): void => holding.pass(inner, rest, 'target');
  if (isExports(target)) return holding.pass(module.ast, path, 'commonJs');
  switch (target.type) {
    case 'Identifier':
      return followName(holding, target);
    case 'MemberExpression':
      return store(holding, target.object, [staticKey(target) ?? STEP.any, ...path]);
    case 'VariableDeclaration':
      for (const { id } of target.declarations) give(id, path);
      return;
    case 'AssignmentPattern':
      return give(target.left, path);
    case 'RestElement':
      return give(target.argument, path);
    case 'TSParameterProperty':
      give(target.parameter, path);
      return holding.pass(target.parent.parent.parent ?? target, [nameOfParameter(target).name, ...path]);
    case 'ObjectPattern': {
      const isTaken = target.properties.some((one) => staticKey(one) === path[0]);
      for (const one of target.properties) {
        if (one.type === 'Property') give(one.value, holding.under(staticKey(one)));
        else if (!isTaken) give(one, path);
      }
      return;
    }
    case 'ArrayPattern':
      for (const [index, one] of target.elements.entries()) {
        if (one?.type === 'RestElement') give(one, behind(STEP.item, holding.inItems()));
        else if (one) give(one, path[0] === STEP.mapped ? holding.inItems() : holding.under(String(index)));
      }
      return;
    default:
      return holding.escape();
  }
}

function followName(holding: Holding, name: TSESTree.Identifier): void {
  const { module, path, tracer } = holding;
  const variable = variableOf(module, name);
  const [definition] = variable?.defs ?? [];
  if (!variable || !definition) return holding.escape('it is stored in a global');
  if (definition.name !== name) holding.pass(definition.name, path, 'target');
  for (const reference of variable.references) {
    const { identifier } = reference;
    const { parent } = identifier;
    // A table or a namespace may have thousands of readers, each of another key.
    const isOfOtherKey =
      parent.type === 'MemberExpression' &&
      parent.object === identifier &&
      !callOf(parent) &&
      !holding.mayHave(staticKey(parent));
    if (reference.isRead() && !isOfOtherKey) holding.pass(identifier, path);
  }
  if (definition.type === 'Parameter') return;
  const statement = definition.node.type === 'VariableDeclarator' ? definition.node.parent : definition.node;
  if (statement.parent.type === 'ExportNamedDeclaration') {
    if (statement.parent.parent.type === 'Program') holding.pass(module.ast, [name.name, ...path], 'exports');
    else holding.escape('a namespace exports it');
  } else if (statement.parent.type === 'Program') {
    const file = tracer.importers.scriptSharing(name.name, module);
    if (file !== undefined) tracer.giveUp({ reason: 'another script may read it', file });
  }
}

/** Puts the value into an existing object or list. It is then wherever that goes, from where it was created. */
export function store(holding: Holding, expression: Node, path: Path | undefined): void {
  const { module, tracer } = holding;
  const holder = unwrap(expression);
  if (!path) return;
  if (isExports(holder)) return holding.pass(module.ast, path, 'commonJs');
  const member = holder.type === 'ThisExpression' ? thisHolderOf(holder) : undefined;
  if (member) {
    return holding.pass(member.type !== 'Property' && member.static ? member.parent.parent : member.parent, path);
  }
  // The evaluator leaves a field of `this` open to subclasses, whose methods are reached through the class here.
  const stored = holder.type === 'MemberExpression' ? valuesOf(holder, module) : [];
  for (const value of (stored.length > 0 ? stored : [holder]).flatMap((node) => valuesAt({ node, module }, tracer))) {
    const isPlain =
      value.kind === 'array' ||
      (value.kind === 'object' && (value.collection ?? value.node.type === 'ObjectExpression'));
    if (isPlain) holding.pass({ node: value.node, module: value.module }, path);
    else if (value.kind !== 'primitive') holding.escape('it is stored in an object that is not followed');
  }
}

/** What an expression may be. */
export function valuesAt(place: Place, { evaluation }: Pick<Tracer, 'evaluation'>): SingleValue[] {
  evaluation.refill();
  const value = valueOf(place.node, { module: place.module, evaluation }) ?? unknown(place);
  return candidatesOf(value).map((one) => one.value);
}

/** An instance is `this` in its class and in those that the class extends, and whatever `new` gives. */
export function followInstance(holding: Holding, body: TSESTree.ClassBody): void {
  const { module, path, tracer } = holding;
  const { parent: owner } = body;
  const member = body.body.find((one) => staticKey(one) === path[0]);
  const isPrivate =
    path[0]?.startsWith('#') || (member && 'accessibility' in member && member.accessibility === 'private');
  for (const self of thisExpressionsOf(owner, module)) holding.pass(self, path);
  if (isPrivate) return;
  // ESLint's own parser knows no decorators, and leaves the list out.
  if ((owner as Partial<ClassNode>).decorators?.length) return holding.escape('a decorator gets its class');
  holding.pass(owner, [STEP.instance, ...path]);
  walkAt(body, module, offsetsOf(/\bsuper\b(?!\s*\()/g, module, body), (node) => {
    if (node.type === 'Super') holding.pass(node, path);
  });
  for (const base of owner.superClass ? valuesAt({ node: owner.superClass, module }, tracer) : []) {
    if (base.kind === 'class') holding.pass({ node: base.node.body, module: base.module }, path);
    // Node's own classes, such as `EventEmitter`, know nothing of a subclass's fields.
    else if (base.kind !== 'external' || !isBuiltin(base.source)) {
      holding.escape('its class extends one that is not followed');
    }
  }
}

const selves = new WeakMap<Tracer['evaluation'], Map<Node, Place[]>>();

/** An object or a class is `this` in its own methods, also in those that are written elsewhere: `{ schema, run }`. */
export function followSelf(holding: Holding, owner: ClassNode | TSESTree.ObjectExpression): void {
  const { module, path, tracer } = holding;
  const find = (): Place[] => {
    const named = (isClass(owner) ? [] : owner.properties).flatMap((one) =>
      one.type === 'Property' && one.value.type === 'Identifier' ? valuesAt({ node: one.value, module }, tracer) : [],
    );
    const own = thisExpressionsOf(owner, module, isClass(owner)).map((node) => ({ node, module }));
    return [...own, ...named.flatMap((value) => (value.kind === 'function' ? thisExpressionsIn(value) : []))];
  };
  const known = getOrCreate(selves, tracer.evaluation, () => new Map());
  for (const self of path[0] === STEP.instance ? [] : getOrCreate(known, owner, find)) holding.pass(self, path);
}

function thisExpressionsIn({ node: owner, module }: Place): Place[] {
  const offsets = offsetsOf(/\bthis\b/g, module, owner);
  return collectAt(owner, module, offsets, (node) => node.type === 'ThisExpression' && { node, module });
}
