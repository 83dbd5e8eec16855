// Valibot's schemas, as its functions build them.
import {
  descend,
  isUndefined,
  mapChoice,
  slotOf,
  type ExternalValue,
  type ObjectValue,
  type SingleValue,
  type Slot,
  type Value,
} from '../../../evaluate/index.ts';
import { getOrCreate } from '../../../util/maps.ts';
import { argumentOf, exportCalledBy, itemsOf, primitivesOf, shapeOf } from '../arguments.ts';
import { mapShape, without, type Cause } from '../builders.ts';

export const VALIBOT_SOURCES: readonly string[] = ['valibot', '@valibot/valibot'];

/** A call of one of Valibot's functions. */
export interface ValibotCall {
  /** Without `Async`, or the `_` of `enum_`. */
  readonly name: string;
  readonly step: ExternalValue;
  readonly cause: Cause;
}

/** The call that gives a schema its type, and what `v.pipe()` and the like have added. */
export interface ValibotSchema extends ValibotCall {
  /** The rest of its pipe: actions, and further schemas. */
  readonly pipe: readonly Value[];
  /** The entries of an object. */
  readonly shape?: ObjectValue | undefined;
  readonly fallback?: Slot | undefined;
}

const OBJECTS = ['object', 'looseObject', 'strictObject', 'objectWithRest'];

/** The schemas on which the converter throws, and what to write instead. */
export const UNCONVERTIBLE: ReadonlyMap<string, string> = new Map(
  Object.entries({
    'Use `v.pipe(v.string(), v.isoTimestamp())`, and convert in the handler': 'date',
    'Use a number, or a string of digits': 'bigint nan',
    'Use `v.record()`': 'map',
    'Use `v.array()`': 'set',
    'Leave it out, or use `v.optional()` for a value that may be missing': 'undefined void',
    'Describe the JSON value with a built-in schema': 'custom instance blob file symbol function promise',
    'Write the schema without the optional or nullable wrapper': 'nonOptional nonNullable nonNullish',
  }).flatMap(([remedy, names]) => names.split(' ').map((name) => [name, remedy])),
);

const SCHEMAS = new Set([
  ...OBJECTS,
  ...UNCONVERTIBLE.keys(),
  ...`string number boolean null any unknown never literal picklist enum array record union variant intersect lazy
  tuple looseTuple strictTuple tupleWithRest optional exactOptional undefinedable nullable nullish`.split(/\s+/),
]);

export function valibotCallOf(step: Value): ValibotCall | undefined {
  const written = step.kind === 'external' && VALIBOT_SOURCES.includes(step.source) && exportCalledBy(step);
  if (!written) return undefined;
  const { node, module, generatedBy = { library: 'Valibot', call: `v.${written}()` } } = step;
  return { name: written.replace(/(?:Async|_)$/, ''), step, cause: { node, module, generatedBy } };
}

export function argumentAt({ step }: ValibotCall, index: number): Value {
  return argumentOf(step, step.args?.[index]);
}

const schemas = new WeakMap<Value, ValibotSchema | undefined>();

/** Undefined for what is not certain to be a schema. */
export function valibotSchemaOf(value: Value): ValibotSchema | undefined {
  return getOrCreate(schemas, value, () => {
    const call = valibotCallOf(value);
    return call && descend(() => build(call));
  });
}

function build(call: ValibotCall): ValibotSchema | undefined {
  const { name, step } = call;
  if (SCHEMAS.has(name)) {
    return { ...call, pipe: [], shape: OBJECTS.includes(name) ? shapeOf(argumentAt(call, 0)) : undefined };
  }
  const derive = DERIVATIONS.get(name);
  const base = derive && valibotSchemaOf(argumentAt(call, 0));
  if (!base || !step.frame.evaluation.spend(base.pipe.length + (base.shape?.entries.size ?? 0))) return undefined;
  return derive(base, call);
}

type Derivation = (base: ValibotSchema, call: ValibotCall) => ValibotSchema | undefined;

/** A function of an object and a list of its keys. Without a list, it applies to all. */
function reshaping(
  reshape: (shape: ObjectValue, isNamed: (key: string) => boolean, call: ValibotCall) => ObjectValue,
): Derivation {
  return (base, call) => {
    const list = argumentAt(call, 1);
    const names = isUndefined(list) ? undefined : primitivesOf(itemsOf(list));
    if (!base.shape || base.pipe.length > 0 || (!names && !isUndefined(list))) return undefined;
    return { ...base, shape: reshape(base.shape, (key) => names?.includes(key) ?? true, call) };
  };
}

/** Calls a function on the named entries, so that the new `entries` still hold chains. */
function wrapping(key: string): Derivation {
  return reshaping((shape, isNamed, { step, cause }) =>
    mapShape(cause, shape, ({ slot }, name) => {
      const wrap = (one: SingleValue): Value =>
        isUndefined(one) || !step.parent
          ? one
          : { ...step, ...cause, parent: { ...step.parent, key }, args: [slotOf(one)] };
      return isNamed(name) ? mapChoice(slot.value, wrap) : slot.value;
    }),
  );
}

const DERIVATIONS = new Map<string, Derivation>([
  [
    'pipe',
    (base, { step }) => ({ ...base, pipe: [...base.pipe, ...(step.args ?? []).slice(1).map(({ value }) => value)] }),
  ],
  ['fallback', (base, { step }) => (base.fallback ? undefined : { ...base, fallback: step.args?.[1] })],
  ['message', (base) => base],
  ['config', (base) => base],
  ['pick', reshaping((shape, isNamed) => without(shape, (key) => !isNamed(key)))],
  ['omit', reshaping((shape, isNamed) => without(shape, isNamed))],
  ['partial', wrapping('optional')],
  ['required', wrapping('nonOptional')],
]);
