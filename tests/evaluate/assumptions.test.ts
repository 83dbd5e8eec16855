import { expect, test } from 'vitest';
import { LIBRARIES } from '../../src/sdks/index.ts';
import { describeValue, evaluateExport } from '../helpers/evaluate.ts';

const run = (code: string) => describeValue(evaluateExport(code, { libraries: LIBRARIES }));
const after = (code: string) => run(`const list = [1]; ${code}; export const result = list;`);

test.for([
  'const { table: show } = console; show(list)',
  `import make from 'debug'; const say = make('app'); say(list)`,
  `import { inspect as look } from 'node:util'; look(list)`,
  `import check from 'node:assert/strict'; check(list)`,
  'export const tell = (anything) => anything.info(list)',
])('a list is as it was after %s', (code) => {
  expect(after(code)).toEqual([1]);
});

test('a function of the project is followed, whatever it is called', () => {
  expect(after('const log = (all) => all.push(2); log(list)')).toEqual([1, 2]);
  expect(after('const logger = { keep: (all) => all.push(2) }; logger.keep(list)')).toEqual([1, 2]);
});

test('an alias does not make a function one that only looks', () => {
  expect(after(`import { shuffle as inspect } from 'kit'; inspect(list)`)).toEqual(['...', { maybe: 1 }, '...']);
});

test.for<[string, unknown]>([
  [`import vscode from 'vscode'; const mine = vscode.workspace.getConfiguration('app');`, { either: ['?', 'b'] }],
  [`import mine from 'config';`, { either: ['?', 'b'] }],
  [`import { cache } from 'kit'; const mine = cache();`, '?'],
])('a store of settings is known by its value: %s', ([code, expected]) => {
  expect(run(`${code} export const result = mine.get('a', 'b');`)).toEqual(expected);
});

test('a write that is past the limits leaves the value unknown, and not as it was', () => {
  const aliases = Array.from({ length: 400 }, (_, index) => `const a${index + 1} = a${index};`).join('');
  expect(run(`const a0 = { key: 1 }; ${aliases} delete a400.key; export const result = a0;`)).toEqual({ '...': '?' });
});
