// Follows the name of a call. With a name that is known, each test of it is decided, and the rest of the code left out.
import type { TSESTree } from '@typescript-eslint/utils';
import {
  assume,
  candidatesOf,
  evaluate,
  isOpaque,
  isUndefined,
  primitive,
  slotOf,
  stringOf,
  unknown,
  withSmallBudget,
  type Candidate,
  type Frame,
  type ProgramPoint,
  type Value,
} from '../../evaluate/index.ts';
import { isShowing } from '../../heuristics/logging-calls.ts';
import { accessPathOf, isEquality } from '../../syntax/access-paths.ts';
import { assignedTo, valuesOf } from '../../syntax/bindings.ts';
import { callReceiving } from '../../syntax/callers.ts';
import { isCall, receiverOf, type Call } from '../../syntax/calls.ts';
import { globalPathOf } from '../../syntax/globals.ts';
import type { Module, Node, Place } from '../../syntax/module.ts';
import { isFunction, literalText, nameOf, staticKey, unwrap, withWrappers } from '../../syntax/nodes.ts';
import { calleesOf, functionFrameOf } from '../trace/callees.ts';
import { readersFor } from '../trace/readers.ts';
import type { Code, Scenario } from '../trace/scenario.ts';
import { indexIn, Tracer, type Detours, type Held } from '../trace/tracer.ts';
import { chainAt } from './chains.ts';
import { conditionAbove, Decisions, type Decision } from './decisions.ts';
import { labelsOf, testOn, type NameTest } from './name-tests.ts';
import { resultOfSearch, searchAt } from './searches.ts';
import { doesWork, runsTools } from './work.ts';

/**
 * - `test`: it is the subject of `test`.
 * - `shown`: it goes into a log, an error, a sentence or the conversation.
 * - `dismantled`: it is taken apart, or tested as a piece of a longer string.
 * - `forwarded`: code that is not read gets it, or it is kept where it is not followed.
 */
export type NameUse = ProgramPoint &
  (
    | { readonly kind: 'test'; readonly test: NameTest }
    | { readonly kind: 'shown' | 'dismantled' }
    | { readonly kind: 'forwarded'; /** It is inside an object or a list. */ readonly isWrapped: boolean }
  );

export interface HeldName extends Held {
  /** `text`: a longer string such as a path. `derived`: what a test or a look-up makes of the name. */
  readonly form: 'name' | 'text' | 'derived';
}

const DERIVED: HeldName = { form: 'derived', under: [] };
const HARMLESS_MEMBER = /^(?:length|padEnd|padStart|toString)$/;
/** The literal pieces of a path, a key or a URL. Anything else is a sentence, in whatever language. */
const ADDRESS = /^[\w./:?=&#%@~-]*$/;

export class NameTracer extends Tracer<HeldName, NameUse> {
  readonly decisions: Decisions;
  /** The functions that return what they have made of the name. */
  readonly #deriving = new Set<Frame>();
  /** The calls that a derived value takes part in. They wait for the tests beside them, which may leave them out. */
  readonly #waiting: { readonly at: ProgramPoint; readonly step: () => void }[] = [];

  /** Without a name, every branch is followed. */
  constructor(
    scenario: Scenario,
    private readonly name?: string,
    detours?: Detours<NameUse>,
  ) {
    super(scenario, detours);
    this.decisions = new Decisions(scenario);
  }

  protected stateOf({ form }: HeldName): string {
    return form;
  }

  protected lost(at: ProgramPoint, { form, under }: HeldName): void {
    if (form !== 'derived') this.events.push({ ...at, kind: 'forwarded', isWrapped: under.length > 0 });
  }

  protected sendBack(at: ProgramPoint, held: HeldName): void {
    if (!held.isReply) this.#note('shown', at, held);
  }

  #note(kind: 'shown' | 'dismantled', at: ProgramPoint, { form }: HeldName): void {
    if (form !== 'derived') this.events.push({ ...at, kind });
  }

  #derive(at: ProgramPoint): void {
    this.scenario.vary(at.node);
    if (this.name !== undefined) this.follow(at, DERIVED);
  }

  override start(at: ProgramPoint, held: HeldName): void {
    this.#assume(at, held);
    super.start(at, held);
  }

  /** Takes the steps that have waited, from some position on. */
  finish(from = 0): void {
    while (this.#waiting.length > from) {
      for (const { at, step } of this.#waiting.splice(from)) if (!this.scenario.isDead(at)) step();
    }
  }

  protected override take(at: ProgramPoint, held: HeldName, isPattern: boolean): void {
    this.#assume(at, held);
    super.take(at, held, isPattern);
  }

  #assume(at: ProgramPoint, { form, under }: HeldName): void {
    if (this.name !== undefined && form === 'name' && under.length === 0) assume(at, slotOf(primitive(at, this.name)));
  }

  protected override followReaders(target: Node, home: Frame, held: HeldName): void {
    // `let current = null; … current = block.name`, which the evaluator would take for either.
    const isSet = assignedTo(target) !== undefined && isOnlySetOnce(target, home.module);
    for (const reader of this.scenario.reached(readersFor(target, held.under[0], home.module), home)) {
      if (isSet) this.#assume(reader, held);
      this.follow(reader, held);
    }
  }

  protected takeApart(pattern: TSESTree.ObjectPattern | TSESTree.ArrayPattern, frame: Frame, held: HeldName): void {
    this.#note('dismantled', frame.at(pattern), held);
    this.scenario.vary(pattern);
    for (const part of pattern.type === 'ObjectPattern' ? pattern.properties : pattern.elements) {
      const target = part?.type === 'Property' ? part.value : part;
      if (target && this.name !== undefined) this.bind(frame.at(target), DERIVED);
    }
  }

  protected meet(at: ProgramPoint, parent: Node, held: HeldName): boolean {
    const { frame } = at;
    const outer = withWrappers(at.node);
    const test = testOn(at.node);
    if (held.form === 'derived') this.scenario.vary(at.node);
    if (test && !(isCall(test.node) && calleesOf(test.node, frame).frames.length > 0)) {
      this.scenario.vary(test.node);
      if (held.form === 'name') this.events.push({ ...at, kind: 'test', test });
      else this.#note('dismantled', at, held);
      if (this.name !== undefined) this.#decide(test, at);
      return true;
    }
    if (held.form === 'derived' && isOperand(at.node) && !isCombined(at.node)) this.decisions.settle(at);
    switch (parent.type) {
      case 'TemplateLiteral':
      case 'BinaryExpression':
        if (parent.parent.type === 'TaggedTemplateExpression') return false;
        if (parent.type === 'BinaryExpression' && parent.operator !== '+') this.#derive(frame.at(parent));
        else if (isSentence(parent)) this.#note('shown', at, held);
        else this.follow(frame.at(parent), { ...held, form: held.form === 'name' ? 'text' : held.form });
        return true;
      case 'UnaryExpression':
        if (held.form === 'derived') this.#derive(frame.at(parent));
        return true;
      case 'LogicalExpression':
        if (held.form === 'derived') this.#derive(frame.at(parent));
        return held.form === 'derived';
      case 'ConditionalExpression':
        if (parent.test === outer && held.form === 'derived' && !doesWork([parent], at.module)) {
          this.#derive(frame.at(parent));
        }
        return false;
      case 'MemberExpression':
        this.#note(HARMLESS_MEMBER.test(staticKey(parent) ?? '') ? 'shown' : 'dismantled', at, held);
        this.#derive(frame.at(parent));
        return true;
      case 'CallExpression':
      case 'NewExpression':
        if (parent.callee === outer) this.#call(parent, at);
        else if (held.form !== 'derived') return false;
        else if (isKnown(evaluate(at.node, frame))) {
          this.#waiting.push({ at, step: () => this.pass(parent, indexIn(parent.arguments, outer), at, held) });
        }
        return true;
      case 'ImportExpression':
        this.lost(at, held);
        this.#derive(frame.at(parent));
        return true;
      case 'ThrowStatement':
      case 'JSXExpressionContainer':
        this.#note('shown', at, held);
        return true;
      default:
        // What is not known decides nothing further on, so it is followed only to the conditions and calls at hand.
        return (
          held.form === 'derived' &&
          !/^(?:VariableDeclarator|ReturnStatement|ArrowFunctionExpression|AssignmentExpression)$/.test(parent.type) &&
          !isKnown(evaluate(at.node, frame))
        );
    }
  }

  protected override store(member: TSESTree.MemberExpression, frame: Frame, held: HeldName): void {
    if (held.form !== 'derived') super.store(member, frame, held);
  }

  protected override insert(holder: ProgramPoint, key: string, held: HeldName): void {
    if (held.form !== 'derived') super.insert(holder, key, held);
  }

  #decide(test: NameTest, subject: ProgramPoint): void {
    const { frame } = subject;
    const at = frame.at(test.node);
    if (this.decisions.isInOpenChain(subject)) return;
    const chain = chainAt(subject.node, frame);
    const name = chain?.isClosed ? undefined : stringOf(evaluate(subject.node, frame));
    if (test.kind === 'equality' && name !== undefined && this.#search(test, name, frame)) return;
    if (chain) {
      this.decisions.select(subject, chain);
      return;
    }
    const result = name === undefined ? undefined : resultOfSearch(test, name, frame, this.scenario);
    if (result) assume(at, slotOf(result));
    if (result && test.kind === 'lookup' && test.table) {
      this.scenario.pick(
        this.scenario.valueAt(frame.at(test.table)).node,
        result.kind === 'function' ? result.node : undefined,
      );
    }
    if (test.kind !== 'switch') this.#derive(at);
  }

  /** `tool.name === name`, for each tool of a list. */
  #search(test: NameTest, name: string, frame: Frame): boolean {
    const [other] = labelsOf(test, frame.module);
    const isOwnItem = other && accessPathOf(other, frame.module).root !== accessPathOf(test.subject, frame.module).root;
    const search = isOwnItem && searchAt(frame.at(other), name, this.scenario);
    if (!search || !isEquality(test.node)) return false;
    const { rounds, isOpen, call } = search;
    const [round] = rounds;
    const isSure = rounds.length === 1 || (rounds.length === 0 && !isOpen);
    const at = (isSure ? (round ?? frame) : frame).at(test.node);
    if (isSure) assume(at, slotOf(primitive(at, test.node.operator.startsWith('=') === (round !== undefined))));
    if (isSure && round) {
      this.scenario.settle(frame, round);
      this.decisions.settleBeside(at);
    }
    const method = call && isCall(call.node) ? nameOf(call.node.callee) : undefined;
    const isWholeTest =
      isFunction(frame.scope) && unwrap(frame.scope.body) === test.node && test.node.operator.startsWith('=');
    if (call && isWholeTest && (method === 'find' || method === 'some')) {
      const found =
        method === 'some'
          ? primitive(call, round !== undefined)
          : (round?.args?.[0]?.value ?? primitive(call, undefined));
      assume(call, slotOf(isSure ? found : unknown(call)));
    }
    if (call && method !== 'forEach') this.#derive(call);
    else this.#derive(at);
    return true;
  }

  /** What the name has led to is called: a handler from a table, or a method of the name itself. */
  #call(call: Call, { frame }: ProgramPoint): void {
    const at = frame.at(call);
    const owner = receiverOf(call, /./);
    const isData = ({ value }: Candidate): boolean =>
      /^(?:primitive|text|array)$/.test(value.kind) && !isUndefined(value);
    if (owner && candidatesOf(evaluate(owner, frame)).every(isData)) this.#derive(at);
    else this.#waiting.push({ at, step: () => this.#pick(call, frame) });
  }

  #pick(call: Call, frame: Frame): void {
    const at = frame.at(call);
    const { frames, isComplete } = calleesOf(call, frame);
    const decide = (outcome: Decision['outcome'], code: Code, place: Place): void => {
      this.decisions.add(code.nodes[0] ?? call, { at, outcome, code, place, isRest: false, arms: [{ code: [call] }] });
    };
    const isOne = frames.length > 0 && frames.every(({ scope }) => scope === frames[0]?.scope);
    for (const picked of frames) {
      decide(isOne ? 'match' : 'unsure', { nodes: [picked.scope], frame: picked }, picked.at(picked.scope));
    }
    if (isOne) this.scenario.resolved.add(call);
    if (frames.length === 0) decide(isComplete ? 'miss' : 'unsure', { nodes: [call], frame }, at);
  }

  protected override pass(call: Call, position: string, argument: ProgramPoint, held: HeldName): void {
    const { frame, module } = argument;
    const at = frame.at(call);
    const global = globalPathOf(call.callee, module) ?? '';
    if (isShowing(call, module)) {
      if (!held.isReply) this.#note('shown', argument, held);
    } else if (global === 'String') this.follow(at, held);
    else if (global === 'JSON.stringify') {
      if (held.form !== 'derived') this.follow(at, { ...held, form: 'text', under: [] });
    } else if (held.under.length === 0 && receiverOf(call, /^(?:test|exec)$/) && call.arguments.length === 1) {
      this.#note('dismantled', argument, held);
      this.#derive(at);
    } else {
      const waiting = this.#waiting.length;
      super.pass(call, position, argument, held);
      this.finish(waiting);
      if (this.name !== undefined) this.#takeResult(call, frame);
    }
  }

  /** A function that decides by the name and runs nothing, as `kindOf(name)` does, gives a result that may decide more. */
  #takeResult(call: Call, frame: Frame): void {
    const { frames, isComplete } = calleesOf(call, frame);
    const [callee, other] = frames;
    const decisions = frames.flatMap((one) => this.decisions.within(one));
    const isDerived = frames.some((one) => this.#deriving.has(one));
    if (!callee || (decisions.length === 0 && !isDerived) || decisions.some(runsTools)) return;
    const at = frame.at(call);
    const result =
      (other || !isComplete ? undefined : withSmallBudget(() => this.scenario.resultOf(callee))) ?? unknown(at);
    if (!isDerived && !isKnown(result)) return;
    assume(at, slotOf(result));
    this.#derive(at);
  }

  protected override handBack(at: ProgramPoint, held: HeldName): void {
    const frame = functionFrameOf(at);
    if (held.form === 'text') this.#note('shown', at, held);
    else if (held.form === 'name') super.handBack(at, held);
    else if (!frame.caller && callReceiving(frame.scope, at.module)) this.#select(at);
    else this.#deriving.add(frame);
  }

  /** `calls.filter((call) => call.name !== 'finish')` */
  #select(at: ProgramPoint): void {
    if (!isCombined(at.node)) this.decisions.settle(at);
  }
}

function isKnown(value: Value): boolean {
  return candidatesOf(value).some((one) => !isOpaque(one.value));
}

function isOperand(node: Node): boolean {
  const outer = withWrappers(node);
  const { parent } = outer;
  const isTest = (parent?.type === 'IfStatement' || parent?.type === 'ConditionalExpression') && parent.test === outer;
  return isTest || conditionAbove(node) !== undefined;
}

/** Its operands have settled it already. */
function isCombined(node: Node): boolean {
  return node.type === 'LogicalExpression' || (node.type === 'UnaryExpression' && node.operator === '!');
}

function isSentence(node: TSESTree.TemplateLiteral | TSESTree.BinaryExpression): boolean {
  const pieces =
    node.type === 'TemplateLiteral'
      ? node.quasis.map(({ value }) => value.raw)
      : [node.left, node.right].map((side) => literalText(side) ?? '');
  return !pieces.every((piece) => ADDRESS.test(piece));
}

/** Whether all else that a variable or a field is given is a literal, as where it is cleared. */
function isOnlySetOnce(target: Node, module: Module): boolean {
  return (
    valuesOf(target, module).filter((value) => unwrap(value).type !== 'Literal' && nameOf(value) !== 'undefined')
      .length === 1
  );
}
