import type { ErrorObject } from 'ajv';
import type { Part } from '../evaluate/index.ts';
import { ajv } from './ajv.ts';
import { jsonOf, pointerTo, type Json } from './json.ts';
import { lenientSchemaOf } from './lenient.ts';

export interface Mismatch {
  readonly at: Part;
  /** Where in the example, as a JSON pointer. */
  readonly pointer: string;
  readonly error: ErrorObject;
}

/** These say nothing while a part of the value is unknown, as that may match, or be `undefined` and lose its key. */
const DEEP_KEYWORDS = new Set(['anyOf', 'enum', 'const', 'uniqueItems', 'maxProperties']);

/** The values in some examples that a schema is certain to reject, one error for each. */
export function mismatchesOf(schema: Part, examples: readonly Part[]): Mismatch[] {
  const lenient = lenientSchemaOf(schema);
  if (typeof lenient === 'boolean') return [];
  const validate = ajv().compile(lenient);
  ajv().removeSchema(lenient);
  return examples.flatMap((example) => {
    const json = jsonOf(example);
    return validate(json.data) ? [] : certainMismatches(validate.errors ?? [], json);
  });
}

function certainMismatches(errors: readonly ErrorObject[], { parts, holes }: Json): Mismatch[] {
  const isWithin = (inner: string, outer: string): boolean => inner === outer || inner.startsWith(`${outer}/`);
  const unions = new Set(errors.flatMap(({ keyword, schemaPath }) => (keyword === 'anyOf' ? `${schemaPath}/` : [])));
  const mismatches = new Map<string, Mismatch>();
  for (const error of errors) {
    const { keyword, instancePath, schemaPath } = error;
    const { additionalProperty, missingProperty = '' } = error.params as Record<string, string | undefined>;
    const pointer = additionalProperty === undefined ? instancePath : pointerTo(instancePath, additionalProperty);
    const looksInside = DEEP_KEYWORDS.has(keyword);
    const isUnsure = holes.some((hole) => hole === pointer || (looksInside && isWithin(hole, pointer)));
    // Ajv also lists why each alternative fails, and that an `else` did.
    const isDetail = keyword === 'if' || [...unions].some((union) => schemaPath.startsWith(union));
    const at = parts.get(pointer);
    const key = `${pointer} ${missingProperty}`;
    if (at && !isUnsure && !isDetail && !mismatches.has(key)) mismatches.set(key, { at, pointer, error });
  }
  return [...mismatches.values()];
}
