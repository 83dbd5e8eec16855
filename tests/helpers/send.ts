import type { lint } from './lint.ts';

/** A file that sends one request. `fields` is on line 4, and `before` on line 2. */
export function send(fields: string, { model = "'claude-opus-5-5'", client = 'new Anthropic()', before = '' } = {}) {
  return `import Anthropic from '@anthropic-ai/sdk';
${before}
${client}.beta.messages.create({ model: ${model}, max_tokens: 100, messages: [],
  ${fields}
});`;
}

/** What each report underlines. */
export function texts(reports: ReturnType<typeof lint>) {
  return reports.map(({ text }) => text);
}

export function times(count: number, write: (index: number) => string) {
  return Array.from({ length: count }, (_, index) => write(index)).join(', ');
}
