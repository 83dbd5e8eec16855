import { createSdkMcpServer } from '@anthropic-ai/claude-agent-sdk';
import { betaZodTool } from '@anthropic-ai/sdk/helpers/beta/zod';
import { toJsonSchema } from '@langchain/core/utils/json_schema';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { zodSchema } from 'ai';
import fc from 'fast-check';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { zodToJsonSchema } from 'zod-to-json-schema';
import { z as z3 } from 'zod/v3';
import { z as z4 } from 'zod/v4';
import { convertZod } from '../../../../src/schema/libraries/zod/index.ts';
import { describeValue } from '../../../helpers/evaluate.ts';
import { compare, evaluateSchema, refusalsOf, run } from './agreement.ts';
import { zodSource } from './generate.ts';

const RUNS = 200;

async function listedBy(server) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: 'test', version: '1' });
  await Promise.all([server.connect(far), client.connect(near)]);
  try {
    // The client's own result schema would reject some of what servers send.
    const { tools } = await client.request({ method: 'tools/list' }, z.any());
    if (tools.length === 0) throw new Error('The tool was left out.');
    return tools[0].inputSchema;
  } finally {
    await client.close();
  }
}

const LIBRARIES = {
  anthropic: (inputSchema) => betaZodTool({ name: 'tool', description: '', inputSchema, run: () => '' }).input_schema,
  mcp(inputSchema) {
    const server = new McpServer({ name: 'test', version: '1' });
    server.registerTool('tool', { inputSchema }, () => ({ content: [] }));
    return listedBy(server);
  },
  'agent-sdk'(inputSchema) {
    const tools = [{ name: 'tool', description: '', inputSchema, handler: async () => ({ content: [] }) }];
    return listedBy(createSdkMcpServer({ name: 'test', tools }).instance);
  },
  'ai-sdk': (schema) => zodSchema(schema).jsonSchema,
  langchain: toJsonSchema,
};

beforeAll(() => {
  vi.spyOn(console, 'warn').mockImplementation(() => {});
  vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
});

/**
 * Two things are left unknown on purpose: the text of zod's own patterns, and whether a zod 3 field is required when
 * that depends on a user's function or on a default passing a pattern.
 */
const isExcused = (path, version, code) =>
  path.endsWith('/pattern') ||
  (version === 3 && path.endsWith('/required') && /refine|pipe|preprocess|instanceof|default\("d/.test(code));

async function expectAgreement(version, sources, predict, convert) {
  const tally = { converted: 0, fullyKnown: 0, refused: 0 };
  const imports = { z: version === 3 ? z3 : z4, zodToJsonSchema };
  const header = `import { z } from 'zod/v${version}';\nimport { zodToJsonSchema } from 'zod-to-json-schema';\n`;
  const property = fc.asyncProperty(sources, async ([code, options]) => {
    let schema, real, error;
    try {
      schema = run(code, imports);
    } catch {
      fc.pre(false);
    }
    try {
      real = JSON.parse(JSON.stringify(await convert(schema, options)));
    } catch (thrown) {
      // This is the helper's own check of a finished conversion.
      fc.pre(!/must be an object/.test(thrown.message));
      error = thrown;
    }
    const predicted = predict(header + code, options);
    const context = () => `${code}\n${error ?? JSON.stringify(real)}\n${JSON.stringify(describeValue(predicted))}`;
    if (refusalsOf(predicted).length > 0 !== Boolean(error)) expect.fail(`Refusals differ:\n${context()}`);
    if (error) {
      tally.refused += 1;
      return;
    }
    const { wrong, unknown } = compare(predicted, real);
    if (wrong.length > 0) expect.fail(`Wrong at ${wrong}:\n${context()}`);
    tally.converted += 1;
    if (unknown.every((path) => isExcused(path, version, code))) tally.fullyKnown += 1;
  });
  await fc.assert(property, { seed: 20270102, numRuns: RUNS });
  expect(tally.converted).toBeGreaterThan(RUNS / 2);
  expect(tally.fullyKnown / tally.converted).toBeGreaterThan(0.95);
  return tally;
}

describe.each([3, 4] as const)('generated zod %i schemas', (version) => {
  const names = Object.keys(LIBRARIES).filter((name) => version === 4 || name !== 'anthropic');

  it.each(names)('convert as in %s', async (name) => {
    // LangChain writes a pipe's description onto its input schema, so that it leaks to other uses of that one.
    const sharesPipe = (code) => /^const .*(?:transform|pipe|stringbool)/m.test(code);
    const sources = zodSource(version).filter((code) => name !== 'langchain' || version === 3 || !sharesPipe(code));
    const predict = (code) => convertZod(evaluateSchema(code), name);
    const { refused } = await expectAgreement(version, fc.tuple(sources), predict, LIBRARIES[name]);
    expect(refused > 0).toBe(version === 4);
  });
});

const calling = (converter) => (code, options) =>
  evaluateSchema(
    `${code.replace('export const result', 'const schema')}\nexport const result = ${converter}(schema, ${JSON.stringify(options)});`,
  );
const optionsFrom = (choices) =>
  fc.record(Object.fromEntries(Object.entries(choices).map(([name, values]) => [name, fc.constantFrom(...values)])), {
    requiredKeys: [],
  });

it('agrees with z.toJSONSchema under its options', async () => {
  const options = optionsFrom({
    target: ['draft-2020-12', 'draft-7', 'draft-07', 'draft-4', 'openapi-3.0'],
    io: ['input', 'output'],
    unrepresentable: ['throw', 'any'],
    reused: ['inline', 'ref'],
    cycles: ['ref', 'ref', 'throw'],
  });
  await expectAgreement(4, fc.tuple(zodSource(4), options), calling('z.toJSONSchema'), z4.toJSONSchema);
});

it('agrees with zodToJsonSchema under its options', async () => {
  const options = optionsFrom({
    target: ['jsonSchema7', 'jsonSchema2019-09', 'openApi3'],
    $refStrategy: ['root', 'none', 'seen'],
    pipeStrategy: ['all', 'input', 'output'],
    effectStrategy: ['input', 'any'],
    removeAdditionalStrategy: ['passthrough', 'strict'],
    strictUnions: [true, false],
    name: ['Input'],
    nameStrategy: ['ref', 'title'],
    definitionPath: ['$defs'],
  });
  const sources = fc.tuple(zodSource(3), fc.oneof(options, options, fc.constant('Input')));
  await expectAgreement(3, sources, calling('zodToJsonSchema'), zodToJsonSchema);
});

it('claims only what holds in both versions when none is known', async () => {
  let compared = 0;
  const property = fc.asyncProperty(zodSource(3), async (code) => {
    const reals = [];
    try {
      for (const z of [z3, z4]) reals.push(JSON.parse(JSON.stringify(await LIBRARIES.mcp(run(code, { z })))));
    } catch {
      fc.pre(false);
    }
    const predicted = convertZod(evaluateSchema(`import { z } from 'zod';\n${code}`, { 'package.json': '{}' }), 'mcp');
    for (const real of reals) expect(compare(predicted, real).wrong).toEqual([]);
    if (predicted.entries?.has('properties')) compared += 1;
  });
  await fc.assert(property, { seed: 20270102, numRuns: RUNS / 2 });
  expect(compared).toBeGreaterThan(RUNS / 4);
});
