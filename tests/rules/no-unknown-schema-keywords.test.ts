import { expect, test } from 'vitest';
import { forRule, places } from '../helpers/lint.ts';
import { lines, withProperties } from '../helpers/snippets.ts';

const { lint } = forRule('no-unknown-schema-keywords');
const withKeywords = (keywords: string) => withProperties(`\na: { ${keywords} }`);

test.for([
  [
    `type: 'string', nullable: true`,
    'nullable',
    'In tool "book", property "a" has `nullable`, which means nothing in JSON Schema. To allow null, add `"null"` to its `type`.',
    [`type: ['string', 'null']`],
  ],
  [`type: 'string', nullable: false`, 'nullable', 'has `nullable`', [`type: 'string'`]],
  [`type: 'string', enum: ['x'], nullable: true`, 'nullable', 'has `nullable`', []],
  [`optional: true, type: 'string'`, 'optional', "the parent's `required` decides", [`type: 'string'`]],
  ['maxlength: 9', 'maxlength', 'Did you mean `maxLength`?', ['maxLength: 9']],
  [`'descripton': 'A.'`, `'descripton'`, 'Did you mean `description`?', [`'description': 'A.'`]],
  [`type: 'number', min: 1`, 'min', 'Did you mean `minimum`?', [`type: 'number', minimum: 1`]],
  [`type: 'string', max: 9`, 'max', 'Did you mean `maxLength`?', [`type: 'string', maxLength: 9`]],
  [`type: 'array', min: 1`, 'min', 'Did you mean `minItems`?', [`type: 'array', minItems: 1`]],
  [`description: 'A.', desc: 'B.'`, 'desc', 'Say it in `description`', [`description: 'A.'`]],
  [`type: 'object', city: { type: 'string' }`, 'city', 'move it into `properties`', [`type: 'object'`]],
  [`$ref: '#/$defs/room'`, `'#/$defs/room'`, 'the reference "#/$defs/room" leads to nothing', []],
] as const)('reports { %s }', ([keywords, text, message, suggested]) => {
  expect(lint(withKeywords(keywords))).toMatchObject([
    { line: 2, text, message: expect.stringContaining(message), suggestions: suggested.map(withKeywords) },
  ]);
});

test('reports a key of a shared schema once', () => {
  const code = lines(`const day = { type: 'string', optional: true };`, withProperties('from: day, to: { ...day }'));
  expect(places(lint(code))).toEqual(['1: optional']);
});

test('reports a reference into the wrong table of definitions', () => {
  expect(places(lint(withProperties(`a: { $ref: '#/definitions/b' }`, '$defs: { b: {} }')))).toEqual([
    `1: '#/definitions/b'`,
  ]);
});

test.for([
  withKeywords(`'x-order': 1, _note: 'a', example: 'b', enumNames: [], markdownDescription: 'c'`),
  withKeywords(`title: 'A', deprecated: true, readOnly: true, $comment: 'a', contentMediaType: 'text/html'`),
  withKeywords('default: { nullable: true }, examples: [{ optional: true }]'),
  withKeywords('validate() {}, nullable: undefined, extra: unknown'),
  withProperties('nullable: {}, optional: {}'),
  withProperties(`a: { $ref: '#/definitions/b' }, c: { $ref: '#' }`, 'definitions: { b: {} }'),
  withProperties(`a: { $ref: '#/$defs/b~1c' }, d: { $ref: '#/$defs/e%20f' }`, `$defs: { 'b/c': {}, 'e f': {} }`),
  withProperties(`a: { anyOf: [{}] }, b: { $ref: '#/properties/a/anyOf/0' }`),
  withProperties(`a: { $ref: '#/$defs/b' }`, '$defs: { ...shared }'),
  withKeywords(`$id: 'a', $defs: { b: {} }, items: { $ref: '#/$defs/b' }`),
  withKeywords(`anyOf: [{ $ref: '#anchor' }, { $ref: 'room.json#/a' }]`),
])('leaves alone %j', (code) => {
  expect(lint(code)).toEqual([]);
});

test('says that a keyword probably fails in a strict tool on the models that refuse most of them', () => {
  const messagesOn = (model: string) =>
    lint(`client.messages.create({ model: '${model}', max_tokens: 9, messages, tools: [{ name: 'a', strict: true,
      input_schema: { type: 'object', properties: { to: { type: 'string', optional: true, 'x-order': 1 } } } }] });`).map(
      ({ message }) => message,
    );
  expect(messagesOn('claude-opus-5-6')).toEqual([
    'In tool "a", property "to" has `optional`, which is not JSON Schema, so in strict mode the request probably fails on "claude-opus-5-6". Remove it: the parent\'s `required` decides.',
    'In tool "a", property "to" has the key "x-order", which is not JSON Schema, so in strict mode the request probably fails on "claude-opus-5-6". Say it in `description`.',
  ]);
  expect(messagesOn('claude-opus-5-5')).toEqual([expect.stringContaining('which means nothing in JSON Schema')]);
});
