import { describe, expect, test } from 'vitest';
import { fix, lint, texts } from '../../helpers/lint.ts';
import { tool } from '../../helpers/snippets.ts';
import { predictedAndSent } from '../../helpers/wire.ts';

const URL = "'https://api.anthropic.com/v1/messages'";
const HEADERS = "{ 'x-api-key': 'test', 'anthropic-version': '2023-06-01' }";
const PAYLOAD = "const payload = { model: 'claude-sonnet-4-6', max_tokens: 9, messages: [], tool_choice: 'auto' };";

function post(fields: string, headers = HEADERS) {
  const body = `JSON.stringify({ model: 'claude-sonnet-4-6', max_tokens: 9, messages: [], ${fields} })`;
  return `await fetch(${URL}, { method: 'POST', headers: ${headers}, body: ${body} });`;
}

test('agrees with what `fetch` is given, as it is when it is serialised', async () => {
  const { predicted, sent } = await predictedAndSent(`
    const tools = [{ name: 'a', input_schema: { type: 'object' } }];
    const payload = { model: 'claude-sonnet-4-6', tools };
    tools.push({ name: 'b', input_schema: { type: 'object' } });
    payload.tool_choice = { type: 'any' };
    const body = JSON.stringify(payload);
    tools.push({ name: 'c' });
    await fetch(${URL}, { method: 'POST', body });`);
  expect(sent?.tools).toHaveLength(2);
  expect(predicted).toEqual(sent);
});

describe('finds the body', () => {
  test.each([
    `fetch(${URL}, { body: JSON.stringify(payload) })`,
    `const url = ${URL}, init = { body: JSON.stringify(payload) }; globalThis.fetch(url, init)`,
    `const base = 'https://api.anthropic.com/v1'; fetch(\`\${base}/messages/count_tokens?beta=true\`, { body: JSON.stringify(payload) })`,
    `fetch(new URL('/v1/messages', 'https://api.anthropic.com'), { body: JSON.stringify(payload) })`,
    `fetch(\`\${base}/v1/messages\`, { headers: new Headers(${HEADERS}), body: JSON.stringify(payload) })`,
    `fetch(process.env.URL ?? ${URL}, { body: JSON.stringify(payload) })`,
    `fetch(\`\${base}/v1/messages\`, { headers: ${HEADERS}, body: JSON.stringify(payload) })`,
    `fetch('https://gateway.example/anthropic/v1/messages', { headers: ${HEADERS}, body: JSON.stringify(payload) })`,
    `fetch(${URL} + '/batches', { body: JSON.stringify({ requests: [{ custom_id: 'a', params: payload }] }) })`,
    `const send = (path, data) => fetch('https://api.anthropic.com' + path, { body: JSON.stringify(data) }); send('/v1/messages', payload)`,
    `import axios from 'axios'; axios.post(${URL}, payload, { headers: ${HEADERS} })`,
    `import axios from 'axios'; axios({ method: 'post', url: ${URL}, data: payload })`,
    `import axios from 'axios'; const api = axios.create({ baseURL: 'https://api.anthropic.com' }); api.post('/v1/messages', payload)`,
    `import axios from 'axios'; const api = axios.create({ baseURL: 'https://api.anthropic.com/v1' }); api.post('/messages', payload)`,
    `import ky from 'ky'; ky.post(${URL}, { json: payload })`,
    `import { url } from './urls'; fetch(url, { body: JSON.stringify(payload) })`,
  ])('in %s', (code) => {
    const files = { 'urls.ts': `export const url = ${URL};` };
    expect(texts(lint(`${PAYLOAD} ${code};`, { files }))).toEqual(["'auto'"]);
  });
});

describe('leaves alone', () => {
  test.each([
    "fetch('https://api.openai.com/v1/chat/completions', { body: JSON.stringify(payload) })",
    'fetch(`https://api.openai.com/v1/threads/${id}/messages`, { body: JSON.stringify(payload) })',
    `fetch(\`\${base}/v1/threads/\${id}/messages\`, { headers: ${HEADERS}, body: JSON.stringify(payload) })`,
    "fetch('/v1/messages', { body: JSON.stringify(payload) })",
    'fetch(`${api}/v1/messages`, { headers: { authorization }, body: JSON.stringify(payload) })',
    "fetch('https://chat.example/v1/messages', { body: JSON.stringify(payload) })",
    `fetch('https://api.vendor.example/v1/messages', { headers: ${HEADERS}, body: JSON.stringify({ ...payload, model: 'glm-4.6' }) })`,
    "app.post('/v1/messages', (request, response) => response.json(payload))",
    `fetch(${URL}, { body: JSON.stringify(payload, replacer) })`,
    `fetch(claude ? ${URL} : other, { body: JSON.stringify(vendor === 'openai' ? payload : { ...payload, tool_choice: undefined }) })`,
  ])('%s', (code) => {
    expect(lint(`${PAYLOAD} ${code};`)).toEqual([]);
  });
});

test('takes the betas from the header', () => {
  const tools =
    "tools: [{ type: 'computer_20251124', name: 'computer', display_width_px: 800, display_height_px: 600 }]";
  expect(lint(post(tools))[0]?.message).toContain('Add it to the `anthropic-beta` header.');
  expect(lint(post(tools, "{ 'Anthropic-Beta': 'files-api-2025-04-14, computer-use-2025-11-24' }"))).toEqual([]);
  for (const headers of ['headers', '{ ...headers }', "{ 'anthropic-beta': betas.join() }"]) {
    expect(lint(post(tools, headers))).toEqual([]);
  }
});

test('knows the whole list of an object that axios is given', () => {
  const code = `import axios from 'axios';
    const payload = { model: 'claude-sonnet-4-6', max_tokens: 9, tools: [{ name: 'a', description: 'A.', input_schema: { type: 'object' } }], tool_choice: { type: 'tool', name: 'b' } };
    for (const round of rounds) await axios.post(${URL}, payload);`;
  expect(texts(lint(code))).toEqual(["'b'"]);
});

test('reports and fixes a definition once', () => {
  const withRoot = (root: string) =>
    post(`tools: [{ name: 'a', description: 'A.', input_schema: { ${root}properties: {} } }]`);
  expect(lint(withRoot(''))).toHaveLength(1);
  expect(fix(withRoot(''))).toBe(withRoot("type: 'object', "));
});

test("reads what is written to a request of Node's `https`", () => {
  const code = (hostname: string) => `import https from 'node:https'; ${PAYLOAD}
    const outgoing = https.request({ hostname: '${hostname}', path: '/v1/messages', method: 'POST' }, (reply) => reply);
    outgoing.end(JSON.stringify(payload));`;
  expect(lint(code('api.anthropic.com'))).toMatchObject([{ rule: 'valid-tool-choice', text: `'auto'` }]);
  expect(lint(code('chat.example.com'))).toEqual([]);
});

test.each([
  `import axios from 'axios'; axios.interceptors.request.use((init) => HOOK); axios.post(${URL}, payload)`,
  `import axios from 'axios'; axios.post(${URL}, payload, { transformRequest: [(init) => HOOK] })`,
  `import got from 'got'; got.extend({ hooks: { init: [(init) => HOOK] } }).post(${URL}, { json: payload })`,
])('tools are unchecked only behind a hook that gets at them: %s', (call) => {
  const payload = `const payload = { model: 'claude-sonnet-4-6', max_tokens: 9, messages, tools: [${tool('a.b')}] };`;
  expect(lint(payload + call.replace('HOOK', 'mend(init.data.tools)'))).toEqual([]);
  expect(texts(lint(payload + call.replace('HOOK', 'sign(init.headers)')))).toEqual(["'a.b'"]);
});
