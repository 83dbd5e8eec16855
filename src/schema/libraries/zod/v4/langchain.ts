import { descend, objectOf, tooLarge, type Evaluation } from '../../../../evaluate/index.ts';
import { refused } from '../../builders.ts';
import { opaque } from '../invocation.ts';
import { fieldsOf, type Traits, type TypeOfKind, type ZodType } from '../types.ts';

const FRESH: Partial<Traits> = { meta: undefined, id: undefined, parent: undefined };

/**
 * The schema that LangChain converts in place of a zod 4 object. It takes the input side of each pipe, and makes each
 * object strict, but only where it reaches them through objects, lists and (for pipes) optional or nullable values.
 */
export function asLangChainInput(root: ZodType, evaluation: Evaluation): ZodType {
  const limited = (type: ZodType, rewrite: () => ZodType): ZodType =>
    (evaluation.spend() ? descend(rewrite) : undefined) ?? opaque(type.cause, tooLarge(type.cause));

  const inputs = new Map<ZodType, ZodType>();
  const inputOf = (type: ZodType): ZodType => {
    let input = inputs.get(type);
    if (input) return input;
    inputs.set(type, recursionRefused(type));
    input = limited(type, () => withMetaOf(type, withInputParts(type.kind === 'pipe' ? inputOf(type.from()) : type)));
    inputs.set(type, input);
    return input;
  };
  const withInputParts = (type: ZodType): ZodType => {
    if (type.kind === 'object') return { ...withFields(type, inputOf), ...FRESH };
    if (type.kind === 'choice') return withBranches(type, inputOf);
    const isReached = type.kind === 'array' || type.kind === 'optional' || type.kind === 'nullable';
    return isReached ? { ...withInner(type, inputOf), ...FRESH } : type;
  };

  // LangChain copies a shared object for each use, which shows only if it has an id.
  const stricts = new Map<ZodType, ZodType>();
  const strictOf = (type: ZodType): ZodType => {
    if (type.kind === 'choice') return withBranches(type, strictOf);
    if (type.kind === 'array') {
      return { ...withInner(type, (element) => (element.kind === 'object' ? strictOf(element) : element)) };
    }
    if (type.kind !== 'object') return type;
    const never: ZodType = { kind: 'never', cause: type.cause };
    const catchall = { type: () => never, cause: type.cause };
    const strict = stricts.get(type) ?? limited(type, () => ({ ...withFields(type, strictOf), catchall }));
    stricts.set(type, strict);
    return type.id ? { ...strict } : strict;
  };

  const input = inputOf(root);
  return input.kind === 'object' || input.kind === 'opaque' ? strictOf(input) : root;
}

function recursionRefused({ cause }: ZodType): ZodType {
  const throws =
    'LangChain follows a recursive getter until the stack overflows. Wrap the recursive use in `z.lazy()`.';
  return opaque(cause, refused(cause, throws));
}

function withFields(object: TypeOfKind<'object'>, rewrite: (field: ZodType) => ZodType): TypeOfKind<'object'> {
  const fields = fieldsOf(object).map(rewrite);
  const byValue = new Map(Array.from(object.shape.entries.values(), ({ slot }, index) => [slot.value, fields[index]]));
  return { ...object, fieldOf: (value) => byValue.get(value) ?? object.fieldOf(value) };
}

function withInner(type: TypeOfKind<'array'>, rewrite: (inner: ZodType) => ZodType): ZodType {
  const inner = rewrite(type.inner());
  return { ...type, inner: () => inner };
}

function withBranches(type: TypeOfKind<'choice'>, rewrite: (branch: ZodType) => ZodType): ZodType {
  return { ...type, branches: type.branches.map((branch) => ({ ...branch, type: rewrite(branch.type) })) };
}

/** Registers one schema's metadata for another, in place of what that one does not inherit. */
function withMetaOf(source: ZodType, target: ZodType): ZodType {
  const { meta, id } = source;
  if (source === target || !meta || target.kind === 'choice') return target;
  const entries = [...(target.parent?.meta?.entries ?? []), ...meta.entries];
  return { ...target, id, meta: objectOf(meta, entries, { open: meta.open }) };
}
