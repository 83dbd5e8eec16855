// What the tests of a known string decide: the code that is left out, and the branch that is taken.
import type { TSESTree } from '@typescript-eslint/utils';
import { candidatesOf, evaluate, stringOf, truthiness, type Frame, type ProgramPoint } from '../../evaluate/index.ts';
import type { Call } from '../../syntax/calls.ts';
import { alwaysExits, jumpsOutOf } from '../../syntax/jumps.ts';
import type { Node, Place } from '../../syntax/module.ts';
import { isFunction, unwrap } from '../../syntax/nodes.ts';
import { appendTo, getOrCreate } from '../../util/maps.ts';
import { calleesOf, functionFrameOf } from '../trace/callees.ts';
import { nearValueOf, type Code, type Scenario } from '../trace/scenario.ts';
import type { Arm, Chain } from './chains.ts';
import { conditionAbove, endOfRest, isMatchIfTrue, leavesAlways, restAfter, sidesOf } from './forks.ts';

/** One fork in the code, as one call passes it. */
export interface Decision {
  /** What is tested. */
  readonly at: ProgramPoint;
  /** `unsure`: it may match. Then `code` is what runs if it does. */
  readonly outcome: 'match' | 'miss' | 'unsure';
  readonly code: Code;
  /** The label or the test that matches, or the function that is picked. */
  readonly place: Place;
  /** The code is only what follows the test, as after `if (!tool) throw …`. */
  readonly isRest: boolean;
  /** The last statement of the cases that it falls into. */
  readonly end?: Node | undefined;
  /** The code for each name that matches here. */
  readonly arms: readonly Pick<Arm, 'code'>[];
  /** The code for the other names, where that is written as a branch. */
  readonly fallback?: readonly Node[] | undefined;
}

export class Decisions {
  readonly #all = new Map<Frame, Map<unknown, Decision>>();
  /** For each condition, whether its truth is a match, and how its parts came out. */
  readonly #conditions = new Map<Frame, Map<Node, { matchesIf: boolean; outcomes: Set<Decision['outcome']> }>>();

  readonly #chains = new Map<Frame, Chain[]>();

  constructor(private readonly scenario: Scenario) {}

  /** Whether a subject is that of a later arm in a chain that has been gone through. */
  isSelected({ node, frame }: ProgramPoint): boolean {
    return this.#chains.get(frame)?.some(({ subjects }) => subjects.has(node)) === true;
  }

  /** In `tool && tool.name === name`, the item that a search has found settles the other operand too. */
  settleBeside({ node, frame }: ProgramPoint): void {
    const condition = conditionAbove(node);
    const other = condition?.type === 'LogicalExpression' ? unwrap(condition.left) : undefined;
    if (other?.type === 'Identifier') this.scenario.setTruth(frame.at(other), truthiness(evaluate(other, frame)));
  }

  get all(): Decision[] {
    return [...this.#all.values()].flatMap((byKey) => [...byKey.values()]);
  }

  within(frame: Frame): Decision[] {
    return this.all.filter(({ at }) => functionFrameOf(at) === frame);
  }

  #add(key: unknown, decision: Decision): void {
    getOrCreate(this.#all, decision.at.frame, () => new Map()).set(key, decision);
  }

  /** Takes the arms that the subject of a chain selects. */
  select(subject: ProgramPoint, chain: Chain): void {
    const { frame, module } = subject;
    const values = candidatesOf(nearValueOf(subject)).map(({ value }) => value);
    appendTo(this.#chains, frame, chain);
    const shared = { at: subject, arms: chain.arms, fallback: chain.fallback?.code };
    if (!chain.isClosed || values.some(({ kind }) => kind !== 'primitive')) {
      const nodes = chain.arms.flatMap(({ code }) => code).sort((a, b) => a.range[0] - b.range[0]);

      this.#add(chain, { ...shared, outcome: 'unsure', code: { nodes, frame }, place: subject, isRest: false });
      return;
    }
    const selections = values.map((value) => chain.byLabel.get(stringOf(value) ?? '') ?? []);
    const missed = selections.filter((matches) => !matches.some(({ arm }) => chain.rivals.has(arm)));
    const taken = new Set(selections.flat().map(({ arm }) => arm));
    for (const { arm, label } of selections.flat()) {
      const code = { nodes: arm.code, frame };
      this.#add(arm, {
        ...shared,
        outcome: 'match',
        code,
        end: arm.end,
        place: { node: label, module },
        isRest: false,
      });
    }
    if (taken.size === 0) {
      const isRest = !chain.fallback || chain.fallback.code.every(({ type }) => type === 'BreakStatement');
      const rest = (): readonly Node[] => (leavesAlways(chain) ? restAfter(chain.last) : []);
      const nodes = isRest ? rest() : chain.fallback.code;
      this.#add(chain, { ...shared, outcome: 'miss', code: { nodes, frame }, place: subject, isRest });
    }
    const live = [...taken, ...(missed.length > 0 && chain.fallback ? [chain.fallback] : [])];
    let [start] = chain.span;
    for (const { span } of live.sort((a, b) => a.span[0] - b.span[0])) {
      this.scenario.kill([start, span[0]], frame);
      start = Math.max(start, span[1]);
    }
    this.scenario.kill([start, chain.span[1]], frame);
    const [only] = live;
    if (only && !only.isGuarded && (values.length === 1 || (live.length === 1 && missed.length === 0))) {
      this.#take(only.code, chain.last, frame);
    }
  }

  /** A function that the name has led to is called. */
  pick(call: Call, frame: Frame): void {
    const at = frame.at(call);
    const { frames, isComplete } = calleesOf(call, frame);
    const decide = (outcome: Decision['outcome'], place: ProgramPoint): void => {
      const code = { nodes: [place.node], frame: place.frame };
      this.#add(place.node, { at, outcome, code, place, isRest: false, arms: [{ code: [call] }] });
    };
    const isOne = frames.length > 0 && frames.every(({ scope }) => scope === frames[0]?.scope);
    for (const picked of frames) decide(isOne ? 'match' : 'unsure', picked.at(picked.scope));
    if (isOne) this.scenario.resolved.add(call);
    if (frames.length === 0) decide(isComplete ? 'miss' : 'unsure', at);
  }

  /** Settles one operand of a condition, and with it what the whole condition leaves out. */
  settle(operand: ProgramPoint): void {
    const { frame, module } = operand;
    const truth = truthiness(nearValueOf(operand));
    this.scenario.setTruth(operand, truth);
    let matchesIf = isMatchIfTrue(operand);
    const own = truth === matchesIf ? 'match' : 'miss';
    let root = operand.node;
    for (let parent = conditionAbove(root); parent; parent = conditionAbove(root)) {
      if (parent.type === 'UnaryExpression') matchesIf = !matchesIf;
      else if (this.#skipsRight(parent, frame)) this.scenario.kill(parent.right.range, frame);
      root = parent;
    }
    const byRoot = getOrCreate(this.#conditions, frame, () => new Map());
    const condition = getOrCreate(byRoot, root, () => ({ matchesIf, outcomes: new Set<Decision['outcome']>() }));
    condition.outcomes.add(truth === undefined ? 'unsure' : own);
    const whole = this.scenario.truthOf(frame.at(root));
    const sides = sidesOf(root);
    if (whole !== undefined && sides.fork) {
      for (const { range } of sides.branch(!whole)) this.scenario.kill(range, frame);
      this.#take(sides.branch(whole), sides.fork, frame);
    }
    const isMatch = whole === undefined ? condition.outcomes.has('match') : whole === condition.matchesIf;
    const isUnsure = whole === undefined && (!isMatch || condition.outcomes.has('unsure'));
    const side = isMatch || isUnsure ? condition.matchesIf : !condition.matchesIf;
    const fallback = sides.branch(!condition.matchesIf);
    this.#add(root, {
      at: operand,
      outcome: isUnsure ? 'unsure' : (isMatch && 'match') || 'miss',
      code: { nodes: sides.code(side), frame },
      place: { node: root, module },
      isRest: sides.branch(side).length === 0,
      arms: [{ code: sides.code(condition.matchesIf) }],
      fallback: fallback.length > 0 ? fallback : undefined,
    });
  }

  #skipsRight({ operator, left }: TSESTree.LogicalExpression, frame: Frame): boolean {
    return this.scenario.truthOf(frame.at(left)) === (operator !== '&&');
  }

  /** A branch is certain to be taken. If it leaves, what follows its fork is never reached. */
  #take(branch: readonly Node[], fork: Node, start: Frame): void {
    let frame = start;
    const { module } = frame;
    const jumps = branch.flatMap((statement) => [...jumpsOutOf(statement, module)]);
    const breaks = jumps.some(({ type }) => type === 'BreakStatement');
    if (fork.type === 'IfStatement' && branch[0]) this.scenario.setTruth(frame.at(branch[0]), true);
    if (!branch.some(alwaysExits) || (breaks && fork.type === 'SwitchStatement')) return;
    const returns = jumps.every(({ type }) => type === 'ReturnStatement' || type === 'ThrowStatement');
    for (let statement = fork; statement.parent; statement = statement.parent) {
      const { parent } = statement;
      // A search that returns what it has found ends its loop.
      if (parent === frame.scope && parent.type === 'ForOfStatement' && returns && frame.args && frame.parent) {
        frame = frame.parent;
        continue;
      }
      const end = endOfRest(statement);
      if (end !== undefined) this.scenario.kill([statement.range[1], end], frame);
      const isThrough =
        parent.type === 'BlockStatement' ||
        (parent.type === 'TryStatement' &&
          statement === parent.block &&
          (!parent.handler || alwaysExits(parent.handler.body))) ||
        (parent.type === 'IfStatement' && this.scenario.truthOf(frame.at(statement)) === true);
      if (isFunction(parent)) this.scenario.setTruth(frame.at(parent), true);
      if (!isThrough) return;
    }
  }
}
