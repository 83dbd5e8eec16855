import { describe, expect, test } from 'vitest';
import { forRule, lintIn, locations, places, texts } from '../helpers/lint.ts';
import { createProject, writeFiles, type Files } from '../helpers/project.ts';

const RULE = 'no-unknown-tool-mention';
const { lint, lintAll } = forRule(RULE);

const NAMES = ['get_order', 'get_customer', 'list_orders', 'refund_order'];
const toolsNamed = (names: string[]) =>
  JSON.stringify(names.map((name) => ({ name, description: 'Does it.', input_schema: { type: 'object' } })));

/** The code before the request starts on line 2. */
function request(fields: string, before = '', tools = toolsNamed(NAMES)) {
  return `import Anthropic from '@anthropic-ai/sdk';
${before}
new Anthropic().messages.create({ model: 'claude-sonnet-4-6', max_tokens: 99, tools: ${tools}, ${fields} });`;
}

const wordsIn = (prompt: string, names = NAMES) =>
  texts(lint(request(`system: ${JSON.stringify(prompt)}`, '', toolsNamed(names))));

const SERVER = `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'; import { z } from 'zod';
const server = new McpServer({ name: 'shop', version: '1' });
server.tool('get_order', 'Gives an order.', () => ({ content: [] }));`;

describe('the report', () => {
  test('is on the word, and suggests the nearest tool', () => {
    const code = (name: string) =>
      request('system', `const system = \`Be brief.\n  Call \\\`${name}\\\` first, \${user}.\`;`);
    expect(lint(code('get_orders'))).toEqual([
      {
        rule: RULE,
        line: 3,
        text: 'get_orders',
        message:
          'This text points Claude to a tool named "get_orders", but no tool has that name. Did you mean "get_order"?',
        suggestions: [code('get_order')],
      },
    ]);
  });

  test('suggests the prefix that the tools share', () => {
    const code = (name: string) =>
      request(`system: 'Use ${name} to walk.'`, '', toolsNamed(['bot_move_to', 'bot_jump']));
    expect(lint(code('move_to'))[0].suggestions).toEqual([code('bot_move_to')]);
  });

  test('has no suggestion where no tool is near', () => {
    expect(lint(request(`system: 'Use the send_invoice tool.'`))).toMatchObject([
      {
        message:
          'This text points Claude to a tool named "send_invoice", but no tool has that name. Name a tool that exists, or add this one.',
        suggestions: [],
      },
    ]);
  });

  test('is in the file of the text, once for all requests', () => {
    const sender = request('system: PROMPT', `import { PROMPT } from './prompt';`);
    const files = { 'prompt.ts': `export const PROMPT =\n  'Call send_invoice.';`, 'other.ts': sender };
    expect(locations(lintAll(sender, { files }))).toEqual(['prompt.ts:2: send_invoice']);
  });

  test('finds its place among escapes, repeats and CRLF', () => {
    const system = String.raw`'\u00e9\tsend_invoice_x/y\nCall send_invoice. Then\ncall send_invoice.'`;
    const code = `\uFEFF${request('system', `const system = ${system} + \`\nCall send_invoice.\`;`)}`;
    expect(places(lint(code.replaceAll('\n', '\r\n')))).toEqual([
      '2: send_invoice',
      '2: send_invoice',
      '3: send_invoice',
    ]);
  });

  test('goes away when another file gets the tool', () => {
    const root = createProject({
      'package.json': '{}',
      'main.ts': `${SERVER}\nserver.tool('pay', 'Call send_invoice first.', run);`,
      'more.ts': '',
    });
    const count = (files: Files) => (writeFiles(root, files), lintIn(root, 'main.ts', { rules: { [RULE]: 2 } }).length);
    expect(count({})).toBe(1);
    expect(count({ 'more.ts': `export const NAME = 'send_invoice';` })).toBe(0);
  });
});

describe('a word is presented as a tool', () => {
  test.for([
    'Use the `send_invoice` tool.',
    'Always call send_invoice() at the end.',
    'Use send_invoice to bill the customer.',
    'Tools:\n- `send_invoice`: bills',
    'You can:\n1. get_order: reads\n   - id_or_code: which\n2. send_invoice: bills\n3. list_orders: lists',
    'The steps are get_order → send_invoice → done.',
    'Usa la herramienta send_invoice al final.',
    '最后调用send_invoice工具。',
    '最後に send_invoice を呼び出してください。',
  ])('%j', (prompt) => {
    expect(wordsIn(prompt)).toEqual(['send_invoice']);
  });

  test.for([
    ['Commandes : get_orders donne tout.', 'get_orders', NAMES],
    ['This is faster than get_customer_order.', 'get_customer_order', NAMES],
    ['Start with `getCustomer`.', 'getCustomer', NAMES],
    ['Call the getInvoice tool.', 'getInvoice', ['getOrder']],
    ['Use `list-apps` first.', 'list-apps', ['list-devices']],
    ['Use the `calculator` tool for sums.', 'calculator', ['weather']],
  ] as const)('%j', ([prompt, word, names]) => {
    expect(wordsIn(prompt, [...names])).toEqual([word]);
  });

  test.for([
    'Call get_order, then `list_orders`.',
    'The status is in_transit or on_hold.',
    'Use created_at to sort, and use snake_case for keys.',
    'Use the `send_invoice` parameter.',
    'Call the send_invoice endpoint.',
    'Use search_term when it is given.',
    'Use <get_details> tags, {get_started}, or mode=get_all_orders.',
    'Do not call send_invoice.',
    'The send_invoice tool does not exist.',
    'Name it with a verb, e.g. get_customer_order.',
    'Use the send_invoice tool from the billing server.',
    'See https://example.com/get_orders and get_orders.json.',
    'Use the web_search tool, the WebFetch tool, or call mcp__billing__send_invoice.',
    'Use the read-only tool, an easy-to-use tool or the GitHub tool.',
    'Use the `git` tool.',
    'Fields:\n- order_total: the sum\n- send_invoice: whether to bill',
  ])('not in %j', (prompt) => {
    expect(wordsIn(prompt)).toEqual([]);
  });
});

describe('a name of the program is no missing tool', () => {
  test.for([
    'export function send_invoice() {}',
    'export const row = { send_invoice: true };',
    `export const ACTIONS = ['send_invoice'];`,
    'export const query = `SELECT send_invoice(1) FROM orders`;',
    `export const tools = [{ name: 'send' + '_invoice', description: 'Bills.', input_schema: { type: 'object' } }];`,
  ])('%s', (other) => {
    expect(lint(request(`system: 'Call send_invoice.'`), { files: { 'other.ts': other } })).toEqual([]);
  });

  test('an enum value from a JSON file', () => {
    const tools = `[{ name: 'run_job', input_schema: { type: 'object', properties: { job: { enum: jobs } } } }]`;
    const code = request(`system: 'Call send_invoice.'`, `import jobs from './jobs.json';`, tools);
    expect(lint(code, { files: { 'jobs.json': '["send_invoice"]' } })).toEqual([]);
    expect(texts(lint(code, { files: { 'jobs.json': '["other"]' } }))).toEqual(['send_invoice']);
  });

  test('a comment, other prose and a test do not make one', () => {
    const files = {
      'other.ts': `// send_invoice\nlog('About to run send_invoice now');`,
      'a.test.ts': `expect('send_invoice');`,
    };
    expect(texts(lint(request(`system: 'Call send_invoice.'`), { files }))).toEqual(['send_invoice']);
  });
});

describe('the set of tools has to be known', () => {
  const system = `system: 'Call send_invoice.'`;

  test.for([
    request(system, '', `[...${toolsNamed(NAMES)}, ...more]`),
    request(system, '', '[]'),
    request(system, '', `[...${toolsNamed(NAMES)}, { type: 'mcp_toolset', mcp_server_name: 'a' }]`),
    request(`${system}, mcp_servers: servers`),
    request('', `const unsent = 'Call send_invoice.';`),
    request('system', `const system = 'Call send_invoice.'.slice(0, 4);`),
    request('system', 'const system = `Call send_invoice${version}.`;'),
    `export const tools = [{ name: 'get_order', description: 'Call send_invoice.', input_schema: { type: 'object' } }];`,
  ])('%#', (code) => {
    expect(lint(code)).toEqual([]);
  });

  test('a server has the registrations of all files', () => {
    const code = `${SERVER}\nserver.tool('pay', 'Call send_invoice first.', run);`;
    const adding = (name: string) => ({
      'more.ts': `import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
        export const add = (server: McpServer) => server.tool(${name}, 'More.', run);`,
    });
    expect(lint(code, { files: adding(`'send' + '_invoice'`) })).toEqual([]);
    expect(lint(code, { files: adding('remote.name') })).toEqual([]);
    expect(lint(code, { files: adding(`'send_invoices'`) })[0].message).toContain('Did you mean "send_invoices"?');
    expect(lint(code, { settings: { mcp: false } })).toEqual([]);
  });
});

describe('the texts that are sent', () => {
  const flags = Array.from({ length: 9 }, (_, index) => `\${user.f${index} ? 'Rule ${index}.' : ''}`).join(' ');

  test.for([
    `const system = [{ type: 'text', text: 'Call send_invoice.' }];`,
    `const system = 'At the end, call ' +\n'send_invoice.';`,
    `const system = ['Tools:', '- send_invoice: bills'].join('\\n');`,
    `const system = ['Hello.', user.pays && 'Call send_invoice.'].filter(Boolean).join('\\n');`,
    `let system = 'Hello. '; if (user.pays) system += 'Call send_invoice.';`,
    `import dedent from 'dedent'; const system = dedent\`Call send_invoice.\`;`,
    `const system = \` Call send_invoice for \${user.name}. \`.trim().replace('{day}', day);`,
    `const build = () => \`Call send_invoice. ${flags}\`; const system = build();`,
    `function build() { let text = 'Call send_invoice.'; ${Array.from({ length: 9 }, (_, index) => `if (user.f${index}) text += ' More.';`).join(' ')} return text; } const system = build();`,
  ])('%s', (code) => {
    expect(texts(lint(request('system', code)))).toEqual(['send_invoice']);
  });

  test('a message of the user, if it tells Claude to use the tool', () => {
    const messages = (content: string) => request(`messages: [{ role: 'user', content: '${content}' }]`);
    expect(texts(lint(messages('Call send_invoice.')))).toEqual(['send_invoice']);
    expect(lint(messages('Why is get_orders slow?'))).toEqual([]);
  });

  test('the descriptions of a tool and of its parameters', () => {
    const code = `${SERVER}
      server.registerTool('pay', {
        description: 'Call list_carts first.',
        inputSchema: { cart: z.object({ id: z.string().describe('Use get_cart to find it.') }) },
      }, run);`;
    expect(places(lint(code))).toEqual(['5: list_carts', '6: get_cart']);
  });

  test('the instructions of a server, in the file that creates it', () => {
    const files = {
      'server.ts': `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'; import { add } from './main';
        add(new McpServer({ name: 'a', version: '1' }, { instructions: 'Start by calling list_carts.' }));`,
    };
    const code = `import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
      export const add = (server: McpServer) => server.tool('get_cart', 'Gives a cart.', run);`;
    expect(locations(lintAll(code, { files }))).toEqual(['server.ts:2: list_carts']);
  });

  test.for([
    `return { content: [{ type: 'text', text: 'None. Use list_carts first.' }] };`,
    `const result = { rows: rows.map((row) => ({ row, note: 'Use list_carts first.' })) }; return reply(JSON.stringify(result));`,
    `const lines = []; lines.push('Use list_carts first.'); return reply(lines.join());`,
    `throw new Error('Call list_carts first.');`,
  ])('a result: %s', (body) => {
    expect(texts(lint(`${SERVER}\nserver.tool('pay', 'Pays.', async () => { ${body} });`))).toEqual(['list_carts']);
  });

  test.for([`console.error('Use list_carts first.');`, `return api.post({ note: 'Use list_carts first.' });`])(
    'no result: %s',
    (body) => {
      expect(lint(`${SERVER}\nserver.tool('pay', 'Pays.', async () => { ${body} });`)).toEqual([]);
    },
  );

  test('what a dispatcher in another file returns', () => {
    const files = {
      'run.ts': `export function run(name) {\nswitch (name) {\ncase 'get_order': return 'Call list_carts first.';\n}\n}`,
    };
    expect(locations(lintAll(request('', `import { run } from './run';`), { files }))).toEqual([
      'run.ts:3: list_carts',
    ]);
  });

  test('the system prompt of the Agent SDK, where another server leaves only full names to judge', () => {
    const session = (
      others: string,
    ) => `import { createSdkMcpServer, query, tool } from '@anthropic-ai/claude-agent-sdk';
      const shop = createSdkMcpServer({ name: 'shop', tools: [tool('get_order', 'Gives an order.', {}, run)] });
      const append = 'Use Read and mcp__shop__get_order, then mcp__shop__get_orders. Call send_invoice.';
      query({ prompt, options: { mcpServers: { shop${others} }, systemPrompt: { type: 'preset', append } } });`;
    expect(texts(lint(session('')))).toEqual(['get_orders', 'send_invoice']);
    expect(texts(lint(session(`, billing: { command: 'bill' }`)))).toEqual(['get_orders']);
  });

  const AI = `import { anthropic } from '@ai-sdk/anthropic'; import { generateText, ToolLoopAgent, tool } from 'ai'; import { z } from 'zod';
    const base = { model: anthropic('claude-sonnet-4-6'), tools: { get_order: tool({ inputSchema: z.object({}) }) } };`;
  const CHAIN = `import { ChatAnthropic } from '@langchain/anthropic'; import { SystemMessage, tool } from 'langchain';
    import { z } from 'zod';
    const model = new ChatAnthropic({ model: 'claude-sonnet-4-6' });
    const tools = [tool(run, { name: 'get_order', schema: z.object({}) })];`;

  test.for([
    [AI, 'generateText({ ...base, system: TEXT, prompt });'],
    [AI, 'generateText({ ...base, prompt: TEXT });'],
    [AI, `generateText({ ...base, messages: [{ role: 'system', content: TEXT }, ...history] });`],
    [AI, 'new ToolLoopAgent({ ...base, instructions: TEXT });'],
    [CHAIN, 'model.invoke([new SystemMessage(TEXT), question], { tools });'],
    [CHAIN, `model.invoke([['system', TEXT], ['human', question]], { tools });`],
  ])('a framework: $1', ([setUp, call]) => {
    expect(texts(lint(`${setUp}\nconst TEXT = 'Call send_invoice.';\n${call}`))).toEqual(['send_invoice']);
  });

  test('a tool that is offered under its key is not known by its `id`', () => {
    const code = (
      name: string,
    ) => `import { anthropic } from '@ai-sdk/anthropic'; import { generateText, tool } from 'ai';
      import { z } from 'zod';
      const schemaTool = tool({ id: 'describe-the-schema', description: 'Describes it.', inputSchema: z.object({}) });
      const sqlTool = tool({ description: "First call the '${name}' tool.", inputSchema: z.object({}) });
      generateText({ model: anthropic('claude-sonnet-4-6'), tools: { schemaTool, sqlTool } });`;
    expect(lint(code('describe-the-schema')).map(({ suggestions }) => suggestions)).toEqual([[code('schemaTool')]]);
  });
});
