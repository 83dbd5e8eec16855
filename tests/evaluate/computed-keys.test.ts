import { expect, test } from 'vitest';
import { fix, lint } from '../helpers/lint.ts';

const found = (code: string) => lint(code).map(({ rule, text }) => `${rule}: ${text}`);
const built = (steps: string) => `export function toTool(fields) {
  ${steps}
  return { name: 'form', description: 'Fills it in.', input_schema: { type: 'object', properties } };
}`;
const inLoop = (body: string) => built(`const properties = {}; for (const field of fields) { ${body} }`);
const FLAGGED = `{ type: 'string', required: true }`;

test.for([
  inLoop(`properties[field.id] = ${FLAGGED};`),
  inLoop(`if (field.must) properties[field.id] = ${FLAGGED}; else properties[field.id] = { type: 'string' };`),
  built(`const properties = Object.fromEntries(fields.map(({ id }) => [id, ${FLAGGED}]));`),
  built(`const properties = { ...{ [fields.id]: ${FLAGGED} } };`),
])('a schema under a computed key is checked, and not fixed: %s', (code) => {
  expect(found(code)).toEqual(['no-boolean-required: required: true']);
  expect(fix(code)).toBe(code);
});

test.for([
  `properties[field.id] = ${FLAGGED}; delete properties[field.id].required;`,
  `properties[field.id] = ${FLAGGED}; properties[field.id] = tidy(field);`,
  `properties[field.id] = ${FLAGGED}; delete properties[field.other];`,
])('but not after %s', (body) => {
  expect(found(inLoop(body))).toEqual([]);
});

test("the known part of a parameter's name is checked", () => {
  const code = (key: string) => inLoop(`properties[${key}] = { type: 'string' };`);
  expect(found(code('`${field.id}[]`'))).toEqual(['valid-property-names: `${field.id}[]`']);
  expect(found(code('`${field.id}.list`'))).toEqual([]);
});

test('so is that of a key of the AI SDK', () => {
  const code = `import { anthropic } from '@ai-sdk/anthropic'; import { generateText } from 'ai';
    const tools = {};
    for (const one of plugins) tools[one.owner + '/' + one.id] = one.tool;
    generateText({ model: anthropic('claude-sonnet-4-6'), tools });`;
  expect(found(code)).toEqual([`valid-tool-name: '/'`]);
  expect(fix(code)).toBe(code);
});
