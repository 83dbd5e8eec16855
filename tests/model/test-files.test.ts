import { expect, test } from 'vitest';
import { fix, lint, lintAll, lintIn } from '../helpers/lint.ts';
import { createProject } from '../helpers/project.ts';
import { send } from '../helpers/snippets.ts';

const STUB = `export const tool = { name: 'mow', input_schema: { type: 'object', properties: { on: { required: true } } } };`;
const RULES = ['require-description', 'require-property-type', 'no-boolean-required'];
const settings = { checkTests: true };

test.for([
  'mow.test.ts',
  'mow.spec.js',
  'mow.e2e-spec.ts',
  'Mow.stories.tsx',
  'test/mow.ts',
  'tests/a/mow.ts',
  'e2e/mow.ts',
  'src/fixtures/mow.ts',
  'src/__mocks__/mow.ts',
])('%s gets reports only with `checkTests`, and never a fix', (file) => {
  expect(lint(STUB, { file })).toEqual([]);
  expect(lint(STUB, { file, settings }).map(({ rule }) => rule)).toEqual(RULES);
  expect(fix(STUB, { file, settings })).toBe(STUB);
});

test.for(['mow.ts', 'run-test.ts', 'latest/mow.ts'])('%s is no test', (file) => {
  expect(fix(STUB, { file })).toContain("required: ['on']");
});

test('folders above the project make no file a test', () => {
  const root = createProject({ 'tests/app/package.json': '{}', 'tests/app/mow.ts': STUB });
  expect(lintIn(root, 'tests/app/mow.ts')).toHaveLength(RULES.length);
});

test('what a test does with a definition changes no report on it', () => {
  const files = {
    'mow.test.ts': `import { tool } from './main.ts'; ${send("tools: [{ ...tool, input_schema: { type: 'object' } }]")}`,
  };
  expect(lintAll(STUB, { files }).map(({ rule }) => rule)).toEqual(RULES);
});

test('a fixture that the program itself sends is reported where it enters', () => {
  const code = `import { tool } from './fixtures/mow.ts'; ${send('tools: [tool]')}`;
  expect(
    lintAll(code, { files: { 'fixtures/mow.ts': STUB }, rules: { 'no-boolean-required': 'error' } }),
  ).toMatchObject([{ file: 'main.ts', text: 'tool', message: expect.stringContaining('(fixtures/mow.ts:1)') }]);
});
