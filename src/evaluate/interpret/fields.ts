import {
  assignmentsTo,
  constructorOf,
  isSetFromOutside,
  nameOfParameter,
  thisExpressionsOf,
} from '../../syntax/classes.ts';
import type { Node } from '../../syntax/module.ts';
import { nameOf, staticKey, withWrappers, type ClassNode } from '../../syntax/nodes.ts';
import { usesOfField } from '../effects/flow-holders.ts';
import { usesOf } from '../effects/flow.ts';
import { schedule } from '../effects/timeline.ts';
import { changedMemberOf, narrow, union, type Use } from '../effects/uses.ts';
import { withWrites } from '../effects/writes.ts';
import { choiceOf } from '../values/choice.ts';
import { guard } from '../values/guard.ts';
import { primitive, Slot, type ClassValue, type Value } from '../values/value.ts';
import { framesAt } from './contexts.ts';
import { evaluate } from './expressions.ts';
import type { Instance } from './instance.ts';
import { boundValue } from './patterns.ts';
import { afterAssignments } from './variables.ts';

/** What a field of an instance holds, after all that the program assigns to it. */
export function fieldOf(instance: Instance, key: string, declaration: Node, type: ClassValue): Value {
  const at = type.closure.at(declaration);
  const anchor = instance.frameOf(
    declaration.type === 'PropertyDefinition' ? declaration : (constructorOf(type.node) ?? type.node),
    type.closure,
  );
  const assignments = instance.lineage.flatMap((owner) =>
    assignmentsTo(key, owner.node, owner.module, instance.isStatic).flatMap((node) =>
      framesAt(owner.closure.at(node), { anchor }).map((frame) => ({ point: frame.at(node) })),
    ),
  );
  const initial = new Slot(at, () => {
    if (declaration.type === 'TSParameterProperty') return boundValue(anchor.at(nameOfParameter(declaration)));
    if (declaration.type === 'PropertyDefinition' && declaration.value) return evaluate(declaration.value, anchor);
    // Decorators and subclasses set fields that their own class never does.
    return assignments.length > 0 ? primitive(at, undefined) : instance.unknown(at);
  });
  let value = afterAssignments(initial, schedule(assignments, instance.creation?.caller ?? type.closure.at(type.node)));
  const whole = usesAsWhole(instance);
  const isOpenToOthers = instance.isStatic ? isSeenByOthers(type.node) : !instance.creation;
  if (
    instance.mayBeOverridden(declaration) ||
    whole.some((use) => mayAssign(use, key)) ||
    (isOpenToOthers && (isPlaceholder(value, declaration) || isSetFromOutside(key, type.module)))
  ) {
    value = choiceOf(at, [
      { value, when: [guard('stale')] },
      { value: instance.unknown(at, 'other code may set it'), when: [guard('maybe')] },
    ]);
  }
  const uses = (): readonly Use[] =>
    union([
      ...instance.lineage.map(({ node, closure }) => usesOfField(node, key, instance.isStatic, closure)),
      narrow(
        whole.filter((use) => use.kind === 'part' && use.key === key),
        key,
      ),
    ]);
  return withWrites(value, anchor.at(anchor.scope), uses);
}

/** What is done with the instance other than through `this.key`: where it is created, or through a bare `this`. */
function usesAsWhole(instance: Instance): readonly Use[] {
  const bare = instance.lineage.flatMap(({ node, closure }) =>
    thisExpressionsOf(node, closure.module, instance.isStatic)
      .filter((self) => withWrappers(self).parent?.type !== 'MemberExpression')
      .map((self) => usesOf(self, closure)),
  );
  const created = instance.creation?.caller;
  return union(created ? [...bare, usesOf(created.node, created.frame)] : bare);
}

function mayAssign({ kind, node }: Use, key: string): boolean {
  if (kind !== 'write') return false;
  if (node.type === 'CallExpression') return nameOf(node.callee) === 'assign';
  return (staticKey(changedMemberOf(node)) ?? key) === key;
}

/** Whether an importer or a decorator gets hold of a class. */
function isSeenByOthers(node: ClassNode): boolean {
  const isDecorated = (one: Node): boolean => 'decorators' in one && one.decorators.length > 0;
  return node.parent.type.startsWith('Export') || [node, ...node.body.body].some(isDecorated);
}

/** Whether a field starts out empty in a way that invites a subclass or a caller to fill it. */
function isPlaceholder(value: Value, declaration: Node): boolean {
  if ('accessibility' in declaration && declaration.accessibility === 'private') return false;
  if (value.kind === 'array') return value.items.length === 0;
  return value.kind === 'object' ? value.entries.size === 0 : value.kind === 'primitive' && !value.value;
}
