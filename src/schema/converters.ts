import type { ExternalValue, Value } from '../evaluate/value.ts';

/** Whether an import is zod, `zod-to-json-schema` or TypeBox. */
export function isSchemaLibrary(specifier: string): boolean {
  return /^(?:zod|zod-to-json-schema|typebox|@sinclair\/typebox)(?:\/|$)/.test(specifier);
}

/** The plain value that a step stands for: a converter's JSON Schema, a TypeBox type, a zod schema's `shape`. */
export function schemaLibraryResult(_step: ExternalValue): Value | undefined {
  return undefined;
}
