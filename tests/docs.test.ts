import { describe, expect, test } from 'vitest';
import { RULES } from '../src/rules/index.ts';
import { EXAMPLES, PAGES, ruleOf, type Example } from './helpers/docs.ts';
import { lint } from './helpers/lint.ts';

const RECOMMENDED = Object.keys(RULES).filter((name) => ['error', 'warn'].includes(RULES[name].level));

/** Lints with `recommended`, and with the page's own rule even where that preset leaves it off. */
function reportsOn({ code, file, rule }: Example) {
  const names = rule ? [...RECOMMENDED, rule] : RECOMMENDED;
  return lint(code, { file, rules: Object.fromEntries(names.map((name) => [name, 'error'])) });
}

describe('the pages of the rules', () => {
  test('there is one for each rule, and no other', () => {
    expect(PAGES.flatMap((page) => ruleOf(page) ?? []).sort()).toEqual(Object.keys(RULES).sort());
  });

  test.for(Object.keys(RULES))('%s has an incorrect and a correct example', (name) => {
    const kinds = EXAMPLES.filter(({ rule }) => rule === name).map(({ isIncorrect }) => isIncorrect);
    expect(new Set(kinds)).toEqual(new Set([true, false]));
  });
});

describe('the examples', () => {
  for (const example of EXAMPLES) {
    if (example.isIncorrect) {
      test(`${example.place} is reported`, () => {
        const rules = reportsOn(example).map(({ rule }) => rule);
        expect(rules).toContainEqual(example.rule ?? expect.any(String));
      });
    } else {
      test(`${example.place} is not reported`, () => {
        expect(reportsOn(example)).toEqual([]);
      });
    }
  }
});
