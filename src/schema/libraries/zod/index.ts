import {
  absent,
  candidatesOf,
  unknown,
  unknownFrom,
  type Evaluation,
  type ExternalValue,
  type ObjectValue,
  type Value,
} from '../../../evaluate/index.ts';
import { refused, schemaOf, type Cause } from '../builders.ts';
import { closeObjects } from '../close-objects.ts';
import { commonTo } from '../common.ts';
import { DIALECTS, type Converter } from '../converters.ts';
import type { SchemaLibrary } from '../library.ts';
import { eachBranch } from './conversion.ts';
import { zodParseOf, zodShapeOf, zodValueOf } from './parses.ts';
import { isSchemaChain, readerOf, typeOf } from './read.ts';
import { zodResult, zodToJsonSchemaResult } from './results.ts';
import { causeAt, isZodStep, versionOf, versionsOf, ZOD_SOURCES } from './steps.ts';
import { isVague, type Version, type ZodType } from './types.ts';
import { convertZod3 } from './v3/convert.ts';
import { ZOD3_DEFAULTS } from './v3/options.ts';
import { convertZod4 } from './v4/convert.ts';
import { asLangChainInput } from './v4/langchain.ts';
import { ZOD4_DEFAULTS } from './v4/options.ts';

function isSchema(value: Value): boolean {
  return isZodStep(value) && isSchemaChain(value);
}

/** Whether a value is certainly a zod schema. A choice is one if all its candidates are. */
export function isZodSchema(value: Value): boolean {
  return value.kind === 'choice' ? value.candidates.every((one) => isSchema(one.value)) : isSchema(value);
}

function schemaAmong(value: Value): ExternalValue | undefined {
  if (value.kind === 'choice') return value.candidates.map((one) => schemaAmong(one.value)).find(Boolean);
  return isZodStep(value) && isSchemaChain(value) ? value : undefined;
}

/** The schema itself, or the first one in a raw shape. */
function firstSchemaIn(value: Value): ExternalValue | undefined {
  if (value.kind !== 'object') return schemaAmong(value);
  for (const { slot } of value.entries.values()) {
    const schema = schemaAmong(slot.value);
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
 * Undefined for an object, and for a schema whose kind is not certain.
 */
export function nonObjectCauseOf(value: Value): Cause | undefined {
  if (!isZodStep(value)) return undefined;
  const causes = versionsOf(value).map((version) => nonObjectCause(typeOf(value, version)));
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

/** What an SDK that takes raw shapes makes of a plain object. */
export function convertRawShape(shape: ObjectValue, converter: Converter): Value {
  const cause = causeAt(shape);
  const sample = firstSchemaIn(shape);
  if (sample) return convert(sample, converter, (fieldOf) => ({ kind: 'object', cause, shape, fieldOf }));
  if (shape.entries.size > 0 || shape.open) return unknown(shape);
  return schemaOf(cause, {
    $schema: DIALECTS[converter.target],
    type: 'object',
    properties: schemaOf(cause),
    additionalProperties: converter.io === 'output' ? false : undefined,
  });
}

/** `sample` is the schema itself, or one from a raw shape. */
function convert(
  sample: ExternalValue,
  converter: Converter,
  rootOf: (read: (value: Value) => ZodType) => ZodType,
): Value {
  const { evaluation } = sample.frame;
  const under = (version: Version): Value =>
    eachBranch(rootOf(readerOf(evaluation, version)), (root) => convertRoot(root, version, converter, evaluation));
  // Where zod 3 fails outright, whatever fails under zod 4 fails on both.
  const version = versionOf(sample) ?? (converter.zod3 ? undefined : 4);
  return version ? under(version) : commonTo(under(3), under(4));
}

function convertRoot(root: ZodType, version: Version, converter: Converter, evaluation: Evaluation): Value {
  const { sdk, target, io, zod3, takesStrictInput } = converter;
  const cause = converter.takesOnlyObjects && nonObjectCause(root);
  if (cause) return io === 'output' ? absent(cause) : schemaOf(cause, { type: 'object', properties: schemaOf(cause) });
  if (version === 3) {
    if (zod3) return convertZod3(root, { ...ZOD3_DEFAULTS, ...zod3 }, evaluation);
    return refused(root.cause, `This is a zod 3 schema, and ${sdk} throws on it. Import \`z\` from 'zod/v4'.`);
  }
  if (takesStrictInput) return convertZod4(asLangChainInput(root, evaluation), ZOD4_DEFAULTS, evaluation);
  const reused = converter.refersToReused ? 'ref' : 'inline';
  const schema = convertZod4(root, { ...ZOD4_DEFAULTS, target, io, reused }, evaluation);
  return converter.closesObjects ? closeObjects(schema) : schema;
}

function wrappedTypeOf(type: ZodType): ZodType | undefined {
  if (type.kind === 'pipe') return type.from();
  return 'inner' in type ? type.inner() : undefined;
}

export const zod: SchemaLibrary = {
  name: 'zod',
  sources: [...ZOD_SOURCES, 'zod-to-json-schema'],
  resultOf: (step) => (step.source === 'zod-to-json-schema' ? zodToJsonSchemaResult(step) : zodResult(step)),
  schemas: {
    isSchema,
    convert: (schema, converter) =>
      isSchema(schema) ? convert(schema, converter, (read) => read(schema)) : unknownFrom(schema, schema),
    parseOf: zodParseOf,
    parsedShapeOf: zodShapeOf,
    parsedValueOf: zodValueOf,
  },
};
