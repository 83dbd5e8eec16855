import { readFileSync } from 'node:fs';
import { analyze } from '@typescript-eslint/scope-manager';
import { expect, it } from 'vitest';
import { parseModule } from '../../src/project/parse.ts';
import type { Module, Node } from '../../src/syntax/module.ts';

const SAMPLES = {
  patterns: `let a, b; const { c = a, d: [e, ...f] = [], [b]: g, ...h } = a; ({ a = 1, b: [b] } = h); [a.b, a[b]] = [c, e, f, g];
    a += 1; b++; (a as number) = 2; a!++; for (a of b); for (const [i = 1] of h) i; for (var j in h) j; for (let k = 0; ; k++);`,
  hoisting: `function f(a, b = a, { c } = {}) { v; if (a) { var v = 1; let a; a; function g() {} g(); } else try { var w; } catch ({ e }) { e; var v }
    switch (a) { case b: let a = w; a; } label: for (;;) { continue label; } return [c, v]; } function same(same) { same; } same(f);`,
  names: `const f = function g() { g; }, h = function i(i) { i; }, C = class D { static { var f; f; D; } f = f; [h]() {} h() { new.target; } };
    export { f, h as C }; export { C as other } from 'x'; export default { f, h: 1, [C]: 2 };`,
  types: `import A, { B, type C, D as E } from 'x'; import * as N from 'y'; import R = require('z'); type T<A> = A | C | typeof B | N.B;
    interface I extends C { B: E; m(B: string): void; [B: string]: [B: T] } const T = 1; enum K { A, X = A } namespace M { export const B = K; B; }
    function o(a: string): a is 'x'; function o(a) { return R<T>(a) satisfies I; } type P = { [B in C]: B }; export class Q { constructor(private B = M, @A o) {} }`,
  jsx: `import { Tag, div, ui } from 'x'; <Tag div={div} Tag="1"><div /><ui.Tag></ui.Tag></Tag>;`,
  'a file of the plugin': readFileSync(new URL('../../src/calls/trace/tracer.ts', import.meta.url), 'utf8'),
};

function parse(text: string): Module {
  const module = parseModule('sample.tsx', text);
  if (!module) throw new Error('The sample does not parse.');
  return module;
}

interface Compared {
  readonly name: string;
  readonly scope: { readonly block: Node };
  readonly defs: readonly { readonly node: Node }[];
  readonly references: readonly {
    readonly identifier: Node;
    readonly writeExpr?: Node | null;
    readonly init?: boolean;
    isRead(): boolean;
    isWrite(): boolean;
  }[];
}

function describe({ name, scope, defs, references }: Compared): unknown {
  const uses = references.map((one) =>
    [one.identifier.range, one.isRead(), one.isWrite(), one.writeExpr?.range, !!one.init].join(' '),
  );
  return { name, block: scope.block.range[1], defs: defs.map(({ node }) => node.range), uses: uses.sort() };
}

it.each(Object.entries(SAMPLES))('finds the variables and references that typescript-eslint does: %s', (_, text) => {
  const { ast, scopes, visitorKeys } = parse(text);
  const theirs = analyze(ast, { sourceType: 'module', lib: [], childVisitorKeys: visitorKeys, jsxPragma: null });
  // There, a declared class has a second variable for its own body, and a function expression's name may be hidden.
  const variables = theirs.scopes
    .filter(({ block, type }) => !(type === 'class' && block.type === 'ClassDeclaration'))
    .flatMap((scope) =>
      scope.variables.filter(({ references }) => scope.type !== 'function-expression-name' || references[0]),
    );
  const declared = variables.flatMap((variable) => variable.identifiers.map((name) => ({ name, variable })));
  expect(declared.length).toBeGreaterThan(2);
  const own = declared.map(({ name }) => scopes.variableOf(name));
  expect(own.map((one) => one && describe(one))).toEqual(declared.map(({ variable }) => describe(variable)));
});

it('has one variable for a class, inside and outside it', () => {
  const { ast, scopes } = parse('class A { static one = new A(); } A.one;');
  expect(scopes.getDeclaredVariables(ast.body[0] ?? ast).map(({ references }) => references.length)).toEqual([2]);
});

it('tells whose `arguments` are read, and which names are globals', () => {
  const { ast, scopes } = parse(
    'function a() { () => arguments; } function b(c) { c; (function () { arguments; }); d.c; }',
  );
  expect(ast.body.map((one) => scopes.readsArguments(one))).toEqual([true, false]);
  expect(['c', 'd'].map((name) => scopes.freeIn(ast, name).length)).toEqual([0, 1]);
});
