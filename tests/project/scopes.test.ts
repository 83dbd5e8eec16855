import { expect, it } from 'vitest';
import { parseModule } from '../../src/project/parse.ts';

function parse(text: string) {
  const module = parseModule('main.ts', text);
  if (!module) throw new Error(`Does not parse: ${text}`);
  return module;
}

it('has one variable for a class, inside and outside it', () => {
  const { ast, scopes } = parse('class A { static one = new A(); } A.one;');
  expect(scopes.getDeclaredVariables(ast.body[0] ?? ast).map(({ references }) => references.length)).toEqual([2]);
});

it('tells whose `arguments` are read, and which names are globals', () => {
  const { ast, scopes } = parse(
    'function a() { () => arguments; } function b(c) { c; (function () { arguments; }); d.c; }',
  );
  expect(ast.body.map((one) => scopes.readsArguments(one))).toEqual([true, false]);
  expect(['c', 'd'].map((name) => scopes.usesGlobal(name))).toEqual([false, true]);
});
