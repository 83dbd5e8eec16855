import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { expect, test } from 'vitest';
import { nestsTooDeep } from '../../src/project/nesting.ts';
import { parseModule } from '../../src/project/parse.ts';
import { FLAT, NESTED } from './nested-sources.ts';

const SPACES = ['\n', ' /* )]}>;, */ ', " // it's `\r\n"];
const MANY = 12_000;

/** The longest text that the guard lets through, to within a twentieth. */
function longestAccepted(repeat, language) {
  let [low, high] = [50, MANY];
  while (high > low * 1.05) {
    const middle = Math.round(Math.sqrt(low * high));
    if (nestsTooDeep(repeat(middle), language)) high = middle;
    else low = middle;
  }
  return repeat(low);
}

test('the deepest text of each shape that is let through fits the stack of a worker thread', () => {
  const texts = NESTED.flatMap(({ language, source, repeat }, index) => {
    const spaced = (count) => repeat(count).replaceAll(' ', SPACES[index % SPACES.length]);
    return [repeat, spaced].map((one) => ({ name: source, language, text: longestAccepted(one, language) }));
  });
  const script = path.join(import.meta.dirname, 'parse-in-worker.js');
  const { status, stdout } = spawnSync(process.execPath, [script], { input: JSON.stringify(texts), encoding: 'utf8' });
  expect({ status, last: stdout.trim().split('\n').at(-1) }).toEqual({ status: 0, last: NESTED.at(-1).source });
});

test('each shape is refused when it is very deep, and let through at a depth that people write', () => {
  const wrong = NESTED.filter(
    ({ language, repeat }) => !nestsTooDeep(repeat(MANY), language) || nestsTooDeep(repeat(100), language),
  );
  expect(wrong.map(({ source }) => source)).toEqual([]);
});

test.each(FLAT)('long, flat code is let through: $source', ({ language, repeat }) => {
  expect(parseModule(`file.${language}`, repeat(2))).toBeDefined();
  expect(nestsTooDeep(repeat(MANY), language)).toBe(false);
});

test('a string, a comment or a pattern that never ends costs no more than its length', () => {
  for (const start of ['"', '`', '/*', '/', '/[', '<a b="', '<a></']) {
    expect(nestsTooDeep(`x = ${start}${'a\\('.repeat(600_000)}`, 'tsx')).toBe(false);
  }
});
