import { expect, test } from 'vitest';
import { lint } from '../helpers/lint.ts';

const AGENT = `class Agent {
  model = 'claude-opus-5-5';
  run() { return client.messages.create({ model: this.model, max_tokens: 9, messages, tools, tool_choice: { type: 'any' } }); }
}`;

test('a field that its file sets from outside the class has no certain value', () => {
  expect(lint(AGENT)).toMatchObject([{ rule: 'no-unsupported-tool-choice', text: "'any'" }]);
  expect(lint(`${AGENT} const agent = new Agent(); agent.model = 'claude-opus-5';`)).toEqual([]);
});
