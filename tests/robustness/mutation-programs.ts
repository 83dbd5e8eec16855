/** A valid program for each supported library, to be mutated. */
export const PROGRAMS: Record<string, string> = {
  'an agent loop': `
import Anthropic from '@anthropic-ai/sdk';
const NAMES = { find: 'find_order', refund: 'refund_order' } as const;
const orderId = { type: 'string', description: 'The number on the receipt' };
const tools: Anthropic.Tool[] = [
  { name: NAMES.find, description: 'Finds an order.', input_schema: { type: 'object', properties: { id: orderId }, required: ['id'] } },
  {
    name: NAMES.refund,
    description: 'Refunds an order that find_order has returned.',
    input_schema: {
      type: 'object',
      properties: {
        id: orderId,
        lines: { type: 'array', items: { type: 'object', properties: { cents: { type: 'integer', minimum: 1 } } } },
      },
    },
    input_examples: [{ id: 'A-1', lines: [{ cents: 5 }] }],
  },
];
function run(call: Anthropic.ToolUseBlock) {
  switch (call.name) {
    case NAMES.find: return find(call.input);
    case 'refund_order': return refund(call.input);
    default: throw new Error('Unknown tool');
  }
}
export async function answer(messages: Anthropic.MessageParam[]) {
  for (;;) {
    const reply = await new Anthropic().messages.create({ model: 'claude-opus-5-5', max_tokens: 1024, tools, messages });
    if (reply.stop_reason !== 'tool_use') return reply;
    const results = reply.content
      .filter((block) => block.type === 'tool_use')
      .map((block) => ({ type: 'tool_result', tool_use_id: block.id, content: run(block) }));
    messages.push({ role: 'assistant', content: reply.content }, { role: 'user', content: results });
  }
}`,

  'a class with strict and built-in tools': `
import Anthropic from '@anthropic-ai/sdk';
const define = (name: string, properties: object) => ({
  name,
  description: \`Records the \${name}.\`,
  strict: true,
  input_schema: { type: 'object', properties, required: Object.keys(properties), additionalProperties: false },
});
export class Desk {
  client = new Anthropic({ defaultHeaders: { 'x-team': 'desk' } });
  tools = new Map([['team', define('team', { team: { enum: ['billing', 'returns'] }, due: { type: 'string', format: 'date' } })]]);
  constructor(private model = 'claude-haiku-4-5') {}
  ask(canSearch: boolean) {
    const tools = [...this.tools.values()];
    if (canSearch) tools.push({ type: 'web_search_20250305', name: 'web_search', max_uses: 3, cache_control: { type: 'ephemeral' } });
    return this.client.beta.messages.create({
      model: this.model,
      max_tokens: 512,
      tools,
      tool_choice: { type: 'tool', name: 'team' },
      output_config: { format: { type: 'json_schema', schema: {
        type: 'object', properties: { a: { $ref: '#/$defs/a' } }, additionalProperties: false,
        $defs: { a: { anyOf: [{ type: 'string' }, { type: 'null' }] } },
      } } },
      messages: [
        { role: 'user', content: 'Where is my lamp?' },
        { role: 'assistant', content: [{ type: 'tool_use', id: 'toolu_1', name: 'team', input: {} }] },
        { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'toolu_1', content: [{ type: 'text', text: 'ok' }] }] },
      ],
    });
  }
}`,

  'the helpers of the Anthropic SDK': `
import Anthropic from '@anthropic-ai/sdk';
import { betaTool } from '@anthropic-ai/sdk/helpers/beta/json-schema';
import { betaZodTool } from '@anthropic-ai/sdk/helpers/beta/zod';
import { Type } from '@sinclair/typebox';
import { z } from 'zod/v4';
const place = z.object({ city: z.string().min(1).describe('A city'), zip: z.string().regex(/^\\d+$/).optional() });
const forecast = betaZodTool({
  name: 'forecast',
  description: 'Gives a forecast.',
  inputSchema: place.extend({ days: z.number().int().max(7).default(1), unit: z.enum(['c', 'f']), near: z.array(place.pick({ city: true })) }),
  run: ({ city }) => city,
});
const alerts = betaTool({
  name: 'alerts',
  description: 'Lists alerts.',
  inputSchema: Type.Object({ level: Type.Optional(Type.Union([Type.Literal('low'), Type.Literal('high')])), tags: Type.Array(Type.String({ minLength: 1 })) }),
  run: () => 'none',
});
const plain = { name: 'plain', description: 'Finds a place.', input_schema: z.toJSONSchema(place, { io: 'input' }) };
await new Anthropic().beta.messages.toolRunner({ model: 'claude-opus-5-5', max_tokens: 99, tools: [forecast, alerts, plain], messages });`,

  'MCP servers': `
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod/v3';
import { zodToJsonSchema } from 'zod-to-json-schema';
const note = z.object({ id: z.string().uuid(), tags: z.record(z.string()), kind: z.union([z.literal('a'), z.literal('b')]).nullable() });
const server = new McpServer({ name: 'notes', version: '1.0.0' });
server.tool('read_note', 'Reads a note.', { id: note.shape.id }, read);
for (const verb of ['save', 'drop']) server.registerTool(\`\${verb}_note\`, { description: 'Changes a note.', inputSchema: note.shape }, write);
const low = new Server({ name: 'low', version: '1.0.0' }, { capabilities: { tools: {} } });
low.setRequestHandler(ListToolsRequestSchema, async () => ({
  tools: [
    { name: 'find', description: 'Finds notes.', inputSchema: zodToJsonSchema(note.partial(), { $refStrategy: 'none' }) },
    { name: 'count', description: 'Counts notes.', inputSchema: { type: 'object', properties: {} } },
  ],
}));
low.setRequestHandler(CallToolRequestSchema, async ({ params: { name } }) => {
  if (name === 'find') return find();
  else if (name === 'count') return count();
  throw new Error(\`Unknown tool \${name}\`);
});`,

  'the Agent SDK': `
import { createSdkMcpServer, query, tool } from '@anthropic-ai/claude-agent-sdk';
import { z } from 'zod/v4';
const stock = tool('stock', 'Counts a product.', { sku: z.string(), shelf: z.discriminatedUnion('k', [z.object({ k: z.literal('a') })]) }, count);
const shop = createSdkMcpServer({ name: 'shop', version: '1.0.0', tools: [stock, tool('ping', 'Checks the link.', {}, ping)] });
for await (const message of query({
  prompt: 'Use mcp__shop__stock.',
  options: { mcpServers: { shop }, allowedTools: ['Read', 'mcp__shop__stock'], agents: { clerk: { tools: ['mcp__shop__ping'] } } },
})) console.log(message);`,

  'the AI SDK': `
import { anthropic } from '@ai-sdk/anthropic';
import { generateText, jsonSchema, tool } from 'ai';
import { z } from 'zod/v4';
const tools = {
  weather: tool({ description: 'Gives the weather.', strict: true, inputSchema: z.object({ city: z.string() }), execute: look }),
  'tide-table': tool({ description: 'Gives the tides.', inputSchema: jsonSchema({ type: 'object', properties: { port: { type: 'string' } } }) }),
  search: anthropic.tools.webSearch_20250305({ maxUses: 2, allowedDomains: ['example.com'] }),
};
const { toolCalls } = await generateText({
  model: anthropic(process.env.MODEL ?? 'claude-haiku-4-5'),
  tools,
  toolChoice: { type: 'tool', toolName: 'weather' },
  prepareStep: () => ({ activeTools: ['weather', 'tide-table'] }),
  prompt,
});
for (const { toolName } of toolCalls) if (toolName === 'tide-table') tides();`,

  LangChain: `
import { ChatAnthropic } from '@langchain/anthropic';
import { DynamicStructuredTool, StructuredTool, tool } from '@langchain/core/tools';
import { z } from 'zod/v3';
const pair = z.object({ a: z.number(), b: z.number().describe('The second') });
const add = tool(({ a, b }) => a + b, { name: 'add', description: 'Adds.', schema: pair });
const halve = new DynamicStructuredTool({ name: 'halve', description: 'Halves.', schema: { type: 'object', properties: { a: { type: 'number' } } }, func });
class Times extends StructuredTool {
  name = 'times';
  description = 'Multiplies.';
  schema = pair.strict();
}
const model = new ChatAnthropic({ model: 'claude-haiku-4-5' });
await model.bindTools([add, halve, new Times()], { tool_choice: 'add' }).invoke('1 + 2');
await model.withStructuredOutput(pair.describe('Two numbers.'), { name: 'pair' }).invoke('3 and 4');`,

  Bedrock: `
import { BedrockRuntimeClient, ConverseCommand, InvokeModelCommand } from '@aws-sdk/client-bedrock-runtime';
const modelId = 'us.anthropic.claude-haiku-4-5-20251001-v1:0';
const json = { type: 'object', properties: { station: { type: 'string' } }, required: ['station'] };
const client = new BedrockRuntimeClient({});
await client.send(new ConverseCommand({
  modelId,
  messages,
  toolConfig: { tools: [{ toolSpec: { name: 'top_song', description: 'Names a song.', inputSchema: { json } } }], toolChoice: { tool: { name: 'top_song' } } },
}));
await client.send(new InvokeModelCommand({
  modelId,
  body: JSON.stringify({ anthropic_version: 'bedrock-2023-05-31', max_tokens: 9, messages, tools: [{ name: 'play', description: 'Plays.', input_schema: json }] }),
}));`,

  'a wrapper around fetch': `
const BASE = 'https://api.anthropic.com';
const handlers = { get_time: () => Date.now() };
async function ask({ tools = [], model = 'claude-haiku-4-5', ...rest }) {
  const response = await fetch(\`\${BASE}/v1/messages\`, {
    method: 'POST',
    headers: { 'anthropic-version': '2023-06-01', 'anthropic-beta': 'mcp-client-2025-11-20' },
    body: JSON.stringify({ model, max_tokens: 64, tools, messages, ...rest }),
  });
  const { content } = await response.json();
  for (const block of content) if (block.type === 'tool_use') handlers[block.name](block.input);
}
ask({
  tools: [
    { name: 'get_time', description: 'Gives the time.', input_schema: { type: 'object', properties: { zone: { type: ['string', 'null'] } } } },
    { type: 'mcp_toolset', mcp_server_name: 'clock' },
  ],
  mcp_servers: [{ type: 'url', url: 'https://example.com/mcp', name: 'clock' }],
  tool_choice: { type: 'auto', disable_parallel_tool_use: true },
});`,
};
