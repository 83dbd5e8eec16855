import { ALWAYS, choiceOf, isUndefined, type Value } from '../../../evaluate/index.ts';
import { requiredOf, type Verdict } from './required.ts';
import type { TypeOfKind, ZodType } from './types.ts';

/** Converts a schema, or each branch of a choice. */
export function eachBranch(type: ZodType, convert: (single: ZodType) => Value): Value {
  if (type.kind !== 'choice') return convert(type);
  return choiceOf(
    type.cause,
    type.branches.map((branch) => ({ value: convert(branch.type), when: branch.when })),
  );
}

export function requiredFieldsOf(object: TypeOfKind<'object'>, isOptional: (field: ZodType) => Verdict): Value {
  return requiredOf(object.cause, object.shape, (value) => {
    const field = object.fieldOf(value);
    return (field.kind === 'choice' ? field.branches : [{ type: field, when: ALWAYS }]).map(({ type, when }) => ({
      isOptional: (type.kind === 'opaque' && isUndefined(type.value)) || isOptional(type),
      when,
    }));
  });
}
