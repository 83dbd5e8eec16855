// The caught failure that is the content of a result.
import {
  assume,
  choiceOf,
  evaluate,
  guard,
  ITEM,
  pathTo,
  setApart,
  truthiness,
  type ProgramPoint,
} from '../../evaluate/index.ts';
import { accessPathOf } from '../../syntax/access-paths.ts';
import { assignedTo, bindingOf, declarationOf, readersOf, targetOf } from '../../syntax/bindings.ts';
import { callOf, isCall, receiverOf } from '../../syntax/calls.ts';
import { globalPathOf } from '../../syntax/globals.ts';
import { jumpsOutOf } from '../../syntax/jumps.ts';
import { variableOf, type Node } from '../../syntax/module.ts';
import { contains, literalUnder, propertyNamed, staticKey, unwrap } from '../../syntax/nodes.ts';
import { walk } from '../../syntax/walk.ts';
import { nearValueOf } from '../trace/scenario.ts';
import { catchAround, givesUp, ingredientsOf, lastCatchOf, type Catch } from './catches.ts';
import { conditionsOf, type Condition } from './conditions.ts';
import { inner, sourcesOf, wayOf, type Source } from './sources.ts';

export interface Failure {
  readonly caught: Catch;
  /** The result is built for failures alone: in the `catch`, or in a branch that tests for what that gave. */
  readonly isOwnResult: boolean;
}

/** How many ways from one source to a result are tried. */
const MOST_WAYS = 3;

/** `result` is an object literal, with the way by which it goes back. */
export function failureIn(result: Source): Failure | undefined {
  const starts = [{ ...result, keys: ['content'], user: result }, ...laterContentsOf(result)];
  // A search takes one way to each source. In `typeof got === 'string' ? got : JSON.stringify(got)`, that may be the wrong one.
  const closed = new Set<Node>();
  const isOpen = ({ at }: Source): boolean => !closed.has(at.node);
  for (let ways = 0; ways < MOST_WAYS; ways += 1) {
    const sources = starts.flatMap((start) => [...sourcesOf(start, textsIn, isOpen)]);
    const { size } = closed;
    for (const source of sources) {
      const found = isRejection(source) ? rejectionAt(source, result, sources) : failureAt(source, result);
      if (found && 'caught' in found) return found;
      if (found) closed.add(found.at.node);
    }
    if (closed.size === size) break;
  }
  return undefined;
}

/** The failure that a source is, or the step on its way that it does not get past as such. */
function failureAt(source: Source, result: Source): Failure | Source | undefined {
  const last = lastCatchOf(source);
  if (!last || !givesUp(source, last.caught, last.exit)) return undefined;
  // `perform({ kind: 'move' })` never gets to the `catch` in the case for another kind.
  if (wayOf(source).some(({ at }) => pathTo(at) === undefined)) return undefined;
  const { caught, exit } = last;
  const delivery = wayOf(result);
  const way = exit.user ? wayOf(exit.user) : [];
  const isStored = way.some(({ at }) => at.node.type === 'Identifier');
  const tested = (isStored ? way : []).flatMap((step) =>
    conditionsOf(step.at).flatMap((condition) => {
      const verdict = verdictOn(condition, caught, delivery.includes(step));
      return verdict ? { step, verdict } : [];
    }),
  );
  const guards = tested.filter(({ verdict }) => verdict === 'selects').map(({ step }) => step);
  // `Saved. ${warning}` is more than the failure, unless it is put together only then.
  const isWhole = ({ at }: Source, index: number): boolean =>
    !isComposed(at) || (way.slice(index).some((one) => guards.includes(one)) && addsNoData(at, way[index - 1], caught));
  const obstacle =
    tested.findLast(({ verdict }) => verdict === 'excludes')?.step ?? way.find((one, index) => !isWhole(one, index));
  // `content: got.ok ? got.text : got.reason` is for both, whatever branch it stands in.
  const chooses = way.some(
    ({ at }) =>
      at.node.type === 'ConditionalExpression' && at.module === result.at.module && contains(result.at.node, at.node),
  );
  return (
    obstacle ?? {
      caught,
      isOwnResult: (guards.includes(result) && !chooses) || catchAround(result.at)?.node === caught.node,
    }
  );
}

/** A result that has other sources too may stand in the branch for fulfilled promises. */
function rejectionAt({ at }: Source, result: Source, sources: readonly Source[]): Failure | undefined {
  const isOwnResult = sources.length === 1;
  const isShown = isOwnResult || !conditionsOf(result.at).some(testsOutcome);
  return isShown ? { caught: { ...at, error: undefined }, isOwnResult } : undefined;
}

/** `result.content = text`, or `result.content.push(block)` in a `try` or its `catch`, after `const result = { … }`. */
function laterContentsOf(result: Source): Source[] {
  const { node, module } = result.at;
  const target = targetOf(node);
  const readers = target?.type === 'Identifier' ? readersOf(target, module) : [];
  const members = readers.flatMap(({ parent }) => (parent && staticKey(parent) === 'content' ? parent : []));
  const pushes = members.flatMap(({ parent }) => (parent && staticKey(parent) === 'push' && callOf(parent)) || []);
  // Any other block, such as that of an earlier round of a loop, may be an answer.
  const statement = target?.parent?.parent;
  const siblings = statement?.parent?.type === 'BlockStatement' ? statement.parent.body : [];
  const attempt = siblings.find((one) => one.type === 'TryStatement' && pushes.every((push) => contains(one, push)));
  const initial = node.type === 'ObjectExpression' ? propertyNamed(node, 'content')?.value : undefined;
  const list = initial && unwrap(initial);
  const isEmpty = list?.type === 'ArrayExpression' && list.elements.length === 0;
  const isDirect = (push: Node): boolean => catchAround(result.at.frame.at(push))?.node.parent === attempt;
  const pushed = attempt && isEmpty ? pushes.filter(isDirect).flatMap((push) => push.arguments) : [];
  return [...members.flatMap((one) => assignedTo(one) ?? []), ...pushed].map((value) => inner(result, value, []));
}

function isSettled({ at: { node, module } }: Source): boolean {
  return isCall(node) && globalPathOf(node.callee, module) === 'Promise.allSettled';
}

function testsOutcome({ test }: Condition): boolean {
  const isOutcome = (at: ProgramPoint): boolean => [...sourcesOf({ at, keys: [] })].some(isSettled);
  return variablesIn(test).some(isOutcome);
}

/** The `reason` of an outcome of `Promise.allSettled`, in a text that shows no other. */
function isRejection(source: Source): boolean {
  const { keys } = source;
  const isAlone = ({ at: { node } }: Source): boolean =>
    partsOf(node).filter(({ type }) => type !== 'Literal').length <= 1;
  return isSettled(source) && keys[0] === ITEM && keys[1] === 'reason' && wayOf(source).every(isAlone);
}

/** The parts of a template or a concatenation. */
function partsOf(expression: Node): Node[] {
  const node = unwrap(expression);
  if (node.type === 'TemplateLiteral') return node.expressions;
  return node.type === 'BinaryExpression' && node.operator === '+' ? [node.left, node.right].flatMap(partsOf) : [node];
}

function isComposed({ node }: ProgramPoint): boolean {
  if (node.type !== 'TemplateLiteral') return node.type === 'BinaryExpression';
  return node.expressions.length > 1 || node.quasis.some(({ value }) => value.raw.trim() !== '');
}

function addsNoData(at: ProgramPoint, failed: Source | undefined, caught: Catch): boolean {
  const root = failed && accessPathOf(failed.at.node, at.module).root;
  const others = partsOf(at.node).filter(
    (one) => one !== failed?.at.node && accessPathOf(one, at.module).root !== root,
  );
  return others.every((one) => !ingredientsOf(at.frame.at(one), caught).has('data'));
}

/** What a content shows of other values: `[{ type: 'text', text: JSON.stringify(value).slice(0, 4000) }]`. */
function textsIn(source: Source): Source[] | undefined {
  const { node, module } = source.at;
  const only = (part: Node | null | undefined): Source[] | undefined => (part ? [inner(source, part)] : undefined);
  if (source.keys.length > 0) return undefined;
  if (node.type === 'ArrayExpression') return node.elements.length === 1 ? only(node.elements[0]) : undefined;
  if (node.type === 'ObjectExpression') {
    const isBlock = literalUnder(node, 'type') === 'text' || node.properties.length === 1;
    return isBlock ? only((propertyNamed(node, 'text') ?? propertyNamed(node, 'json'))?.value) : undefined;
  }
  if (isCall(node)) {
    const isText = /^(?:JSON\.stringify|String)$/.test(globalPathOf(node.callee, module) ?? '');
    return only(isText ? node.arguments[0] : receiverOf(node, /^(?:slice|substring|trim|toString)$/));
  }
  if ((node.type !== 'TemplateLiteral' && node.type !== 'BinaryExpression') || lastCatchOf(source)) return undefined;
  const parts = partsOf(node).filter((part) => part !== node);
  if (!isComposed(source.at)) return only(parts[0]);
  const isTestedFor = (part: Node): boolean => variablesIn(source.at.frame.at(part)).some(isTested);
  return parts.filter(isTestedFor).map((part) => inner(source, part));
}

/** The variables that an expression reads. */
function variablesIn({ node: root, frame, module }: ProgramPoint): ProgramPoint[] {
  const found: ProgramPoint[] = [];
  walk(root, module, (node) => {
    const isRead =
      node.type === 'Identifier' && variableOf(module, node)?.references.some((one) => one.identifier === node);
    if (isRead) found.push(frame.at(node));
    return node.type !== 'ArrowFunctionExpression' && node.type !== 'FunctionExpression';
  });
  return found;
}

/** Whether a variable, or the object that it is destructured from, is part of some condition. */
function isTested({ node, module }: ProgramPoint): boolean {
  const declaration = declarationOf(node, module);
  const variables = declaration?.type === 'VariableDeclarator' ? module.scopes.getDeclaredVariables(declaration) : [];
  const own = node.type === 'Identifier' && bindingOf(node, module) ? variableOf(module, node) : undefined;
  return [...variables, ...(own ? [own] : [])].some(({ references }) =>
    references.some(({ identifier }) => {
      let outer: Node = identifier;
      while (/^(?:Member|Chain|Unary|Binary|Logical|TS\w+)Expression$/.test(outer.parent?.type ?? '')) {
        outer = outer.parent ?? outer;
      }
      return outer.parent !== undefined && 'test' in outer.parent && outer.parent.test === outer;
    }),
  );
}

/**
 * What a fork does with the values that a `catch` gives: it `selects` them, or `excludes` them as far as is known.
 * Undefined if it does not read them, or only chooses how to show them.
 */
function verdictOn(condition: Condition, caught: Catch, choosesResult: boolean): 'selects' | 'excludes' | undefined {
  const { test, outcome, fork } = condition;
  if (test.module === caught.module && contains(caught.node, test.node)) return undefined;
  const fromCatch = (at: ProgramPoint): Source[] =>
    [...sourcesOf({ at, keys: [] })].filter((one) => lastCatchOf(one)?.caught.node === caught.node);
  const given = variablesIn(test).map((at) => ({ at, sources: fromCatch(at) }));
  if (given.every(({ sources }) => sources.length === 0)) return undefined;
  const frame = setApart(test.frame, {});
  for (const { at, sources } of given) {
    const values = sources.map((one) => ({ value: evaluate(one.at.node, one.at.frame), when: [guard('maybe')] }));
    if (sources.length > 0 && sources.every(({ keys }) => keys.length === 0)) {
      assume(frame.at(at.node), choiceOf(at, values));
    }
  }
  // `if (outcome.error)`. Who throws, throws something.
  const truthOf = (node: Node): boolean | undefined => {
    if (node.type === 'UnaryExpression' && node.operator === '!') {
      const truth = truthOf(unwrap(node.argument));
      return truth === undefined ? undefined : !truth;
    }
    const isError = ({ at }: Source): boolean => ingredientsOf(at, caught).has('error');
    const isName = node.type === 'Identifier' || node.type === 'MemberExpression';
    return (
      truthiness(nearValueOf(frame.at(node))) ?? ((isName && fromCatch(test.frame.at(node)).some(isError)) || undefined)
    );
  };
  const truth = outcome === undefined ? undefined : truthOf(test.node);
  if (truth !== undefined) return truth === outcome ? 'selects' : 'excludes';
  const throws = [...jumpsOutOf(fork, test.module)].some(({ type }) => type === 'ThrowStatement');
  return choosesResult || throws ? 'excludes' : undefined;
}
