import type Anthropic from '@anthropic-ai/sdk';
import { client, MODELS } from './claude.js';
import { runTool } from './dispatch.js';
import { orderTools } from './tools.js';

export async function answer(question: string): Promise<Anthropic.ContentBlock[]> {
  const messages: Anthropic.MessageParam[] = [{ role: 'user', content: question }];
  for (;;) {
    const response = await client.messages.create({
      model: MODELS.agent,
      max_tokens: 2048,
      system: 'You answer questions for the customers of a web shop.',
      tools: orderTools,
      messages,
    });
    if (response.stop_reason !== 'tool_use') return response.content;

    const results: Anthropic.ToolResultBlockParam[] = [];
    for (const block of response.content) {
      if (block.type !== 'tool_use') continue;
      results.push({ type: 'tool_result', tool_use_id: block.id, content: runTool(block) });
    }
    messages.push({ role: 'assistant', content: response.content }, { role: 'user', content: results });
  }
}
