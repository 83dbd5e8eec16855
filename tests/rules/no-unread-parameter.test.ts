import { describe, expect, test } from 'vitest';
import { agent, definition, mcpServer } from '../helpers/dispatch.ts';
import { dispatching, registered, serving, ship } from '../helpers/handlers.ts';
import { forRule, locations, texts } from '../helpers/lint.ts';

const { lint, lintAll } = forRule('no-unread-parameter');
const unread = (code, options?) => texts(lint(code, options));
const SEND = 'return send(input.order_id);';
const SHAPE = 'z.object({ order_id: z.string(), gift: z.boolean() })';

test('reports the key in the schema, and names the handler', () => {
  expect(lint(dispatching(SEND))).toEqual([
    {
      rule: 'no-unread-parameter',
      line: 3,
      text: 'gift',
      message:
        'Tool "ship" has the parameter "gift", but its handler at line 9 never reads it, so what Claude sends is ignored. Use it there, or remove it.',
      suggestions: [],
    },
  ]);
});

test.each([
  [
    'a wrapper',
    registered(
      'guarded(ship)',
      undefined,
      `const guarded = (inner) => async (one) => inner(one);\n\n\nfunction ship(input) { ${SEND} }`,
    ),
    4,
  ],
  [
    'a base class',
    `class Base { handler(input) { return this.perform(input); } }
    export class Ship extends Base { name = 'ship'; description = 'Ships.'; input_schema = ${ship()}.input_schema;
      perform(input) { ${SEND} } }
    client.messages.create({ model: 'claude-haiku-5-5', max_tokens: 9, messages, tools: [new Ship()] });`,
    3,
  ],
  ['nothing', registered('(input) => ship(input)', undefined, `function ship(input) { ${SEND} }`), 3],
])("names the tool's own function, past %s", (_, code, line) => {
  expect(lint(code)).toMatchObject([{ message: expect.stringContaining(`its handler at line ${line} `) }]);
});

test('follows an input through a function that calls itself in a callback', () => {
  const walk = 'function walk(rows, given) { rows.forEach((row) => walk(row.rows, given)); return given.order_id; }';
  expect(unread(registered('(input) => send(walk(load(), input))', undefined, walk))).toEqual(['gift']);
});

describe('a handler is found in', () => {
  const run = '({ order_id }) => send(order_id)';
  const request = (tools) =>
    `client.beta.messages.toolRunner({ model: 'claude-haiku-5-5', max_tokens: 9, messages, tools: [${tools}] });`;

  test.each([
    ["the MCP SDK's callback", registered(run)],
    [
      'a wrapper of it',
      registered(`guarded(${run})`, undefined, 'const guarded = (inner) => async (...all) => inner(...all);'),
    ],
    [
      "the Agent SDK's callback",
      `import { tool } from '@anthropic-ai/claude-agent-sdk'; import { z } from 'zod'; export const one = tool('ship', 'Ships.', ${SHAPE}.shape, ${run});`,
    ],
    [
      '`betaZodTool`',
      `import { betaZodTool } from '@anthropic-ai/sdk/helpers/beta/zod'; import { z } from 'zod'; ${request(`betaZodTool({ name: 'ship', description: 'Ships.', inputSchema: ${SHAPE}, run: ${run} })`)}`,
    ],
    [
      "the AI SDK's `execute`",
      `import { anthropic } from '@ai-sdk/anthropic'; import { generateText, tool } from 'ai'; import { z } from 'zod';
      generateText({ model: anthropic('claude-haiku-5-5'), tools: { ship: tool({ description: 'Ships.', inputSchema: ${SHAPE}, execute: ${run} }) } });`,
    ],
    [
      "LangChain's `tool`",
      `import { ChatAnthropic } from '@langchain/anthropic'; import { tool } from '@langchain/core/tools'; import { z } from 'zod';
      new ChatAnthropic({ model: 'claude-haiku-5-5' }).bindTools([tool(${run}, { name: 'ship', description: 'Ships.', schema: ${SHAPE} })]);`,
    ],
    [
      "a subclass of LangChain's `StructuredTool`",
      `import { ChatAnthropic } from '@langchain/anthropic'; import { StructuredTool } from '@langchain/core/tools'; import { z } from 'zod';
      class Ship extends StructuredTool { name = 'ship'; description = 'Ships.'; schema = ${SHAPE}; _call(input) { ${SEND} } }
      new ChatAnthropic({ model: 'claude-haiku-5-5' }).bindTools([new Ship()]);`,
    ],
    [
      'a loop over the blocks of Converse',
      `import { BedrockRuntimeClient, ConverseCommand } from '@aws-sdk/client-bedrock-runtime';
      const toolSpec = { name: 'ship', description: 'Ships.', inputSchema: { json: ${ship()}.input_schema } };
      const reply = await new BedrockRuntimeClient().send(new ConverseCommand({ modelId: 'us.anthropic.claude-sonnet-4-6', messages, toolConfig: { tools: [{ toolSpec }] } }));
      for (const { toolUse } of reply.output.message.content) {
        if (toolUse?.name === 'ship') out.push({ toolResult: { toolUseId: toolUse.toolUseId, content: send(toolUse.input.order_id) } });
      }`,
    ],
    ['an if chain', serving(`if (name === 'ping') return pong(input.gift); else if (name === 'ship') ${SEND}`)],
    ['a guard', serving(`if (name !== 'ship') return pong(input.gift); ${SEND}`)],
    ['a map', serving('return all[name](input);', { head: `const all = { ship: ${run}, ping: ({ gift }) => gift };` })],
    [
      'a map of closures',
      serving('const all = { ship: () => send(input.order_id), ping: () => input.gift }; return all[name]();'),
    ],
    [
      'a Map of bound methods',
      serving('return shop.all.get(name)(input);', {
        head: `class Shop { all = new Map([['ship', this.ship.bind(this)]]); ship(one) { return this.post(one); } post(one) { return one.order_id; } } const shop = new Shop();`,
      }),
    ],
    [
      'a method of that name',
      serving('return new Shop()[name](input);', {
        head: `class Shop { ship(one) { return one.order_id; } ping(one) { return one.gift; } }`,
      }),
    ],
    [
      'a list that is searched',
      serving('for (const one of all) if (one.id === name) return one.run(input);', {
        head: `const all = [{ id: 'ping', run: ({ gift }) => gift }, { id: 'ship', run: ${run} }];`,
      }),
    ],
    [
      'the loop of a sole tool',
      agent(`out.push({ type: 'tool_result', tool_use_id: block.id, content: send(block.input.order_id) });`, {
        tools: `[${ship()}]`,
      }),
    ],
    [
      'a definition that no registry is seen to run',
      `export const shipTool = ${ship().replace(/ }$/, `, handler: (shop, { order_id }) => shop.send(order_id) }`)};`,
    ],
  ])('%s', (_, code) => {
    expect(unread(code)).toEqual(['gift']);
  });

  test('a dispatcher in another file that only its labels show', () => {
    const files = {
      'run.ts': `export async function run(shop, verb, raw) {
        const given = JSON.parse(raw);
        switch (verb) { case 'ship': return shop.send(given.order_id); case 'ping': return shop.ping(given.gift); }
      }`,
    };
    const code = agent('queue.add(block);', { tools: `[${ship()}, ${definition('ping')}]` });
    expect(lintAll(code, { files })).toMatchObject([
      { file: 'main.ts', text: 'gift', message: expect.stringContaining('at run.ts:3') },
    ]);
  });

  test('a registry that other files fill', () => {
    const code = `import { addShop } from './shop.ts'; const all = new Map();
      addShop({ tool(name, spec, run) { all.set(name, { spec, run }); } });
      ${mcpServer('[...all].map(([name, { spec }]) => ({ ...spec, name }))', 'return all.get(request.params.name).run(request.params.arguments);')}`;
    const spec = ship().replace('input_schema', 'inputSchema').replace(`name: 'ship',`, '');
    const files = { 'shop.ts': `export function addShop(registry) { registry.tool('ship', ${spec}, ${run}); }` };
    expect(locations(lintAll(code, { files }))).toEqual(['shop.ts:1: gift']);
  });

  test('a definition that lists its parameters', () => {
    const code = `export const shipTool = { name: 'ship', description: 'Ships.', handler: ${run},
      parameters: [{ name: 'order_id', type: 'string' }, { name: 'gift', type: 'boolean' }] };`;
    const files = { 'package.json': '{ "dependencies": { "@modelcontextprotocol/sdk": "1.32.3" } }' };
    expect(unread(code, { files })).toEqual([`'gift'`]);
  });
});

test.each([
  ['bound and never used', dispatching('const { order_id, gift } = input; return send(order_id);')],
  [
    'bound for all tools and used by none of its own',
    dispatching('return send(order_id);', {
      before: `const { order_id, gift } = input; if (name === 'ping') return gift;`,
    }),
  ],
  [
    'read by a local function that only another case calls',
    dispatching(SEND, { before: `const wrap = () => input.gift; if (name === 'ping') return wrap();` }),
  ],
  [
    'only part of a log',
    dispatching(`console.log('got', input, \`\${JSON.stringify(input).slice(0, 80)}\`); log.debug({ input }); ${SEND}`),
  ],
  [
    'only part of a log of a copy',
    dispatching(`console.log({ ...input, at }, redact(input), Object.entries(input).join()); ${SEND}`),
  ],
  [
    'only given to a logger of the package `debug`',
    dispatching(`say('%o', input); ${SEND}`, { head: `import make from 'debug'; const say = make('shop');` }),
  ],
  [
    'only inspected for a log',
    dispatching(`const shown = inspect(input); console.log(shown); ${SEND}`, {
      head: `import { inspect } from 'node:util';`,
    }),
  ],
  [
    'only shown to the user interface with every call',
    dispatching(SEND, { inLoop: `emit('call', { name: block.name, input: block.input });` }),
  ],
  [
    'beside a constant key',
    dispatching(`return send(need(input, 'order_id'));`, { head: 'const need = (from, key) => from[key];' }),
  ],
  [
    'dropped after a parse',
    dispatching(`const { data } = ${SHAPE}.safeParse(input); return send(data.order_id);`, {
      head: `import { z } from 'zod';`,
    }),
  ],
  [
    'beside what a dispatcher adds',
    serving('return all[name]({ ...input, user });', {
      head: 'const all = { ship: (one) => send(one.order_id, one.user) };',
    }),
  ],
])('reports a parameter that is %s', (_, code) => {
  expect(unread(code)).toEqual(['gift']);
});

test.each([
  ['is logged', `console.log(input.gift); ${SEND}`],
  ['is tested for', `if ('gift' in input) wrap(); ${SEND}`],
  ['is read in a callback', `return later(() => send(input.order_id, input.gift));`],
  ['is read in a hoisted function', `return go(); function go() { return send(input.order_id, input.gift); }`],
  ['is read through an object', `const job = { what: input }; return send(input.order_id, job.what.gift);`],
  ['is read under a flag that is off', `const WRAPS = false; if (WRAPS) wrap(input.gift); ${SEND}`],
  ['goes to work whose outcome is logged', `console.log(await save(input)); ${SEND}`],
  ['goes whole to unknown code', `check(input); ${SEND}`],
  ['goes to a function that is named like a logger', `await logOrder(input); ${SEND}`],
  ['goes to a constructor', `new Order(input).save(); ${SEND}`],
  ['is spread', `const copy = { ...input }; return send(copy.order_id);`],
  ['has a rest', `const { order_id, ...rest } = input; return send(order_id, rest);`],
  ['is serialised', `return send(input.order_id, JSON.stringify(input));`],
  ['is read by a computed key', `for (const key of KEYS) use(input[key]); ${SEND}`],
  ['is gone through', `for (const key in input) use(key); ${SEND}`],
  ['is returned', `send(input.order_id); return input;`],
  ['is stored', `state.last = input; ${SEND}`],
  ['is yielded', `send(input.order_id); return (function* () { yield input; })();`],
])('is silent where the parameter or the input %s', (_, body) => {
  expect(lint(dispatching(body))).toEqual([]);
});

test.each([
  ['a read ahead of the switch', dispatching(SEND, { before: 'if (input.gift) wrap();' })],
  ['a read in the loop', dispatching(SEND, { inLoop: 'if (block.input.gift) wrap();' })],
  [
    'a read in the case that it falls into',
    serving(`switch (name) { case 'ship': send(input.order_id); case 'ping': wrap(input.gift); }`),
  ],
  ['an input that unknown code rewrites first', dispatching(SEND, { before: 'input = camelise(input);' })],
  [
    'a result that unknown code shapes by the input',
    serving(
      `let out; switch (name) { case 'ship': out = send(input.order_id); break; case 'ping': out = pong(); } return shape(out, input);`,
    ),
  ],
  [
    'a test beside a call that runs any tool',
    serving(`if (name === 'ship') await confirm(input.order_id); queue.add({ name, input });`),
  ],
  [
    'a switch that only words the call',
    agent(`show(label(block.name, block.input)); queue.add(block);`, {
      tools: `[${ship()}, ${definition('ping')}]`,
      head: `function label(name, input) { switch (name) { case 'ship': return input.order_id; case 'ping': return 'Ping'; } }`,
    }),
  ],
  ['a tool without a handler', agent('', { tools: `[${ship()}]` })],
  ['a tool that shapes an answer', agent('return block.input.order_id;', { tools: `[${ship()}]` })],
  ['a callback that refuses every call', registered(`() => { warn(); throw new Error('Use "post".'); }`)],
  ['a case that refuses every call', dispatching(`throw new Error('Not written yet.');`)],
  ['a callback from a package', registered('wrapped(({ order_id }) => send(order_id))')],
  ['a constant', dispatching(SEND, { tool: ship(`confirm: { const: true }`) })],
  ['a literal', registered('({ order_id }) => send(order_id)', 'confirm: z.literal(true)')],
  ['a refinement', registered('({ order_id }) => send(order_id)', 'confirm: z.boolean().refine(Boolean)')],
  ['a key that is read under another spelling', dispatching('return send(input.orderId, input.gift);')],
])('is silent for %s', (_, code) => {
  expect(lint(code)).toEqual([]);
});

test('counts what a browser reads of a streamed call', () => {
  const page = `export function show(event) { switch (event.tool) { case 'ship': return badge(event.input.order_id, event.input.gift); case 'ping': return dot(); } }`;
  expect(lintAll(dispatching(SEND), { files: { 'page.ts': page } })).toEqual([]);
});

test.each([
  ['only shows the result', 'await show(event.result.id)', ['main.ts:3: gift']],
  ['may run the tool', 'await post(event.given)', []],
])('a browser that gets every call and %s', (_, action, expected) => {
  const page = `export async function on(event) { switch (event.tool) { case 'ship': ${action}; break; case 'ping': await dot(); } }`;
  const code = dispatching(SEND, { inLoop: 'emit({ tool: block.name, given: block.input });' });
  expect(locations(lintAll(code, { files: { 'page.ts': page } }))).toEqual(expected);
});

test('keeps two servers with a tool of one name apart', () => {
  const other = serving(`if (name === 'ship') return send(input.order_id, input.gift);`);
  expect(locations(lintAll(serving(`if (name === 'ship') ${SEND}`), { files: { 'other.ts': other } }))).toEqual([
    'main.ts:5: gift',
  ]);
});

test('a dispatcher whose outcome is logged still runs the tool', () => {
  expect(
    unread(
      dispatching(`save(input); ${SEND}`).replace(
        'await run(block.name, block.input)',
        'console.log(run(block.name, block.input))',
      ),
    ),
  ).toEqual([]);
});

test.each([
  ['needsApproval: ({ gift }) => gift', []],
  ['toModelOutput: ({ input, output }) => show(output, input.gift)', []],
  ['needsApproval: ({ order_id }) => isLarge(order_id)', ['gift']],
])("counts the reads of the AI SDK's %s", (hook, expected) => {
  const code = `import { anthropic } from '@ai-sdk/anthropic'; import { generateText, tool } from 'ai'; import { z } from 'zod';
    const ship = tool({ description: 'Ships.', inputSchema: ${SHAPE}, ${hook}, execute(input) { ${SEND} } });
    generateText({ model: anthropic('claude-haiku-5-5'), tools: { ship } });`;
  expect(unread(code)).toEqual(expected);
});
