import path from 'node:path';
import { expect, test } from 'vitest';
import { Project } from '../../src/project/project.ts';
import { isAtLeast } from '../../src/project/releases.ts';
import { ProjectView } from '../../src/project/view.ts';
import { createProject } from '../helpers/project.ts';

test.each([
  ['4.2.0', 4, true],
  ['~4.1.9', 4, false],
  ['^4.1.0', 4, undefined],
  ['4.x', 4, undefined],
  ['4.2.0-beta.1', 4, true],
  ['^0.4.0', 0, false],
  ['>=4.2.0', undefined, true],
  ['>=3.25 <4', 3, false],
  ['^3.25.0 || ^4.0.0', undefined, undefined],
  ['*', undefined, undefined],
  ['latest', undefined, undefined],
  ['workspace:*', undefined, undefined],
])('the range %s has the major version %s, and is at least 4.2.0: %s', (range, major, verdict) => {
  const root = createProject({ 'package.json': JSON.stringify({ dependencies: { zod: range } }), 'main.ts': '' });
  const view = new ProjectView(new Project(root));
  const module = view.load(path.join(root, 'main.ts'));
  expect(module && [view.majorVersion('zod', module), isAtLeast('zod', '4.2.0', module, view)]).toEqual([
    major,
    verdict,
  ]);
});
