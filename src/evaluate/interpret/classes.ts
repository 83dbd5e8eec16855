import type { TSESTree } from '@typescript-eslint/utils';
import { callsOnInstance, classMemberOf, membersOf, thisExpressionsOf, thisHolderOf } from '../../syntax/classes.ts';
import type { Node } from '../../syntax/module.ts';
import { staticKey, unwrap } from '../../syntax/nodes.ts';
import type { Frame, ProgramPoint } from '../frame.ts';
import { tooLarge, unknown, type ClassValue, type SingleValue, type Slot, type Value } from '../values/value.ts';
import { genericFrame } from './contexts.ts';
import { evaluate } from './expressions.ts';
import { Instance, instances } from './instance.ts';

export function selfOf(at: ProgramPoint): Value {
  for (let frame: Frame | undefined = at.frame; frame; frame = frame.parent) {
    const { scope, self, parent } = frame;
    const hasOwnThis =
      scope.type === 'PropertyDefinition' ||
      scope.type === 'FunctionExpression' ||
      scope.type === 'FunctionDeclaration';
    if (!hasOwnThis) continue;
    if (self) return self.value;
    return scope.parent.type === 'Property' && parent ? evaluate(scope.parent.parent, parent) : unknown(at);
  }
  return unknown(at);
}

function sharedInstance(type: ClassValue, isStatic: boolean): Instance {
  return type.closure.once(isStatic ? 'statics' : 'instance', type.node, () => new Instance(type, isStatic));
}

export function staticsOf(type: ClassValue): SingleValue {
  const { value } = sharedInstance(type, true).self;
  return value.kind === 'object' ? value : unknown(type);
}

/** Any instance of a class, as its own methods see it. */
export function anyInstanceOf(type: ClassValue): Value {
  return sharedInstance(type, false).self.value;
}

export function construct(type: ClassValue, caller: ProgramPoint, args: readonly Slot[]): Value {
  return caller.frame.evaluation.spend() ? new Instance(type, false, { caller, args }).self.value : tooLarge(caller);
}

/** A frame that settles `this` to an instance, for looking at the instance's methods. */
export function anchorOf(value: Value): Frame | undefined {
  const instance = value.kind === 'object' ? instances.get(value.original ?? value) : undefined;
  return instance?.frameOf(instance.type.node, instance.type.closure);
}

/** The frame of a method or field for the instance that `anchor` runs in, or else for any instance. */
export function memberFrame(scope: Node, outer: Frame, anchor: Frame): Frame {
  const member = classMemberOf(scope);
  const owner = member?.parent.parent;
  // An arrow function in a field runs inside the field's frame, which already knows `this`.
  if (!member || !owner || outer.scope === member) return genericFrame(scope, outer);
  const type = { kind: 'class', node: owner, module: outer.module, closure: outer } as const;
  return (instanceAt(anchor, scope) ?? sharedInstance(type, member.static)).frameOf(scope, outer);
}

/** Whether `anchor` settles which instance a method or field runs for. */
export function settlesInstance(anchor: Frame, scope: Node): boolean {
  return instanceAt(anchor, scope) !== undefined;
}

/** Whether a frame of a method may run for the instance that `anchor` runs in. */
export function mayShareInstance(frame: Frame, anchor: Frame): boolean {
  const [own, wanted] = [instanceAt(frame, frame.scope), instanceAt(anchor, frame.scope)];
  return !own?.creation || !wanted?.creation || own === wanted;
}

/** The instance that `anchor` runs in, if a method or field belongs to it. */
function instanceAt(anchor: Frame, scope: Node): Instance | undefined {
  const member = classMemberOf(scope);
  for (let frame: Frame | undefined = anchor; member && frame; frame = frame.parent) {
    const self = instances.has(frame) ? undefined : frame.self?.value;
    const instance = instances.get(self?.kind === 'object' ? (self.original ?? self) : frame);
    if (instance?.isStatic === member.static && instance.lineage.some(({ node }) => node === member.parent.parent)) {
      return instance;
    }
  }
  return undefined;
}

/** The calls of a method from outside its class, where the instance that `anchor` runs in was created. */
export function outsideCallsOf(
  method: Node,
  anchor: Frame,
): { calls: TSESTree.CallExpression[]; anchor: Frame; complete: boolean } | undefined {
  const instance = instanceAt(anchor, method);
  const creation = instance?.creation?.caller;
  const member = classMemberOf(method);
  if (!creation || !member) return undefined;
  const { calls, isConfined } = callsOnInstance(creation.node, staticKey(member), creation.module);
  const handsItselfOut = instance.lineage.some(({ node, module }) =>
    thisExpressionsOf(node, module).some(({ parent }) => parent.type !== 'MemberExpression'),
  );
  return { calls, anchor: creation.frame, complete: isConfined && !handsItselfOut && instance.lineage.length === 1 };
}

/** The method that `super.name` means. */
export function superMember(access: TSESTree.MemberExpression, frame: Frame): Value {
  const holder = thisHolderOf(access);
  const base = holder && holder.type !== 'Property' ? holder.parent.parent.superClass : null;
  let outer = frame;
  while (outer.parent && outer.scope.type !== 'Program') outer = outer.parent;
  const type = base && evaluate(unwrap(base), outer);
  const member =
    type?.kind === 'class' ? membersOf(type.node, type.module, false).get(staticKey(access) ?? '') : undefined;
  return type?.kind === 'class' && member?.type === 'MethodDefinition'
    ? evaluate(member.value, type.closure)
    : unknown(frame.at(access));
}
