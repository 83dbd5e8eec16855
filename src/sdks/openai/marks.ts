// The entries of a reply's `tool_calls`.
import { accessPathOf } from '../../syntax/access-paths.ts';
import type { Marker } from '../types.ts';

/** `call.function.arguments`, or the same in a pattern. A definition has a `function.name` too, but no arguments. */
export const functionCalls: Marker = {
  hint: /function[?!]?\.arguments|\barguments(?=\s*:\s*\w+\s*[,}])/,
  markOf(node, module) {
    const isBound = node.type === 'Property' && node.parent.type === 'ObjectPattern';
    const read = isBound ? node.value : node.type === 'MemberExpression' && node;
    const field = read ? accessPathOf(read, module) : undefined;
    if (field?.keys.slice(-2).join() !== 'function,arguments') return undefined;
    const name = [...field.keys.slice(0, -1), 'name'];
    // The arguments are JSON text, so the input is whichever variable the branches read their parameters from.
    return { kind: 'block', node: field.root, module, name, format: 'openai' };
  },
};
