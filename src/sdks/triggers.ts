// Syntax that makes a file worth analysing although it defines no tool and sends no request.
import { literalText, literalUnder } from '../syntax/nodes.ts';
import type { Reader, Sdk } from './types.ts';

export const resultBlocks: Reader = {
  on: ['ObjectExpression'],
  sites: (node) => (literalUnder(node, 'type') === 'tool_result' ? node : undefined),
  read: () => [],
};

/** A test for `tool_use`, which every loop that answers calls has. */
const callTests: Reader = {
  on: ['BinaryExpression'],
  sites: (node) => (node.type === 'BinaryExpression' && literalText(node.right) === 'tool_use' ? node : undefined),
  read: () => [],
};

export const triggers: Sdk = {
  definitionMarker:
    /["'`](?:tool_result|tool_use|tools\/call)["'`]|CallToolRequestSchema|ToolUseBlock|\.toolUse\b|\{ ?toolUse ?[,}]/,
  readers: [resultBlocks, callTests],
};
