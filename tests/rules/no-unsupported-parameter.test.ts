import { describe, expect, test } from 'vitest';
import { forRule, locations, texts } from '../helpers/lint.ts';
import { ask, dependingOn, USER } from '../helpers/requests.ts';

const { lint, lintAll } = forRule('no-unsupported-parameter');
const OLD_SDK = dependingOn({ '@anthropic-ai/sdk': '^0.137.0' });
const NEW_SDK = dependingOn({ '@anthropic-ai/sdk': '^1.2.0' });
const TARGET = { settings: { targetModels: ['claude-sonnet-5-5'] } };
const BUDGET = "thinking: { type: 'enabled', budget_tokens: 2000 }";
const PREFILL = `messages: [${USER}, { role: 'assistant', content: '{' }]`;
const FAILS = 'so the API rejects the request';

describe('a model refuses', () => {
  test.for([
    ['opus-4-7', 'temperature: 0.2', 'temperature: 0.2', '`temperature`', 'Remove it, and steer with the prompt.'],
    ['sonnet-5', 'top_p: 1', 'top_p: 1', '`top_p`', 'Remove it, and steer with the prompt.'],
    [
      'haiku-5-5',
      'top_k: Number(process.env.K)',
      'top_k: Number(process.env.K)',
      '`top_k`',
      'Remove it, and steer with the prompt.',
    ],
    ['haiku-4-5', 'temperature: 0.2, top_p: 0.9', 'top_p: 0.9', '`top_p` beside `temperature`', 'Keep one of the two.'],
    ['opus-5', 'temperature: 1, top_p: 0.99', 'top_p: 0.99', '`top_p` beside `temperature`', 'Keep one of the two.'],
    ['opus-5-6', BUDGET, "'enabled'", 'a thinking budget', 'Use the type "adaptive", and set an effort.'],
    [
      'sonnet-5-5',
      "thinking: { type: 'disabled' }",
      "'disabled'",
      'thinking of type "disabled"',
      'Leave thinking out, and lower the effort.',
    ],
    [
      'haiku-4-5',
      "thinking: { type: 'adaptive' }",
      "'adaptive'",
      'thinking of type "adaptive"',
      'Use the type "enabled" with a budget, or leave thinking out.',
    ],
    ['haiku-4-5', "output_config: { effort: 'low' }", "'low'", 'the effort "low"', 'Remove it.'],
    ['opus-4-5', "output_config: { effort: 'max' }", "'max'", 'the effort "max"', 'Use `low`, `medium` or `high`.'],
    [
      'opus-5',
      "thinking: { type: 'disabled' }, output_config: { effort: 'max' }",
      "'max'",
      'the effort "max" with thinking of type "disabled"',
      'Use "high", or adaptive thinking.',
    ],
    ['haiku-4-5', 'max_tokens: 64_001', 'max_tokens: 64_001', 'a `max_tokens` of 64001', 'Its ceiling is 64000.'],
    [
      'sonnet-4-6',
      PREFILL,
      "'assistant'",
      'a prefill',
      'End with a user message, and ask for the form in the prompt or with an output format.',
    ],
    [
      'opus-4-7',
      `messages: [${USER}, { role: 'system', content: 'Be brief.' }]`,
      "'system'",
      'a system message in the conversation',
      'Put its text in the system prompt or a user message.',
    ],
    [
      'opus-4-8',
      `messages: [${USER}, { role: 'system', output_config: { effort: 'low' } }]`,
      'output_config',
      'an effort for one message',
      'Remove it, or use a model that does.',
    ],
    [
      'sonnet-5',
      "output_config: { task_budget: { type: 'tokens', total: 50000 } }",
      'task_budget',
      'a task budget',
      'Remove it, or use a model that does.',
    ],
    ['opus-4-8', "speed: 'fast'", "'fast'", 'fast mode', 'Remove it, or use a model that does.'],
    [
      'opus-5',
      "speed: 'fast'",
      "'fast'",
      'fast mode without its beta header',
      'Add "fast-mode-2026-02-01" to `betas` of a `beta.messages` call.',
    ],
    ['haiku-4-5', "inference_geo: 'us'", "'us'", '`inference_geo`', 'Remove it, or use a model that does.'],
    [
      'opus-4-5',
      "context_management: { edits: [{ type: 'compact_20260112' }] }",
      "'compact_20260112'",
      'compaction',
      'Remove it, or use a model that does.',
    ],
  ])('%s: %s', ([name, fields, text, setting, remedy]) => {
    expect(lint(ask(fields, { model: `claude-${name}` }), OLD_SDK)).toMatchObject([
      { line: 3, text, message: `The model "claude-${name}" does not accept ${setting}, ${FAILS}. ${remedy}` },
    ]);
  });

  test.for([
    ['opus-4-7', 'temperature: 1'],
    ['opus-4-7', 'top_p: 0.99'],
    ['opus-4-7', 'temperature: options.temperature'],
    ['opus-4-7', 'temperature: undefined'],
    ['haiku-4-5', 'temperature: hot ? 1 : undefined, top_p: hot ? undefined : 0.5'],
    ['haiku-4-5', `temperature: 1, ${BUDGET}`],
    ['haiku-4-5', PREFILL],
    ['sonnet-5-5', "thinking: { type: 'between_tools' }"],
    ['opus-4-6', "speed: 'fast'"],
    ['opus-5-7', `temperature: 0, ${PREFILL}`],
    // These cells are inferred or disputed.
    ['sonnet-4-6', 'temperature: 0.2, top_p: 0.9'],
    ['opus-5-6', 'max_tokens: 200_000'],
    ['sonnet-5', `messages: [${USER}, { role: 'system', content: 'Be brief.' }]`],
  ])('but %s not %s', ([name, fields]) => {
    expect(lint(ask(fields, { model: `claude-${name}` }), OLD_SDK)).toEqual([]);
  });

  test('a longer reply only in a batch with its header', () => {
    const batch = (betas: string) => `import Anthropic from '@anthropic-ai/sdk';
      new Anthropic().beta.messages.batches.create({ betas: [${betas}], requests: [{ custom_id: 'a', params: { model: 'claude-opus-5', max_tokens: 300_000, messages } }] });`;
    expect(lint(batch("'output-300k-2026-03-24'"))).toEqual([]);
    expect(texts(lint(batch('')))).toEqual(['max_tokens: 300_000']);
  });
});

test.for([
  [`temperature: 0.5, ${BUDGET}`, `No model accepts this \`temperature\` while it is thinking, ${FAILS}. Remove it.`],
  [`${PREFILL}, ${BUDGET}`, `No model accepts a prefill while it is thinking, ${FAILS}. End with a user message.`],
])('every model refuses %s', ([fields, message]) => {
  expect(lint(ask(`model, ${fields}`))).toMatchObject([{ message }]);
});

describe('the new version of the API', () => {
  test('has no sampling, whatever the value and the model', () => {
    expect(lint(ask('model, temperature: 1,'), NEW_SDK)).toEqual([
      {
        rule: 'no-unsupported-parameter',
        line: 3,
        text: 'temperature: 1',
        message: `API version 2026-10-21, which version 1 of the Anthropic SDK sends, has no \`temperature\`, ${FAILS} on every model. Remove it.`,
        suggestions: [ask('model,')],
      },
    ]);
  });

  test.for([
    ['the SDK is older', ask('temperature: 0'), OLD_SDK],
    ['its version is not known', ask('temperature: 0'), {}],
    ["another vendor's model is named", ask('temperature: 0', { model: 'deepseek-chat' }), NEW_SDK],
    [
      'an unknown model is at another address',
      ask('model, temperature: 0', { call: 'new Anthropic({ baseURL }).messages.create' }),
      NEW_SDK,
    ],
    [
      "the project's client asks for the old one",
      ask('temperature: 0', {
        call: 'injected.messages.create',
        before: "new Anthropic({ defaultHeaders: { 'Anthropic-Version': '2023-06-01' } });",
      }),
      NEW_SDK,
    ],
    [
      "the client's own fetch gets at it",
      ask('temperature: 0', {
        call: 'new Anthropic({ fetch(url, init) { const body = JSON.parse(init.body); delete body.temperature; } }).messages.create',
      }),
      NEW_SDK,
    ],
    [
      "it is for another vendor's model",
      ask("model: own ? 'claude-opus-5' : 'glm-5', ...(own ? {} : { temperature: 0 })"),
      NEW_SDK,
    ],
  ] as const)('is not assumed where %s', ([, code, options]) => {
    expect(lint(code, options)).toEqual([]);
  });

  test('is asked for by a header', () => {
    const post = (
      version: string,
    ) => `fetch('https://api.anthropic.com/v1/messages', { headers: { 'anthropic-version': '${version}' },
      body: JSON.stringify({ model, max_tokens: 9, messages, top_k: 5 }) });`;
    expect(texts(lint(post('2026-10-21')))).toEqual(['top_k: 5']);
    expect(lint(post('2023-06-01'))).toEqual([]);
  });

  test('takes no document from the assistant, and no citations from the user', () => {
    const code = ask(
      `messages: [{ role: 'assistant', content: [{ type: 'document', source }] }, { role: 'user', content: [{ type: 'text', text, citations: [{ type }] }] }]`,
    );
    expect(lint(code, NEW_SDK).map(({ message }) => message)).toEqual([
      `API version 2026-10-21 does not accept a \`document\` block in an assistant message, ${FAILS}. Remove it.`,
      `API version 2026-10-21 does not accept \`citations\` on text in a user message, ${FAILS}. Remove it.`,
    ]);
    expect(lint(code, OLD_SDK)).toEqual([]);
  });

  test('is served on Bedrock only for Claude 4.7 and later', () => {
    const code = (model: string) =>
      ask('', {
        model,
        call: 'new Bedrock().messages.create',
        before: "import Bedrock from '@anthropic-ai/bedrock-sdk';",
      });
    const on = (range: string) => dependingOn({ '@anthropic-ai/bedrock-sdk': range });
    expect(lint(code('us.anthropic.claude-sonnet-4-6'), on('^1.4.0'))).toMatchObject([
      {
        message: `Bedrock does not serve the model "us.anthropic.claude-sonnet-4-6" under API version 2026-10-21, ${FAILS}. Use Claude 4.7 or later, or version 0 of the SDK.`,
      },
    ]);
    expect(lint(code('us.anthropic.claude-opus-4-7'), on('^1.4.0'))).toEqual([]);
    expect(lint(code('us.anthropic.claude-sonnet-4-6'), on('^0.36.0'))).toEqual([]);
  });
});

describe('a prefill', () => {
  const sending = (before: string, fields = 'messages') => lint(ask(fields, { model: 'claude-opus-5', before }));

  test.for([
    `const messages = [...history, { role: 'assistant', content: \`<\${tag}>\` }];`,
    `const messages = [${USER}, { role: 'assistant', content: [{ type: 'text', text: '{' }] }];`,
    `const messages = [${USER}]; if (json) messages.push({ role: 'assistant', content: '{' });`,
  ])('is found in %s', (before) => {
    expect(texts(sending(before))).toEqual(["'assistant'"]);
  });

  test.for([
    `const messages = [${USER}, { role: 'assistant', content: reply.content }];`,
    `const messages = [${USER}, { role: 'assistant', content: '' }];`,
    `const messages = [${USER}, { role: 'assistant', content: 'Understood.' }, ...history];`,
    `const messages = [${USER}, { role: 'assistant', content: 'Understood.' }]; addQuestion(messages);`,
    `const messages = [{ role: 'assistant', content: 'Hello!' }]; for (const one of history) messages.push(one);`,
    `const messages = history.map((one) => ({ role: 'assistant', content: \`Said: \${one}\` }));`,
  ])('is not found in %s', (before) => {
    expect(sending(before)).toEqual([]);
  });

  test('is none in a count, or with a token that continues the turn', () => {
    expect(lint(ask(PREFILL, { model: 'claude-opus-5', call: 'client.messages.countTokens' }))).toEqual([]);
    expect(sending('', `${PREFILL}, fallback_credit_token`)).toEqual([]);
  });
});

describe('through a wrapper in another file', () => {
  const files = {
    'ask.ts': `export function ask({ model = 'claude-opus-5', temperature, prefill, messages = [${USER}] }) {
      const all = prefill ? [...messages, { role: 'assistant', content: prefill }] : messages;
      return client.messages.create({ model, max_tokens: 9, temperature, messages: all }); }`,
    'warm.ts':
      'export const warm = (model) => client.messages.create({ model, max_tokens: 9, temperature: 0.9, messages });',
  };
  const found = (code: string) =>
    locations(
      lintAll(
        `import { ask } from './ask.ts'; import { warm } from './warm.ts';\nask({}); warm('claude-haiku-4-5');\n${code}`,
        { files },
      ),
    );

  test.for([
    ['ask({ temperature: 0 });', ['main.ts:3: 0']],
    ["ask({ temperature: 0, model: 'claude-haiku-4-5' });", []],
    [`ask({ ${PREFILL} });`, ["main.ts:3: 'assistant'"]],
    ["ask({ prefill: '{' });", ["ask.ts:2: 'assistant'"]],
    ["warm('claude-opus-5');", ["main.ts:3: warm('claude-opus-5')"]],
  ] as const)('%s', ([code, expected]) => {
    expect(found(code)).toEqual(expected);
  });
});

describe('a target model', () => {
  test("is held against today's settings, without a suggestion that today's model would refuse", () => {
    expect(lint(ask(BUDGET), TARGET)).toMatchObject([
      { message: expect.stringContaining('"claude-sonnet-5-5"'), suggestions: [] },
    ]);
    expect(lint(ask(BUDGET, { model: 'claude-opus-5' }))[0].suggestions).toEqual([
      ask("thinking: { type: 'adaptive' }", { model: 'claude-opus-5' }),
    ]);
  });

  test.for([
    ["...(MODEL.includes('4-5') && { temperature: 0 })", ''],
    ['temperature: takesSampling(MODEL) ? 0 : undefined', "const takesSampling = (id) => id === 'claude-haiku-4-5';"],
    ['...extra', "const extra = { temperature: 0 }; if (MODEL.includes('5-5')) delete extra.temperature;"],
  ])('is not held against %s, which a test of the constant id decides', ([fields, before]) => {
    const code = ask(`model: MODEL, ${fields}`, { before: `const MODEL = 'claude-haiku-4-5'; ${before}` });
    expect(lint(code, TARGET)).toEqual([]);
  });

  test('is held against a request behind a guard against no model', () => {
    const code =
      'export function run(model) { if (!model) return; client.messages.create({ model, max_tokens: 9, messages, temperature: 0 }); }';
    expect(texts(lint(code, TARGET))).toEqual(['temperature: 0']);
  });

  test('gets what the framework would send to it, not to the model of today', () => {
    const code = (fields: string) => `import { generateText } from 'ai'; import { anthropic } from '@ai-sdk/anthropic';
      generateText({ model: anthropic('claude-haiku-4-5'), prompt, ${fields} });`;
    const on = (model: string, ai = '^6.0.0') => ({ ...dependingOn({ ai }), settings: { targetModels: [model] } });
    const budget = "providerOptions: { anthropic: { thinking: { type: 'enabled', budgetTokens: 2000 } } }";
    expect(lint(code('topP: 0.5'), on('claude-sonnet-5-5'))).toEqual([]);
    expect(lint(code('topP: 0.5'), on('claude-sonnet-5-5', '^4.0.0'))).toMatchObject([
      { message: expect.stringContaining('`topP`') },
    ]);
    expect(lint(code(budget), on('claude-sonnet-5-5'))).toEqual([]);
    expect(texts(lint(code(budget), on('claude-sonnet-5-6')))).toEqual(["'enabled'"]);
  });
});

test.for([
  ['1.6.0', []],
  ['^1.3.0', []],
  ['~1.6.5', ['temperature: 0']],
] as const)('LangChain %s sends the version of the API that its own SDK has', ([range, expected]) => {
  const code =
    "import { ChatAnthropic } from '@langchain/anthropic'; export default new ChatAnthropic({ model: 'claude-haiku-4-5', temperature: 0 });";
  expect(texts(lint(code, dependingOn({ '@langchain/anthropic': range })))).toEqual(expected);
});

test('a table that is read with an unknown key is at fault only if every row is', () => {
  const reading = (table: string) =>
    texts(
      lint(
        ask('output_config: { effort: EFFORTS[level] }', {
          model: 'claude-opus-4-5',
          before: `const EFFORTS = ${table};`,
        }),
      ),
    );
  expect(reading("{ quick: 'low', deep: 'max' }")).toEqual([]);
  expect(reading("{ deep: 'xhigh', deeper: 'max' }")).toEqual(["'xhigh'", "'max'"]);
});

test('a setting counts though a test of the provider has led to its class', () => {
  const files = {
    'claude.ts': `export class Claude { constructor(spec) { this.budget = spec.budget; }
      run() { const thinks = this.budget > 0; client.messages.create({ model: 'claude-opus-5', max_tokens: 9, messages, ...(thinks && { ${BUDGET} }) }); } }`,
  };
  const code = `import { Claude } from './claude.ts'; new Claude({ budget: kind === 'anthropic' ? large : small }).run();`;
  expect(locations(lintAll(code, { files }))).toEqual(["claude.ts:2: 'enabled'"]);
});

test.for([
  [
    'is only logged beside an early exit',
    "console.log(model); if (!key) throw new Error('No key');",
    ['temperature: 0.3'],
  ],
  ['decides an early exit', "if (model.includes('-5')) throw new Error('Too new');", []],
] as const)('a model that %s', ([, body, expected]) => {
  const code = `export function run(model, key, isStrict) {
    if (isStrict) { ${body} }
    return client.messages.create({ model, max_tokens: 9, messages, temperature: 0.3 });
  }`;
  expect(texts(lint(code, TARGET))).toEqual(expected);
});
