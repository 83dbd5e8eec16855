import type { TSESTree } from '@typescript-eslint/utils';
import { classMemberOf, constructorOf, membersOf } from '../../syntax/classes.ts';
import type { Node, Place } from '../../syntax/module.ts';
import { Frame, type Activation, type ProgramPoint } from '../frame.ts';
import { guard } from '../values/guard.ts';
import {
  objectOf,
  Slot,
  unknown,
  type ClassValue,
  type Entry,
  type UnknownValue,
  type Value,
} from '../values/value.ts';
import { argumentsOf, invoke } from './calls.ts';
import { evaluate } from './expressions.ts';
import { fieldOf } from './fields.ts';
/** Also ends the walk of a class that extends itself. */
const MOST_ANCESTORS = 64;

/** The instance behind an object, or behind a frame that sets it up. */
export const instances = new WeakMap<Frame | Value, Instance>();

/** An instance, or a class's static side, with the frames that set it up. */
export class Instance {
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
          isMethod ? this.#method(declaration, type) : fieldOf(this, key, declaration, type),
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
      open: isExact ? undefined : this.unknown(place),
    });
    instances.set(object, this);
    return object;
  }

  /** A value that depends on which instance this is. */
  unknown(place: Place, reason?: string): UnknownValue {
    return this.creation ? unknown(place, reason) : { ...unknown(place, reason), supplier: this.type };
  }

  #method(member: TSESTree.MethodDefinition, type: ClassValue): Value {
    const method = evaluate(member.value, type.closure);
    const at = type.closure.at(member);
    if (method.kind !== 'function' || this.mayBeOverridden(member)) {
      return this.unknown(at, 'a subclass may override it');
    }
    return member.kind === 'get' ? invoke(method, at, [], this.self) : method;
  }

  mayBeOverridden(member: Node): boolean {
    if (this.creation || this.isStatic || !('accessibility' in member)) return false;
    if (this.type.node.abstract) return member.accessibility !== 'private';
    return member.accessibility === 'protected' && member.type === 'MethodDefinition';
  }
}
