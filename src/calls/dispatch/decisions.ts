// What the tests of a known string decide: the code that is left out, and the branch that is taken.
import type { TSESTree } from '@typescript-eslint/utils';
import { candidatesOf, evaluate, stringOf, truthiness, type Frame, type ProgramPoint } from '../../evaluate/index.ts';
import { isEquality } from '../../syntax/access-paths.ts';
import { isSameAccess } from '../../syntax/accesses.ts';
import { alwaysExits, jumpsOutOf } from '../../syntax/jumps.ts';
import type { Node, Place } from '../../syntax/module.ts';
import { isFunction, nameOf, unwrap, withWrappers } from '../../syntax/nodes.ts';
import { getOrCreate } from '../../util/maps.ts';
import type { Span } from '../../util/ranges.ts';
import { functionFrameOf } from '../trace/callees.ts';
import type { Code, Scenario } from '../trace/scenario.ts';
import { statementsAfter, statementsBeside, type Arm, type Chain } from './chains.ts';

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

  /** The chains whose subject is not known. */
  readonly #open: { readonly subject: ProgramPoint; readonly span: Span }[] = [];

  constructor(private readonly scenario: Scenario) {}

  /** Whether a subject is that of a later arm in such a chain, which has nothing to add. */
  isInOpenChain(at: ProgramPoint): boolean {
    const isLater = ({ subject, span }: { subject: ProgramPoint; span: Span }): boolean =>
      subject.frame === at.frame &&
      span[0] <= at.node.range[0] &&
      at.node.range[1] <= span[1] &&
      isSameAccess(subject.node, at.node, at.module);
    return this.#open.some(isLater);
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

  add(key: unknown, decision: Decision): void {
    getOrCreate(this.#all, decision.at.frame, () => new Map()).set(key, decision);
  }

  /** Takes the arms that the subject of a chain selects. */
  select(subject: ProgramPoint, chain: Chain): void {
    const { frame, module } = subject;
    const values = candidatesOf(evaluate(subject.node, frame)).map(({ value }) => value);
    const shared = { at: subject, arms: chain.arms, fallback: chain.fallback?.code };
    if (!chain.isClosed || values.some(({ kind }) => kind !== 'primitive')) {
      const nodes = chain.arms.flatMap(({ code }) => code).sort((a, b) => a.range[0] - b.range[0]);
      this.#open.push({ subject, span: chain.span });
      this.add(chain, { ...shared, outcome: 'unsure', code: { nodes, frame }, place: subject, isRest: false });
      return;
    }
    const selections = values.map((value) => chain.byLabel.get(stringOf(value) ?? '') ?? []);
    const missed = selections.filter((matches) => !matches.some(({ arm }) => chain.rivals.has(arm)));
    const taken = new Set(selections.flat().map(({ arm }) => arm));
    for (const { arm, label } of selections.flat()) {
      const code = { nodes: arm.code, frame };
      this.add(arm, { ...shared, outcome: 'match', code, end: arm.end, place: { node: label, module }, isRest: false });
    }
    if (taken.size === 0) {
      const isRest = !chain.fallback || chain.fallback.code.every(({ type }) => type === 'BreakStatement');
      const rest = (): readonly Node[] => (leavesAlways(chain) ? restAfter(chain.last) : []);
      const nodes = isRest ? rest() : chain.fallback.code;
      this.add(chain, { ...shared, outcome: 'miss', code: { nodes, frame }, place: subject, isRest });
    }
    const live = [...taken, ...(missed.length > 0 && chain.fallback ? [chain.fallback] : [])];
    let [start] = chain.span;
    for (const { span } of live.sort((a, b) => a.span[0] - b.span[0])) {
      this.scenario.kill([start, span[0]], frame);
      start = Math.max(start, span[1]);
    }
    this.scenario.kill([start, chain.span[1]], frame);
    const [only] = live;
    if (only && (values.length === 1 || (live.length === 1 && missed.length === 0))) {
      this.#take(only.code, chain.last, frame);
    }
  }

  /** Settles one operand of a condition, and with it what the whole condition leaves out. */
  settle(operand: ProgramPoint): void {
    const { frame, module } = operand;
    const truth = truthiness(evaluate(operand.node, frame));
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
    this.add(root, {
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

/** The `!`, `&&`, `||` or `??` that a node is an operand of. */
export function conditionAbove(node: Node): TSESTree.UnaryExpression | TSESTree.LogicalExpression | undefined {
  const { parent } = withWrappers(node);
  const isNegation = parent?.type === 'UnaryExpression' && parent.operator === '!';
  return isNegation || parent?.type === 'LogicalExpression' ? parent : undefined;
}

/** `name === 'a'` and `table[name]` are true for a match. `name !== 'a'`, `run === undefined` and `index < 0` are not. */
function isMatchIfTrue({ node }: ProgramPoint): boolean {
  if (node.type !== 'BinaryExpression') return true;
  if (!isEquality(node)) return !node.operator.startsWith('<');
  const isAbsence = (side: Node): boolean => {
    const inner = unwrap(side);
    if (inner.type === 'Literal') return inner.value === null || inner.value === false || inner.value === 'undefined';
    return inner.type === 'UnaryExpression'
      ? inner.operator === '-' || inner.operator === 'void'
      : nameOf(inner) === 'undefined';
  };
  return node.operator.startsWith('=') !== [node.left, node.right].some(isAbsence);
}

interface Sides {
  /** The `if` or the `?:`. */
  readonly fork: Node | undefined;
  /** What is written for an outcome. */
  branch(outcome: boolean): readonly Node[];
  /** The same, or else what follows where the other branch leaves. */
  code(outcome: boolean): readonly Node[];
}

function sidesOf(root: Node): Sides {
  const outer = withWrappers(root);
  const { parent } = outer;
  const isFork = (parent?.type === 'IfStatement' || parent?.type === 'ConditionalExpression') && parent.test === outer;
  if (!isFork) {
    // `name === 'a' && run()`, `table[name] ?? other`
    const branch = (outcome: boolean): Node[] =>
      root.type === 'LogicalExpression' && outcome === (root.operator === '&&') ? [root.right] : [];
    return { fork: undefined, branch, code: branch };
  }
  const branch = (outcome: boolean): Node[] => [outcome ? parent.consequent : parent.alternate].filter((one) => !!one);
  const code = (outcome: boolean): readonly Node[] => {
    const own = branch(outcome);
    return own.length === 0 && branch(!outcome).some(alwaysExits) ? restAfter(parent) : own;
  };
  return { fork: parent, branch, code };
}

const rests = new WeakMap<Node, readonly Node[]>();

/** What runs after a statement, also past the end of an `else` or a `try`. */
export function restAfter(statement: Node): readonly Node[] {
  return getOrCreate(rests, statement, () => {
    const later = statementsAfter(statement);
    const { parent } = statement;
    const isInner = parent !== undefined && /^(?:If|Try|Block)Statement$/.test(parent.type);
    return later.length === 0 && isInner ? restAfter(parent) : later;
  });
}

const leaving = new WeakMap<Chain, boolean>();

/** Whether its arms return, so that what follows a chain is for the other names alone. */
export function leavesAlways(chain: Chain): boolean {
  const leaves = ({ code }: Arm): boolean =>
    code.some(alwaysExits) &&
    !(chain.last.type === 'SwitchStatement' && lastStatementOf(code)?.type === 'BreakStatement');
  return getOrCreate(leaving, chain, () => chain.arms.every(leaves));
}

export function lastStatementOf(code: readonly Node[]): Node | undefined {
  const last = code.at(-1);
  return last?.type === 'BlockStatement' ? lastStatementOf(last.body) : last;
}

const hoisted = new WeakMap<readonly Node[], readonly Node[]>();

/** Where the statements after one end, or a function among them starts, which can be called all the same. */
function endOfRest(statement: Node): number | undefined {
  const all = statementsBeside(statement);
  const functions = getOrCreate(hoisted, all, () => all.filter(({ type }) => type === 'FunctionDeclaration'));
  return functions.find(({ range }) => range[0] >= statement.range[1])?.range[0] ?? all.at(-1)?.range[1];
}
