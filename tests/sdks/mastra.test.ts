// What is expected here is what `@mastra/core` 0.10.15, 0.24.9, 1.0.4 and 1.85.0 gave to a stand-in for `fetch`.
import { describe, expect, test } from 'vitest';

import { lint, lintAll, locations, texts } from '../helpers/lint.ts';
import { analyse } from '../helpers/predict.ts';

const HEAD = `import { Agent } from '@mastra/core/agent'; import { createTool } from '@mastra/core/tools';
import { anthropic } from '@ai-sdk/anthropic'; import { openai } from '@ai-sdk/openai'; import { z } from 'zod/v4';\n`;
const tool = (schema = 'z.object({})', execute = 'run') =>
  `createTool({ id: 'weigh-one-hive', description: 'Weighs a hive.', inputSchema: ${schema}, execute: ${execute} })`;
const agent = (tools: string, model = "anthropic('claude-sonnet-4-6')", more = '') =>
  `${HEAD}export const keeper = new Agent({ name: 'keeper', model: ${model}, tools: ${tools}, ${more} });`;
const withSchema = (schema: string) => agent(`{ weigh: ${tool(schema)} }`);
const at = (version: string) => ({
  files: { 'package.json': JSON.stringify({ dependencies: { '@mastra/core': version } }) },
});
const SPACED = `{ weigh: ${tool("z.object({ 'hive id': z.string() })")} }`;

describe('names', () => {
  const code = agent(`{ 'weigh hive': ${tool()} }`);

  test('are the keys, which go as they are before 0.13.2', () => {
    expect(lint(code, at('^0.10.3'))).toMatchObject([{ rule: 'valid-tool-name', text: "'weigh hive'" }]);
    expect(lint(code.replace('weigh hive', 'weigh').replace('weigh-one-hive', 'a b'), at('^0.10.3'))).toEqual([]);
  });

  test('are mended by later releases', () => {
    expect(lint(code, at('^1.4.0'))).toEqual([]);
    const keys = ['a b', '1x', '-y', 'é', 'm'.repeat(64)].map((key) => `'${key}': ${tool()}`);
    const names = analyse(agent(`{ ${keys.join()} }`)).tools.map(({ name }) => name.only?.string);
    expect(names).toEqual(['a_b', '_1x', '_-y', '_', 'm'.repeat(63)]);
  });

  test('that are equal once mended are duplicates', () => {
    expect(lint(agent(`{ a_b: ${tool()}, 'a b': ${tool()} }`))).toMatchObject([
      { rule: 'no-duplicate-tool-names', message: expect.stringContaining('the call fails') },
    ]);
  });
});

describe('schemas', () => {
  const UNION = "z.union([z.object({ a: z.string() }), z.object({ 'b c': z.string() })])";

  test.for([
    ["z.object({ inner: z.object({ 'a b': z.string() }), 'c d': z.string() })", 'valid-property-names'],
    ["{ type: 'object', properties: { 'a b': { type: 'int' } } }", 'valid-property-names'],
    ['z.array(z.string())', 'require-object-root'],
    ['z.object({ at: z.tuple([z.number(), z.number()]) })', 'valid-input-schema'],
    ['{ a: z.string() }', 'valid-tool-definition'],
    [UNION, 'valid-property-names'],
  ])('%s fails', ([schema = '', rule]) => {
    expect(lint(withSchema(schema))).toMatchObject([{ rule }]);
  });

  test.for([
    'z.object({ day: z.date(), count: z.bigint(), by: z.map(z.string(), z.string()) })',
    'z.intersection(z.object({ a: z.string() }), z.object({ b: z.string() }))',
    'undefined',
  ])('%s passes', (schema) => {
    expect(lint(withSchema(schema))).toEqual([]);
  });

  test('a union at the root is merged from 1.57 on', () => {
    const code = withSchema(UNION.replace('b c', 'b'));
    expect(lint(code, at('1.56.0'))).toMatchObject([{ rule: 'require-object-root' }]);
    expect(lint(code, at('1.57.0'))).toEqual([]);
    expect(lint(code, at('^1.4.0'))).toEqual([]);
  });

  test('a fault is reported in the file of the tool', () => {
    const files = { 'tools.ts': `${HEAD}export const tools = ${SPACED};` };
    const code = `import { Agent as Keeper } from '@mastra/core'; import { tools } from './tools';
      export const keeper = new Keeper({ model: 'anthropic/claude-opus-5', tools: async () => ({ ...tools }) });`;
    expect(locations(lintAll(code, { files }))).toEqual(["tools.ts:3: 'hive id'"]);
  });
});

describe('models', () => {
  test.for([
    "'anthropic/claude-opus-5'",
    "'openrouter/anthropic/claude-sonnet-4.6'",
    "{ id: 'anthropic/claude-opus-5', apiKey }",
    "{ providerId: 'anthropic', modelId: 'claude-opus-5' }",
    "[{ model: 'anthropic/claude-opus-5' }, { model: 'openai/gpt-5' }]",
    "({ requestContext }) => anthropic('claude-opus-5')",
    "process.env.MODEL ?? 'anthropic/claude-opus-5'",
  ])('%s is Claude', (model) => {
    expect(texts(lint(agent(SPACED, model)))).toEqual(["'hive id'"]);
  });

  test.for(["'openai/gpt-5'", "openai('gpt-5')", "'openrouter/google/gemini-3-pro'", '`openai/${id}`'])(
    '%s is not',
    (model) => {
      expect(lint(agent(SPACED, model))).toEqual([]);
    },
  );

  test("the router sends what follows `anthropic/` to the API, so the API's ids hold", () => {
    const rulesFor = (model: string) => lint(agent('{}', model)).map(({ rule }) => rule);
    expect(rulesFor("'anthropic/claude-3-5-haiku-latest'")).toEqual(['no-retired-model']);
    expect(rulesFor("anthropic('claude-3-5-haiku-latest')")).toEqual(['no-retired-model']);
    expect(rulesFor("'anthropic/claude-sonnet-4.6'")).toEqual(['valid-model-id']);
    expect(rulesFor("'openrouter/anthropic/claude-3.5-haiku'")).toEqual([]);
    expect(rulesFor("{ id: 'anthropic/claude-3-5-haiku-latest', url }")).toEqual([]);
  });
});

describe('handlers', () => {
  const rules = { 'no-unread-parameter': 'warn', 'valid-input-access': 'warn' } as const;
  const handled = (execute: string) =>
    agent(`{ weigh: ${tool('z.object({ hive: z.string(), unit: z.string() })', execute)} }`);

  test.for([
    ['^1.4.0', '({ hive }) => scale(hive)'],
    ['^0.10.3', '({ context }) => scale(context.hive)'],
    ['^0.10.3', '({ context: { hive }, mastra }) => mastra.scale(hive)'],
    ['latest', '(input) => scale(input.hive)'],
  ])('in %s, %s leaves a parameter unread', ([version = '', execute = '']) => {
    expect(lint(handled(execute), { ...at(version), rules })).toMatchObject([
      { rule: 'no-unread-parameter', text: 'unit' },
    ]);
  });

  test('the old form is not taken for a slip for a parameter', () => {
    const code = handled('({ context }) => scale(context.hive, context.unit)').replaceAll(
      /\bhive\b(?=[:,])/g,
      'content',
    );
    expect(lint(code, { ...at('^0.10.3'), rules })).toEqual([]);
  });

  test('the old form fails in version 1', () => {
    const reports = lint(handled('({ context }) => scale(context.hive, context.unit)'), { ...at('^1.4.0'), rules });
    expect(reports).toContainEqual(expect.objectContaining({ rule: 'valid-input-access', text: 'context' }));
  });
});

describe('instructions', () => {
  const told = (more = '') =>
    agent(`{ weigh: ${tool()} }`, undefined, `instructions: "Always call the 'weigh-one-hive' tool first.", ${more}`);

  test("that name a tool by its `id` are reported, with the tool's key", () => {
    expect(lint(told())).toMatchObject([
      { rule: 'no-unknown-tool-mention', message: expect.stringContaining('Did you mean "weigh"?') },
    ]);
  });

  test.for(['agents: { helper }', 'memory', '...rest'])('are left alone beside %s, which may bring tools', (more) => {
    expect(lint(told(more))).toEqual([]);
  });

  test('are left alone where a call brings tools', () => {
    expect(lint(told(), { files: { 'chat.ts': 'agent.stream(text, { toolsets });' } })).toEqual([]);
  });
});
