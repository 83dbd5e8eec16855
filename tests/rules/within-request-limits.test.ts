import { describe, expect, test } from 'vitest';
import { forRule, texts } from '../helpers/lint.ts';
import { sendWithSdk, times } from '../helpers/snippets.ts';

const { lint } = forRule('within-request-limits');

const tool = (name: string, fields: string, schema = "{ type: 'object' }") =>
  `{ name: '${name}', ${fields}, input_schema: ${schema} }`;
const list = (count: number, fields: string) => times(count, (n) => tool(`t${n}`, fields));
const object = (count: number, property: string, isRequired = false) =>
  `{ type: 'object', properties: { ${times(count, (n) => `p${n}: ${property}`)} }, required: [${isRequired ? times(count, (n) => `'p${n}'`) : ''}] }`;
const strict = (...schemas: string[]) =>
  `tools: [${schemas.map((schema, n) => tool(`t${n}`, 'strict: true', schema)).join()}]`;
const format = (schema: string) => `output_config: { format: { type: 'json_schema', schema: ${schema} } }`;
const TEXT = "{ type: 'string' }";

describe('strict mode', () => {
  test('takes 20 tools', () => {
    expect(lint(sendWithSdk(`tools: [${list(20, 'strict: true')}, ${list(5, 'strict: false')}]`))).toEqual([]);
    expect(lint(sendWithSdk(`tools: [${list(22, 'strict: true')}, ...more]`))).toMatchObject([
      {
        line: 4,
        text: 'strict: true',
        message:
          'The request has 22 strict tools, and this one is past the limit of 20, so the API rejects the request. Keep `strict` for the tools that need it most.',
      },
    ]);
  });

  test('counts only tools that are sent together', () => {
    const eleven = `[${list(11, 'strict: true')}]`;
    expect(lint(sendWithSdk(`tools: [...(a ? ${eleven} : ${eleven})]`))).toEqual([]);
    expect(lint(sendWithSdk(`tools: [...(a ? ${eleven} : []), ...(b ? ${eleven} : [])]`))).toEqual([]);
    expect(lint(sendWithSdk(`tools: [${list(22, 'strict: true')}].filter(isEnabled)`))).toEqual([]);
    expect(lint(sendWithSdk(`tools: [${list(22, 'strict: true')}].slice(0, most)`))).toEqual([]);
    expect(lint(sendWithSdk(`tools: [...${eleven}, ...(a ? ${eleven} : [])]`))).toHaveLength(1);
  });

  test('takes 24 optional properties, over the tools and the output format', () => {
    const request = (count: number) =>
      sendWithSdk(`${strict(object(10, TEXT), object(10, TEXT))}, ${format(object(count, TEXT))}`);
    expect(lint(request(4))).toEqual([]);
    expect(lint(request(6))).toMatchObject([
      { text: 'p4', message: expect.stringContaining('26 optional properties') },
    ]);
  });

  test('counts nested properties, and a shared schema each time that it is sent', () => {
    const before = `const row = ${object(12, TEXT)};`;
    expect(lint(sendWithSdk(strict(object(2, 'row', true)), { before }))).toEqual([]);
    expect(
      lint(sendWithSdk(strict(object(3, "{ type: 'array', items: row }", true)), { before }))[0].message,
    ).toContain('36 optional');
  });

  test('counts a definition once', () => {
    const schema = (count: number) =>
      `{ ...${object(3, "{ $ref: '#/$defs/row' }", true)}, $defs: { row: ${object(count, TEXT)} } }`;
    expect(lint(sendWithSdk(format(schema(24))))).toEqual([]);
    expect(texts(lint(sendWithSdk(format(schema(25)))))).toEqual(['p24']);
  });

  test('does not count without strict, or where `required` is unknown', () => {
    expect(lint(sendWithSdk(`tools: [${tool('t', 'strict: false', object(30, TEXT))}]`))).toEqual([]);
    expect(lint(sendWithSdk(strict(object(30, TEXT).replace('required: []', 'required: [...names]'))))).toEqual([]);
  });

  test('takes 16 unions', () => {
    const request = (count: number) =>
      sendWithSdk(
        strict(
          object(8, "{ type: ['string', 'null'] }", true),
          object(count, `{ anyOf: [${TEXT}, { type: 'null' }] }`, true),
        ),
      );
    expect(lint(request(8))).toEqual([]);
    expect(lint(request(9))).toMatchObject([
      { text: 'p8', message: expect.stringContaining('17 properties with `anyOf`') },
    ]);
  });

  test('counts what a format helper leaves', () => {
    const before = "import { z } from 'zod/v4'; import { zodOutputFormat } from '@anthropic-ai/sdk/helpers/zod';";
    const fields = times(25, (n) => `p${n}: z.string().optional()`);
    expect(
      texts(lint(sendWithSdk(`output_config: { format: zodOutputFormat(z.object({ ${fields} })) }`, { before }))),
    ).toEqual(['p24']);
  });
});

describe('caching', () => {
  const SHORT = "cache_control: { type: 'ephemeral' }";
  const LONG = "cache_control: { type: 'ephemeral', ttl: '1h' }";
  const block = (control: string) => `[{ type: 'text', text, ${control} }]`;
  const messages = (control: string) => `messages: [{ role: 'user', content: ${block(control)} }]`;

  test('takes four breakpoints, over tools, system and messages', () => {
    const request = (count: number) =>
      sendWithSdk(`tools: [${list(count, SHORT)}], system: ${block(SHORT)},\n${messages(SHORT)}`);
    expect(lint(request(2))).toEqual([]);
    expect(lint(request(3))).toMatchObject([
      { line: 5, text: SHORT, message: expect.stringContaining('5 cache breakpoints') },
    ]);
  });

  test("the request's own breakpoint takes a slot, unless the last block has one", () => {
    expect(lint(sendWithSdk(`tools: [${list(4, SHORT)}],\n${SHORT}`))).toMatchObject([{ line: 5 }]);
    expect(lint(sendWithSdk(`tools: [${list(3, SHORT)}], ${messages(SHORT)}, ${SHORT}`))).toEqual([]);
  });

  test('tells marking every imported tool from marking the last', () => {
    const files = { 'tools.ts': `export const all = [${list(6, 'strict: false')}];` };
    const mapped = (callback: string) =>
      sendWithSdk(`tools: all.map(${callback})`, { before: "import { all } from './tools.ts';" });
    expect(texts(lint(mapped(`(one) => ({ ...one, ${SHORT} })`), { files }))).toEqual([SHORT]);
    expect(lint(mapped(`(one, n) => (n === all.length - 1 ? { ...one, ${SHORT} } : one)`), { files })).toEqual([]);
    expect(lint(mapped(`(one) => (wanted(one) ? { ...one, ${SHORT} } : one)`), { files })).toEqual([]);
  });

  test('wants the one-hour breakpoints first', () => {
    expect(lint(sendWithSdk(`system: ${block(SHORT)}, tools: [${list(1, LONG)}]`))).toEqual([]);
    expect(lint(sendWithSdk(`system: ${block(LONG)},\ntools: [${list(1, SHORT)}]`))).toMatchObject([
      { line: 4, text: "'1h'", message: expect.stringContaining('follows a five-minute one (line 5)') },
    ]);
    expect(
      lint(
        sendWithSdk(
          `system: long ? ${block(LONG)} : ${block(SHORT)}, messages: long ? [{ content: ${block(LONG)} }] : []`,
        ),
      ),
    ).toEqual([]);
  });

  test.for([
    ["{ type: 'persistent' }", "'persistent'"],
    ["{ ttl: '1h' }", "{ ttl: '1h' }"],
    ["{ type: 'ephemeral', ttl: 3600 }", '3600'],
    ["{ type: 'ephemeral', ttl: '10m' }", "'10m'"],
  ])('refuses %s', ([control, text]) => {
    expect(texts(lint(`export const t = ${list(1, `cache_control: ${control}`)};`))).toEqual([text]);
    expect(texts(lint(sendWithSdk(`system: ${block(`cache_control: ${control}`)}`)))).toEqual([text]);
  });
});

describe('deferred tools', () => {
  const DEFER = 'defer_loading: true';

  test.for([list(2, DEFER), `...found.map((one) => ({ ...one, ${DEFER} }))`])('cannot be all: %s', (entries) => {
    expect(lint(sendWithSdk(`tools: [${entries}]`))).toMatchObject([
      { text: DEFER, message: expect.stringContaining('Every tool') },
    ]);
  });

  test.for([
    "{ type: 'tool_search_tool_bm25', name: 'tool_search_tool_bm25' }",
    tool('find', 'strict: false'),
    tool('find', 'defer_loading: isRare'),
    '...more',
  ])('may stand beside %s', (entry) => {
    expect(lint(sendWithSdk(`tools: [${list(2, DEFER)}, ${entry}]`))).toEqual([]);
  });

  test('are at most 10,000', () => {
    const before = `const hundred = [${times(100, String)}];`;
    const many = `...hundred.flatMap(() => hundred.map(() => ({ ${DEFER} })))`;
    expect(lint(sendWithSdk(`tools: [{}, ${many}]`, { before }))).toEqual([]);
    expect(lint(sendWithSdk(`tools: [{}, ${many}, { ${DEFER} }]`, { before }))[0].message).toContain(
      '10001 deferred tools',
    );
  });
});

test('a container takes 20 skills', () => {
  const request = (count: number) =>
    sendWithSdk(`container: { skills: [${times(count, (n) => `{ skill_id: 's${n}' }`)}] }`);
  expect(lint(request(20))).toEqual([]);
  expect(texts(lint(request(21)))).toEqual(["{ skill_id: 's20' }"]);
});

test('under the header for inline tools, every tool may be deferred', () => {
  const tools = "tools: [{ name: 'a', input_schema: { type: 'object' }, defer_loading: true }]";
  expect(lint(sendWithSdk(`${tools}, betas: ['inline-tools-2026-09-15']`))).toEqual([]);
  expect(lint(sendWithSdk(`${tools}, betas: ['mid-conversation-tool-changes-2026-07-01']`))).toHaveLength(1);
});
