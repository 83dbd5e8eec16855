// The results that tell of a failure and do not say that they do.
import { ERROR_FLAGS, type ErrorFlag } from '../../api/messages.ts';
import { evaluate, Part, truthiness, type Frame, type ProgramPoint } from '../../evaluate/index.ts';
import type { FileAnalysis } from '../../model/file.ts';
import { sitesOf } from '../../model/sites.ts';
import { marksIn } from '../../sdks/marks.ts';
import { resultBlocks } from '../../sdks/triggers.ts';
import type { Tool } from '../../sdks/types.ts';
import { assignedTo, bindingOf, readersOf, targetOf } from '../../syntax/bindings.ts';
import { isCall, receiverOf } from '../../syntax/calls.ts';
import type { Module, Node } from '../../syntax/module.ts';
import { contains, isFunction, propertyNamed, staticKey, unwrap, withWrappers } from '../../syntax/nodes.ts';
import { offsetsOf, walkAt } from '../../syntax/walk.ts';
import { getOrCreate } from '../../util/maps.ts';
import { isConversationResult } from '../conversation/evidence.ts';
import { handlerFramesAt } from '../dispatch/dispatchers.ts';
import { handlingOf, resultsOf } from '../handlers/handlers.ts';
import { trailOf } from '../trace/scenario.ts';
import { catchAround } from './catches.ts';
import { failureIn, type Failure } from './failures.ts';
import { activationsOf, inner, returnsOf, sourcesOf, type Source } from './sources.ts';

export interface Unflagged {
  readonly result: Part;
  readonly flag: ErrorFlag;
  /** The caught failure that it holds, or the entry that has the flag in another library's spelling. */
  readonly fault: Failure | Part;
  /** The tools that are known to give it. */
  readonly tools: Set<Tool>;
}

export function unflaggedResultsOf(file: FileAnalysis): Unflagged[] {
  const found = new Map<Node, Unflagged>();
  const check = (result: Source, flag: ErrorFlag, tool?: Tool): void => {
    file.evaluation.refill();
    const unflagged = faultOf(result, flag);
    const known =
      unflagged && getOrCreate(found, result.at.node, () => ({ ...unflagged, flag, tools: new Set<Tool>() }));
    if (tool) known?.tools.add(tool);
  };
  const top = file.evaluation.frameOf(file.module);
  const isOwn = file.model.purpose === 'file';
  for (const { node, flag } of isOwn ? blocksOf(file) : []) {
    for (const at of activationsOf(inner({ at: top.at(node), keys: [] }, node).at)) {
      // A helper that builds the block may be called from a `catch`.
      const calls = trailOf(at).slice(1, 2);
      check({ at, keys: [], user: calls[0] && { at: calls[0], keys: [] } }, flag);
    }
  }
  const { mcp } = ERROR_FLAGS;
  for (const tool of file.tools.filter(({ library }) => library.hasMcpResults)) {
    const returned = (handlingOf(tool, file)?.handlers ?? []).slice(0, 1).flatMap(resultsOf);
    for (const at of returned.filter((one) => !trailOf(one).slice(1).some(isReworked))) {
      for (const result of literalsOf({ at: at.frame.at(unwrap(at.node)), keys: [] }, mcp)) check(result, mcp, tool);
    }
  }
  for (const frame of isOwn && file.settings.mcp ? callHandlersOf(top) : []) {
    for (const result of returnsOf(frame, []).flatMap((one) => [...literalsOf(one, mcp)])) check(result, mcp);
  }
  return [...found.values()];
}

/** Whether what a call gives is changed, copied or handed to a function, which may add the flag for every tool. */
function isReworked({ node, module }: ProgramPoint): boolean {
  const target = targetOf(node);
  return (target ? readersOf(target, module) : [node]).some((use) => {
    const { parent } = withWrappers(use);
    const isHandedOn = isCall(parent) && parent.parent.type !== 'ExpressionStatement';
    return isHandedOn || parent?.type === 'SpreadElement' || setsKey(use, ERROR_FLAGS.mcp.key);
  });
}

/** The results for Claude's API and for Converse that a file writes down. */
function blocksOf(file: FileAnalysis): { node: Node; flag: ErrorFlag }[] {
  const { module } = file;
  const { api, converse } = ERROR_FLAGS;
  const blocks = sitesOf(module)
    .filter(({ node, reader }) => reader === resultBlocks && isConversationResult(node, file))
    .map(({ node }) => ({ node, flag: api }));
  walkAt(module.ast, module, offsetsOf(/toolUseId/g, module), (node) => {
    if (node.type !== 'ObjectExpression' || !propertyNamed(node, 'toolUseId')) return;
    const target = targetOf(node);
    const uses = target ? readersOf(target, module) : [node];
    if (uses.some((one) => staticKey(withWrappers(one).parent ?? one) === 'toolResult')) {
      blocks.push({ node, flag: converse });
    }
  });
  return blocks;
}

/** The functions that answer `tools/call` on a low-level server. */
function callHandlersOf(top: Frame): Frame[] {
  return marksIn(top.module).flatMap(({ kind, node }) =>
    kind === 'handler' ? handlerFramesAt(inner({ at: top.at(node), keys: [] }, node).at) : [],
  );
}

/** The object literals with a `content` that go back as some value, unless something on the way sets the flag. */
function* literalsOf(start: Source, { key }: ErrorFlag): Generator<Source> {
  const hasKey = (node: Node, name: string): boolean => node.type === 'ObjectExpression' && !!propertyNamed(node, name);
  const spreadsOf = (source: Source): Source[] | undefined => {
    const { node } = source.at;
    if (node.type !== 'ObjectExpression' || source.keys.length > 0 || hasKey(node, 'content')) return undefined;
    const spreads = node.properties.filter((one) => one.type === 'SpreadElement');
    return hasKey(node, key) || spreads.length !== 1 ? [] : spreads.map((one) => inner(source, one.argument));
  };
  const passes = ({ at: { node, module } }: Source): boolean =>
    node.type !== 'Identifier' || !readersOf(node, module).some((reader) => setsKey(reader, key));
  for (const source of sourcesOf(start, spreadsOf, passes)) if (hasKey(source.at.node, 'content')) yield source;
}

/** `result.isError = true` */
function setsKey(holder: Node, key: string): boolean {
  const { parent } = withWrappers(holder);
  return parent !== undefined && staticKey(parent) === key && assignedTo(parent) !== undefined;
}

function faultOf(source: Source, flag: ErrorFlag): Pick<Unflagged, 'result' | 'fault'> | undefined {
  const { node, frame } = source.at;
  if (node.type !== 'ObjectExpression') return undefined;
  const written = propertyNamed(node, flag.key);
  // Who works the flag out, or writes `isError: false` in a `catch`, has thought of it.
  const value = written && unwrap(written.value);
  const isLiteral = value?.type === 'Literal';
  if (value && (isLiteral ? isSet(value.value, flag) || catchAround(source.at) : !isLeftOut(value, source))) {
    return undefined;
  }
  const foreign = written ? undefined : [ERROR_FLAGS.api, ERROR_FLAGS.mcp].find(({ key }) => propertyNamed(node, key));
  const failure = foreign ? undefined : failureIn(source);
  const [result] = foreign || failure ? Part.of(evaluate(node, frame)) : [];
  const isUnset = ({ value: one }: Part): boolean =>
    truthiness(one) === false || (one.kind === 'primitive' && !isSet(one.value, flag));
  // Only a spread may bring the flag unseen. Code that is handed the conversation cannot tell what has failed.
  const isKnown = result?.isClosed === true || node.properties.every((one) => staticKey(one) !== undefined);
  if (!result || !(isKnown ? result.field(flag.key).all.every(isUnset) : isNeverSpreadIn(source, flag))) {
    return undefined;
  }
  const fault = failure ?? result.field(foreign?.key ?? '').all.find(({ value: one }) => truthiness(one) !== false);
  return fault && { result, fault };
}

/** `is_error: failed`, where this call of the helper passes nothing for `failed`. */
function isLeftOut(value: Node, { at: { frame, module } }: Source): boolean {
  const { scope, caller } = frame;
  const binding = bindingOf(value, module);
  const index = binding && isFunction(scope) ? scope.params.findIndex((one) => contains(one, binding)) : -1;
  const given = isCall(caller?.node) ? caller.node.arguments : undefined;
  return given !== undefined && index >= given.length && given.every(({ type }) => type !== 'SpreadElement');
}

/** `{ type: 'tool_result', ...outcome }`, where each outcome is a literal without the flag. */
function isNeverSpreadIn(source: Source, { key }: ErrorFlag): boolean {
  const { node, module } = source.at;
  const mayGainIt = (holder: Node | undefined, home: Module): boolean =>
    holder?.type === 'Identifier' &&
    readersOf(holder, home).some((one) => {
      const { parent } = withWrappers(one);
      return setsKey(one, key) || (isCall(parent) && !receiverOf(parent, /^push$/));
    });
  const doubtful: Source[] = [];
  const passes = (one: Source): boolean => {
    if (one.keys.length === 1 && mayGainIt(one.at.node, one.at.module)) doubtful.push(one);
    return true;
  };
  const found = [...sourcesOf({ ...source, keys: [key] }, undefined, passes)];
  return found.length + doubtful.length === 0 && !mayGainIt(targetOf(node), module);
}

function isSet(value: unknown, flag: ErrorFlag): boolean {
  return flag.value === true ? Boolean(value) : value === flag.value;
}
