// How code says that something has gone wrong, by the names that it uses.
import type { Node } from '../syntax/module.ts';
import { dottedPath, staticKey, unwrap } from '../syntax/nodes.ts';

/** `is_error: true`, `error: …`, `success: false`, a `throw`, or TypeScript's `never`. */
export function marksFailure(node: Node): boolean {
  if (node.type === 'ThrowStatement' || node.type === 'TSNeverKeyword') return true;
  if (node.type === 'CallExpression' || node.type === 'NewExpression') {
    return /(?:Error|assertNever|\.reject)$/.test(dottedPath(node.callee));
  }
  if (node.type !== 'Property' || node.parent.type !== 'ObjectExpression') return false;
  const key = staticKey(node) ?? '';
  const value = unwrap(node.value);
  const literal = value.type === 'Literal' ? value.value : undefined;
  if (/^(?:success|ok)$/.test(key)) return literal === false;
  return /^(?:is_error|isError|error)$/.test(key) && literal !== false && literal !== null;
}
