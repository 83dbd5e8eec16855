import {
  absent,
  candidatesOf,
  distinct,
  identityOf,
  isUndefined,
  mapChoice,
  objectOf,
  stringOf,
  unknown,
  unknownFrom,
  type ExternalValue,
  type Item,
  type ObjectValue,
  type SingleValue,
  type Value,
} from '../../evaluate/index.ts';
import { argumentOf, enumItemsOf, itemsOf, primitivesOf, shapeOf } from './arguments.ts';
import { keywordOf, listOf, mapShape, overlay, schemaOf, without, type Cause } from './builders.ts';
import type { SchemaLibrary } from './library.ts';
import { requiredOf, type Verdict } from './required.ts';

/** Version 1 is the package `typebox`. */
const SOURCES = new Map([
  ['@sinclair/typebox', 0],
  ['@sinclair/typebox/type', 0],
  ['typebox', 1],
  ['typebox/type', 1],
]);

interface Call {
  readonly cause: Cause;
  readonly isVersion1: boolean;
  /** The arguments before the options. */
  readonly first: SingleValue;
  readonly second: Value;
}

/** The number of arguments before the options, and the schema without the options. */
type Builder = readonly [arity: number, build: (call: Call) => Value | undefined];

/** TypeBox marks an optional property with a symbol, which JSON does not show. Holds each type that it made. */
const optionals = new WeakMap<Value, boolean>();

function marked(type: Value, isOptional: boolean): Value {
  return mapChoice(type, (single) => {
    if (single.kind !== 'object') return single;
    const copy = objectOf(single, single.entries, { open: single.open, generatedBy: single.generatedBy });
    optionals.set(copy, isOptional);
    return copy;
  });
}

function isOptional(type: Value): Verdict {
  return isUndefined(type) || optionals.get(identityOf(type));
}

function objectType(cause: Cause, properties: ObjectValue): ObjectValue {
  const required = (): Value =>
    requiredOf(cause, properties, (field) =>
      candidatesOf(field).map(({ value, when }) => ({ isOptional: isOptional(value), when })),
    );
  return schemaOf(cause, { type: 'object', required, properties });
}

function literal(cause: Cause, value: Value): Value {
  if (value.kind !== 'primitive' && value.kind !== 'text') return unknownFrom(value, cause);
  return schemaOf(cause, { const: value, type: value.kind === 'text' ? 'string' : typeof value.value });
}

function never(cause: Cause): Value {
  return schemaOf(cause, { not: schemaOf(cause) });
}

/** Before version 1, a list of fewer than two types needs no combinator. */
function combination(call: Call, items: readonly Item[], combine: (list: Value) => Value): Value | undefined {
  if (call.isVersion1 || items.filter(({ when }) => when.length === 0).length > 1) {
    return combine(listOf(call.cause, items));
  }
  if (items.some(({ when }) => when.length > 0)) return undefined;
  return items[0]?.slot.value ?? never(call.cause);
}

function union(call: Call, items: readonly Item[]): Value | undefined {
  return combination(call, items, (anyOf) => schemaOf(call.cause, { anyOf }));
}

function intersect(call: Call): Value | undefined {
  const items = itemsOf(call.first);
  return combination(call, items, (allOf) => {
    if (call.isVersion1) return schemaOf(call.cause, { allOf });
    if (items.some(({ slot }) => slot.value.kind !== 'object')) {
      return { ...schemaOf(call.cause, { allOf }), open: unknown(allOf) };
    }
    const areObjects = items.every(({ slot }) => keywordOf(slot.value, 'properties'));
    return schemaOf(call.cause, { type: areObjects ? 'object' : undefined, allOf });
  });
}

function enumeration(call: Call): Value | undefined {
  const { cause, first } = call;
  const values = first.kind === 'object' ? enumItemsOf(first) : itemsOf(first);
  if (call.isVersion1) return schemaOf(cause, { enum: listOf(cause, values) });
  if (!primitivesOf(values)) return undefined;
  const literals = distinct(values).map(({ slot }) => literal(cause, slot.value));
  return union(call, listOf(cause, literals).items);
}

function tuple({ cause, first, isVersion1 }: Call): Value {
  const items = itemsOf(first);
  const length = items.every(({ when }) => when.length === 0) ? items.length : unknown(first);
  const members = isVersion1 || items.length > 0 ? { items: listOf(cause, items), additionalItems: false } : {};
  return schemaOf(cause, { type: 'array', ...members, minItems: length, maxItems: isVersion1 ? undefined : length });
}

function record({ cause, first, second, isVersion1 }: Call): Value | undefined {
  const isAnyText =
    first.kind === 'object' && first.entries.size === 1 && stringOf(keywordOf(first, 'type')) === 'string';
  if (!isAnyText) return undefined;
  const patternProperties = schemaOf(cause, { [isVersion1 ? '^.*$' : '^(.*)$']: second });
  return schemaOf(cause, { type: 'object', patternProperties });
}

/** `Partial`, `Pick` and the like, of an object. Version 1 drops the object's options. */
function reshaped(call: Call, reshape: (properties: ObjectValue) => ObjectValue): Value | undefined {
  const { cause, first } = call;
  const properties = keywordOf(first, 'properties');
  if (first.kind !== 'object' || properties?.kind !== 'object') return undefined;
  const result = objectType(cause, reshape(properties));
  return call.isVersion1
    ? result
    : overlay(
        result,
        without(first, (name) => name === '$id' || result.entries.has(name)),
      );
}

function withAllOptional(optional: boolean): Builder {
  const mark = (call: Call, properties: ObjectValue): ObjectValue =>
    mapShape(call.cause, properties, ({ slot }) => marked(slot.value, optional));
  return [1, (call) => reshaped(call, (properties) => mark(call, properties))];
}

function withKeys(keepsNamed: boolean): Builder {
  const select = (call: Call): Value | undefined => {
    const names = primitivesOf(itemsOf(call.second));
    return names && reshaped(call, (properties) => without(properties, (name) => names.includes(name) !== keepsNamed));
  };
  return [2, select];
}

function composite({ cause, first }: Call): Value | undefined {
  const shapes = itemsOf(first).map(({ slot, when }) =>
    when.length === 0 ? keywordOf(slot.value, 'properties') : undefined,
  );
  if (!shapes.every((shape): shape is ObjectValue => shape?.kind === 'object' && !shape.open)) return undefined;
  const entries = shapes.flatMap((shape) => [...shape.entries]);
  const properties = objectOf(cause, entries, { generatedBy: cause.generatedBy });
  return properties.entries.size === entries.length ? objectType(cause, properties) : undefined;
}

/** The last five are not JSON Schema types, but TypeBox writes them all the same. */
const PLAIN_TYPES = {
  String: 'string',
  Number: 'number',
  Integer: 'integer',
  Boolean: 'boolean',
  Null: 'null',
  Any: undefined,
  Unknown: undefined,
  Unsafe: undefined,
  Date: 'Date',
  Uint8Array: 'Uint8Array',
  BigInt: 'bigint',
  Undefined: 'undefined',
  Void: 'void',
};

const BUILDERS = new Map<string, Builder>([
  ...Object.entries(PLAIN_TYPES).map(([name, type]): [string, Builder] => [
    name,
    [0, ({ cause }) => schemaOf(cause, { type })],
  ]),
  ['Never', [0, ({ cause }) => never(cause)]],
  ['Object', [1, ({ cause, first }) => objectType(cause, shapeOf(first))]],
  ['Array', [1, ({ cause, first }) => schemaOf(cause, { type: 'array', items: first })]],
  ['Literal', [1, ({ cause, first }) => literal(cause, first)]],
  ['Not', [1, ({ cause, first }) => schemaOf(cause, { not: first })]],
  ['Ref', [1, ({ cause, first }) => schemaOf(cause, { $ref: keywordOf(first, '$id') ?? first })]],
  ['Union', [1, (call) => union(call, itemsOf(call.first))]],
  ['Intersect', [1, intersect]],
  ['Composite', [1, composite]],
  ['Enum', [1, enumeration]],
  ['Tuple', [1, tuple]],
  ['Record', [2, record]],
  ['Partial', withAllOptional(true)],
  ['Required', withAllOptional(false)],
  ['Pick', withKeys(true)],
  ['Omit', withKeys(false)],
]);

/** In these the options win over TypeBox's own keywords, as they do everywhere in version 1. */
const OPTIONS_WIN = new Set(['Partial', 'Required', 'Pick', 'Omit']);

function isNamespace({ parent, key }: ExternalValue): boolean {
  return !parent || ((key === 'Type' || key === 'default') && isNamespace(parent));
}

/** The JSON Schema that `Type.Name(...)` is. */
function typeBoxResult(step: ExternalValue): Value | undefined {
  const { args, parent: callee } = step;
  const name = callee?.key;
  if (!args || name === undefined || !callee?.parent || !isNamespace(callee.parent)) return undefined;
  const argument = (index: number): Value => argumentOf(step, args[index]);
  if (name === 'Readonly') return argument(0);
  if (name === 'Optional' || name === 'ReadonlyOptional') {
    return args.length === 1 ? marked(argument(0), true) : undefined;
  }

  const [arity, build] = BUILDERS.get(name) ?? [];
  if (arity === undefined || !build) return undefined;
  const cause = { node: step.node, module: step.module, generatedBy: { library: 'TypeBox', call: `Type.${name}()` } };
  const isVersion1 = SOURCES.get(step.source) === 1;
  return mapChoice(arity > 0 ? argument(0) : absent(step), (first) =>
    mapChoice(argument(arity), (given) => {
      const type = build({ cause, isVersion1, first, second: argument(1) });
      if (type?.kind !== 'object') {
        return type ?? unknown(step, `the result of \`${cause.generatedBy.call}\` is not known`);
      }
      const options = shapeOf(given);
      const added = isVersion1 || OPTIONS_WIN.has(name) ? options : without(options, (key) => type.entries.has(key));
      return marked(overlay(type, added), optionals.get(type) ?? false);
    }),
  );
}

export const typeBox: SchemaLibrary = { name: 'TypeBox', sources: [...SOURCES.keys()], resultOf: typeBoxResult };
