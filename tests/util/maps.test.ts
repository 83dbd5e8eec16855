import { expect, test, vi } from 'vitest';
import { appendTo, getOrCreate } from '../../src/util/maps.ts';

test.each([['a value'], [undefined]])('creates %s once for each key', (value) => {
  const map = new Map();
  const create = vi.fn(() => value);
  expect(['a', 'a', 'b'].map((key) => getOrCreate(map, key, create))).toEqual([value, value, value]);
  expect(create).toHaveBeenCalledTimes(2);
});

test('groups items in their order', () => {
  const groups = new Map<number, string[]>();
  for (const word of ['one', 'three', 'two']) appendTo(groups, word.length, word);
  expect(Object.fromEntries(groups)).toEqual({ 3: ['one', 'two'], 5: ['three'] });
});
