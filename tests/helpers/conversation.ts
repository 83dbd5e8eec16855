import { definition } from './dispatch.ts';

export const ECHO = `messages.push({ role: 'assistant', content: reply.content });`;

/** A loop around a request. Its body starts on line 6. */
export function loop(body: string, { fields = '', tools = `[${definition('look')}]` } = {}) {
  return `import Anthropic from '@anthropic-ai/sdk';
export async function ask(messages) {
  for (;;) {
    const reply = await new Anthropic().messages.create({ model: 'claude-haiku-5-5', max_tokens: 9, messages, tools: ${tools}, ${fields} });
    if (reply.stop_reason !== 'tool_use') return reply;
    ${body}
  }
}`;
}
