import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { run } from '../../src/cli/run.ts';
import { fix as fixAll, forRule } from '../helpers/lint.ts';
import { createProject, writeFiles } from '../helpers/project.ts';
import { execute, filesOf, filesWithImporter, IMPORTERS, programs, type Importer, type Program } from './programs.ts';

const { fix } = forRule('valid-tool-name');
const SETTINGS = { seed: 20_260_314, numRuns: 100 };
const isValid = (name: string) => /^[\w-]{1,128}$/.test(name);

function stage(program: Program, layout: Parameters<typeof filesOf>[1]) {
  const files = filesOf(program, layout);
  const root = createProject({ 'package.json': '{}', ...files });
  const before = execute(root, program);
  expect(before.behaviour.handled).toEqual(program.names.map((_, index) => index));
  return { root, files, before };
}

function textsIn(root: string) {
  return fs.readdirSync(root).map((file) => fs.readFileSync(path.join(root, file), 'utf8'));
}

describe('a generated agent', { timeout: 120_000 }, () => {
  it('behaves the same after the autofix, which is complete unless an equal string is in the way', () => {
    const property = fc.property(programs, (program) => {
      const { root, files, before } = stage(program, 'one file');
      const fixed = fix(files['main.cjs'] ?? '', { file: 'main.cjs' });
      writeFiles(root, { 'main.cjs': fixed });
      const after = execute(root, program);
      expect(after.behaviour).toEqual(before.behaviour);
      expect(new Set(after.names).size).toBe(program.names.length);
      if (program.equalDecoy === 'none') expect(after.names.filter((name) => !isValid(name))).toEqual([]);
      else expect(after.names[0]).toBe(program.names[0]);
      expect(fix(fixed, { file: 'main.cjs' })).toBe(fixed);
    });
    fc.assert(property, SETTINGS);
  });

  it('is not autofixed when its dispatcher is in another file', () => {
    const property = fc.property(programs, (program) => {
      const files = filesOf(program, 'several files');
      for (const file of ['tools.cjs', 'main.cjs']) expect(fix(files[file] ?? '', { file, files })).toBe(files[file]);
    });
    fc.assert(property, { ...SETTINGS, numRuns: 30 });
  });

  it.each(Object.keys(IMPORTERS) as Importer[])(
    'behaves the same after every autofix, beside an importer that %s',
    (importer) => {
      let fixedCount = 0;
      const property = fc.property(programs, (program) => {
        const files = filesWithImporter(program, importer);
        const root = createProject({ 'package.json': '{}', ...files });
        const before = execute(root, program);
        const fixed = fixAll(files['main.cjs'], { file: 'main.cjs', files });
        writeFiles(root, { 'main.cjs': fixed });
        expect(execute(root, program).behaviour).toEqual(before.behaviour);
        if (fixed !== files['main.cjs']) fixedCount++;
      });
      fc.assert(property, { ...SETTINGS, numRuns: 12 });
      // An importer holds back only the fixes that it depends on.
      expect(fixedCount).toBeGreaterThan(0);
    },
  );

  it.each(['filters by prefix', 'takes the group', 'builds a path'] as const)(
    'has an importer that %s listed by the command, if the rename changes its result',
    (importer) => {
      const property = fc.property(programs, (program) => {
        const [name = ''] = program.names;
        fc.pre(!isValid(name));
        const root = createProject({ 'package.json': '{}', ...filesWithImporter(program, importer) });
        const before = execute(root, program).behaviour.imported;
        if (JSON.stringify(run(['rename', name, '--write'], root)).includes('importer.cjs:2')) return;
        expect(execute(root, program).behaviour.imported).toEqual(before);
      });
      fc.assert(property, { ...SETTINGS, numRuns: 10 });
    },
  );

  it.each(['one file', 'several files'] as const)('behaves the same after the command, in %s', (layout) => {
    const property = fc.property(programs, (program) => {
      const { root, before } = stage(program, layout);
      const bad = program.names.filter((name) => !isValid(name));
      for (const name of bad) expect(run(['rename', name, '--write'], root)).toMatchObject({ status: 0 });
      const after = execute(root, program);
      expect(after.behaviour).toEqual(before.behaviour);
      expect(new Set(after.names.filter(isValid)).size).toBe(program.names.length);

      const renamed = textsIn(root);
      for (const name of bad) expect(run(['rename', name, '--write'], root).status).toBe(1);
      expect(textsIn(root)).toEqual(renamed);
    });
    fc.assert(property, { ...SETTINGS, numRuns: 60 });
  });
});
