import type { BuiltinToolType } from './builtin-tools.ts';
import { DOCS, documented, SDK_TYPES, TOOL_DOCS, type Evidence } from './evidence.ts';

export interface Retirement {
  /** Set by hand once the date has passed, so that a lint result never depends on the clock. */
  readonly retired: boolean;
  /** YYYY-MM-DD on the Claude API and Foundry. Bedrock and Vertex keep schedules of their own. */
  readonly date?: string;
  readonly replacement: string;
}

/** A cell that is left out is unknown, and rules stay silent about it: compare with `=== false` or `=== true`. */
export interface Model {
  /** The Claude API id, then its aliases. Other platforms' spellings are derived from these. */
  readonly ids: readonly [string, ...string[]];
  /** Accepts a `tool_choice` of type `any` or `tool`. */
  readonly forcedChoice?: boolean;
  /** Refuses a strict schema that holds a keyword from outside JSON Schema, such as `nullable`. */
  readonly strictRejectsUnknownKeywords?: boolean;
  /** Can call tools from code execution (`allowed_callers`). */
  readonly programmaticCalling?: boolean;
  /** Built-in tool versions that are known to be refused. A version that is not listed may or may not work. */
  readonly rejectedTools?: readonly BuiltinToolType[];
  /** Versions that are refused everywhere but on Bedrock. */
  readonly bedrockOnlyTools?: readonly BuiltinToolType[];
  readonly retirement?: Retirement;
}

export const MODEL_EVIDENCE: Readonly<Record<keyof Model, Evidence>> = {
  ids: SDK_TYPES,
  forcedChoice: documented(`${DOCS}/api/errors`, '2027-01-02'),
  strictRejectsUnknownKeywords: documented(`${DOCS}/models/opus-5-6/whats-new-opus-5-6`, '2027-01-02'),
  programmaticCalling: documented(`${TOOL_DOCS}/programmatic-tool-calling`, '2026-08-22'),
  rejectedTools: documented(`${TOOL_DOCS}/tool-reference`, '2027-01-02'),
  bedrockOnlyTools: documented(`${TOOL_DOCS}/computer-use-tool`, '2027-01-02'),
  retirement: documented(`${DOCS}/about-claude/model-deprecations`, '2027-01-02'),
};

type Traits = Omit<Model, 'ids'>;

const TOOLSETS = ['computer_toolset_20260801', 'browser_toolset_20260801'] as const;
const OLD_EDITORS = ['text_editor_20241022', 'text_editor_20250124', 'text_editor_20250429'] as const;

const BEFORE_4_5: Traits = {
  forcedChoice: true,
  rejectedTools: [...TOOLSETS, 'computer_20251124'],
};
const EARLY_4_5: Traits = {
  ...BEFORE_4_5,
  rejectedTools: [...TOOLSETS, ...OLD_EDITORS, 'computer_20251124'],
};
const LATE_4: Traits = { ...EARLY_4_5, programmaticCalling: true, rejectedTools: [...TOOLSETS, ...OLD_EDITORS] };
const V5: Traits = { ...LATE_4, rejectedTools: OLD_EDITORS };
const V5_1: Traits = { ...V5, forcedChoice: false };
const V5_5: Traits = {
  ...V5_1,
  rejectedTools: [...OLD_EDITORS, 'computer_20250124'],
  bedrockOnlyTools: ['computer_20251124'],
};
const V5_6: Traits = {
  ...V5_1,
  strictRejectsUnknownKeywords: true,
  rejectedTools: [...OLD_EDITORS, 'computer_20250124', 'computer_20251124'],
};

function retired(date: string, replacement: string): Traits {
  return { retirement: { retired: true, date, replacement } };
}

function retiring(date: string, replacement: string): Traits {
  return { retirement: { retired: false, date, replacement } };
}

/** One row for each model, newest first. */
// prettier-ignore
export const MODELS: readonly Model[] = [
  { ids: ['claude-opus-5-6'], ...V5_6 },
  { ids: ['claude-sonnet-5-6'], ...V5_6 },
  { ids: ['claude-fable-5-2'], ...V5_5 },
  { ids: ['claude-mythos-5-2'], ...V5_5 },
  { ids: ['claude-opus-5-5'], ...V5_5 },
  { ids: ['claude-sonnet-5-5'], ...V5_5 },
  { ids: ['claude-haiku-5-5'], ...V5_5, forcedChoice: true, programmaticCalling: undefined },
  { ids: ['claude-fable-5-1'], ...V5_1 },
  { ids: ['claude-mythos-5-1'], ...V5_1 },
  { ids: ['claude-fable-5'], ...V5 },
  { ids: ['claude-mythos-5'], ...V5 },
  { ids: ['claude-opus-5'], ...V5 },
  { ids: ['claude-sonnet-5'], ...V5 },
  { ids: ['claude-opus-4-8'], ...V5 },
  { ids: ['claude-opus-4-7'], ...LATE_4 },
  { ids: ['claude-opus-4-6'], ...LATE_4 },
  // Several reports of the API's refusal, among them anthropics/anthropic-sdk-typescript#914.
  { ids: ['claude-sonnet-4-6'], ...LATE_4, rejectedTools: [...TOOLSETS, ...OLD_EDITORS, 'computer_20250124'] },
  { ids: ['claude-opus-4-5-20251101', 'claude-opus-4-5'], ...LATE_4, ...retiring('2027-01-22', 'claude-opus-5-5') },
  { ids: ['claude-haiku-4-5-20251001', 'claude-haiku-4-5'], ...EARLY_4_5, programmaticCalling: false },
  { ids: ['claude-mythos-preview'], forcedChoice: false, rejectedTools: TOOLSETS, retirement: { retired: true, replacement: 'claude-mythos-5-1' } },
  { ids: ['claude-sonnet-4-5-20250929', 'claude-sonnet-4-5'], ...EARLY_4_5, ...retired('2026-11-30', 'claude-sonnet-5-5') },
  { ids: ['claude-opus-4-1-20250805', 'claude-opus-4-1'], ...BEFORE_4_5, ...retired('2026-08-05', 'claude-opus-4-8') },
  { ids: ['claude-opus-4-20250514', 'claude-opus-4-0', 'claude-4-opus-20250514'], ...BEFORE_4_5, ...retired('2026-06-15', 'claude-opus-4-8') },
  { ids: ['claude-sonnet-4-20250514', 'claude-sonnet-4-0', 'claude-4-sonnet-20250514'], ...BEFORE_4_5, ...retired('2026-06-15', 'claude-sonnet-4-6') },
  { ids: ['claude-3-7-sonnet-20250219', 'claude-3-7-sonnet-latest'], ...BEFORE_4_5, ...retired('2026-02-19', 'claude-sonnet-4-6') },
  { ids: ['claude-3-5-haiku-20241022', 'claude-3-5-haiku-latest'], ...BEFORE_4_5, ...retired('2026-02-19', 'claude-haiku-4-5') },
  { ids: ['claude-3-5-sonnet-20241022', 'claude-3-5-sonnet-20240620', 'claude-3-5-sonnet-latest'], ...BEFORE_4_5, ...retired('2025-10-28', 'claude-sonnet-4-6') },
  { ids: ['claude-3-haiku-20240307'], ...BEFORE_4_5, ...retired('2026-04-20', 'claude-haiku-4-5') },
  { ids: ['claude-3-opus-20240229', 'claude-3-opus-latest'], ...BEFORE_4_5, ...retired('2026-01-05', 'claude-opus-4-8') },
  { ids: ['claude-3-sonnet-20240229'], ...BEFORE_4_5, ...retired('2025-07-21', 'claude-sonnet-4-6') },
  { ids: ['claude-2.1', 'claude-2.0', 'claude-2'], ...retired('2025-07-21', 'claude-opus-4-8') },
  { ids: ['claude-1.3', 'claude-1.3-100k', 'claude-1.2', 'claude-1.1', 'claude-1.0'], ...retired('2024-11-06', 'claude-haiku-4-5') },
  { ids: ['claude-instant-1.2', 'claude-instant-1.1', 'claude-instant-1.1-100k', 'claude-instant-1.0', 'claude-instant-1'], ...retired('2024-11-06', 'claude-haiku-4-5') },
];
