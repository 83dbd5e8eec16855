// The handlers that a dispatcher leads to.
import type { FileAnalysis } from '../../model/file.ts';
import type { Tool } from '../../sdks/types.ts';
import { isFunction } from '../../syntax/nodes.ts';
import { appendTo } from '../../util/maps.ts';
import { once } from '../../util/once.ts';
import type { Decision } from '../dispatch/decisions.ts';
import { dispatchOf, type Dispatch } from '../dispatch/dispatch.ts';
import type { Dispatcher } from '../dispatch/dispatchers.ts';
import type { Run } from '../dispatch/run.ts';
import { needsHandler, toolSetsOf, type ToolSet } from '../dispatch/tool-sets.ts';
import { doesWork, isExecutor } from '../dispatch/work.ts';
import { functionFrameOf } from '../trace/callees.ts';
import type { InputEscape } from '../trace/input-tracer.ts';
import type { Handler, Input } from './handlers.ts';
import { inputSourceOf, mayTakeInput, traceFrom, usesRelativeOf } from './input-sources.ts';
import { bearsOnHandler } from './side-uses.ts';

export function dispatchedHandlersOf(tool: Tool, file: FileAnalysis): Handler[] {
  const name = tool.name.likely?.string;
  const sets = name === undefined ? [] : (file.shared(setsByName).get(name) ?? []);
  if (name === undefined || sets.length === 0) return [];
  const dispatch = file.shared(dispatchOf);
  const served = new Map<Dispatcher, ToolSet>();
  for (const set of sets) for (const one of dispatch.running(set, tool)) if (!served.has(one)) served.set(one, set);
  const found = [...served].flatMap(([dispatcher, set]) => {
    const isWhole = dispatcher.tests.length === 0;
    if (isWhole && !isOnlyTool(dispatcher, set, dispatch)) return [];
    const run = dispatcher.run(name);
    if (!isWhole && run.branches.length === 0) return [];
    const isTied = dispatch.isTied(dispatcher, set);
    const isBeside = ({ at }: Decision): boolean => at.module === tool.part.value.module;
    const runs =
      isTied ||
      (dispatcher.isTraced && dispatcher.answers) ||
      run.branches.some((one) => isExecutor(one) || isBeside(one));
    return {
      run,
      runs,
      rank: Number(runs) * 4 + Number(isTied) * 2 + Number(run.isWorking),
      handler: handlerIn(run, set),
    };
  });
  const [first, ...others] = found.sort((a, b) => b.rank - a.rank);
  if (!first?.runs) return [];
  // The others may read the input too, if only to show it. One that runs the tool may be handed all of it by the first.
  const asFarAsKnown = ({ handler, runs, run }: (typeof found)[number]): Handler => {
    const mayReadAny = (): boolean =>
      runs && run.isWorking && first.run.input?.escapes.length !== 0 && mayTakeInput(run, tool);
    return { ...handler, input: () => handler.input() ?? (mayReadAny() ? undefined : NO_INPUT) };
  };
  return [first.handler, ...others.map(asFarAsKnown)];
}

const NO_INPUT: Input = { reads: [], settled: new Set(), escapes: [], mentions: [], isOwn: () => false };

function setsByName(file: FileAnalysis): Map<string, ToolSet[]> {
  const sets = new Map<string, ToolSet[]>();
  for (const set of file.shared(toolSetsOf)) for (const name of set.names) appendTo(sets, name, set);
  return sets;
}

/** A loop for one tool has no need to test the name. */
function isOnlyTool(dispatcher: Dispatcher, set: ToolSet, dispatch: Dispatch): boolean {
  const isSole = dispatch.isTied(dispatcher, set) && set.isComplete && hasOneHandled(set);
  const isAlone = dispatch.serving(set).every(({ tests }) => tests.length === 0);
  return (
    isSole &&
    isAlone &&
    dispatcher.answers &&
    (dispatcher.run(set.tools.find(needsHandler)?.name.likely?.string).input?.mentions.length ?? 0) > 0
  );
}

function hasOneHandled({ tools }: ToolSet): boolean {
  const first = tools.findIndex(needsHandler);
  return first >= 0 && first === tools.findLastIndex(needsHandler);
}

function handlerIn(run: Run, set: ToolSet): Handler {
  const { dispatcher, scenario, branches } = run;
  const main = branches.toSorted((a, b) => weightOf(a) - weightOf(b)).at(-1);
  const whole = main ? undefined : run.input?.mentions[0];
  const frame = whole && functionFrameOf(whole);

  return {
    place: main?.place ?? whole ?? dispatcher.mark,
    code: frame ? [{ nodes: [frame.scope], frame }] : branches.map(({ code }) => code),
    scenario,
    dispatcher,
    input: once(() => inputOf(run, set, main)),
  };
}

/** A function from a table, or a case of a long `switch`, is more of a handler than a lone `if` is. */
function weightOf({ place, arms }: Decision): number {
  return isFunction(place.node) ? Number.MAX_SAFE_INTEGER : arms.length;
}

function inputOf(run: Run, set: ToolSet, main: Decision | undefined): Input | undefined {
  const source = inputSourceOf(run.dispatcher, set);
  const tracer = source === 'marked' ? run.input : source && traceFrom(source, run);
  if (!tracer) return undefined;
  const { reads, settled, mentions, isOwn } = tracer;
  const isTouched = mentions.some(isOwn) || reads.some(({ at }) => at.node.type === 'Property');
  if (source !== 'marked' && source && !isTouched && run.branches.some((branch) => usesRelativeOf(source, branch))) {
    return undefined;
  }
  // A lone test, or a branch that only acknowledges, may leave the real work to whoever else gets the call.
  const isDispatch =
    main &&
    run.isWorking &&
    (weightOf(main) > 1 || main.fallback !== undefined) &&
    (isTouched || doesWork(main.code.nodes, main.at.module));
  const counts = (escape: InputEscape): boolean =>
    escape.isOwn ||
    !isDispatch ||
    bearsOnHandler(
      escape,
      run.branches.map(({ at }) => at),
      isOwn,
    );
  return { reads, settled, mentions, isOwn: run.ownership(false), escapes: tracer.escapes.filter(counts) };
}
