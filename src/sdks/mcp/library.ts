import type { Library } from '../types.ts';

export const MCP: Library = {
  name: 'mcp',
  isMcp: true,
  hasMcpResults: true,
  needsDispatcher: true,
  outsideUse: 'MCP clients may call',
  failure: 'the tool is refused when sent to Claude',
  combinatorFailure: 'the API refuses the tool from a client that does not flatten it',
};
