import { describe, expect, test } from 'vitest';
import { lint } from '../helpers/lint.ts';
import { sendWithSdk } from '../helpers/snippets.ts';

const TOOL = "{ name: 'ring', description: 'Rings.', input_schema: { type: 'object' } }";
const forced = (model: string) => sendWithSdk(`tools: [${TOOL}], tool_choice: { type: 'any' }`, { model });

test.for([
  [[], "settings['claude-tools'] must be an object, but is []."],
  [
    { targetModel: [] },
    'has the unknown key "targetModel". Its keys are targetModels, models, reportImported, mcp, checkTests.',
  ],
  [{ targetModels: 'claude-opus-5' }, '.targetModels must be a list of model ids, but is "claude-opus-5".'],
  [{ targetModels: ['claude-opus-5', 'opus'] }, '.targetModels[1] must be the id of a model that this plugin lists'],
  [{ models: [] }, '.models must be an object such as'],
  [
    { models: { mine: 'claude-opus-5' } },
    '.models["mine"] must be an object with the one key "like", but is "claude-opus-5".',
  ],
  [
    { models: { mine: { like: 'opus' } } },
    '.models["mine"].like must be the id of a model that this plugin lists, but is "opus".',
  ],
  [{ reportImported: 'yes' }, '.reportImported must be true or false, but is "yes".'],
  [{ mcp: null }, '.mcp must be true or false, but is null.'],
] as const)('%j is refused, also for a file without tools', ([settings, message]) => {
  expect(() => lint('export {};', { settings })).toThrow(message);
});

describe('targetModels', () => {
  const settings = { targetModels: ['claude-opus-5', 'claude-opus-5-6'] };

  test.for(["'claude-opus-5'", 'chosen'])('also checks a request to %s', (model) => {
    expect(lint(forced(model))).toEqual([]);
    expect(lint(forced(model), { settings })).toMatchObject([
      { rule: 'no-unsupported-tool-choice', message: expect.stringContaining('"claude-opus-5-6"') },
    ]);
  });

  test('respects a condition on the model', () => {
    const code = sendWithSdk(`tools: [${TOOL}], tool_choice: { type: canForce(model) ? 'any' : 'auto' }`, {
      model: 'model',
    });
    expect(lint(code, { settings })).toEqual([]);
  });
});

describe('models', () => {
  const models = { 'acme-large': { like: 'claude-opus-5-5' } };

  test('makes a private id known, to requests and to targetModels', () => {
    expect(lint(forced("'acme-large'"))).toEqual([]);
    expect(lint(forced("'acme-large'"), { settings: { models } })[0].message).toContain('"acme-large"');
    expect(lint(forced('chosen'), { settings: { models, targetModels: ['acme-large'] } })[0].message).toContain(
      '"acme-large"',
    );
  });

  test('wins over the table', () => {
    expect(
      lint(forced("'claude-opus-5-5'"), { settings: { models: { 'claude-opus-5-5': { like: 'claude-opus-5' } } } }),
    ).toEqual([]);
  });
});

test('reportImported reports a definition where it is used too', () => {
  const files = { 'ring.ts': `export const ring = ${TOOL.replace('ring', 'ring bell')};` };
  const code = sendWithSdk('tools: [ring]', { before: "import { ring } from './ring.ts';" });
  expect(lint(code, { files })).toEqual([]);
  expect(lint(code, { files, settings: { reportImported: true } })).toMatchObject([
    { rule: 'valid-tool-name', text: 'ring', message: expect.stringContaining('(ring.ts:1)') },
  ]);
});

test('mcp: false leaves MCP tools alone, and no others', () => {
  const definition = `export const tool = ${TOOL.replace('ring', 'bell.ring')};`;
  const served = definition.replace('input_schema', 'inputSchema');
  expect(lint(served)).toMatchObject([{ rule: 'valid-tool-name' }]);
  expect(lint(served, { settings: { mcp: false } })).toEqual([]);
  expect(lint(definition, { settings: { mcp: false } })).toMatchObject([{ rule: 'valid-tool-name' }]);
});
