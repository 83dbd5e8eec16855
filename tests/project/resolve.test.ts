import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { rangeOf } from '../../src/project/packages.ts';
import { relativeTo } from '../../src/project/paths.ts';
import { forgetResolutions, resolveImport } from '../../src/project/resolve.ts';
import { createProject, writeFiles } from '../helpers/project.ts';
import { link } from '../hosts/installed.ts';

const json = JSON.stringify;
const ROOT = { 'package.json': json({ workspaces: ['packages/*'] }) };
const empty = (...names) => Object.fromEntries(names.map((name) => [name, '']));
const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
const tools = (manifest, files) =>
  inFolder('packages/tools', { 'package.json': json({ name: '@acme/tools', ...manifest }), ...files });

function resolved(root, specifier, from = 'packages/app/main.ts') {
  forgetResolutions();
  const file = resolveImport(specifier, path.join(root, from));
  return file && relativeTo(root, file);
}

const tsconfig = (compilerOptions, more = {}) => ({ 'tsconfig.json': json({ compilerOptions, ...more }) });

// The manifest, the subpath, the source, what a build writes, and other files.
const LAYOUTS = {
  main: [{ main: 'dist/index.js' }, '', 'src/index.ts', 'dist/index.js'],
  'main as a folder': [{ main: 'dist' }, '', 'src/index.ts', 'dist/index.js'],
  'a bundle': [{ module: './dist/index.esm.js' }, '', 'src/index.tsx', 'dist/index.esm.js'],
  'JavaScript built to lib': [{ main: 'lib/index.js' }, '', 'src/index.js', 'lib/index.js'],
  'source beside the manifest': [{ main: 'dist/index.js' }, '', 'index.ts', 'dist/index.js', tsconfig({})],
  'src kept in the output': [{ main: 'dist/src/index.js' }, '', 'src/index.ts', 'dist/src/index.js', tsconfig({})],
  'a path through dist': [{}, '/dist/patch', 'src/patch.ts', 'dist/patch.js'],
  'a subpath': [{ exports: { './a': { import: './dist/a.mjs' } } }, '/a', 'src/a/index.ts', 'dist/a.mjs'],
  'a pattern': [{ exports: { './*': './dist/parts/*.js' } }, '/a/b', 'src/parts/a/b.ts', 'dist/parts/a/b.js'],
  'a folder for each format': [
    { exports: { require: './dist/cjs/index.js' } },
    '',
    'src/index.ts',
    'dist/cjs/index.js',
    { 'dist/cjs/package.json': '{ "type": "commonjs" }' },
  ],
  'the types condition': [
    { exports: { types: './src/all.ts', default: './dist/x.js' } },
    '',
    'src/all.ts',
    'dist/x.js',
  ],
  'the types field': [{ main: 'dist/x.js', types: 'src/all.ts' }, '', 'src/all.ts', 'dist/x.js'],
  'declarations alone': [{ exports: { types: './dist/all.d.ts' } }, '', 'src/all.ts', 'dist/all.d.ts'],
  'a custom condition': [
    { exports: { '@acme/source': './src/all.ts', default: './dist/x.js' } },
    '',
    'src/all.ts',
    'dist/x.js',
    { '../app/tsconfig.json': json({ compilerOptions: { customConditions: ['@acme/source'] } }) },
  ],
  'outDir and rootDir': [
    { main: '.output/js/index.js' },
    '',
    'code/index.ts',
    '.output/js/index.js',
    { ...tsconfig({ outDir: '.output/js', rootDir: 'code' }), ...empty('src/index.ts') },
  ],
  include: [{ main: 'js/a.js' }, '', 'ts/a.ts', 'js/a.js', tsconfig({ outDir: 'js' }, { include: ['ts/**/*'] })],
  'a second tsconfig with a BOM, comments and a missing base': [
    { main: 'js/index.js' },
    '',
    'code/index.ts',
    'js/index.js',
    {
      ...tsconfig({ rootDir: 'code' }),
      'tsconfig.build.json':
        '\uFEFF// Build\r\n{ "extends": "@acme/base", "compilerOptions": { /* */ "outDir": "js", }, }',
    },
  ],
  'no build': [{ exports: { '.': './src/index.js' } }, '', 'src/index.js'],
  'no entry': [{}, '', 'index.js'],
  'handwritten lib': [{ main: 'lib/index.js' }, '', 'lib/index.js', undefined, empty('index.js')],
  'a build without its source': [{ main: 'dist/index.js' }, '', 'dist/index.js'],
};

describe('a package of a monorepo is read from its source, linked or not, built or not', () => {
  test.each(Object.entries(LAYOUTS))('%s', (_, [manifest, subpath, source, built, others]) => {
    const results = [false, true].flatMap((isLinked) => {
      const root = createProject({ ...ROOT, ...tools(manifest, { ...empty(source), ...others }) });
      if (isLinked) link(root, '@acme/tools', path.join(root, 'packages/tools'));
      const unbuilt = resolved(root, `@acme/tools${subpath}`);
      writeFiles(root, empty(`packages/tools/${built ?? source}`));
      return [unbuilt, resolved(root, `@acme/tools${subpath}`)];
    });
    expect(results).toEqual(Array(4).fill(`packages/tools/${source}`));
  });
});

const UNBUILT = tools({ main: 'dist/index.js' }, empty('src/index.ts'));
const SOURCE = 'packages/tools/src/index.ts';
const dependingOn = (range) => ({ 'packages/app/package.json': json({ dependencies: { '@acme/tools': range } }) });

test.each([
  ["Yarn's object", { 'package.json': json({ workspaces: { packages: ['./packages/**/'] } }) }, SOURCE],
  ['pnpm', { 'pnpm-workspace.yaml': '\uFEFF# All\r\npackages:\r\n  - "packages/*" # ours\r\n' }, SOURCE],
  ['a path as the range', dependingOn('file:../tools'), SOURCE],
  ['a bare path as the range', dependingOn('../tools'), SOURCE],
  ['an exclusion', { 'pnpm-workspace.yaml': 'packages: ["packages/*", "!packages/tools"]' }, undefined],
  ['no monorepo', { 'package.json': '{}' }, undefined],
  ['broken lists', { 'package.json': json({ workspaces: [1, null, ''] }), 'pnpm-workspace.yaml': '[: "' }, undefined],
])('the members of a monorepo: %s', (_, files, expected) => {
  expect(resolved(createProject({ ...UNBUILT, ...files }), '@acme/tools')).toBe(expected);
});

test.each([
  ['1.0.0', undefined],
  ['workspace:*', SOURCE],
])('a copy in node_modules that is asked for as %s', (range, expected) => {
  const copy = inFolder('node_modules/@acme/tools', { 'package.json': '{}', 'index.js': '' });
  expect(resolved(createProject({ ...ROOT, ...UNBUILT, ...copy, ...dependingOn(range) }), '@acme/tools')).toBe(
    expected,
  );
});

test('a subpath that the package does not export stays unresolved', () => {
  const root = createProject({ ...ROOT, ...tools({ exports: { '.': './dist/index.js' } }, empty('src/a.ts')) });
  expect(resolved(root, '@acme/tools/a')).toBeUndefined();
});

test.each([
  ['#tools/a', 'src/main.ts', 'src/tools/a.ts'],
  ['#typed', 'src/main.ts', 'src/tools/a.ts'],
  ['app/a', 'src/main.ts', 'src/tools/a.ts'],
  ['../dist/tools/a.js', 'scripts/run.js', 'src/tools/a.ts'],
  ['../dist/util.js', 'scripts/run.js', 'src/util.js'],
  ['./util.js', 'dist/main.js', 'dist/util.js'],
  ['./dist/index.js', 'index.js', 'dist/index.js'],
  ['../lib/util.js', 'src/main.ts', 'lib/util.js'],
  ['@/lib/util', 'src/main.ts', 'lib/util.js'],
  ['../generated/util.js', 'src/main.ts', undefined],
])('within one package, %s from %s is %s', (specifier, from, expected) => {
  const root = createProject({
    'package.json': json({
      name: 'app',
      imports: { '#tools/*': './dist/tools/*.js', '#typed': { types: './src/tools/a.ts', default: './x.js' } },
      exports: { './a': './dist/tools/a.js' },
    }),
    'tsconfig.json':
      '\uFEFF{ // Aliases\n "extends": "@acme/absent", "compilerOptions": { "paths": { "@/*": ["./*"] }, } }',
    ...empty('src/tools/a.ts', 'src/util.js', 'lib/util.js', 'dist/util.js', 'dist/index.js', 'index.js'),
  });
  expect(resolved(root, specifier, from)).toBe(expected);
});

test('a broken tsconfig or manifest hides no package', () => {
  const broken = { 'packages/app/tsconfig.json': '{ "compilerOptions": [', 'packages/other/package.json': '{' };
  const odd = { 'packages/tools/tsconfig.json': json({ compilerOptions: { outDir: 1 }, include: {} }) };
  expect(resolved(createProject({ ...ROOT, ...UNBUILT, ...broken, ...odd }), '@acme/tools')).toBe(SOURCE);
});

test('a new package and a changed manifest are seen once resolutions are forgotten', () => {
  const root = createProject(ROOT);
  expect(resolved(root, '@acme/tools')).toBeUndefined();
  writeFiles(root, UNBUILT);
  expect(resolved(root, '@acme/tools')).toBe(SOURCE);
  fs.rmSync(path.join(root, SOURCE));
  writeFiles(root, tools({ main: 'dist/all.js' }, empty('src/all.ts')));
  expect(resolved(root, '@acme/tools')).toBe('packages/tools/src/all.ts');
});

test.each([
  ['catalog:', '^4.1.0'],
  ['catalog:legacy', '3.25.76'],
])("a version that is not installed comes from pnpm's %s", (range, expected) => {
  const root = createProject({
    'pnpm-workspace.yaml': 'catalog:\n  zod: ^4.1.0\ncatalogs:\n  legacy:\n    zod: 3.25.76\n',
    'app/package.json': json({ dependencies: { zod: range } }),
  });
  expect(rangeOf('zod', path.join(root, 'app'))).toBe(expected);
});
