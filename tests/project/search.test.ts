import fs from 'node:fs';
import path from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { relativeTo } from '../../src/project/paths.ts';
import { projectRootOf, readProject, SEARCH_LIMITS } from '../../src/project/search.ts';
import { createProject, writeFiles } from '../helpers/project.ts';

function textsOf(root: string) {
  return Object.fromEntries(
    [...(readProject(root)?.texts ?? [])].map(([file, text]) => [relativeTo(root, file), text]),
  );
}

afterEach(() => vi.restoreAllMocks());

describe('projectRootOf', () => {
  it('prefers the repository to the nearest package', () => {
    const root = createProject({ '.git/HEAD': '', 'app/package.json': '{}', 'app/src/a.ts': '' });
    expect(projectRootOf(path.join(root, 'app/src'))).toBe(root);
    fs.rmSync(path.join(root, '.git'), { recursive: true });
    expect(projectRootOf(path.join(root, 'app/src'))).toBe(path.join(root, 'app'));
  });
});

describe('readProject', () => {
  it('leaves out ignored and binary files, packages, nested repositories and links', () => {
    const outside = createProject({ 'far.md': 'far' });
    const root = createProject({
      '.git/HEAD': '',
      '.gitignore': 'dist\n*.log\n!keep.log\n',
      '.claude/[id].md': '\uFEFFhidden',
      '.git/info/exclude': 'notes/',
      'notes/a.md': '',
      'worktree/.git': 'gitdir: elsewhere',
      'worktree/a.ts': '',
      'dist/a.js': '',
      'a.log': '',
      'keep.log': 'kept',
      'app/node_modules/x/index.js': '',
      'logo.png': Uint8Array.of(137, 80, 0),
    });
    fs.symlinkSync(outside, path.join(root, 'folder'));
    fs.symlinkSync(path.join(outside, 'far.md'), path.join(root, 'file.md'));
    expect(textsOf(root)).toEqual({
      '.claude/[id].md': 'hidden',
      '.gitignore': expect.any(String),
      'keep.log': 'kept',
    });
  });

  it('reads and lists nothing again while nothing changes', () => {
    const root = createProject({ 'a.ts': 'a', 'src/b.ts': 'b' });
    readProject(root);
    const spies = [vi.spyOn(fs, 'readFileSync'), vi.spyOn(fs, 'openSync'), vi.spyOn(fs, 'readdirSync')];
    expect(textsOf(root)).toEqual({ 'a.ts': 'a', 'src/b.ts': 'b' });
    for (const spy of spies) expect(spy).not.toHaveBeenCalled();
  });

  it('sees each edit, new file, deletion and new ignore rule', () => {
    const root = createProject({ '.gitignore': '', 'src/deep/a.ts': 'old', 'b.ts': '' });
    readProject(root);
    writeFiles(root, { 'src/deep/a.ts': 'newer' });
    expect(textsOf(root)['src/deep/a.ts']).toBe('newer');
    writeFiles(root, { 'src/deep/c.ts': 'added' });
    expect(textsOf(root)['src/deep/c.ts']).toBe('added');
    fs.rmSync(path.join(root, 'b.ts'));
    expect(textsOf(root)).not.toHaveProperty(['b.ts']);
    writeFiles(root, { '.gitignore': 'src' });
    expect(textsOf(root)).toEqual({ '.gitignore': 'src' });
  });

  it('gives up past its size, to which binary files do not count', () => {
    const root = createProject({ 'video.mp4': Uint8Array.of(0), 'dump.txt': 'x'.repeat(9000) });
    fs.truncateSync(path.join(root, 'video.mp4'), SEARCH_LIMITS.megabytes * 2e6);
    expect(Object.keys(textsOf(root))).toEqual(['dump.txt']);
    fs.truncateSync(path.join(root, 'dump.txt'), SEARCH_LIMITS.megabytes * 2e6);
    expect(readProject(root)).toBeUndefined();
  });
});
