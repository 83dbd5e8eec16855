// The tools that an extension of the pi coding agent registers: `pi.registerTool({ name, description, parameters })`.
import {
  evaluate,
  objectOf,
  primitive,
  unknownFrom,
  type Part,
  type ProgramPoint,
  type Value,
} from '../evaluate/index.ts';
import { COMBINATORS } from '../schema/keywords.ts';
import { receiverOf } from '../syntax/calls.ts';
import { argumentParts } from './requests.ts';
import { toolOf } from './tools.ts';
import { calleeNameOf, derivedFrom, entryAt, mapEntry } from './translate.ts';
import type { Library, Misuse, Reader, Sdk, Tool } from './types.ts';

const PACKAGES = /^@(?:earendil-works|mariozechner)\/pi-coding-agent$/;
const PI: Library = { name: 'pi', addsOwnTools: true, failure: 'the request fails when sent to Claude' };

/** Of a schema's root, its provider for Anthropic keeps at most what these keys hold. */
const KEPT_KEYS = ['properties', 'required', 'additionalProperties', '$schema', '$defs', 'definitions'];

function sentSchema({ value, isObject }: Part, at: ProgramPoint): Value {
  if (!isObject) return unknownFrom(value, value);
  const generatedBy = value.generatedBy ?? { library: 'pi', call: 'registerTool()' };
  const kept = KEPT_KEYS.map((key) => [key, entryAt(value, at, key)] as const);
  return objectOf(value, [['type', primitive(value, 'object', generatedBy)], ...kept], {
    generatedBy: value.generatedBy,
  });
}

function lostBranchesOf(schema: Part): Misuse[] {
  const keyword = schema.field('properties').isAbsent ? COMBINATORS.find((one) => schema.has(one)) : undefined;
  if (keyword === undefined) return [];
  const problem = `pi leaves out the \`${keyword}\` at its root, so Claude gets no parameters. Make the root one plain object, with any alternatives under a property.`;
  return schema
    .field(keyword)
    .present.map((at) => ({ at, ...(!at.value.generatedBy && { on: 'key' }), kind: 'root', problem }));
}

function toolIn(given: Part, at: ProgramPoint): Tool {
  const part = derivedFrom(given, {
    name: entryAt(given.value, at, 'name'),
    description: entryAt(given.value, at, 'description'),
    input_schema: mapEntry(entryAt(given.value, at, 'parameters'), at, (schema) => sentSchema(schema, at)),
  });
  const misuses = given.field('parameters').present.flatMap(lostBranchesOf);
  return Object.assign(toolOf(part, PI, false), { destination: 'claude', misuses } as const);
}

const REGISTERING = /^registerTool$/;

const registrations: Reader = {
  on: ['CallExpression'],
  sites: (node, { text }) => (receiverOf(node, REGISTERING) && text.includes('/pi-coding-agent') ? node : undefined),
  read(at) {
    const receiver = receiverOf(at.node, REGISTERING);
    const host = receiver && evaluate(receiver, at.frame);
    if (host?.kind !== 'external' || !PACKAGES.test(host.source)) return [];
    return argumentParts(at, 0).flatMap((given) => (given.isObject ? toolIn(given, at) : []));
  },
};

export const pi: Sdk = {
  marker: /\.\s*registerTool\s*[(<]/,
  packages: PACKAGES,
  classes: ['ExtensionAPI'],
  readers: [registrations],
  resultOf: (step) => (calleeNameOf(step) === 'defineTool' ? step.args?.[0]?.value : undefined),
};
