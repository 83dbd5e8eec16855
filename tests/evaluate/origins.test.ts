import { expect, test } from 'vitest';
import { candidatesOf, Origin, unknown } from '../../src/evaluate/index.ts';
import { evaluateExport } from '../helpers/evaluate.ts';

/** The paths from `reply` to the candidates of `one`. */
function pathsOf(code: string) {
  const libraries = { resultOf: (step) => ({ ...unknown(step), origin: new Origin('reply') }) };
  const value = evaluateExport(`import { reply } from 'api'; ${code}; export const result = one;`, { libraries });
  return candidatesOf(value).flatMap((one) => (one.value.kind === 'unknown' && one.value.origin?.path.join('.')) || []);
}

test.for([
  'reply.content.find((block) => block.id)',
  'reply.content.findLast(test)',
  'reply.content.at(-1)',
  'reply.content.filter(test)[0]',
  'reply.content.filter(test).slice(1).toReversed().pop()',
  'reply.content.flat().find(test)',
  '[...reply.content.filter(test)].at(0)',
  'Array.from(reply.content).find(test)',
  '[...new Set(reply.content)].shift()',
  '(await Promise.all(reply.content)).at(0)',
  'structuredClone(reply).content.at(0)',
  'reply.content.flatMap((block) => (block.id ? block : [])).find(test)',
  'reply.content.map(same).find(test)',
])('%s is an item of the marked list', (expression) => {
  expect(pathsOf(`const same = (one) => one; const one = ${expression}.name`)).toEqual(['content.[].name']);
});

test.for(['reply.id.slice(4)', 'reply.content.filter(test)', 'reply.content.filter(test).length'])(
  '%s is no part of the marked value',
  (expression) => {
    expect(pathsOf(`const one = ${expression}`)).toEqual([]);
  },
);
