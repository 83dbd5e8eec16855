import { DOCS, documented, SDK_TYPES, TOOL_DOCS, type Evidence } from './evidence.ts';
import type { Vocabulary } from './tools.ts';

/** The most that one request may hold. */
export interface Limit {
  readonly max: number;
  readonly evidence: Evidence;
}

const STRUCTURED_OUTPUTS = documented(`${DOCS}/build-with-claude/structured-outputs`, '2026-08-22');
const PROMPT_CACHING = documented(`${DOCS}/build-with-claude/prompt-caching`, '2026-08-22');

export const STRICT_TOOLS: Limit = { max: 20, evidence: STRUCTURED_OUTPUTS };

/** Properties missing from `required`, summed over the strict tools and the output format. */
export const STRICT_OPTIONAL_PROPERTIES: Limit = { max: 24, evidence: STRUCTURED_OUTPUTS };

/** Properties with `anyOf` or a list of types, summed in the same way. */
export const STRICT_UNION_PROPERTIES: Limit = { max: 16, evidence: STRUCTURED_OUTPUTS };

/** `cache_control` on tools, system blocks, messages and the request itself. */
export const CACHE_BREAKPOINTS: Limit = { max: 4, evidence: PROMPT_CACHING };

export const CACHE_TYPES: Vocabulary = { allowed: ['ephemeral'], evidence: SDK_TYPES };

/** `cache_control.ttl`. The default is `5m`, and no `1h` breakpoint may follow a `5m` one. */
export const CACHE_TTLS: Vocabulary = { allowed: ['5m', '1h'], evidence: SDK_TYPES };

export const DEFERRED_TOOLS: Limit = {
  max: 10_000,
  evidence: documented(`${TOOL_DOCS}/tool-search-tool`, '2026-08-22'),
};

/** Entries of `mcp_servers`, in a request and in an agent. */
export const MCP_SERVERS: Limit = { max: 20, evidence: SDK_TYPES };

/** Entries of `container.skills`. */
export const SKILLS: Limit = { max: 20, evidence: documented(`${DOCS}/build-with-claude/skills-guide`, '2026-08-22') };
