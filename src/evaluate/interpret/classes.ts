import type { TSESTree } from '@typescript-eslint/utils';
import {
  assignmentsTo,
  callsOnInstance,
  classMemberOf,
  constructorOf,
  isSetFromOutside,
  membersOf,
  nameOfParameter,
  thisExpressionsOf,
  thisHolderOf,
} from '../../syntax/classes.ts';
import type { Node, Place } from '../../syntax/module.ts';
import { nameOf, staticKey, unwrap, withWrappers, type ClassNode } from '../../syntax/nodes.ts';
import { usesOf, usesOfField } from '../effects/flow.ts';
import { schedule } from '../effects/timeline.ts';
import { changedMemberOf, narrow, union, type Use } from '../effects/uses.ts';
import { withWrites } from '../effects/writes.ts';
import { Frame, type Activation, type ProgramPoint } from '../frame.ts';
import { choiceOf } from '../values/choice.ts';
import { guard } from '../values/guard.ts';
import {
  objectOf,
  primitive,
  Slot,
  tooLarge,
  unknown,
  type ClassValue,
  type Entry,
  type SingleValue,
  type UnknownValue,
  type Value,
} from '../values/value.ts';
import { argumentsOf, invoke } from './calls.ts';
import { framesAt, genericFrame } from './contexts.ts';
import { evaluate } from './expressions.ts';
import { boundValue } from './patterns.ts';
import { afterAssignments } from './variables.ts';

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

/** Also ends the walk of a class that extends itself. */
const MOST_ANCESTORS = 64;

/** An instance, or a class's static side, with the frames that set it up. */
class Instance {
  readonly self: Slot;
  /** From the class itself up to its last known ancestor. */
  readonly lineage: ClassValue[] = [];
  readonly #frames = new Map<Node, Frame>();

  /** Without a `creation`, this stands for any instance, also of a subclass. */
  constructor(
    readonly type: ClassValue,
    readonly isStatic: boolean,
    readonly creation?: Activation & { readonly caller: ProgramPoint },
  ) {
    this.self = new Slot(type, () => this.#build());
  }

  /** The frame in which a field is initialised, the constructor runs, or a method runs for unknown callers. */
  frameOf(scope: Node, outer: Frame): Frame {
    let frame = this.#frames.get(scope);
    if (!frame) {
      const member = classMemberOf(scope);
      const isSetUp =
        scope.type === 'PropertyDefinition' || (member?.type === 'MethodDefinition' && member.kind === 'constructor');
      const start = isSetUp ? this.#startOf(scope) : { when: [guard('repeated')] };
      frame = new Frame(outer.evaluation, outer.module, scope, { ...start, parent: outer, self: this.self });
      instances.set(frame, this);
      this.#frames.set(scope, frame);
    }
    return frame;
  }

  /** How set-up code is started: by `new`, or by the `super` call of a subclass. */
  #startOf(scope: Node): Activation {
    if (scope.type === 'PropertyDefinition') return { caller: this.creation?.caller, round: -1 };
    const level = this.lineage.findIndex(({ node }) => constructorOf(node) === scope);
    const below = this.lineage.slice(0, Math.max(level, 0)).findLast(({ node }) => constructorOf(node));
    const subclass = below && constructorOf(below.node);
    if (!subclass) return this.creation ?? {};
    const frame = this.frameOf(subclass, below.closure);
    for (const statement of subclass.body.body) {
      const call = statement.type === 'ExpressionStatement' ? statement.expression : undefined;
      if (call?.type === 'CallExpression' && call.callee.type === 'Super') {
        return { caller: frame.at(call), args: argumentsOf(call, frame) };
      }
    }
    return {};
  }

  #build(): Value {
    let ancestor: Value | undefined = this.type;
    this.lineage.length = 0;
    while (ancestor?.kind === 'class' && this.lineage.length < MOST_ANCESTORS) {
      this.lineage.push(ancestor);
      ancestor = ancestor.node.superClass ? evaluate(ancestor.node.superClass, ancestor.closure) : undefined;
    }
    const entries = new Map<string, Entry>();
    for (const type of this.lineage.toReversed()) {
      for (const [key, declaration] of membersOf(type.node, type.module, this.isStatic)) {
        const place = type.closure.at(declaration);
        const isMethod = declaration.type === 'MethodDefinition';
        if (declaration.type === 'MemberExpression' && entries.has(key)) continue;
        const slot = new Slot(place, () =>
          isMethod ? this.#method(declaration, type) : this.#field(key, declaration, type),
        );
        entries.set(key, {
          key: 'key' in declaration ? type.closure.at(declaration.key) : place,
          slot,
          inherited: isMethod || key.startsWith('#'),
        });
      }
    }
    const place = this.creation?.caller ?? this.type;
    const isExact = this.creation && !ancestor;
    const object = objectOf(place, entries, {
      frame: this.creation?.caller.frame,
      open: isExact ? undefined : this.#unknown(place),
    });
    instances.set(object, this);
    return object;
  }

  /** A value that depends on which instance this is. */
  #unknown(place: Place, reason?: string): UnknownValue {
    return this.creation ? unknown(place, reason) : { ...unknown(place, reason), supplier: this.type };
  }

  #method(member: TSESTree.MethodDefinition, type: ClassValue): Value {
    const method = evaluate(member.value, type.closure);
    const at = type.closure.at(member);
    if (method.kind !== 'function' || this.#mayBeOverridden(member)) {
      return this.#unknown(at, 'a subclass may override it');
    }
    return member.kind === 'get' ? invoke(method, at, [], this.self) : method;
  }

  #mayBeOverridden(member: Node): boolean {
    if (this.creation || this.isStatic || !('accessibility' in member)) return false;
    if (this.type.node.abstract) return member.accessibility !== 'private';
    return member.accessibility === 'protected' && member.type === 'MethodDefinition';
  }

  #field(key: string, declaration: Node, type: ClassValue): Value {
    const at = type.closure.at(declaration);
    const anchor = this.frameOf(
      declaration.type === 'PropertyDefinition' ? declaration : (constructorOf(type.node) ?? type.node),
      type.closure,
    );
    const assignments = this.lineage.flatMap((owner) =>
      assignmentsTo(key, owner.node, owner.module, this.isStatic).flatMap((node) =>
        framesAt(owner.closure.at(node), { anchor }).map((frame) => ({ point: frame.at(node) })),
      ),
    );
    const initial = new Slot(at, () => {
      if (declaration.type === 'TSParameterProperty') return boundValue(anchor.at(nameOfParameter(declaration)));
      if (declaration.type === 'PropertyDefinition' && declaration.value) return evaluate(declaration.value, anchor);
      // Decorators and subclasses set fields that their own class never does.
      return assignments.length > 0 ? primitive(at, undefined) : this.#unknown(at);
    });
    let value = afterAssignments(initial, schedule(assignments, this.creation?.caller ?? type.closure.at(type.node)));
    const whole = this.#usesAsWhole();
    const isOpenToOthers = this.isStatic ? isSeenByOthers(type.node) : !this.creation;
    if (
      this.#mayBeOverridden(declaration) ||
      whole.some((use) => mayAssign(use, key)) ||
      (isOpenToOthers && (isPlaceholder(value, declaration) || isSetFromOutside(key, type.module)))
    ) {
      value = choiceOf(at, [
        { value, when: [guard('stale')] },
        { value: this.#unknown(at, 'other code may set it'), when: [guard('maybe')] },
      ]);
    }
    const uses = (): readonly Use[] =>
      union([
        ...this.lineage.map(({ node, closure }) => usesOfField(node, key, this.isStatic, closure)),
        narrow(
          whole.filter((use) => use.kind === 'part' && use.key === key),
          key,
        ),
      ]);
    return withWrites(value, anchor.at(anchor.scope), uses);
  }

  /** What is done with the instance other than through `this.key`: where it is created, or through a bare `this`. */
  #usesAsWhole(): readonly Use[] {
    const bare = this.lineage.flatMap(({ node, closure }) =>
      thisExpressionsOf(node, closure.module, this.isStatic)
        .filter((self) => withWrappers(self).parent?.type !== 'MemberExpression')
        .map((self) => usesOf(self, closure)),
    );
    const created = this.creation?.caller;
    return union(created ? [...bare, usesOf(created.node, created.frame)] : bare);
  }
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

const instances = new WeakMap<Frame | Value, Instance>();

/** Whether a field starts out empty in a way that invites a subclass or a caller to fill it. */
function isPlaceholder(value: Value, declaration: Node): boolean {
  if ('accessibility' in declaration && declaration.accessibility === 'private') return false;
  if (value.kind === 'array') return value.items.length === 0;
  return value.kind === 'object' ? value.entries.size === 0 : value.kind === 'primitive' && !value.value;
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
