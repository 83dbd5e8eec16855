// What a dispatcher does with the call of one tool: the branch that is the tool's own, or the dead end that it runs into.
import type { ProgramPoint } from '../../evaluate/index.ts';
import { alwaysExits } from '../../syntax/jumps.ts';
import { isFunction, ownerOf } from '../../syntax/nodes.ts';
import { InputTracer, isUsed, type InputEvent } from '../trace/input-tracer.ts';
import { runsIn, trailOf, type Code, type Scenario } from '../trace/scenario.ts';
import type { Detours } from '../trace/tracer.ts';
import type { Decision } from './decisions.ts';
import type { Dispatcher, Start } from './dispatchers.ts';
import { lastStatementOf } from './forks.ts';
import type { NameUse } from './name-tracer.ts';
import { fallbackOf, onlyFails, runsTools, type Fallback } from './work.ts';

export interface DeadEnd {
  readonly decision: Decision;
  readonly fallback: Exclude<Fallback, 'works'>;
}

/** No tool has this name, so what runs for it is a fallback. */
const STRANGER = '\0';

export class Run {
  #decisions: readonly Decision[] | undefined;
  #branches: readonly Decision[] | undefined;
  #input: InputTracer | undefined;

  constructor(
    readonly dispatcher: Dispatcher,
    readonly scenario: Scenario,
    readonly uses: readonly NameUse[],
    private readonly passed: readonly Decision[],
    private readonly start: Start,
  ) {}

  /** A branch that an unknown name takes too counts as a miss: `table[name] ?? unknownTool`, or `if (needsLogin)`. */
  get decisions(): readonly Decision[] {
    const isGeneric = ({ outcome, place, arms }: Decision): boolean =>
      outcome === 'match' &&
      arms.length === 1 &&
      this.dispatcher.run(STRANGER).passed.some((one) => one.outcome === 'match' && one.place.node === place.node);
    const asMiss = (one: Decision): Decision => ({
      ...one,
      outcome: 'miss',
      arms: isFunction(one.place.node) ? one.arms : [{ code: one.fallback ?? [] }],
    });
    return (this.#decisions ??= this.passed.map((one) => (isGeneric(one) ? asMiss(one) : one)));
  }

  get matches(): Decision[] {
    return this.decisions.filter(({ outcome }) => outcome === 'match');
  }

  /** The branches that run the tool, without those that only route its call further. */
  get branches(): readonly Decision[] {
    if (this.#branches) return this.#branches;
    const working = this.matches.filter((one) => this.#chooses(one) && !this.#routes(one));
    const answering = this.matches.filter((one) => one.code.nodes.length > 0 && !one.isRest && !this.#routes(one));
    return (this.#branches = working.length > 0 || this.#ends.some(isFailure) ? working : answering);
  }

  /** Whether a fork chooses between tools: its branches do work, or it fails for a name that has no branch. */
  #chooses(decision: Decision): boolean {
    const { fallback: nodes, code } = decision;
    if (isFunction(decision.place.node) || runsTools(decision)) return true;
    return nodes !== undefined && onlyFails({ nodes, frame: code.frame });
  }

  /** Whether the branches are known to run tools, and do not only give a text for each. */
  get isWorking(): boolean {
    return this.branches.some((one) => this.#chooses(one));
  }

  #routes(outer: Decision): boolean {
    const inner = [
      ...this.matches.filter((one) => this.#chooses(one)),
      ...this.#ends.filter(isFailure).map((end) => end.decision),
    ];
    const isOpen = (one: Decision): boolean =>
      one.outcome === 'unsure' && (outer.isRest || outer.arms.length === 1) && this.#chooses(one);
    return [...inner, ...this.decisions.filter(isOpen)].some(
      (one) => one !== outer && one.code.nodes[0] !== outer.code.nodes[0] && isInside(one, outer),
    );
  }

  #found: readonly { decision: Decision; fallback: Fallback }[] | undefined;

  /** The misses that no further test follows. */
  get #ends(): readonly { decision: Decision; fallback: Fallback }[] {
    const shown = (): NameUse[] => this.uses.filter(({ kind }) => kind === 'shown');
    const isLast = (miss: Decision): boolean =>
      !this.decisions.some((one) => one !== miss && one.code.nodes.length > 0 && isInside(one, miss));
    return (this.#found ??= this.decisions
      .filter((one) => one.outcome === 'miss' && isLast(one))
      .map((decision) => ({ decision, fallback: fallbackOf(decision, shown()) })));
  }

  /** Whether a point is in code that runs for this tool and not for every other. Where no name is tested, all is. */
  ownership(withNeighbours: boolean): (at: ProgramPoint) => boolean {
    const { branches } = this;
    const own = this.matches
      .filter((one) => !one.isRest || branches.includes(one))
      .map((one) => (withNeighbours ? widened(one) : one.code));
    return (at) => this.dispatcher.tests.length === 0 || own.some((code) => runsIn(at, code));
  }

  /** What becomes of the input, if the dispatcher's mark tells where that is. */
  get input(): InputTracer | undefined {
    const { input: under } = this.dispatcher.mark;
    if (under && !this.#input) {
      this.#input = this.traceInput(this.dispatcher.inputDetours);
      this.start(this.#input, { under });
    }
    return this.#input;
  }

  /** A tracer that is yet to be started. */
  traceInput(detours: Detours<InputEvent>): InputTracer {
    return new InputTracer(this.scenario, this.ownership(true), detours);
  }

  /** Where the call ends without being run. Undefined unless it is certain that nothing runs it. */
  get deadEnd(): DeadEnd | undefined {
    if (this.matches.some((one) => this.#chooses(one) && !this.#routes(one))) return undefined;
    const ends = this.#ends.filter(({ decision, fallback }) => fallback !== 'idle' || runsTools(decision));
    const end = ends.toSorted((a, b) => rankOf(b) - rankOf(a))[0];
    if (!end || end.fallback === 'works') return undefined;
    const { decision, fallback } = end;
    const isPlain = isFailure(end) && runsTools(decision);
    const mayHandle = (one: Decision): boolean => {
      if (one.outcome === 'miss' || this.#routes(one) || isInside(decision, one)) return false;
      const isOnTheWay = trailOf(decision.at).some(({ node }) => ownerOf(node) === ownerOf(one.at.node));
      if (one.outcome === 'unsure') return this.#chooses(one) || !isPlain || (isOnTheWay && answersEarly(one));
      return !isFailure(end) || (isOnTheWay && !onlyGivesValue(one));
    };
    const mayRun = (one: (typeof ends)[number]): boolean =>
      one.fallback === 'works' && (runsTools(one.decision) || !isPlain) && !isInside(decision, one.decision);
    const handsOn = (use: NameUse): boolean => {
      if (use.kind !== 'forwarded') return false;
      if (!isPlain) return true;
      // A record of the call may hold its name. To run it takes the name by itself, or the input too.
      const isRecord =
        (use.isWrapped || use.node.type === 'NewExpression') &&
        this.input?.escapes.every(({ at }) => at.node !== use.node) === true;
      return !isRecord && (runsIn(use, decision.code) || !isNotification(use, decision.at));
    };
    if (this.decisions.some(mayHandle) || ends.some(mayRun) || this.uses.some(handsOn)) return undefined;
    return this.#usesInput(end) ? undefined : { decision, fallback };
  }

  /** A fallback that takes the input may be the last tool's handler, and a call that is only read needs none. */
  #usesInput({ decision, fallback }: { decision: Decision; fallback: Fallback }): boolean {
    const { input } = this;
    if (!input || fallback === 'fails') return false;
    const used = [
      ...input.reads.filter((read) => isUsed(read, this.scenario)),
      ...input.escapes.filter(({ how }) => how !== 'serialised'),
    ];
    return used.some(
      ({ at }) => runsIn(at, decision.code) || (fallback === 'idle' && !isNotification(at, decision.at)),
    );
  }
}

/** A branch with the cases that it falls into, or a closure with the others of its table, which it may call. */
function widened({ code, end, place }: Decision): Code {
  const entry = isFunction(place.node) && code.frame.parent?.scenario ? place.node.parent : undefined;
  if (entry?.type === 'Property') return { ...code, nodes: [entry.parent] };
  return end ? { ...code, nodes: [...code.nodes, end] } : code;
}

function isFailure({ fallback }: { fallback: Fallback }): boolean {
  return fallback === 'fails' || fallback === 'names';
}

function rankOf({ decision, fallback }: { decision: Decision; fallback: Fallback }): number {
  return ['works', 'idle', 'fixed', 'names', 'fails'].indexOf(fallback) + (runsTools(decision) ? 1.5 : 0);
}

function isInside(inner: Decision, outer: Decision): boolean {
  return (
    inner !== outer &&
    runsIn(inner.at, outer.code) &&
    !(inner.at.node === outer.at.node && inner.at.frame === outer.at.frame)
  );
}

/** `if (pattern.test(name)) return value;` */
function answersEarly({ code, isRest }: Decision): boolean {
  return !isRest && code.nodes.some(alwaysExits) && !onlyFails(code);
}

/** One side of a `?:`, or a check that refuses the call. */
function onlyGivesValue({ code }: Decision): boolean {
  const last = lastStatementOf(code.nodes);
  return last === undefined || !last.type.endsWith('Statement') || (last.type === 'ReturnStatement' && onlyFails(code));
}

const PART_OF_STATEMENT =
  /^(?:Await|Call|Chain|Member|Unary|Yield|Object|Array|Assignment|TS\w+)Expression$|^(?:Property|TemplateLiteral|SpreadElement)$/;

/** Whether something goes to a call whose result is dropped, which therefore cannot be the tool's result at a fork. */
function isNotification(use: ProgramPoint, fork: ProgramPoint): boolean {
  const leading = new Set(trailOf(fork).map(({ node }) => node));
  return trailOf(use).some(({ node }, index) => {
    if (index > 0 && leading.has(node)) return false;
    let inner = node;
    while (inner.parent && PART_OF_STATEMENT.test(inner.parent.type)) {
      if (inner.parent.type === 'AssignmentExpression' && inner.parent.left !== inner) return false;
      inner = inner.parent;
    }
    return inner.parent?.type === 'ExpressionStatement';
  });
}
