import { unknown, type Maker, type Value } from '../../evaluate/value.ts';
import type { Place } from '../../project/module.ts';

/** `anthropic` serves `betaZodTool` and the output-format helpers, before their clean-up. */
export type ConverterName = 'anthropic' | 'mcp' | 'agent-sdk' | 'ai-sdk' | 'langchain';

/** A zod call, and its name as users write it: `.refine()`, `z.union()`. */
export interface Cause extends Place {
  readonly made: Maker;
}

/** Whether a value is certainly a zod schema. A choice is one if all its candidates are. */
export function isZodSchema(_value: Value): boolean {
  return false;
}

/** The major version of a schema, or of the schemas in a raw shape. */
export function zodVersionOf(_value: Value): 3 | 4 | undefined {
  return undefined;
}

/** Whether a value is a plain object with a zod schema among its values. `{}` is not: it could be anything. */
export function isRawShape(_value: Value): boolean {
  return false;
}

/**
 * The call that keeps a schema from being a zod object: zod 3's `.refine()`, `.transform()`, `.optional()`, a union.
 * Nothing for an object, and for a schema whose kind is not certain.
 */
export function nonObjectCauseOf(_value: Value): Cause | undefined {
  return undefined;
}

/**
 * The JSON Schema that a library makes of a zod schema or raw shape. A part on which the library throws is an unknown
 * value with a `refusal`. Anything that is not zod gives an unknown value. For `mcp` and `agent-sdk`, a schema that is
 * not an object gives `{ type: 'object', properties: {} }`, placed on `nonObjectCauseOf(schema)`.
 */
export function convertZod(schema: Value, _converter: ConverterName): Value {
  return unknown(schema);
}
