import { documented, SDK_TYPES, TOOL_DOCS, type Evidence } from './evidence.ts';

export interface Toolset {
  /** The `toolset_name` of its calls. No other tool of the request may have this name. */
  readonly name: string;
  /** The tools that it holds, and so the keys of its `configs`. */
  readonly members: readonly string[];
  /** The members that are withheld unless `configs` enables them. */
  readonly disabledByDefault: readonly string[];
}

export interface BuiltinTool {
  readonly type: string;
  /** The one `name` that the API takes, and requires. Toolsets take none. */
  readonly name?: string;
  /** A `server` tool is run by Anthropic. A `client` tool needs a handler in the user's program. */
  readonly runsOn: 'server' | 'client';
  /** Every field allowed beside `type` and `name`, the required ones included. */
  readonly fields: readonly string[];
  readonly requiredFields?: readonly string[];
  /** The request needs any one of these beta headers. The first is the one to suggest. */
  readonly betas?: readonly string[];
  readonly toolset?: Toolset;
  /** Brings its own code execution tool, which clashes with an explicit one older than `code_execution_20260120`. */
  readonly injectsCodeExecution?: boolean;
}

export const BUILTIN_TOOL_EVIDENCE: readonly Evidence[] = [
  SDK_TYPES,
  documented(`${TOOL_DOCS}/tool-reference`, '2026-08-22'),
  documented(`${TOOL_DOCS}/server-tools`, '2026-08-22'),
];

/** The keys of an entry in a toolset's `configs`. */
export const TOOL_CONFIG_KEYS: readonly string[] = ['enabled', 'defer_loading'];
export const ADVISOR_MIN_TOKENS = 1024;
/** The oldest code execution tool that can stand beside one that `injectsCodeExecution`. */
export const FIRST_SHARED_CODE_EXECUTION = 'code_execution_20260120';
/** Refused beside the computer or the browser toolset. */
export const FINE_GRAINED_STREAMING_BETA = 'fine-grained-tool-streaming-2025-05-14';

type Row = Omit<BuiltinTool, 'type'>;

const COMMON = ['allowed_callers', 'cache_control', 'defer_loading', 'strict'];
const DISPLAY_SIZE = ['display_width_px', 'display_height_px'];
const WEB = ['allowed_domains', 'blocked_domains', 'max_uses'];
const SEARCH = [...WEB, 'user_location'];
const FETCH = [...WEB, 'citations', 'max_content_tokens', 'url_sources'];
const COMPUTER_USE_2024 = ['computer-use-2024-10-22'];

// prettier-ignore
const SHARED_MEMBERS = [
  'key', 'hold_key', 'type', 'mouse_move', 'left_mouse_down', 'left_mouse_up', 'left_click', 'left_click_drag',
  'right_click', 'middle_click', 'double_click', 'triple_click', 'scroll', 'wait', 'screenshot', 'zoom',
];
// prettier-ignore
const BROWSER_MEMBERS = [
  'navigate', 'list_tabs', 'new_tab', 'switch_tab', 'close_tab', 'read_page', 'get_page_text', 'read_console',
  'read_network', 'find', 'form_input', 'file_upload', 'scroll_to', 'hover', 'javascript_exec',
];

function client(name: string, ...fields: string[]): Row {
  return { name, runsOn: 'client', fields: [...COMMON, 'input_examples', ...fields] };
}

function server(name: string, ...fields: string[]): Row {
  return { name, runsOn: 'server', fields: [...COMMON, ...fields] };
}

function computer(beta: string, ...fields: string[]): Row {
  const row = client('computer', ...DISPLAY_SIZE, 'display_number', ...fields);
  return { ...row, requiredFields: DISPLAY_SIZE, betas: [beta] };
}

function toolset(name: string, ownMembers: string[], disabledByDefault: string[] = []): Row {
  // The SDK's types lack `allowed_callers` here, but the documentation allows `['direct']`.
  const fields = ['allowed_callers', 'cache_control', 'configs'];
  return {
    runsOn: 'client',
    fields,
    toolset: { name, members: [...SHARED_MEMBERS, ...ownMembers], disabledByDefault },
  };
}

const ROWS = {
  advisor_20260301: {
    ...server('advisor', 'model', 'max_uses', 'max_tokens', 'caching'),
    requiredFields: ['model'],
    betas: ['advisor-tool-2026-03-01'],
  },
  bash_20241022: { ...client('bash'), betas: COMPUTER_USE_2024 },
  bash_20250124: client('bash'),
  browser_toolset_20260801: toolset('browser', BROWSER_MEMBERS, [
    'file_upload',
    'read_console',
    'read_network',
    'javascript_exec',
  ]),
  // The documentation gives it a beta header, which the API reference and the SDK's types do not.
  code_execution_20250522: server('code_execution'),
  code_execution_20250825: server('code_execution'),
  code_execution_20260120: server('code_execution'),
  code_execution_20260521: server('code_execution'),
  computer_20241022: computer('computer-use-2024-10-22'),
  computer_20250124: computer('computer-use-2025-01-24'),
  computer_20251124: computer('computer-use-2025-11-24', 'enable_zoom'),
  computer_toolset_20260801: toolset('computer', ['cursor_position']),
  mcp_toolset: {
    runsOn: 'server',
    fields: ['mcp_server_name', 'default_config', 'configs', 'tools', 'cache_control'],
    requiredFields: ['mcp_server_name'],
    betas: ['mcp-client-2025-11-20', 'mcp-client-2026-09-15', 'mcp-client-2026-11-21'],
  },
  memory_20250818: client('memory'),
  text_editor_20241022: { ...client('str_replace_editor'), betas: COMPUTER_USE_2024 },
  text_editor_20250124: client('str_replace_editor'),
  text_editor_20250429: client('str_replace_based_edit_tool'),
  text_editor_20250728: client('str_replace_based_edit_tool', 'max_characters'),
  tool_search_tool_bm25: server('tool_search_tool_bm25'),
  tool_search_tool_bm25_20251119: server('tool_search_tool_bm25'),
  tool_search_tool_regex: server('tool_search_tool_regex'),
  tool_search_tool_regex_20251119: server('tool_search_tool_regex'),
  wait_20261101: { name: 'wait', runsOn: 'server', fields: ['max_wait_seconds', 'cache_control'] },
  web_fetch_20250910: server('web_fetch', ...FETCH),
  web_fetch_20260209: { ...server('web_fetch', ...FETCH), injectsCodeExecution: true },
  web_fetch_20260309: { ...server('web_fetch', ...FETCH, 'use_cache'), injectsCodeExecution: true },
  web_fetch_20260318: {
    ...server('web_fetch', ...FETCH, 'use_cache', 'response_inclusion'),
    injectsCodeExecution: true,
  },
  web_search_20250305: server('web_search', ...SEARCH),
  web_search_20260209: { ...server('web_search', ...SEARCH), injectsCodeExecution: true },
  web_search_20260318: { ...server('web_search', ...SEARCH, 'response_inclusion'), injectsCodeExecution: true },
} satisfies Record<string, Row>;

export type BuiltinToolType = keyof typeof ROWS;

export const BUILTIN_TOOLS: readonly BuiltinTool[] = Object.entries(ROWS).map(([type, row]) => ({ type, ...row }));

export function findBuiltinTool(type: string): BuiltinTool | undefined {
  return BUILTIN_TOOLS.find((tool) => tool.type === type);
}

/** Whether a `type` has the form of a built-in tool's version, be it one that is newer than the table. */
export function isDatedType(type: string): boolean {
  return /_\d{8}$/.test(type);
}

/** A `type` without its version. */
export function familyOf(type: string): string {
  return type.replace(/(?:_toolset)?_\d{8}$/, '');
}

/** Whether a built-in tool, or a member of a toolset, has a name. */
export function isBuiltinName(text: string): boolean {
  return BUILTIN_TOOLS.some(({ name, toolset }) => name === text || toolset?.members.includes(text));
}
