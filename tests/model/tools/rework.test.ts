import { describe, expect, test } from 'vitest';
import { fix, lint } from '../../helpers/lint.ts';

const CLIENT = `import Anthropic from '@anthropic-ai/sdk'; const client = new Anthropic();`;
const send = (tools, rest = '') =>
  `client.messages.create({ model: 'claude-opus-5', max_tokens: 1, messages, tools: ${tools}, ${rest} });`;
const tool = (name, schema = `{ type: 'object' }`) =>
  `{ name: '${name}', description: 'Does.', input_schema: ${schema} }`;
const FLAGGED = `{ type: 'object', properties: { day: { type: 'string', required: true } } }`;
const CLEANED = `(t) => ({ ...t, name: t.name.replace('.', '_') })`;
const underlined = (code, options) => lint(code, options).map(({ text }) => text);

describe('a definition that is repaired before it is sent', () => {
  const DRAFTS = `${CLIENT} const drafts = [${tool('bus.times')}];`;

  test.for([
    ['for export', `export const tools = drafts.map(${CLEANED});`],
    [
      'by index',
      `for (let i = 0; i < 1; i++) drafts[i] = { ...drafts[i], name: slug(drafts[i].name) }; ${send('drafts')}`,
    ],
    ['in a generator', `function* all() { for (const t of drafts) yield { ...t, name: slug(t.name) }; }`],
    [
      'through a variable',
      `export const tools = drafts.map(({ name, ...rest }) => { const id = slug(name); return { ...rest, name: id }; });`,
    ],
    ['in a deep copy', `const copy = structuredClone(drafts); copy[0].name = 'bus_times'; ${send('copy')}`],
    ['only where it is bad', send(`drafts.map((t) => (/^\\w+$/.test(t.name) ? t : { ...t, name: slug(t.name) }))`)],
    ['by a test of its name', send(`drafts.filter((t) => /^\\w+$/.test(t.name))`)],
    ['by a package that says so', `import { sanitizeTools } from 'kit'; ${send('sanitizeTools(drafts)')}`],
    ['by the callback of a package', `import _ from 'lodash'; ${send(`_.map(drafts, ${CLEANED})`)}`],
    ['in place by such a package', `import { sanitize } from 'kit'; sanitize(drafts); ${send('drafts')}`],
  ])('%s is not reported', ([, code]) => {
    expect(lint(`${DRAFTS} ${code}`)).toEqual([]);
  });

  test.for([
    ['a prefix', 'export const tools = drafts.map((t) => ({ ...t, name: `my_${t.name}` }));'],
    ['a repair that misses', `export const tools = drafts.map((t) => ({ ...t, name: t.name.replace(' ', '_') }));`],
    ['a name for a menu', 'export const menu = drafts.map((t) => ({ name: title(t.name) }));'],
    ['a package that only takes it', `import { run } from 'kit'; run(drafts);`],
    ['a callback that only reads', `import _ from 'lodash'; _.keyBy(drafts, (t) => t.name.trim());`],
    ['a filter on something else', send('drafts.filter((t) => enabled.includes(t.name))')],
  ])('is still reported after %s', ([, code]) => {
    expect(underlined(`${DRAFTS} ${code}`)).toEqual([`'bus.times'`]);
  });

  test.for([
    [
      'a template that is always renamed',
      `const base = ${tool('<name>')}; export const all = ids.map((name) => ({ ...base, name }));`,
    ],
    [
      'a label that gives way to its key',
      `const table = { times: ${tool('Bus times')} }; ${send('Object.entries(table).map(([name, row]) => ({ ...row, name }))')}`,
    ],
    [
      'a class whose method cleans its name',
      `export class Times { name = 'bus.times'; description = 'Does.'; input_schema = { type: 'object' };
        param() { return { name: slug(this.name), description: this.description, input_schema: this.input_schema }; } }`,
    ],
    [
      'a keyword that a newer version drops',
      `const old = ${tool('times', `{ type: 'object', oneOf: [] }`)}; const { oneOf, ...flat } = old.input_schema;
      export const times = { ...old, input_schema: flat };`,
    ],
  ])('%s is not reported', ([, code]) => {
    expect(lint(`${CLIENT} ${code}`)).toEqual([]);
  });

  test('a tool that only lends its schema is still reported', () => {
    const code = `export const old = ${tool('bus.times')}; export const next = ${tool('fares', 'old.input_schema')};`;
    expect(underlined(code)).toEqual([`'bus.times'`]);
  });

  test('a template is checked as its copies', () => {
    const template = `${CLIENT} const base = ${tool('<name>', FLAGGED)};`;
    expect(underlined(`${template} ${send(`[{ ...base, name: 'times' }]`)}`)).toEqual(['required: true']);
  });

  test('an entry that every use filters out is not reported', () => {
    const list = `const all = [${tool('times')}, ${tool('debug.dump')}];`;
    const request = send(`all.filter((t) => t.name !== 'debug.dump')`);
    expect(lint(`${CLIENT} ${list} ${request}`)).toEqual([]);
    expect(lint(`${CLIENT} export ${list} ${request}`)).toEqual([]);
    expect(underlined(`${CLIENT} export ${list}`)).toEqual([`'debug.dump'`]);
  });

  test('a schema that is converted if it is zod is not reported', () => {
    const code = `${CLIENT} import { z } from 'zod/v4'; const drafts = [${tool('times', 'z.object({})')}];
      ${send('drafts.map((t) => ({ ...t, input_schema: t.input_schema instanceof z.ZodType ? z.toJSONSchema(t.input_schema) : t.input_schema }))')}`;
    expect(lint(code)).toEqual([]);
  });

  test('a name that is kept only if it matches a pattern is not reported', () => {
    const code = `export const make = (verb) => { const raw = 'bus ' + verb;
      return { name: LEGAL.test(raw) ? raw : slug(raw), description: 'Does.', input_schema: { type: 'object' } }; };`;
    expect(lint(code)).toEqual([]);
  });

  test('a tool that is strict only if its schema fits is not reported', () => {
    const bounded = `{ type: 'object', additionalProperties: false, properties: { n: { type: 'number', minimum: 1 } } }`;
    const request = (test) =>
      `${CLIENT} ${send(`[${tool('times', bounded)}].map((t) => (${test} ? { ...t, strict: true } : t))`)}`;
    expect(lint(request('fits(t.input_schema)'))).toEqual([]);
    expect(lint(request('isOn'))).toMatchObject([{ rule: 'valid-strict-schema' }]);
  });

  test('a key that `Reflect` deletes is not sent', () => {
    const code = `${CLIENT} const one = { ...${tool('times')}, owner: 'ops' }; Reflect.deleteProperty(one, 'owner'); ${send('[one]')}`;
    expect(lint(code)).toEqual([]);
  });
});

describe('an export', () => {
  const EXPORTED = `export const drafts = [${tool('bus.times')}];`;
  const importer = (code, from = './main.ts') => `${CLIENT} import { drafts } from '${from}'; ${code}`;
  const cleaning = importer(send(`drafts.map(${CLEANED})`));

  test.for([
    ['a spread with a new name', { 'agent.ts': importer(send(`[{ ...drafts[0], name: 'times' }]`)) }],
    ['its importer', { 'agent.ts': cleaning }],
    [
      'the importer of a barrel',
      { 'all.ts': `export * from './main.ts';`, 'agent.ts': cleaning.replace('main', 'all') },
    ],
    [
      'a wrapper that its importer calls',
      {
        'agent.ts': importer(`import { chat } from './chat.ts'; chat(drafts);`),
        'chat.ts': `${CLIENT} export function chat(list) { ${send(`list.map(${CLEANED})`)} }`,
      },
    ],
  ])('that is repaired by %s is neither reported nor renamed', ([, files]) => {
    expect(lint(EXPORTED, { files })).toEqual([]);
    expect(fix(EXPORTED, { files })).toBe(EXPORTED);
  });

  test.for([
    ['another importer sends it as it is', { 'agent.ts': cleaning, 'other.ts': importer(send('drafts')) }],
    ['only a test repairs it', { 'agent.test.ts': cleaning }],
  ])('is reported if %s', ([, files]) => {
    expect(underlined(EXPORTED, { files })).toEqual([`'bus.times'`]);
  });

  test('is reported if its new schema keeps the fault', () => {
    const code = `const widen = (schema) => ({ ...schema, title: 'Input' });
      ${send('drafts.map((t) => ({ ...t, input_schema: widen(t.input_schema) }))')}`;
    const files = { 'agent.ts': importer(code) };
    expect(underlined(`export const drafts = [${tool('times', FLAGGED)}];`, { files })).toEqual(['required: true']);
  });

  test('may have a keyword that its importer deletes', () => {
    const files = { 'agent.ts': importer(`delete drafts.input_schema.oneOf; ${send('[drafts]')}`) };
    expect(lint(`export const drafts = ${tool('times', `{ type: 'object', oneOf: [{}] }`)};`, { files })).toEqual([]);
  });

  test('may lack a field that its importer adds', () => {
    const code = `export const drafts = { type: 'web_search_20250305' };`;
    expect(lint(code)).toMatchObject([{ rule: 'valid-builtin-tool' }]);
    expect(lint(code, { files: { 'agent.ts': importer(send(`[{ ...drafts, name: 'web_search' }]`)) } })).toEqual([]);
  });

  test('may repeat a name that its importer keeps once', () => {
    const code = `export const drafts = [${tool('times')}, ${tool('times')}];`;
    const once = send('[...new Map(drafts.map((t) => [t.name, t])).values()]');
    expect(lint(code, { files: { 'agent.ts': importer(once) } })).toEqual([]);
    expect(underlined(code, { files: { 'agent.ts': importer(send('drafts')) } })).toEqual([`'times'`]);
  });

  test('keeps a `required` flag that its importer reads', () => {
    const code = `export const drafts = [${tool('times', FLAGGED)}];`;
    const form = importer(
      'export const due = Object.values(drafts[0].input_schema.properties).filter((p) => p.required);',
    );
    expect(fix(code, { files: { 'form.ts': form } })).toBe(code);
    expect(fix(code, { files: { 'agent.ts': importer(send('drafts')) } })).toContain(`required: ['day']`);
  });

  test('may be forced to a tool that a third file adds', () => {
    const code = importer(send('drafts', `tool_choice: { type: 'tool', name: 'fares' }`), './list.ts');
    const files = { 'list.ts': `export const drafts = [${tool('times')}];` };
    expect(underlined(code, { files })).toEqual([`'fares'`]);
    const plugin = `import { drafts } from './list.ts'; drafts.push(${tool('fares')});`;
    expect(lint(code, { files: { ...files, 'fares.ts': plugin } })).toEqual([]);
  });
});

test.for([
  ['a blank for a form', `const blank = { name: '', description: '', input_schema: { type: 'object' } };`],
  ["a component's state", `useState(${tool('New tool')});`],
  ["a workflow's step", `const step = { name: 'Pack order', inputSchema: { type: 'object' }, next: 'Ship' };`],
  [
    "another provider's function",
    `import { GoogleGenAI } from '@google/genai'; const one = { name: 'bus.times', description: 'Does.', inputSchema: { type: 'OBJECT' } };`,
  ],
  [
    'a row of a table named messages',
    `import { db } from 'some-orm'; db.messages.create({ model: 'claude-opus-5', messages, tools: ['times'] });`,
  ],
  [
    'variants of which one is found by version',
    `export const tools = [{ ...${tool('times')}, v: 1 }, { ...${tool('times')}, v: 2 }]; tools.find((t) => t.v === wanted);`,
  ],
  [
    'tools that middleware replaces',
    `import { generateText, tool, wrapLanguageModel } from 'ai'; import { anthropic } from '@ai-sdk/anthropic';
    const middleware = { transformParams: ({ params }) => ({ ...params, tools: params.tools.map(slug) }) };
    generateText({ model: wrapLanguageModel({ model: anthropic('claude-opus-5'), middleware }), tools: { 'bus.times': tool(options) } });`,
  ],
])('leaves alone %s', ([, code]) => {
  expect(lint(code)).toEqual([]);
});

test('a name that is sought in a list from the environment is not renamed', () => {
  const code = `${CLIENT} const enabled = process.env.TOOLS.split(','); const all = [${tool('bus.times')}];
    ${send('all.filter((t) => enabled.includes(t.name))')}`;
  expect(fix(code)).toBe(code);
});

test.for([
  [
    'a pattern from the environment',
    `const DENIED = new RegExp(process.env.DENIED); const on = (name) => !DENIED.test(name);`,
    1,
  ],
  ['a function of the project that looks it up', `import { on } from './on.ts';`, 1],
  ['a function of the project that tests it', `import { isLegal as on } from './on.ts';`, 0],
  ['a package', `import { on } from 'kit';`, 0],
])('a name is held against %s', ([, code, count]) => {
  const files = {
    'on.ts': 'export const on = (name) => chosen.has(name); export const isLegal = (name) => /^\\w+$/.test(name);',
  };
  expect(lint(`${CLIENT} ${code} ${send(`[${tool('bus.times')}].filter((t) => on(t.name))`)}`, { files })).toHaveLength(
    count,
  );
});

test('a replacer lets the tools reach the request, less what it may drop', () => {
  const code = (
    replacer,
  ) => `fetch('https://api.anthropic.com/v1/messages', { method: 'POST', headers: { 'anthropic-version': '2023-06-01' },
    body: JSON.stringify({ model: 'claude-opus-5', max_tokens: 1, messages, tools: [${tool('bus.times', FLAGGED)}] }, ${replacer}) });`;
  expect(underlined(code(`(key, value) => (typeof value === 'bigint' ? String(value) : value)`))).toEqual([
    `'bus.times'`,
    'required: true',
  ]);
  expect(underlined(code(`(key, value) => (key === 'required' && value === true ? undefined : value)`))).toEqual([
    `'bus.times'`,
  ]);
  expect(underlined(code(`(key, value) => (key === 'name' ? slug(value) : value)`))).toEqual(['required: true']);
});

test('writes in a loop that no round reaches hide nothing', () => {
  const code = `${CLIENT} function flat(given) { const schema = structuredClone(given);
    for (const word of ['anyOf', 'oneOf']) if (schema[word]) { schema.properties = merge(schema[word]); delete schema[word]; }
    return schema; }`;
  expect(underlined(`${code} ${send(`[${tool('times', `flat(${FLAGGED})`)}]`)}`)).toEqual(['required: true']);
  expect(lint(`${code} ${send(`[${tool('times', `flat({ ...${FLAGGED}, oneOf: [] })`)}]`)}`)).toEqual([]);
});
