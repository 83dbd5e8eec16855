// Follows a value backwards, through variables, containers and the project's functions, to the expressions that make it.
// The evaluator cannot tell this: it forgets where an unknown string was put together. What is not understood is a source.
import {
  callableOf,
  candidatesOf,
  evaluate,
  frameAround,
  frameOfCallable,
  framesAt,
  ITEM,
  type Frame,
  type ProgramPoint,
} from '../../evaluate/index.ts';
import { resultsOf } from '../../syntax/alternatives.ts';
import { assignedTo, initialiserOf, readersOf } from '../../syntax/bindings.ts';
import { isCall, receiverOf, type Call } from '../../syntax/calls.ts';
import { globalPathOf } from '../../syntax/globals.ts';
import { ITERATING_METHODS, PICKING_METHODS, SELECTING_METHODS } from '../../syntax/iterations.ts';
import { isLoop } from '../../syntax/jumps.ts';
import { variableOf, type Module, type Node } from '../../syntax/module.ts';
import {
  contains,
  functionAround,
  isFunction,
  nameOf,
  ownerOf,
  staticKey,
  unwrap,
  withWrappers,
  type FunctionNode,
} from '../../syntax/nodes.ts';
import { getOrCreate } from '../../util/maps.ts';
import { BUILT_IN_METHOD } from '../dispatch/work.ts';
import { calleesOf, callsReceiving } from '../trace/callees.ts';
import { indexIn } from '../trace/held.ts';
import { isSameKey } from '../trace/readers.ts';
import { Scenario, trailOf } from '../trace/scenario.ts';

export interface Source {
  readonly at: ProgramPoint;
  /** The keys under which the expression has the value. None if it is the value. */
  readonly keys: readonly string[];
  /** The expression that gets its value from this one. */
  readonly user?: Source | undefined;
}

const MOST_STEPS = 20_000;
const MOST_KEYS = 6;
/** How many calls deep a value is followed. */
const MOST_CALLS = 6;

/** `next` may lead on from an expression where nothing else does, and `passes` may end a trail early. */
export function* sourcesOf(
  start: Source,
  next: (source: Source) => readonly Source[] | undefined = () => undefined,
  passes: (source: Source) => boolean = () => true,
): Generator<Source> {
  const seen = new Map<Frame, Set<string>>();
  const pending = [start];
  for (let source = pending.pop(), steps = 0; source && steps < MOST_STEPS; source = pending.pop(), steps += 1) {
    const { at, keys } = source;
    const states = getOrCreate(seen, at.frame, () => new Set());
    const state = `${at.node.range.join()} ${keys.join()}`;
    if (states.has(state) || keys.length > MOST_KEYS || !passes(source)) continue;
    states.add(state);
    const earlier = stepBack(source) ?? next(source);
    if (earlier) pending.push(...earlier.toReversed());
    else yield source;
  }
}

/** The expressions that a value has passed, from its source to where it is used. */
export function wayOf(source: Source): Source[] {
  const path = [source];
  for (let { user } = source; user; user = user.user) path.push(user);
  return path;
}

/** An expression that another takes its value from. It is in a frame around that one's, or beside it. */
export function inner(user: Source, node: Node, keys = user.keys, from = user.at.frame): Source {
  const [frame = from] = framesAt(from.at(node), { anchor: from, folded: true });
  return { at: frame.at(unwrap(node)), keys, user };
}

function stepBack(source: Source): readonly Source[] | undefined {
  const { node } = source.at;
  const [key, ...rest] = source.keys;
  switch (node.type) {
    case 'ConditionalExpression':
      return [inner(source, node.consequent), inner(source, node.alternate)];
    case 'LogicalExpression':
      return [...(node.operator === '&&' ? [] : [node.left]), node.right].map((one) => inner(source, one));
    case 'Identifier': {
      // Nothing writes to the binding of a `catch`, so that is a source itself.
      const writes = isBuiltUp(source.at) ? undefined : writesTo(source);
      return writes?.length ? writes : undefined;
    }
    case 'MemberExpression':
      if (node.object.type === 'ThisExpression') return undefined;
      return [inner(source, node.object, [staticKey(node) ?? ITEM, ...source.keys])];
    case 'ObjectExpression': {
      if (key === undefined) return undefined;
      const index = node.properties.findLastIndex((one) => staticKey(one) === key);
      return node.properties.slice(Math.max(index, 0)).flatMap((one) => {
        if (one.type === 'SpreadElement') return inner(source, one.argument);
        return staticKey(one) === key ? inner(source, one.value, rest) : [];
      });
    }
    case 'ArrayExpression':
      return key === undefined ? undefined : itemsAmong(node.elements, source);
    case 'CallExpression':
      return resultsOfCall(node, source);
    default:
      return undefined;
  }
}

function itemsAmong(elements: readonly (Node | null)[], source: Source): Source[] {
  const [key = ITEM, ...rest] = source.keys;
  return elements.flatMap((one) => {
    if (one?.type === 'SpreadElement') return inner(source, one.argument, [ITEM, ...rest]);
    return one && isSameKey(indexIn(elements, one), key) ? inner(source, one, rest) : [];
  });
}

/** After `text += more`, no one of its values is all of it. */
function isBuiltUp({ node, module }: ProgramPoint): boolean {
  const references = node.type === 'Identifier' ? variableOf(module, node)?.references : undefined;
  return references?.some(({ identifier: { parent } }) => 'operator' in parent && parent.operator === '+=') === true;
}

/** What a variable is given before it is read here. Undefined for one that is not of a function. */
export function writesTo(source: Source): Source[] | undefined {
  const { node, frame, module } = source.at;
  const variable = node.type === 'Identifier' ? variableOf(module, node) : undefined;
  const [name] = variable?.identifiers ?? [];
  if (!variable || !name || !(isFunction(variable.scope.block) || functionAround(variable.scope.block))) {
    return undefined;
  }
  const home = frameAround(variable.scope.block, frame);
  const assigned = variable.references.filter((one) => one.isWrite() && one.identifier !== name);
  const targets = [name, ...assigned.map(({ identifier }) => identifier).filter((one) => reaches(one, node))];
  const stored = source.keys.length > 0 ? readersOf(node, module).flatMap((one) => storedIn(one, source)) : [];
  return [...targets.flatMap((target) => givenTo(target, source, source.keys, home)), ...stored];
}

/** `results.push(value)`, `byId.set(id, value)` and `result.text = value`. */
function storedIn(holder: Node, source: Source): Source[] {
  const [key = '', ...rest] = source.keys;
  const member = withWrappers(holder).parent;
  if (member?.type !== 'MemberExpression' || !reaches(holder, source.at.node)) return [];
  const value = assignedTo(member);
  if (value) return (staticKey(member) ?? ITEM) === key ? [inner(source, value, rest)] : [];
  const call = member.parent;
  const entry = isCall(call) && key === ITEM && receiverOf(call, /^set$/) ? call.arguments[1] : undefined;
  if (entry) return [inner(source, entry, rest)];
  return isCall(call) && receiverOf(call, /^(?:push|unshift)$/) ? itemsAmong(call.arguments, source) : [];
}

/** Whether the program may get from a write to a read, in one round of any loop around both. */
function reaches(write: Node, read: Node): boolean {
  if (ownerOf(write) !== ownerOf(read)) return true;
  const around: Node[] = [];
  for (let node = write.parent; node && !contains(node, read); node = node.parent) around.push(node);
  const isInLoop = around.some(isLoop);
  const leaves = ({ type }: Node): boolean =>
    /^(?:Return|Throw)Statement$/.test(type) || (type === 'ContinueStatement' && !isInLoop);
  return (
    write.range[0] < read.range[0] && !around.some((one) => one.type === 'BlockStatement' && one.body.some(leaves))
  );
}

/** What a name or a pattern receives. */
function givenTo(target: Node, source: Source, keys: readonly string[], home: Frame): Source[] {
  const { parent } = target;
  if (parent && isFunction(parent)) return argumentsFor(parent, target, { ...source, keys }, home);
  switch (parent?.type) {
    case 'VariableDeclarator': {
      const loop = parent.parent.parent;
      if (parent.init) return [inner(source, parent.init, keys, home)];
      return loop.type === 'ForOfStatement' ? [inner(source, loop.right, [ITEM, ...keys], home)] : [];
    }
    case 'AssignmentExpression':
      return [inner(source, parent.right, keys, home)];
    case 'AssignmentPattern':
      return givenTo(parent, source, keys, home);
    case 'Property':
      return givenTo(parent.parent, source, [staticKey(parent) ?? ITEM, ...keys], home);
    case 'ArrayPattern':
      return givenTo(parent, source, [indexIn(parent.elements, target), ...keys], home);
    default:
      return [];
  }
}

function argumentsFor(owner: FunctionNode, parameter: Node, source: Source, frame: Frame): Source[] {
  const index = owner.params.filter((one) => nameOf(one) !== 'this').findIndex((one) => one === parameter);
  const outer = withWrappers(owner).parent;
  const caller = frame.caller ?? (outer && frame.parent?.at(outer));
  if (!caller || !isCall(caller.node)) return [];
  const { node: call } = caller;
  const method = nameOf(call.callee) ?? '';
  const receiver = frame.args ? undefined : receiverOf(call, /./);
  if (receiver && index === 0 && call === (frame.caller?.node ?? outer)) {
    if (ITERATING_METHODS.has(method)) return [inner(source, receiver, [ITEM, ...source.keys], caller.frame)];
    return method === 'then' && !isRejectionHandler(frame) ? [inner(source, receiver, source.keys, caller.frame)] : [];
  }
  const argument = frame.args && indexIn(call.arguments, call.arguments[index] ?? call) === String(index);
  return argument && call.arguments[index] ? [inner(source, call.arguments[index], source.keys, caller.frame)] : [];
}

/** Whether a frame is that of the callback of `promise.catch(…)`, or of the second one of `then`. */
export function isRejectionHandler({ scope, caller, args, round }: Frame): boolean {
  if (caller) return !args && isFunction(scope) && round === REJECTED;
  const outer = withWrappers(scope);
  const call = outer.parent;
  return isCall(call) && rejectionHandlerOf(call) === outer;
}

const REJECTED = -1;

function rejectionHandlerOf(call: Call): Node | undefined {
  if (receiverOf(call, /^catch$/)) return call.arguments[0];
  return receiverOf(call, /^then$/) && call.arguments[1];
}

function resultsOfCall(call: Call, source: Source): readonly Source[] | undefined {
  const { at, keys } = source;
  const [key, ...rest] = keys;
  const [first] = call.arguments;
  const global = globalPathOf(call.callee, at.module);
  if (global !== undefined) {
    if (first && global === 'Promise.race') return [inner(source, first, [ITEM, ...keys])];
    return first && /^Promise\.(?:all|resolve)$/.test(global) ? [inner(source, first)] : undefined;
  }
  const receiver = receiverOf(call, /./);
  const method = (receiver && nameOf(call.callee)) ?? '';
  if (trailOf(at).length > MOST_CALLS) return undefined;
  if (receiver && /^(?:then|catch|finally)$/.test(method)) {
    const passed = method === 'then' ? callbackResults(first, source, keys) : [inner(source, receiver)];
    return [...passed, ...callbackResults(rejectionHandlerOf(call), source, keys, REJECTED)];
  }
  const isOfList = key !== undefined && isSameKey(key, ITEM);
  if (receiver && isOfList && method === 'map') return callbackResults(first, source, rest);
  if (receiver && isOfList && SELECTING_METHODS.has(method)) return [inner(source, receiver)];
  if (receiver && key !== undefined && PICKING_METHODS.has(method)) return [inner(source, receiver, [ITEM, ...keys])];
  if (receiver && method === 'get' && isLocalMap(receiver, at.module)) {
    return [inner(source, receiver, [ITEM, ...keys])];
  }
  // To look for a method of `await response.json()` would mean working out the whole request.
  const isOfData = receiver && (BUILT_IN_METHOD.test(method) || (!first && /^(?:json|text)$/.test(method)));
  const { frames } = isOfData || ITERATING_METHODS.has(method) ? { frames: [] } : calleesOf(call, at.frame);
  return frames.length > 0 ? frames.flatMap((frame) => returnsOf(frame, keys, source)) : undefined;
}

function isLocalMap(node: Node, module: Module): boolean {
  const made = initialiserOf(unwrap(node), module);
  return made?.type === 'NewExpression' && globalPathOf(made.callee, module) === 'Map' && !!functionAround(made);
}

function callbackResults(callback: Node | undefined, user: Source, keys: readonly string[], round = 0): Source[] {
  const { at } = user;
  const frames = callback
    ? at.frame.once('callback', callback, () =>
        candidatesOf(evaluate(callback, at.frame)).flatMap(({ value }) => {
          const callable = callableOf(value);
          return callable ? frameOfCallable(callable, { caller: at, round }) : [];
        }),
      )
    : [];
  return frames.flatMap((frame) => returnsOf(frame, keys, user));
}

export function returnsOf(frame: Frame, keys: readonly string[], user?: Source): Source[] {
  const { scope, module } = frame;
  const results = isFunction(scope) && !scope.generator ? resultsOf(scope, module) : [];
  return results.map((node) => ({ ...inner({ at: frame.at(scope), keys }, node), user }));
}

/** An expression as it runs for each call of its function, in any file. Where none is known, for any call. */
export function activationsOf(at: ProgramPoint): ProgramPoint[] {
  let own = at.frame;
  while (own.parent && (!isFunction(own.scope) || isCall(withWrappers(own.scope).parent))) own = own.parent;
  const { calls } = callsReceiving(own.at(own.scope), new Scenario(), true);
  const frames = calls.flatMap(({ call: { node, frame } }) => (isCall(node) ? calleesOf(node, frame).frames : []));
  const entered = frames.filter(({ scope }) => scope === own.scope);
  return entered.length > 0 ? entered.map((frame) => inner({ at, keys: [] }, at.node, [], frame).at) : [at];
}
