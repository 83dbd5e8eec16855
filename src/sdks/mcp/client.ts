// What an MCP client returns. It has the protocol's keys and not the API's.
import { usesOf } from '../../evaluate/flow.ts';
import { guard } from '../../evaluate/guard.ts';
import type { Part } from '../../evaluate/part.ts';
import {
  arrayOf,
  objectOf,
  slotOf,
  unknown,
  type ExternalValue,
  type Maker,
  type Value,
} from '../../evaluate/value.ts';
import { withWrites } from '../../evaluate/writes.ts';

const made: Maker = { library: 'MCP SDK', call: 'listTools()' };

export function clientResult(step: ExternalValue): Value | undefined {
  const method = step.args && step.parent?.key;
  if (method !== 'listTools' && method !== 'callTool') return undefined;
  const open = unknown(step, 'it comes from an MCP server');
  if (method === 'callTool') return objectOf(step, [], { open, made: { ...made, call: 'callTool()' } });
  const object = (fields: Record<string, Value>): Value => objectOf(step, Object.entries(fields), { open, made });
  const tool = object({ name: open, inputSchema: object({}) });
  const tools = arrayOf(step, [{ slot: slotOf(tool), when: [guard('repeated')] }], made);
  return withWrites(object({ tools }), step, () => usesOf(step.node, step.frame));
}

/** Whether an entry is one that `listTools()` gave, still under the key that it had there. */
export function isListed({ value, keyPlace }: Part): boolean {
  return value.made === made && keyPlace.node === value.node;
}
