// The program as it runs for one call: frames of its own, and the code in them that this call never reaches.
import {
  candidatesOf,
  descend,
  evaluate,
  memberFrame,
  scopeOf,
  setApart,
  unknown,
  withSmallBudget,
  type Frame,
  type ProgramPoint,
  type Value,
} from '../../evaluate/index.ts';
import { callersOf } from '../../syntax/callers.ts';
import { isCall } from '../../syntax/calls.ts';
import type { Module, Node, Place } from '../../syntax/module.ts';
import {
  contains,
  isFunction,
  ownerOf,
  staticKey,
  unwrap,
  withWrappers,
  type FunctionNode,
} from '../../syntax/nodes.ts';
import { someNode, walk } from '../../syntax/walk.ts';
import { getOrCreate } from '../../util/maps.ts';
import { firstNotBefore, Ranges, type Range } from '../../util/ranges.ts';

/** What following one value may cost. Past it, the value counts as lost. */
const MOST_STEPS = 20_000;

export class Scenario {
  readonly #own = new Map<Frame, Frame>();
  readonly #dead = new Map<Frame, Ranges>();
  /** For a table of closures that a name is looked up in: the entries that it picks. */
  readonly #picked = new Map<Node, Set<Node>>();
  readonly #truths = new Map<Frame, Map<Node, boolean | undefined>>();
  readonly #general = new Map<Frame, Frame | undefined>();
  readonly #varying = new Set<Node>();
  #steps = MOST_STEPS;
  /** Grows whenever something is seen that may differ from one call to another. */
  differences = 0;

  /** `base` is the scenario for any call. What holds there holds for this one, and is not worked out again. */
  constructor(private readonly base?: Scenario) {}

  /** Takes a step from the budget, and tells whether there was one. */
  spend(): boolean {
    return --this.#steps >= 0;
  }

  /** The frame that stands for another in this scenario. */
  own(frame: Frame): Frame {
    if (frame.scenario === this) return frame;
    return getOrCreate(this.#own, frame, () => this.link(setApart(frame, this), this.base?.own(frame)));
  }

  link(frame: Frame, general: Frame | undefined): Frame {
    this.#general.set(frame, general);
    return frame;
  }

  /** What a frame is in the scenario for any call. Undefined for one that only some calls have. */
  generalOf(frame: Frame): Frame | undefined {
    const { base } = this;
    if (!base) return frame;
    return getOrCreate(this.#general, frame, () => {
      const parent = frame.parent?.scenario === this && !frame.args ? this.generalOf(frame.parent) : undefined;
      return parent && memberFrame(frame.scope, parent, parent);
    });
  }

  /** Takes note that the value of an expression depends on the call's name. */
  vary(node: Node): void {
    this.#varying.add(node);
    this.differences += 1;
  }

  /** What an expression is for any call. Undefined if it is known to depend on the name. */
  generalValueOf({ node, frame }: ProgramPoint): Value | undefined {
    const general = this.base && !this.#varying.has(unwrap(node)) ? this.generalOf(frame) : undefined;
    return general && evaluate(node, general);
  }

  /** The same point in the scenario for any call, if its value there is as good as it would be here. */
  generalAt({ node, frame }: ProgramPoint): ProgramPoint | undefined {
    const value = this.generalValueOf(frame.at(node));
    if (!value) return undefined;
    // A closure of the dispatcher sees the variables of one scenario.
    const isLocal = (one: Value): boolean =>
      one.kind === 'function'
        ? one.closure.scenario !== undefined
        : one.module === frame.module && contains(ownerOf(node), one.node) && hasClosure(one);
    const candidates = candidatesOf(value).map((one) => one.value);
    const isPicked = candidates.filter(({ kind }) => kind === 'function').length > 1;
    return isPicked || candidates.some(isLocal) ? undefined : this.generalOf(frame)?.at(node);
  }

  valueAt(at: ProgramPoint): Value {
    return evaluate(at.node, (this.generalAt(at) ?? at).frame);
  }

  /** Makes one round of a loop, or one run of a callback, stand for all. */
  settle(generic: Frame, round: Frame): void {
    this.#own.set(generic, round);
  }

  /** The frame in which a node runs, seen from a frame around it or beside it. */
  frameAt(node: Node, from: Frame): Frame {
    const scopes: Node[] = [];
    let frame: Frame | undefined;
    for (let scope = scopeOf(node); !frame; scope = scopeOf(scope)) {
      for (frame = from; frame && frame.scope !== scope;) frame = frame.parent;
      if (!frame && scope.type === 'Program') frame = from.evaluation.frameOf(from.module);
      if (!frame) scopes.push(scope);
    }
    frame = this.#own.get(frame) ?? frame;
    for (const scope of scopes.reverse()) {
      const inner: Frame = this.own(memberFrame(scope, frame, from));
      frame = this.#own.get(inner) ?? inner;
    }
    return this.own(frame);
  }

  /** A frame that stands for all runs speaks for the frame around it too, whose variables are read there. */
  kill(range: Range, frame: Frame): void {
    for (let one: Frame | undefined = frame; one?.scenario === this; one = one.args ? undefined : one.parent) {
      getOrCreate(this.#dead, one, () => new Ranges()).add(range);
    }
  }

  /** The one function that is known to be there under the name is what a call runs, whatever else a table may get. */
  readonly resolved = new Set<Node>();

  pick(table: Node, closure: Node | undefined): void {
    const picked = getOrCreate(this.#picked, table, () => new Set());
    if (closure) picked.add(closure);
  }

  /** Whether a point, or a call that leads to it, is in code that has been left out. */
  isDead(point: ProgramPoint): boolean {
    return trailOf(point).some(({ node, frame }) => this.#dead.get(frame)?.around(node.range[0]));
  }

  /** For an operand, its truth. For a branch, that it is taken, and for a function, that it never runs to its end. */
  setTruth({ node, frame }: ProgramPoint, truth: boolean | undefined): void {
    getOrCreate(this.#truths, frame, () => new Map()).set(node, truth);
  }

  /** What the settled operands say of a condition. The others are not evaluated, as they are the same for every call. */
  truthOf({ node: condition, frame }: ProgramPoint): boolean | undefined {
    const node = unwrap(condition);
    const inner = (operand: Node): boolean | undefined => descend(() => this.truthOf(frame.at(operand)));
    if (node.type === 'UnaryExpression' && node.operator === '!') {
      const truth = inner(node.argument);
      return truth === undefined ? undefined : !truth;
    }
    if (node.type !== 'LogicalExpression') return this.#truths.get(frame)?.get(node);
    const sides = [inner(node.left), inner(node.right)];
    const decisive = node.operator !== '&&';
    if (sides.includes(decisive)) return decisive;
    return sides.includes(undefined) ? undefined : !decisive;
  }

  /** Those of some nodes that can be reached, in the order of the source. What is killed on the way counts at once. */
  *reached(nodes: readonly Node[], from: Frame): Generator<ProgramPoint> {
    const home = this.#own.get(from) ?? from;
    for (let index = 0, node = nodes[0]; node; node = nodes[index]) {
      const dead = this.#dead.get(home)?.around(node.range[0]);
      index = dead ? firstNotBefore(nodes, ({ range }) => range[0] < dead[1]) : index + 1;
      const at = dead ? undefined : this.frameAt(node, home).at(node);
      if (at && this.#isReached(at, home, [])) yield at;
      else this.differences += 1;
    }
  }

  #isReached({ node, frame }: ProgramPoint, home: Frame, asking: readonly Node[]): boolean {
    for (let one: Frame | undefined = frame; one?.scenario === this; one = one.parent) {
      if (this.#dead.get(one)?.around(node.range[0])) return false;
      if (one === home) break;
      if (isFunction(one.scope) && !this.#mayRun(one.scope, home, asking)) return false;
    }
    return true;
  }

  /** A closure runs only if code that is reached names it, or picks it from its table. */
  #mayRun(closure: FunctionNode, home: Frame, asking: readonly Node[]): boolean {
    if (asking.includes(closure)) return false;
    const { parent } = withWrappers(closure);
    const picked = parent?.type === 'Property' ? this.#picked.get(parent.parent) : undefined;
    if (picked && parent) {
      return picked.has(closure) || keysReadAround(parent.parent ?? parent, home.module).has(staticKey(parent));
    }
    const isNamed = closure.type === 'FunctionDeclaration' || parent?.type === 'VariableDeclarator';
    if (!isNamed || !isFunction(ownerOf(closure)) || asking.length > MOST_CLOSURES) return true;
    const { calls, others } = callersOf(closure, home.module);
    const inner = [...asking, closure];
    return [...calls, ...others].some((one) => this.#isReached(this.frameAt(one, home).at(one), home, inner));
  }
}

const withClosures = new WeakMap<Node, boolean>();

function hasClosure({ node: root, module }: Place): boolean {
  return getOrCreate(withClosures, root, () => someNode([root], module, isFunction));
}

const keysByTable = new WeakMap<Node, ReadonlySet<string | undefined>>();

/** `table.search()` runs an entry without any look-up. */
function keysReadAround(table: Node, module: Module): ReadonlySet<string | undefined> {
  return getOrCreate(keysByTable, table, () => {
    const keys = new Set<string | undefined>();
    walk(ownerOf(table), module, (node) => node.type !== 'MemberExpression' || keys.add(staticKey(node)));
    return keys;
  });
}

/** How many local functions that call each other are looked through. */
const MOST_CLOSURES = 2;

/** A point, and the calls and closures that lead to it, innermost first. */
export function trailOf(point: ProgramPoint): ProgramPoint[] {
  const trail = [point];
  for (let frame: Frame | undefined = point.frame; frame; frame = frame.caller?.frame ?? frame.parent) {
    if (frame.caller && isCall(frame.caller.node)) trail.push(frame.caller);
  }
  return trail;
}

/** A stretch of code, as it runs in one frame. */
export interface Code {
  /** Statements that follow each other, an expression or a function. */
  readonly nodes: readonly Node[];
  readonly frame: Frame;
}

/** Whether a point is in some code, or in a function that is called from there. */
export function runsIn(point: ProgramPoint, { nodes, frame }: Code): boolean {
  const [start, end] = [nodes[0]?.range[0] ?? 0, nodes.at(-1)?.range[1] ?? 0];
  const isInside = ({ node, module }: Place): boolean =>
    module === frame.module && start <= node.range[0] && node.range[1] <= end;
  return trailOf(point).some(isInside);
}

/** The value of an expression if it is near at hand. Each tool asks anew, so none may start on the whole program. */
export function nearValueOf(at: ProgramPoint): Value {
  return withSmallBudget(() => evaluate(at.node, at.frame)) ?? unknown(at);
}
