import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { createProject } from '../helpers/project.ts';
import { EXTREME_SOURCES } from './extreme-sources.js';

const HANG = 180_000;

test('extreme sources end under a 1 GB heap, with a plain fault beside them reported', { timeout: HANG }, async () => {
  const script = path.join(import.meta.dirname, 'lint-extreme.js');
  const plugin = new URL('../../dist/index.js', import.meta.url).href;
  const args = ['--max-old-space-size=1024', script, plugin, createProject({})];
  const { stdout } = await promisify(execFile)(process.execPath, args, { timeout: HANG });
  const reported = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const plainFault = expect.stringContaining('The schema of tool "plain" has the type "array"');
  expect(reported).toEqual(Object.keys(EXTREME_SOURCES).map((name) => [name, plainFault]));
});
