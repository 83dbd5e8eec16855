// Objects that have the shape of a definition, and are something else.
import type { Part } from '../evaluate/index.ts';
import { isMatcher } from '../heuristics/call-purposes.ts';
import type { Node } from '../syntax/module.ts';
import { isFunction, literalUnder, staticKey } from '../syntax/nodes.ts';

/** The state of a form in which a tool is yet to be described. */
export function isBlankForm(part: Part): boolean {
  return ['name', 'description'].every((key) => part.field(key).all.some((one) => one.is('')));
}

const DATA_KEYS = new Set(['default', 'const', 'enum', 'examples', 'input_examples']);

/** Whether a literal is example data in a schema, the input of a tool call, or what a test expects. */
export function isInsideData(node: Node): boolean {
  for (let { parent } = node; parent && !isFunction(parent); { parent } = parent) {
    if (parent.type === 'CallExpression' && isMatcher(parent)) return true;
    if (parent.type !== 'Property' || parent.parent.type !== 'ObjectExpression') continue;
    const key = staticKey(parent) ?? '';
    if (DATA_KEYS.has(key) || (key === 'input' && literalUnder(parent.parent, 'type') === 'tool_use')) return true;
  }
  return false;
}
