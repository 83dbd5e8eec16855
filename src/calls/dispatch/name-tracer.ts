// Follows the name of any call through every branch, and notes what is done with it.
import type { TSESTree } from '@typescript-eslint/utils';
import type { Frame, ProgramPoint } from '../../evaluate/index.ts';
import { isSentence } from '../../heuristics/audiences.ts';
import { isShowing } from '../../heuristics/logging-calls.ts';
import { isCall, receiverOf, type Call } from '../../syntax/calls.ts';
import { globalPathOf } from '../../syntax/globals.ts';
import type { Node } from '../../syntax/module.ts';
import { staticKey } from '../../syntax/nodes.ts';
import { calleesOf } from '../trace/callees.ts';
import type { Held } from '../trace/held.ts';
import { Tracer } from '../trace/tracer.ts';
import { testOn, type NameTest } from './name-tests.ts';

/**
 * - `test`: it is the subject of `test`.
 * - `shown`: it goes into a log, an error, a sentence or the conversation.
 * - `dismantled`: it is taken apart, or tested as a piece of a longer string.
 * - `forwarded`: code that is not read gets it, or it is kept where it is not followed. It may be inside an object then.
 */
export type NameUse = ProgramPoint &
  (
    | { readonly kind: 'test'; readonly test: NameTest }
    | { readonly kind: 'shown' | 'dismantled' }
    | { readonly kind: 'forwarded'; readonly isWrapped: boolean }
  );

export interface HeldName extends Held {
  /** `text`: a longer string such as a path. `derived`: what a test or a look-up makes of a name that is known. */
  readonly form: 'name' | 'text' | 'derived';
}

const HARMLESS_MEMBER = /^(?:length|padEnd|padStart|toString)$/;

export class NameTracer extends Tracer<HeldName, NameUse> {
  protected stateOf({ form }: HeldName): string {
    return form;
  }

  protected lost(at: ProgramPoint, { form, under }: HeldName): void {
    if (form !== 'derived') this.events.push({ ...at, kind: 'forwarded', isWrapped: under.length > 0 });
  }

  protected sendBack(at: ProgramPoint, held: HeldName): void {
    this.#note('shown', at, held);
  }

  #note(kind: 'shown' | 'dismantled', at: ProgramPoint, { form, isReply }: HeldName): void {
    if (form !== 'derived' && !isReply) this.events.push({ ...at, kind });
  }

  /** An expression is worked out from the name. */
  protected derive({ node }: ProgramPoint): void {
    this.scenario.vary(node);
  }

  protected decide({ test }: ProgramPoint & { readonly test: NameTest }): void {
    this.scenario.vary(test.node);
  }

  protected takeApart(pattern: TSESTree.ObjectPattern | TSESTree.ArrayPattern, frame: Frame, held: HeldName): void {
    this.#note('dismantled', frame.at(pattern), held);
    this.scenario.vary(pattern);
  }

  protected meet(at: ProgramPoint, parent: Node, held: HeldName): boolean {
    const { frame } = at;
    const test = testOn(at.node);
    // A `get` or a `has` of the project's own is a function like any other.
    if (test && !(isCall(test.node) && calleesOf(test.node, frame).frames.length > 0)) {
      if (held.form === 'name') this.events.push({ ...at, kind: 'test', test });
      else this.#note('dismantled', at, held);
      this.decide({ ...at, test });
      return true;
    }
    switch (parent.type) {
      case 'TemplateLiteral':
      case 'BinaryExpression':
        if (parent.parent.type === 'TaggedTemplateExpression') return false;
        if (parent.type === 'BinaryExpression' && parent.operator !== '+') this.derive(frame.at(parent));
        else if (isSentence(parent)) this.#note('shown', at, held);
        else this.follow(frame.at(parent), { ...held, form: held.form === 'name' ? 'text' : held.form });
        return true;
      case 'MemberExpression':
        this.#note(HARMLESS_MEMBER.test(staticKey(parent) ?? '') ? 'shown' : 'dismantled', at, held);
        this.derive(frame.at(parent));
        return true;
      case 'ImportExpression':
        this.lost(at, held);
        this.derive(frame.at(parent));
        return true;
      case 'ThrowStatement':
      case 'JSXExpressionContainer':
        this.#note('shown', at, held);
        return true;
      default:
        return false;
    }
  }

  protected override pass(call: Call, position: string, argument: ProgramPoint, held: HeldName): void {
    const at = argument.frame.at(call);
    const global = globalPathOf(call.callee, at.module);
    if (isShowing(call, at.module)) this.#note('shown', argument, held);
    else if (global === 'String') this.follow(at, held);
    else if (global === 'JSON.stringify') {
      if (held.form !== 'derived') this.follow(at, { ...held, form: 'text', under: [] });
    } else if (held.under.length === 0 && receiverOf(call, /^(?:test|exec)$/) && call.arguments.length === 1) {
      this.#note('dismantled', argument, held);
      this.derive(at);
    } else this.passOn(call, position, argument, held);
  }

  /** The call is none that says by itself what becomes of the name. */
  protected passOn(call: Call, position: string, argument: ProgramPoint, held: HeldName): void {
    super.pass(call, position, argument, held);
  }

  protected override handBack(at: ProgramPoint, held: HeldName): void {
    if (held.form === 'text') this.#note('shown', at, held);
    else super.handBack(at, held);
  }
}
