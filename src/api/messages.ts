import { INLINE_TOOLS_BETA } from './betas.ts';
import { documented, reported, SDK_TYPES, TOOL_DOCS, type Evidence } from './evidence.ts';
import type { NameRule, Vocabulary } from './tools.ts';

export interface IdRule {
  readonly pattern: RegExp;
  readonly evidence: Evidence;
}

export const ROLES: Vocabulary = { allowed: ['user', 'assistant', 'system'], evidence: SDK_TYPES };

/** The keys of a message. Only a system message has the last two. */
export const MESSAGE_KEYS: Vocabulary = {
  allowed: ['role', 'content', 'clear_at', 'output_config'],
  evidence: SDK_TYPES,
};

/** What other APIs call the roles. Those of a tool's result are not among them, as that needs a block too. */
export const FOREIGN_ROLES: ReadonlyMap<string, string> = new Map([
  ['human', 'user'],
  ['ai', 'assistant'],
  ['bot', 'assistant'],
  ['model', 'assistant'],
  ['developer', 'system'],
]);

/** OpenAI's blocks, and the type that Claude has for each. */
export const FOREIGN_BLOCKS: ReadonlyMap<string, string> = new Map([
  ['image_url', 'image'],
  ['input_image', 'image'],
  ['input_text', 'text'],
  ['output_text', 'text'],
  ['input_file', 'document'],
]);

export const RESULT_KEYS: Vocabulary = {
  allowed: ['type', 'tool_use_id', 'content', 'is_error', 'status', 'toolset_name', 'cache_control'],
  evidence: SDK_TYPES,
};

/** The types of block in a result's `content`. */
export const RESULT_CONTENT: Vocabulary = {
  allowed: ['text', 'image', 'document', 'search_result', 'tool_reference', 'browser_state'],
  evidence: SDK_TYPES,
};

/** The key that holds the data of such a block, as the SDK's types require it. */
export const CONTENT_KEYS: ReadonlyMap<string, string> = new Map([
  ['text', 'text'],
  ['image', 'source'],
  ['document', 'source'],
]);

/** For a member of a toolset, the types of block. A result of the browser that is no error may add one `browser_state`. */
export const TOOLSET_RESULT_CONTENT: Vocabulary = {
  allowed: ['text', 'image'],
  evidence: documented(`${TOOL_DOCS}/handle-tool-calls`, '2026-08-22'),
};

export const RESULT_STATUSES: Vocabulary = { allowed: ['running', 'completed', 'failed'], evidence: SDK_TYPES };

/** The entry that makes a result a failure. */
export interface ErrorFlag {
  readonly key: string;
  readonly value: true | string;
}

/** As the types of Anthropic's SDK, the MCP SDK and Bedrock's client have them. */
export const ERROR_FLAGS: Readonly<Record<'api' | 'mcp' | 'converse', ErrorFlag>> = {
  api: { key: 'is_error', value: true },
  mcp: { key: 'isError', value: true },
  converse: { key: 'status', value: 'error' },
};

export const CALL_ID: IdRule = {
  pattern: /^[a-zA-Z0-9_-]+$/,
  evidence: reported("tool_use.id: String should match pattern '^[a-zA-Z0-9_-]+$'", '2027-01-02'),
};

export const SERVER_CALL_ID: IdRule = {
  pattern: /^srvtoolu_[a-zA-Z0-9_]+$/,
  evidence: reported("server_tool_use.id: String should match pattern '^srvtoolu_[a-zA-Z0-9_]+$'", '2027-01-02'),
};

/** The `name` of a `tool_use` block, which need not be that of a tool of the request. */
export const CALL_NAME: Pick<NameRule, 'maxLength' | 'evidence'> = {
  maxLength: 200,
  evidence: documented('https://code.claude.com/docs/en/errors', '2027-01-02'),
};

/** A request with `tool_addition` or `tool_removal` blocks needs one of these beta headers. The first covers only references. */
export const TOOL_CHANGE_BETAS = ['mid-conversation-tool-changes-2026-07-01', INLINE_TOOLS_BETA] as const;
