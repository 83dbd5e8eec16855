// Both ends of a call: the functions that it runs, and the calls that get what a function returns.
import {
  argumentsOf,
  callableOf,
  candidatesOf,
  evaluate,
  farCallersOf,
  Frame,
  frameOfCallable,
  framesOfCall,
  type ProgramPoint,
  type SingleValue,
} from '../../evaluate/index.ts';
import { declaredNameOf } from '../../project/far-mentions.ts';
import { valuesOf } from '../../syntax/bindings.ts';
import { callersOf, callReceiving } from '../../syntax/callers.ts';
import { isCall, receiverOf, type Call } from '../../syntax/calls.ts';
import { globalPathOf } from '../../syntax/globals.ts';
import { iterationOf } from '../../syntax/iterations.ts';
import type { Module, Node, Place } from '../../syntax/module.ts';
import { isFunction, nameOf, unwrap } from '../../syntax/nodes.ts';
import { Scenario } from './scenario.ts';

export interface Callees {
  readonly frames: readonly Frame[];
  /** It runs nothing else. */
  readonly isComplete: boolean;
}

export function calleesOf(call: Call, frame: Frame): Callees {
  return frame.once('callees', call, () => {
    const { scenario, evaluation, module: home } = frame;
    if (call.type === 'NewExpression' || isOfCollection(call, home)) return { frames: [], isComplete: false };
    if (!(scenario instanceof Scenario)) return findCallees(call, frame);
    const general = scenario.generalAt(frame.at(call.callee));
    if (!general) return linked(findCallees(call, frame), frame.at(call), scenario);
    const { frames, isComplete } = calleesOf(call, general.frame);
    const copyOf = (callee: Frame): Frame => {
      const { module, scope, parent, self } = callee;
      const activation = { parent, self, caller: frame.at(call), args: argumentsOf(call, frame) };
      return scenario.link(new Frame(evaluation, module, scope, activation), callee);
    };
    return { frames: frames.map(copyOf), isComplete };
  });
}

/** Ties the frame of a dispatcher's closure to the frame that the same call has in the scenario for any call. */
function linked(callees: Callees, { node, frame }: ProgramPoint, scenario: Scenario): Callees {
  const [only, other] = callees.frames;
  const general = only?.parent?.scenario === scenario && !other ? scenario.generalOf(frame) : undefined;
  if (!only || !general || general === frame || !isCall(node)) return callees;
  const { frames, isComplete } = calleesOf(node, general);
  if (isComplete && frames.length === 1 && frames[0]?.scope === only.scope) scenario.link(only, frames[0]);
  return callees;
}

/** `results.push(…)`. To evaluate such a receiver would mean going through every write to it. */
function isOfCollection(call: Call, module: Module): boolean {
  const receiver = receiverOf(call, /./);
  const [first] = receiver ? valuesOf(receiver, module).map(unwrap) : [];
  if (first?.type === 'NewExpression') return /^(?:Map|Set)$/.test(globalPathOf(first.callee, module) ?? '');
  return first?.type === 'ArrayExpression' || receiverOf(call, /^(?:push|unshift)$/) !== undefined;
}

function findCallees(call: Call, frame: Frame): Callees {
  const callee = unwrap(call.callee);
  const isSuper = callee.type === 'MemberExpression' && callee.object.type === 'Super';
  const values = isSuper ? [] : candidatesOf(evaluate(callee, frame)).map(({ value }) => value);
  const direct = isSuper || values.some(({ kind }) => kind === 'function') ? framesOfCall(call, frame) : [];
  const bound = values.flatMap((value) => {
    const callable = callableOf(value);
    return callable?.self ? frameOfCallable(callable, { caller: frame.at(call), args: argumentsOf(call, frame) }) : [];
  });
  const isKnown = (value: SingleValue): boolean => callableOf(value) !== undefined || value.kind === 'primitive';
  return { frames: [...direct, ...bound], isComplete: isSuper ? direct.length > 0 : values.every(isKnown) };
}

/** How many of the calls that lead to a frame run its own function. */
export function recursionOf({ scope, caller }: Frame): number {
  let count = 0;
  // In `items.map((item) => walk(item))`, the frame for all runs of the callback has no caller.
  for (let frame = caller?.frame; frame; frame = frame.caller?.frame ?? frame.parent) {
    if (frame.scope === scope) count += 1;
  }
  return count;
}

/** The frame of the function that a point is in. */
export function functionFrameOf({ frame }: ProgramPoint): Frame {
  let own = frame;
  while (own.parent && !isFunction(own.scope)) own = own.parent;
  return own;
}

export interface Receiving {
  /** `isItem`: the call is a `map`, whose result is a list of what is returned. */
  readonly calls: readonly { readonly call: ProgramPoint; readonly isItem: boolean }[];
  readonly isComplete: boolean;
}

/** Past this many callers, a function serves the whole program. */
const MOST_CALLERS = 20;

/** The calls that get what is returned at a point. Unless the function is known to run for one, all of them. */
export function callsReceiving(at: ProgramPoint, scenario: Scenario, looksFar: boolean): Receiving {
  const frame = functionFrameOf(at);
  const { scope, module, caller, parent, evaluation } = frame;
  if (!isFunction(scope) || !parent) return { calls: [], isComplete: false };
  const receiving = (points: readonly ProgramPoint[], isComplete: boolean): Receiving => ({
    isComplete,
    calls: points.flatMap((call) => {
      const isIteration = isCall(call.node) && iterationOf(call.node, call.module) && !isCalledBy(call, scope);
      const method = isIteration ? nameOf(call.node.callee) : undefined;
      return method === undefined || /^(?:map|flatMap|from|reduce)$/.test(method)
        ? { call, isItem: method === 'map' || method === 'from' || (method === 'flatMap' && !returnsList(at)) }
        : [];
    }),
  });
  if (caller) return receiving([scenario.own(caller.frame).at(caller.node)], true);
  const own = callersOf(scope, module);
  const isShared = !own.isPrivate && !callReceiving(scope, module);
  const far = isShared && looksFar && declaredNameOf(scope) ? farCallersOf(scope, { module, evaluation }) : undefined;
  const calls = [...own.calls.map((call) => ({ call, module })), ...(far?.calls ?? [])];
  const points = calls.slice(0, MOST_CALLERS).map(({ call, module: home }) => {
    return scenario.frameAt(call, home === module ? parent : evaluation.frameOf(home)).at(call);
  });
  const isComplete = isShared ? far?.areAllMentions === true && calls.length > 0 : own.areAllMentions;
  return receiving(points, isComplete && calls.length <= MOST_CALLERS);
}

/** `repository.find(query)` looks like a list's method. */
function isCalledBy({ node, frame }: ProgramPoint, scope: Node): boolean {
  return isCall(node) && calleesOf(node, frame).frames.some((one) => one.scope === scope);
}

function returnsList({ node }: Place): boolean {
  return node.type === 'ArrayExpression' || node.type === 'ConditionalExpression';
}
