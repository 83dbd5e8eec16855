// The handlers of `tools/list`, whose entries a server publishes as they are.
import {
  argumentsOf,
  callableOf,
  framesOfCall,
  mapChoice,
  memberFrame,
  Part,
  resultOf,
  unknown,
  unknownFrom,
  type ProgramPoint,
} from '../../evaluate/index.ts';
import { isEquality } from '../../syntax/access-paths.ts';
import { receiverOf } from '../../syntax/calls.ts';
import { importedAs } from '../../syntax/imports.ts';
import { isLoop } from '../../syntax/jumps.ts';
import type { Module, Node } from '../../syntax/module.ts';
import { isFunction, literalText, nameOf, propertyNamed, staticKey, unwrap, withWrappers } from '../../syntax/nodes.ts';
import { walk } from '../../syntax/walk.ts';
import { partsAt } from '../shapes.ts';
import { listOf, misspeltKey, toolOf } from '../tools.ts';
import type { Misuse, Reader, ServerIdentity, Tool, ToolList } from '../types.ts';
import { outputOf, rootMisusesOf, type SchemaReader } from './output.ts';
import { MCP } from './library.ts';
import { serverAt } from './receivers.ts';

/** The handler that `setRequestHandler` sets for a method, which is named by its schema or as a string. */
export function handlerOfMethod(call: Node, module: Module, schema: string, method: string): Node | undefined {
  const isSetter = call.type === 'CallExpression' && nameOf(call.callee) === 'setRequestHandler';
  const [request, handler] = isSetter ? call.arguments : [];
  const name = request && (importedAs(request, module)?.name ?? nameOf(request));
  return request && (name === schema || literalText(request) === method) ? handler : undefined;
}

/** Of a `setRequestHandler` call. The first generation names a method by its schema, and the second by a string. */
export function isOfFirstGeneration(call: Node): boolean {
  return call.type === 'CallExpression' && call.arguments.some((one, index) => index === 0 && !literalText(one));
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

function entryOf(item: Part, needsObjects: boolean): Tool | undefined {
  if (!item.isObject) return undefined;
  const reader: SchemaReader = {
    misusesOf: (given) => (needsObjects ? rootMisusesOf(given, given.value) : []),
    convert: ({ value }) => value,
  };
  return Object.assign(toolOf(item, MCP, false, 'inputSchema'), {
    misuses: misusesOfEntry(item),
    output: outputOf(item, reader, { needsObjects }),
  });
}

function listingOf(list: Part, needsObjects = false): ToolList {
  return { ...listOf(list, (item) => entryOf(item, needsObjects), 'inputSchema'), destination: 'claude' };
}

/** Matches text in a file whose handler may stand in for the one that `McpServer` has of its own. */
export const REPLACED_LISTING = /\.server\s*\.\s*setRequestHandler/;

/** Matches text in a file that may put its own code between the handlers of an `McpServer` and the client. */
export const INTERCEPTED_RESULTS = new RegExp(
  [
    // `server.registerTool = wrapping(…)`, or the `key === 'registerTool'` of a proxy.
    /(?<!\bthis)\.(?:tool|registerTool|addTool|executeToolHandler)\s*=[^=]|===?\s*["']registerTool["']/,
    // In `this.server.setRequestHandler(…)` there is no `McpServer`, unless `this` is one.
    /(?<!\bthis)\.server\s*\.\s*setRequestHandler\(\s*(?:CallTool|["']tools\/call)|extends\s+McpServer\b/,
  ]
    .map(({ source }) => source)
    .join('|'),
);

/** `server.server.setRequestHandler(…)`, where the first `server` is an `McpServer`. */
function mcpServerOf({ node, frame }: ProgramPoint): ServerIdentity | undefined {
  const receiver = receiverOf(node, /./);
  const inner = receiver && unwrap(receiver);
  if (inner?.type !== 'MemberExpression' || nameOf(inner) !== 'server') return undefined;
  const outer = serverAt(frame.at(inner.object), 'registerTool');
  return outer?.evidence === 'certain' ? outer.server : undefined;
}

export const listHandlers: Reader = {
  on: ['CallExpression'],
  sites: (node, module) => handlerOfMethod(node, module, 'ListToolsRequestSchema', 'tools/list') && node,
  read(at) {
    const handler = at.node.type === 'CallExpression' ? argumentsOf(at.node, at.frame)[1] : undefined;
    if (!handler) return [];
    const result = mapChoice(handler.value, (one) => {
      const callable = callableOf(one);
      return callable ? resultOf(memberFrame(callable.target.node, callable.target.closure, at.frame)) : unknown(one);
    });
    const results = Part.of(result, undefined, { key: handler, slot: handler });
    const lists = results.flatMap((part) =>
      part.isObject ? part.field('tools').all : Part.of(unknownFrom(part.value, at), part),
    );
    return lists.map((list) => ({
      ...listingOf(list, isOfFirstGeneration(at.node)),
      replacesListing: mcpServerOf(at),
    }));
  },
};

/** The `case` or the branch of an `if` that a label leads to. */
function branchOf(label: Node): Node | undefined {
  const { parent } = label;
  if (parent?.type === 'SwitchCase') return parent;
  const choice = isEquality(parent) && parent.operator.startsWith('=') ? parent.parent : undefined;
  return choice?.type === 'IfStatement' ? choice.consequent : undefined;
}

/** How many of the project's functions may stand between that branch and the literal. */
const MOST_CALLS = 2;

/** The literals with `tools` that some code writes, itself or in the functions that it calls. */
function listingsIn(code: ProgramPoint, calls = MOST_CALLS): ToolList[] {
  const { module, frame } = code;
  const lists: ToolList[] = [];
  walk(code.node, module, (node) => {
    if (node !== code.node && (isFunction(node) || isLoop(node))) return false;
    if (node.type === 'ObjectExpression' && propertyNamed(node, 'tools')) {
      const { parent } = withWrappers(node);
      const key = parent?.type === 'AssignmentExpression' ? nameOf(parent.left) : parent && staticKey(parent);
      const found = partsAt(frame.at(node)).flatMap((part) =>
        part.field('tools').present.map((list) => listingOf(list)),
      );
      lists.push(...found.filter(({ tools }) => key === 'result' || tools.length > 0));
      return false;
    }
    const callees = node.type === 'CallExpression' && calls > 0 ? framesOfCall(node, frame) : [];
    lists.push(...callees.flatMap((callee) => listingsIn(callee.at(callee.scope), calls - 1)));
    return true;
  });
  return lists;
}

/** The answer of a server that speaks JSON-RPC without the SDK. */
export const writtenListings: Reader = {
  on: ['Literal'],
  sites: (node) => (literalText(node) === 'tools/list' ? branchOf(node) : undefined),
  read: (at) => listingsIn(at),
};
