// The hooks by which an HTTP client lets its user change a body.
import { partsIn, type Part, type ProgramPoint } from '../../evaluate/index.ts';
import { dottedPath } from '../../syntax/nodes.ts';
import { hooksName, type Installation } from '../interceptors.ts';

/** The options of got and ky, of axios, and of ofetch. */
const HOOK_KEYS = ['hooks', 'transformRequest', 'onRequest'];

const INTERCEPTOR: Installation = {
  marker: /interceptors\.request\.use\b/,
  codeIn: (node) =>
    node.type === 'CallExpression' && INTERCEPTOR.marker.test(dottedPath(node.callee)) ? node.arguments[0] : undefined,
};

function leavesOf(part: Part, depth = 2): Part[] {
  const inner = part.isList ? part.items : partsIn(part);
  return depth > 0 && (part.isList || part.isObject) ? inner.flatMap((one) => leavesOf(one, depth - 1)) : [part];
}

/** Whether the project's own code gets at some keys of the body after a call with these options. */
export function isIntercepted(configs: readonly Part[], keys: readonly string[], at: ProgramPoint): boolean {
  const given = configs.flatMap((config) => HOOK_KEYS.flatMap((key) => config.field(key).present));
  const hooks = given.flatMap((one) => leavesOf(one)).map(({ value }) => value);
  return hooksName(keys, hooks, INTERCEPTOR, at);
}
