// Whether some code runs a tool, or only gives an answer that is the same for every call.
import type { TSESTree } from '@typescript-eslint/utils';
import {
  evaluate,
  frameAround,
  isOptional,
  scopeOf,
  withSmallBudget,
  type Frame,
  type ProgramPoint,
} from '../../evaluate/index.ts';
import { marksFailure } from '../../heuristics/failure-marks.ts';
import { isLogging, isShowing } from '../../heuristics/logging-calls.ts';
import { accessPathOf } from '../../syntax/access-paths.ts';
import { assignedTo } from '../../syntax/bindings.ts';
import { callOf, isCall, receiverOf, type Call } from '../../syntax/calls.ts';
import { globalPathOf } from '../../syntax/globals.ts';
import { jumpsOutOf } from '../../syntax/jumps.ts';
import { variableOf, type Module, type Node } from '../../syntax/module.ts';
import { contains, functionAround, isFunction, staticKey } from '../../syntax/nodes.ts';
import { someNode } from '../../syntax/walk.ts';
import { getOrCreate } from '../../util/maps.ts';
import { calleesOf } from '../trace/callees.ts';
import { runsIn, type Code } from '../trace/scenario.ts';
import type { Decision } from './decisions.ts';
import { lastStatementOf } from './forks.ts';

/** Globals, and methods of strings and lists, that only put an answer together. */
const BUILT_IN = /^(?:(?:JSON|Object|Array|Math|Date|Promise|Response)\.\w+|String|Number|Boolean)$/;
export const BUILT_IN_METHOD =
  /^(?:push|join|map|filter|keys|values|slice|split|trim|replace(?:All)?|substring|includes|(?:starts|ends)With|to[A-Z]\w*(?:String|Case)|toString)$/;

/** An answer that holds the time or a random number is not fixed. */
const CHANGING = /^(?:Date|Date\.now|Math\.random)$/;

export function isWork(node: Node, module: Module): node is TSESTree.CallExpression {
  if (node.type !== 'CallExpression' || isShowing(node, module)) return false;
  return !BUILT_IN.test(globalPathOf(node.callee, module) ?? '') && !receiverOf(node, BUILT_IN_METHOD);
}

const working = new WeakMap<Node, boolean>();

/** Whether code waits for something, or calls anything but a test, a logger or a built-in. */
export function doesWork(code: readonly Node[], module: Module): boolean {
  const test = (node: Node): boolean | 'skip' => {
    if (node.type === 'AwaitExpression') return true;
    const { parent } = node;
    const isTest = parent?.type === 'IfStatement' && parent.test === node && node.type !== 'LogicalExpression';
    const isHandedOut = isFunction(node) && parent?.type === 'ReturnStatement';
    return isTest || isHandedOut || (isCall(node) && isShowing(node, module)) ? 'skip' : isWork(node, module);
  };
  return code.some((root) => getOrCreate(working, root, () => someNode([root], module, test)));
}

const running = new WeakMap<Decision['arms'], boolean>();

/** Whether a fork chooses between tools, and does not merely pick a label or an icon. */
export function runsTools({ arms, at }: Decision): boolean {
  return getOrCreate(running, arms, () => arms.some(({ code }) => doesWork(code, at.module)));
}

/**
 * - `fails`: it throws, or answers with an error.
 * - `names`: it answers with a text that holds the name, as "unknown tool" does in any language.
 * - `fixed`: it gives every call the same answer.
 * - `idle`: there is no code.
 * - `works`: it may run the tool.
 */
export type Fallback = 'fails' | 'names' | 'fixed' | 'idle' | 'works';

/** What becomes of a call that has missed a fork's labels. `shown` holds the places where its name is shown. */
export function fallbackOf({ code, at }: Pick<Decision, 'code' | 'at'>, shown: readonly ProgramPoint[]): Fallback {
  const { nodes, frame } = code;
  const { module } = frame;
  // Calling a handler that is missing throws.
  if (nodes[0] === at.node && isCall(at.node)) return isOptional(at.node) ? 'idle' : 'fails';
  if (nodes.length === 0) return 'idle';
  if (endsInThrow(code)) return 'fails';
  const names = (node: Node): boolean => shown.some((one) => runsIn(one, { nodes: [node], frame }));
  const flags = (node: Node): boolean => someNode([node], module, marksFailure);
  const works = (node: Node): boolean | 'skip' =>
    isCall(node) && isShowing(node, module)
      ? 'skip'
      : isWork(node, module) && !names(node) && !flags(node) && !onlyAnswers(node, frame);
  if (someNode(nodes, module, works)) return 'works';
  if (nodes.some(flags)) return 'fails';
  const answers = (node: Node): boolean | 'skip' =>
    isCall(node) && isLogging(node, module) ? 'skip' : shown.some((one) => one.node === node);
  if (someNode(nodes, module, answers)) return 'names';
  const changes = (node: Node): boolean | 'skip' =>
    isCall(node) && (isLogging(node, module) ? 'skip' : CHANGING.test(globalPathOf(node.callee, module) ?? ''));
  return readsState(code) || someNode(nodes, module, changes) ? 'works' : 'fixed';
}

/** Whether code has no other way out than a `throw`. */
export function endsInThrow({ nodes: roots, frame }: Code): boolean {
  const nodes = roots.map((one) => (one === frame.scope && isFunction(one) ? one.body : one));
  const returns = nodes.some((one) => [...jumpsOutOf(one, frame.module)].some(({ type }) => type !== 'ThrowStatement'));
  return lastStatementOf(nodes)?.type === 'ThrowStatement' && !returns;
}

/** Whether code throws or gives an error, and does nothing else. */
export function onlyFails(code: Code): boolean {
  const { nodes, frame } = code;
  return nodes[0] !== undefined && fallbackOf({ code, at: frame.at(frame.scope) }, []) === 'fails';
}

/** Whether a fork that is known only by its labels runs tools. One that words a call for a person seldom waits or fails. */
export function isExecutor({ arms, at, place, fallback, code }: Decision): boolean {
  const owner = functionAround(at.node);
  if (isFunction(place.node)) return place.node.async || owner?.async === true;
  const waits =
    (owner?.async === true || owner?.generator === true) && arms.some((arm) => doesWork(arm.code, at.module));
  return waits || (fallback !== undefined && onlyFails({ nodes: fallback, frame: code.frame }));
}

/** `return reply('Done.')`, where `reply` only wraps what it is given. */
function onlyAnswers(call: Call, frame: Frame): boolean {
  const { frames, isComplete } =
    scopeOf(call) === frame.scope ? calleesOf(call, frame) : { frames: [], isComplete: false };
  const wraps = (callee: Frame): boolean =>
    !doesWork([callee.scope], callee.module) && !readsState({ nodes: [callee.scope], frame: callee });
  return isComplete && call.arguments.length > 0 && frames.every(wraps);
}

/** Whether code takes a value from outside, other than a constant, a call's id or a function. */
function readsState({ nodes, frame }: Code): boolean {
  const { module } = frame;
  return someNode(nodes, module, (node) => {
    if (node.type.startsWith('TSType') || (isCall(node) && isLogging(node, module))) return 'skip';

    if (node.type === 'MemberExpression' && (staticKey(node) === 'id' || callOf(node) || assignedTo(node))) {
      return 'skip';
    }
    if (node.type === 'ThisExpression') return true;
    const variable = node.type === 'Identifier' && !callOf(node) ? variableOf(module, node) : undefined;
    const isRead = variable?.references.some((one) => one.identifier === node && one.isRead());
    const binding = variable?.identifiers[0];
    if (!isRead || !binding || nodes.some((root) => contains(root, binding))) return false;
    if (accessPathOf(node, module).keys.at(-1) === 'id') return false;
    const isConstant = variable.references.filter((one) => one.isWrite()).length <= 1;
    return !isConstant || withSmallBudget(() => evaluate(node, frameAround(binding, frame)))?.kind !== 'primitive';
  });
}
