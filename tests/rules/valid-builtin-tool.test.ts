import { describe, expect, test } from 'vitest';
import { BUILTIN_TOOLS, findBuiltinTool } from '../../src/api/builtin-tools.ts';
import { forRule, lint as lintAll, texts } from '../helpers/lint.ts';
import { sendWithSdk } from '../helpers/snippets.ts';

const { lint, lintAll, fix } = forRule('valid-builtin-tool');

const tools = (...entries: string[]) => `tools: [${entries.join(', ')}]`;
const search = (fields = '') => `{ type: 'web_search_20250305', name: 'web_search', ${fields} }`;
const toolset = (fields = '', name = 'computer') => `{ type: '${name}_toolset_20260801', ${fields} }`;
const computer = (date: string) =>
  `{ type: 'computer_${date}', name: 'computer', display_width_px: 8, display_height_px: 6 }`;
const custom = (name: string) => `{ name: '${name}', description: 'Does it.', input_schema: { type: 'object' } }`;
const saying = (text: string, words: string) => [{ text, message: expect.stringContaining(words) }];

describe('the name', () => {
  test.for(BUILTIN_TOOLS.filter(({ name, type, requiredFields }) => name && /\d{8}$/.test(type) && !requiredFields))(
    'of $type is added',
    ({ type, name }) => {
      expect(fix(`export const tool = { type: '${type}' };`)).toBe(
        `export const tool = { type: '${type}', name: '${name}' };`,
      );
    },
  );

  test('is reported on the type', () => {
    expect(lint(sendWithSdk(tools("{ type: 'bash_20250124' }")))).toMatchObject([
      {
        line: 4,
        text: "'bash_20250124'",
        message: 'The built-in tool `bash_20250124` has no `name`, so the API rejects the request. Add `name: "bash"`.',
      },
    ]);
  });

  test("is missed in what is pushed to a list, and not in a test's expectation", () => {
    expect(texts(lint("tools.push({ type: 'bash_20250124' });"))).toEqual(["'bash_20250124'"]);
    expect(lint("expect(sent).toMatchObject({ tools: [{ type: 'bash_20250124' }] });", { file: 'a.test.ts' })).toEqual(
      [],
    );
  });

  test('goes after the type, in the layout around it', () => {
    const code = (name: string) =>
      `const tool = {\r\n\ttype: "web_search_20250305", // news${name}\r\n\tmax_uses: 2,\r\n};`;
    expect(fix(code(''))).toBe(code('\r\n\tname: "web_search",'));
    expect(fix("const x = { type: 'bash_20250124', strict: true };")).toBe(
      "const x = { type: 'bash_20250124', name: 'bash', strict: true };",
    );
  });

  test('is not added where the type is a parameter', () => {
    const code = sendWithSdk(tools("make('bash_20250124')"), { before: 'const make = (type) => ({ type });' });
    expect(lint(code)[0].suggestions).toEqual([code.replace('{ type }', "{ name: 'bash', type }")]);
    expect(fix(code)).toBe(code);
  });

  test('of another version is only suggested', () => {
    const code = sendWithSdk(tools("{ type: 'text_editor_20250728', name: 'str_replace_editor' }"));
    expect(lint(code)).toMatchObject([
      {
        text: "'str_replace_editor'",
        suggestions: [code.replace('str_replace_editor', 'str_replace_based_edit_tool')],
      },
    ]);
    expect(fix(code)).toBe(code);
  });

  test.for([
    "export const versions = [{ type: 'bash_20250124', label: 'Shell' }];",
    "const base = { type: 'bash_20250124' }; export const shell = { ...base, name: 'bash' };",
    "export const tool = { type: 'bash_20250124', ...rest };",
    "export const tool = { type: 'bash_20990101' };",
    "expect(sent.tools[0]).toMatchObject({ type: 'bash_20250124' });",
    "const shell = find(tools, { type: 'bash_20250124' });",
    "const tool = { type: 'bash_20250124' }; tool.name = 'bash'; export default tool;",
    "export const shell = Object.assign({}, { type: 'bash_20250124' }, { name: 'bash' });",
    "const VERSIONS = { old: { type: 'bash_20250124' } }; export const pick = (v) => ({ ...VERSIONS[v], name: 'bash' });",
    "const VERSIONS = { old: { type: 'bash_20250124' } }; export const pick = (v) => ({ type: VERSIONS[v].type, name: 'bash' });",
  ])('is not missed in %s', (code) => {
    expect(lint(code)).toEqual([]);
  });
});

describe('the fields', () => {
  const members = findBuiltinTool('computer_toolset_20260801')?.toolset?.members ?? [];
  const all = (config: string) => `configs: { ${members.map((member) => `${member}: ${config}`).join(', ')} }`;

  test.for([
    [search("description: 'Searches.'"), 'description', 'does not take the key "description"'],
    [search('input_schema: {}'), 'input_schema', 'Remove it.'],
    [search('input_examples: []'), 'input_examples', 'Remove it.'],
    [search('eager_input_streaming: true'), 'eager_input_streaming', 'Remove it.'],
    [search('maxUses: 3'), 'maxUses', 'Did you mean `max_uses`?'],
    [search("response_inclusion: 'full'"), 'response_inclusion', 'Remove it.'],
    ["{ type: 'advisor_20260301', name: 'advisor' }", "'advisor_20260301'", 'has no `model`'],
    ["{ type: 'advisor_20260301', name: 'advisor', model, max_tokens: 500 }", '500', '1024 or more'],
    [search("allowed_domains: ['a.org'], blocked_domains: ['b.org']"), 'blocked_domains', 'Keep one'],
    [search('allowed_domains: []'), '[]', 'an empty list of domains'],
    [search('blocked_domains: options.blocked ?? []'), '[]', 'an empty list of domains'],
    [search("allowed_domains: ['https://a.org']"), "'https://a.org'", 'has a scheme'],
    [search("allowed_domains: ['*.a.org']"), "'*.a.org'", '`*` in its host'],
    [search("user_location: { city: 'Oslo' }"), "{ city: 'Oslo' }", 'not of type "approximate"'],
    [search("user_location: { type: 'exact' }"), "'exact'", 'not of type "approximate"'],
    [search("user_location: { type: 'approximate', country: 'Norway' }"), "'Norway'", 'two-letter'],
    ...[
      "name: 'desk'",
      'strict: true',
      'input_examples: []',
      'defer_loading: true',
      'display_number: 1',
      'enable_zoom: true',
    ].map((entry) => [toolset(entry), entry.split(':')[0], 'does not take the key']),
    [toolset("allowed_callers: ['code_execution_20260120']"), "'code_execution_20260120'", 'Allow only "direct"'],
    [toolset('configs: { zom: { enabled: false } }'), 'zom', 'Did you mean `zoom`?'],
    [toolset('configs: { navigate: {} }'), 'navigate', 'has no member "navigate"'],
    [toolset('configs: { zoom: { strict: true } }'), 'strict', 'takes only `enabled` or `defer_loading`'],
    [toolset(all('{ enabled: false }')), all('{ enabled: false }').slice(0, 7), 'disables every member'],
    [toolset('configs: { zoom: { defer_loading: true } }'), 'configs', 'defers only some members'],
  ])('%s fails', ([entry, text, words]) => {
    expect(lint(sendWithSdk(`betas, ${tools(entry)}`))).toMatchObject(saying(text, words));
  });

  test.for([
    search("max_uses: 2, strict: true, cache_control: null, allowed_domains: ['a.org/blog/*'], blocked_domains: null"),
    search("user_location: { type: 'approximate', country: 'NO' }, run() {}"),
    search('...(mine ? { allowed_domains: ["a.org"] } : { blocked_domains: ["b.org"] })'),
    search('blocked_domains: blocked.length > 0 ? blocked : undefined'),
    "{ type: 'web_fetch_20250910', name: 'web_fetch', allowed_domains: ['a.org/docs'] }",
    "{ type: 'advisor_20260301', name: 'advisor', model: 'claude-haiku-4-5', max_tokens: 1024 }",
    "{ type: 'bash_20250124', name: 'bash', input_examples: [{ command: 'ls' }] }",
    toolset("allowed_callers: ['direct'], configs: { zoom: { enabled: false, defer_loading: true }, key: null }"),
    toolset(all('{ defer_loading: true }')),
    toolset('configs: { read_console: { defer_loading: true } }', 'browser'),
    toolset('configs: { zoom: { defer_loading: true }, ...more }'),
  ])('%s is fine', (entry) => {
    expect(lint(sendWithSdk(`betas, ${tools(entry)}`, { before: 'const blocked = options.blocked ?? [];' }))).toEqual(
      [],
    );
  });

  test('a misspelt required field is one report, with a suggestion', () => {
    const code = sendWithSdk(`betas, ${tools(computer('20251124').replace('display_width_px', 'displayWidthPx'))}`, {
      model: 'model',
    });
    expect(lint(code)).toMatchObject([{ suggestions: [code.replace('displayWidthPx', 'display_width_px')] }]);
  });

  test('a foreign key in another file is reported once the tool is sent', () => {
    const files = { 'web.ts': `export const web = ${search("label: 'Web'")};` };
    expect(lint(files['web.ts'])).toEqual([]);
    expect(lintAll(sendWithSdk(tools('web'), { before: "import { web } from './web.ts';" }), { files })).toMatchObject([
      { file: 'web.ts', text: 'label' },
    ]);
  });
});

describe('the model', () => {
  const on = (model: string, entry: string, client?: string) =>
    lint(sendWithSdk(`betas, ${tools(entry)}`, { model: `'${model}'`, client }));
  const WEB = "{ type: 'web_search_20260209', name: 'web_search' }";

  test.for([
    ['claude-opus-5-5', computer('20251124'), 'Use `computer_toolset_20260801`.'],
    ['claude-fable-5-2', computer('20250124'), 'Use `computer_toolset_20260801`.'],
    ['global.anthropic.claude-opus-5-6', computer('20251124'), 'Use `computer_toolset_20260801`.'],
    ['claude-sonnet-4-6', computer('20250124'), 'Use `computer_20251124`.'],
    ['claude-opus-4-7', toolset(), 'Use `computer_20251124`.'],
    ['claude-haiku-4-5', computer('20251124'), 'Use `computer_20250124`.'],
    ['claude-haiku-4-5', toolset('', 'browser'), 'Use a model that takes it.'],
    ['claude-opus-4-6', "{ type: 'text_editor_20250124', name: 'str_replace_editor' }", 'Use `text_editor_20250728`.'],
    ['claude-haiku-4-5', WEB, 'Add `allowed_callers: ["direct"]`.'],
  ])('%s does not take %s', ([model, entry, remedy]) => {
    expect(on(model, entry)).toMatchObject([
      { line: 4, text: /'\w+'/.exec(entry)?.[0], message: expect.stringContaining(remedy) },
    ]);
  });

  test.for([
    ['claude-opus-5', computer('20251124')],
    ['claude-opus-5-5', toolset()],
    ['claude-haiku-5-5', toolset('', 'browser')],
    ['claude-opus-9', computer('20250124')],
    ['us.anthropic.claude-opus-5-5', computer('20251124')],
    ['claude-haiku-4-5', WEB.replace(' }', ", allowed_callers: ['direct'] }")],
    ['anthropic.claude-opus-4-6-v1', WEB],
  ])('%s may take %s', ([model, entry]) => {
    expect(on(model, entry, 'client')).toEqual([]);
  });

  test('a tool that is chosen by the model is no fault', () => {
    const entry = `model.includes('5-5') ? ${toolset()} : ${computer('20251124')}`;
    const before = "const model = process.env.MODEL ?? 'claude-opus-5-5';";
    expect(lint(sendWithSdk(`betas, ${tools(entry)}`, { model: 'model', before }))).toEqual([]);
  });
});

describe('the beta header', () => {
  const BETA = "'computer-use-2025-11-24'";
  const request = (fields = '', client?: string) =>
    sendWithSdk(`${fields} ${tools(computer('20251124'))}`, { model: "'claude-opus-5'", client });
  const withOptions = (options: string) => request().replace(/}\);$/, `}, ${options});`);

  test.for([
    request(),
    request("betas: ['computer-use-2025-01-24'],"),
    request('', 'new Anthropic({ apiKey: process.env.KEY })'),
    withOptions('{ signal }'),
  ])('is missed', (code) => {
    expect(lint(code)).toMatchObject(saying("'computer_20251124'", 'needs the beta header "computer-use-2025-11-24"'));
  });

  test.for([
    ['in betas', request(`betas: [${BETA}],`)],
    ['in unknown betas', request('betas: [flag],')],
    ['in a newer one', request("betas: ['computer-use-2027-03-01'],")],
    ["in the request's options", withOptions(`{ headers: { 'Anthropic-Beta': 'other, ' + ${BETA} } }`)],
    ['in unknown options', withOptions('options')],
    ['on the client', request('', `new Anthropic({ defaultHeaders: { 'anthropic-beta': ${BETA} } })`)],
    [
      'on a copy of the client',
      request('', `new Anthropic().withOptions({ defaultHeaders: { 'anthropic-beta': ${BETA} } })`),
    ],
    ['in a custom fetch', request('', 'new Anthropic({ fetch: mine })')],
    ['on an unknown client', request('', 'client')],
    [
      'on a batch',
      `import Anthropic from '@anthropic-ai/sdk'; new Anthropic().beta.messages.batches.create({ betas: [${BETA}],
        requests: [{ params: { model, max_tokens: 9, ${tools(computer('20251124'))} } }] });`,
    ],
  ])('may be %s', ([, code]) => {
    expect(lint(code)).toEqual([]);
  });
});

describe('beside other tools', () => {
  const WEB = "{ type: 'web_fetch_20260209', name: 'web_fetch' }";
  const code = (date: string) => `{ type: 'code_execution_${date}', name: 'code_execution' }`;
  const sources =
    "{ type: 'web_fetch_20250910', name: 'web_fetch', url_sources: { client_tool_results: { type: 'only', tools: [{ type: 'tool_reference', name: 'links' }] } } }";
  const SKILLS = "container: { skills: [{ type: 'anthropic', skill_id: 'xlsx' }] }";
  const STREAMING = "'fine-grained-tool-streaming-2025-05-14'";

  test.for([
    [tools(toolset(), toolset()), tools(toolset(), toolset('', 'browser')), "'computer_toolset_20260801'"],
    [tools(toolset(), custom('computer')), tools(toolset(), custom('screenshot')), "'computer'"],
    [`betas: [${STREAMING}], ${tools(toolset())}`, `betas: [${STREAMING}], ${tools(search())}`, STREAMING],
    [tools(WEB, code('20250825')), tools(WEB, code('20260120')), "'code_execution_20250825'"],
    [tools(sources, custom('link')), tools(sources, custom('links')), "'links'"],
    [SKILLS, `${SKILLS}, ${tools(code('20250825'))}`, 'skills'],
  ])('%s fails', ([wrong, right, text]) => {
    expect(lintAll(sendWithSdk(wrong))).toMatchObject([{ rule: 'valid-builtin-tool', line: 4, text }]);
    expect(lintAll(sendWithSdk(right))).toEqual([]);
  });

  test('an unknown tool may be the one that is needed', () => {
    expect(lint(sendWithSdk(`${SKILLS}, ${tools(sources, '...more')}`))).toEqual([]);
  });
});

describe('the MCP connector', () => {
  const server = (name: string, url = 'https://example.com/mcp') => `{ type: 'url', name: '${name}', url: '${url}' }`;
  const entry = (name: string, more = '') => `{ type: 'mcp_toolset', mcp_server_name: '${name}', ${more} }`;
  const request = (servers: string[], entries: string[], beta = 'mcp-client-2025-11-20') =>
    sendWithSdk(`betas: ['${beta}'], mcp_servers: [${servers.join()}], ${tools(...entries)}`);

  test.for([
    [request([server('wiki')], [entry('wikki')]), "'wikki'", 'not in `mcp_servers`'],
    [request([server('wiki'), server('wiki')], [entry('wiki')]), "'wiki'", 'Two MCP servers'],
    [request([server('wiki')], [entry('wiki'), entry('wiki')]), "'wiki'", 'a second `mcp_toolset`'],
    [request([server('wiki'), server('mail')], [entry('wiki')]), "'mail'", 'has no `mcp_toolset`'],
    [
      request([server('wiki', 'http://localhost:3000')], [entry('wiki')]),
      "'http://localhost:3000'",
      'a public address',
    ],
    [request([server('wiki', 'example.com/mcp')], [entry('wiki')]), "'example.com/mcp'", 'starts with `https://`'],
    [request([server('wiki').replace("'url'", "'sse'")], [entry('wiki')]), "'sse'", 'not of type "url"'],
    [request([server('wiki')], ["{ type: 'mcp_toolset' }"]), "'mcp_toolset'", 'has no `mcp_server_name`'],
    [request([server('wiki')], [entry('wiki', 'configs: { read: { allow: true } }')]), 'allow', 'takes only'],
    [request([server('wiki')], [entry('wiki')], 'mcp-client-2025-04-04'), "'mcp_toolset'", 'needs the beta header'],
  ])('fails as in %#', ([code, text, words]) => {
    expect(lint(code)).toMatchObject(saying(text, words));
  });

  test.for([
    [
      'a server with its toolset',
      request([server('My wiki!')], [entry('My wiki!', 'configs: { any: { enabled: false } }')]),
    ],
    ['the first beta, without toolsets', request([server('wiki')], [], 'mcp-client-2025-04-04')],
    ["plain HTTP, as in the SDK's example", request([server('wiki', 'http://example.com')], [entry('wiki')])],
    ['unknown servers', request(['...servers'], [entry('wiki')])],
    ['unknown tools', request([server('wiki')], ['...more'])],
    [
      'a toolset that may be added later',
      `${request([server('wiki')], []).replace(/messages: \[.*?\]/, 'messages: history')} const type = 'tool_addition';`,
    ],
    [
      'a Managed Agent',
      `client.beta.agents.create({ model, ${tools(entry('wiki', "configs: [{ name: 'read' }]"))} });`,
    ],
  ])('is silent on %s', ([, code]) => {
    expect(texts(lint(code))).toEqual([]);
  });
});

test('asks no header for the first code execution tool, as the sources differ', () => {
  expect(lint(sendWithSdk("tools: [{ type: 'code_execution_20250522', name: 'code_execution' }]"))).toEqual([]);
});
