// The MCP SDK's `server.tool()` and `server.registerTool()`.
import {
  argumentsOf,
  candidatesOf,
  Entries,
  objectOf,
  Part,
  pathTo,
  slotOf,
  unknown,
  type ProgramPoint,
  type Slot,
  type Value,
} from '../../evaluate/index.ts';
import { isNamedLikeServer } from '../../heuristics/tool-words.ts';
import { isRawShape, isZodSchema } from '../../schema/libraries/zod/index.ts';
import { importedAs } from '../../syntax/imports.ts';
import type { Module, Node } from '../../syntax/module.ts';
import { dottedPath, staticKey, unwrap } from '../../syntax/nodes.ts';
import { callbackOf, misspeltKey } from '../tools.ts';
import type { Reader, Sdk, Tool } from '../types.ts';
import { clientResult } from './client.ts';
import { listHandlers, writtenListings } from './handlers.ts';
import { MCP } from './library.ts';
import { partialDefinitions } from './partial-definitions.ts';
import { serverAt, type Receiver } from './receivers.ts';
import { MCP_PACKAGES } from './releases.ts';
import { asItIs, outputOf } from './output.ts';
import { inputReader, outputReader, servedTool } from './schemas.ts';

/** The method and the server of a call that is spelled like a registration. */
function registrationAt(node: Node): { method: string; server: Node } | undefined {
  const callee = node.type === 'CallExpression' ? unwrap(node.callee) : undefined;
  if (node.type !== 'CallExpression' || callee?.type !== 'MemberExpression') return undefined;
  const method = staticKey(callee);
  if (method !== 'tool' && method !== 'registerTool' && method !== 'registerToolTask') return undefined;
  const last = node.arguments.at(-1);
  const count = node.arguments.length;
  if (method === 'registerToolTask') {
    const tasks = unwrap(callee.object);
    const features = tasks.type === 'MemberExpression' ? unwrap(tasks.object) : undefined;
    const isTasks = features?.type === 'MemberExpression' && dottedPath(tasks).endsWith('experimental.tasks');
    return isTasks ? { method, server: features.object } : undefined;
  }
  const fits = last?.type === 'SpreadElement' || (method === 'tool' ? count >= 2 && count <= 5 : count === 3);
  // Look-alikes take one object that holds the handler.
  return last && fits && unwrap(last).type !== 'ObjectExpression' ? { method, server: callee.object } : undefined;
}

function mayBeString(value: Value): boolean {
  return candidatesOf(value).some(({ value: one }) => one.kind === 'text' || one.kind === 'primitive');
}

function isAnnotations(value: Value): boolean {
  const keys = value.kind === 'object' ? [...value.entries.keys()] : [];
  return keys.length > 0 && keys.every((key) => /^title$|Hint$/.test(key)) && !isRawShape(value);
}

/** Sorts the arguments between the name and the handler of `tool()`: a description, a shape, annotations. */
function positionalFields([first, second, third]: readonly Slot[]): [Slot | undefined, Slot | undefined] {
  if (!first) return [undefined, undefined];
  const schemaIn = (slot: Slot | undefined): Slot | undefined =>
    slot && !isAnnotations(slot.value) ? slot : undefined;
  if (candidatesOf(first.value).some(({ value }) => value.kind === 'object' || isZodSchema(value))) {
    return [undefined, schemaIn(first)];
  }
  // An unknown argument on its own, or before annotations, may be the description or the shape.
  const isDescription = third !== undefined || mayBeString(first.value) || schemaIn(second) !== undefined;
  return [first, isDescription ? schemaIn(second) : slotOf(unknown(first))];
}

/** The arguments of a registration as one object, with the keys of the protocol. */
function definitionAt(at: ProgramPoint, [name, ...rest]: readonly Slot[], isPositional: boolean): Value {
  const entries = new Entries();
  const set = (key: string, slot: Slot | undefined): void => {
    if (slot) entries.map.set(key, { key: slot, slot });
  };
  const last = rest.at(-1) ?? name;
  if (!isPositional && rest[0]) {
    entries.spread(rest[0].value, at);
  } else if (last?.node.type === 'SpreadElement') {
    entries.open = unknown(last);
  } else {
    const [description, schema] = positionalFields(rest.slice(0, -1));
    set('description', description);
    set('inputSchema', schema);
    set(
      'annotations',
      rest.slice(0, -1).find(({ value }) => isAnnotations(value)),
    );
  }
  set('name', name);
  return objectOf(at, entries.map, { open: entries.open, frame: at.frame });
}

/** Whether the arguments bear out a receiver that is only named like a server. Other registries take JSON Schema. */
function fitsSdk(part: Part, { evidence }: Receiver): boolean {
  if (evidence === 'certain') return true;
  const schemas = part.field('inputSchema').present;
  if (schemas.some(({ value }) => isRawShape(value))) return true;
  const isForeign = schemas.some((one) => one.keys.length > 0) || misspeltKey(part, 'inputSchema').length > 0;
  return evidence === 'likely' && !isForeign;
}

/** MCP Apps' `registerAppTool(server, …)` hands its other arguments on to `server.registerTool()`. */
function appRegistrationAt(node: Node, module: Module): { method: string; server: Node } | undefined {
  const [server] = node.type === 'CallExpression' && node.arguments.length === 4 ? node.arguments : [];
  const callee = server && node.type === 'CallExpression' ? importedAs(node.callee, module) : undefined;
  const isIt = callee?.name === 'registerAppTool' && callee.specifier === '@modelcontextprotocol/ext-apps/server';
  return server && isIt ? { method: 'registerTool', server } : undefined;
}

const registrations: Reader = {
  on: ['CallExpression'],
  sites: (node, module) => ((registrationAt(node) ?? appRegistrationAt(node, module)) ? node : undefined),
  read(at): Tool[] {
    const { node, frame } = at;
    const app = appRegistrationAt(node, at.module);
    const call = app ?? registrationAt(node);
    const receiver = call && serverAt(frame.at(call.server), call.method);
    const when = receiver && pathTo(at);
    if (!when || node.type !== 'CallExpression') return [];
    const { release, evidence } = receiver;
    const traits = { kindOf: evidence === 'certain' ? asItIs : undefined, needsObjects: release?.generation === 1 };
    const isPositional = call.method === 'tool';
    const args = argumentsOf(node, frame).slice(app ? 1 : 0);
    const definition = definitionAt(at, args, isPositional);
    const last = call.method === 'registerToolTask' ? undefined : args.at(-1);
    return Part.of(definition, undefined, undefined, at)
      .filter((part) => fitsSdk(part, receiver))
      .map((part) =>
        servedTool(part, MCP, inputReader({ release, isPositional }), {
          destination: 'claude',
          callback: last && { function: last, parser: callbackOf(part, 'inputSchema')?.function },
          output: outputOf(part, outputReader(release), traits),
          registration: { ...receiver.server, at, when },
          misuses: misspeltKey(part, 'inputSchema', 'The MCP SDK ignores this key, so the tool has no parameters.'),
        }),
      );
  },
};

export const mcp: Sdk = {
  marker: /\.\s*(?:tool|registerTool(?:Task)?)\s*[(<]|registerAppTool|ListToolsRequestSchema|tools\/list/,
  defines: MCP_PACKAGES,
  packages: MCP_PACKAGES,
  classes: ['McpServer', 'Client'],
  readers: [registrations, listHandlers, writtenListings, partialDefinitions],
  onlyReads(call) {
    const server = registrationAt(call)?.server;
    return server !== undefined && isNamedLikeServer(server);
  },
  resultOf: clientResult,
};
