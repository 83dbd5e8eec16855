import { describe, expect, test } from 'vitest';
import { describeValue, evaluateExport } from '../helpers/evaluate.ts';
import type { Files } from '../helpers/project.ts';

const run = (setUp: string, result: string, files?: Files) =>
  describeValue(evaluateExport(`${setUp}\nexport const result = ${result};`, files && { files }));
const either = (...candidates: unknown[]) => ({ either: candidates });
const maybe = (item: unknown) => ({ maybe: item });

describe('expressions', () => {
  test.each([
    ['const a = 1; let b = "x";', '[a, b]', [1, 'x']],
    [
      'const { a, b: [c, ...d], e = 5, ...f } = { a: 1, b: [2, 3], g: 4 };',
      '[a, c, d, e, f]',
      [1, 2, [3], 5, { g: 4 }],
    ],
    ['enum E { A = "a" } enum N { X, Y }', '{ [E.A]: N.Y }', { a: 1 }],
    ['const o = Object.freeze({ a: 1 } as const satisfies object)!;', 'o.a', 1],
    ['const p = "get";', '`${p}_${1 + 1}` + "x"', 'get_2x'],
    ['', '`a.${run()}.b`', 'a._.b'],
    ['', '{ a: 1, b: run() }', { a: 1, b: '?' }],
    ['', '{ ...run(), a: 1 }', { a: 1, '...': '?' }],
    ['', '{ a: 1, ...run() }', { a: either(1, '?'), '...': '?' }],
    ['', '{ a: 1, ...(flag && { b: 2 }) }', { a: 1, b: either(2, undefined) }],
    ['', '[1, ...(flag ? [2] : []), ...run()]', [1, maybe(2), '...']],
    ['', 'process.env.MODEL ?? "m"', either('?', 'm')],
    ['', '[Math.floor(7 / 2), Math.min(4, 2, 3), Math.max(4, 9), Math.min(4, run())]', [3, 2, 9, '?']],
    ['', '[parseInt("12.5", 10), Number.parseFloat("0.5"), parseInt("12", 16), Number("x")]', [12, 0.5, '?', '?']],
    ['', 'Number(process.env.LIMIT ?? "64")', either('?', 64)],
    ['const on = false;', 'on ? 1 : 2', 2],
    ['const table = { a: 1, b: 2 };', 'table[run()]', either(1, 2, undefined)],
    ['const o = { a: null };', '[o.a?.b.c, o.b, o.toString]', [undefined, undefined, '?']],
    ['', '"a.b c".replace(/[^a-z]/g, "_").toUpperCase()', 'A_B_C'],
    ['', '["ab".repeat(2), "a".padEnd(3, "_"), "a".repeat(1e9), "".padEnd(1e9)]', ['abab', 'a__', '?', '?']],
    ['', '"aaaa".replace(/(a+)+$/, "")', '?'],
    [
      '',
      '["old_a".replace(/^(?:old|older)_/, ""), "_a_".replace(/^_+|_+$/g, ""), "a".replace(/a*a*a*b/, "")]',
      ['a', 'a', '?'],
    ],
    ['', 'JSON.parse(JSON.stringify({ a: [1] }))', { a: [1] }],
    ['', '{ __proto__: run(), constructor: 1 }', { constructor: 1, '...': '?' }],
  ])('%s %s', (setUp, result, expected) => {
    expect(run(setUp, result)).toEqual(expected);
  });
});

describe('functions, lists and classes', () => {
  test.each([
    ['function f(a, { b } = { b: 2 }, ...c) { return [a, b, c]; }', 'f(1, undefined, 3)', [1, 2, [3]]],
    ['function f(x) { if (x) return 1; return 2; }', '[f(true), f(0), f(run())]', [1, 2, either(1, 2)]],
    ['function f(x) { switch (x) { case 1: case 2: return "a"; default: return "b"; } }', '[f(2), f(3)]', ['a', 'b']],
    ['const f = (n) => (n === 0 ? [] : [n, ...f(n - 1)]);', 'f(2)', [2, 1]],
    ['const f = () => f();', 'f()', '?'],
    ['', '[1, 2].map((x, i) => x + i).concat([5], 6).filter((x) => x > 1)', [3, 5, 6]],
    ['', '[[1], [2]].flat().flatMap((x) => [x, x])', [1, 1, 2, 2]],
    ['', '[1, flag && 2, null].filter(Boolean)', [1, maybe(2)]],
    ['', '[1, 2].filter(run)', [maybe(1), maybe(2)]],
    ['', 'Object.entries({ a: 1 }).map(([k, v]) => ({ k, v }))', [{ k: 'a', v: 1 }]],
    ['', 'Object.assign({}, { a: 1 }, Object.fromEntries([["b", 2]]))', { a: 1, b: 2 }],
    ['const m = new Map([["a", 1]]); m.set("b", 2);', '[...m.values(), m.get("b")]', [1, 2, 2]],
    ['', '[...new Set([1, 1, 2])]', [1, 2]],
    [
      'class A { static n = "x"; k = 1; get g() { return this.k; } m(a) { return [this.g, a]; } }',
      '[A.n, new A().m(2)]',
      ['x', [1, 2]],
    ],
    [
      'class A { constructor(private n) { this.m = [n]; } } class B extends A { constructor() { super(3); } }',
      'new B().m',
      [3],
    ],
    [
      'class R { private all = []; constructor() { this.add(1); this.add(2); } private add(x) { this.all.push(x); } list() { return this.all; } }',
      'new R().list()',
      [1, 2],
    ],
    [
      'class R { all = new Map(); add(k) { this.all.set(k, 1); } } const r = new R(); r.add("a"); r.add("b");',
      '[...r.all.keys()]',
      ['a', 'b'],
    ],
    [
      'class R { all = []; add(x) { this.all.push(x); } } export const r = new R(); r.add(1);',
      'r.all',
      [maybe(1), '...'],
    ],
    ['const tag = Symbol("tag");', '{ a: 1, [tag]: 2 }', { a: 1 }],
    ['const o = { all: [], add(x) { this.all.push(x); } }; o.add(1);', 'o.all', ['...']],
  ])('%s %s', (setUp, result, expected) => {
    expect(run(setUp, result)).toEqual(expected);
  });
});

describe('writes', () => {
  test.each([
    ['const a = [1]; a.push(2); a.unshift(0);', 'a', [0, 1, 2]],
    ['const a = []; if (flag) a.push(1);', 'a', [maybe(1)]],
    ['const a = []; for (const x of [1, 2]) { a.push(x); a.push(-x); }', 'a', [1, -1, 2, -2]],
    ['const a = []; [1, 2].forEach((x) => a.push(x));', 'a', [1, 2]],
    ['const a = []; function add(list, x) { list.push(x); } add(a, 1); add(a, 2);', 'a', [1, 2]],
    ['const a = []; export function add(x) { a.push(x); }', 'a', ['...']],
    ['const o = { a: { b: 1 } }; const alias = o.a; alias.b = 2; delete o.c;', 'o', { a: { b: 2 } }],
    ['const o = { a: 1 }; const before = o.a; o.a = 2;', '[before, o.a]', [1, 2]],
    ['const o = { a: 1, b: 1 }; delete o.a; Object.assign(o, { c: 3 });', 'o', { b: 1, c: 3 }],
    ['const o = { a: 1 }; if (flag) delete o.a;', 'o.a', either(undefined, 1)],
    ['const o = { a: 1 }; change(o);', 'o', { a: either(1, '?'), '...': '?' }],
    ['const o = { a: 1 }; console.log(o); JSON.stringify(o);', 'o', { a: 1 }],
    ['const inner = {}; const copy = { ...{ inner } }; copy.inner.x = 1;', 'inner.x', either(1, undefined)],
    ['const make = () => ({ a: [] }); const o = make(); o.a.push(1);', '[o, make()]', [{ a: [1] }, { a: [] }]],
    ['let a = [1]; a = [...a, 2];', 'a', [1, 2]],
    ['let a = [1]; if (x) a = [...a, 2]; if (y) a = a.concat(3);', 'a', [1, maybe(2), maybe(3)]],
    ['let a; if (flag) a = 1; else a = 2;', 'a', either(2, 1)],
    [
      'const rounds = [], seen = []; while (flag) { seen.push(rounds.map((one) => one.length)); const made = []; made.push(1); rounds.push(made); }',
      'seen',
      [maybe([maybe(1)])],
    ],
    [
      'const groups = {}; for (const [k, x] of [["a", 1], ["a", 2]]) { groups[k] ??= []; groups[k].push(x); }',
      'groups.a.length',
      '?',
    ],
    ['', '[1].concat(flag && 2)', [1, maybe(2), maybe('?')]],
    ['let n = 0; while (flag) n++;', 'n', either('?', 0)],
    [
      'const s = { p: { x: { r: true } } }; function clean(v) { delete v.r; for (const k in v.p) clean(v.p[k]); } clean(s);',
      's.p.x.r',
      either(true, '?'),
    ],
  ])('%s %s', (setUp, result, expected) => {
    expect(run(setUp, result)).toEqual(expected);
  });
});

describe('imports', () => {
  const tsconfig = '{ /* paths */ "compilerOptions": { "paths": { "@/*": ["./lib/*"] }, } }';
  test.each<[string, string, Files, unknown]>([
    ['import { a } from "./a.js";', 'a', { 'a.ts': 'export const a = [1];' }, [1]],
    [
      'import a from "./a";',
      'a()',
      { 'a/index.js': 'export default function () { return <p /> && 1; }' },
      either(1, '?'),
    ],
    ['import { b } from "@/b";', 'b', { 'tsconfig.json': tsconfig, 'lib/b.ts': 'const c = 2; export { c as b };' }, 2],
    ['import { a } from "./a";', 'a', { 'tsconfig.json': '{ broken', 'a.ts': 'export const a = 1;' }, 1],
    [
      'import * as all from "./i";',
      'all',
      { 'i.ts': 'export * from "./a"; export { a as b } from "./a";', 'a.ts': 'export const a = 1;' },
      { a: 1, b: 1 },
    ],
    [
      'const { a, b } = require("./a");',
      '[a, b]',
      { 'a.cjs': 'exports.a = 1; module.exports.b = [exports.a];' },
      [1, [1]],
    ],
    ['import d, { a } from "./a.cjs";', '[d, a]', { 'a.cjs': 'module.exports = { a: 1 };' }, [{ a: 1 }, 1]],
    ['import data from "./a.json";', 'data', { 'a.json': '\uFEFF{\r\n"a": [-1]}' }, { a: [-1] }],
    ['const { a } = await import("./a");', 'a', { 'a.ts': 'export const a = 1;' }, 1],
    ['import { a } from "./a"; a.push(2);', 'a', { 'a.ts': 'export const a = [1];' }, [1, 2]],
    [
      'import { add } from "./a"; const a = []; add(a);',
      'a',
      { 'a.ts': 'export const add = (l) => { l.push(1); };' },
      [1],
    ],
    [
      'import { a } from "./a"; export const live = 3;',
      'a',
      { 'a.ts': 'export { live as a } from "./main";', 'main.ts': 'export const live = 0;' },
      3,
    ],
    ['import { a } from "./missing";', '[a, 1]', {}, ['?', 1]],
    ['import { a } from "./a";', '[a, 1]', { 'a.ts': '' }, ['?', 1]],
    ['import { a } from "./a";', 'a', { 'a.ts': 'export const a = [1' }, '?'],
    ['import { a } from "./a";', 'a', { 'a.ts': 'export * from "./b";', 'b.ts': 'export * from "./a";' }, '?'],
    ['import { a } from "./a";', 'a', { 'a.ts': 'export { a } from "./b";', 'b.ts': 'export { a } from "./a";' }, '?'],
    ['import { a } from "p";', 'a', { 'node_modules/p/index.js': 'export const a = 1;' }, '?'],
  ])('%s %s %j', (setUp, result, files, expected) => {
    expect(run(setUp, result, files)).toEqual(expected);
  });
});
