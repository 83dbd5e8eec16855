import type { Call } from '../../syntax/calls.ts';
import { importedAs } from '../../syntax/imports.ts';
import { iterationOf } from '../../syntax/iterations.ts';
import { jumpsOutOf } from '../../syntax/jumps.ts';
import { variableOf, type Node } from '../../syntax/module.ts';
import { nameOf, staticKey, unwrap } from '../../syntax/nodes.ts';
import { giveUp, hasSmallBudget } from '../budget.ts';
import { cleanUpOf } from '../effects/clean-ups/summary.ts';
import { Frame, type Activation, type ProgramPoint } from '../frame.ts';
import { LIMITS } from '../limits.ts';
import { candidatesOf, choiceOf, mapChoice, type Branch } from '../values/choice.ts';
import { externalStep, GLOBALS, pathOf } from '../values/externals.ts';
import { ALWAYS } from '../values/guard.ts';
import { isExact, itemsOf } from '../values/lists.ts';
import { cloned } from '../values/rewrites.ts';
import {
  isOpaque,
  primitive,
  Slot,
  slotOf,
  stateAt,
  stringOf,
  tooLarge,
  unknown,
  unknownFrom,
  type FunctionValue,
  type SingleValue,
  type Value,
} from '../values/value.ts';
import { arrayMethod } from './array-methods.ts';
import { callbackFrames } from './callbacks.ts';
import { construct, selfOf, superMember } from './classes.ts';
import { iteratedValue } from './contexts.ts';
import { deferred, evaluate } from './expressions.ts';
import { argument, isOptional, memberOf } from './members.ts';
import { requiredModule } from './modules.ts';
import { globalFunction, mapMethod } from './object-functions.ts';
import { pathPast, pathWithin } from './paths.ts';
import { withDefault } from './patterns.ts';
import { stringMethod } from './string-methods.ts';

/** A call's arguments. A spread of unknown length ends the list with one unknown that stands for all the rest. */
export function argumentsOf(call: Call, frame: Frame): readonly Slot[] {
  return frame.once('arguments', call, () => {
    const args: Slot[] = [];
    for (const node of call.arguments) {
      if (node.type !== 'SpreadElement') {
        args.push(deferred(node, frame));
        continue;
      }
      const at = frame.at(node);
      const items = itemsOf(evaluate(node.argument, frame), at);
      if (!isExact(items)) return [...args, slotOf(unknown(at))];
      for (const { slot } of items) args.push(slot);
    }
    return args;
  });
}

/** What compilers and bundlers put around `require()` of a package, in place of an `import`. */
const INTEROP_HELPER = /^(?:__toESM|__import(?:Star|Default)|_interopRequire(?:Wildcard|Default))$/;

export function evaluateCall(call: Call, frame: Frame): Value {
  const at = frame.at(call);
  const callee = unwrap(call.callee);
  if (hasSmallBudget() && callsProjectImport(callee, frame)) giveUp();
  const args = argumentsOf(call, frame);
  if (isRequire(callee, frame)) {
    const specifier = stringOf(args[0]?.value);
    return specifier === undefined ? unknown(at) : requiredModule(specifier, at);
  }
  if (INTEROP_HELPER.test(nameOf(callee) ?? '') && args[0]?.value.kind === 'external') return args[0].value;
  const method = callee.type === 'MemberExpression' && call.type === 'CallExpression' ? staticKey(callee) : undefined;
  if (callee.type !== 'MemberExpression' || method === undefined || callee.object.type === 'Super') {
    return mapChoice(calleeOf(callee, frame), (target) => apply(target, call, at, selfOfCall(callee, frame)));
  }
  return mapChoice(evaluate(callee.object, frame), (single) => {
    const receiver = stateAt(single, at);
    const builtin =
      arrayMethod(receiver, method, call, frame) ??
      stringMethod(receiver, method, args, at) ??
      mapMethod(receiver, method, args, at);
    if (builtin) return builtin;
    const setting =
      method === 'get' && isOpaque(receiver)
        ? settingWithDefault(call, receiver, at.frame.at(callee.object))
        : undefined;
    if (setting) return setting;
    if (receiver.kind === 'primitive' && typeof receiver.value !== 'string') return apply(receiver, call, at);
    return mapChoice(memberOf(receiver, method, frame.at(callee)), (target) => apply(target, call, at, slotOf(single)));
  });
}

/** `config.get(key, 'text')`, as NestJS and VS Code have it, is read like `setting ?? 'text'`. */
function settingWithDefault(call: Call, store: SingleValue, written: ProgramPoint): Value | undefined {
  const { frame } = written;
  const [, right, extra] = call.arguments;
  if (!right || extra || !frame.evaluation.libraries.isSettingsStore?.(store, written)) return undefined;
  if (stringOf(evaluate(right, frame)) === undefined) return undefined;
  return withDefault(unknown(frame.at(call)), frame.at(right));
}

function callsProjectImport(callee: Node, { module, evaluation }: Frame): boolean {
  const specifier = importedAs(callee, module)?.specifier;
  return specifier !== undefined && !evaluation.libraries.isKnown(specifier);
}

function isRequire(callee: Node, frame: Frame): boolean {
  if (callee.type !== 'Identifier' || callee.name !== 'require') return false;
  // A local `require` at the top of a module comes from `createRequire`.
  return (variableOf(frame.module, callee)?.scope.block.type ?? 'Program') === 'Program';
}

function calleeOf(callee: Node, frame: Frame): Value {
  return callee.type === 'MemberExpression' && callee.object.type === 'Super'
    ? superMember(callee, frame)
    : evaluate(callee, frame);
}

function selfOfCall(callee: Node, frame: Frame): Slot | undefined {
  if (callee.type !== 'MemberExpression') return undefined;
  const at = frame.at(callee.object);
  return callee.object.type === 'Super' ? new Slot(at, () => selfOf(at)) : deferred(callee.object, frame);
}

function apply(target: SingleValue, call: Call, at: ProgramPoint, self?: Slot): Value | undefined {
  const args = argumentsOf(call, at.frame);
  switch (target.kind) {
    case 'function':
      return call.type === 'NewExpression' ? unknown(at) : invoke(target, at, args, self);
    case 'class':
      return construct(target, at, args);
    case 'external':
      return (
        (target.source === GLOBALS ? globalFunction(pathOf(target), call, at) : undefined) ??
        externalStep(target, { args }, at)
      );
    case 'primitive':
      return isOptional(call) ? primitive(at, undefined) : undefined;
    default:
      return unknownFrom(target, at);
  }
}

/** The frames of the project's functions that a call runs, be it directly or as an array method's callback. */
export function framesOfCall(call: Call, frame: Frame): readonly Frame[] {
  const callee = unwrap(call.callee);
  const at = frame.at(call);
  const direct = (): Frame[] =>
    candidatesOf(calleeOf(callee, frame)).flatMap(({ value, when }) => {
      if (value.kind !== 'function') return [];
      return enter(value, { caller: at, args: argumentsOf(call, frame), self: selfOfCall(callee, frame), when });
    });
  const iteration = iterationOf(call, frame.module);
  if (!iteration) return direct();
  const frames = candidatesOf(iteratedValue(frame.at(iteration.list))).flatMap(({ value, when }) => {
    if (value.kind === 'object' && !value.collection && iteration.kind !== 'from') return direct();
    return callbackFrames(stateAt(value, at), call, frame, when).flatMap((round) => round.frame ?? []);
  });
  return [...new Set(frames)];
}

/** The frame of one call, which is the same whoever asks for it. */
function enter(target: FunctionValue, activation: Activation & { readonly caller: ProgramPoint }): Frame {
  const { caller, self } = activation;
  const byTarget = caller.frame.once('call', caller.node, () => new Map<unknown, Frame[]>());
  const earlier = byTarget.get(target) ?? [];
  let frame = earlier.find((one) => one.self?.value === self?.value);
  if (!frame) {
    frame = new Frame(caller.frame.evaluation, target.module, target.node, { ...activation, parent: target.closure });
    byTarget.set(target, [...earlier, frame]);
  }
  return frame;
}

export function invoke(target: FunctionValue, caller: ProgramPoint, args: readonly Slot[], self?: Slot): Value {
  if (!caller.frame.evaluation.spendOnFrames(caller.frame, 1, 1)) return tooLarge(caller);
  const cleaned = cleanedBy(target, caller, args);
  if (cleaned) return cleaned;
  if (isEndlessRecursion(target, caller, args)) return tooLarge(caller);
  return resultOf(enter(target, { caller, args, self }));
}

/** What a recursive clean-up gives for an object or a list. Undefined if the function is none. */
export function cleanedBy(target: FunctionValue, caller: ProgramPoint, args: readonly Slot[]): Value | undefined {
  const cleanUp = cleanUpOf(target, caller);
  if (cleanUp?.returned === undefined) return undefined;
  const given = argument(args, cleanUp.returned, caller);
  if (given.kind === 'primitive') return undefined;
  // What it does in place is among the writes to its argument.
  return mapChoice(given, (one) => (cleanUp.isIdentity && !isOpaque(one) ? one : cloned(one, caller, cleanUp)));
}

/** Recursion ends only by what its arguments hold, so there is no point in following it into unknown ones. */
function isEndlessRecursion({ node }: FunctionValue, caller: ProgramPoint, args: readonly Slot[]): boolean {
  const depth = runsOf(node, caller);
  if (depth === 0) return false;
  const first = args[0]?.value;
  if (!first || candidatesOf(first).some(({ value }) => isOpaque(value))) return true;
  return depth >= (first.kind === 'primitive' ? LIMITS.recursion : LIMITS.treeRecursion);
}

/** How many of the calls that lead to a point run a function. */
export function runsOf(scope: Node, point: ProgramPoint): number {
  let count = 0;
  for (let frame: Frame | undefined = point.frame; frame; frame = frame.caller?.frame) {
    if (frame.scope === scope) count += 1;
  }
  return count;
}

/** What a function returns in one of its frames. */
export function resultOf(frame: Frame): Value {
  const { scope } = frame;
  const at = frame.at(scope);
  if (!('generator' in scope) || scope.generator || !scope.body) return unknown(at);
  // The items of one long `map` are still worth having, unlike those of callbacks inside callbacks.
  if (frame.depth > LIMITS.overdrawnDepth && frame.evaluation.isOverdrawn) return tooLarge(at);
  const { body } = scope;
  if (body.type !== 'BlockStatement') return evaluate(body, frame);
  return frame.once('result', scope, () => {
    const branches: Branch[] = [];
    for (const jump of jumpsOutOf(body, frame.module)) {
      const when = jump.type === 'ReturnStatement' && pathWithin(jump, frame);
      if (!when) continue;
      branches.push({
        value: jump.argument ? evaluate(jump.argument, frame) : primitive(frame.at(jump), undefined),
        when,
      });
    }
    const fallsOff = branches.some(({ when }) => when === ALWAYS) ? undefined : pathPast(body, frame);
    if (fallsOff) branches.push({ value: primitive(at, undefined), when: fallsOff });
    return choiceOf(at, branches);
  });
}
