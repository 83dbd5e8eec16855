// The tools whose calls run into a dispatcher's fallback.
import type { Part } from '../../evaluate/index.ts';
import { HANDLER_KEYS } from '../../heuristics/handler-keys.ts';
import { isMisspeltAs } from '../../heuristics/misspelt-names.ts';
import type { FileAnalysis } from '../../model/file.ts';
import { forcingTypesOf } from '../../model/requests/choices.ts';
import type { Tool } from '../../sdks/types.ts';
import type { Place } from '../../syntax/module.ts';
import { dispatchOf, type Dispatch } from './dispatch.ts';
import type { Dispatcher } from './dispatchers.ts';
import { isWrittenElsewhere } from './labelled.ts';
import { testsOf } from './name-tests.ts';
import type { DeadEnd, Run } from './run.ts';
import { needsHandler, toolSetsOf, type ToolSet } from './tool-sets.ts';
import { unknownLabelsOf } from './unknown-labels.ts';
import { isExecutor, runsTools } from './work.ts';

export interface UnhandledTool {
  readonly tool: Tool;
  readonly name: Part;
  readonly end: DeadEnd;
}

export function unhandledToolsOf(file: FileAnalysis): UnhandledTool[] {
  const sets = file
    .shared(toolSetsOf)
    .filter((set) => set.list && !isAlwaysForced(set) && set.tools.some(needsHandler));
  const found = new Map<string, UnhandledTool>();
  for (const set of sets) {
    const dispatch = file.shared(dispatchOf);
    for (const tool of set.tools.filter((one) => needsHandler(one) && !HANDLER_KEYS.some((key) => one.part.has(key)))) {
      const name = tool.name.likely;
      const end =
        name?.string === undefined || found.has(name.string) ? undefined : deadEndOf(name.string, tool, set, dispatch);
      if (name?.string !== undefined && end && file.standsFor(tool) && !isExplained(name.string, dispatch)) {
        found.set(name.string, { tool, name, end });
      }
    }
  }
  return [...found.values()];
}

function isAlwaysForced({ request }: ToolSet): boolean {
  const choice = request?.body.field('tool_choice').only;
  return request !== undefined && choice !== undefined && forcingTypesOf(request).some((type) => type.is('tool'));
}

/** A tool that is forced shapes an answer, and where a label is a slip for a tool, its report says it all. */
function isExplained(name: string, dispatch: Dispatch): boolean {
  const forces = ({ request }: ToolSet): boolean =>
    request?.body.field('tool_choice').all.some((choice) => choice.field('name').all.some((one) => one.is(name))) ===
    true;
  const isMisspelt = dispatch.dispatchers.some(({ labels }) => labels.some(({ text }) => isMisspeltAs(text, name)));
  return isMisspelt || dispatch.sets.some(forces) || unknownLabelsOf(dispatch).some(({ meant }) => meant === name);
}

function deadEndOf(name: string, tool: Tool, set: ToolSet, dispatch: Dispatch): DeadEnd | undefined {
  const all = dispatch.running(set, tool);
  const runs = all.filter((one) => one.tests.length > 0).map((one) => one.run(name));
  const failing = runs.find(({ deadEnd, dispatcher }) => deadEnd && isDecisive(deadEnd, dispatcher, set, dispatch));
  const end = failing?.deadEnd;
  if (!failing || !end) return undefined;
  const { dispatcher } = failing;
  const isTied = dispatch.isTied(dispatcher, set);
  // The same reply may be gone through twice, and a browser may run what the server only acknowledges.
  const rivals = runs.filter(
    (one) =>
      one !== failing &&
      (dispatch.isTied(one.dispatcher, set) || !isTied || (end.fallback !== 'fails' && set.request !== undefined)),
  );
  const mayRun = (run: Run): boolean =>
    run.isWorking ||
    run.decisions.some((one) => one.outcome === 'unsure' && runsTools(one)) ||
    (!isTied && run.matches.length > 0 && run.dispatcher.tests.length === 1) ||
    (end.fallback === 'idle' && run.matches.length > 0);
  if (rivals.some(mayRun)) return undefined;
  // Code that is not followed may take the call out before it gets here.
  const seen = new Set(runs.flatMap((run) => run.dispatcher.labels.map(({ node }) => node)));
  const tests = ({ node, module }: Place): boolean =>
    !seen.has(node) && testsOf(node, module).some(({ kind }) => kind !== 'lookup');
  const isHidden = !isTied || (set.request !== undefined && (end.fallback === 'idle' || end.fallback === 'fixed'));
  return isHidden && isWrittenElsewhere(name, dispatch.view, tests) ? undefined : end;
}

/** Whether a dispatcher is the one for a set, and its fallback a failure. */
function isDecisive(
  { decision, fallback }: DeadEnd,
  dispatcher: Dispatcher,
  set: ToolSet,
  dispatch: Dispatch,
): boolean {
  const isOnlySet = set.names.size === dispatch.names.size;
  const fits =
    dispatch.isTied(dispatcher, set) || isOnlySet || dispatch.overlapOf(dispatcher, set) * 2 >= set.names.size;
  if (!fits || !handlesAny(dispatcher, set)) return false;
  if (fallback === 'fails') return true;
  // Doing nothing, or the same for all, is a failure only where each call is due an answer.
  return dispatcher.isTraced ? dispatcher.answers : fallback !== 'idle' && isExecutor(decision);
}

function handlesAny(dispatcher: Dispatcher, { names }: ToolSet): boolean {
  return [...names].some((name) => dispatcher.run(name).branches.length > 0);
}
