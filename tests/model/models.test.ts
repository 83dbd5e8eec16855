// Which model a request counts as using, seen through the rule on forced choices.
import { describe, expect, test } from 'vitest';
import { forRule, places } from '../helpers/lint.ts';
import { body, send } from '../helpers/snippets.ts';

const { lint } = forRule('no-unsupported-tool-choice');
const FORCED = `tools, tool_choice: { type: 'any' }`;
const [REFUSING, ACCEPTING] = [`'claude-opus-5-5'`, `'claude-haiku-5-5'`];
const forcing = (model = 'model') => send(FORCED, model);
const forcingIf = (test: string, model = 'model') =>
  send(`tools, tool_choice: ${test} ? { type: 'any' } : { type: 'auto' }`, model);
const inFunction = (code: string) => `export async function ask(fast, model = ${REFUSING}) { ${code} }`;

describe('a model counts', () => {
  test.for([
    ['as the default of a parameter', forcing()],
    ['as the default of a variable', forcing(`process.env.MODEL ?? ${REFUSING}`)],
    ['when all candidates fail', forcing(`fast ? 'claude-sonnet-5-5' : ${REFUSING}`)],
    ['when all rows of a table fail', `const by = { a: 'claude-sonnet-5-5', b: ${REFUSING} }; ${forcing('by[tier]')}`],
    ['when one condition picks it and the choice', forcingIf('!fast', `fast ? ${ACCEPTING} : ${REFUSING}`)],
    ['when the path leaves only it', `if (!fast) ${forcing(`fast ? ${ACCEPTING} : ${REFUSING}`)}`],
    ['behind a test of something else', `if (!process.env.API_KEY) throw new Error('No model.'); ${forcing()}`],
    [
      'behind a test of another setting',
      `const config = { id: ${REFUSING}, on: process.env.ON }; if (config.on) ${forcing('config.id')}`,
    ],
    [
      'behind a test of an earlier reply',
      `const reply = await ${send('', 'model')} if (reply.content.length) ${forcing()}`,
    ],
  ])('%s', ([, code]) => {
    expect(places(lint(inFunction(code)))).toEqual([`1: 'any'`]);
  });

  test('as the default of a class', () => {
    const code = `export class Agent { constructor(private id = ${REFUSING}) {} ask() { ${forcing('this.id')} } }`;
    expect(places(lint(code))).toEqual([`1: 'any'`]);
  });

  test('as the argument of a wrapper, in place of its default', () => {
    const calling = (own: string, given: string) =>
      `const ID = ${given}; function ask(model = ${own}) { ${forcing()} } ask(ID);`;
    expect(places(lint(calling(ACCEPTING, REFUSING)))).toEqual([`1: 'any'`]);
    expect(lint(calling(REFUSING, ACCEPTING))).toEqual([]);
  });

  test('from another file', () => {
    const files = { 'config.ts': `export default Object.freeze({ model: process.env.MODEL || ${REFUSING} });` };
    expect(places(lint(`import config from './config.js'; ${forcing('config.model')}`, { files }))).toEqual([
      `1: 'any'`,
    ]);
  });
});

describe('a model does not count', () => {
  test.for([
    ['when it is unknown', forcing('process.env.MODEL')],
    ['when another candidate passes', forcing(`fast ? ${ACCEPTING} : ${REFUSING}`)],
    ['when another candidate is unknown', forcing(`fast ? pick() : ${REFUSING}`)],
    ['when one condition keeps it from the choice', forcingIf('fast', `fast ? ${ACCEPTING} : ${REFUSING}`)],
    ['behind an if', `if (CAN_FORCE.has(model)) ${forcing()}`],
    ['behind a conditional', forcingIf(`!model.includes('5-5')`)],
    ['behind an early return', `if (/5-5/.test(model)) return; ${forcing()}`],
    ['behind a switch', `switch (model) { case ${ACCEPTING}: return ${forcing()} }`],
    ['behind a flag', `const id = model, allowed = canForce(id); ${forcingIf('allowed', 'id')}`],
    ['behind a flag in an object', `const id = model, can = { force: allows(id) }; ${forcingIf('can.force', 'id')}`],
    ['behind a look-up', `const id = model, can = TRAITS[id]; ${forcingIf('can.force', 'id')}`],
    [
      'when the choice is deleted for it',
      `const params = ${body(FORCED, 'model')}; if (isNew(model)) delete params.tool_choice; client.messages.create(params);`,
    ],
    [
      'when the choice is replaced for it',
      `let choice = { type: 'any' }; if (isNew(model)) choice = { type: 'auto' }; ${send('tool_choice: choice', 'model')}`,
    ],
  ])('%s', ([, code]) => {
    expect(lint(inFunction(code))).toEqual([]);
  });
});

describe('settings', () => {
  test('`targetModels` stand in for any model, unless a test reads it', () => {
    const settings = { targetModels: ['claude-opus-5', 'claude-sonnet-5-6'] };
    expect(lint(forcing('process.env.MODEL'), { settings })).toMatchObject([
      { message: expect.stringContaining('The model "claude-sonnet-5-6"') },
    ]);
    expect(lint(forcingIf('canForce(model)'), { settings })).toEqual([]);
  });

  test('`models` makes a private id behave like a listed one', () => {
    const settings = { models: { house: { like: 'claude-opus-5-5' } } };
    expect(lint(forcing(`'house'`), { settings })).toMatchObject([
      { message: expect.stringContaining('The model "house"') },
    ]);
  });
});
