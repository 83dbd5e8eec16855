import { tool } from './snippets.ts';

export function definition(name: string) {
  return tool(name);
}

export const TOOLS = `[${['read_note', 'save_note', 'list_notes'].map(definition).join(', ')}]`;

/** A request on line 3, and a loop over its calls whose body starts on line 6. */
export function agent(body: string, { head = '', tools = TOOLS, fields = '' } = {}) {
  return `import Anthropic from '@anthropic-ai/sdk'; ${head}
export async function ask(messages) {
  const reply = await new Anthropic().messages.create({ model: 'claude-haiku-5-5', max_tokens: 9, messages, tools: ${tools}, ${fields} });
  for (const block of reply.content) {
    if (block.type !== 'tool_use') continue;
    ${body}
  }
}`;
}

export function switchOn(subject: string, names: string[], fallback = `default: throw new Error('No such tool');`) {
  const cases = names.map((name, index) => `case '${name}': return run${index}(input);`);
  return `switch (${subject}) { ${cases.join(' ')} ${fallback} }`;
}

export function mcpServer(tools: string, body: string) {
  return `import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
const server = new Server({ name: 'notes', version: '1' });
server.setRequestHandler(ListToolsRequestSchema, async () => ({ tools: ${tools.replaceAll('input_schema', 'inputSchema')} }));
server.setRequestHandler(CallToolRequestSchema, async (request) => { ${body} });`;
}
