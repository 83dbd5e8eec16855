import { expect, test } from 'vitest';
import { lint } from '../helpers/lint.ts';
import { times } from '../helpers/snippets.ts';

const HEAD = "import Anthropic from '@anthropic-ai/sdk'; const client = new Anthropic();\n";
const agent = (fields: string) =>
  `${HEAD}client.beta.agents.create({ name: 'Guide', model: 'claude-opus-5', ${fields} });`;
const custom = (fields = '', name = 'find') =>
  `{ type: 'custom', name: '${name}', description: 'Finds it.', input_schema: { type: 'object' }, ${fields} }`;
const toolset = (config: string) => `tools: [{ type: 'agent_toolset_20260401', configs: [${config}] }]`;
const fetching = (domains: string) => toolset(`{ name: 'web_fetch', allowed_domains: [${domains}] }`);
const SERVER = "mcp_servers: [{ type: 'url', name: 'wiki', url: 'https://wiki.example.com/mcp' }]";
const WIKI = "{ type: 'mcp_toolset', mcp_server_name: 'wiki', configs: [{ name: 'search', enabled: false }] }";

test.for([
  `${SERVER}, tools: [${WIKI}, ${custom("permission_policy: { type: 'auto' }")}, { type: 'agent_toolset_20260401' }]`,
  toolset("{ name: 'web_search', allowed_domains: ['example.com/docs'], permission_policy: { type: 'always_ask' } }"),
  "model: { id: 'claude-opus-5', effort: { type: 'max' }, speed: 'fast' }",
  "tools: [{ type: 'agent_toolset_20270401', configs: [{ name: 'browse' }] }]",
  // Whether the limits of the Messages API on a root hold for an agent is not documented.
  `tools: [${custom("input_schema: { type: 'object', properties: { 'a b': { type: 'string' } }, anyOf: [{ required: ['a b'] }] }")}]`,
])('accepts %s', (fields) => {
  expect(lint(agent(fields))).toEqual([]);
});

test.for([
  [`tools: [${custom('', 'find it')}]`, 'valid-tool-name', "'find it'", 'contains a space'],
  [
    `tools: [${custom("input_schema: { type: 'array' }")}]`,
    'require-object-root',
    "'array'",
    'no valid tool for an agent',
  ],
  [
    `tools: [${custom("input_schema: { type: 'object', properties: { n: { type: 'int' } } }")}]`,
    'valid-input-schema',
    "'int'",
    '`integer`',
  ],
  [`tools: [${custom()}, ${custom()}]`, 'no-duplicate-tool-names', "'find'", '"find"'],
  [
    `tools: [${custom('strict: true')}]`,
    'valid-tool-definition',
    'strict',
    'Tool "find" of type "custom" does not take the key "strict"',
  ],
  [`tools: [${custom('type: undefined')}]`, 'valid-tool-definition', expect.any(String), 'Tool "find" has no `type`'],
  [
    `tools: [${custom("description: ''")}]`,
    'valid-tool-definition',
    "''",
    'Tool "find" has an empty `description`, which an agent\'s tool needs, so it is no valid tool for an agent. Say what it does.',
  ],
  [
    "tools: [{ type: 'web_search_20250305', name: 'web_search' }]",
    'valid-tool-definition',
    "'web_search_20250305'",
    'Use `custom`, `agent_toolset_20260401` or `mcp_toolset`.',
  ],
  [
    toolset("{ name: 'shell' }"),
    'valid-builtin-tool',
    "'shell'",
    'has no member "shell", so the API rejects the request. Use `bash`, `edit`,',
  ],
  [
    toolset("{ name: 'bash', permission_policy: 'always_ask' }"),
    'valid-builtin-tool',
    "'always_ask'",
    'Write an object whose `type` is `always_allow`, `always_ask` or `auto`.',
  ],
  [
    "tools: [{ type: 'agent_toolset_20260401', configs: { bash: { enabled: false } } }]",
    'valid-builtin-tool',
    'configs',
    "is not a list, as an agent's must be, so the API rejects the request. Write `[{ name, … }]`.",
  ],
  [fetching(''), 'valid-builtin-tool', '[]', 'has an empty list of domains'],
  [
    fetching("'https://example.com'"),
    'valid-builtin-tool',
    "'https://example.com'",
    'has a scheme, so the API rejects the request. List each public host once, by its plain name.',
  ],
  [fetching("'example.com:8080'"), 'valid-builtin-tool', "'example.com:8080'", 'has a port'],
  [fetching("'example.com/docs'"), 'valid-builtin-tool', "'example.com/docs'", 'has a path'],
  [fetching("'wiki.internal'"), 'valid-builtin-tool', "'wiki.internal'", 'is no public host'],
  [fetching("'bücher.de'"), 'valid-builtin-tool', "'bücher.de'", 'is not ASCII'],
  [fetching("'a.com', 'a.com'"), 'valid-builtin-tool', "'a.com'", 'is listed twice'],
  [fetching(times(65, (index) => `'a${index}.com'`)), 'valid-builtin-tool', "'a64.com'", 'is past the limit of 64'],
  [
    toolset("{ name: 'web_search', allowed_domains: ['a.com'], blocked_domains: ['b.com'] }"),
    'valid-builtin-tool',
    'blocked_domains',
    'has both',
  ],
  [SERVER, 'valid-builtin-tool', "'wiki'", 'has no `mcp_toolset`'],
  [`tools: [${WIKI}]`, 'valid-builtin-tool', "'wiki'", 'is not in `mcp_servers`'],
  [
    `${SERVER.replace(' }', ", authorization_token: 'a' }")}, tools: [${WIKI}]`,
    'valid-builtin-tool',
    'authorization_token',
    'does not take the key',
  ],
  [
    `description: '${'a'.repeat(2049)}'`,
    'within-request-limits',
    'description',
    "The agent's `description` has more than 2048 characters, so the API rejects the request. Shorten it.",
  ],
  [
    `metadata: { ${times(17, (index) => `k${index}: 'v${index}'`)} }`,
    'within-request-limits',
    "'v16'",
    'There are 17 entries in `metadata`, and this one is past the limit of 16, so the API rejects the request. Send fewer.',
  ],
  ['max_tokens: 4000', 'valid-request', 'max_tokens', 'The agent does not take the key "max_tokens"'],
  ["model: 'claude-sonnet-4-5'", 'no-retired-model', "'claude-sonnet-4-5'", 'was retired'],
  ["model: { id: 'claude-opus-4.8' }", 'valid-model-id', "'claude-opus-4.8'", 'Did you mean'],
  ["model: { id: 'claude-sonnet-5', speed: 'fast' }", 'no-unsupported-parameter', "'fast'", 'fast mode'],
  ["model: { id: 'claude-haiku-4-5', effort: 'low' }", 'no-unsupported-parameter', "'low'", 'the effort "low"'],
] as const)('reports %s', ([fields, rule, text, message]) => {
  const reports = lint(agent(fields)).filter((one) => one.rule !== 'require-description');
  expect(reports).toMatchObject([{ rule, text, message: expect.stringContaining(message) }]);
});

test('an update and a session keep what they leave out', () => {
  expect(lint(`${HEAD}client.beta.agents.update(id, { version, tools: [${WIKI}] });`)).toEqual([]);
  expect(lint(`${HEAD}client.beta.agents.update(id, { version, ${SERVER} });`)).toEqual([]);
  const session = `${HEAD}client.beta.sessions.create({ environment_id, agent: { type: 'agent_with_overrides', id, ${toolset("{ name: 'shell' }")} } });`;
  expect(lint(session)).toMatchObject([{ rule: 'valid-builtin-tool', text: "'shell'" }]);
});

test("a tool's result is an event with the call's id and a list of blocks", () => {
  const messagesOn = (fields: string) =>
    lint(
      `${HEAD}client.beta.sessions.events.send(id, { events: [{ type: 'user.custom_tool_result', ${fields} }] });`,
    ).map(({ message }) => message);
  expect(messagesOn("custom_tool_use_id: call.id, content: [{ type: 'text', text }]")).toEqual([]);
  expect(messagesOn("custom_tool_use_id: call.id, content: 'Done.'")).toEqual([
    'The `content` of a tool\'s result is "Done.", so the API rejects the event. Send a list of blocks.',
  ]);
  expect(messagesOn('tool_use_id: call.id')).toEqual([expect.stringContaining('has no `custom_tool_use_id`')]);
});

test("leaves another vendor's agents alone", () => {
  const code =
    "import { Mistral } from '@mistralai/mistralai'; new Mistral().beta.agents.create({ model, name, instructions: 'Help.' });";
  expect(lint(code)).toEqual([]);
});
