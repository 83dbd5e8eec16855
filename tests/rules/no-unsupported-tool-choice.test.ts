import { describe, expect, test } from 'vitest';
import { forRule, places } from '../helpers/lint.ts';
import { body, lines, send } from '../helpers/snippets.ts';

const { lint } = forRule('no-unsupported-tool-choice');
const FORCED = `tools, tool_choice: { type: 'any' }`;
const REFUSING = `'claude-opus-5-5'`;
const forcing = (model: string) => send(FORCED, model);
const choosing = (choice: string, model = REFUSING) => send(`tools, tool_choice: ${choice}`, model);

describe('the model', () => {
  test('is named, and `auto` is suggested', () => {
    expect(lint(`\n${forcing(REFUSING)}`)).toMatchObject([
      {
        line: 2,
        text: `'any'`,
        message:
          'The model "claude-opus-5-5" does not accept a `tool_choice` of type "any", so the API rejects the request. Use "auto" and ask for the call in the prompt. `strict: true` on the tool keeps its input valid.',
        suggestions: [`\n${choosing(`{ type: 'auto' }`)}`],
      },
    ]);
  });

  test('the suggestion drops the name and keeps the rest', () => {
    const rest = '/* one at a time */ disable_parallel_tool_use: true';
    expect(lint(choosing(`{ type: "tool", name: NAME, ${rest} }`))).toMatchObject([
      { text: '"tool"', suggestions: [choosing(`{ type: "auto", ${rest} }`)] },
    ]);
  });

  test.for([
    'claude-opus-5-6',
    'claude-sonnet-5-6',
    'claude-sonnet-5-5',
    'claude-fable-5-2',
    'claude-mythos-5-2',
    'claude-fable-5-1',
    'claude-mythos-5-1',
    'claude-mythos-preview',
    'global.anthropic.claude-opus-5-6',
    'anthropic/claude-opus-5.5',
  ])('%s cannot be forced', (id) => {
    expect(places(lint(forcing(`'${id}'`)))).toEqual([`1: 'any'`]);
  });

  test.for([
    'claude-haiku-5-5',
    'claude-fable-5',
    'claude-mythos-5',
    'claude-opus-5',
    'claude-sonnet-5',
    'anthropic.claude-sonnet-5',
    'claude-opus-4-8',
    'anthropic.claude-opus-4-6-v1',
    'claude-haiku-4-5@20251001',
    'claude-3-5-haiku-latest',
    'claude-opus-5-50',
    'claude-opus-6',
    'our-private-model',
  ])('%s can be forced, or is unknown', (id) => {
    expect(lint(forcing(`'${id}'`))).toEqual([]);
  });

  test.for([`{ type: 'auto' }`, `{ type: 'none' }`, 'choice'])('takes %s', (choice) => {
    expect(lint(choosing(choice))).toEqual([]);
  });

  test('refuses it when tokens are only counted, too', () => {
    expect(places(lint(`client.messages.countTokens(${body(FORCED, REFUSING)});`))).toEqual([`1: 'any'`]);
  });

  test('is reported at the call that gives it to a wrapper in another file', () => {
    const files = { 'ask.ts': `export const ask = (model) => ${forcing('model')}` };
    const code = lines(`import { ask } from './ask.js';`, `ask('claude-opus-5');`, `ask(${REFUSING});`);
    expect(lint(code, { files })).toMatchObject([
      { line: 3, text: `ask(${REFUSING})`, message: expect.stringContaining('"any" (ask.ts:1)'), suggestions: [] },
    ]);
  });
});

describe('the request', () => {
  const THINKING = `{ type: 'enabled', budget_tokens: 2048 }`;

  test.for([
    [`thinking: ${THINKING}`, 'cannot be combined with `thinking` of type "enabled"'],
    [`thinking: hard ? ${THINKING} : undefined`, 'cannot be combined with `thinking`'],
    ['max_tokens: 0', 'cannot be combined with `max_tokens: 0`'],
  ])('cannot force a call with %s', ([fields, message]) => {
    expect(lint(send(`${FORCED}, ${fields}`))).toMatchObject([
      { text: `'any'`, message: expect.stringContaining(message) },
    ]);
  });

  test('gets one report where the model refuses as well', () => {
    expect(lint(send(`${FORCED}, thinking: ${THINKING}`, REFUSING))).toHaveLength(1);
  });

  test.for([
    send(`${FORCED}, thinking: { type: 'adaptive' }`),
    send(`${FORCED}, thinking: { type: 'disabled' }`),
    send(`tools, tool_choice: { type: 'auto' }, thinking: ${THINKING}, max_tokens: 0`),
    send(`tools, thinking, tool_choice: { type: thinking ? 'auto' : 'any' }`),
    send(`tools, thinking, ...(force && { tool_choice: { type: 'any' } })`),
    `if (!thinking) ${send(`${FORCED}, thinking`)}`,
    `if (hard === 0) ${send(`${FORCED}, thinking`)}`,
    `if (hard) return; ${send(`${FORCED}, thinking`)}`,
  ])('is fine as %s', (code) => {
    expect(lint(`export function ask(hard) { const thinking = hard ? ${THINKING} : undefined; ${code} }`)).toEqual([]);
  });
});
