// The real code behind each converter's name.
import { createSdkMcpServer } from '@anthropic-ai/claude-agent-sdk';
import { betaStandardSchemaTool } from '@anthropic-ai/sdk/helpers/beta/standard-schema';
import { betaZodTool } from '@anthropic-ai/sdk/helpers/beta/zod';
import { toJsonSchema } from '@langchain/core/utils/json_schema';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { McpServer as McpServer2 } from '@modelcontextprotocol/server';
import { asSchema } from 'ai';
import { z } from 'zod';

async function listedBy(server, key = 'inputSchema') {
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: 'test', version: '1' });
  await Promise.all([server.connect(far), client.connect(near)]);
  try {
    // The client's own result schema would reject some of what servers send.
    const { tools } = await client.request({ method: 'tools/list' }, z.any());
    if (tools.length === 0) throw new Error('The tool was left out.');
    return tools[0][key];
  } finally {
    await client.close();
  }
}

const served = (Server, key) => (schema) => {
  const server = new Server({ name: 'test', version: '1' });
  server.registerTool('tool', { [key]: schema }, () => ({ content: [] }));
  return listedBy(server, key);
};

const helper = (make) => (inputSchema) =>
  make({ name: 'tool', description: '', inputSchema, run: () => '' }).input_schema;

export const SDKS = {
  anthropic: helper(betaZodTool),
  'standard-schema': helper(betaStandardSchemaTool),
  mcp: served(McpServer, 'inputSchema'),
  'mcp-output': served(McpServer, 'outputSchema'),
  'mcp-2': served(McpServer2, 'inputSchema'),
  'mcp-2-output': served(McpServer2, 'outputSchema'),
  'agent-sdk'(inputSchema) {
    const tools = [{ name: 'tool', description: '', inputSchema, handler: async () => ({ content: [] }) }];
    return listedBy(createSdkMcpServer({ name: 'test', tools }).instance);
  },
  'ai-sdk': (schema) => asSchema(schema).jsonSchema,
  langchain: toJsonSchema,
  'langchain-output': toJsonSchema,
};
