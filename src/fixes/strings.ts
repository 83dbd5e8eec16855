import type { Part } from '../evaluate/index.ts';
import type { Module, Node } from '../syntax/module.ts';
import { literalText } from '../syntax/nodes.ts';
import { walk } from '../syntax/walk.ts';
import type { Edit } from './edit.ts';

/** Makes text safe to stand between a pair of quotes or backticks. */
export function escapeFor(quote: string, text: string): string {
  const escaped = JSON.stringify(text)
    .slice(1, -1)
    .replaceAll(/\\./g, (pair) => (pair === '\\"' ? '"' : pair))
    .replaceAll(quote, `\\${quote}`);
  return quote === '`' ? escaped.replaceAll('${', '\\${') : escaped;
}

const quotes = new WeakMap<Node, string>();

/** The quote of the first string in a node, or else in the nearest node around it that has one. */
function quoteNear(near: Node, module: Module): string {
  let quote = quotes.get(near);
  walk(near, module, (node) => {
    if (node.type === 'Literal' && typeof node.value === 'string') quote ??= module.text[node.range[0]];
    return !quote;
  });
  quote ??= near.parent ? quoteNear(near.parent, module) : "'";
  quotes.set(near, quote);
  return quote;
}

/** A string literal in the quotes that the code around a node uses. */
export function quoted(text: string, near: Node, module: Module): string {
  const quote = quoteNear(near, module);
  return quote + escapeFor(quote, text) + quote;
}

/** Gives a string literal of the linted file other text. Undefined for a string that is computed or imported. */
export function replaceString({ value, string }: Part, text: string, linted: Module): Edit[] | undefined {
  const { node, module } = value;
  if (module !== linted || value.generatedBy || string === undefined || literalText(node) !== string) return undefined;
  const [start, end] = node.range;
  return [{ range: [start + 1, end - 1], text: escapeFor(module.text.charAt(start), text) }];
}
