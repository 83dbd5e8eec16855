// What an MCP server publishes of a tool's output, and what it does with the values that the handler returns.
import { Field, isData, Part, unknown, type Value } from '../../evaluate/index.ts';
import { once } from '../../util/once.ts';
import type { Misuse, Output, Returned } from '../types.ts';

/** How one library reads a schema that it is given. */
export interface SchemaReader {
  misusesOf(given: Part): Misuse[];
  convert(given: Part): Value;
}

export interface Reading {
  readonly schema: Field;
  readonly misuses: readonly Misuse[];
}

export const NO_SCHEMA: Reading = { schema: new Field([]), misuses: [] };

/** The JSON Schema that a library makes of each candidate. That of one which it cannot take is unknown. */
export function readWith(reader: SchemaReader, given: readonly Part[]): Reading {
  const misuses: Misuse[] = [];
  const schemas = given.flatMap((one) => {
    const own = reader.misusesOf(one);
    misuses.push(...own);
    return Part.of(own.length > 0 ? unknown(one.value) : reader.convert(one), one);
  });
  return { schema: new Field(schemas), misuses };
}

/** The output of a definition that may have an `outputSchema`. */
export function outputOf(definition: Part, reader: SchemaReader, traits: Omit<Output, 'read'>): Output {
  return { ...traits, read: once(() => readWith(reader, definition.field('outputSchema').present)) };
}

/** The SDK sends what a handler returns as it is. */
export function asItIs({ isObject, isOpaque }: Part): Returned | undefined {
  if (isOpaque) return undefined;
  return isObject ? 'result' : 'refused';
}

/** The protocol's older versions want an object. */
export function rootMisusesOf(given: Part, published: Value): Misuse[] {
  const problem = 'A client of this version refuses the whole list unless it has `type: "object"`. Make it an object.';
  return (published === given.value ? [given] : Part.of(published, given)).flatMap((schema): Misuse[] => {
    const type = schema.field('type');
    if (schema.isObject && type.isAbsent) return [{ at: given, on: 'key', kind: 'root', problem }];
    return type.present.filter((one) => isData(one) && !one.is('object')).map((at) => ({ at, kind: 'root', problem }));
  });
}
