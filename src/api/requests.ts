// The fields of a request beside its tools, and the values that they take on every model.
import { DOCS, documented, GUIDES, reported, SDK_TYPES, type Evidence } from './evidence.ts';
import type { Limit } from './limits.ts';
import type { NameRule, Vocabulary } from './tools.ts';

/** The version of the API that has no sampling parameters. Versions are dates, and compare as strings. */
export const NEW_API_VERSION = '2026-10-21';
export const OLD_API_VERSION = '2023-06-01';

export const SAMPLING_KEYS = ['temperature', 'top_p', 'top_k'] as const;
export type SamplingKey = (typeof SAMPLING_KEYS)[number];

/** The values that pass under the old version, on a model without sampling and on one that is thinking. */
export const SAMPLING = {
  temperature: 1,
  topP: 0.99,
  leastTopPWhileThinking: 0.95,
  evidence: documented(`${GUIDES}/thinking`, '2027-01-02'),
} as const;

export const EFFORTS = ['low', 'medium', 'high', 'xhigh', 'max'] as const;
export type Effort = (typeof EFFORTS)[number];
export type ThinkingType = 'adaptive' | 'enabled' | 'disabled' | 'between_tools';

/** The keys of a request to the Messages API, with those of the beta methods, of the platforms and of the SDK's helpers. */
export const REQUEST_KEYS: Vocabulary = {
  // prettier-ignore
  allowed: [
    'model', 'messages', 'max_tokens', 'system', 'tools', 'tool_choice', 'thinking', 'output_config', 'output_format',
    ...SAMPLING_KEYS, 'stop_sequences', 'stream', 'metadata', 'service_tier', 'inference_geo', 'speed', 'cache_control',
    'container', 'context_management', 'compaction', 'mcp_servers', 'diagnostics', 'billing_policy', 'fallbacks',
    'fallback_credit_token', 'resumption', 'server_timeout_minutes', 'thread', 'safeguards',
    'betas', 'user_profile_id', 'workspace_id', 'anthropic_version', 'anthropic_beta',
  ],
  evidence: SDK_TYPES,
};

/** What the tool runner takes besides, and keeps to itself. Version 0 of the SDK has `compactionControl`. */
export const RUNNER_KEYS: Vocabulary = {
  allowed: ['max_iterations', 'runToolsEagerly', 'compactionControl'],
  evidence: SDK_TYPES,
};

/** Where the Messages API has what other APIs, and its own nested objects, have under these keys. */
export const MISPLACED_KEYS: ReadonlyMap<string, string> = new Map([
  ['max_completion_tokens', 'max_tokens'],
  ['max_output_tokens', 'max_tokens'],
  ['maxOutputTokens', 'max_tokens'],
  ['max_tokens_to_sample', 'max_tokens'],
  ['stop', 'stop_sequences'],
  ['instructions', 'system'],
  ['system_prompt', 'system'],
  ['systemPrompt', 'system'],
  ['response_format', 'output_config.format'],
  ['reasoning_effort', 'output_config.effort'],
  ['effort', 'output_config.effort'],
  ['task_budget', 'output_config.task_budget'],
  ['budget_tokens', 'thinking.budget_tokens'],
  ['user', 'metadata.user_id'],
  ['user_id', 'metadata.user_id'],
]);

/** OpenAI's keys that have no counterpart. */
export const FOREIGN_KEYS = ['seed', 'n', 'frequency_penalty', 'presence_penalty', 'logit_bias', 'logprobs', 'store'];

/** The options of a call of the SDK, which go in its second argument. */
export const CALL_OPTIONS: Vocabulary = {
  allowed: ['headers', 'timeout', 'maxRetries', 'signal'],
  evidence: SDK_TYPES,
};

/** What an object of a request may hold. */
export interface Shape {
  /** Every key beside `type`, with the shape of its value where that is checked. */
  readonly keys: Readonly<Record<string, Form>>;
  readonly required?: readonly string[];
}

/** An object whose `type` decides its shape. */
export interface Variants {
  readonly types: Readonly<Record<string, Shape>>;
}

/** A list of strings holds the values that a string may have. */
export type Form = Shape | Variants | readonly string[] | 'any';

const THINKING_ON = { display: ['summarized', 'omitted', 'updates', 'titles'], block_binding: 'any' } as const;
export const SPEEDS = ['standard', 'fast'];
export const INFERENCE_GEOS = ['global', 'us'];

/** The fields whose values are checked by their form alone. */
export const FIELD_FORMS = {
  thinking: {
    types: {
      adaptive: { keys: THINKING_ON },
      enabled: { keys: { budget_tokens: 'any', ...THINKING_ON }, required: ['budget_tokens'] },
      disabled: { keys: {} },
      between_tools: { keys: {} },
    } satisfies Record<ThinkingType, Shape>,
  },
  output_config: {
    keys: {
      effort: EFFORTS,
      format: 'any',
      task_budget: { types: { tokens: { keys: { total: 'any', remaining: 'any' }, required: ['total'] } } },
    },
  },
  metadata: { keys: { user_id: 'any' } },
  service_tier: ['auto', 'standard_only'],
  speed: SPEEDS,
  inference_geo: INFERENCE_GEOS,
} as const satisfies Record<string, Form>;

const SKILL: Shape = { keys: { skill_id: 'any', version: 'any' }, required: ['skill_id'] };
export const SKILL_FORM: Variants = { types: { anthropic: SKILL, custom: SKILL } };

const URL_SOURCE: Shape = { keys: { url: 'any' }, required: ['url'] };
const FILE_SOURCE: Shape = { keys: { file_id: 'any' }, required: ['file_id'] };

function inlineSource(...mediaTypes: string[]): Shape {
  return { keys: { data: 'any', media_type: mediaTypes }, required: ['data', 'media_type'] };
}

/** The `source` of each type of block that has one. */
export const SOURCE_FORMS: Readonly<Record<string, Variants>> = {
  image: {
    types: {
      base64: inlineSource('image/jpeg', 'image/png', 'image/gif', 'image/webp'),
      url: URL_SOURCE,
      file: FILE_SOURCE,
    },
  },
  document: {
    types: {
      base64: inlineSource('application/pdf'),
      text: inlineSource('text/plain'),
      content: { keys: { content: 'any' }, required: ['content'] },
      url: URL_SOURCE,
      file: FILE_SOURCE,
    },
  },
};

/** The least that a number may be. */
export interface Minimum {
  readonly min: number;
  readonly evidence: Evidence;
}

export const THINKING_BUDGET: Minimum = { min: 1024, evidence: SDK_TYPES };
export const TASK_BUDGET: Minimum = { min: 20_000, evidence: documented(`${GUIDES}/task-budgets`, '2026-08-22') };

export const COMPACT_EDIT = 'compact_20260112';
/** It has to be the first of `context_management.edits`, and needs thinking. */
export const CLEAR_THINKING_EDIT = 'clear_thinking_20251015';
export const COMPACT_TRIGGER: Minimum = { min: 50_000, evidence: documented(`${GUIDES}/compaction`, '2026-08-22') };

/** Above this `max_tokens`, the SDK throws unless the request streams or has a `timeout`. */
export const UNSTREAMED_TOKENS: Limit = { max: 21_333, evidence: SDK_TYPES };

export const USER_ID_LENGTH: Limit = { max: 512, evidence: documented(`${DOCS}/api/messages`, '2027-01-02') };
export const USER_ID_EMAIL = {
  pattern: /^[^\s@]+@[^\s@.]+\.\S+$/,
  evidence: reported('API responses in public code: "user_id appears to contain an email address"', '2027-01-02'),
};

/** The `custom_id` of a request in a batch, which is also unique there. */
export const CUSTOM_ID: NameRule = {
  pattern: /^[a-zA-Z0-9_-]+$/,
  maxLength: 64,
  evidence: documented(`${GUIDES}/batch-processing`, '2026-08-22'),
};
