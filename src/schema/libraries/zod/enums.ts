import { distinct, type ArrayValue, type Item, type SingleValue } from '../../../evaluate/index.ts';
import { enumItemsOf, itemsOf, primitivesOf } from '../arguments.ts';
import { listOf } from '../builders.ts';
import type { Invocation } from './invocation.ts';
import type { Definition, TypeOfKind, ZodType } from './types.ts';

export function enumOf(source: SingleValue, call: Invocation, isNative: boolean): Definition {
  if (source.kind === 'object') return { kind: 'nativeEnum', values: listOf(call.cause, enumItemsOf(source)) };
  const items = itemsOf(source);
  // Only zod 3 is sure to have been given a list of strings.
  const isList = source.kind === 'array' || (call.version === 3 && !isNative);
  return {
    kind: isList ? 'enum' : 'nativeEnum',
    values: listOf(call.cause, call.version === 3 ? items : distinct(items)),
  };
}

/** `.extract()` and `.exclude()`. */
export function subsetOf(type: TypeOfKind<'enum'>, call: Invocation, keepsNamed: boolean): ZodType {
  const named = itemsOf(call.value(0));
  const excluded = primitivesOf(named);
  const remaining = (values: ArrayValue): readonly Item[] | undefined => {
    const all = primitivesOf(values.items);
    return all && excluded && values.items.filter((_, index) => !excluded.includes(all[index]));
  };
  const items = keepsNamed ? named : remaining(type.values);
  if (!items) return call.notUnderstood();
  return call.create({ kind: 'enum', values: listOf(call.cause, items) }, call.version === 3 ? type.meta : undefined);
}
