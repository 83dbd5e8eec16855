import type { ExternalValue, Value } from '../../../evaluate/index.ts';
import { argumentOf } from '../arguments.ts';
import type { Converter } from '../converters.ts';
import type { Parse, ParsedKey, ParsedShape, ParsedValue, SchemaLibrary } from '../library.ts';
import { withOptions, type Allowed } from '../options.ts';
import { defaulted } from '../parsed.ts';
import { asStandardJsonSchema } from '../standard.ts';
import { convertArk, type ArkOptions } from './convert.ts';
import { arkTypeOf } from './read.ts';
import type { ArkField, ArkType } from './types.ts';

const ALLOWED: Allowed<Pick<ArkOptions, 'target'>> = { target: ['draft-2020-12', 'draft-07'] };

function isSchema(step: ExternalValue): boolean {
  const { kind } = arkTypeOf(step, step);
  return kind !== 'opaque' && kind !== 'optional';
}

function resultOf(step: ExternalValue): Value | undefined {
  const receiver = step.args && step.parent?.key === 'toJsonSchema' ? step.parent.parent : undefined;
  if (!receiver) return undefined;
  return withOptions<Pick<ArkOptions, 'target'>>(
    argumentOf(step, step.args?.[0]),
    { target: 'draft-2020-12' },
    ALLOWED,
    ({ target }) => convertArk(arkTypeOf(receiver, step), { target, io: 'both' }, step),
  );
}

function convert(schema: ExternalValue, converter: Converter): Value {
  return asStandardJsonSchema(schema, converter, (target, io) =>
    convertArk(arkTypeOf(schema, schema), { target, io }, schema),
  );
}

/** `Input.assert(args)`, and `Input(args)`, which gives the errors in place of the value if there are any. */
function arkParseOf({ parent: callee, args: [argument] = [] }: ExternalValue): Parse | undefined {
  const schema = callee?.key === 'assert' || callee?.key === 'from' ? callee.parent : callee;
  return schema && argument && isSchema(schema) ? { schema, argument } : undefined;
}

/** The type inside a type's functions. */
function innermostOf(type: ArkType): { inner: ArkType; transforms: boolean } {
  let inner = type;
  let transforms = false;
  while (inner.kind === 'morph' || inner.kind === 'narrow') {
    transforms ||= inner.kind === 'morph';
    inner = inner.inner;
  }
  return { inner, transforms };
}

const OTHER_KEYS = { ignore: 'kept', reject: 'refused', delete: 'stripped' } as const;

function arkShapeOf(schema: ExternalValue): ParsedShape | undefined {
  const type = arkTypeOf(schema, schema);
  const { inner: object, transforms } = innermostOf(type);
  if (object.kind !== 'object') return undefined;
  const keys = Array.from(object.fields, ([name, field]): [string, ParsedKey] => {
    const parsed = parsedFieldOf(field);
    return [name, { ...parsed, key: field.entry.key, isActedOn: object !== type || parsed.isActedOn }];
  });
  return {
    keys: new Map(keys),
    isComplete: !object.open,
    otherKeys: OTHER_KEYS[object.undeclared],
    isTransformed: transforms,
  };
}

function parsedFieldOf({ type, isOptional, default: fallback }: Omit<ArkField, 'entry'>): ParsedValue {
  const { inner, transforms } = innermostOf(type);
  const isActedOn = inner !== type || inner.kind === 'unit' || (inner.kind === 'opaque' ? undefined : false);
  // A default is parsed like any input, and what is not understood may transform it.
  if (fallback) {
    return transforms || inner.kind === 'opaque' ? { isActedOn } : { ...defaulted(fallback.value), isActedOn };
  }
  return { isActedOn, mayBeUndefined: isOptional === false && transforms ? undefined : isOptional };
}

function arkValueOf(schema: ExternalValue): ParsedValue {
  const type = arkTypeOf(schema, schema);
  // Outside an object of ArkType's, `.default()` gives no schema.
  return type.kind === 'opaque' || type.kind === 'optional'
    ? {}
    : parsedFieldOf({ type, isOptional: type.kind === 'unknown' });
}

export const arkType: SchemaLibrary = {
  name: 'ArkType',
  sources: ['arktype'],
  resultOf,
  schemas: { isSchema, convert, parseOf: arkParseOf, parsedShapeOf: arkShapeOf, parsedValueOf: arkValueOf },
};
