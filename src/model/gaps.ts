// What could not be followed in a list of tools or in a schema, each with the unknown value that it goes back to.
import { unknownFrom, type Part, type UnknownValue } from '../evaluate/index.ts';
import type { SchemaNode } from '../schema/tree.ts';
import type { Tool, ToolList } from '../sdks/types.ts';
import type { FileAnalysis } from './file.ts';

function causeOf({ value }: Part): UnknownValue {
  return unknownFrom(value.kind === 'object' ? (value.open ?? value) : value, value);
}

function isUnknown(part: Part): boolean {
  return (part.isOpaque && !('falsy' in part.value)) || part.value.kind === 'text';
}

/** Why a list may hold other tools than its known ones, or why their names are not known. */
export function gapsInList({ part, tools, isComplete }: ToolList): UnknownValue[] {
  if (isComplete || !(part.isList || part.isOpaque)) return [];
  const unnamed = tools.flatMap((tool) => {
    const names = tool.name.all.filter(isUnknown);
    return names.length > 0 || tool.name.isKnown ? names : tool.part;
  });
  const gaps = [...part.items.filter(isUnknown), ...unnamed];
  return (gaps.length > 0 ? gaps : [part]).map(causeOf);
}

export interface SchemaGap {
  readonly node: SchemaNode;
  readonly cause: UnknownValue;
}

/** The schemas of a tool that are unknown, or that may have more keywords or properties than are known. */
export function gapsInSchema(tool: Tool, file: FileAnalysis): SchemaGap[] {
  const { schema, part } = tool;
  if (tool.builtin || tool.misuses?.length) return [];
  if (schema.all.length === 0) return schema.isKnown ? [] : [{ node: { part }, cause: causeOf(part) }];
  const isOpen = (one: Part): boolean => one.isOpaque || (one.isObject && !one.isClosed);
  return schema.present.flatMap((root) => {
    const gaps = file.nodesOf(root).flatMap((node) => {
      const gap = [node.part, ...node.part.field('properties').present].find(isOpen);
      const cause = gap && causeOf(gap);
      // A schema that cannot be converted at all is a fault, and reported as one.
      return cause && cause.throws === undefined ? { node, cause } : [];
    });
    // Of an unknown converter's result, only the outline is known. That is one gap, whose reason the properties have.
    const [first, second] = gaps;
    return root.value.generatedBy && first?.node.part === root && second ? { ...first, cause: second.cause } : gaps;
  });
}
