import { Type } from '@sinclair/typebox';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { textOf } from '../../../src/syntax/module.ts';
import { describeValue } from '../../helpers/evaluate.ts';
import { compare, evaluateSchema, run } from './agreement.ts';

const read = (expression, header = 'import { Type } from "@sinclair/typebox";') =>
  evaluateSchema(`${header} import { other } from "pkg";\nexport const result = ${expression};`);

const leaf = fc.constantFrom(
  ...`Type.String() Type.String({minLength:1,description:"text"}) Type.Number({type:"lost"}) Type.Integer({minimum:0})
    Type.Boolean() Type.Null() Type.Any() Type.Unknown() Type.Never() Type.Date() Type.Literal("a") Type.Literal(1)
    Type.Enum({A:"x",B:"y",C:"x"}) Type.Enum({0:"A",A:0}) Type.Unsafe({type:"string",enum:["a"]}) Type.Ref("Other")
    Type.Union([]) Type.Tuple([]) Type.Undefined()`.split(/\s+/),
);

function containing(inner) {
  const templates = [
    (a) => `Type.Array(${a},{maxItems:3})`,
    (a) => `Type.Not(${a})`,
    (a) => `Type.Readonly(${a})`,
    (a) => `Type.Union([${a}],{title:"one"})`,
    (a) => `Type.Record(Type.String(),${a})`,
    (a, b) => `Type.Union([${a},${b}])`,
    (a, b) => `Type.Tuple([${a},${b}])`,
    (a, b) => `Type.Intersect([${a},${b}])`,
    (a, b) => `Type.Object({a:${a},b:Type.Optional(${b})},{additionalProperties:false})`,
    (a, b) => `Type.Partial(Type.Object({a:${a},b:${b}},{$id:"Lost",title:"kept"}),{description:"added"})`,
    (a, b) => `Type.Required(Type.Object({a:Type.ReadonlyOptional(${a}),b:${b}}))`,
    (a, b) => `Type.Pick(Type.Object({a:Type.Optional(${a}),b:${b}}),["a"])`,
    (a, b) => `Type.Omit(Type.Object({a:${a},b:${b}}),["a"])`,
    (a) => `Type.Composite([Type.Object({a:Type.Optional(Type.Array(${a}))}),Type.Object({b:Type.Null()})])`,
  ];
  return fc.oneof(
    leaf,
    fc.tuple(fc.constantFrom(...templates), inner, inner).map(([write, a, b]) => write(a, b)),
  );
}

it('agrees with TypeBox on generated types', () => {
  const property = fc.property(containing(containing(containing(leaf))), (expression) => {
    const real = JSON.parse(JSON.stringify(run(`export const result = ${expression};`, { Type })));
    expect(compare(read(expression), real)).toEqual({ wrong: [], unknown: [] });
  });
  fc.assert(property, { seed: 20270102, numRuns: 500 });
});

it('places options where the user wrote them, and its own keywords on the call', () => {
  const { entries } = read('Type.Integer({ minimum: 1 })');
  expect(textOf(entries.get('minimum').key)).toBe('minimum');
  expect(entries.get('minimum').slot.value.generatedBy).toBeUndefined();
  expect(entries.get('type').slot.value.generatedBy).toEqual({ library: 'TypeBox', call: 'Type.Integer()' });
});

it('leaves only the unknown parts unknown', () => {
  const fields = '...other, a: Type.String(other), b: Type.KeyOf(other), c: { ...Type.Optional(Type.Null()) }';
  expect(describeValue(read(`Type.Object({ ${fields} })`))).toEqual({
    type: 'object',
    properties: { a: { type: 'string', '...': '?' }, b: '?', c: { type: 'null' }, '...': '?' },
    required: ['a', { maybe: 'b' }, { maybe: 'c' }, '...'],
  });
});

it.each([
  ['Type.Enum(["a", "b"])', { enum: ['a', 'b'] }],
  ['Type.Union([Type.Null()])', { anyOf: [{ type: 'null' }] }],
  ['Type.Tuple([Type.Any()])', { type: 'array', items: [{}], additionalItems: false, minItems: 1 }],
  ['Type.Record(Type.String(), Type.Any())', { type: 'object', patternProperties: { '^.*$': {} } }],
  ['Type.Intersect([Type.Object({})])', { allOf: [{ type: 'object', properties: {} }] }],
  ['Type.Partial(Type.Object({}, { title: "lost" }))', { type: 'object', properties: {} }],
  ['Type.Integer({ type: "kept" })', { type: 'kept' }],
])('reads %s as version 1 writes it', (expression, expected) => {
  expect(describeValue(read(expression, 'import Type from "typebox";'))).toEqual(expected);
});
