import { SDK_TYPES } from './evidence.ts';
import type { Vocabulary } from './tools.ts';

/** The keys of a request to the Messages API, with those of the beta methods and of the SDK's helpers. */
export const REQUEST_KEYS: Vocabulary = {
  // prettier-ignore
  allowed: [
    'model', 'messages', 'max_tokens', 'system', 'tools', 'tool_choice', 'thinking', 'output_config', 'output_format',
    'temperature', 'top_p', 'top_k', 'stop_sequences', 'stream', 'metadata', 'service_tier', 'inference_geo', 'speed',
    'cache_control', 'container', 'context_management', 'mcp_servers', 'betas',
  ],
  evidence: SDK_TYPES,
};
