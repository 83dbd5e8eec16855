// The code of an MCP server that answers `tools/call`.
import { accessPathOf, subjectHeldAgainst } from '../../syntax/access-paths.ts';
import { literalText } from '../../syntax/nodes.ts';
import type { Marker } from '../types.ts';
import { handlerOfMethod } from './handlers.ts';

const METHOD = 'tools/call';
const NAME = ['params', 'name'];
const INPUT = ['params', 'arguments'];

/** `server.setRequestHandler(CallToolRequestSchema, handler)` */
export const callHandlers: Marker = {
  hint: /setRequestHandler/,
  markOf(node, module) {
    const handler = handlerOfMethod(node, module, 'CallToolRequestSchema', METHOD);
    return handler && { kind: 'handler', node: handler, module, name: NAME, input: INPUT };
  },
};

/** `case 'tools/call':` in a server that speaks JSON-RPC without the SDK marks the message whose method is tested. */
export const callBranches: Marker = {
  hint: /["'`]tools\/call["'`]/,
  markOf(node, module) {
    const subject = literalText(node) === METHOD ? subjectHeldAgainst(node) : undefined;
    const field = subject && accessPathOf(subject, module);
    if (field?.keys.at(-1) !== 'method') return undefined;
    const path = field.keys.slice(0, -1);
    return {
      kind: 'request',
      node: field.root,
      module,
      name: [...path, ...NAME],
      input: [...path, ...INPUT],
      tag: { path: field.keys, value: METHOD },
    };
  },
};
