import fc from 'fast-check';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { zodToJsonSchema } from 'zod-to-json-schema';
import { z as z3 } from 'zod/v3';
import { z as z4 } from 'zod/v4';
import { LIMITS } from '../../../../src/evaluate/limits.ts';
import { convertSchema } from '../../../../src/schema/libraries/index.ts';
import { compare, evaluateSchema, expectAgreement, optionsFrom, run } from '../agreement.ts';
import { SDKS } from '../sdks.ts';
import { ordinarySource, zodSource } from './generate.ts';

beforeAll(() => {
  vi.spyOn(console, 'warn').mockImplementation(() => {});
  vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
});

const read = (version, code) =>
  evaluateSchema(
    `import { z } from 'zod/v${version}';\nimport { zodToJsonSchema } from 'zod-to-json-schema';\n${code}`,
  );

const trialOf = (version) => ({
  imports: { z: version === 3 ? z3 : z4 },
  // The text of zod's own patterns is of no interest.
  isExcused: (path) => path.endsWith('/pattern'),
});

describe.each([
  [3, ['mcp', 'mcp-output', 'agent-sdk', 'ai-sdk', 'langchain']],
  [4, Object.keys(SDKS).filter((name) => name !== 'langchain-output')],
])('zod %i', (version, names) => {
  describe.each(names)('in %s', (name) => {
    const trial = {
      ...trialOf(version),
      predict: (code) => convertSchema(read(version, code), name),
      convert: SDKS[name],
    };

    test('converts generated schemas as predicted', async () => {
      // LangChain writes a pipe's description onto its input schema, so that it leaks to other uses of that one.
      const sharesPipe = (code) => /^const .*(?:transform|pipe|stringbool)/m.test(code);
      // The adapter adds the `type` that version 2 supplies.
      const hasType = (code) => /result = z\.\w*bject\((?!.*\)\.(?:or|and|null))/.test(code);
      const sources = zodSource(version)
        .filter((code) => name !== 'langchain' || version === 3 || !sharesPipe(code))
        .filter((code) => name !== 'mcp-2' || hasType(code));
      const { converted, known, thrown, foreseen } = await expectAgreement({
        ...trial,
        sources: fc.tuple(sources),
        runs: 120,
      });
      expect(converted).toBeGreaterThan(60);
      expect(known).toBeGreaterThan(0.6);
      expect(thrown > 0).toBe(version === 4);
      expect(foreseen).toBeGreaterThanOrEqual(0.8 * thrown);
    });

    test('leaves nothing of an ordinary schema unknown', async () => {
      const { known } = await expectAgreement({ ...trial, sources: fc.tuple(ordinarySource()), runs: 40 });
      expect(known).toBe(1);
    });
  });
});

test.each([
  [3, 'mcp'],
  [4, 'anthropic'],
  [4, 'ai-sdk'],
])('zod %i in %s is unknown, and never wrong, where the steps run out', async (version, name) => {
  const { converted, known } = await expectAgreement({
    ...trialOf(version),
    sources: fc.tuple(zodSource(version), fc.nat(30)),
    predict(code, steps) {
      const schema = read(version, code);
      schema.frame.evaluation.spend(LIMITS.steps - steps);
      return convertSchema(schema, name);
    },
    convert: SDKS[name],
  });
  expect(converted).toBeGreaterThan(75);
  expect(known).toBeLessThan(0.7);
});

const calling = (version, converter) => (code, options) =>
  read(
    version,
    `${code.replace('export const result', 'const schema')}\nexport const result = ${converter}(schema, ${JSON.stringify(options)});`,
  );

test('agrees with z.toJSONSchema under its options', async () => {
  const options = optionsFrom({
    target: ['draft-2020-12', 'draft-7', 'draft-07'],
    io: ['input', 'output'],
    unrepresentable: ['throw', 'any'],
    reused: ['inline', 'ref'],
  });
  const sources = fc.tuple(zodSource(4), options);
  const predict = calling(4, 'z.toJSONSchema');
  const { known } = await expectAgreement({ ...trialOf(4), sources, predict, convert: z4.toJSONSchema });
  expect(known).toBeGreaterThan(0.6);
});

test('agrees with zodToJsonSchema under its options', async () => {
  const options = optionsFrom({
    target: ['jsonSchema7', 'jsonSchema2019-09', 'openApi3'],
    $refStrategy: ['root', 'none'],
    pipeStrategy: ['all', 'input', 'output'],
    strictUnions: [true, false],
    name: ['Input'],
  });
  const sources = fc.tuple(zodSource(3), fc.oneof(options, options, fc.constant('Input')));
  const predict = calling(3, 'zodToJsonSchema');
  const { known } = await expectAgreement({ ...trialOf(3), sources, predict, convert: zodToJsonSchema });
  expect(known).toBeGreaterThan(0.6);
});

test('claims only what holds in both versions when none is known', async () => {
  let compared = 0;
  const property = fc.asyncProperty(zodSource(3), async (code) => {
    const reals = [];
    try {
      for (const z of [z3, z4]) reals.push(JSON.parse(JSON.stringify(await SDKS.mcp(run(code, { z })))));
    } catch {
      fc.pre(false);
    }
    const predicted = convertSchema(
      evaluateSchema(`import { z } from 'zod';\n${code}`, { 'package.json': '{}' }),
      'mcp',
    );
    for (const real of reals) expect(compare(predicted, real).wrong).toEqual([]);
    if (predicted.entries?.has('properties')) compared += 1;
  });
  await fc.assert(property, { seed: 20270102, numRuns: 100 });
  expect(compared).toBeGreaterThan(50);
});

test.each(['mcp', 'mcp-output', 'mcp-2', 'mcp-2-output'])(
  '%s converts a raw shape, also an empty one',
  async (name) => {
    for (const shape of ['{}', '{ a: z.string().default("x") }']) {
      const code = `export const result = ${shape};`;
      const found = compare(convertSchema(read(4, code), name), await SDKS[name](run(code, { z: z4 })));
      expect(found).toEqual({ wrong: [], unknown: [] });
    }
  },
);
