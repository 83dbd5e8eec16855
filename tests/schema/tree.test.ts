import { describe, expect, test } from 'vitest';
import { lint } from '../helpers/lint.ts';

const HEADER = `import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { z } from 'zod';
import { load } from 'forms';
const server = new McpServer({ name: 'forms', version: '1' });
const shape = {};
for (const key of load()) shape[key] = z.string();
`;

describe.each(['^3.25.0', '^4.1.0', undefined])('a shape of zod %s with computed keys', (zod) => {
  const files = { 'package.json': JSON.stringify({ dependencies: { zod, '@modelcontextprotocol/sdk': '^1.30.0' } }) };

  test.each([
    'shape',
    'z.object(shape)',
    'z.object({ form: z.object(shape).partial() })',
    'z.object({ id: z.string() }).extend(shape)',
    '{ form: z.object(shape).and(z.object({ id: z.string() })) }',
  ])('is converted in %s', (schema) => {
    const code = `${HEADER}server.registerTool('submit', { description: 'Submits it.', inputSchema: ${schema} }, load);`;
    expect(lint(code, { files })).toEqual([]);
  });

  test('is converted in a definition whose server is not known', () => {
    const code = `${HEADER}export const tool = { name: 'submit', description: 'Submits it.', inputSchema: z.object(shape) };`;
    expect(lint(code, { files })).toEqual([]);
  });

  test('is still a fault as the properties of JSON Schema', () => {
    const code = `${HEADER}export const tool = { name: 'submit', input_schema: { type: 'object', properties: shape } };`;
    const reports = lint(code, { files, rules: { 'valid-input-schema': 'error' } });
    expect(reports).toMatchObject([{ text: 'z.string()', message: expect.stringContaining('zod inside JSON Schema') }]);
  });
});
