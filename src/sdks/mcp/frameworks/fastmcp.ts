// FastMCP's `addTool()` and `addTools()`.
import {
  isString,
  itemsUnder,
  mapChoice,
  objectOf,
  pathOf,
  primitive,
  Slot,
  stringOf,
  unknown,
  type Entry,
  type Part,
  type ProgramPoint,
  type SingleValue,
  type Value,
} from '../../../evaluate/index.ts';
import { mayRemoveTools } from '../../../heuristics/source-text.ts';
import { commonTo } from '../../../schema/libraries/common.ts';
import { convertSchema } from '../../../schema/libraries/index.ts';
import { isZodSchema } from '../../../schema/libraries/zod/index.ts';
import { receiverOf } from '../../../syntax/calls.ts';
import { nameOf } from '../../../syntax/nodes.ts';
import { argumentParts } from '../../requests.ts';
import { callbackOf, misspeltKey } from '../../tools.ts';
import type { Library, Misuse, Reader, Returned, Sdk, ServerIdentity, Tool } from '../../types.ts';
import { MCP } from '../library.ts';
import { outputOf, rootMisusesOf, type SchemaReader } from '../output.ts';
import { identify, receiversAt } from '../receivers.ts';
import { noParameters, servedTool } from '../schemas.ts';
import {
  hasOutputSchema,
  hasRelease,
  isJsonSchema,
  rawShapeMisuses,
  registrationOn,
  withProtocolKeys,
} from './definition.ts';

const PACKAGE = 'fastmcp';
const ADDS = /^addTools?$/;

const FAST_MCP: Library = { ...MCP, name: PACKAGE, onDuplicate: 'only one of them can be called' };

/** A receiver that cannot be followed counts in a project that depends on FastMCP. */
function serverAt(at: ProgramPoint): ServerIdentity | undefined {
  const { evaluation } = at.frame;
  const candidates = receiversAt(at);
  const isServer = (one: SingleValue): boolean =>
    one.kind === 'external' && one.source === PACKAGE && pathOf(one) === 'FastMCP()';
  const mayBeServer = (one: SingleValue): boolean =>
    one.kind === 'unknown' || (one.kind === 'object' && one.open !== undefined && !one.entries.has('addTool'));
  const isUsed = (): boolean =>
    /["']fastmcp["']/.test(at.module.text) || evaluation.project.dependsOn(PACKAGE, at.module);
  const fits = candidates.length > 0 && candidates.every((one) => isServer(one) || (mayBeServer(one) && isUsed()));
  return fits ? identify(at, candidates) : undefined;
}

/** `xsschema` converts for FastMCP. From 0.4 on it asks the schema itself, which zod can answer from 4.2 on. */
function converted({ value }: Part, at: ProgramPoint): Value {
  if (value.kind === 'external' && value.source === PACKAGE && value.parent?.key === 'jsonSchemaAdapter') {
    return value.args?.[0]?.value ?? value;
  }
  const [older, newer] = [convertSchema(value, 'fastmcp-3'), convertSchema(value, 'fastmcp')];
  const asksSchema = hasRelease(PACKAGE, '4.0.0', at) === true || hasRelease('xsschema', '0.4.0', at);
  if (!asksSchema && hasRelease('xsschema', '0.4.0', at) === false) return older;
  return asksSchema && (!isZodSchema(value) || hasRelease('zod', '4.2.0', at)) ? newer : commonTo(older, newer);
}

/** It closes the root, and each object that is reached through `properties` alone. */
function closed(schema: Value): Value {
  return mapChoice(schema, (one) => {
    if (one.kind !== 'object' || stringOf(one.entries.get('type')?.slot.value) !== 'object') return one;
    const later = (entry: Entry, change: (value: Value) => Value): Entry => ({
      ...entry,
      slot: new Slot(entry.slot, () => change(entry.slot.value)),
    });
    const closeEach = (map: Value): Value =>
      map.kind === 'object'
        ? { ...map, entries: new Map(Array.from(map.entries, ([name, entry]) => [name, later(entry, closed)])) }
        : map;
    const properties = one.entries.get('properties');
    const generatedBy = one.generatedBy ?? { library: 'FastMCP', call: 'addTool()' };
    const added = objectOf(one, [
      ['properties', properties && later(properties, closeEach)],
      ['additionalProperties', primitive(one, false, generatedBy)],
    ]);
    return { ...one, entries: new Map([...one.entries, ...added.entries]) };
  });
}

function misusesOf(given: Part): Misuse[] {
  const problem =
    'FastMCP fails on plain JSON Schema. Write it in zod, or in version 4 wrap it in `jsonSchemaAdapter()`.';
  return isJsonSchema(given)
    ? [{ at: given, on: 'key', kind: 'definition', problem }]
    : rawShapeMisuses(given, 'FastMCP');
}

function kindOf(returned: Part, definition: Part): Returned | undefined {
  if (isString(returned) || returned.is(undefined) || returned.is(null)) return 'text';
  const hasSchema = hasOutputSchema(definition);
  if (hasSchema === undefined || returned.isOpaque) return undefined;
  if (!returned.isObject) return hasSchema && returned.isList ? undefined : 'refused';
  // With an output schema, what is no valid result is data, which may have a `content` of its own.
  if (hasSchema && returned.has('content')) {
    const isText = (block: Part): boolean => block.field('type').only?.is('text') === true;
    return returned.has('structuredContent') || itemsUnder(returned, 'content').some(isText) ? 'result' : undefined;
  }
  if (!returned.isClosed) return returned.has('content') && !returned.has('type') ? 'result' : undefined;
  if (hasSchema) return 'data';
  if (returned.has('type')) return returned.has('content') ? undefined : 'block';
  return returned.has('content') ? 'result' : 'refused';
}

function toolOf(given: Part, server: ServerIdentity, at: ProgramPoint): Tool {
  const mayBeIgnored = given.has('outputSchema') && !hasRelease(PACKAGE, '3.35.0', at);
  const part = withProtocolKeys(given, at, mayBeIgnored ? { outputSchema: unknown(given.value) } : {});
  const input: SchemaReader = {
    misusesOf,
    convert(one) {
      if (one.is(undefined)) return noParameters(one.value);
      return hasRelease(PACKAGE, '4.3.0', at) ? closed(converted(one, at)) : converted(one, at);
    },
  };
  const output: SchemaReader = {
    misusesOf: (one) => [...misusesOf(one), ...rootMisusesOf(one, converted(one, at))],
    convert: (one) => converted(one, at),
  };
  return servedTool(part, FAST_MCP, input, {
    destination: 'claude',
    callback: callbackOf(given, 'execute', 'parameters'),
    output: outputOf(part, output, { kindOf: (returned) => kindOf(returned, part), needsObjects: true, parses: true }),
    registration: mayRemoveTools(at.module) ? undefined : registrationOn(server, at),
    misuses: misspeltKey(given, 'parameters', 'FastMCP ignores this key, so the tool has no parameters.'),
  });
}

const additions: Reader = {
  on: ['CallExpression'],
  sites: (node) => (receiverOf(node, ADDS) ? node : undefined),
  read(at) {
    const { node, frame } = at;
    const receiver = receiverOf(node, ADDS);
    const server = receiver && serverAt(frame.at(receiver));
    if (!server || node.type !== 'CallExpression') return [];
    const given = argumentParts(at, 0).flatMap((one) => (nameOf(node.callee) === 'addTools' ? one.items : one));
    for (const { value } of given) frame.evaluation.want(value);
    return given.filter((one) => one.has('name') && one.has('execute')).map((one) => toolOf(one, server, at));
  },
};

export const fastMcp: Sdk = {
  marker: /\.\s*addTools?\s*[(<]/,
  packages: /^fastmcp$/,
  classes: ['FastMCP'],
  readers: [additions],
  onlyReads: (call) => receiverOf(call, ADDS) !== undefined,
};
