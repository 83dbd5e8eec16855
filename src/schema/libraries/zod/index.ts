import {
  candidatesOf,
  mapChoice,
  unknownFrom,
  type Evaluation,
  type ExternalValue,
  type SingleValue,
  type Value,
} from '../../../evaluate/index.ts';
import { commonTo } from './common.ts';
import { eachBranch } from './conversion.ts';
import { refused, schemaOf, type Cause } from './keywords.ts';
import { CONVERTERS, type Converter, type ConverterName } from './libraries.ts';
import { readerOf, typeOf } from './read.ts';
import { causeAt, isZodStep, versionOf } from './steps.ts';
import { isVague, type Version, type ZodType } from './types.ts';
import { convertZod3 } from './v3/convert.ts';
import { closeObjects } from './v4/close-objects.ts';
import { convertZod4 } from './v4/convert.ts';
import { asLangChainInput } from './v4/langchain.ts';

export type { Cause, ConverterName };

/** Whether a value is certainly a zod schema. A choice is one if all its candidates are. */
export function isZodSchema(value: Value): boolean {
  return candidatesOf(value).every(({ value: one }) => isZodStep(one) && typeOf(one).kind !== 'opaque');
}

/** The schema itself, or the first one in a raw shape. */
function firstSchemaIn(value: Value): ExternalValue | undefined {
  const among = (field: Value): ExternalValue | undefined =>
    candidatesOf(field)
      .map((candidate) => candidate.value)
      .filter(isZodStep)
      .find(isZodSchema);
  if (value.kind !== 'object') return among(value);
  for (const { slot } of value.entries.values()) {
    const schema = among(slot.value);
    if (schema) return schema;
  }
  return undefined;
}

/** The major version of a schema, or of the schemas in a raw shape. */
export function zodVersionOf(value: Value): Version | undefined {
  const schema = firstSchemaIn(value);
  return schema && versionOf(schema);
}

/** Whether a value is a plain object with a zod schema among its values. `{}` is not: it could be anything. */
export function isRawShape(value: Value): boolean {
  return candidatesOf(value).every(({ value: one }) => one.kind === 'object' && firstSchemaIn(one));
}

/**
 * The call that keeps a schema from being a zod object: zod 3's `.refine()`, `.transform()`, `.optional()`, a union.
 * Nothing for an object, and for a schema whose kind is not certain.
 */
export function nonObjectCauseOf(value: Value): Cause | undefined {
  if (!isZodStep(value)) return undefined;
  const version = versionOf(value);
  const causes = (version ? [version] : ([4, 3] as const)).map((one) => nonObjectCause(typeOf(value, one)));
  return causes.includes(undefined) ? undefined : causes[0];
}

/** Of several wrappers around an object, the innermost is the one to blame. */
function nonObjectCause(type: ZodType): Cause | undefined {
  if (type.kind === 'object' || isVague(type)) return undefined;
  for (let outer: ZodType = type; outer.kind !== 'array' && outer.kind !== 'lazy';) {
    const inner = wrappedTypeOf(outer);
    if (!inner) break;
    if (inner.kind === 'object') return outer.cause;
    outer = inner;
  }
  return type.cause;
}

/**
 * The JSON Schema that a library makes of a zod schema or raw shape. A part on which the library throws is an unknown
 * value with a `refusal`. Anything that is not zod gives an unknown value. For `mcp` and `agent-sdk`, a schema that is
 * not an object gives `{ type: 'object', properties: {} }`, placed on `nonObjectCauseOf(schema)`.
 *
 * A keyword such as `required` or `$defs` may hold `undefined`, which like in any object means that it is not sent.
 */
export function convertZod(schema: Value, name: ConverterName): Value {
  const converter = CONVERTERS[name];
  return mapChoice(schema, (single) => {
    const isShape = single.kind === 'object' && converter.takesShapes;
    const sample = isShape || isZodStep(single) ? firstSchemaIn(single) : undefined;
    if (!sample) {
      return isShape && single.entries.size === 0 && !single.open ? emptyShape(single) : unknownFrom(single, single);
    }

    const { evaluation } = sample.frame;
    const convert = (version: Version): Value =>
      eachBranch(rootOf(single, readerOf(evaluation, version)), (root) =>
        convertRoot(root, version, converter, evaluation),
      );
    // Where zod 3 fails outright, whatever fails under zod 4 fails on both.
    const version = versionOf(sample) ?? (converter.zod3 ? undefined : 4);
    return version ? convert(version) : commonTo(convert(3), convert(4));
  });
}

function emptyShape(shape: Value): Value {
  const cause = causeAt(shape);
  return schemaOf(cause, {
    $schema: 'http://json-schema.org/draft-07/schema#',
    type: 'object',
    properties: schemaOf(cause),
  });
}

function rootOf(value: SingleValue, read: (value: Value) => ZodType): ZodType {
  return value.kind === 'object' ? { kind: 'object', cause: causeAt(value), shape: value, fieldOf: read } : read(value);
}

function convertRoot(root: ZodType, version: Version, converter: Converter, evaluation: Evaluation): Value {
  const spoiler = converter.takesOnlyObjects && nonObjectCause(root);
  if (spoiler) return schemaOf(spoiler, { type: 'object', properties: schemaOf(spoiler) });
  if (version === 3) {
    if (converter.zod3) return convertZod3(root, converter.zod3, evaluation);
    return refused(root.cause, "This is a zod 3 schema, and the Anthropic SDK throws on it. Import `z` from 'zod/v4'.");
  }
  const schema = convertZod4(
    converter.takesStrictInput ? asLangChainInput(root, evaluation) : root,
    converter.zod4,
    evaluation,
  );
  return converter.closesObjects ? closeObjects(schema) : schema;
}

function wrappedTypeOf(type: ZodType): ZodType | undefined {
  if (type.kind === 'pipe') return type.from();
  return 'inner' in type ? type.inner() : undefined;
}
