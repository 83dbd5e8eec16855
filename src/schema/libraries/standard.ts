import { unknownFrom, type ExternalValue, type Value } from '../../evaluate/index.ts';
import { majorVersionAt } from './arguments.ts';
import { closeObjects } from './close-objects.ts';
import type { Converter, Target } from './converters.ts';

/**
 * What an SDK makes of a schema through `~standard.jsonSchema`, given the conversion behind that. It is unknown for an
 * SDK that reads only zod.
 */
export function asStandardJsonSchema(
  schema: ExternalValue,
  { standard, target, io, closesObjects }: Converter,
  convert: (target: Target, io: Converter['io']) => Value,
): Value {
  const [name, first = 0] = standard?.since ?? [];
  const major = name === undefined ? undefined : majorVersionAt(schema, name);
  if (!standard || (major ?? first) < first) return unknownFrom(schema, schema);
  const converted = convert(standard.target ?? target, io);
  return closesObjects ? closeObjects(converted) : converted;
}
