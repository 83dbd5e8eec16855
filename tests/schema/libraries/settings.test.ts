import { createEnv } from '@t3-oss/env-core';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { describeValue } from '../../helpers/evaluate.ts';
import { lint } from '../../helpers/lint.ts';
import { evaluateSchema, run } from './agreement.ts';

const HEADER = `import { z } from 'zod'; import { createEnv } from '@t3-oss/env-core'; 
import fs from 'node:fs'; import dotenv from 'dotenv';`;
const SETUP = `const shape = { MODEL: z.string().min(1).default('old'), KEY: z.string().optional() };
const Env = z.object(shape);`;
const read = (expression, setup = '') =>
  evaluateSchema(`${HEADER}\n${SETUP}\n${setup}\nexport const result = ${expression};`);
const outline = ({ candidates }) =>
  candidates.map(({ value, when }) => [
    describeValue(value),
    when.map(({ kind, branch, test }) => [kind, branch, !test]),
  ]);

test.each([
  'Env.parse(process.env).MODEL',
  'Env.safeParse(process.env).data?.MODEL',
  'Env.parse({ MODEL: process.env.MODEL }).MODEL',
  'Env.refine(() => true).parse(process.env)["MODEL"]',
  '(({ MODEL }) => MODEL)(Env.parse(process.env))',
  'z.object({ MODEL: z.string().catch("old") }).parse(process.env).MODEL',
  'createEnv({ server: shape, runtimeEnv: process.env }).MODEL',
  'createEnv({ shared: shape, runtimeEnv: { MODEL: process.env.MODEL }, skipValidation: !!process.env.SKIP }).MODEL',
])('%s is the setting or else its default', (expression) => {
  expect(outline(read(expression))).toEqual(outline(read('process.env.MODEL ?? "old"')));
  const imports = { z, createEnv, process: { env: {} } };
  expect(run(`${SETUP}\nexport const result = ${expression};`, imports)).toBe('old');
});

test.each(['import.meta.env', 'dotenv.parse(fs.readFileSync(".env"))'])('%s holds settings too', (source) => {
  expect(describeValue(read(`Env.parse(${source}).MODEL`))).toEqual({ either: ['?', 'old'] });
});

test.each([
  'Env.parse(process.env).KEY',
  'Env.safeParse(process.env).MODEL',
  'Env.safeParse(process.env).error.MODEL',
  'Env.parse(input).MODEL',
  'Env.parse(dotenv.parse(input)).MODEL',
  'Env.parse({ MODEL: "new" }).MODEL',
  'Env.transform((env) => ({ MODEL: env.KEY })).parse(process.env).MODEL',
  'z.object({ MODEL: z.string().default("old").transform(String) }).parse(process.env).MODEL',
  'createEnv({ server: shape, runtimeEnv: process.env, skipValidation: true }).MODEL',
  'createEnv({ server: shape, runtimeEnv: { MODEL: "new" } }).MODEL',
])('%s stays a chain', (expression) => {
  expect(read(expression, 'declare const input;').kind).toBe('external');
});

test('two reads of one setting take the same path', () => {
  const { items } = read('[env.MODEL, env.MODEL]', 'const env = Env.parse(process.env);');
  expect(items[0].slot.value).toBe(items[1].slot.value);
});

test('a retired model is found behind the settings of another file', () => {
  const env = `${HEADER}
    const parsed = z.object({ MODEL: z.string().default('claude-3-5-sonnet-20241022') }).safeParse(process.env);
    if (!parsed.success) throw parsed.error;
    export const env = parsed.data;`;
  const code = `import Anthropic from '@anthropic-ai/sdk'; import { env } from './env.ts';
    new Anthropic().messages.create({ model: env.MODEL, max_tokens: 9, messages: [{ role: 'user', content: 'Hi' }] });`;
  expect(
    lint(env, { file: 'env.ts', files: { 'main.ts': code }, rules: { 'no-retired-model': 'error' } }),
  ).toMatchObject([
    { text: "'claude-3-5-sonnet-20241022'", message: expect.stringContaining('claude-3-5-sonnet-20241022') },
  ]);
});
