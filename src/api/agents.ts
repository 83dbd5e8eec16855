// Managed Agents: an agent is stored with its model and tools, in shapes of its own.
import { DOCS, documented, SDK_TYPES } from './evidence.ts';
import type { Limit } from './limits.ts';
import { INFERENCE_GEOS, SPEEDS, type Shape, type Variants } from './requests.ts';
import type { Vocabulary } from './tools.ts';

const AGENT_TOOL_DOCS = documented(`${DOCS}/managed-agents/tools`, '2026-08-22');
const AGENT_REFERENCE = documented(`${DOCS}/api/typescript/beta/agents/update`, '2027-01-02');

/** The keys of a call that creates or updates an agent. */
export const AGENT_KEYS: Vocabulary = {
  // prettier-ignore
  allowed: [
    'model', 'name', 'description', 'system', 'tools', 'mcp_servers', 'skills', 'metadata', 'multiagent',
    'execution_identity', 'version', 'betas', 'workspace_id',
  ],
  evidence: SDK_TYPES,
};

/** An agent's `model`, where it is more than an id. */
export const AGENT_MODEL: Shape = {
  keys: { id: 'any', effort: 'any', speed: SPEEDS, inference_geo: INFERENCE_GEOS },
  required: ['id'],
};

export const AGENT_TOOLSET = 'agent_toolset_20260401';

export const AGENT_TOOLSET_MEMBERS: Vocabulary = {
  allowed: ['bash', 'edit', 'read', 'write', 'glob', 'grep', 'web_fetch', 'web_search'],
  evidence: SDK_TYPES,
};

export const PERMISSION_POLICY: Variants = {
  types: { always_allow: { keys: {} }, always_ask: { keys: {} }, auto: { keys: {} } },
};

/** An entry of an agent's `tools`. */
export const AGENT_TOOL: Variants = {
  types: {
    custom: {
      keys: { name: 'any', description: 'any', input_schema: 'any', permission_policy: PERMISSION_POLICY },
      required: ['name', 'description', 'input_schema'],
    },
    [AGENT_TOOLSET]: { keys: { configs: 'any', default_config: 'any' } },
    mcp_toolset: { keys: { mcp_server_name: 'any', configs: 'any', default_config: 'any' } },
  },
};

/** An entry of an agent's `mcp_servers`. Its token is kept in a vault. */
export const AGENT_SERVER: Shape = { keys: { type: 'any', name: 'any', url: 'any' }, required: ['name', 'url'] };

export const TOOL_RESULT_EVENT = 'user.custom_tool_result';
export const TOOL_RESULT_EVENT_SHAPE: Shape = {
  keys: { type: 'any', custom_tool_use_id: 'any', content: 'any', is_error: 'any', session_thread_id: 'any' },
  required: ['custom_tool_use_id'],
};

export const AGENT_TOOLS: Limit = { max: 256, evidence: SDK_TYPES };
/** The entries of `allowed_domains` or `blocked_domains`. */
export const AGENT_DOMAINS: Limit = { max: 64, evidence: SDK_TYPES };
/** Hosts that such a list may not name. */
export const PRIVATE_HOST = { pattern: /(?:^|\.)(?:localhost|local|internal)$/i, evidence: AGENT_TOOL_DOCS };
export const AGENT_METADATA_PAIRS: Limit = { max: 16, evidence: SDK_TYPES };

/** The most characters in each of an agent's texts. */
export const AGENT_LENGTHS = {
  name: { max: 256, evidence: AGENT_REFERENCE },
  description: { max: 2048, evidence: AGENT_REFERENCE },
  system: { max: 100_000, evidence: AGENT_REFERENCE },
  metadataKey: { max: 64, evidence: SDK_TYPES },
  metadataValue: { max: 512, evidence: SDK_TYPES },
  serverName: { max: 255, evidence: SDK_TYPES },
} satisfies Record<string, Limit>;
