// Follows a name that is known. The evaluator is told its value, so that each test of it, and of what a look-up or a
// predicate makes of it, is decided on the way, and the code for other names is left out.
import type { TSESTree } from '@typescript-eslint/utils';
import {
  assume,
  callableOf,
  candidatesOf,
  isOpaque,
  isUndefined,
  primitive,
  stringOf,
  unknown,
  withSmallBudget,
  type Candidate,
  type Frame,
  type ProgramPoint,
} from '../../evaluate/index.ts';
import { HANDLER_KEYS } from '../../heuristics/handler-keys.ts';
import { assignedTo, valuesOf } from '../../syntax/bindings.ts';
import { isCall, receiverOf, type Call } from '../../syntax/calls.ts';
import type { Module, Node } from '../../syntax/module.ts';
import { isFunction, nameOf, unwrap, withWrappers } from '../../syntax/nodes.ts';
import { calleesOf, functionFrameOf } from '../trace/callees.ts';
import { indexIn } from '../trace/held.ts';
import { readersFor } from '../trace/readers.ts';
import { resultIn } from '../trace/results.ts';
import { nearValueOf, type Scenario } from '../trace/scenario.ts';
import type { Detours } from '../trace/tracer.ts';
import { chainAt } from './chains.ts';
import { Decisions } from './decisions.ts';
import { conditionAbove } from './forks.ts';
import { testOn, type NameTest } from './name-tests.ts';
import { NameTracer, type HeldName, type NameUse } from './name-tracer.ts';
import { settleLookUp, settleSearch } from './searches.ts';
import { doesWork, runsTools } from './work.ts';

const NAME: HeldName = { form: 'name', under: [] };
const DERIVED: HeldName = { form: 'derived', under: [] };

export class DecidingTracer extends NameTracer {
  readonly decisions = new Decisions(this.scenario);
  /** The functions that return what they have made of the name. */
  readonly #deriving = new Set<Frame>();
  readonly #predicates = new Set<Frame>();
  /** The calls that a derived value takes part in. They wait for the tests beside them, which may leave them out. */
  readonly #waiting: { readonly at: ProgramPoint; readonly step: () => void }[] = [];

  constructor(
    scenario: Scenario,
    private readonly name: string,
    detours: Detours<NameUse>,
  ) {
    super(scenario, detours);
  }

  /** Takes the steps that have waited, from some position on. */
  finish(from = 0): void {
    while (this.#waiting.length > from) {
      for (const { at, step } of this.#waiting.splice(from)) if (!this.scenario.isDead(at)) step();
    }
  }

  override start(at: ProgramPoint, held: HeldName): void {
    this.#assume(at, held);
    super.start(at, held);
  }

  protected override take(at: ProgramPoint, held: HeldName, isPattern: boolean): void {
    this.#assume(at, held);
    super.take(at, held, isPattern);
  }

  #assume(at: ProgramPoint, { form, under }: HeldName): void {
    if (form === 'name' && under.length === 0) assume(at, primitive(at, this.name));
  }

  protected override followReaders(target: Node, home: Frame, held: HeldName): void {
    // `let current = null; … current = block.name`, which the evaluator would take for either.
    const isSet = assignedTo(target) !== undefined && isOnlySetOnce(target, home.module);
    for (const reader of this.scenario.reached(readersFor(target, held.under[0], home.module), home)) {
      if (isSet) this.#assume(reader, held);
      this.follow(reader, held);
    }
  }

  protected override derive(at: ProgramPoint): void {
    super.derive(at);
    this.follow(at, DERIVED);
  }

  protected override takeApart(
    pattern: TSESTree.ObjectPattern | TSESTree.ArrayPattern,
    frame: Frame,
    held: HeldName,
  ): void {
    super.takeApart(pattern, frame, held);
    for (const part of pattern.type === 'ObjectPattern' ? pattern.properties : pattern.elements) {
      if (part) this.bind(frame.at(part.type === 'Property' ? part.value : part), DERIVED);
    }
  }

  protected override meet(at: ProgramPoint, parent: Node, held: HeldName): boolean {
    if (held.form !== 'derived') return super.meet(at, parent, held);
    const outer = withWrappers(at.node);
    const above = at.frame.at(parent);
    this.scenario.vary(at.node);
    if (isOperand(at.node) && !isCombined(at.node)) this.decisions.settle(at);
    if (super.meet(at, parent, held)) return true;
    if (parent.type === 'UnaryExpression' || parent.type === 'LogicalExpression') this.derive(above);
    else if (parent.type === 'ConditionalExpression') {
      if (parent.test !== outer || !doesWork([parent], at.module)) this.derive(above);
    } else if (isCall(parent) && parent.callee === outer) this.#call(parent, at.frame);
    else if (isCall(parent)) {
      const step = (): void => {
        if (mayDecide(at, parent)) this.pass(parent, indexIn(parent.arguments, outer), at, held);
      };
      this.#waiting.push({ at, step });
    } else if (parent.type === 'Property' || parent.type === 'ArrayExpression' || parent.type === 'SpreadElement') {
      return !isReturned(parent) && !holdsCode(at);
    } else return false;
    return true;
  }

  protected override store(member: TSESTree.MemberExpression, frame: Frame, held: HeldName): void {
    if (held.form !== 'derived') super.store(member, frame, held);
  }

  protected override insert(holder: ProgramPoint, key: string, held: HeldName): void {
    if (held.form !== 'derived') super.insert(holder, key, held);
  }

  protected override decide(subject: ProgramPoint & { readonly test: NameTest }): void {
    const { frame, test } = subject;
    super.decide(subject);
    if (this.decisions.isSelected(subject)) return;
    const chain = chainAt(subject.node, frame);
    const name = chain?.isClosed ? undefined : stringOf(nearValueOf(subject));
    if (name !== undefined && this.#search(test, name, frame)) return;
    if (chain) this.decisions.select(subject, chain);
    else if (test.kind !== 'switch') {
      if (name !== undefined) settleLookUp(frame.at(test.node), test, name, this.scenario);
      this.derive(frame.at(test.node));
    }
  }

  #search(test: NameTest, name: string, frame: Frame): boolean {
    const search = settleSearch(test, name, frame, this.scenario);
    if (search?.isFound) this.decisions.settleBeside(search.at);
    if (search) this.derive(search.call ?? search.at);
    return search !== undefined;
  }

  /** What the name has led to is called: a handler from a table, or a method of a string or a list. */
  #call(call: Call, frame: Frame): void {
    const at = frame.at(call);
    const owner = receiverOf(call, /./);
    const isData = ({ value }: Candidate): boolean =>
      /^(?:primitive|text|array)$/.test(value.kind) && !isUndefined(value);
    if (owner && candidatesOf(nearValueOf(frame.at(owner))).every(isData)) this.derive(at);
    else {
      this.#waiting.push({
        at,
        step: () => {
          this.decisions.pick(call, frame);
        },
      });
    }
  }

  protected override passOn(call: Call, position: string, argument: ProgramPoint, held: HeldName): void {
    const waiting = this.#waiting.length;
    super.passOn(call, position, argument, held);
    this.finish(waiting);
    this.#takeResult(call, argument.frame);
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
      (other || !isComplete ? undefined : withSmallBudget(() => resultIn(this.scenario, callee))) ?? unknown(at);
    if (!isDerived && candidatesOf(result).every(({ value }) => isOpaque(value))) return;
    assume(at, result);
    this.derive(at);
  }

  protected override handBack(at: ProgramPoint, held: HeldName): void {
    const frame = functionFrameOf(at);
    if (held.form !== 'derived') super.handBack(at, held);
    else if (!this.#predicates.has(frame)) this.#deriving.add(frame);
    else if (held.under.length === 0 && !isCombined(at.node)) this.decisions.settle(at);
  }

  /** A call that is singled out, as by `blocks.find((block) => block.name === 'finish')`, may be dealt with anywhere. */
  protected override test(predicate: Frame, item: HeldName): void {
    this.#predicates.add(predicate);
    super.test(predicate, item);
    const found = this.decisions.within(predicate).find(({ outcome }) => outcome !== 'miss');
    if (found && item.form === 'name') this.lost(found.at, NAME);
  }

  protected override searched({ arguments: [sought] }: Call, frame: Frame, { form, under }: HeldName): void {
    if (!sought || form !== 'name' || under.length > 0) return;
    const labels = candidatesOf(this.scenario.generalValueOf(frame.at(sought)) ?? unknown(frame.at(sought)));

    if (labels.some(({ value }) => stringOf(value) === this.name)) this.lost(frame.at(sought), NAME);
  }
}

/** A function, or an object with one, such as a tool that has been looked up. */
function holdsCode(at: ProgramPoint): boolean {
  return candidatesOf(nearValueOf(at)).some(({ value }) => {
    if (value.kind !== 'object') return callableOf(value) !== undefined;
    return [...value.entries].some(
      ([key, { slot, inherited }]) => inherited === true || isFunction(unwrap(slot.node)) || HANDLER_KEYS.includes(key),
    );
  });
}

/** Whether a function may choose a handler by a derived argument: that holds code, or is a kind which it tests. */
function mayDecide(argument: ProgramPoint, call: Call): boolean {
  if (holdsCode(argument)) return true;
  if (!candidatesOf(nearValueOf(argument)).some(({ value }) => stringOf(value) !== undefined)) return false;
  const index = call.arguments.findIndex((one) => unwrap(one) === argument.node);
  const { frames, isComplete } = calleesOf(call, argument.frame);
  return (
    !isComplete ||
    frames.some(({ scope, module }) => {
      const parameter = isFunction(scope) ? scope.params[index] : undefined;
      const decides = (reader: Node): boolean => testOn(reader) !== undefined || isCall(withWrappers(reader).parent);
      return parameter !== undefined && readersFor(parameter, undefined, module).some(decides);
    })
  );
}

function isReturned(part: Node): boolean {
  const literal = part.type === 'ArrayExpression' ? part : part.parent;
  return /^(?:ReturnStatement|ArrowFunctionExpression)$/.test((literal && withWrappers(literal).parent?.type) ?? '');
}

function isOperand(node: Node): boolean {
  const outer = withWrappers(node);
  const { parent } = outer;
  const isFork =
    parent?.type === 'IfStatement' || parent?.type === 'ConditionalExpression' || parent?.type === 'SwitchCase';
  const isTest = isFork && parent.test === outer;
  return isTest || conditionAbove(node) !== undefined;
}

/** `a && b` and `!a`, which are settled through their operands. */
function isCombined(node: Node): boolean {
  return node.type === 'LogicalExpression' || (node.type === 'UnaryExpression' && node.operator === '!');
}

/** Whether all else that a variable or a field is given is a literal, as where it is cleared. */
function isOnlySetOnce(target: Node, module: Module): boolean {
  return (
    valuesOf(target, module).filter((value) => unwrap(value).type !== 'Literal' && nameOf(value) !== 'undefined')
      .length === 1
  );
}
