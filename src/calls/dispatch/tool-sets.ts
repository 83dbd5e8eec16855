// The names under which a model can call the tools of a list.
import { BUILTIN_TOOLS } from '../../api/builtin-tools.ts';
import { Part, Slot, valueOf } from '../../evaluate/index.ts';
import type { FileAnalysis } from '../../model/file.ts';
import { sitesOf } from '../../model/sites.ts';
import type { Request } from '../../sdks/requests.ts';
import { definitionOf } from '../../sdks/shapes.ts';
import { listOf } from '../../sdks/tools.ts';
import { importedLists } from '../../sdks/triggers.ts';
import type { Tool, ToolList } from '../../sdks/types.ts';

export interface ToolSet {
  readonly list: ToolList;
  readonly request: Request | undefined;
  readonly names: ReadonlySet<string>;
  /** No call can have another name. */
  readonly isComplete: boolean;
}

/** How many edits a slip of the pen is. Names that differ by more, as `create_` and `delete_` do, are others. */
export const SLIP = 2;

/** The names under which code execution reports its own steps. */
const CODE_EXECUTION_CALLS = ['code_execution', 'bash_code_execution', 'text_editor_code_execution'];

function namesOf({ name, builtin }: Tool): readonly string[] {
  if (builtin?.toolset) return builtin.toolset.members;
  if (builtin?.name === 'code_execution' || builtin?.injectsCodeExecution) {
    return [builtin.name ?? '', ...CODE_EXECUTION_CALLS];
  }
  return name.all.flatMap(({ string }) => string ?? []);
}

export function isBuiltinName(text: string): boolean {
  return BUILTIN_TOOLS.some(({ name, toolset }) => name === text || toolset?.members.includes(text));
}

export function toolSetOf(list: ToolList, request?: Request): ToolSet {
  // Claude Code adds tools of its own, and an entry without a name stands for tools that the API finds.
  const hidesTools = (tool: Tool): boolean => tool.library.addsOwnTools === true || namesOf(tool).length === 0;
  const mayGain = request && (request.mayGainTools || request.body.has('mcp_servers'));
  return {
    list,
    request,
    names: new Set(list.tools.flatMap(namesOf)),
    isComplete: list.isComplete && !mayGain && !list.tools.some(hidesTools),
  };
}

/** The lists that a file sends, serves or writes down. */
export function toolSetsOf({ requests, lists }: FileAnalysis): ToolSet[] {
  const senders = new Map(requests.flatMap((request) => request.lists.map((list) => [list, request])));
  return [...new Set([...senders.keys(), ...lists])].map((list) => toolSetOf(list, senders.get(list)));
}

export function importsToolSets({ module }: FileAnalysis): boolean {
  return sitesOf(module).some(({ reader }) => reader === importedLists);
}

/** The lists that a file imports. This loads their files. */
export function importedToolSetsOf(file: FileAnalysis): ToolSet[] {
  const { module } = file;
  const imports = sitesOf(module).filter(({ reader }) => reader === importedLists);
  return imports.flatMap(({ node }) => {
    const value = valueOf(node, file);
    const place = { node, module };
    const parts = value ? Part.of(value, undefined, { key: place, slot: new Slot(place, value) }) : [];
    const lists = parts.map((part) => listOf(part, definitionOf));
    return lists.filter(({ tools }) => tools.length > 0).map((list) => toolSetOf(list));
  });
}

/** Whether the program has to run a tool, and has not attached a function to it for that. */
export function needsHandler({ library, builtin, part, name, registration }: Tool): boolean {
  if (!library.needsDispatcher) return false;
  if (builtin) return builtin.runsOn === 'client' && !builtin.toolset;
  const hasFunction = ['run', 'execute', 'handler'].some((key) => part.has(key));
  return !registration && !hasFunction && !part.isStale && name.likely?.string !== undefined;
}
