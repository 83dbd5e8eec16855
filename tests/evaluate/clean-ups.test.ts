import { describe, expect, test } from 'vitest';
import { lint } from '../helpers/lint.ts';
import { send } from '../helpers/snippets.ts';

const SCHEMA = `{ $schema: 'x', type: 'object', properties: { 'a b': { type: 'string' }, day: { type: 'string', required: true },
  deep: { type: 'array', items: { type: 'object', properties: { count: { type: 'int' } } } } } }`;
const [KEY, FLAG, TYPE] = [`'a b'`, 'required: true', `'int'`];
const TOOLS = `const tools = [{ name: 'plan', description: 'Plans.', input_schema: ${SCHEMA} }];`;
const found = (code: string) => lint(`${TOOLS} ${code}`).map(({ text }) => text);
const cleaned = (code: string) =>
  found(`${code} ${send('tools: tools.map((one) => ({ ...one, input_schema: clean(one.input_schema) }))')}`);
const LEAF = `if (!node || typeof node !== 'object') return node; if (Array.isArray(node)) return node.map(clean);`;

describe.for<[string, string[]]>([
  ['$schema', [KEY, FLAG, TYPE]],
  ['required', [KEY, TYPE]],
])('a recursive clean-up that drops `%s` hides that key alone', ([key, expected]) => {
  test.for([
    `function clean(node) { ${LEAF} const { ${key}, ...rest } = node;
      return Object.fromEntries(Object.entries(rest).map(([name, value]) => [name, clean(value)])); }`,
    `function clean(node) { ${LEAF} const copy = {};
      for (const [name, value] of Object.entries(node)) { if (name === '${key}') continue; copy[name] = clean(value); }
      return copy; }`,
    `const DROPPED = new Set(['${key}']); const clean = (node) => { ${LEAF}
      return Object.fromEntries(Object.entries(node).filter(([name]) => !DROPPED.has(name)).map(([name, value]) => [name, clean(value)])); };`,
    `function clean(node) { ${LEAF} return Object.keys(node).reduce((copy, name) => {
      if (name !== '${key}') copy[name] = clean(node[name]); return copy; }, {}); }`,
    `function clean(node) { const copy = {}; for (const [name, value] of Object.entries(node)) { switch (name) {
      case '${key}': break;
      case 'properties': copy.properties = {}; for (const inner in value) copy.properties[inner] = clean(value[inner]); break;
      case 'items': copy.items = clean(value); break;
      default: copy[name] = value; } } return copy; }`,
    `function clean(node, depth = 0) { if (depth > 9) return {}; const copy = { ...node }; delete copy.${key};
      if (copy.properties) copy.properties = cleanAll(copy.properties, depth);
      return { ...copy, ...(copy.items && { items: clean(copy.items, depth + 1) }) }; }
    function cleanAll(all, depth) { const copy = {}; Object.keys(all).forEach((name) => { copy[name] = clean(all[name], depth + 1); }); return copy; }`,
    `function clean(node) { for (const word of ['${key}', 'title']) delete node[word];
      for (const name of Object.keys(node.properties ?? {})) node.properties[name] = clean(node.properties[name]);
      ['anyOf', 'oneOf'].forEach((word) => { if (node[word]) node[word] = node[word].map((one) => clean(one)); });
      if (node.items) clean(node.items); return node; }`,
    `function strip(node) { if (typeof node !== 'object') return; for (const name in node) { if (name === '${key}') delete node[name]; else strip(node[name]); } }
    function clean(schema) { const copy = structuredClone(schema); strip(copy); return copy; }`,
    `function visit(node, change) { change(node); for (const inner of Object.values(node)) if (typeof inner === 'object') visit(inner, change); }
    const clean = (schema) => { visit(schema, (node) => { delete node.${key}; }); return schema; };`,
    `const clean = (schema) => JSON.parse(JSON.stringify(schema, (name, value) => (name === '${key}' ? undefined : value)));`,
  ])('%s', (code) => {
    expect(cleaned(code)).toEqual(expected);
  });
});

const INSIDE = `for (const inner of Object.values(node)) clean(inner); return node;`;

test.for<[string, string[]]>([
  [`if (node.type === 'int') node.type = 'integer';`, [KEY, FLAG]],
  [`if (Array.isArray(node.type)) node.type = node.type[0];`, [KEY, FLAG, TYPE]],
  [`node.type = node.type || 'string'; if (!node.properties) node.properties = {};`, [KEY, FLAG, TYPE]],
  [`if (node.type === 'object') node.additionalProperties = false;`, [KEY, FLAG, TYPE]],
  [`if (node.type === 'array') return { type: 'string' };`, [KEY, FLAG]],
  [`node = { ...node, type: lower(node.type) };`, [KEY, FLAG]],
  [`for (const name of Object.keys(node)) if (!allowed.has(name)) delete node[name];`, []],
  [`for (const name of Object.keys(node)) node[rename(name)] = node[name];`, []],
])('what a clean-up may change is unknown: %s', ([step, expected]) => {
  expect(cleaned(`function clean(node) { ${LEAF} ${step} ${INSIDE} }`)).toEqual(expected);
});

test('a key that is put back only for some values is dropped for the others', () => {
  const code = (
    test: string,
  ) => `function clean(node) { ${LEAF} const { required, ...rest } = node; if (${test}) rest.required = required;
    return Object.fromEntries(Object.entries(rest).map(([name, value]) => [name, clean(value)])); }`;
  expect(cleaned(code('Array.isArray(required)'))).toEqual([KEY, TYPE]);
  expect(cleaned(code('required'))).toEqual([KEY, FLAG, TYPE]);
});

test('a converter that keeps only the keys which it knows is followed, as far as the properties', () => {
  const code = `function clean({ type, properties = {}, items }) {
    return { type, items: items && clean(items), properties: Object.fromEntries(Object.entries(properties).map(([name, one]) => [name, clean(one)])) }; }`;
  expect(cleaned(code)).toEqual([KEY]);
});

test('a clean-up of whole tools adds no key that could be a fault', () => {
  const code = `function clean(node) { ${LEAF} if (node.type === 'object') node.nullable = false; ${INSIDE} }`;
  expect(found(`${code} ${send('tools: tools.map(clean)')}`)).toEqual([KEY, FLAG, TYPE]);
});

describe('a change to each tool of a list', () => {
  const each = (step: string) => found(`for (const one of tools) { ${step} } ${send('tools')}`);

  test.for([
    `const all = (one.input_schema.properties ||= {}); if (!all.site) all.site = { type: 'string' };`,
    'if (!one.input_schema.properties) one.input_schema.properties = {};',
    'one.input_schema.properties = one.input_schema.properties ?? {};',
    'one.input_schema = { ...one.input_schema, additionalProperties: false };',
    `const { properties } = one.input_schema; one.input_schema.properties = { ...one.input_schema.properties, site: { type: 'string' } };`,
    `if (one.name === 'other') one.input_schema = load();`,
    `one.input_schema.properties[process.env.KEY] = { type: 'string' };`,
    'delete one.input_schema.$schema;',
    `const all = one.input_schema.properties; for (const [key, value] of Object.entries(all)) all[key] = { ...value, title: key };`,
  ])('hides nothing: %s', (step) => {
    expect(each(step)).toEqual([KEY, FLAG, TYPE]);
  });

  test.for([
    `if (one.name === 'plan') one.input_schema = load();`,
    'one.input_schema = repair(one.input_schema);',
    'const all = one.input_schema.properties; for (const [key, value] of Object.entries(all)) all[key] = repair(value);',
  ])('hides what it may change: %s', (step) => {
    expect(each(step)).toEqual([]);
  });

  test('is applied to its name', () => {
    const named = (step: string) =>
      lint(`const tools = [{ name: 'a.b', description: 'A.', input_schema: { type: 'object' } }];
        tools.forEach((one) => { ${step} }); ${send('tools')}`).map(({ text }) => text);
    expect(named(`one.name = 'my_' + one.name;`)).toEqual([`'a.b'`]);
    expect(named(`one.name = one.name.replace('.', '_');`)).toEqual([]);
  });
});

test.for([
  `let all = tools; if (isOff) all = all.filter((one) => one.name !== 'plan');`,
  `const reply = { tools }; if (isOff) reply.tools = reply.tools.filter((one) => one.name !== 'plan'); const all = reply.tools;`,
  'const byName = {}; for (const one of [...tools, ...load()]) byName[one.name] = one; const all = Object.values(byName);',
  `const all = [...tools]; all[all.length - 1] = { ...all[all.length - 1], cache_control: { type: 'ephemeral' } };`,
  'const all = []; for (let at = 0; at < tools.length; at++) all.push({ ...tools[at] });',
  'const all = Object.values(Object.fromEntries([...tools, ...load()].map((one) => [one.name, one])));',
  'const all = [(list) => list.slice(), (list) => [...list]].reduce((list, step) => step(list), tools);',
])('the tools reach the request through %s', (code) => {
  expect(found(`${code} ${send('tools: all.map((one) => ({ ...one }))')}`)).toEqual([KEY, FLAG, TYPE]);
});

test.for([
  'const all = steps.reduce((list, step) => step(list), tools);',
  'const all = steps.reduceRight((list, step) => step(list), tools);',
  'let all = tools; for (const step of steps) all = step(all);',
])('a list of middleware is run: %s', (code) => {
  const flag = 'list[0].input_schema.properties.day.required';
  for (const repair of [`delete ${flag};`, `list = structuredClone(list); delete ${flag};`]) {
    const steps = `const steps = [(list) => list, (list) => { ${repair} return list; }];`;
    expect(found(`${steps} ${code} ${send('tools: all')}`)).toEqual([KEY, TYPE]);
  }
});
