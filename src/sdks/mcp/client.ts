// What an MCP client returns. It has the protocol's keys and not the API's.
import {
  arrayOf,
  guard,
  objectOf,
  slotOf,
  unknown,
  usesOf,
  withWrites,
  type ExternalValue,
  type Generation,
  type Part,
  type Value,
} from '../../evaluate/index.ts';

const generatedBy: Generation = { library: 'MCP SDK', call: 'listTools()' };

export function clientResult(step: ExternalValue): Value | undefined {
  const method = step.args && step.parent?.key;
  if (method !== 'listTools' && method !== 'callTool') return undefined;
  const open = unknown(step, 'it comes from an MCP server');
  if (method === 'callTool') return objectOf(step, [], { open, generatedBy: { ...generatedBy, call: 'callTool()' } });
  const object = (fields: Record<string, Value>): Value =>
    objectOf(step, Object.entries(fields), { open, generatedBy });
  const tool = object({ name: open, inputSchema: object({}) });
  const tools = arrayOf(step, [{ slot: slotOf(tool), when: [guard('repeated')] }], generatedBy);
  return withWrites(object({ tools }), step, () => usesOf(step.node, step.frame));
}

/** Whether an entry is one that `listTools()` gave, still under the key that it had there. */
export function isListed({ value, keyPlace }: Part): boolean {
  return value.generatedBy === generatedBy && keyPlace.node === value.node;
}
