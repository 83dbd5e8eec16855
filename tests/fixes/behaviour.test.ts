// Runs generated projects before and after `--fix`. Nothing but the request may differ.
import fc from 'fast-check';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { fix } from '../helpers/lint.ts';
import { programs } from './programs.ts';

/** What a project gives to code that is not followed. */
function observe(files: Record<string, string>) {
  const seen: string[] = [];
  const modules = new Map();
  const globals = { observe: (...values) => seen.push(JSON.stringify(values)), client: { messages: { create() {} } } };
  function load(specifier: string) {
    const file = specifier.slice(2);
    if (!modules.has(file)) {
      modules.set(file, { exports: {} });
      const compilerOptions = { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 };
      const { outputText } = ts.transpileModule(files[file], { compilerOptions });
      const scope = { ...globals, require: load, module: modules.get(file), exports: modules.get(file).exports };
      new Function(...Object.keys(scope), outputText)(...Object.values(scope));
    }
    return modules.get(file).exports;
  }
  load('./send.js');
  load('./use.js');
  return seen;
}

test('a fix changes nothing that the program observes, and is often made', () => {
  let fixes = 0;
  const property = fc.property(programs, (files) => {
    const fixed = fix(files['main.js'], { files, file: 'main.js' });
    if (fixed === files['main.js']) return;
    fixes += 1;
    expect(observe({ ...files, 'main.js': fixed })).toEqual(observe(files));
  });
  const numRuns = Number(process.env.RUNS ?? 150);
  fc.assert(property, { seed: Number(process.env.SEED ?? 1), numRuns });
  expect(fixes).toBeGreaterThan(numRuns / 6);
});
