// Which file reports a fault, and whether it is reported at all when the program mends it before sending.
import { describe, expect, test } from 'vitest';
import { lint, lintIn, places, type Options } from '../helpers/lint.ts';
import { createProject } from '../helpers/project.ts';
import { lines, send, withProperties, withSchema } from '../helpers/snippets.ts';

const rules: Options['rules'] = {
  'valid-input-schema': 'error',
  'no-boolean-required': 'error',
  'require-object-root': 'error',
  'valid-property-names': 'error',
};
const SCHEMA = `{ type: 'object', properties: { n: { type: 'int' } } }`;

/** The reports on all source files of a project, as `file:line text`, with the place that the message gives. */
function reportsIn(files: Record<string, string>, settings?: object) {
  const root = createProject({ 'package.json': '{}', ...files });
  return Object.keys(files)
    .filter((file) => !file.endsWith('.json'))
    .flatMap((file) =>
      lintIn(root, file, { rules, settings }).map(
        ({ line, text, message }) => `${file}:${line} ${text}${/ \(\S+:\d+\)/.exec(message)?.[0] ?? ''}`,
      ),
    );
}

describe('a definition in a file of its own', () => {
  const files = {
    'book.ts': withSchema(SCHEMA),
    'index.ts': lines(`import { book } from './book.js';`, 'export const tools = [book];'),
    'main.ts': lines(`import { tools } from './index.js';`, send('tools'), send('tools')),
  };

  test('is reported there only', () => {
    expect(reportsIn(files)).toEqual([`book.ts:1 'int'`]);
  });

  test('is also reported once in each file that sends it, with `reportImported`', () => {
    expect(reportsIn(files, { reportImported: true })).toEqual([`book.ts:1 'int'`, 'main.ts:2 tools (book.ts:1)']);
  });

  test.for([
    `[{ ...book, cache_control: { type: 'ephemeral' } }]`,
    '[book].map(({ name, input_schema }) => ({ name, input_schema }))',
    '[{ name: book.name, input_schema: book.input_schema }]',
  ])('is not reported again for the copy %s', (tools) => {
    const main = lines(`import { book } from './book.js';`, send(`tools: ${tools}`));
    expect(reportsIn({ 'book.ts': files['book.ts'], 'main.ts': main })).toEqual([`book.ts:1 'int'`]);
  });

  test('is reported there only in CommonJS too', () => {
    expect(
      reportsIn({
        'tools.cjs': `module.exports = [{ name: 'a', input_schema: ${SCHEMA} }];`,
        'main.cjs': send(`tools: require('./tools.cjs')`),
      }),
    ).toEqual([`tools.cjs:1 'int'`]);
  });
});

describe('a value that is no tool in its own file', () => {
  test('is reported once where it is written, however many tools share it', () => {
    const tools = lines(
      `import { schema } from './schema.js';`,
      withSchema('schema'),
      withSchema('schema').replaceAll('book', 'list'),
    );
    const main = lines(`import { book } from './tools.js';`, send('tools: [book]'));
    expect(
      reportsIn({ 'schema.ts': `\nexport const schema = ${SCHEMA};`, 'tools.ts': tools, 'main.ts': main }),
    ).toEqual([`schema.ts:2 'int'`]);
  });

  test('is reported there when a namespace holds it', () => {
    const tools = lines(`import * as fields from './fields.js';`, withProperties('\nn: fields.count'));
    expect(reportsIn({ 'fields.ts': `export const count = { type: 'int' };`, 'tools.ts': tools })).toEqual([
      `fields.ts:1 'int'`,
    ]);
  });

  test('is reported with its line in a JSON file', () => {
    const json = JSON.stringify([{ name: 'a', input_schema: { type: 'array' } }], null, 2);
    const main = lines(`import tools from './tools.json' with { type: 'json' };`, send('tools'), send('tools'));
    expect(reportsIn({ 'tools.json': json, 'main.ts': main })).toEqual(['main.ts:2 tools (tools.json:5)']);
  });
});

describe('a factory in another file', () => {
  const factory = (own: string) =>
    `export const defineTool = (name, properties) => ({ name, input_schema: { type: 'object', properties: { ${own} ...properties } } });`;
  const calling = (properties: string) =>
    lines(`import { defineTool } from './define.js';`, `export const a = defineTool('a', { ${properties} });`);

  test('has the faults of its arguments reported where they are written', () => {
    expect(reportsIn({ 'define.ts': factory(''), 'main.ts': calling(`n: { type: 'int' }`) })).toEqual([
      `main.ts:2 'int'`,
    ]);
  });

  test('answers for its own', () => {
    expect(reportsIn({ 'define.ts': factory(`n: { type: 'int' },`), 'main.ts': calling('') })).toEqual([
      `define.ts:1 'int'`,
    ]);
  });
});

describe('a fault that the file mends before sending', () => {
  const DRAFTS = `const drafts = [{ name: 'a', input_schema: { type: 'object', properties: { n: { type: 'integer', required: true } } } }];`;

  test.for([
    ['by a map to unknown code', send('tools: drafts.map((t) => ({ ...t, input_schema: clean(t.input_schema) }))')],
    ['by a delete', `delete drafts[0].input_schema.properties.n.required; ${send('tools: drafts')}`],
    [
      'by a loop',
      `for (const t of drafts) for (const p of Object.values(t.input_schema.properties)) delete p.required; ${send('tools: drafts')}`,
    ],
    [
      'by a function that calls itself',
      lines(
        'function strip(schema) { if (schema.required === true) delete schema.required; Object.values(schema.properties ?? {}).forEach(strip); }',
        `drafts.forEach((t) => strip(t.input_schema)); ${send('tools: drafts')}`,
      ),
    ],
  ])('%s is not reported', ([, code]) => {
    expect(lint(lines(DRAFTS, code), { rules })).toEqual([]);
  });

  test.for([
    ['a map that keeps the schema', send('tools: drafts.map((t) => ({ ...t, name: clean(t.name) }))')],
    [
      'a second use that does not',
      send('tools: drafts.map((t) => ({ ...t, input_schema: clean(t.input_schema) }))') + send('tools: drafts'),
    ],
    ['a log', 'console.log(drafts);'],
  ])('is still reported after %s', ([, code]) => {
    expect(places(lint(lines(DRAFTS, code), { rules }))).toEqual(['1: required: true']);
  });
});
