import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { describeSent } from './predict.ts';

/** What a client gets when it lists the tools of a server. */
export async function toolsOf(server: { connect(transport: InMemoryTransport): Promise<void> }) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: 'test', version: '1.0.0' });
  await server.connect(far);
  await client.connect(near);
  try {
    return describeSent((await client.listTools()).tools);
  } finally {
    await client.close();
  }
}

export function manifest(dependencies: Record<string, string>) {
  return { 'package.json': JSON.stringify({ dependencies }) };
}
