// Holds a `tool_choice` that forces a call against the tools of its request.
import { ifValid } from '../../api/tools.ts';
import { coOccur, type Part } from '../../evaluate/index.ts';
import { isMisspeltAs } from '../../heuristics/misspelt-names.ts';
import type { Fault } from '../../model/locate.ts';
import { forcingTypesOf } from '../../model/requests/choices.ts';
import { failingLists } from '../../model/requests/lists.ts';
import { allowedCallersOf, isCustom } from '../../model/tools/definitions.ts';
import { knownNamesOf } from '../../sdks/entities.ts';
import type { Request } from '../../sdks/requests.ts';
import type { Tool, ToolList } from '../../sdks/types.ts';
import { withWrappers } from '../../syntax/nodes.ts';
import { nearest } from '../../util/nearest.ts';

export interface TargetFault extends Fault {
  readonly at: Part;
  readonly kind: 'noTools' | 'unknownTool' | 'toolset' | 'notDirect';
  /** The name that was most likely meant. */
  readonly right?: string | undefined;
}

export function targetFaultsOf(request: Request): TargetFault[] {
  // Under the first version of the MCP connector, a server's tools need no entry in `tools`.
  if (request.body.has('mcp_servers')) return [];
  return forcingTypesOf(request).flatMap((type): TargetFault[] => {
    if (failingLists(request, type, isEmpty).length > 0) return [{ kind: 'noTools', at: type }];
    const names = type.is('tool') ? (type.holder?.field('name').present ?? []) : [];
    return names.flatMap((at) =>
      at.string !== undefined && coOccur(at.when, type.when) ? nameFaultsOf(at, at.string, request) : [],
    );
  });
}

/** An exported empty list is there to be filled by other files. */
function isEmpty({ part }: ToolList): boolean {
  const declarator = withWrappers(part.value.node).parent;
  const isExported = part.isList && declarator?.parent?.parent?.type === 'ExportNamedDeclaration';
  return part.items.length === 0 && !isExported;
}

function nameFaultsOf(at: Part, name: string, request: Request): TargetFault[] {
  const toolsWhere = (fails: (tools: readonly Tool[]) => boolean): Tool[] =>
    failingLists(request, at, ({ tools }) => fails(tools)).flatMap(({ tools }) => tools);

  const others = toolsWhere((tools) => !tools.some((tool) => mayProvide(tool, name)));
  if (others.some((tool) => isInToolset(name, tool))) return [{ kind: 'toolset', at, on: 'use' }];
  if (others.length > 0) {
    const names = [...knownNamesOf(others)];
    if (names.some((one) => isMisspeltAs(name, one))) return [];
    const right = ifValid(nearest(name, names) ?? (names.length === 1 ? names[0] : undefined));
    return [{ kind: 'unknownTool', at, on: 'use', right }];
  }
  const indirect = toolsWhere((tools) => tools.some((tool) => isNamed(tool, name) && isIndirect(tool)));
  return indirect.length > 0 ? [{ kind: 'notDirect', at, on: 'use' }] : [];
}

function isNamed(tool: Tool, name: string): boolean {
  return tool.name.all.some((one) => one.is(name)) || tool.builtin?.name === name;
}

/** An entry of an unknown type may stand for any tool, and one without a name has a fault of its own. */
function mayProvide(tool: Tool, name: string): boolean {
  const { builtin } = tool;
  if (isNamed(tool, name)) return true;
  if (!builtin) return tool.name.isAbsent || (!isCustom(tool) && tool.part.field('input_schema').isAbsent);
  return builtin.type === 'mcp_toolset' || (builtin.injectsCodeExecution === true && name === 'code_execution');
}

function isInToolset(name: string, { builtin }: Tool): boolean {
  const toolset = builtin?.toolset;
  return toolset !== undefined && (toolset.name === name || toolset.members.includes(name));
}

function isIndirect(tool: Tool): boolean {
  const list = tool.part.field('allowed_callers').only;
  const callers = allowedCallersOf(tool);
  return list?.isList === true && callers.length === list.items.length && !callers.some((one) => one.is('direct'));
}
