// Home-made definitions that list their parameters: `{ name, description, parameters: [{ name, type }], handler }`.
// It is not known what converts them, so only the names count.
import { objectOf, primitive, slotOf, unknown, type Entry, type Part, type Value } from '../evaluate/index.ts';
import { HANDLER_KEYS } from '../heuristics/handler-keys.ts';
import { isCalledTool } from '../heuristics/tool-words.ts';
import { isCall } from '../syntax/calls.ts';
import type { Node } from '../syntax/module.ts';
import { propertyNamed, unwrap, withWrappers } from '../syntax/nodes.ts';
import { MCP } from './mcp/library.ts';
import { servesMcp } from './mcp/partial-definitions.ts';
import { partsAt } from './shapes.ts';
import { callbackOf, toolOf } from './tools.ts';
import { derivedFrom, entryAt } from './translate.ts';
import type { Reader, Sdk } from './types.ts';

/** The object schema that such a list stands for. Undefined if an item is not a parameter with a known name. */
export function outlineOfList(list: Part): Value | undefined {
  const { value } = list;
  const entries = list.items.flatMap((item): [string, Entry][] => {
    const name = item.has('type') ? item.field('name').only : undefined;
    const slot = slotOf(unknown(item.value, 'its converter is not known'));
    return name?.string === undefined ? [] : [[name.string, { key: name.value, slot }]];
  });
  if (!list.isList || entries.length < list.items.length) return undefined;
  const generatedBy = { library: 'the project', call: 'a list of parameters' };
  const fields = {
    type: primitive(value, 'object', generatedBy),
    properties: objectOf(value, entries, { generatedBy }),
  };
  return objectOf(value, Object.entries(fields), { generatedBy, open: unknown(value) });
}

function isDefinition(node: Node): boolean {
  if (node.type !== 'ObjectExpression' || isCall(withWrappers(node).parent)) return false;
  const list = propertyNamed(node, 'parameters');
  const has = (key: string): boolean => propertyNamed(node, key) !== undefined;
  return (
    !!list &&
    unwrap(list.value).type === 'ArrayExpression' &&
    has('name') &&
    has('description') &&
    HANDLER_KEYS.some(has)
  );
}

const definitions: Reader = {
  on: ['ObjectExpression'],
  sites: (node, module) => (isDefinition(node) && isCalledTool({ node, module }) ? node : undefined),
  read: (at) =>
    (servesMcp(at) ? partsAt(at) : []).flatMap((given) => {
      const list = given.field('parameters').likely;
      const inputSchema = list && outlineOfList(list);
      const run = callbackOf(given, HANDLER_KEYS.find((key) => given.has(key)) ?? '');
      if (!inputSchema || !run) return [];
      const own = (key: string): Entry | undefined => entryAt(given.value, at, key);
      const part = derivedFrom(given, { name: own('name'), description: own('description'), inputSchema });
      return Object.assign(toolOf(part, MCP, false, 'inputSchema'), {
        isPartial: true,
        callback: { ...run, isPresumed: true },
      });
    }),
};

export const listedParameters: Sdk = { hint: /\bparameters\s*:\s*\[/, readers: [definitions] };
