import { expect, test } from 'vitest';
import { isTestFile } from '../../src/model/test-files.ts';
import { fix, lint } from '../helpers/lint.ts';

const STUB = `export const tool = { name: 'mow', input_schema: { type: 'object', properties: { on: { required: true } } } };`;
const rulesIn = (file: string) => lint(STUB, { file }).map(({ rule }) => rule);

test('a test gets the errors, but no advice and no autofix', () => {
  expect(rulesIn('mow.ts')).toEqual(['require-description', 'require-property-type', 'no-boolean-required']);
  expect(fix(STUB, { file: 'mow.ts' })).toContain("required: ['on']");
  expect(rulesIn('mow.test.ts')).toEqual(['no-boolean-required']);
  expect(fix(STUB, { file: 'mow.test.ts' })).toBe(STUB);
});

test('only folders inside the project make a file a test', () => {
  expect(isTestFile('/app/src/__mocks__/tools.ts', '/app')).toBe(true);
  expect(isTestFile('/__fixtures__/app/tools.ts', '/__fixtures__/app')).toBe(false);
});
