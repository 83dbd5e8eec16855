import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { nameUsesOf } from '../../../src/calls/dispatch/name-uses.ts';
import { labelsOf, labelText, testsOf } from '../../../src/calls/dispatch/name-tests.ts';
import { Evaluation } from '../../../src/evaluate/frame.ts';
import { textOf, type Node } from '../../../src/syntax/module.ts';
import { parseModule } from '../../../src/project/parse.ts';
import { Project } from '../../../src/project/project.ts';
import { ProjectView } from '../../../src/project/view.ts';
import { walk } from '../../../src/syntax/walk.ts';
import { LIBRARIES } from '../../../src/sdks/index.ts';
import { createProject, type Files } from '../../helpers/project.ts';

function parse(code: string, files: Files = {}) {
  const module = parseModule(path.join(createProject(files), 'main.ts'), code);
  if (!module) throw new Error(`Does not parse:\n${code}`);
  return module;
}

/** The tests of the last `ping` in the code. */
function testsOfPing(code: string) {
  const module = parse(code);
  let label: Node = module.ast;
  walk(module.ast, module, (node) => {
    if (/^'?ping'?$/.test(textOf({ node, module }))) label = node;
  });
  return testsOf(label, module).map((test) => {
    const labels = labelsOf(test, module).map(labelText).join();
    return `${test.kind} of ${textOf({ node: test.subject, module })}: ${labels}`;
  });
}

function flowsOf(code: string, files?: Files) {
  const module = parse(code, files);
  const flows = nameUsesOf({
    module,
    evaluation: new Evaluation(new ProjectView(new Project(undefined), module), LIBRARIES),
  });
  return [...new Set(flows.map(({ kind }) => kind))].join();
}

describe('the tests of a label', () => {
  test.each([
    [`switch (x as string) { case 'ping': case 'pong': default: }`, 'switch of x: ping,pong'],
    [`if ('ping' !== a.b) stop();`, 'equality of a.b: ping'],
    [`['pong', 'ping'].includes(x);`, 'membership of x: pong,ping'],
    [`const safe = new Set(['ping'] as const); safe.has(x);`, 'membership of x: ping'],
    [`const run = { pong() {}, ping() {} }; run[x]();`, 'lookup of x: pong,ping'],
    [`const run = Object.freeze({ 'ping': f }); Object.hasOwn(run, x);`, 'membership of x: ping'],
    [`const run = new Map([['ping', f]]); run.get(x);`, 'lookup of x: ping'],
    [`const run = new Map(); run.get(x); run.set('ping', f);`, 'lookup of x: '],
    [`const run = { pong: f }; run[x](); run.ping();`, 'lookup of x: pong'],
    [`class A { run = { ping: f }; call(x) { this.run[x](); } }`, 'lookup of x: ping'],
  ])('finds them in %s', (code, expected) => {
    expect(testsOfPing(code)).toEqual([expected]);
  });

  test.each([`show('ping');`, `const labels = { first: 'ping' }; labels[x];`, `const all = ['ping'];`])(
    'finds none in %s',
    (code) => {
      expect(testsOfPing(code)).toEqual([]);
    },
  );
});

describe("a tool call's name", () => {
  test.each([
    `for (const b of blocks) if (b.type === 'tool_use' && b.name === 'a') go();`,
    `const r = await c.messages.create(p); for (const { name } of r.content) if (name === 'a') go();`,
    `const u = blocks.find((b) => b.type === 'tool_use'); switch (u?.name) {}`,
    `function run({ name }: Anthropic.ToolUseBlock) { return table[name]; }`,
    `const seen = []; seen.push({ n: event.content_block.name }); for (const s of seen) table[s.n];`,
    `server.setRequestHandler(CallToolRequestSchema, (q) => { const { name } = q.params; switch (name) {} });`,
    `server.setRequestHandler(CallToolRequestSchema, ({ params: { name } }) => table[name]);`,
    `function run(which) { switch (which) {} } run(item.toolUse.name);`,
    `part.toolName === 'a';`,
  ])('is tested in %s', (code) => {
    expect(flowsOf(code)).toBe('test');
  });

  test.each([`switch (user.name) {}`, `app.get('/:name', (q) => table[q.params.name]);`])('is not in %s', (code) => {
    expect(flowsOf(code)).toBe('');
  });

  test.each([
    ['console.log(`Calling ${toolUse.name}`);', 'shown'],
    [`throw new Error('No ' + toolUse.name);`, 'shown'],
    [`send({ type: 'tool_result', content: toolUse.name });`, 'shown'],
    [`toolUse.name.split('.');`, 'dismantled'],
    [`/^a/.test(toolUse.name);`, 'dismantled'],
    [`mcp.callTool({ name: toolUse.name });`, 'forwarded'],
    [`fetch(url, { body: JSON.stringify({ method: toolUse.name }) });`, 'forwarded'],
    ['fetch(`/rpc/${toolUse.name}`);', 'forwarded'],
    [`enqueue(toolUse);`, 'forwarded'],
    [`for (const b of blocks) if (b.type === 'tool_use') enqueue(b);`, 'forwarded'],
    ['await import(`./tools/${toolUse.name}.js`);', 'forwarded'],
  ])('is followed in %s', (code, kind) => {
    expect(flowsOf(code)).toBe(kind);
  });

  test.each(['byName(toolUse.name)', 'byBlock(toolUse)'])('is followed into another file by %s', (call) => {
    const other = `export function byName(n) { switch (n) {} } export function byBlock(b) { switch (b.name) {} }`;
    expect(flowsOf(`import { byName, byBlock } from './run.ts'; ${call};`, { 'run.ts': other })).toBe('test');
  });
});
