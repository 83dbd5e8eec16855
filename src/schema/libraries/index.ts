import type { ExternalValue, Value } from '../../evaluate/index.ts';
import { isTypeBoxSource, typeBoxResult } from './typebox.ts';
import { convertZod } from './zod/index.ts';
import type { ConverterName } from './zod/libraries.ts';
import { zodResult, zodToJsonSchemaResult } from './zod/results.ts';
import { isZodSource } from './zod/steps.ts';

const ZOD_TO_JSON_SCHEMA = 'zod-to-json-schema';

/** Whether an import is zod, `zod-to-json-schema` or TypeBox. */
export function isSchemaLibrary(specifier: string): boolean {
  return /^(?:zod|zod-to-json-schema|typebox|@sinclair\/typebox)(?:\/|$)/.test(specifier);
}

/** The plain value that a step stands for: a converter's JSON Schema, a TypeBox type, a zod schema's `shape`. */
export function schemaLibraryResult(step: ExternalValue): Value | undefined {
  const { source } = step;
  if (isZodSource(source)) return zodResult(step);
  if (source === ZOD_TO_JSON_SCHEMA) return zodToJsonSchemaResult(step);
  return isTypeBoxSource(source) ? typeBoxResult(step) : undefined;
}

/** The JSON Schema that an SDK's converter makes of a schema of any library. */
export function convertSchema(schema: Value, converter: ConverterName): Value {
  return convertZod(schema, converter);
}
