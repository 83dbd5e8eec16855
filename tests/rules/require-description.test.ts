import { describe, expect, test } from 'vitest';
import plugin from '../../src/index.ts';
import { forRule, texts } from '../helpers/lint.ts';
import { sendWithSdk } from '../helpers/snippets.ts';

const { lint } = forRule('require-description');
const define = (fields: string, properties = '') =>
  `export const tool = { name: 'mow', ${fields} input_schema: { type: 'object', properties: { ${properties} } } };`;

test('reports a tool without one on its name', () => {
  expect(lint(define(''))).toMatchObject([
    {
      line: 1,
      text: "'mow'",
      message:
        'Tool "mow" has no description, so Claude has only its name and parameters to go on. Say what it does and when to use it.',
    },
  ]);
});

test.for([
  [define("description: ' ',"), "' '"],
  [define('description: undefined,'), "'mow'"],
  [
    sendWithSdk(
      'tools: [{ name: "mow" }].map((one) => ({ name: one.name, description: one.description, input_schema: {} }))',
    ),
    '"mow"',
  ],
])('reports an empty one in %s', ([code, text]) => {
  expect(texts(lint(code))).toEqual([text]);
});

test.for([
  define("description: 'Mows.',"),
  define('description: describe(),'),
  define("description: remote.description ?? '',"),
  define('...common,'),
  `${define('')} export const full = { ...tool, description: 'Mows.' };`,
  sendWithSdk("tools: [{ type: 'bash_20250124', name: 'bash' }, { type: 'function', function: {} }]"),
  sendWithSdk("tools: [{ name: 'mow', descripton: 'Mows.', input_schema: {} }]"),
])('is silent on %s', (code) => {
  expect(lint(code)).toEqual([]);
});

describe('minSentences', () => {
  const { lint } = forRule('require-description', { minSentences: 3 });
  const describing = (text: string) => lint(define(`description: ${JSON.stringify(text)},`));

  test.for([
    'Mows the lawn. Use it in summer! Is it loud?',
    '芝を刈ります。夏に使います。面積を返します。',
    'घास काटता है। गर्मी में चलाएँ। क्षेत्रफल लौटाता है।',
    'ตัดหญ้าในสวน ใช้ในฤดูร้อน คืนค่าพื้นที่',
    'Mows:\n- the lawn\n- the verge',
  ])('%j is enough', (text) => {
    expect(describing(text)).toEqual([]);
  });

  test.for([
    'Mows to 2.5 cm, e.g. a lawn. See mow.md for more.',
    'Mows the\r\nLawn and the\nVerge. Loud...',
    '芝を刈ります。夏に使います。',
  ])('%j is too short', (text) => {
    expect(describing(text)).toMatchObject([{ message: expect.stringContaining('has 2 of at least 3 sentences') }]);
  });

  test('reads a constant, and leaves a text with gaps alone', () => {
    expect(texts(lint(`const TEXT = 'Mows.'; ${define('description: TEXT,')}`))).toEqual(["'Mows.'"]);
    expect(lint(define('description: `Mows. ${more}`,'))).toEqual([]);
  });
});

test('parameters need one only on request', () => {
  const code = define(
    "description: 'Mows.',",
    `height: { type: 'number' }, lawn: { description: 'Where.', properties: { side: {} } }, kind: { const: 'a' },
     speed: { $ref: '#/$defs/speed' }, day: { anyOf: [{ description: 'When.' }, { type: 'null' }] }, rest: shared`,
  );
  expect(lint(code)).toEqual([]);
  expect(forRule('require-description', { parameters: true }).lint(code)).toMatchObject([
    { text: 'height', message: expect.stringContaining('property "height" has no description') },
    { text: 'side', message: expect.stringContaining('property "lawn.side"') },
  ]);
});

test('the strict preset asks for three sentences and for parameters', () => {
  expect(plugin.configs.strict.rules?.['claude-tools/require-description']).toEqual([
    'error',
    { minSentences: 3, parameters: true },
  ]);
});

test.for(['mow.spec.ts', '__tests__/mow.ts'])('leaves the stand-ins of %s alone', (file) => {
  expect(lint(define(''), { file })).toEqual([]);
});

test('reads an MCP server', () => {
  const code = `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js'; import { z } from 'zod/v4';
    const server = new McpServer({ name: 'garden' });
    server.tool('mow', { height: z.number() }, run);
    server.tool('rake', 'Rakes.', run);
    server.tool('dig', TEXT, { depth: z.number() }, run);
    server.registerTool('water', { title: 'Water' }, run);`;
  expect(texts(lint(code))).toEqual(["'mow'", "'water'"]);
});
