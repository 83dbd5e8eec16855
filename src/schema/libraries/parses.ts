// What a parse by any library's schema is given, and what it gives.
import { stateAt, type ExternalValue, type Value } from '../../evaluate/index.ts';
import type { Parse, ParsedShape, ParsedValue } from './library.ts';
import { parsedKeysOf } from './parsed.ts';
import { libraryOf } from './registry.ts';
import { isRawShape } from './zod/index.ts';

/** The parse that a step is, if any. An `await` around it makes no difference. */
export function parseOf(step: ExternalValue): Parse | undefined {
  const schemas = step.args && libraryOf(step)?.schemas;
  if (!schemas) return undefined;
  // Standard Schema: `Input['~standard'].validate(args)`.
  const { parent: callee, args: [argument] = [] } = step;
  const schema = callee?.key === 'validate' && callee.parent?.key === '~standard' ? callee.parent.parent : undefined;
  return schema && argument ? { schema, argument, wrapper: 'value' } : schemas.parseOf(step);
}

/** What a parse does to an object, for an object schema or a raw shape. */
export function parsedShapeOf(schema: Value): ParsedShape | undefined {
  if (schema.kind === 'external') return libraryOf(schema)?.schemas?.parsedShapeOf(schema);
  const shape = schema.kind === 'object' ? stateAt(schema, undefined) : undefined;
  if (shape?.kind !== 'object' || (!isRawShape(shape) && shape.entries.size > 0)) return undefined;
  return { ...parsedKeysOf(shape, parsedValueOf, false), otherKeys: 'stripped', isTransformed: false };
}

export function parsedValueOf(schema: Value): ParsedValue {
  return (schema.kind === 'external' ? libraryOf(schema)?.schemas?.parsedValueOf(schema) : undefined) ?? {};
}
