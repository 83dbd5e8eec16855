// Generated dispatchers run on an input that records its reads. What was read must never be reported as unread.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { linterFor } from '../../helpers/lint.ts';

const { lint } = linterFor('no-unread-parameter', 'require-tool-handler');
const TOOLS = ['a_one', 'a_two', 'b_one'];
const KEYS = ['north', 'east', 'south', 'west'];

const HELPERS = `const same = (x) => x; const get = (x, k) => x[k]; const second = (a, b) => b; const spreading = (...all) => second(...all);
const call = (f, x) => f(x); let kept; class Box { put(x) { this.x = x; } take() { return this.x; } }
class Held { constructor(x) { this.x = x; } }`;

/** Other expressions for the value of `@`. */
const WAYS = [
  'same(@)',
  '(@ ?? {})',
  '(flag ? @ : {})',
  '({ x: @ }).x',
  '[0, @][1]',
  '[@].map((x) => x)[0]',
  '[@].find(Boolean)',
  'spreading(0, @)',
  'call((x) => x, @)',
  '(kept = @, kept)',
  '({ ...{ x: @ } }).x',
  'new Held(@).x',
  '(() => @)()',
  '((b) => (b.put(@), b.take()))(new Box())',
  'new Map([[1, @]]).get(1)',
  'outside(@)',
  'Object.assign({}, @)',
  '[[@]].flat()[0]',
  '(({ x }) => x)({ x: @ })',
  '((l) => (l.push(@), l.pop()))([])',
  '[@].reduce((_, x) => x, 0)',
  '({ x: @, get() { return this.x; } }).get()',
  '(function () { return arguments[0]; })(@)',
  '((x = @) => x)()',
  'Object.values({ x: @ })[0]',
  '[].concat(@)[0]',
  '({ get x() { return @; } }).x',
];
/** Statements that read the key `#` of `@`. */
const READS = [
  'use(@.#);',
  `use(@['#']);`,
  '{ const { # } = @; use(#); }',
  `use(get(@, '#'));`,
  'if (flag) use(@?.#);',
  'for (const x of [@]) use(x.#);',
  '{ const f = () => @.#; use(f()); }',
  '{ let x; x = @; use(x.#); }',
  '{ let #; ({ # } = @); use(#); }',
  '[@].forEach(({ # }) => use(#));',
  '{ const o = {}; o.x = @; use(o.x.#); }',
  '{ const o = {}; const p = o; p.x = @; use(o.x.#); }',
  'try { throw @; } catch (x) { use(x.#); }',
  '{ const t = { f: () => @.# }; use(t.f()); }',
  '{ const [x] = [@]; use(x.#); }',
  'use(`${@.#}`);',
];

const read = fc
  .tuple(fc.constantFrom(...READS), fc.constantFrom(...KEYS), fc.array(fc.constantFrom(...WAYS), { maxLength: 2 }))
  .map(([statement, key, ways]) =>
    statement
      .replace(
        '@',
        ways.reduce((inner, way) => way.replace('@', inner), 'input'),
      )
      .replaceAll('#', key),
  );
const body = fc.array(read, { maxLength: 2 }).map((all) => `work(); ${all.join(' ')}`);

const each = (bodies, write) => TOOLS.map((tool, index) => write(tool, bodies[index], index));
const DISPATCHERS = [
  (all) =>
    `switch (name) { ${each(all, (tool, code) => `case '${tool}': { ${code} return 1; }`).join(' ')} default: throw 0; }`,
  (all) =>
    `switch (name) { ${each(all, (tool, code, index) => `case '${tool}': { ${code} ${index === 0 ? 'if (flag)' : ''} break; }`).join(' ')} }`,
  (all) => `${each(all, (tool, code) => `if (name === '${tool}') { ${code} }`).join(' else ')} else throw 0;`,
  (all) =>
    `${each(all, (tool, code) => `if (name === '${tool}') { ${code} if (flag) return 1; }`).join(' ')} use(input.west);`,
  (all) =>
    `try { ${each(all, (tool, code) => `if (name === '${tool}') { ${code} throw 1; }`).join(' ')} } catch {} use(input.east);`,
  (all) =>
    `const table = { ${each(all, (tool, code) => `${tool}: () => { ${code} }`).join()} }; table[name](); if (flag) table.b_one();`,
  (all) =>
    `return new Map([${each(all, (tool, code) => `['${tool}', (input) => { ${code} }]`).join()}]).get(name)(input);`,
  (all) =>
    `return [${each(all, (tool, code) => `{ id: '${tool}', run(input) { ${code} } }`).join()}].find((x) => x.id === name).run(input);`,
  (all) => `if (name.startsWith('a_')) { ${all[0]} if (name !== 'a_one') { ${all[1]} } return 1; } ${all[2]}`,
  (all) =>
    `switch (name) { case 'a_one': { ${all[0]} return run('a_two', input); } case 'a_two': { ${all[1]} return 1; } case 'b_one': { ${all[2]} } }`,
  (all) =>
    `if (flag && name === 'a_one') name = 'a_two'; switch (name) { ${each(all, (tool, code) => `case '${tool}': { ${code} return 1; }`).join(' ')} }`,
];

const program = fc
  .tuple(fc.constantFrom(...DISPATCHERS), fc.tuple(body, body, body))
  .map(([dispatcher, bodies]) => `${HELPERS}\nfunction run(name, input) { ${dispatcher(bodies)} }`);

const definitions = TOOLS.map(
  (name) =>
    `{ name: '${name}', description: 'Runs.', input_schema: { type: 'object', properties: { ${KEYS.map((key) => `${key}: {}`).join()} } } }`,
);
const LOOP = `const reply = await client.messages.create({ model: 'claude-haiku-5-5', max_tokens: 9, messages, tools: [${definitions.join()}] });
for (const block of reply.content) if (block.type === 'tool_use') out.push({ type: 'tool_result', content: run(block.name, block.input) });`;

function keysReadBy(code: string, tool: string) {
  const read = new Set();
  for (const flag of [true, false]) {
    const target = Object.fromEntries(KEYS.map((key) => [key, 1]));
    const input = new Proxy(target, { get: (object, key: string) => (read.add(key), object[key]) });
    const ignore = () => undefined;
    new Function('flag', 'use', 'work', 'outside', `${code}; return run;`)(flag, ignore, ignore, (x) => x)(tool, input);
  }
  return read;
}

test('no parameter that was read is reported as unread, and no tool that ran as unhandled', () => {
  let [unread, reported] = [0, 0];
  const holds = fc.property(program, (code) => {
    const reports = lint(`${code}\n${LOOP}`).map(({ message }) => message);
    expect(reports.filter((message) => !message.includes('never reads it'))).toEqual([]);
    for (const tool of TOOLS) {
      const read = keysReadBy(code, tool);
      const claimed = KEYS.filter((key) =>
        reports.some((message) => message.includes(`"${tool}" has the parameter "${key}"`)),
      );
      expect(
        claimed.filter((key) => read.has(key)),
        tool,
      ).toEqual([]);
      unread += KEYS.filter((key) => !read.has(key)).length;
      reported += claimed.length;
    }
  });
  fc.assert(holds, { seed: Number(process.env.SEED ?? 1), numRuns: Number(process.env.RUNS ?? 200) });
  // Silence would pass too.
  expect(reported / unread).toBeGreaterThan(0.5);
});
