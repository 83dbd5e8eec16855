import { expect, test } from 'vitest';
import { describeValue, evaluateExport } from '../helpers/evaluate.ts';

const valueOf = (code: string) => describeValue(evaluateExport(code));

test.for<[string, unknown]>([
  [`['a', 'b'].reduce((all, key, index) => { all[key] = index; return all; }, {})`, { a: 0, b: 1 }],
  [`[1, 2].reduce((all, one) => { if (one > 1) return all; all.push(one); return all; }, [])`, [1]],
  [`['a', 'b'].reduce((all, key) => ({ ...all, [key]: 1 }), { c: 2 })`, { c: 2, a: 1, b: 1 }],
  [`[[1], [2]].reduce((all, some) => all.concat(some), [])`, [1, 2]],
  [`rows.reduce((all, row) => { all.push({ row }); return all; }, [])`, [{ maybe: { row: '?' } }]],
  [`rows.reduce((all, row) => [...all, row], [])`, '?'],
  [
    `['a'].reduce((all, key) => { all.seen = key; return { ...all }; }, {})`,
    { seen: { either: ['a', '?', '?', undefined] } },
  ],
  [`[(x) => [x], (x) => ({ x })].reduce((all, step) => step(all), 1)`, { x: [1] }],
  [`[(x) => [x], (x) => ({ x })].reduceRight((all, step) => step(all), 1)`, [{ x: 1 }]],
  [`Array.from(new Map([['a', 1]]), ([key, size]) => ({ key, size }))`, [{ key: 'a', size: 1 }]],
])('%s', ([expression, expected]) => {
  expect(valueOf(`export const result = ${expression};`)).toEqual(expected);
});

test('a write to what `reduce` gave is applied once', () => {
  const filled = `[1].reduce((all, one) => { all.push(one); return all; }, [])`;
  expect(valueOf(`const list = ${filled}; list.push(2); export const result = list;`)).toEqual([1, 2]);
});

test("a `Map`'s `forEach` gets each value with its key", () => {
  const code = `const list = []; new Map([['a', 1]]).forEach((size, key) => list.push([key, size]));`;
  expect(valueOf(`${code} export const result = list;`)).toEqual([['a', 1]]);
});
