import { expect, test } from 'vitest';
import { Part } from '../../src/evaluate/values/part.ts';
import { describeValue, evaluateExport } from '../helpers/evaluate.ts';

function candidatesOf(expression: string) {
  const value = evaluateExport(`const size = process.env.SIZED ? 1 : null; export const result = ${expression};`);
  return Part.of(value).map((part) => describeValue(part.value));
}

test.for([
  ['size ? size : 0', [1, 0]],
  ['size === null ? 0 : size', [0, 1]],
  [`typeof size === 'number' ? size : 0`, [1, 0]],
  ['isValid(size) ? size : 0', [1, null, 0]],
  ['DEBUG ? (DEBUG ? 1 : 2) : 3', [1, 3]],
  ['Infinity', [Infinity]],
] as const)('%s has only the candidates that its tests allow', ([expression, expected]) => {
  expect(candidatesOf(expression)).toEqual(expected);
});
