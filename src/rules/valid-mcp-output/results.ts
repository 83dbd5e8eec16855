// The results that a server sends for its tools.
import { INPUT_MARK } from '../../calls/handlers/callbacks.ts';
import { handlingOf } from '../../calls/handlers/handlers.ts';
import { returnedBy } from '../../calls/trace/returned.ts';
import { runsIn, trailOf } from '../../calls/trace/scenario.ts';
import {
  callableOf,
  candidatesOf,
  evaluate,
  frameOfCallable,
  framesAt,
  Part,
  pathTo,
  primitive,
  Slot,
  type Frame,
  type ProgramPoint,
} from '../../evaluate/index.ts';
import type { FileAnalysis } from '../../model/file.ts';
import { marksIn } from '../../sdks/marks.ts';
import { isOfFirstGeneration } from '../../sdks/mcp/handlers.ts';
import type { Tool } from '../../sdks/types.ts';
import { resultsOf } from '../../syntax/alternatives.ts';
import { alwaysExits } from '../../syntax/jumps.ts';
import type { Node, Place } from '../../syntax/module.ts';
import { contains, isFunction, ownerOf, withWrappers } from '../../syntax/nodes.ts';
import { getOrCreate } from '../../util/maps.ts';

/** One expression that is returned. */
export interface Result {
  readonly at: ProgramPoint;
  readonly candidates: readonly Part[];
}

/** When a result is looked at. The write of `return Object.assign(result, …)` is not before that point, so there all count. */
function momentOf(at: ProgramPoint): ProgramPoint | undefined {
  return at.node.type === 'CallExpression' ? undefined : at;
}

function resultsIn(frame: Frame): Result[] {
  return returnedBy(frame).map((at) => {
    frame.evaluation.refill();
    const value = at.node.type === 'ReturnStatement' ? primitive(at, undefined) : evaluate(at.node, at.frame);
    return { at, candidates: Part.of(value, undefined, { key: at, slot: new Slot(at, value) }, momentOf(at)) };
  });
}

/** A result with the conditions of its path, which are worked out only for one that has a fault. Undefined if it is never returned. */
export function onItsPath({ at, candidates }: Result): Result | undefined {
  const when = pathTo(at);
  const slot = candidates[0]?.link?.slot;
  return when && slot && { at, candidates: Part.of(slot.value, undefined, { slot, when }, momentOf(at)) };
}

/** The frames of the callback that a library runs for a tool. */
function callbackFramesOf(tool: Tool, file: FileAnalysis): Frame[] {
  const handlers = tool.callback && tool.output ? handlingOf(tool, file)?.handlers : undefined;
  return (handlers ?? []).flatMap(({ code }) => code.map(({ frame }) => frame));
}

export function callbackResultsOf(tool: Tool, file: FileAnalysis): Result[] {
  return callbackFramesOf(tool, file).flatMap(resultsIn);
}

/** The callbacks that do their work and return nothing. `() => {}` is a stub. */
export function emptyCallbacksOf(tool: Tool, file: FileAnalysis): Place[] {
  return callbackFramesOf(tool, file).flatMap(({ scope: node, module }) => {
    if (!isFunction(node) || node.body.type !== 'BlockStatement' || node.body.body.length === 0) return [];
    return resultsOf(node, module).length === 0 && !alwaysExits(node.body) ? { node, module } : [];
  });
}

/** What a file's handlers of `tools/call` return, for any tool. */
export function dispatchedResultsOf({ module, evaluation }: FileAnalysis): (Result & { needsObjects: boolean })[] {
  const marks = marksIn(module).filter(({ kind }) => kind === 'handler');
  return marks.flatMap((mark) => {
    const call = withWrappers(mark.node).parent;
    const needsObjects = call !== undefined && isOfFirstGeneration(call);
    return framesAt(mark, { anchor: evaluation.frameOf(module), callers: 1 })
      .slice(-1)
      .flatMap((frame) => candidatesOf(evaluate(mark.node, frame)))
      .flatMap(({ value }) => callableOf(value) ?? [])
      .flatMap((callable) => resultsIn(frameOfCallable(callable, {})))
      .map((result) => ({ ...result, needsObjects }));
  });
}

/** The tools in whose branch of a dispatcher a result is returned. */
export function toolsServedBy({ at }: Result, file: FileAnalysis): Tool[] {
  return file.tools.filter(
    (tool) => !tool.callback && handlingOf(tool, file)?.handlers[0]?.code.some((code) => runsIn(at, code)),
  );
}

function toolsByFunction(file: FileAnalysis): Map<Node, Set<Node | undefined>> {
  const tools = new Map<Node, Set<Node | undefined>>();
  for (const tool of file.tools) {
    for (const { at } of file.sharedFor(tool, callbackResultsOf)) {
      for (const { node } of trailOf(at)) {
        getOrCreate(tools, ownerOf(node), () => new Set()).add(tool.name.likely?.value.node);
      }
    }
  }
  return tools;
}

/**
 * Whether a point is in code that is written for one tool: its callback or branch, or a function that gets its input.
 * A helper such as `reply(data)` has branches that are there for other tools.
 */
export function isOwnCode({ node, frame }: ProgramPoint, tool: Tool, file: FileAnalysis): boolean {
  if (!tool.callback) {
    const code = handlingOf(tool, file)?.handlers[0]?.code ?? [];
    const isInBranch = (at: ProgramPoint): boolean =>
      code.some((one) => one.frame.module === at.module && one.nodes.some((root) => contains(root, at.node)));
    // `case 'search': return search(args);`
    const getsCall = frame.args?.some(({ value }) => value.kind === 'unknown' && value.key === 'arguments') === true;
    return isInBranch(frame.at(node)) || (getsCall && frame.caller !== undefined && isInBranch(frame.caller));
  }
  const getsInput = frame.args?.some(({ value }) => value.kind === 'unknown' && value.origin?.root.mark === INPUT_MARK);
  const isShared = (file.shared(toolsByFunction).get(ownerOf(node))?.size ?? 0) > 1;
  return !isShared && (getsInput === true || frame.args?.length === 0);
}

/** Whether a point is in code that a tool's handler runs, and that is there for other tools too. */
export function isInSharedCode(at: ProgramPoint, tool: Tool, file: FileAnalysis): boolean {
  const code = handlingOf(tool, file)?.handlers.flatMap((handler) => handler.code) ?? [];
  return code.some((one) => runsIn(at, one)) && !isOwnCode(at, tool, file);
}
