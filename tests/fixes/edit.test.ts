import fc from 'fast-check';
import { expect, test } from 'vitest';
import { batchFixes, insertAt, mergeEdits, type Edit } from '../../src/fixes/edit.ts';
import { escapeFor } from '../../src/fixes/strings.ts';

const TEXT = 'abcdefghij';
const replace = (start: number, end: number, text: string): Edit => ({ range: [start, end], text });

test('edits merge into one that keeps the text between them, and equal ones count once', () => {
  expect(mergeEdits([replace(4, 6, 'X'), insertAt(1, '+'), insertAt(1, '+')], TEXT)).toEqual(replace(1, 6, '+bcdX'));
});

test('edits that overlap do not merge', () => {
  expect(mergeEdits([replace(1, 4, 'X'), replace(3, 5, 'Y')], TEXT)).toBeUndefined();
});

test('fixes whose spans overlap share one edit, and others keep their own', () => {
  const fixes = new Map([
    ['outer', [insertAt(0, '('), insertAt(5, ')')]],
    ['inner', [replace(2, 3, 'C')]],
    ['apart', [replace(8, 9, 'I')]],
  ]);
  const joint = replace(0, 5, '(abCde)');
  expect(Object.fromEntries(batchFixes(fixes, TEXT))).toEqual({
    outer: joint,
    inner: joint,
    apart: replace(8, 9, 'I'),
  });
});

test('fixes that contradict each other stay apart', () => {
  const [first, second] = [replace(1, 4, 'X'), replace(2, 5, 'Y')];
  const fixes = new Map([first, second].map((edit) => [edit, [edit]]));
  expect([...batchFixes(fixes, TEXT).values()]).toEqual([first, second]);
});

test('escaped text stays the same text in each kind of quotes', () => {
  const pieces = fc.constantFrom("'", '"', '`', '\\', '${', '}', '\n', '\r', '\u2028', 'n', '🛏', '\0');
  const property = fc.property(fc.constantFrom("'", '"', '`'), fc.string({ unit: pieces }), (quote, text) => {
    expect(new Function(`return ${quote}${escapeFor(quote, text)}${quote}`)()).toBe(text);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
