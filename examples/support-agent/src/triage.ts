import { client, MODELS } from './claude.js';
import { triageTools } from './tools.js';

export async function triage(ticket: string): Promise<unknown> {
  const response = await client.messages.create({
    model: MODELS.triage,
    max_tokens: 256,
    tools: triageTools,
    tool_choice: { type: 'tool', name: 'classify_tickets' },
    messages: [{ role: 'user', content: ticket }],
  });
  return response.content.find((block) => block.type === 'tool_use')?.input;
}
