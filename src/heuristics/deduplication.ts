// Uses of a list that may drop its repeats.
import type { Use } from '../evaluate/index.ts';
import { isCall } from '../syntax/calls.ts';
import { textOf } from '../syntax/module.ts';
import { literalText, nameOf } from '../syntax/nodes.ts';

const DEDUPLICATING_CALL = /uniq|dedup|distinct|keyBy|groupBy|merge/i;
const KEYING_BY_NAME = /\bMap\b|fromEntries|\.(?:set|has)\(|\.name\]\s*(?:\?\?|\|\|)?=/;

/** `uniqBy(tools, 'name')`, `new Map(tools.map(…))`, `tools.filter(…)`. */
export function mayDeduplicate({ kind, node, module }: Use): boolean {
  if (kind === 'escape') {
    const isByName = isCall(node) && node.arguments.some((argument) => literalText(argument) === 'name');
    return isByName || (isCall(node) && DEDUPLICATING_CALL.test(textOf({ node: node.callee, module })));
  }
  if (kind !== 'part') return false;
  // A list that is picked from by position, or by anything but a name, holds variants, of which one is sent.
  if (node.type === 'MemberExpression' && node.computed) return true;
  if (isCall(node) && nameOf(node.callee) === 'find') return !/name/i.test(textOf({ node, module }));
  if (isCall(node) && /^(?:filter|reduce|Set)$/.test(nameOf(node.callee) ?? '')) {
    return !node.arguments.some((argument) => nameOf(argument) === 'Boolean');
  }
  const { parent } = node;
  const outer = isCall(parent) ? parent : node;
  return KEYING_BY_NAME.test(textOf({ node: outer, module }));
}
