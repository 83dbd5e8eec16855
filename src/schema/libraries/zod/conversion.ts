import { ALWAYS, choiceOf, descend, isUndefined, type Value } from '../../../evaluate/index.ts';
import { requiredOf, type Verdict } from '../required.ts';
import type { TypeOfKind, ZodType } from './types.ts';

/** Converts a schema, or each branch of a choice. */
export function eachBranch(type: ZodType, convert: (single: ZodType) => Value): Value {
  if (type.kind !== 'choice') return convert(type);
  return choiceOf(
    type.cause,
    type.branches.map((branch) => ({ value: convert(branch.type), when: branch.when })),
  );
}

export function requiredFieldsOf(
  object: TypeOfKind<'object'>,
  isOptional: (field: ZodType, name: string) => Verdict,
): Value {
  return requiredOf(object.cause, object.shape, (value, name) => {
    const field = object.fieldOf(value);
    return (field.kind === 'choice' ? field.branches : [{ type: field, when: ALWAYS }]).map(({ type, when }) => ({
      isOptional: (type.kind === 'opaque' && isUndefined(type.value)) || isOptional(type, name),
      when,
    }));
  });
}

/** Answers a question once for each schema. While a recursive one is being asked, its answer is not known. */
export function remembered(decide: (type: ZodType) => Verdict): (type: ZodType) => Verdict {
  const known = new WeakMap<ZodType, Verdict>();
  return (type) => {
    // Most schemas hold no other, and are decided sooner than looked up.
    if (type.kind === 'optional' || type.kind === 'string' || type.kind === 'number') return decide(type);
    if (known.has(type)) return known.get(type);
    known.set(type, undefined);
    const verdict = descend(() => decide(type));
    known.set(type, verdict);
    return verdict;
  };
}
