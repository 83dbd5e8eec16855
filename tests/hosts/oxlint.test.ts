import fs from 'node:fs';
import path from 'node:path';
import parser from '@typescript-eslint/parser';
import { ESLint } from 'eslint';
import { expect, test } from 'vitest';
import plugin from '../../src/index.ts';
import { EXAMPLES } from '../helpers/docs.ts';
import { fix } from '../helpers/lint.ts';
import { createInstalledProject, linesOf, runLinter } from './installed.ts';

const CONFIG = JSON.stringify({
  jsPlugins: ['eslint-plugin-claude-tools'],
  categories: { correctness: 'off' },
  rules: plugin.configs.strict.rules,
  settings: { 'claude-tools': { models: { 'acme-large': { like: 'claude-opus-5-6' } } } },
});

test('oxlint gives the reports of ESLint on the examples of the docs, and across files', async () => {
  const root = createInstalledProject({
    '.oxlintrc.json': CONFIG,
    ...Object.fromEntries(EXAMPLES.map(({ code, file }, index) => [`src/${index}/${file}`, code])),
    'src/forced.js': `client.messages.create({ model: 'acme-large', max_tokens: 99, messages, tools, tool_choice: { type: 'any' } });`,
  });
  fs.cpSync(path.join(import.meta.dirname, '../../examples/support-agent'), path.join(root, 'src'), {
    recursive: true,
  });
  const eslint = new ESLint({
    cwd: root,
    overrideConfigFile: true,
    overrideConfig: [
      { files: ['**/*.ts'], languageOptions: { parser } },
      { ...plugin.configs.strict, settings: JSON.parse(CONFIG).settings },
    ],
  });
  const [{ diagnostics }, results] = await Promise.all([runLinter('oxlint', root, ['src']), eslint.lintFiles('src')]);
  const lines = diagnostics.map(({ filename, labels: [{ span }], code, message }) => {
    // oxlint counts columns in bytes.
    const line = Buffer.from(fs.readFileSync(path.join(root, filename), 'utf8').split('\n')[span.line - 1]);
    const column = line.toString('utf8', 0, span.column - 1).length + 1;
    return `${filename}:${span.line}:${column} ${code.replace(/\((.*)\)/, '/$1')} ${message}`;
  });
  expect(lines.sort()).toEqual(linesOf(results, root));
  expect(lines).toContainEqual(expect.stringMatching(/^src\/forced.js.* claude-tools\/no-unsupported-tool-choice/));
  expect(new Set(diagnostics.map(({ code }) => code)).size).toBe(Object.keys(plugin.configs.strict.rules).length);
});

test('oxlint --fix makes the edits of ESLint, and respects its own disable comments', async () => {
  const source = (comment: string) => `\uFEFF// 天気 🌦\r
const tools = [\r
\t{ name: 'get weather', description: 'Météo.', input_schema: { type: 'object' } },\r
];\r
for (const block of reply.content) if (block.type === 'tool_use' && block.name === 'get weather') forecast();\r
const tide = { name: 'tide', description: 'Marée.', input_schema: { type: 'object', properties: {\r
\tport: { type: 'string', required: true },\r
\tday: { type: 'string', required: true }, // ${comment}-disable-line claude-tools/no-boolean-required\r
} } };\r
`;
  const root = createInstalledProject({ '.oxlintrc.json': CONFIG, 'main.ts': source('oxlint') });
  await runLinter('oxlint', root, ['--fix', 'main.ts']);
  const output = fs.readFileSync(path.join(root, 'main.ts'), 'utf8');
  expect(output).toBe(fix(source('eslint')).replace('eslint', 'oxlint'));
  expect(output).toMatch(/'get_weather'[^]*'get_weather'[^]*required: \['port'\]/);
});
