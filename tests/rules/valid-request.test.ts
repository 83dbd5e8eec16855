import { describe, expect, test } from 'vitest';
import { forRule, lint as lintWithAll, locations, texts } from '../helpers/lint.ts';
import { ask, dependingOn, USER } from '../helpers/requests.ts';

const { lint, lintAll } = forRule('valid-request');
const BETA = { model: 'claude-opus-5', call: 'client.beta.messages.create' };
const budget = (tokens: number) => `thinking: { type: 'enabled', budget_tokens: ${tokens} }`;
const saying = (content: string) => `messages: [{ role: 'user', content: ${content} }]`;
const SYSTEM = "{ role: 'system', content: 'Be brief.' }";
const ASSISTANT = "{ role: 'assistant', content: 'Hello.' }";
const EDITS =
  "betas: ['context-management-2025-06-27', 'compact-2026-01-12', 'compact-2026-09-04'], context_management";

/** `…` stands for the words that say that the request fails. */
function expectReport(code: string, text: string, message: string) {
  expect(lint(code)).toMatchObject([{ text, message: message.replace('…', ', so the API rejects the request.') }]);
}

describe('keys and values', () => {
  test.for([
    ['seed: 4', 'seed', 'The request does not take the key "seed"… Remove it.'],
    ["stop: ['END']", 'stop', 'The request does not take the key "stop"… Did you mean `stop_sequences`?'],
    [
      "stopSequences: ['END']",
      'stopSequences',
      'The request does not take the key "stopSequences"… Did you mean `stop_sequences`?',
    ],
    ["effort: 'low'", 'effort', '`effort` is no field of a request… Use `output_config.effort`.'],
    ['timeout: 5000', 'timeout', '`timeout` is no field of a request… Pass it in the second argument of the call.'],
    [
      "thinking: { type: 'adaptive', budget_tokens: 2000 }",
      'budget_tokens',
      '`thinking` of type "adaptive" does not take the key "budget_tokens"… Remove it.',
    ],
    [
      "thinking: { type: 'enabled', budgetTokens: tokens }",
      'budgetTokens',
      '`thinking` of type "enabled" does not take the key "budgetTokens"… Did you mean `budget_tokens`?',
    ],
    ["thinking: { type: 'enabled' }", "'enabled'", '`thinking` of type "enabled" has no `budget_tokens`… Add it.'],
    [
      'thinking: true',
      'true',
      '`thinking` is `true`… Write an object whose `type` is `adaptive`, `enabled`, `disabled` or `between_tools`.',
    ],
    [
      "output_config: { effort: 'minimal' }",
      "'minimal'",
      '`output_config.effort` is "minimal"… Use `low`, `medium`, `high`, `xhigh` or `max`.',
    ],
    ["metadata: { session: 'a' }", 'session', '`metadata` does not take the key "session"… Remove it.'],
    [
      "container: { skills: [{ skill_id: 'pdf' }] }",
      "{ skill_id: 'pdf' }",
      '`container.skills[]` has no `type`… Add one of `anthropic` or `custom`.',
    ],
    [
      "metadata: { user_id: 'ann@example.com' }",
      "'ann@example.com'",
      '`user_id` is an email address or has more than 512 characters… Send a hash or another opaque id.',
    ],
    [
      'max_tokens: 1000 * 0.3333',
      '1000 * 0.3333',
      '`max_tokens` is `333.3`… It must be a whole number, and not negative.',
    ],
    ['max_tokens: 0, stream: true', '0', '`max_tokens: 0` cannot be combined with streaming… Give up one of the two.'],
    ["stop_sequences: ['\\n']", "'\\n'", 'The stop sequence "\\n" is blank… Use one with a visible character.'],
    [budget(1000), '1000', '`budget_tokens` is `1000`… It must be 1024 or more.'],
    [
      budget(4000),
      '4000',
      '`budget_tokens` is `4000` and the whole reply may have only 4000 tokens… Raise that limit above the budget.',
    ],
    [
      `${EDITS}: { edits: [{ type: 'compact_20260112', trigger: { type: 'input_tokens', value: 9000 } }] }`,
      '9000',
      '`value` is `9000`… It must be 50000 or more.',
    ],
    [
      `${EDITS}: { edits: [{ type: 'clear_tool_uses_20250919' }, { type: 'clear_thinking_20251015' }] }`,
      "'clear_thinking_20251015'",
      'The edit "clear_thinking_20251015" is not the first of `edits`… Move it to the front.',
    ],
    [
      `${EDITS}: { edits: [] }, compaction: { type: 'summarize' }`,
      'compaction',
      '`compaction` cannot be combined with `context_management`… Give up one of the two.',
    ],
    [
      "fallbacks: 'default'",
      'fallbacks',
      '`fallbacks` needs the beta header "server-side-fallback-2026-06-01"… Add it to `betas` of a `beta.messages` call.',
    ],
    [
      "betas: ['interleaved-thinking']",
      "'interleaved-thinking'",
      'There is no beta "interleaved-thinking"… Did you mean "interleaved-thinking-2025-05-14"?',
    ],
    [
      "betas: ['files_api-2025-04-14']",
      "'files_api-2025-04-14'",
      'There is no beta "files_api-2025-04-14"… Did you mean "files-api-2025-04-14"?',
    ],
  ])('%s', ([fields, text, message]) => {
    expectReport(ask(fields, BETA), text, message);
  });

  test.for([
    'seed: options.seed, onText() {}',
    "thinking: deep ? { type: 'enabled', budget_tokens: 2000 } : { type: 'disabled' }",
    "thinking: { type: deep ? 'enabled' : 'disabled', budget_tokens: deep ? 2000 : undefined }",
    `max_tokens: deep ? 9000 : 1000, ...(deep && { ${budget(8000)} })`,
    `${budget(9000)}, betas: ['interleaved-thinking-2025-05-14']`,
    "fallbacks: 'default', betas: ['server-side-fallback-2026-07-01']",
    "fallbacks: 'default', betas",
    "betas: ['private-preview-2026-12-01', 'context-management-2027-03-01'], private_field: 1",
    "...(provider === 'openai' && { seed: 4 })",
    'speed: null, metadata: { user_id }',
  ])('is silent on %s', (fields) => {
    expect(lint(ask(fields, BETA))).toEqual([]);
  });

  test('a key that is only spelt wrong is one fault, with a suggestion', () => {
    const code = (key: string) => `client.messages.create({ model, messages, ${key}: limit });`;
    expect(lint(code('maxTokens'))).toMatchObject([{ text: 'maxTokens', suggestions: [code('max_tokens')] }]);
    expectReport(
      'client.messages.create({ model, messages });',
      '{ model, messages }',
      'The request has no `max_tokens`… Add it.',
    );
    expect(lint('client.messages.countTokens({ model, messages });')).toEqual([]);
  });

  test('a gateway, and an SDK that is newer than the tables, may take more keys', () => {
    expect(lint(ask('transforms: []', { call: 'new Anthropic({ baseURL }).messages.create' }))).toEqual([]);
    const newer = dependingOn({ '@anthropic-ai/sdk': '^1.90.0' });
    expect(texts(lint(ask('verbosity: 1, chatId: 1, response_format: {}'), newer))).toEqual([
      'chatId',
      'response_format',
    ]);
  });

  test('interleaved thinking lifts the bound of a budget only on the models that have it', () => {
    const code = ask(`${budget(9000)}, betas: ['interleaved-thinking-2025-05-14']`, {
      ...BETA,
      model: 'claude-haiku-4-5',
    });
    expect(texts(lint(code))).toEqual(['9000']);
  });
});

describe('the call', () => {
  test('`betas` belongs to the beta methods', () => {
    const betas = "betas: ['context-1m-2025-08-07']";
    expectReport(
      ask(betas),
      'betas',
      '`betas` goes into the body of a call that is not under `beta`… Call `beta.messages`.',
    );
    expectReport(
      `fetch('https://api.anthropic.com/v1/messages', { body: JSON.stringify({ model, max_tokens: 9, messages, ${betas} }) });`,
      'betas',
      '`betas` is no field of the body… Send the `anthropic-beta` header.',
    );
    expect(lint(ask(betas, { call: 'api.messages.create', before: 'const api = client.beta;' }))).toEqual([]);
    expect(lint(ask(betas, { call: 'injected.messages.create' }))).toEqual([]);
  });

  test('a long reply has to stream', () => {
    expectReport(
      ask('max_tokens: 32_000'),
      '32_000',
      'With more than 21333 tokens to write, the Anthropic SDK throws unless the request streams. Stream it, or give the client a `timeout`.',
    );
    expect(lint(ask('max_tokens: 32_000, stream'))).toEqual([]);
    expect(lint(ask('max_tokens: 32_000', { call: 'injected.messages.create' }))).toEqual([]);
    expect(lint(ask('max_tokens: 32_000', { call: 'new Anthropic(options).messages.create' }))).toEqual([]);
    expect(lint(ask('max_tokens: 32_000'), dependingOn({ '@anthropic-ai/sdk': '^0.32.0' }))).toEqual([]);
  });

  test('a batch has ids of one form, each once, and does not stream', () => {
    const entry = (id: string, fields = '') =>
      `{ custom_id: ${id}, params: { model, max_tokens: 9, messages, ${fields} } }`;
    const batch = (requests: string) => `client.messages.batches.create({ requests: ${requests} });`;
    expect(lint(batch(`rows.map((row) => (${entry('`row:${row.id}`')}))`))).toMatchObject([
      {
        message:
          'The `custom_id` "row:…" is not valid, so the API rejects the batch. Use 1 to 64 letters, digits, `_` and `-`.',
      },
    ]);
    expectReport(
      batch(`[${entry("'a'")}, ${entry("'a'")}]`),
      "'a'",
      'Two requests have the `custom_id` "a", so the API rejects the batch. Give each its own.',
    );
    expectReport(
      batch(`[${entry("'a'", 'stream: true')}]`),
      'true',
      'Streaming cannot be combined with a batch… Give up one of the two.',
    );
    expect(lint(batch(`rows.map((row) => (${entry('`row-${row.id}`')}))`))).toEqual([]);
  });

  test('version 7 of the AI SDK takes a system message only if it is allowed', () => {
    const code = (fields = '') => `import { streamText } from 'ai'; import { anthropic } from '@ai-sdk/anthropic';
      streamText({ model: anthropic('claude-opus-5'), messages: [${SYSTEM}, ...history], ${fields} });`;
    expect(lint(code(), dependingOn({ ai: '^7.0.0' }))).toMatchObject([
      {
        text: "'system'",
        message:
          'A message has the role "system", on which version 7 of the AI SDK throws. Use `instructions`, or set `allowSystemInMessages`.',
      },
    ]);
    expect(lint(code('allowSystemInMessages: true'), dependingOn({ ai: '^7.0.0' }))).toEqual([]);
    expect(lint(code(), dependingOn({ ai: '^6.0.0' }))).toEqual([]);
  });
});

describe('messages', () => {
  const document = (fields = '') => `{ type: 'document', source, ${fields} }`;

  test.for([
    [
      `messages: [${SYSTEM}, ${USER}]`,
      "'system'",
      'The first message has the role "system"… Put its text in the `system` field of the request.',
    ],
    [
      `messages: [${USER}, ${SYSTEM}, ${USER}]`,
      "'system'",
      'This system message is out of place… Put it after a user message, and last or before an assistant message.',
    ],
    [
      "messages: [{ role: 'human', content: 'Hi' }]",
      "'human'",
      'Claude has no role "human"… Its name for that is "user".',
    ],
    [
      "messages: [{ role: 'user', content: 'Hi', sentAt: Date.now() }]",
      'sentAt',
      '`messages[]` does not take the key "sentAt"… Remove it.',
    ],
    [saying("''"), "''", 'A user message is blank… Write some text, or leave it out.'],
    ["system: [{ type: 'text', text: ' ' }]", "' '", 'A text block is blank… Write some text, or leave it out.'],
    [
      saying("[{ type: 'image_url', image_url }]"),
      "'image_url'",
      'Claude has no block of the type "image_url"… Use the type "image", with its keys.',
    ],
    [
      saying("[{ type: 'image', source: { type: 'base64', media_type: 'image/jpg', data } }]"),
      "'image/jpg'",
      '`image.source.media_type` is "image/jpg"… Use `image/jpeg`, `image/png`, `image/gif` or `image/webp`.',
    ],
    [
      saying(`[${document('citations: { enabled: true }')}, ${document()}]`),
      "'document'",
      'This document has no citations while another has… Enable them on all documents, or on none.',
    ],
    [
      `model: 'claude-haiku-4-5', messages: [${USER}, { role: 'assistant', content: 'Answer: ' }]`,
      "'Answer: '",
      'The prefill ends in whitespace… Trim it.',
    ],
  ])('%s', ([fields, text, message]) => {
    expectReport(ask(fields, BETA), text, message);
  });

  test('a whole reply is no message', () => {
    const before = 'const reply = await client.messages.create(first);';
    expectReport(
      ask(`messages: [${USER}, reply, ${USER}]`, { before }),
      'reply',
      'A whole reply stands in place of a message… Send `{ role: "assistant", content: reply.content }`.',
    );
  });

  test.for([
    `messages: [${SYSTEM}, ${USER}].filter(({ role }) => role !== 'system')`,
    `messages: [${SYSTEM}, ${USER}].filter(isTurn)`,
    `messages: [${SYSTEM}, ${USER}].filter((one) => !isSystem(one))`,
    `messages: [${SYSTEM}, ${USER}].slice(1)`,
    `messages: [${SYSTEM}, ...history].slice(-10)`,
    `messages: [${SYSTEM}, ${USER}].map(({ role, content }) => ({ role: role === 'assistant' ? role : 'user', content }))`,
    `messages: [${USER}, { role: 'assistant', content: (await client.messages.create(first)).content }, toTurn(await client.messages.create(first))]`,
    `messages: toClaude([${SYSTEM}, ${USER}])`,
    `messages: [...(vendor === 'openai' ? [${SYSTEM}] : []), ${USER}]`,
    `messages: [${USER}, ${SYSTEM}, ${SYSTEM}, ${ASSISTANT}, ${USER}]`,
    `betas, messages: [{ role: 'system', content: [], output_config: { effort: 'low' } }, ${USER}]`,
    `system: '', ${saying("question ?? ''")}`,
  ])('is silent on %s', (fields) => {
    expect(lint(ask(fields, BETA))).toEqual([]);
  });

  test('a system message is followed through a wrapper, unless that takes it out', () => {
    const found = (messages: string) =>
      locations(
        lintAll(`import { chat } from './chat.ts';\nchat([${SYSTEM}, ${USER}]);`, {
          files: {
            'chat.ts': `export const chat = (all) => client.messages.create({ model, max_tokens: 9, messages: ${messages} });`,
          },
        }),
      );
    expect(found('all')).toEqual(["main.ts:2: 'system'"]);
    expect(found("all.filter((one) => one.role !== 'system')")).toEqual([]);
  });

  test.for([
    ["messages: [{ role: 'tool', tool_call_id: 'a', content: 'Done.' }]", 'valid-tool-result'],
    ["toolChoice: { type: 'auto' }", 'valid-tool-choice'],
    [
      `model: 'claude-opus-5', messages: [${USER}, { role: 'assistant', content: 'Answer: ' }]`,
      'no-unsupported-parameter',
    ],
    [`messages: [${USER}, ${SYSTEM}, ${USER}]`, 'no-unsupported-parameter'],
  ])('leaves %s to %s', ([fields, rule]) => {
    expect(lintWithAll(ask(fields))).toMatchObject([{ rule }]);
  });
});

test('a table that is read with an unknown key is at fault only if every row is', () => {
  const reading = (table: string) =>
    texts(
      lint(
        ask("thinking: { type: 'enabled', budget_tokens: BUDGETS[level] }", { before: `const BUDGETS = ${table};` }),
      ),
    );
  expect(reading('{ off: 0, low: 2000 }')).toEqual([]);
  expect(reading('{ low: 500, high: 9000 }')).toEqual(['500', '9000']);
});
