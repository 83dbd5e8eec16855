import { rmSync } from 'node:fs';
import { expect, it, onTestFinished } from 'vitest';
import * as projects from '../../bench/fixtures/projects.js';
import { createLinter } from '../../bench/probes/setup.js';

it.each([
  ['application', projects.application(50)],
  ['ordinary code', projects.ordinary(3)],
  ['long list', projects.longList(20)],
  ['bad files', projects.badFiles(3)],
  ['requests', projects.manyRequests(3)],
  ['barrel', projects.barrel(3)],
])('the benchmark’s %s gets its planted errors and no other report', async (_, project) => {
  const cwd = projects.writeProject(project);
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const messages = (await createLinter(cwd).lintFiles('.')).flatMap((result) => result.messages);
  const planted = expect.objectContaining({ ruleId: expect.stringMatching(/valid-tool-(choice|name)$/) });
  expect(messages).toEqual(Array(project.errors).fill(planted));
});
