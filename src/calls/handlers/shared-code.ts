// Code that serves several tools may read what only one of them has.
import type { FileAnalysis } from '../../model/file.ts';
import type { Tool } from '../../sdks/types.ts';
import type { Node } from '../../syntax/module.ts';
import { appendTo } from '../../util/maps.ts';
import type { AccessFault } from './accesses.ts';
import { handlingOf } from './handlers.ts';
import { parametersOf } from './parameters.ts';

function toolsByCode(file: FileAnalysis): Map<Node, Tool[]> {
  const tools = new Map<Node, Tool[]>();
  for (const tool of file.tools) {
    const reads = parametersOf(tool) ? (handlingOf(tool, file)?.handlers[0]?.input()?.reads ?? []) : [];
    for (const node of new Set(reads.map(({ at }) => at.node))) appendTo(tools, node, tool);
  }
  return tools;
}

/** Whether another tool, whose input the same code reads, has the key or the value that this one lacks. */
export function isDeclaredByOthers(fault: AccessFault, tool: Tool, file: FileAnalysis): boolean {
  if (fault.kind !== 'undeclared' && fault.kind !== 'value') return false;
  const reads =
    handlingOf(tool, file)
      ?.handlers[0]?.input()
      ?.reads.filter(({ key }) => key === fault.key) ?? [];
  const others = reads.flatMap(({ at }) => file.shared(toolsByCode).get(at.node) ?? []);
  return others.some((other) => {
    const parameter = other === tool ? undefined : parametersOf(other)?.all.get(fault.key);
    return parameter !== undefined && (fault.kind !== 'value' || (parameter.values?.includes(fault.value) ?? true));
  });
}
