import { objectOf, Slot, unknownFrom, type ObjectValue, type Value } from '../../../evaluate/index.ts';
import { defaultOf } from '../arguments.ts';
import { schemaOf } from '../builders.ts';
import { checkOf, isCheck } from './checks.ts';
import { subsetOf } from './enums.ts';
import { choice, Invocation } from './invocation.ts';
import { OBJECT_METHODS } from './objects.ts';
import { causeOf, functionNameOf } from './steps.ts';
import type { Definition, LazyType, Traits, WrapperKind, ZodType } from './types.ts';

/** `meta` is the description that zod 3 gives the new schema. */
type Wrapper = (inner: LazyType, call: Invocation, meta: Traits['meta']) => ZodType;

function wrapper(kind: WrapperKind): Wrapper {
  return (inner, call, meta) => call.create({ kind, inner }, meta);
}

function withFallback(kind: 'default' | 'prefault' | 'catch'): Wrapper {
  return (inner, call, meta) => {
    const resolve = (): Value => defaultOf(call.value(0), call.step);
    return call.create({ kind, inner, fallback: new Slot(call.args[0] ?? call.cause, resolve) }, meta);
  };
}

function nullish(inner: LazyType, call: Invocation, meta: Traits['meta']): ZodType {
  const nullable = call.create({ kind: 'nullable', inner }, meta);
  return call.create({ kind: 'optional', inner: () => nullable }, meta);
}

/** zod 3 has no such method, but its `.required()` does this to each field. */
function nonoptional(inner: LazyType, call: Invocation): ZodType {
  if (call.version === 4) return call.create({ kind: 'nonoptional', inner });
  let type = inner();
  while (type.kind === 'optional') type = type.inner();
  return type;
}

function transform(inner: LazyType, call: Invocation, meta: Traits['meta']): ZodType {
  if (call.version === 4) return call.create({ kind: 'pipe', from: inner, to: call.implied({ kind: 'transform' }) });
  // Only a function that takes the context can report an issue.
  const { node } = call.args[0] ?? call.cause;
  const mayReject = !('params' in node) || node.params.length > 1;
  return call.create({ kind: 'effects', inner, effect: 'transform', mayReject }, meta);
}

function or(inner: LazyType, call: Invocation, meta: Traits['meta']): ZodType {
  return call.create({ kind: 'union', members: [inner, call.part(0)].map((type) => ({ type, when: [] })) }, meta);
}

/** The methods that put a new schema around any other. `z.optional(schema)` and the like do the same. */
export const WRAPPERS = new Map<string, Wrapper>([
  ['optional', wrapper('optional')],
  ['exactOptional', wrapper('optional')],
  ['nullable', wrapper('nullable')],
  ['nullish', nullish],
  ['nonoptional', nonoptional],
  ['array', wrapper('array')],
  ['promise', wrapper('promise')],
  ['readonly', wrapper('readonly')],
  ['default', withFallback('default')],
  ['prefault', withFallback('prefault')],
  ['catch', withFallback('catch')],
  ['transform', transform],
  ['or', or],
  ['and', (left, call, meta) => call.create({ kind: 'intersection', left, right: call.part(0) }, meta)],
  ['pipe', (from, call) => call.create({ kind: 'pipe', from, to: call.part(0) })],
  ['brand', (inner, call, meta) => (call.version === 4 ? inner() : call.create({ kind: 'branded', inner }, meta))],
]);

const DROPS_DESCRIPTION = new Set(['array', 'readonly']);
const REFINEMENTS = new Set(['refine', 'superRefine', 'refinement']);
const UNWRAPPERS = new Set(['unwrap', 'removeDefault', 'removeCatch', 'innerType']);
const CHECKED = new Set<Definition['kind']>(['string', 'number', 'bigint', 'date', 'array', 'set', 'map', 'tuple']);

/** A copy with a check or metadata more. */
function refined(type: ZodType, call: Invocation, changes: Partial<Traits>): ZodType {
  // A copy calls the getter anew, and so has nested schemas of its own, unless zod 4 made it for metadata.
  const isCalledAnew = type.kind === 'lazy' && (call.version === 3 || !changes.meta);
  // Spreading two objects into one takes twice as long, and every `.describe()` comes here.
  const copy = isCalledAnew ? { ...type, inner: type.resolve(call) } : { ...type };
  copy.id = undefined;
  copy.parent = call.version === 4 ? type : undefined;
  return Object.assign(copy, changes);
}

function withMeta(type: ZodType, call: Invocation, added: ObjectValue): ZodType {
  const entries = new Map([...(type.meta?.entries ?? []), ...added.entries]);
  entries.delete('id');
  const meta = objectOf(added, entries, { open: type.meta?.open ?? added.open });
  return refined(type, call, { meta, id: added.entries.get('id') });
}

function describe(type: ZodType, call: Invocation): ZodType {
  const meta = schemaOf(call.cause, { description: call.args[0] });
  return type.meta ? withMeta(type, call, meta) : refined(type, call, { meta });
}

function annotate(type: ZodType, call: Invocation): ZodType {
  return call.each(0, (value) =>
    withMeta(type, call, value.kind === 'object' ? value : objectOf(value, [], { open: unknownFrom(value, value) })),
  );
}

/** `.check(z.minLength(1), z.describe('...'))`, as zod Mini has it. */
function check(type: ZodType, call: Invocation): ZodType {
  let result = type;
  for (const { value } of call.args) {
    if (value.kind === 'function') {
      result = addCheck('refine', result, call);
      continue;
    }
    const name = functionNameOf(value);
    if (value.kind !== 'external' || name === undefined) return call.notUnderstood();
    const nested = new Invocation(value, causeOf(value), call.version, value.args ?? [], call.read);
    result = applyMethod(name, result, nested);
  }
  return result.kind === type.kind ? refined(result, call, { parent: type, id: result.id }) : call.notUnderstood();
}

function addCheck(name: string, type: ZodType, call: Invocation): ZodType {
  const isRefinement = REFINEMENTS.has(name);
  if (isRefinement && call.version === 3) {
    return call.create({ kind: 'effects', inner: () => type, effect: 'refine', mayReject: true });
  }
  if (name === 'finite' && call.version === 4) return type;
  const checks = checkOf(name, call, type.checks);
  const fits = isRefinement || name === 'overwrite' || CHECKED.has(type.kind);
  return checks && fits ? refined(type, call, { checks }) : call.notUnderstood();
}

/** Whether a method of that name gives a schema, on any schema that has it. */
export function keepsSchema(name: string): boolean {
  return name === 'describe' || WRAPPERS.has(name) || OBJECT_METHODS.has(name) || isCheck(name);
}

/** The schema that `type.name(...)` creates. */
export function applyMethod(name: string, type: ZodType, call: Invocation): ZodType {
  if (type.kind === 'choice') {
    const branches = type.branches.map((branch) => ({ ...branch, type: applyMethod(name, branch.type, call) }));
    return choice(type.cause, branches);
  }
  const wrap = WRAPPERS.get(name);
  if (wrap) return wrap(() => type, call, call.version === 3 && !DROPS_DESCRIPTION.has(name) ? type.meta : undefined);
  if (type.kind === 'opaque') return type;

  if (name === 'describe') return describe(type, call);
  if (name === 'meta' && call.args.length > 0) return annotate(type, call);
  if (name === 'check' || name === 'with') return check(type, call);
  if (UNWRAPPERS.has(name) && 'inner' in type) return type.inner();
  if (type.kind === 'object') return OBJECT_METHODS.get(name)?.(type, call) ?? addCheck(name, type, call);
  if (type.kind === 'enum' && (name === 'extract' || name === 'exclude')) {
    return subsetOf(type, call, name === 'extract');
  }
  if (type.kind === 'tuple' && name === 'rest') {
    const meta = call.version === 3 ? type.meta : undefined;
    return { ...type, rest: call.part(0), meta, id: undefined, parent: undefined };
  }
  return addCheck(name, type, call);
}
