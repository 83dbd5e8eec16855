// The values of the `anthropic-beta` header.
import { SDK_TYPES } from './evidence.ts';
import type { Vocabulary } from './tools.ts';

export const INTERLEAVED_THINKING_BETA = 'interleaved-thinking-2025-05-14';
export const LONG_BATCH_OUTPUT_BETA = 'output-300k-2026-03-24';
export const FAST_MODE_BETA = 'fast-mode-2026-02-01';
/** A `tool_definition` in a `tool_addition` needs this one. Under it, every tool of the list may be deferred. */
export const INLINE_TOOLS_BETA = 'inline-tools-2026-09-15';

/** The header that each field needs. A later header of the same feature serves too. */
export const FIELD_BETAS = {
  context_management: 'context-management-2025-06-27',
  compact_20260112: 'compact-2026-01-12',
  compaction: 'compact-2026-09-04',
  'output_config.task_budget': 'task-budgets-2026-03-13',
  'thinking.block_binding': 'thinking-binding-controls-2026-08-01',
  fallbacks: 'server-side-fallback-2026-06-01',
  thread: 'message-threads-2026-08-12',
  'message.output_config': 'mid-conversation-output-config-2026-07-01',
  'message.clear_at': 'mid-conversation-system-clear-at-2026-08-21',
} as const;

/** The public headers that bear on a request for a message, with those of features that have since left beta. */
export const BETAS: Vocabulary = {
  // prettier-ignore
  allowed: [
    ...Object.values(FIELD_BETAS), INTERLEAVED_THINKING_BETA, LONG_BATCH_OUTPUT_BETA, FAST_MODE_BETA, INLINE_TOOLS_BETA,
    'advisor-tool-2026-03-01', 'cache-diagnosis-2026-04-07', 'code-execution-2025-05-22', 'code-execution-2025-08-25',
    'computer-use-2024-10-22', 'computer-use-2025-01-24', 'computer-use-2025-11-24', 'context-1m-2025-08-07',
    'effort-2025-11-24', 'extended-cache-ttl-2025-04-11', 'fallback-credit-2026-07-01', 'files-api-2025-04-14',
    'fine-grained-tool-streaming-2025-05-14', 'mcp-client-2025-04-04', 'mcp-client-2025-11-20', 'mcp-client-2026-09-15',
    'mcp-client-2026-11-21', 'message-batches-2024-09-24', 'mid-conversation-tool-changes-2026-07-01',
    'model-context-window-exceeded-2025-08-26', 'output-128k-2025-02-19', 'pdfs-2024-09-25', 'prompt-caching-2024-07-31',
    'resumption-2026-10-08', 'server-side-fallback-2026-07-01', 'skills-2025-10-02', 'structured-outputs-2025-11-13',
    'thinking-display-titles-2026-12-01', 'thinking-display-updates-2026-08-18', 'thinking-token-count-2026-05-13',
    'token-counting-2024-11-01', 'token-efficient-tools-2025-02-19',
  ],
  evidence: SDK_TYPES,
};

const DATE = /-\d{4}-\d\d-\d\d$/;

/** A beta header without its date. */
export function featureOf(beta: string): string {
  return beta.replace(DATE, '');
}

/** Whether some headers hold one of the same feature as a wanted one, of any date. */
export function hasFeature(betas: Iterable<string>, wanted: string): boolean {
  return [...betas].some((beta) => featureOf(beta) === featureOf(wanted));
}
