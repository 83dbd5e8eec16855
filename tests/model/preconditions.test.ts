import { expect, test } from 'vitest';
import { lint } from '../helpers/lint.ts';

const HEAD = `const ID = process.env.LLM ?? 'claude-opus-5-5';`;
const FORCE = `client.messages.create({ model: ID, max_tokens: 1, messages, tools, tool_choice: { type: 'any' } });`;
const rulesOf = (code) => lint(`${HEAD} ${code}`).map(({ rule }) => rule);

test.for([
  ['its only caller', `function force() { ${FORCE} } export function run() { if (canForce(ID)) force(); }`],
  ['the choice of a function', `const force = () => { ${FORCE} }; export const run = canForce(ID) ? force : other;`],
  ['another method', `export class Job { run() { if (canForce(ID)) this.force(); } force() { ${FORCE} } }`],
  ['an assertion', `export function run() { assert(canForce(ID)); ${FORCE} }`],
])('a test of the model in %s silences the report', ([, code]) => {
  expect(rulesOf(code)).toEqual([]);
});

test.for([
  ['one of two callers', `function force() { ${FORCE} } if (canForce(ID)) force(); export const run = () => force();`],
  ['a test of something else', `function force() { ${FORCE} } export function run(on) { if (on) force(); }`],
  ['an assertion that comes later', `export function run() { ${FORCE} assert(canForce(ID)); }`],
])('%s does not', ([, code]) => {
  expect(rulesOf(code)).toEqual(['no-unsupported-tool-choice']);
});
