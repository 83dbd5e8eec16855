import type { BuiltinToolType } from './builtin-tools.ts';
import { DOCS, documented, GUIDES, SDK_TYPES, TOOL_DOCS, type Evidence } from './evidence.ts';
import { EFFORTS, type Effort, type ThinkingType } from './requests.ts';

export interface Retirement {
  /** Set by hand once the date has passed, so that a lint result never depends on the clock. */
  readonly retired: boolean;
  /** YYYY-MM-DD on the Claude API, Claude Platform on AWS and Foundry. Bedrock and Vertex keep schedules of their own. */
  readonly date?: string;
  /** The id that Anthropic recommends in its place, if it names one. */
  readonly replacement?: string;
}

/** A cell that is left out is unknown, and rules stay silent about it: compare with `=== false` or `=== true`. */
interface Traits {
  /** Under API version 2023-06-01. `none`: only the default values. `one`: not both `temperature` and `top_p`. */
  readonly sampling?: 'none' | 'one';
  /** The types of `thinking` that it accepts. The first is the one to suggest. */
  readonly thinking?: readonly ThinkingType[];
  /** The type of `thinking` that it accepts only up to the effort `high`. */
  readonly thinkingUpToHigh?: ThinkingType;
  /** With the beta header for interleaved thinking, a budget may exceed `max_tokens`. */
  readonly interleavedBudget?: boolean;
  /** The levels of `output_config.effort` that it accepts. */
  readonly efforts?: readonly Effort[];
  /** Accepts an `output_config` in a system message. */
  readonly effortPerMessage?: boolean;
  /** Accepts a conversation that ends in an assistant message. */
  readonly prefill?: boolean;
  /** The ceiling of `max_tokens`. */
  readonly maxTokens?: number;
  /** The ceiling in a batch that has the beta header for it. */
  readonly maxTokensInBatch?: number;
  /** Accepts system messages after the first turn. */
  readonly systemMessages?: boolean;
  readonly taskBudget?: boolean;
  /** Accepts `speed: 'fast'`. `beta`: only with the beta header. */
  readonly fastMode?: boolean | 'beta';
  readonly inferenceGeo?: boolean;
  /** Accepts the edit `compact_20260112` in `context_management`. */
  readonly compaction?: boolean;
  /** Bedrock serves it under API version 2026-10-21. */
  readonly newVersionOnBedrock?: boolean;
  /** Accepts a `tool_choice` of type `any` or `tool`. */
  readonly forcedChoice?: boolean;
  /** Refuses `nullable` in a strict schema, and most other keywords from outside JSON Schema. */
  readonly strictRejectsUnknownKeywords?: boolean;
  /** Can call tools from code execution (`allowed_callers`). */
  readonly programmaticCalling?: boolean;
  /** Built-in tool versions that are known to be refused. A version that is not listed may or may not work. */
  readonly rejectedTools?: readonly BuiltinToolType[];
  /** Versions that are refused everywhere but on Bedrock. */
  readonly bedrockOnlyTools?: readonly BuiltinToolType[];
  readonly retirement?: Retirement;
}

interface Row extends Traits {
  /** The Claude API id, then its aliases. Other platforms' spellings are derived from these. */
  readonly ids: readonly [string, ...string[]];
}

export interface Model extends Row {
  /** Its family and version, by which other tables refer to it. */
  readonly name: ModelName;
}

export const MODEL_EVIDENCE: Readonly<Record<keyof Row, Evidence>> = {
  ids: SDK_TYPES,
  sampling: documented(`${GUIDES}/thinking`, '2027-01-02'),
  thinking: documented(`${GUIDES}/thinking-troubleshooting`, '2027-01-02'),
  thinkingUpToHigh: documented(`${DOCS}/api/errors`, '2027-01-02'),
  interleavedBudget: documented(`${GUIDES}/extended-thinking`, '2026-08-22'),
  efforts: documented(`${GUIDES}/effort`, '2026-08-22'),
  effortPerMessage: documented(`${GUIDES}/mid-conversation-system-messages`, '2027-01-02'),
  prefill: documented(`${DOCS}/api/errors`, '2027-01-02'),
  maxTokens: documented(`${GUIDES}/thinking`, '2027-01-02'),
  maxTokensInBatch: documented(`${GUIDES}/thinking`, '2027-01-02'),
  systemMessages: documented(`${GUIDES}/mid-conversation-system-messages`, '2027-01-02'),
  taskBudget: documented(`${GUIDES}/task-budgets`, '2027-01-02'),
  fastMode: documented(`${GUIDES}/fast-mode`, '2027-01-02'),
  inferenceGeo: documented(`${DOCS}/manage-claude/data-residency`, '2026-08-22'),
  compaction: documented(`${GUIDES}/compaction`, '2026-08-22'),
  newVersionOnBedrock: documented(`${GUIDES}/claude-on-amazon-bedrock-legacy`, '2027-01-02'),
  forcedChoice: documented(`${DOCS}/api/errors`, '2027-01-02'),
  strictRejectsUnknownKeywords: documented(`${DOCS}/models/opus-5-6/whats-new-opus-5-6`, '2027-01-02'),
  programmaticCalling: documented(`${TOOL_DOCS}/programmatic-tool-calling`, '2026-08-22'),
  rejectedTools: documented(`${TOOL_DOCS}/tool-reference`, '2027-01-02'),
  bedrockOnlyTools: documented(`${TOOL_DOCS}/computer-use-tool`, '2027-01-02'),
  retirement: documented(`${DOCS}/about-claude/model-deprecations`, '2027-01-02'),
};

const TOOLSETS = ['computer_toolset_20260801', 'browser_toolset_20260801'] as const;
const OLD_EDITORS = ['text_editor_20241022', 'text_editor_20250124', 'text_editor_20250429'] as const;
const WITHOUT_XHIGH = EFFORTS.filter((effort) => effort !== 'xhigh');

// Each generation is the one before it, with what changed.
const V3: Traits = {
  forcedChoice: true,
  rejectedTools: [...TOOLSETS, 'computer_20251124'],
  newVersionOnBedrock: false,
};
const V4: Traits = {
  ...V3,
  thinking: ['enabled', 'disabled'],
  efforts: [],
  effortPerMessage: false,
  prefill: true,
  systemMessages: false,
  taskBudget: false,
  fastMode: false,
  inferenceGeo: false,
};
const V4_5: Traits = {
  ...V4,
  maxTokens: 64_000,
  compaction: false,
  rejectedTools: [...TOOLSETS, ...OLD_EDITORS, 'computer_20251124'],
};
const LATE_4_5: Traits = { ...V4_5, programmaticCalling: true, rejectedTools: [...TOOLSETS, ...OLD_EDITORS] };
const V4_6: Traits = {
  ...LATE_4_5,
  thinking: ['adaptive', 'enabled', 'disabled'],
  efforts: WITHOUT_XHIGH,
  prefill: false,
  maxTokens: 128_000,
  maxTokensInBatch: 300_000,
  inferenceGeo: true,
  compaction: true,
};
const V4_7: Traits = {
  ...V4_6,
  sampling: 'none',
  thinking: ['adaptive', 'disabled'],
  efforts: EFFORTS,
  taskBudget: true,
  newVersionOnBedrock: true,
};
const V4_8: Traits = { ...V4_7, systemMessages: true, rejectedTools: OLD_EDITORS };
const FABLE_5: Traits = { ...V4_8, thinking: ['adaptive'], maxTokensInBatch: undefined };
const V5_1: Traits = { ...FABLE_5, efforts: undefined, effortPerMessage: true, forcedChoice: false };
const V5_2: Traits = {
  ...V5_1,
  efforts: EFFORTS,
  taskBudget: undefined,
  fastMode: true,
  rejectedTools: [...OLD_EDITORS, 'computer_20250124'],
  bedrockOnlyTools: ['computer_20251124'],
};
const V5_5: Traits = { ...V5_2, maxTokensInBatch: 300_000, fastMode: false };
const V5_6: Traits = {
  ...V5_2,
  maxTokens: undefined,
  systemMessages: undefined,
  fastMode: undefined,
  strictRejectsUnknownKeywords: true,
  rejectedTools: [...OLD_EDITORS, 'computer_20250124', 'computer_20251124'],
  bedrockOnlyTools: undefined,
};

function retired(date: string, replacement: string): Traits {
  return { retirement: { retired: true, date, replacement } };
}

const OPUS = 'claude-opus-4-8';
const SONNET = 'claude-sonnet-5-5';
const HAIKU = 'claude-haiku-4-5-20251001';

/** One row for each model, newest first. */
// prettier-ignore
const ROWS = {
  'opus-5-6': { ids: ['claude-opus-5-6'], ...V5_6 },
  'sonnet-5-6': { ids: ['claude-sonnet-5-6'], ...V5_6, efforts: undefined },
  'fable-5-2': { ids: ['claude-fable-5-2'], ...V5_2 },
  'mythos-5-2': { ids: ['claude-mythos-5-2'], ...V5_2 },
  'opus-5-5': { ids: ['claude-opus-5-5'], ...V5_5, efforts: undefined, taskBudget: true, fastMode: true },
  'sonnet-5-5': { ids: ['claude-sonnet-5-5'], ...V5_5, thinking: ['adaptive', 'between_tools'], thinkingUpToHigh: 'between_tools' },
  'haiku-5-5': { ids: ['claude-haiku-5-5'], ...V5_5, thinking: ['adaptive', 'disabled'], thinkingUpToHigh: 'disabled', forcedChoice: true, programmaticCalling: undefined },
  'fable-5-1': { ids: ['claude-fable-5-1'], ...V5_1 },
  'mythos-5-1': { ids: ['claude-mythos-5-1'], ...V5_1 },
  'fable-5': { ids: ['claude-fable-5'], ...FABLE_5 },
  'mythos-5': { ids: ['claude-mythos-5'], ...FABLE_5 },
  'opus-5': { ids: ['claude-opus-5'], ...V4_8, thinkingUpToHigh: 'disabled', effortPerMessage: true, fastMode: 'beta' },
  // The documentation denies it system messages, and live tests found them accepted.
  'sonnet-5': { ids: ['claude-sonnet-5'], ...V4_8, systemMessages: undefined, taskBudget: false },
  'opus-4-8': { ids: ['claude-opus-4-8'], ...V4_8 },
  'opus-4-7': { ids: ['claude-opus-4-7'], ...V4_7 },
  // It ignores `speed`.
  'opus-4-6': { ids: ['claude-opus-4-6'], ...V4_6, sampling: 'one', interleavedBudget: false, fastMode: undefined },
  // Several reports of the API's refusal, among them anthropics/anthropic-sdk-typescript#914.
  'sonnet-4-6': { ids: ['claude-sonnet-4-6'], ...V4_6, rejectedTools: [...TOOLSETS, ...OLD_EDITORS, 'computer_20250124'] },
  'opus-4-5': { ids: ['claude-opus-4-5-20251101', 'claude-opus-4-5'], ...LATE_4_5, efforts: ['low', 'medium', 'high'], retirement: { retired: false, date: '2027-01-22' } },
  'haiku-4-5': { ids: [HAIKU, 'claude-haiku-4-5'], ...V4_5, sampling: 'one', interleavedBudget: false, programmaticCalling: false },
  'mythos-preview': {
    ids: ['claude-mythos-preview'], sampling: 'none', thinking: ['adaptive', 'enabled'], efforts: WITHOUT_XHIGH, prefill: false, maxTokens: 128_000,
    systemMessages: false, taskBudget: false, fastMode: false, forcedChoice: false, rejectedTools: TOOLSETS, retirement: { retired: true, replacement: 'claude-mythos-5' },
  },
  'sonnet-4-5': { ids: ['claude-sonnet-4-5-20250929', 'claude-sonnet-4-5'], ...V4_5, sampling: 'one', ...retired('2026-11-30', SONNET) },
  'opus-4-1': { ids: ['claude-opus-4-1-20250805', 'claude-opus-4-1'], ...V4, sampling: 'one', ...retired('2026-08-05', OPUS) },
  'opus-4': { ids: ['claude-opus-4-20250514', 'claude-opus-4-0', 'claude-4-opus-20250514'], ...V4, ...retired('2026-06-15', OPUS) },
  'sonnet-4': { ids: ['claude-sonnet-4-20250514', 'claude-sonnet-4-0', 'claude-4-sonnet-20250514'], ...V4, ...retired('2026-06-15', SONNET) },
  'sonnet-3-7': { ids: ['claude-3-7-sonnet-20250219', 'claude-3-7-sonnet-latest'], ...V3, ...retired('2026-02-19', SONNET) },
  'haiku-3-5': { ids: ['claude-3-5-haiku-20241022', 'claude-3-5-haiku-latest'], ...V3, ...retired('2026-02-19', HAIKU) },
  'sonnet-3-5': { ids: ['claude-3-5-sonnet-20241022', 'claude-3-5-sonnet-20240620', 'claude-3-5-sonnet-latest'], ...V3, ...retired('2025-10-28', SONNET) },
  'haiku-3': { ids: ['claude-3-haiku-20240307'], ...V3, ...retired('2026-04-20', HAIKU) },
  'opus-3': { ids: ['claude-3-opus-20240229', 'claude-3-opus-latest'], ...V3, ...retired('2026-01-05', OPUS) },
  'sonnet-3': { ids: ['claude-3-sonnet-20240229'], ...V3, ...retired('2025-07-21', SONNET) },
  'claude-2': { ids: ['claude-2.1', 'claude-2.0', 'claude-2'], ...retired('2025-07-21', OPUS) },
  'claude-1': { ids: ['claude-1.3', 'claude-1.3-100k', 'claude-1.2', 'claude-1.1', 'claude-1.0'], ...retired('2024-11-06', HAIKU) },
  'instant-1': { ids: ['claude-instant-1.2', 'claude-instant-1.1', 'claude-instant-1.1-100k', 'claude-instant-1.0', 'claude-instant-1'], ...retired('2024-11-06', HAIKU) },
} satisfies Record<string, Row>;

export type ModelName = keyof typeof ROWS;

export const MODELS: readonly Model[] = Object.entries<Row>(ROWS).map(([name, row]) => ({
  name: name as ModelName,
  ...row,
}));
