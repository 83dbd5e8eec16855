import { expect, it } from 'vitest';
import { ECHO, loop } from '../helpers/conversation.ts';
import { forRule } from '../helpers/lint.ts';

const { lint } = forRule('answer-every-tool-use');
const FIND = `reply.content.find((b) => b.type === 'tool_use')`;
const CALLS = `const calls = reply.content.filter((b) => b.type === 'tool_use');`;
const RESULT = `{ type: 'tool_result', tool_use_id: call.id, content: 'ok' }`;
const ANSWER = `messages.push({ role: 'user', content: [${RESULT}] });`;
const FIRST = `const call = ${FIND}; ${ECHO} ${ANSWER}`;

it('reports the pick of one call', () => {
  expect(lint(loop(FIRST))).toMatchObject([
    {
      line: 6,
      text: FIND,
      message:
        'Only one call of the reply is answered, but Claude may make several at once. Send a `tool_result` for each `tool_use` block, or set `disable_parallel_tool_use` in `tool_choice`.',
    },
  ]);
});

it.each([
  ['an index', `${CALLS} const call = calls[0]; ${ECHO} ${ANSWER}`, 'calls[0]'],
  [
    'one id for all results',
    `${CALLS} ${ECHO} messages.push({ role: 'user', content: calls.map(() => (${RESULT.replace('call.', 'calls[0].')})) });`,
    'calls[0]',
  ],
  ['a pattern', `${CALLS} const [call] = calls; ${ECHO} ${ANSWER}`, 'call'],
  ['a loop that stops', `${CALLS} ${ECHO} for (const call of calls) { ${ANSWER} break; }`, 'calls'],
  [
    'a new history',
    `const call = ${FIND}; messages = [...messages, { role: 'assistant', content: reply.content }, { role: 'user', content: [${RESULT}] }];`,
    FIND,
  ],
  [
    'a reply that is repeated for each call',
    `${CALLS} for (const call of calls) { ${ECHO} ${ANSWER} }`,
    `{ role: 'assistant', content: reply.content }`,
  ],
])('finds it with %s', (_, body, text) => {
  expect(lint(loop(body)).map((report) => report.text)).toEqual([text]);
});

it.each([
  [
    'one message with all results',
    loop(`${CALLS} ${ECHO} messages.push({ role: 'user', content: calls.map((call) => (${RESULT})) });`),
  ],
  ['one message for each result', loop(`${CALLS} ${ECHO} for (const call of calls) { ${ANSWER} }`)],
  [
    'a counting loop',
    loop(`${CALLS} ${ECHO} for (let i = 0; i < calls.length; i++) { const call = calls[i]; ${ANSWER} }`),
  ],
  [
    'parallel calls turned off',
    loop(FIRST, { fields: `tool_choice: { type: 'auto', disable_parallel_tool_use: true }` }),
  ],
  ['an unknown choice', loop(FIRST, { fields: 'tool_choice: choice' })],
  ['an echo of that one call', loop(FIRST.replace('content: reply.content', 'content: [call]'))],
  ['more results from elsewhere', loop(FIRST.replace(`${RESULT}]`, `${RESULT}, ...skipped(reply)]`))],
])('leaves alone %s', (_, code) => {
  expect(lint(code)).toEqual([]);
});

it('reports a `catch` that leaves a call unanswered', () => {
  const code = (handling: string) =>
    loop(`${CALLS} ${ECHO} const results = [];
    for (const call of calls) try { await run(call); results.push(${RESULT}); } catch (error) { ${handling} }
    messages.push({ role: 'user', content: results });`);
  expect(lint(code('console.error(error);'))).toMatchObject([
    { line: 7, text: 'catch (error) { console.error(error); }', message: expect.stringContaining('`is_error: true`') },
  ]);
  expect(lint(code(`results.push(${RESULT});`))).toEqual([]);
  expect(lint(code('throw error;'))).toEqual([]);
});

it('reports content that would stand between two results', () => {
  const NOTE = `{ type: 'text', text: 'Done.' }`;
  const code = (list: string) =>
    loop(`${CALLS} ${ECHO} const results = [], notes = [];
    for (const call of calls) { results.push(${RESULT}); ${list}.push(${NOTE}); }
    messages.push({ role: 'user', content: [...results, ...notes] });`);
  expect(lint(code('results'))).toMatchObject([{ line: 7, text: NOTE }]);
  expect(lint(code('notes'))).toEqual([]);
});

it('asks the request in a wrapper whether calls may be parallel', () => {
  const code = `import { complete } from './model.ts';
    export async function ask(messages) { const reply = await complete(messages); ${FIRST} }`;
  const files = (fields: string) => ({
    'model.ts': `export const complete = (messages) => client.messages.create({ model, messages, tools, ${fields} });`,
  });
  expect(lint(code, { files: files('') })).toMatchObject([{ line: 2, text: FIND }]);
  expect(lint(code, { files: files(`tool_choice: { type: 'any', disable_parallel_tool_use: true }`) })).toEqual([]);
});

it('finds it where the reply is a variable that the loop sets again', () => {
  const create = `await new Anthropic().messages.create({ model, max_tokens: 9, messages, tools })`;
  const code = `import Anthropic from '@anthropic-ai/sdk';
    const messages = []; let reply = ${create};
    while (reply.stop_reason === 'tool_use') { ${FIRST} reply = ${create}; }`;
  expect(lint(code)).toMatchObject([{ line: 3, text: FIND }]);
});

it('finds a variable that keeps only the last call', () => {
  const keep = `let call = null; for (const block of reply.content) if (block.type === 'tool_use')`;
  expect(lint(loop(`${keep} call = block; ${ECHO} ${ANSWER}`))).toMatchObject([{ line: 6, text: 'block' }]);
  expect(lint(loop(`${ECHO} ${keep} { call = block; ${ANSWER} }`))).toEqual([]);
});

it('goes by the code, and not by a comment or a count of something else', () => {
  expect(lint(loop(`/* disable_parallel_tool_use */ if (messages.length > 1) trim(); ${FIRST}`))).toHaveLength(1);
  expect(lint(loop(`${CALLS} if (calls.length > 1) throw oops; ${FIRST}`))).toEqual([]);
});
