import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Project } from '../../src/project/project.ts';

import { lint } from '../helpers/lint.ts';

function filesLoadedFor(code: string) {
  const load = vi.spyOn(Project.prototype, 'load');
  onTestFinished(() => load.mockRestore());
  const imports = `import { generateText } from 'ai'; import { createAgent } from 'langchain'; import { model, url } from './config';
    import { ConverseCommand, InvokeModelCommand } from '@aws-sdk/client-bedrock-runtime';`;
  lint(`${imports}\n${code}`, { files: { 'config.ts': "export const model = 'a', url = 'b';" } });
  return [...new Set(load.mock.calls.map(([file]) => path.basename(file)))].filter((name) => name !== 'main.ts');
}

test.each([
  "generateText({ model, prompt: 'Name a garden tool.' })",
  'createAgent({ model })',
  'new ConverseCommand({ modelId: model, messages })',
  'new InvokeModelCommand({ modelId: model, body: JSON.stringify({ inputText }) })',
  'fetch(url, { body: JSON.stringify({ tools }) })',
  'generateText({ model, tools })',
  "fetch('https://api.anthropic.com/v1/models', { headers: { model } })",
])('loads no other file for %s', (code) => {
  expect(filesLoadedFor(code)).toEqual([]);
});

test('loads the file of a model in a project that names Claude', () => {
  expect(filesLoadedFor("generateText({ model, prompt: 'You are Claude.' })")).toEqual(['config.ts']);
});
