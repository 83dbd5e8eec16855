import Anthropic from '@anthropic-ai/sdk';
import { expect, test } from 'vitest';
import { lint } from '../../helpers/lint.ts';
import { describeSent, predictAndRun } from '../../helpers/predict.ts';

const HEAD = `import { betaTool } from '@anthropic-ai/sdk/helpers/beta/json-schema';
import { betaZodTool } from '@anthropic-ai/sdk/helpers/beta/zod';
import { betaStandardSchemaTool } from '@anthropic-ai/sdk/helpers/beta/standard-schema';
import { z } from 'zod/v4'; import { z as z3 } from 'zod/v3'; const run = () => '';\n`;

test('the prediction equals what the SDK sends', async () => {
  const { predicted, exports } = await predictAndRun(`${HEAD}
    const day = z.string().max(10).describe('A day');
    const trip = z.object({ from: day, until: day, seats: z.number().int().default(1), at: z.tuple([z.number()]) });
    const plain = { type: 'object', properties: { id: { type: 'string' } } };
    export const tools = [
      betaTool({ name: 'plain', description: 'Plain.', inputSchema: plain, run }),
      betaZodTool({ name: 'zod', description: 'Zod.', inputSchema: trip, run }),
      betaStandardSchemaTool({ name: 'standard', description: 'Standard.', inputSchema: trip, run }),
      betaStandardSchemaTool({ name: 'given', inputSchema: z3.object({ id: z3.string() }), jsonSchema: plain, run }),
    ];`);
  let sent: { tools: Anthropic.Beta.BetaTool[] } = { tools: [] };
  const fetch = async (_: unknown, init?: RequestInit) => {
    sent = JSON.parse(String(init?.body));
    return Response.json({ content: [] });
  };
  const request = { model: 'claude-opus-5-5', max_tokens: 9, messages: [], tools: exports.tools };
  await new Anthropic({ apiKey: 'unused', fetch }).beta.messages.create(request);
  expect(predicted).toHaveLength(4);
  expect(predicted).toEqual(describeSent(sent.tools));
  expect(sent.tools.flatMap(Object.keys)).not.toContain('jsonSchema');
});

test.each([
  ['betaTool', "inputSchema: { type: 'string' }", 'require-object-root', '`betaTool()` throws'],
  ['betaTool', 'inputSchema: { properties: {} }', 'require-object-root', '`betaTool()` throws'],
  ['betaTool', 'inputSchema: z3.object({})', 'valid-tool-definition', 'Use `betaZodTool()`'],
  ['betaTool', "input_schema: { type: 'object' }", 'valid-tool-definition', 'Rename the key to `inputSchema`'],
  ['betaZodTool', 'schema: z.object({})', 'valid-tool-definition', 'Rename the key to `inputSchema`'],
  ['betaZodTool', 'inputSchema: z3.object({})', 'valid-input-schema', 'zod 3'],
  [
    'betaZodTool',
    'inputSchema: z.union([z.object({}), z.object({ a: z.string() })])',
    'require-object-root',
    '`betaZodTool()` throws',
  ],
  ['betaZodTool', 'inputSchema: { a: z.string() }', 'valid-tool-definition', 'Wrap it in `z.object()`'],
  ['betaZodTool', "inputSchema: { type: 'object' }", 'valid-tool-definition', 'Use `betaTool()`'],
  ['betaStandardSchemaTool', 'inputSchema: z3.object({})', 'valid-input-schema', 'zod 3'],
  [
    'betaStandardSchemaTool',
    'inputSchema: z.array(z.string())',
    'require-object-root',
    '`betaStandardSchemaTool()` throws',
  ],
])('%s throws on %s, which is one report', async (helper, options, rule, words) => {
  const call = `${helper}({ name: 'a', description: 'A.', ${options}, run })`;
  const alone = `${HEAD} export const create = () => ${call};`;
  expect((await predictAndRun(alone)).exports.create).toThrow();
  const sent = `${HEAD} client.beta.messages.toolRunner({ model, max_tokens: 9, messages, tools: [${call}] });`;
  for (const code of [alone, sent]) {
    expect(lint(code)).toMatchObject([{ rule, line: 5, message: expect.stringContaining(words) }]);
  }
});

test('the memory helper gives the built-in tool of that name', () => {
  const code = (name: string) => `import { betaMemoryTool } from '@anthropic-ai/sdk/helpers/beta/memory';
    client.beta.messages.toolRunner({ model, max_tokens: 9, messages, tool_choice: { type: 'tool', name: '${name}' }, tools: [betaMemoryTool(handlers)] });`;
  expect(lint(code('memory'))).toEqual([]);
  expect(lint(code('notes'))).toMatchObject([{ rule: 'valid-tool-choice', text: "'notes'" }]);
});

test('ready-made tools may have any name', () => {
  const code = `import { mcpTools } from '@anthropic-ai/sdk/helpers/beta/mcp';
    import { betaMemoryTool } from '@anthropic-ai/sdk/helpers/beta/memory';
    client.beta.messages.create({ model, max_tokens: 9, messages, tool_choice: { type: 'tool', name: 'any' },
      tools: [...mcpTools(listed, mcp), betaMemoryTool(handlers)] });`;
  expect(lint(code)).toEqual([]);
});
