import fs from 'node:fs';
import path from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { projectRootOf } from '../../src/project/listing.ts';
import { relativeTo } from '../../src/project/paths.ts';
import { Project } from '../../src/project/project.ts';
import { ProjectView } from '../../src/project/view.ts';
import { createProject, writeFiles } from '../helpers/project.ts';

const names = (root, files) => [...files].map((file) => relativeTo(root, file));

afterEach(() => vi.restoreAllMocks());

test('the root is the repository, else the monorepo, else the nearest package', () => {
  const root = createProject({ '.git/HEAD': '', 'app/package.json': '{}', 'app/src/a.ts': '' });
  expect(projectRootOf(path.join(root, 'app/src'))).toBe(root);
  fs.rmSync(path.join(root, '.git'), { recursive: true });
  expect(projectRootOf(path.join(root, 'app/src'))).toBe(path.join(root, 'app'));
  expect(projectRootOf(root)).toBeUndefined();
  writeFiles(root, { 'package.json': '{ "workspaces": ["app"] }' });
  expect(projectRootOf(path.join(root, 'app/src'))).toBe(root);
});

test('the listing leaves out ignored files, packages, nested repositories and links, and says so', () => {
  const root = createProject({
    '.git/info/exclude': 'notes/',
    '.gitignore': 'dist\n*.log\n',
    '.claude/[id].md': '',
    'notes/a.md': '',
    'worktree/.git': 'gitdir: elsewhere',
    'dist/a.js': '',
    'a.log': '',
    'app/.gitignore': '!keep.log\n/local.ts',
    'app/keep.log': '',
    'app/local.ts': '',
    'app/node_modules/x/index.js': '',
  });
  fs.symlinkSync(createProject({ 'far.md': '' }), path.join(root, 'linked'));
  const { files, skipped } = new Project(root).listing;
  expect(names(root, files)).toEqual(['.claude/[id].md', '.gitignore', 'app/.gitignore', 'app/keep.log']);
  expect(names(root, skipped).sort()).toEqual(['a.log', 'app/local.ts', 'dist', 'linked', 'notes', 'worktree']);
});

describe('a refresh', () => {
  test('reads and lists nothing while nothing changes', () => {
    const project = new Project(createProject({ 'a.ts': 'a', 'src/b.ts': 'b' }));
    const found = project.search(/b/);
    const { version } = project;
    const spies = [vi.spyOn(fs, 'readFileSync'), vi.spyOn(fs, 'readdirSync')];
    project.refresh();
    expect(project.search(/b/)).toBe(found);
    expect(project.version).toBe(version);
    for (const spy of spies) expect(spy).not.toHaveBeenCalled();
  });

  test('sees each edit, new file, deletion and new ignore rule', () => {
    const root = createProject({ '.gitignore': '', 'src/deep/a.ts': 'old', 'b.ts': 'word' });
    const project = new Project(root);
    const after = (change) => {
      change();
      project.refresh();
      return names(root, project.search(/word/));
    };
    expect(after(() => undefined)).toEqual(['b.ts']);
    expect(after(() => writeFiles(root, { 'src/deep/a.ts': 'a word' }))).toEqual(['b.ts', 'src/deep/a.ts']);
    expect(after(() => fs.rmSync(path.join(root, 'b.ts')))).toEqual(['src/deep/a.ts']);
    expect(after(() => writeFiles(root, { 'src/c.ts': 'word' }))).toEqual(['src/c.ts', 'src/deep/a.ts']);
    expect(after(() => writeFiles(root, { '.gitignore': 'deep' }))).toEqual(['src/c.ts']);
  });

  test('finds an import that has since been generated into an ignored folder', () => {
    const root = createProject({ '.gitignore': 'out', 'a.ts': '', 'out/old.ts': '' });
    const project = new Project(root);
    const resolved = () => project.imports.resolve('./out/new.ts', path.join(root, 'a.ts'));
    expect([project.sources.size, resolved()]).toEqual([1, undefined]);
    writeFiles(root, { 'out/new.ts': '' });
    project.refresh();
    expect(resolved()).toBe(path.join(root, 'out/new.ts'));
  });
});

test('importers follow the text that a host lays over a file', () => {
  const root = createProject({ 'a.ts': "import './c.ts';", 'b.ts': '', 'c.ts': '' });
  const project = new Project(root);
  const importers = () => names(root, project.imports.importersOf(path.join(root, 'c.ts')));
  expect(importers()).toEqual(['a.ts']);
  project.overlay(path.join(root, 'b.ts'), "require('./c')");
  expect(importers()).toEqual(['a.ts', 'b.ts']);
  project.refresh();
  expect(importers()).toEqual(['a.ts']);
});

test('a view is outdated only by a change to something that it has asked about', () => {
  const root = createProject({ 'a.ts': 'a', 'b.ts': 'b' });
  const project = new Project(root);
  const view = new ProjectView(project);
  view.load(path.join(root, 'a.ts'));
  project.overlay(path.join(root, 'b.ts'), 'other');
  expect(view.isCurrent).toBe(true);
  project.overlay(path.join(root, 'a.ts'), 'other');
  expect(view.isCurrent).toBe(false);
});

test('a version in a Deno specifier counts for the file that has it', () => {
  const root = createProject({
    'package.json': '{}',
    'a.ts': "import { z } from 'npm:zod@3';",
    'b.ts': "import { z } from 'npm:zod@4';",
  });
  const view = new ProjectView(new Project(root));
  expect(['a.ts', 'b.ts'].map((file) => view.majorVersion('zod', view.load(path.join(root, file))))).toEqual([3, 4]);
});
