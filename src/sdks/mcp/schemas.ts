// What an MCP server publishes for the schema that it is given.
import {
  Entries,
  Field,
  mapChoice,
  objectOf,
  Part,
  primitive,
  slotOf,
  unknown,
  type Entry,
  type Value,
} from '../../evaluate/index.ts';
import { convertSchema } from '../../schema/libraries/index.ts';
import { isRawShape, nonObjectCauseOf } from '../../schema/libraries/zod/index.ts';
import type { Library, Tool } from '../types.ts';
import { once } from '../../util/once.ts';
import { readWith, type Reading, type SchemaReader } from './output.ts';
import { misusesOfOutputSchema, misusesOfSchema, type SchemaUse } from './misuses.ts';
import { MCP_PACKAGES, type Release } from './releases.ts';

/** Reads an object with the keys `name`, `description` and `inputSchema` as the tool that a server makes of it. */
export function servedTool(part: Part, library: Library, reader: SchemaReader, extra: Partial<Tool> = {}): Tool {
  // Most tools that a file only calls into are never looked at.
  const read = once(() => readSchema(part, reader));
  return {
    kind: 'tool',
    library,
    part,
    name: part.field('name'),
    isSentAsIs: false,
    schemaKey: 'inputSchema',
    ...extra,
    get description() {
      return part.field('description');
    },
    get schema() {
      return read().schema;
    },
    get misuses() {
      return [...(extra.misuses ?? []), ...read().misuses];
    },
  };
}

function readSchema(part: Part, reader: SchemaReader): Reading {
  const given = part.field('inputSchema');
  if (given.all.length > 0) return readWith(reader, given.all);
  const schema = given.isAbsent ? noParameters(part.value) : unknown(part.value);
  return { schema: new Field(Part.of(schema, part)), misuses: [] };
}

/** How the SDK reads an input schema. */
export function inputReader(use: SchemaUse): SchemaReader {
  return { misusesOf: (given) => misusesOfSchema(given, use), convert: (given) => published(given, use.release) };
}

/** How the SDK reads an output schema. */
export function outputReader(release: Release | undefined): SchemaReader {
  return {
    misusesOf: (given) => (release ? misusesOfOutputSchema(given, release) : []),
    convert({ value }) {
      if (release?.generation === 1) return convertSchema(value, 'mcp-output');
      return release ? (wrappedJsonSchema(value) ?? convertSchema(value, 'mcp-2-output')) : unknown(value);
    },
  };
}

export function noParameters(place: Value): Value {
  const generatedBy = { library: 'MCP SDK', call: 'a tool without a schema' };
  const fields = { type: primitive(place, 'object', generatedBy), properties: objectOf(place, [], { generatedBy }) };
  return objectOf(place, Object.entries(fields), { generatedBy });
}

function published(given: Part, release: Release | undefined): Value {
  const { value } = given;
  if (given.is(undefined)) return noParameters(value);
  if (!release || isOpaqueShape(given)) return outlineOf(given);
  if (release.generation === 2) {
    return mapChoice(wrappedJsonSchema(value) ?? convertSchema(value, 'mcp-2'), withObjectType);
  }
  // One minor version converts such a schema in full, and the others leave nothing of it.
  return nonObjectCauseOf(value) ? unknown(value) : convertSchema(value, 'mcp');
}

/** Whether an object is a raw shape of schemas that cannot be followed, such as those of another package. */
export function isOpaqueShape(given: Part): boolean {
  const { keys } = given;
  const isOpaque = (key: string): boolean => !key.startsWith('~') && given.field(key).all.every((one) => one.isOpaque);
  return keys.length > 0 && !isRawShape(given.value) && keys.every(isOpaque);
}

/** The argument of the second generation's `fromJsonSchema()`. */
function wrappedJsonSchema(value: Value): Value | undefined {
  const isWrapper =
    value.kind === 'external' && MCP_PACKAGES.test(value.source) && value.parent?.key === 'fromJsonSchema';
  return isWrapper ? value.args?.[0]?.value : undefined;
}

/** The second generation supplies a missing `type`. */
function withObjectType(schema: Value): Value {
  if (schema.kind !== 'object' || schema.entries.has('type')) return schema;
  const entries = new Entries(schema);
  const type = primitive(schema, 'object', schema.generatedBy ?? { library: 'MCP SDK', call: 'fromJsonSchema()' });
  entries.map.set('type', { key: schema, slot: slotOf(type) });
  return objectOf(schema, entries.map, { open: entries.open, generatedBy: schema.generatedBy, frame: schema.frame });
}

/** What every converter makes of a zod object or raw shape: the names of its parameters. */
export function outlineOf(given: Part): Value {
  const { value } = given;
  if (given.isObject && (given.keys.length === 0 || isRawShape(value) || isOpaqueShape(given))) {
    return outlineWith(value);
  }
  if (nonObjectCauseOf(value)) return unknown(value);
  return mapChoice(convertSchema(value, 'mcp'), (schema) => {
    const properties = schema.kind === 'object' ? schema.entries.get('properties') : undefined;
    return properties && mapChoice(properties.slot.value, outlineWith);
  });
}

function outlineWith(shape: Value): Value {
  if (shape.kind !== 'object') return unknown(shape);
  const generatedBy = { library: 'zod', call: 'z.object()' };
  const properties = objectOf(shape, [...shape.entries].map(withoutValue), { generatedBy, open: shape.open });
  const fields = { type: primitive(shape, 'object', generatedBy), properties };
  return objectOf(shape, Object.entries(fields), { generatedBy, open: unknown(shape) });
}

function withoutValue([name, entry]: [string, Entry]): [string, Entry] {
  return [name, { ...entry, slot: slotOf(unknown(entry.slot, 'its converter is not known')) }];
}
