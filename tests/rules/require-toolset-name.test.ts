import { expect, it } from 'vitest';
import { agent, definition, switchOn } from '../helpers/dispatch.ts';
import { forRule } from '../helpers/lint.ts';

const { lint } = forRule('require-toolset-name');
const COMPUTER = `{ type: 'computer_toolset_20260801' }`;
const tools = `[${COMPUTER}, ${definition('zoom')}]`;
const SWITCH = switchOn('block.name', ['left_click', 'zoom']);

it('reports a name that a tool shares with a member', () => {
  expect(lint(agent(SWITCH, { tools }))).toMatchObject([
    {
      line: 6,
      text: `'zoom'`,
      message:
        '"zoom" is a member of the computer toolset and also a tool of its own, so this branch gets the calls of both. Test `toolset_name` as well as `name`.',
    },
  ]);
});

it('reports two toolsets once', () => {
  expect(lint(agent(SWITCH, { tools: `[${COMPUTER}, { type: 'browser_toolset_20260801' }]` }))).toMatchObject([
    { text: `'left_click'`, message: expect.stringContaining('and also of the browser toolset') },
  ]);
});

it('does not take the copy in a result for a test', () => {
  const body = `out.push({ type: 'tool_result', toolset_name: block.toolset_name }); ${SWITCH}`;
  expect(lint(agent(body, { tools }))).toHaveLength(1);
});

it.each([
  ['a test of the toolset', agent(`if (block.toolset_name) return desktop(block); ${SWITCH}`, { tools })],
  ['names that differ', agent(SWITCH, { tools: `[${COMPUTER}, ${definition('print')}]` })],
  ['a member that is off', agent(SWITCH, { tools: tools.replace(' }', ', configs: { zoom: { enabled: false } } }') })],
])('leaves alone %s', (_, code) => {
  expect(lint(code)).toEqual([]);
});
