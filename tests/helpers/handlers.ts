import { agent, definition, mcpServer } from './dispatch.ts';

/** The tool `ship`, with a required `order_id`. */
export function ship(properties = `gift: { type: 'boolean' }`, more = `required: ['order_id']`) {
  return `{ name: 'ship', description: 'Ships an order.', input_schema: { type: 'object', properties: { order_id: { type: 'string' }, ${properties} }, ${more} } }`;
}

/** A loop whose dispatcher, on line 9, runs a body for `ship`. */
export function dispatching(body: string, { tool = ship(), before = '', head = '', inLoop = '' } = {}) {
  const answer = `out.push({ type: 'tool_result', tool_use_id: block.id, content: await run(block.name, block.input) });`;
  return `${agent(inLoop + answer, { head, tools: `[${tool}, ${definition('ping')}]` })}
async function run(name, input) { ${before} switch (name) { case 'ship': { ${body} } case 'ping': return pong(); default: throw oops; } }`;
}

/** A low-level MCP server whose call handler has `name` and `input`. */
export function serving(body: string, { tool = ship(), head = '' } = {}) {
  return `${head}\n${mcpServer(`[${tool}, ${definition('ping')}]`, `const { name, arguments: input } = request.params; ${body}`)}`;
}

/** `ship` on an `McpServer`, with a zod shape and a callback. */
export function registered(callback: string, shape = 'gift: z.boolean()', head = '') {
  return `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'; import { z } from 'zod'; ${head}
const server = new McpServer({ name: 'shop', version: '1' });
server.registerTool('ship', { description: 'Ships an order.', inputSchema: { order_id: z.string(), ${shape} } }, ${callback});`;
}
