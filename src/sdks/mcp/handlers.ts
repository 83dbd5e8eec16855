// The handlers of `tools/list`, whose entries a server publishes as they are.
import {
  argumentsOf,
  evaluate,
  mapChoice,
  memberFrame,
  Part,
  resultOf,
  unknown,
  unknownFrom,
  type ProgramPoint,
} from '../../evaluate/index.ts';
import { receiverOf } from '../../syntax/calls.ts';
import { importedAs } from '../../syntax/imports.ts';
import type { Module, Node } from '../../syntax/module.ts';
import { isFunction, literalText, nameOf, propertyNamed, staticKey, unwrap, withWrappers } from '../../syntax/nodes.ts';
import { partsAt } from '../shapes.ts';
import { listOf, misspeltKey, toolOf } from '../tools.ts';
import type { Misuse, Reader, Tool, ToolList } from '../types.ts';
import { MCP } from './library.ts';
import { serverAt } from './receivers.ts';

function namesListing(request: Node, module: Module): boolean {
  const name = importedAs(request, module)?.name ?? nameOf(request);
  return name === 'ListToolsRequestSchema' || literalText(request) === 'tools/list';
}

const REFUSED = 'A client refuses a tool list in which a tool has no `inputSchema`.';

function misusesOfEntry(entry: Part): Misuse[] {
  const schema = entry.field('inputSchema');
  if (schema.isAbsent) {
    const misspelt = misspeltKey(entry, 'inputSchema', REFUSED);
    const problem = `${REFUSED} Without parameters, write \`{ type: "object" }\`.`;
    return misspelt.length > 0 ? misspelt : [{ at: entry.field('name').only ?? entry, kind: 'definition', problem }];
  }
  const problem = 'It only wraps one, and is published as it is. Publish its `jsonSchema` property.';
  return schema.present
    .filter((one) => one.has('jsonSchema') && one.field('type').isAbsent)
    .map((at) => ({ at, on: 'key', kind: 'root', problem }));
}

function entryOf(item: Part): Tool | undefined {
  return item.isObject
    ? Object.assign(toolOf(item, MCP, false, 'inputSchema'), { misuses: misusesOfEntry(item) })
    : undefined;
}

function listingOf(list: Part): ToolList {
  return { ...listOf(list, entryOf, 'inputSchema'), destination: 'claude' };
}

/** Matches text in a file whose handler may stand in for the one that `McpServer` has of its own. */
export const REPLACED_LISTING = /\.server\s*\.\s*setRequestHandler/;

/** `server.server.setRequestHandler(…)`, where the first `server` is an `McpServer`. */
function isOnMcpServer({ node, frame }: ProgramPoint): boolean {
  const receiver = receiverOf(node, /./);
  const inner = receiver && unwrap(receiver);
  if (inner?.type !== 'MemberExpression' || nameOf(inner) !== 'server') return false;
  return serverAt(frame.at(inner.object), 'registerTool')?.evidence === 'certain';
}

export const listHandlers: Reader = {
  on: ['CallExpression'],
  sites(node, module) {
    const request = node.type === 'CallExpression' && nameOf(node.callee) === 'setRequestHandler' && node.arguments[0];
    return request && namesListing(request, module) ? node : undefined;
  },
  read(at) {
    const handler = at.node.type === 'CallExpression' ? argumentsOf(at.node, at.frame)[1] : undefined;
    if (!handler) return [];
    const bound = receiverOf(unwrap(handler.node), /^bind$/);
    const result = mapChoice(bound ? evaluate(bound, at.frame) : handler.value, (one) =>
      one.kind === 'function' ? resultOf(memberFrame(one.node, one.closure, at.frame)) : unknown(one),
    );
    const results = Part.of(result, undefined, { key: handler, slot: handler });
    const lists = results.flatMap((part) =>
      part.isObject ? part.field('tools').all : Part.of(unknownFrom(part.value, at), part),
    );
    return lists.map((list) => ({ ...listingOf(list), replacesListing: isOnMcpServer(at) }));
  },
};

/** Whether a node is in the `case` or the `if` that answers `tools/list`. */
function answersListing(node: Node): boolean {
  for (let inner = node; inner.parent && !isFunction(inner); inner = inner.parent) {
    const outer = inner.parent;
    if (outer.type === 'SwitchCase') return outer.test !== null && literalText(outer.test) === 'tools/list';
    const test = outer.type === 'IfStatement' && outer.consequent === inner ? outer.test : undefined;
    const isEquality = test?.type === 'BinaryExpression' && test.operator.startsWith('==');
    if (isEquality && literalText(test.right) === 'tools/list') return true;
  }
  return false;
}

/** The `result` of a server that speaks JSON-RPC without the SDK. */
export const writtenListings: Reader = {
  on: ['ObjectExpression'],
  sites(node) {
    if (node.type !== 'ObjectExpression' || !propertyNamed(node, 'tools')) return undefined;
    const { parent } = withWrappers(node);
    const key = parent?.type === 'AssignmentExpression' ? nameOf(parent.left) : parent && staticKey(parent);
    return key === 'result' && answersListing(node) ? node : undefined;
  },
  read: (at) =>
    partsAt(at)
      .flatMap((part) => part.field('tools').present)
      .map(listingOf),
};
