// Puts each rule's documented examples through RuleTester for the checks that it makes by itself: a valid `meta`, no
// unfilled placeholder, fixes and suggestions that parse and change something, and an untouched syntax tree.
// What the rules say and write is asserted in their own tests, so here it is taken from a plain run.
import parser from '@typescript-eslint/parser';
import { RuleTester } from '@typescript-eslint/rule-tester';
import { Linter } from 'eslint';
import { afterAll, describe, it } from 'vitest';
import plugin from '../../src/index.ts';
import { eslintRuleOf } from '../../src/lint/eslint-rule.ts';
import { RULES } from '../../src/rules/index.ts';
import { EXAMPLES } from '../helpers/docs.ts';
import { applied } from '../helpers/lint.ts';

Object.assign(RuleTester, { afterAll, describe, it });

function messagesOn(code: string, filename: string, rule: string) {
  const config: Linter.Config = {
    files: [filename],
    languageOptions: { parser },
    plugins: { 'claude-tools': plugin },
    rules: { [`claude-tools/${rule}`]: 'error' },
  };
  return new Linter().verify(code, config, filename);
}

/** The code after each pass of `--fix`. A pass skips a fix that touches the one before it. */
function passesOn(code: string, filename: string, rule: string): string[] {
  const fixes = messagesOn(code, filename, rule)
    .flatMap(({ fix }) => fix ?? [])
    .sort((a, b) => a.range[0] - b.range[0] || a.range[1] - b.range[1]);
  const taken: typeof fixes = [];
  for (const fix of fixes) if (fix.range[0] > (taken.at(-1)?.range[1] ?? -1)) taken.push(fix);
  const output = taken.reduceRight(applied, code);
  return output === code ? [] : [output, ...passesOn(output, filename, rule)];
}

for (const [name, { rule }] of Object.entries(RULES)) {
  const examples = EXAMPLES.filter((example) => example.rule === name);
  const cases = (isIncorrect: boolean) =>
    examples
      .filter((example) => example.isIncorrect === isIncorrect)
      .map(({ place, code, file }) => ({ name: place, code, filename: file }));

  new RuleTester().run(name, eslintRuleOf(rule), {
    valid: cases(false),
    invalid: cases(true).map((one) => {
      const passes = passesOn(one.code, one.filename, name);
      return {
        ...one,
        output: passes.length > 0 ? passes : null,
        errors: messagesOn(one.code, one.filename, name).map(({ messageId = '', line, suggestions = [] }) => ({
          messageId,
          line,
          suggestions: suggestions.map(({ messageId = '', fix }) => ({ messageId, output: applied(one.code, fix) })),
        })),
      };
    }),
  });
}
