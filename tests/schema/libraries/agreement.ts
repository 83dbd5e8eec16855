import { join } from 'node:path';
import fc from 'fast-check';
import { expect } from 'vitest';
import { candidatesOf } from '../../../src/evaluate/values/choice.ts';
import { stateAt, type Value } from '../../../src/evaluate/values/value.ts';
import { isSchemaLibrary, schemaLibraryResult } from '../../../src/schema/libraries/index.ts';
import { describeValue, evaluateExport } from '../../helpers/evaluate.ts';
import { createProject, type Files } from '../../helpers/project.ts';

export function evaluateSchema(code: string, files?: Files) {
  return evaluateExport(code, { libraries: { isKnown: isSchemaLibrary, resultOf: schemaLibraryResult }, files });
}

/** Runs test code that ends in `export const result = …`, with its imports given by name. */
export function run(code: string, imports: Record<string, unknown>) {
  const body = `${code.replace('export const result', 'const result')}\nreturn result;`;
  return new Function(...Object.keys(imports), body)(...Object.values(imports));
}

function childrenOf(value: Value): Value[] {
  if (value.kind === 'object') return [...value.entries.values()].map(({ slot }) => slot.value);
  if (value.kind === 'array') return value.items.map(({ slot }) => slot.value);
  return value.kind === 'choice' ? value.candidates.map((candidate) => candidate.value) : [];
}

/** A value and all that it holds, each once. */
export function partsOf(root: Value) {
  const parts = new Set([root]);
  for (const part of parts) for (const child of childrenOf(part)) parts.add(child);
  return [...parts];
}

export function refusalsOf(root: Value) {
  return partsOf(root).flatMap((part) => (part.kind === 'unknown' && part.throws ? [part] : []));
}

/** Holds a prediction against real JSON: the paths where it is `wrong`, and those where it claims nothing. */
export function compare(
  predicted: Value,
  real,
  path = '#',
  found = { wrong: [] as string[], unknown: [] as string[] },
) {
  const value = predicted.kind === 'choice' ? predicted : stateAt(predicted, undefined);
  const check = (isRight: boolean) => {
    if (!isRight) found.wrong.push(path);
    return isRight;
  };
  if (value.kind === 'primitive') check(value.value === real);
  else if (value.kind === 'choice') {
    found.unknown.push(path);
    check(candidatesOf(value).some((candidate) => compare(candidate.value, real).wrong.length === 0));
  } else if (value.kind === 'object') {
    if (!check(typeof real === 'object' && real !== null && !Array.isArray(real))) return found;
    if (value.open) found.unknown.push(path);
    else found.wrong.push(...Object.keys(real).flatMap((key) => (value.entries.has(key) ? [] : `${path}/${key}`)));
    for (const [key, { slot }] of value.entries) compare(slot.value, real[key], `${path}/${key}`, found);
  } else if (value.kind === 'array' && value.items.some(({ when }) => when.length > 0)) {
    found.unknown.push(path);
    const fits = ({ slot }, item) => compare(slot.value, item).wrong.length === 0;
    check(value.items.every((item) => item.when.length > 0 || real?.some((one) => fits(item, one))));
    check((real ?? []).every((one) => value.items.some((item) => fits(item, one))));
  } else if (value.kind === 'array') {
    if (!check(Array.isArray(real) && real.length === value.items.length)) return found;
    value.items.forEach(({ slot }, index) => compare(slot.value, real[index], `${path}/${index}`, found));
  } else found.unknown.push(path);
  return found;
}

export const pick = (...texts: string[]) => fc.constantFrom(...texts);
export const words = (text: string) => text.trim().split(/\s+/);
export const lines = (text: string) => text.trim().split(/\s*\n\s*/);

/** Any subset of some options, each with one of its values. */
export function optionsFrom(choices: Record<string, unknown[]>) {
  const fields = Object.entries(choices).map(([name, values]) => [name, fc.constantFrom(...values)]);
  return fc.record(Object.fromEntries(fields), { requiredKeys: [] });
}

interface Trial {
  /** Code that ends in `export const result = …`, and the options of its conversion. */
  sources: fc.Arbitrary<[code: string, options?: unknown]>;
  imports: Record<string, unknown>;
  predict(code: string, options): Value;
  convert(schema, options): unknown;
  /** Whether it is of no account that the prediction is unknown at a path. */
  isExcused?(path: string): boolean;
  /** What an older release throws, which is not predicted. */
  ignored?: RegExp;
  runs?: number;
}

/**
 * Fails if a prediction is wrong, claims a throw where there is none, or misses one with nothing unknown in it.
 * Returns how many schemas were converted, the share of those that was known in full, and the throws that were foreseen.
 */
export async function expectAgreement({
  sources,
  imports,
  predict,
  convert,
  isExcused = () => false,
  ignored,
  runs = 150,
}: Trial) {
  const tally = { converted: 0, fullyKnown: 0, thrown: 0, foreseen: 0 };
  const property = fc.asyncProperty(sources, async ([code, options]) => {
    let schema, real, error;
    try {
      schema = run(code, imports);
    } catch {
      fc.pre(false);
    }
    try {
      const result = await convert(schema, options);
      real = result && JSON.parse(JSON.stringify(result));
    } catch (thrown) {
      // This is an SDK's own check of a finished conversion.
      fc.pre(!/must be an object|must describe objects/.test(thrown.message) && !ignored?.test(thrown.message));
      error = thrown;
    }
    const predicted = predict(code, options);
    const fail = (fault) =>
      expect.fail(`${fault}:\n${code}\n${error ?? JSON.stringify(real)}\n${JSON.stringify(describeValue(predicted))}`);
    const isRefused = refusalsOf(predicted).length > 0;
    if (error) {
      if (!isRefused && !partsOf(predicted).some((one) => one.kind === 'unknown' || one.open)) fail('It throws');
      tally.thrown += 1;
      if (isRefused) tally.foreseen += 1;
      return;
    }
    if (isRefused) fail('It does not throw');
    const { wrong, unknown } = compare(predicted, real);
    if (wrong.length > 0) fail(`Wrong at ${wrong}`);
    tally.converted += 1;
    if (unknown.every(isExcused)) tally.fullyKnown += 1;
  });
  await fc.assert(property, { seed: 20270102, numRuns: runs });
  return { ...tally, known: tally.fullyKnown / tally.converted };
}

/** Source text that nests templates with the gaps `A` and `B` around leaves. */
export function nested(leaf: fc.Arbitrary<string>, templates: string[], depth: number): fc.Arbitrary<string> {
  if (depth === 0) return leaf;
  const inner = nested(leaf, templates, depth - 1);
  const filled = fc.tuple(pick(...templates), inner, inner);
  return fc.oneof(
    leaf,
    filled.map(([text, a, b]) => text.replace(/\b[AB]\b/g, (gap) => (gap === 'A' ? a : b))),
  );
}

/** Evaluates code in a project that asks for these versions. */
export function readerFor(header: string, dependencies: Record<string, string>) {
  const file = join(createProject({ 'package.json': JSON.stringify({ dependencies }) }), 'main.ts');
  const libraries = { isKnown: isSchemaLibrary, resultOf: schemaLibraryResult };
  return (code: string) => evaluateExport(`${header}\n${code}`, { libraries, file });
}
