import path from 'node:path';
import json from '@eslint/json';
import markdown from '@eslint/markdown';
import parser from '@typescript-eslint/parser';
import { Linter } from 'eslint';
import ts from 'typescript';
import { describe, expect, test } from 'vitest';
import plugin from '../../src/index.ts';
import { EXAMPLES } from '../helpers/docs.ts';
import { createProject } from '../helpers/project.ts';

const FAULTY = EXAMPLES.filter(({ isIncorrect }) => isIncorrect);

/** Without types, and with `require` for `import` unless it is a module. */
function toJavaScript(code: string, sourceType: Linter.SourceType) {
  const compilerOptions = { target: ts.ScriptTarget.ESNext, module: ts.ModuleKind.ESNext };
  const { outputText } = ts.transpileModule(code, { compilerOptions });
  if (sourceType === 'module') return outputText;
  const script = outputText
    .replaceAll(/^import (.*) from (.*);/gm, (_, names, source) => `const ${names} = require(${source});`)
    .replaceAll(/^export (?:\{\};|default )?/gm, '');
  return script.replaceAll(/\b(?:await|async) /g, '');
}

describe("ESLint's own parser", () => {
  test.for(['module', 'commonjs', 'script'] as const)(
    'gives the reports and fixes of TypeScript on a %s',
    (sourceType) => {
      const root = createProject({ 'package.json': '{ "private": true }' });
      const linter = new Linter({ cwd: root });
      const lint = (code: string, languageOptions: Linter.LanguageOptions) =>
        linter.verify(code, { ...plugin.configs.strict, languageOptions }, path.join(root, 'main.js'));
      const rules = new Set();
      for (const { code, place } of FAULTY) {
        const source = toJavaScript(code, sourceType);
        const messages = lint(source, { sourceType });
        expect(messages, place).toEqual(lint(source, { parser }));
        for (const { ruleId } of messages) rules.add(ruleId);
      }
      expect(rules).toEqual(new Set(Object.keys(plugin.configs.strict.rules)));
    },
  );
});

describe('files of other languages under the same preset', () => {
  const TOOL = '{ "name": "get weather", "description": "Looks.", "input_schema": { "type": "object" } }';
  const lint = (file: string, text: string, config: Linter.Config, files = {}) => {
    const root = createProject({ 'package.json': '{}', ...files, [file]: text });
    const configs = [plugin.configs.recommended, { files: [file], plugins: { json, markdown }, ...config }];
    return new Linter({ cwd: root }).verify(text, configs, path.join(root, file));
  };

  test('JSON and Markdown are left alone', () => {
    expect(lint('tools.json', `[${TOOL}]`, { language: 'json/json' })).toEqual([]);
    expect(lint('tools.md', `# Tools\n\n\`\`\`js\nf(${TOOL});\n\`\`\`\n`, { language: 'markdown/gfm' })).toEqual([]);
  });

  test("a processor's block is checked, and imports from the folder of its file", () => {
    const page = `# Tools

\`\`\`js
import { tools } from './tools.js';
client.messages.create({ model, max_tokens: 99, messages, tools, tool_choice: { type: 'tool', name: 'get_time' } });
\`\`\`

\`\`\`js
const tool = ${TOOL};
\`\`\`
`;
    const files = { 'tools.js': `export const tools = [${TOOL}];` };
    expect(lint('guide.md', page, { processor: 'markdown/markdown' }, files)).toMatchObject([
      { ruleId: 'claude-tools/valid-tool-choice', line: 5 },
      { ruleId: 'claude-tools/valid-tool-name', line: 9 },
    ]);
  });
});
