// The packages that hold an MCP server, and the releases in which their behaviour changed.
import type { ProgramPoint } from '../../evaluate/index.ts';
import { isAtLeast } from '../../project/releases.ts';

export const MCP_PACKAGES = /^@modelcontextprotocol\/(?:sdk|server|client)(?:\/|$)/;
/** The Agent SDK was first published as part of Claude Code. */
export const AGENT_PACKAGES = /^@anthropic-ai\/(?:claude-agent-sdk|claude-code)(?:\/|$)/;

const FIRST = '@modelcontextprotocol/sdk';
const SECOND = '@modelcontextprotocol/server';

/** The two generations of the SDK, oldest first. */
export const SERVER_PACKAGES: readonly string[] = [FIRST, SECOND];

/** The release of the first generation that brought each change. */
const CHANGES = {
  /** `registerTool` takes a zod object, and not only a raw shape. */
  takesObjects: '1.22.0',
  /** It reads zod 4, and publishes no parameters for a schema that is not an object. */
  readsZod4: '1.23.0',
  /** It throws on a value that is not what it expects, and no longer ignores it. */
  checksArguments: '1.28.0',
} as const;

export interface Release {
  readonly generation: 1 | 2;
  /** As a message names it. */
  readonly name: string;
  /** Whether the version in use has a change. Undefined if it may or may not. */
  has(change: keyof typeof CHANGES): boolean | undefined;
}

/** The release that an import stands for. */
export function releaseOf(specifier: string, { module, frame }: ProgramPoint): Release {
  if (AGENT_PACKAGES.test(specifier)) return { generation: 1, name: 'Agent SDK', has: () => undefined };
  if (specifier.startsWith(SECOND)) return { generation: 2, name: 'MCP SDK', has: () => true };
  return {
    generation: 1,
    name: 'MCP SDK',
    has: (change) => isAtLeast(FIRST, CHANGES[change], module, frame.evaluation.project),
  };
}
