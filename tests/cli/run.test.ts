import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { run } from '../../src/cli/run.ts';
import { createProject, type Files } from '../helpers/project.ts';

const tool = (name: string) => `{ name: ${name}, description: 'Does it.', input_schema: { type: 'object' } }`;
const FILES = {
  'package.json': '{}',
  'prompt.md': 'Call `find place`.',
  'src/run.ts':
    "\uFEFFexport function run(name) {\r\n\tswitch (name) { case 'find place': case 'zoom_in': case 'pan': }\r\n}\r\n",
  'src/tools.ts': `export const tools = [${tool("'find place'")}, ${tool("'zoom_in'")}];\n`,
};
const RENAMED = JSON.parse(JSON.stringify(FILES).replaceAll('find place', 'find_place'));

function textsIn(root: string) {
  const files = fs.readdirSync(root, { recursive: true, encoding: 'utf8' });
  const own = files.filter((file) => fs.lstatSync(path.join(root, file)).isFile());
  return Object.fromEntries(own.map((file) => [file, fs.readFileSync(path.join(root, file), 'utf8')]));
}

afterEach(() => vi.restoreAllMocks());

describe('arguments', () => {
  it('prints help and the version', () => {
    expect(run(['--help'], '.')).toEqual({
      status: 0,
      output: expect.stringContaining('rename <old> [new] [--write]'),
    });
    expect(run(['--version'], '.')).toEqual({ status: 0, output: manifest.version });
  });

  it.each([
    ['check', '--max-warnings <n>'],
    ['list', '--json'],
    ['rename', '--write'],
  ])('prints the help of %s', (command, flag) => {
    const { status, output } = run([command, '--help'], '.');
    expect(status).toBe(0);
    expect(output).toMatch(new RegExp(`^Usage: npx eslint-plugin-claude-tools ${command} [^]*\n  ${flag} `));
  });

  it.each([
    [[], 'Give a command.'],
    [['move'], 'Unknown command "move".'],
    [['chek'], 'Did you mean check?'],
    [['rename'], 'Give the name of the tool.'],
    [['rename', 'find', 'place', 'x'], 'Put a name that has spaces in quotes.'],
    [['rename', 'a', '--force'], 'Unknown option "--force"'],
  ])('refuses %j', (args, message) => {
    expect(run(args, '.')).toEqual({ status: 2, error: expect.stringContaining(message) });
  });
});

describe('a rename', () => {
  it('only prints a patch without --write, which git applies', () => {
    const root = createProject(FILES);
    const { status, output } = run(['rename', 'find place'], path.join(root, 'src'));
    expect(status).toBe(0);
    expect(output).toMatch(/Would rename "find place" to "find_place" in 3 places of 3 files\. Run again with --write/);
    expect(textsIn(root)).toEqual(FILES);
    execFileSync('git', ['apply', '--whitespace=nowarn'], { cwd: root, input: `${output}\n` });
    expect(textsIn(root)).toEqual(RENAMED);
  });

  it('refuses outside any repository or package', () => {
    const files = { 'one/tools.ts': FILES['src/tools.ts'], 'other/prompt.md': FILES['prompt.md'] };
    const root = createProject(files);
    expect(run(['rename', 'find place', '--write'], root)).toEqual({
      status: 1,
      error: `${root} is in no git repository and no package. Run the command inside the project.`,
    });
    expect(textsIn(root)).toEqual(files);
  });

  it('keeps line ends, the BOM and modes', () => {
    const root = createProject(FILES);
    fs.chmodSync(path.join(root, 'src/run.ts'), 0o751);
    expect(run(['rename', 'find place', '--write'], root).status).toBe(0);
    expect(textsIn(root)).toEqual(RENAMED);
    expect(fs.statSync(path.join(root, 'src/run.ts')).mode & 0o777).toBe(0o751);
  });

  it('leaves ignored files, and those behind a link', () => {
    const outside = createProject({ 'far.md': FILES['prompt.md'] });
    const ignored = { '.gitignore': 'dist', 'dist/tools.js': FILES['src/tools.ts'] };
    const root = createProject({ ...FILES, ...ignored });
    fs.symlinkSync(outside, path.join(root, 'folder'));
    fs.symlinkSync(path.join(outside, 'far.md'), path.join(root, 'far.md'));
    run(['rename', 'find place', '--write'], root);
    expect(textsIn(root)).toMatchObject({ ...RENAMED, ...ignored });
    expect(textsIn(outside)).toEqual({ 'far.md': FILES['prompt.md'] });
  });

  it('adds the hash beside a tool of another file, and keeps lost letters', () => {
    const root = createProject({
      ...FILES,
      'b.ts': `export default [${tool("'find_place'")}, ${tool("'天気取得'")}];`,
    });
    expect(run(['rename', 'find place'], root).output).toMatch(/to "find_place_[0-9a-f]{8}"/);
    expect(run(['rename', '天気取得'], root).output).toContain(
      "name: 'tool_ce84bbc5', description: '天気取得: Does it.'",
    );
  });

  it('undoes everything when a write fails half way', () => {
    const root = createProject(FILES);
    const write = fs.writeFileSync;
    vi.spyOn(fs, 'writeFileSync')
      .mockImplementationOnce(write)
      .mockImplementationOnce((file) => {
        write(file, 'torn', { flag: 'r+' });
        throw new Error('ENOSPC: no space left on device');
      });
    expect(run(['rename', 'find place', '--write'], root)).toEqual({
      status: 1,
      error: 'Cannot write: ENOSPC: no space left on device. No file was changed.',
    });
    expect(textsIn(root)).toEqual(FILES);
  });
});

describe('a refusal changes nothing', () => {
  it.each<[string, string[], Files?]>([
    ['Did you mean "zoom_in"?', ['zoom_inn', 'b']],
    ['"zoom_in" is a valid name. Give the new name too.', ['zoom_in']],
    ['The tool is named "zoom_in" already.', ['zoom_in', 'zoom_in']],
    ['"a.b" is not a valid name. Use 1 to 128', ['find place', 'a.b']],
    ['"zoom_in" is taken by the tool in src/tools.ts:1.', ['find place', 'zoom_in']],
    ['already a case or a key beside the one in src/run.ts:2.', ['find place', 'pan']],
    ['half.ts uses the name in line 2, but does not parse.', ['find place'], { 'half.ts': "\nif (x === 'find place'" }],
    ['old.md uses the name, but is not UTF-8', ['find place'], { 'old.md': Buffer.from('é `find place`', 'latin1') }],
    ['The name is computed in b.ts:1', ['a_b', 'c'], { 'b.ts': `export default ${tool("'a' + '_b'")};` }],
    [
      'The API fixes the name of the built-in tool in b.ts:1.',
      ['bash', 'shell'],
      { 'b.ts': "export default { type: 'bash_20250124', name: 'bash' };" },
    ],
    [
      'The name is written in ids.ts:1, which git ignores',
      ['a_b', 'c'],
      {
        '.gitignore': 'ids.ts',
        'ids.ts': "export const ID = 'a_b';",
        'b.ts': `import { ID } from './ids';\nexport default ${tool('ID')};`,
      },
    ],
  ])('%s', (message, names, files = {}) => {
    const root = createProject({ ...FILES, ...files });
    const before = textsIn(root);
    expect(run(['rename', ...names, '--write'], root)).toEqual({ status: 1, error: expect.stringContaining(message) });
    expect(textsIn(root)).toEqual(before);
  });
});
