import path from 'node:path';
import { expect, test } from 'vitest';
import { handlingOf, resultsOf } from '../../../src/calls/handlers/handlers.ts';
import { roleOfValue, valuesAt } from '../../../src/calls/origins.ts';
import { DEFAULT_SETTINGS } from '../../../src/model/settings.ts';
import { Workspace } from '../../../src/model/workspace.ts';
import { Project } from '../../../src/project/project.ts';
import { textOf } from '../../../src/syntax/module.ts';
import { walk } from '../../../src/syntax/walk.ts';
import { agent } from '../../helpers/dispatch.ts';
import { dispatching, registered, serving, ship } from '../../helpers/handlers.ts';
import { createProject } from '../../helpers/project.ts';

function analyse(code: string) {
  const root = createProject({ 'package.json': '{}', 'main.ts': code });
  const file = new Workspace(new Project(root), DEFAULT_SETTINGS).analysisOf(path.join(root, 'main.ts'));
  if (!file) throw new Error(`Does not parse:\n${code}`);
  return file;
}

function handlingIn(code: string) {
  const file = analyse(code);
  const { handlers = [], problem } = handlingOf(file.tools[0], file) ?? {};
  return {
    places: handlers.map(({ place }) => textOf(place)),
    results: handlers.flatMap(resultsOf).map(textOf),
    reason: problem?.reason,
  };
}

test.each([
  [registered('(one) => 1'), '(one) => 1', ['1']],
  [dispatching('if (late) return 1; return 2;'), `'ship'`, ['1', '2']],
  [serving(`let out; if (name === 'ship') out = send(); else out = pong(); return out;`), `'ship'`, ['send()']],
  [
    serving(`switch (name) { case 'ping': case 'ship': await go(); if (name === 'ping') return 1; return 2; }`),
    `'ship'`,
    ['2'],
  ],
])('gives the place of a handler and what it returns: %#', (code, place, results) => {
  expect(handlingIn(code)).toEqual({ places: [place], results, reason: undefined });
});

test.each([
  [agent('', { tools: `[${ship()}]` }), 'no handler was found'],
  [registered('imported'), 'its handler comes from code that is not followed'],
  [registered('(one) => send(one)'), 'its input goes whole to code that is not followed'],
  [registered('(one) => one'), 'its input is returned or stored whole'],
  [registered('(one) => send({ ...one })'), 'its input is spread'],
  [registered('(one) => send(JSON.stringify(one))'), 'its input is serialised'],
  [registered('(one) => one[key]'), 'its input is read by a computed key'],
  [
    `export const shipTool = ${ship().replace(/ }$/, ', run: (one) => 1 }')};`,
    'it is not known how its input reaches its handler',
  ],
])('says why a handler is not followed: %#', (code, reason) => {
  expect(handlingIn(code).reason).toBe(reason);
});

test.each([
  ['reply.id', 'reply id'],
  ['block', 'block '],
  ['(({ input }) => input.order_id)(block)', 'block input,order_id'],
  [`reply.content.filter(isCall)[index].name`, 'block name'],
  [`blocks.find((one) => one.type === 'tool_use').input`, 'block input'],
  ['other.name', undefined],
])('knows where %s comes from', (expression, expected) => {
  const file = analyse(agent(`probe(${expression});`));
  const roles: unknown[] = [];
  walk(file.module.ast, file.module, (node) => {
    if (node.type !== 'CallExpression' || textOf({ node: node.callee, module: file.module }) !== 'probe') return;
    roles.push(
      ...valuesAt(node.arguments[0], file)
        .map(roleOfValue)
        .map((role) => role && `${role.of} ${role.keys}`),
    );
  });
  expect(roles).toEqual([expected]);
});

test('an input that has escaped is not followed through all the turns of a recursion', () => {
  const head = `function mask(one, seen) { seen.add(one); return Array.isArray(one) ? one.map((item) => mask(item, seen)) : mask(one.next, seen); }`;
  const file = analyse(registered('(one) => { mask(one, visited); return send(one); }', undefined, head));
  const input = handlingOf(file.tools[0], file)?.handlers[0].input();
  expect(input?.escapes.map(({ how }) => how)).toContain('unknown');
  expect(input?.escapes.length).toBeLessThan(50);
});
