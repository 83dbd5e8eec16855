// The names under which a model can call the tools of a list.
import type { FileAnalysis } from '../../model/file.ts';
import type { Request } from '../../sdks/requests.ts';
import type { Tool, ToolList } from '../../sdks/types.ts';

export interface ToolSet {
  /** Missing for the tools of a file that are in none of its lists. */
  readonly list: ToolList | undefined;
  readonly tools: readonly Tool[];
  readonly request: Request | undefined;
  readonly isSent: boolean;
  readonly names: ReadonlySet<string>;
  /** No call can have another name. */
  readonly isComplete: boolean;
}

/** How many edits a slip of the pen is. Names that differ by more, as `create_` and `delete_` do, are others. */
export const SLIP = 2;

/** The names under which code execution reports its own steps. */
const CODE_EXECUTION_CALLS = ['code_execution', 'bash_code_execution', 'text_editor_code_execution'];

export function namesOf({ name, builtin }: Tool): readonly string[] {
  if (builtin?.toolset) return builtin.toolset.members;
  if (builtin?.name === 'code_execution' || builtin?.injectsCodeExecution) {
    return [builtin.name ?? '', ...CODE_EXECUTION_CALLS];
  }
  return name.all.flatMap(({ string }) => string ?? []);
}

export function toolSetOf(list: ToolList, request?: Request): ToolSet {
  // Claude Code adds tools of its own, and an entry without a name stands for tools that the API finds.
  const hidesTools = (tool: Tool): boolean => tool.library.addsOwnTools === true || namesOf(tool).length === 0;
  const mayGain = request && (request.mayGainTools || request.body.has('mcp_servers'));
  return {
    list,
    tools: list.tools,
    request,
    isSent: request !== undefined || list.destination === 'claude',
    names: new Set(list.tools.flatMap(namesOf)),
    isComplete: list.isComplete && !mayGain && !list.tools.some(hidesTools),
  };
}

/** The lists that a file sends or serves, those that it writes down for a sender that is not known, and its other tools. */
export function toolSetsOf(file: FileAnalysis): ToolSet[] {
  const senders = new Map(file.requests.flatMap((request) => request.lists.map((list) => [list, request])));
  const all = file.lists.map((list) => toolSetOf(list, senders.get(list)));
  const sets = all.filter(
    ({ isSent, tools }) => isSent || tools.some((tool) => needsHandler(tool) && file.standsAsWritten(tool)),
  );
  const listed = new Set(sets.flatMap(({ names }) => [...names]));
  const tools = file.tools.filter((tool) => needsHandler(tool) && !namesOf(tool).some((name) => listed.has(name)));
  const names = new Set(tools.flatMap(namesOf));
  const isSent = file.model.purpose === 'presumed';
  return tools.length > 0
    ? [...sets, { list: undefined, tools, request: undefined, isSent, names, isComplete: !isSent }]
    : sets;
}

/** Whether the program has to choose by a call's name what to run. */
export function needsHandler({ library, builtin, part, name, callback, registration }: Tool): boolean {
  if (!library.needsDispatcher) return false;
  if (builtin) return builtin.runsOn === 'client' && !builtin.toolset;
  return !registration && !callback && !part.isStale && name.likely?.string !== undefined;
}
