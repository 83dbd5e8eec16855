import { labelText } from '../calls/dispatch/name-tests.ts';
import type { Place } from '../syntax/module.ts';
import type { Fix } from './editor.ts';
import { escapeFor, quoted } from './strings.ts';

/** Gives a string literal or a key other text. Undefined for a reference to a constant. */
export function setLabel({ node, module }: Place, text: string): Fix {
  return ({ module: linted }) => {
    if (module !== linted || labelText(node) === undefined) return undefined;
    const [start, end] = node.range;
    if (node.type !== 'Identifier') {
      return [{ range: [start + 1, end - 1], text: escapeFor(module.text.charAt(start), text) }];
    }
    const key = /^[a-z_$][\w$]*$/i.test(text) ? text : quoted(text, node, module);
    const isShorthand = node.parent.type === 'Property' && node.parent.shorthand;
    return [{ range: node.range, text: isShorthand ? `${key}: ${node.name}` : key }];
  };
}
