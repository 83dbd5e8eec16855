// Small projects in which a faulty tool reaches a request through other files, some of which use it for more than that.
import fc from 'fast-check';

/** Each schema has one fault that a fix mends, at the key that `read` gives. */
const FAULTS = [
  {
    schema: `{ type: 'object', properties: { day: { type: 'string', required: true } } }`,
    read: 'properties.day.required',
  },
  {
    schema: `{ type: 'object', properties: { day: { type: 'string', required: true } }, required: [] }`,
    read: 'required.length',
  },
  { schema: `{ type: 'object', properties: { day: { type: 'STRING' } } }`, read: 'properties.day.type' },
  { schema: `{ type: 'object', properties: { day: { items: { type: 'string' } } } }`, read: 'properties.day.type' },
  { schema: `{ properties: { day: { type: 'string' } } }`, read: 'type' },
];

/** Statements that give the list `to` the tools of the list `from`. Each `$` becomes a name of its own. */
const HOPS = [
  'const to = from;',
  'const to = [...from];',
  'const [$] = from; const to = [$];',
  'const to = from.map((one) => ({ ...one }));',
  'const to = from.flatMap((one) => [one]).filter(Boolean);',
  'const to = [].concat(from).slice(0).sort((a, b) => a.name.localeCompare(b.name));',
  'const to = from.reduce((all, one) => [...all, one], []);',
  'const to = []; for (const one of from) to.push(one);',
  'const to = []; from.forEach((one) => { const { description, ...rest } = one; to.unshift({ ...rest, description }); });',
  'const $ = {}; for (const one of from) $[one.name] = one; const to = Object.values($);',
  'const $ = new Map(from.map((one) => [one.name, one])); const to = [...$].map(([, one]) => one);',
  'const to = Object.entries({ all: from }).flatMap(([, all]) => all);',
  'const to = Array.from(new Set(from), (one) => one);',
  'const to = JSON.parse(JSON.stringify(from));',
  'const $ = (...given) => given[1]; const to = $(0, from);',
  'function $({ all = [] }) { return () => all; } const to = $({ all: from })();',
  'function $() { return arguments[0]; } const to = $(from);',
  'let $; const to = (() => { $ ??= from; return $; })();',
  'const $ = { all: from, get list() { return this.all; } }; const to = $.list;',
  'const $ = Object.assign({}, { all: from }); const to = $.all;',
  'class $ { constructor(all) { this.all = all; } list() { return this.all; } } const to = new $(from).list();',
  'class $ { static all = from; } const to = $.all;',
  'const $ = (give) => give(from); const to = $((all) => all);',
  'let to; try { throw from; } catch (all) { to = all; }',
];

/** How a file hands `list` on, and how the next one takes it as `given`. */
const LINKS = [
  ['export { list };', `import { list as given } from 'FILE';`],
  ['export default list;', `import given from 'FILE';`],
  ['export const get = () => list;', `import * as all from 'FILE'; const given = all.get();`],
  ['module.exports = { list };', `const { list: given } = require('FILE');`],
  ['exports.list = list;', `import { list as given } from 'FILE';`],
  ['export { list };', `const given = require('FILE'.slice(0, 2) + 'FILE'.slice(2)).list;`],
];

/** What a program does with a list besides sending it. `observe` stands for any code that is not followed. */
const USES = [
  'observe(from.length);',
  'observe(from.map((one) => one.name));',
  'observe(Object.keys(from[0].input_schema.properties));',
  'observe(from[0].input_schema.READ);',
  'if (from.some((one) => one.input_schema.READ)) observe(1);',
  'observe(from);',
  'observe(JSON.stringify(from).length);',
  'for (const key in from[0].input_schema) observe(key, from[0].input_schema[key]);',
  'observe(Object.values(from[0].input_schema.properties).map((one) => Object.entries(one)));',
];

const rarely = <T>(values: T[], freq: number) => fc.option(fc.constantFrom(...values), { freq, nil: undefined });
const steps = fc.record({
  hops: fc.array(fc.constantFrom(...HOPS), { maxLength: 2 }),
  link: fc.constantFrom(...LINKS),
  isBehindBarrel: fc.boolean(),
});

export const programs = fc
  .record({
    fault: fc.constantFrom(...FAULTS),
    sent: fc.array(steps, { minLength: 1, maxLength: 2 }),
    used: fc.array(steps, { maxLength: 2 }),
    use: rarely(USES, 10),
  })
  .map(({ fault, sent, used, use = '' }) => {
    const files: Record<string, string> = {
      'main.js': `export const list = [{ name: 'book', description: 'Books.', input_schema: ${fault.schema} }];`,
    };
    const chain = (prefix: string, all: typeof sent, last: string) => {
      let taking = `import { list as given } from './main.js';`;
      for (const [index, { hops, link, isBehindBarrel }] of all.entries()) {
        const code = hops.map((hop, at) =>
          hop
            .replaceAll(/(?<!Array\.)\bfrom\b/g, `v${at}`)
            .replaceAll(/\bto\b/g, `v${at + 1}`)
            .replaceAll('$', `own${at}`),
        );
        let file = `${prefix}${index}.js`;
        files[file] = [taking, 'const v0 = given;', ...code, `const list = v${hops.length};`, link[0]].join('\n');
        if (isBehindBarrel && !link[0].includes('default')) {
          files[(file = `barrel-${file}`)] = `export * from './${prefix}${index}.js';`;
        }
        taking = link[1].replaceAll('FILE', `./${file}`);
      }
      files[`${prefix}.js`] = `${taking}\n${last}`;
    };
    chain(
      'send',
      sent,
      `client.messages.create({ model: 'claude-opus-5', max_tokens: 9, messages: [], tools: given });`,
    );
    chain('use', used, use.replaceAll('from', 'given').replaceAll('READ', fault.read));
    return files;
  });
