import { rmSync } from 'node:fs';
import { ESLint } from 'eslint';
import { expect, it, onTestFinished } from 'vitest';
import { application, badNames, longList, mcpServer, writeProject } from '../../bench/fixtures/projects.js';
import { configFor } from '../../bench/probes/setup.js';

it.each([
  ['application', application(50)],
  ['MCP server', mcpServer(2)],
  ['long list', longList(20)],
  ['bad names', badNames(5, 10)],
])('the benchmark’s %s gets its planted errors and no other report', async (_, project) => {
  const cwd = writeProject(project);
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const eslint = new ESLint({ cwd, overrideConfigFile: true, overrideConfig: await configFor('ours') });
  const messages = (await eslint.lintFiles('.')).flatMap((result) => result.messages);
  const planted = expect.objectContaining({ ruleId: expect.stringMatching(/valid-tool-(choice|name)$/) });
  expect(messages).toEqual(Array(project.errors).fill(planted));
});
