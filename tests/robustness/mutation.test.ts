import path from 'node:path';
import parser from '@typescript-eslint/parser';
import { Linter } from 'eslint';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import plugin from '../../src/index.ts';
import { EXAMPLES } from '../helpers/docs.ts';
import { applied, lint } from '../helpers/lint.ts';
import { createProject } from '../helpers/project.ts';
import { editsOf, mutationsOf, parse } from './mutation.ts';
import { PROGRAMS } from './mutation-programs.ts';

const CONFIG: Linter.Config[] = [
  plugin.configs.strict,
  { files: ['*.ts'], languageOptions: { parser }, rules: { 'claude-tools/no-unresolved-tools': 'error' } },
];

/** Lints mutants of some programs, checks their edits, and gives the rules that spoke and the number of edits. */
function lintMutants(programs: readonly string[], runs: number) {
  const root = createProject({ 'package.json': '{ "private": true, "dependencies": { "ai": "^6.0.0" } }' });
  const file = path.join(root, 'main.ts');
  const linter = new Linter({ cwd: root });
  const mutators = programs.map((code) => mutationsOf(code, file));
  const seen = { rules: new Set<string>(), edits: 0 };
  const mutants = fc
    .noBias(fc.gen())
    .map((generate) => (bound: number) => generate(fc.nat) % bound)
    .map((draw) => mutators[draw(mutators.length)](draw));
  fc.assert(
    fc.property(fc.noShrink(mutants), (mutant) => {
      const messages = linter.verify(mutant, CONFIG, file);
      fc.pre(!messages.some(({ fatal }) => fatal));
      for (const edit of editsOf(messages)) {
        const output = applied(mutant, edit);
        expect(parse(output, file), output).toBeDefined();
        seen.edits++;
      }
      for (const { ruleId } of messages) if (ruleId) seen.rules.add(ruleId);
    }),
    { seed: 1, numRuns: runs },
  );
  return seen;
}

describe('no rule throws on a mutant, and its fixes and suggestions parse', () => {
  test.for(Object.keys(PROGRAMS))('%s', (name) => {
    expect(lint(PROGRAMS[name])).toEqual([]);
    // The mutants must reach the rules, or this shows nothing.
    expect(lintMutants([PROGRAMS[name]], 50).rules.size).toBeGreaterThan(2);
  });

  test('the faulty examples of the docs', () => {
    const programs = EXAMPLES.filter(({ isIncorrect }) => isIncorrect).map(({ code }) => code);
    const { rules, edits } = lintMutants(programs, 250);
    expect(rules.size).toBeGreaterThan(18);
    expect(edits).toBeGreaterThan(80);
  });
});
