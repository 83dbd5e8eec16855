import { inspect } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stateAt, type Item, type Value } from '../../src/evaluate/values/value.ts';
import { describeValue, evaluateExport } from '../helpers/evaluate.ts';
import { HELPERS, program } from './programs.ts';

const DEPTH = 4;

/** Whether a real value is one of those that the evaluator allows for. */
function admits(given: Value, actual: unknown, depth = DEPTH): boolean {
  if (given.kind === 'choice') return given.candidates.some(({ value }) => admits(value, actual, depth));
  const value = stateAt(given, undefined);
  if (depth === 0) return true;
  switch (value.kind) {
    case 'primitive':
      return Object.is(value.value, actual);
    case 'text':
      return new RegExp(`^${value.pieces.map((piece) => piece.replaceAll(/\W/g, '\\$&')).join('.*')}$`, 's').test(
        actual as string,
      );
    case 'array':
      return Array.isArray(actual) && admitsList(value.items, actual, depth - 1);
    case 'object': {
      if (typeof actual !== 'object' || actual === null || Array.isArray(actual)) return false;
      const real = new Map(Object.entries(actual));
      const fits = ([key, { slot, optional }]: [string, { slot: { value: Value }; optional?: boolean }]) =>
        real.has(key) ? admits(slot.value, real.get(key), depth - 1) : optional;
      return (
        [...value.entries].every(fits) && (!!value.open || [...real.keys()].every((key) => value.entries.has(key)))
      );
    }
    case 'unknown':
      return !value.falsy || !actual;
    default:
      return value.kind === 'external';
  }
}

/** Items that may repeat or move are matched in any order, the others in theirs. */
function admitsList(items: readonly Item[], actual: unknown[], depth: number) {
  const isLoose = ({ when }: Item) => when.some(({ kind }) => kind === 'repeated' || kind === 'intact');
  const loose = items.filter(isLoose);
  const ordered = items.filter((item) => !isLoose(item));
  const skip = (reached: Set<number>) => {
    for (const index of reached) if (ordered[index]?.when.length) reached.add(index + 1);
    return reached;
  };
  let reached = skip(new Set([0]));
  for (const element of actual) {
    const next = [...reached].filter((index) => ordered[index] && admits(ordered[index].slot.value, element, depth));
    const stays = loose.some(({ slot }) => admits(slot.value, element, depth)) ? reached : [];
    reached = skip(new Set([...next.map((index) => index + 1), ...stays]));
  }
  return reached.has(ordered.length);
}

function meddle(target: Record<string, unknown> | unknown[]) {
  for (const inner of Object.values(target)) if (inner?.constructor === Object) Object.assign(inner, { a: 'meddled' });
  if (Array.isArray(target)) target.splice(0, 1, 'meddled');
  else delete target.b;
}

const WORLDS = [
  { flags: [true, true], input: 'a', meddle, later: (run: () => void) => run() },
  { flags: [true, false], input: 'z', meddle: () => {}, later: () => {} },
  { flags: [false, true], input: 0, meddle, later: (run: () => void) => [run(), run()] },
  { flags: [false, false], input: undefined, meddle, later: () => {} },
];

/** Runs a program in each world, and holds its result against the value, which is returned. */
function check(source: string) {
  const value = evaluateExport(source, { file: 'main.js' });
  if (value.kind !== 'array') throw new Error('The result is a list.');
  for (const world of WORLDS) {
    const actual = new Function(...Object.keys(world), `${source}\nreturn result;`)(...Object.values(world));
    for (const [index, { slot }] of value.items.entries()) {
      if (!admits(slot.value, actual[index])) {
        expect.fail(`Item ${index} is wrong for flags ${world.flags}: ${inspect(actual[index], { depth: DEPTH })}`);
      }
    }
  }
  return value;
}

test.for([
  [
    'an object is written to through itself',
    'Object.assign(o0, { c: o0 }); const alias = o0.c; alias.c = 0; const result = [o0];',
  ],
  [
    'a list gets a copy of itself',
    `const l2 = [];
    later(() => { for (let i = 0; i < 2; i++) append(l2, l2.reduce((all, x) => { all.push(x); return all; }, [])); });
    const result = [l2];`,
  ],
  [
    'a list is read while its writes are looked for',
    `const l1 = l0.map((x) => ({ a: x })).concat(1);
    later(() => { l0.push(l1); l1.push(...[o0].concat(1)); });
    const { a: inner } = o0; if (Array.isArray(inner)) inner.push(l0.filter(Boolean).includes(l0.length));
    const result = [o0, l0, l1];`,
  ],
  ['a clean-up gives back what it is stored in', 'o0.a = tidy(o0); const result = [o0];'],
  ['a clean-up gets what an instance holds', 'tidy(new Box(o0.a).read()); const result = [o0];'],
  ['two defaults race', '[o0].forEach((one) => { one.c ||= {}; }); o0.c ??= 1; const result = [o0];'],
  [
    'a test is outdated by a later write',
    'const o1 = {}; for (const one of [o1, o0]) if (!one.a) one.c = 1; Object.assign(o1, { a: 1 }); const result = [o1];',
  ],
  [
    'a value is stored through the variable of a loop',
    'for (const one of [o0]) one.c = {}; const alias = o0.c; alias.c = 1; const result = [o0];',
  ],
  ['a key may be there already', 'const result = [Object.keys({ ...(flags[0] && { b: 1 }), a: 1, b: 2 })];'],
  ['a copy is filtered', 'let all = [1]; if (flags[0]) all = [...all].filter((x) => !flags[1]); const result = [all];'],
  [
    'the last item is revised in each round',
    'const all = [{}]; for (let i = 0; i < 2; i++) { all[all.length - 1] = { ...all[all.length - 1], a: 2 }; all.push({ b: 1 }); } const result = [all];',
  ],
  [
    'a list is reversed in each round',
    'const all = [1]; for (let i = 0; i < 2; i++) { all.reverse(); all.push(all.map((x, b) => ({ a: x, b }))); } const result = [all];',
  ],
  ['a holder is what a call gave back', 'const o1 = same(o0); o1.b = l0; o0.b.push(3); const result = [l0];'],
])('it holds where %s', ([, code]) => {
  check(`${HELPERS}\n${code}`);
});

test('what the evaluator claims of a program holds when the program runs', { timeout: 120_000 }, () => {
  let parts = 0;
  let fullyKnown = 0;
  fc.assert(
    fc.property(program, (source) => {
      const value = check(source);
      parts += value.items.length;
      fullyKnown += value.items.filter(
        ({ slot }) => !/"\?"|\.\.\./.test(JSON.stringify(describeValue(slot.value, DEPTH)) ?? ''),
      ).length;
    }),
    { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 600) },
  );
  // An evaluator that knows nothing would pass the check above.
  expect(fullyKnown / parts).toBeGreaterThan(0.6);
});
