import { documented, SDK_TYPES, TOOL_DOCS, type Evidence } from './evidence.ts';

const CLAUDE_CODE_MCP = documented('https://code.claude.com/docs/en/mcp', '2027-01-02');

export interface NameRule {
  /** The whole name, apart from its upper length. */
  readonly pattern: RegExp;
  readonly maxLength: number;
  readonly evidence: Evidence;
}

/** The closed set of keys or values that the API takes in some place. */
export interface Vocabulary {
  readonly allowed: readonly string[];
  readonly evidence: Evidence;
}

export const TOOL_NAME: NameRule = {
  pattern: /^[a-zA-Z0-9_-]+$/,
  maxLength: 128,
  evidence: documented(`${TOOL_DOCS}/define-tools`, '2027-01-02'),
};

/** `toolSpec.name` in Bedrock's Converse API. */
export const CONVERSE_TOOL_NAME: NameRule = {
  ...TOOL_NAME,
  maxLength: 64,
  evidence: documented('botocore 1.43.107, bedrock-runtime service model', '2027-01-02'),
};

/** `mcp__<server>__<tool>`. Claude Code replaces other characters with `_`, and drops a tool whose name is too long. */
export const CLAUDE_CODE_FULL_NAME: NameRule = { ...TOOL_NAME, maxLength: 128, evidence: CLAUDE_CODE_MCP };

/** A name as it stands in a full name. Claude Code replaces each UTF-16 unit that a name may not hold. */
export function inFullName(name: string): string {
  return name.replaceAll(/[^\w-]/g, '_');
}

/** Keys of the root schema's `properties`. Deeper keys are not checked. */
export const PROPERTY_KEY: NameRule = { pattern: /^[a-zA-Z0-9_.-]+$/, maxLength: 64, evidence: CLAUDE_CODE_MCP };

export const CUSTOM_TOOL_KEYS: Vocabulary = {
  allowed: [
    'name',
    'input_schema',
    'description',
    'type',
    'strict',
    'cache_control',
    'defer_loading',
    'allowed_callers',
    'input_examples',
    'eager_input_streaming',
  ],
  evidence: SDK_TYPES,
};

export const ALLOWED_CALLERS: Vocabulary = {
  allowed: ['direct', 'code_execution_20250825', 'code_execution_20260120', 'code_execution_20260521'],
  evidence: SDK_TYPES,
};

/** The keys of `tool_choice`, for each of its types. Type `tool` requires `name`. */
export const TOOL_CHOICE_KEYS: ReadonlyMap<string, Vocabulary> = new Map([
  ['auto', { allowed: ['type', 'disable_parallel_tool_use'], evidence: SDK_TYPES }],
  ['any', { allowed: ['type', 'disable_parallel_tool_use'], evidence: SDK_TYPES }],
  ['tool', { allowed: ['type', 'name', 'disable_parallel_tool_use'], evidence: SDK_TYPES }],
  ['none', { allowed: ['type'], evidence: SDK_TYPES }],
]);

export const TOOL_CHOICE_TYPES: Vocabulary = { allowed: [...TOOL_CHOICE_KEYS.keys()], evidence: SDK_TYPES };

/** A name that is fit to be suggested. */
export function ifValid(name: string | undefined): string | undefined {
  return name !== undefined && TOOL_NAME.pattern.test(name) ? name : undefined;
}
