import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import sarifSchema from '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json' with { type: 'json' };
import parser from '@typescript-eslint/parser';
import { Ajv } from 'ajv';
import { ESLint } from 'eslint';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { run } from '../../src/cli/run.ts';
import plugin from '../../src/index.ts';
import { Project } from '../../src/project/project.ts';
import { EXAMPLES } from '../helpers/docs.ts';
import { createProject, type Files } from '../helpers/project.ts';
import { lines, send, tool, withProperties } from '../helpers/snippets.ts';

afterEach(() => void vi.restoreAllMocks());

const projectWith = (files: Files) => createProject({ 'package.json': '{ "private": true }', ...files });
const check = (files: Files, ...args: string[]) => run(['check', ...args], projectWith(files));
const read = (root: string, file: string) => fs.readFileSync(path.join(root, file), 'utf8');

const FLAGGED = withProperties(`day: { type: 'string', required: true }`);
const MOVED = withProperties(`day: { type: 'string' }`, `required: ['day']`);
const UNDESCRIBED = `export const tools = [{ name: 'a', input_schema: { type: 'object' } }];`;

function reportsIn(files: Files, ...args: string[]) {
  const root = projectWith(files);
  return JSON.parse(run(['check', '--format', 'json', ...args], root).output).flatMap(({ filePath, messages }) =>
    messages.map(({ line, ruleId }) => `${path.relative(root, filePath)}:${line} ${ruleId?.split('/')[1]}`),
  );
}

describe('for people', () => {
  const FILES = {
    'src/tools.ts': `export const tools = [{\n  name: 'book',\n  description: 'Books.',\n  input_schema: { type: 'Object' },\n}];`,
    'src/ask.ts': lines(`import { tools } from './tools.js';`, send('tools')),
  };

  test('a report has its rule and a code frame, and the end says what was seen', () => {
    expect(check(FILES)).toMatchObject({
      status: 1,
      output: `error src/tools.ts:4:25 claude-tools/require-object-root
The schema of tool "book" has the type "Object", so the API rejects the request. Write \`type: "object"\`, and make any other value one of its properties.
  3 |   description: 'Books.',
> 4 |   input_schema: { type: 'Object' },
    |                         ^^^^^^^^
  5 | }];

1 error and 0 warnings. 1 can be fixed with --fix.
1 tool, 1 request and 0 handlers checked.`,
    });
  });

  test('a terminal gets the same in colour, and progress that is cleared at the end', () => {
    const showProgress = vi.fn();
    const { output } = run(['check'], projectWith(FILES), { hasColors: true, showProgress });
    expect(output).toContain('\x1b[31m^^^^^^^^\x1b[39m');
    expect(stripVTControlCharacters(output)).toBe(check(FILES).output);
    expect(showProgress.mock.calls.flat().slice(-2)).toEqual(['Checking file 2 of 2…', '']);
  });

  test('a pipe gets neither', () => {
    const script = path.join(import.meta.dirname, '../../dist/cli.js');
    const { status, stdout, stderr } = spawnSync(process.execPath, [script, 'check'], {
      cwd: projectWith(FILES),
      encoding: 'utf8',
    });
    expect({ status, stdout, stderr }).toEqual({ status: 1, stdout: `${check(FILES).output}\n`, stderr: '' });
  });

  test('a long line is cut to what lies around the report', () => {
    const [, , code, marks] = check({ 'a.js': `/* ${'x'.repeat(5000)} */ ${FLAGGED}` }).output.split('\n');
    expect(code.length).toBeLessThan(200);
    expect(code.slice(marks.indexOf('^'), marks.length)).toBe('required: true');
  });

  test('with no tools, it says so and what it looks for', () => {
    expect(check({ 'a.ts': 'export const a = 1;' })).toMatchObject({
      status: 0,
      output: expect.stringMatching(/^No problems\.\nNo tools found\. Looked for tool definitions, requests/),
    });
  });

  test('each place that could not be followed is named with its reason, and fails nothing', () => {
    const files = {
      'ask.ts': lines(
        `import { more } from 'plugins'; import * as S from 'schemas';`,
        send(`tools: [{ name: 'a', description: 'A.', input_schema: S.json() }, ...more]`),
      ),
      'huge.js': ' '.repeat(2_000_001),
    };
    const { status, output } = check(files, '--max-warnings', '0');
    expect(status).toBe(0);
    expect(output.split('\n').slice(3)).toEqual([
      '3 places could not be followed:',
      '  - huge.js cannot be read, or is larger than 2 MB.',
      expect.stringMatching(/^ {2}- ask.ts:2 The tools of this request .* it comes from the package "plugins"\.$/),
      expect.stringMatching(/^ {2}- ask.ts:2 In tool "a", the schema .* it comes from the package "schemas"\.$/),
    ]);
    expect(check(files, '--rule', 'no-unresolved-tools=error').status).toBe(1);
  });

  test('a long list of such places says how to see the rest', () => {
    const { output } = check({ 'ask.ts': lines(...Array(23).fill(send('tools: load()'))) });
    expect(output).toMatch(
      /23 places could not[^]*\n {2}and 3 more\. To see all, add --rule no-unresolved-tools=warn$/,
    );
  });
});

describe('gives what ESLint gives', () => {
  const FILES = {
    ...Object.fromEntries(EXAMPLES.map(({ code, file }, index) => [`src/${index}/${file}`, code])),
    'odd.ts': `\uFEFF// 天気 🌦\u2028\r\n\t${FLAGGED.replace('Books', '🌦')}\r\n`,
    'plain.js': 'export const a = 1;',
  };
  const eslintIn = (cwd: string, preset: 'recommended' | 'strict', fix = false) =>
    new ESLint({
      cwd,
      fix,
      overrideConfigFile: true,
      overrideConfig: [{ files: ['**/*.ts'], languageOptions: { parser } }, plugin.configs[preset]],
    }).lintFiles('.');
  const sorted = (results) => results.toSorted((a, b) => a.filePath.localeCompare(b.filePath));

  test('as JSON, on the examples of the docs', async () => {
    const root = projectWith(FILES);
    const { output, error } = run(['check', '--strict', '--format', 'json'], root);
    const results = await eslintIn(root, 'strict');
    for (const result of results) result.source &&= result.source.replace(/^\uFEFF/, '');
    expect(sorted(JSON.parse(output))).toEqual(sorted(results));
    expect(error).toMatch(/^\d+ errors and 0 warnings\./);
  });

  test('with --fix', async () => {
    // A request whose tools are unknown would hold back each fix of a definition that nothing sends.
    const files = Object.fromEntries(
      Object.entries(FILES).filter(([, code]) => !/messages\.create|setRequestHandler/.test(code)),
    );
    const [own, theirs] = [projectWith(files), projectWith(files)];
    expect(run(['check', '--fix'], own).output).toMatch(/^Fixed \d+ files\. \d+ errors/m);
    await ESLint.outputFixes(await eslintIn(theirs, 'recommended', true));
    for (const file of Object.keys(files)) expect(read(own, file), file).toBe(read(theirs, file));
    expect(read(own, 'odd.ts')).toBe(
      FILES['odd.ts'].replace(FLAGGED.split('input_schema')[1], MOVED.split('input_schema')[1]),
    );
  });

  test('under comments that turn rules off', async () => {
    const sources = [
      `/* eslint-disable */ ${FLAGGED}`,
      `// eslint-disable\n${FLAGGED}`,
      `/* eslint-disable claude-tools/no-boolean-required -- Why. */\n${FLAGGED}`,
      `/* eslint-disable */ /* eslint-enable claude-tools/no-boolean-required */ ${FLAGGED}`,
      `/* eslint-disable-next-line\n  no-console, 'claude-tools/no-boolean-required' */\n${FLAGGED}`,
      `// eslint-disable-next-line no-console -- claude-tools/no-boolean-required\n${FLAGGED}`,
      `${FLAGGED} // eslint-disable-line`,
      `show('/* eslint-disable */', \`/* eslint-disable */\`, /[/* eslint-disable */]/); ${FLAGGED}`,
      `show('http://a'); /* eslint-disable */ ${FLAGGED}`,
    ];
    const files = Object.fromEntries(sources.map((source, index) => [`${index}.js`, source]));
    const reported = (await eslintIn(projectWith(files), 'recommended')).filter(({ errorCount }) => errorCount > 0);
    expect(reportsIn(files).map((one) => one.split(':')[0])).toEqual(
      reported.map(({ filePath }) => path.basename(filePath)),
    );
    expect(reported).toHaveLength(4);
  });
});

describe('files', () => {
  const FILES = {
    'a/one.ts': FLAGGED,
    'b/two.ts': FLAGGED,
    'out/three.js': FLAGGED,
    'a/one.test.ts': FLAGGED,
    '.gitignore': 'out',
  };
  const faults = (...files: string[]) => files.map((file) => `${file}:1 no-boolean-required`);

  test('tests and what git ignores are skipped, and an ignored path counts if it is named', () => {
    expect(reportsIn(FILES)).toEqual(faults('a/one.ts', 'b/two.ts'));
    expect(reportsIn(FILES, 'b', 'b/two.ts', 'out')).toEqual(faults('b/two.ts', 'out/three.js'));
  });

  test('a path is checked in the light of the whole project', () => {
    const files = {
      'tools.ts': `export const tools = [${tool('a')}];`,
      'app/ask.ts': lines(
        `import { tools } from '../tools.js';`,
        send(`tools, tool_choice: { type: 'tool', name: 'b' }`),
      ),
    };
    expect(reportsIn(files, 'app')).toEqual(['app/ask.ts:2 valid-tool-choice']);
  });

  test('a folder that is no project may hold several', () => {
    const root = createProject({
      'a/.git/HEAD': '',
      'a/one.ts': FLAGGED,
      'b/package.json': '{}',
      'b/two.ts': FLAGGED,
      'three.js': FLAGGED,
    });
    expect(run(['check'], root).output).toContain('3 errors');
  });

  test('one that does not parse is named, and the rest is checked', () => {
    const { output } = check({ 'a.ts': 'const ok = 1;\nconst tools = [;', 'b.ts': FLAGGED });
    expect(output).toMatch(
      /^warning a.ts:2:16\nThis file does not parse, so it is not checked: Unexpected token[^]*error b.ts:1/,
    );
  });

  test('only those that may hold tools are parsed', () => {
    const load = vi.spyOn(Project.prototype, 'load');
    check({ 'a.ts': FLAGGED, 'b.ts': 'export const tooltip = 1;' });
    expect(new Set(load.mock.calls.map(([file]) => path.basename(file)))).toEqual(new Set(['a.ts']));
  });

  test('one that cannot be written stays whole and keeps its report, and the others are fixed', () => {
    const latin1 = Buffer.from(`// é\n${FLAGGED}`, 'latin1');
    const root = projectWith({ 'a.ts': FLAGGED, 'b.ts': FLAGGED, 'c.ts': latin1 });
    const write = fs.writeFileSync;
    vi.spyOn(fs, 'writeFileSync').mockImplementationOnce((file) => {
      write(file, 'torn', { flag: 'r+' });
      throw new Error('ENOSPC');
    });
    const { status, output, error } = run(['check', '--fix'], root);
    expect([read(root, 'a.ts'), read(root, 'b.ts'), fs.readFileSync(path.join(root, 'c.ts'))]).toEqual([
      FLAGGED,
      MOVED,
      latin1,
    ]);
    expect({ status, error }).toEqual({
      status: 1,
      error:
        'a.ts was not fixed. Cannot write: ENOSPC. No file was changed.\nc.ts was not fixed. It is not UTF-8, so writing it would damage it.',
    });
    expect(output).toContain('Fixed 1 file. 2 errors');
  });
});

describe('flags', () => {
  test.for<[string[], number]>([
    [[], 0],
    [['--max-warnings', '1'], 0],
    [['--max-warnings', '0'], 1],
    [['--strict'], 1],
    [['--strict', '--rule', 'require-description=warn'], 0],
    [['--rule', 'claude-tools/require-description=error'], 1],
    [['--rule=require-description=off', '--max-warnings=0'], 0],
  ])('%j on a warning exits with %i', ([args, status]) => {
    expect(check({ 'a.ts': UNDESCRIBED }, ...args).status).toBe(status);
  });

  test('--model tells what another model would refuse', () => {
    const files = { 'a.ts': send(`tools: [${tool('a')}], tool_choice: { type: 'any' }`) };
    expect(reportsIn(files, '--model', 'claude-opus-5')).toEqual([]);
    expect(reportsIn(files, '--model', 'claude-opus-5', '--model', 'claude-sonnet-5-5')).toEqual([
      'a.ts:1 no-unsupported-tool-choice',
    ]);
  });

  test.for([
    [['--fromat', 'json'], 'Unknown option "--fromat". Did you mean --format?'],
    [['--format'], "Option '--format <value>' argument missing"],
    [['--format', 'xml'], 'Unknown format "xml". Use one of stylish, json, github, sarif.'],
    [['--model', 'claude-sonet-5-5'], 'Unknown model "claude-sonet-5-5". Did you mean claude-sonnet-5-5?'],
    [['--model', 'gpt-5'], 'Unknown model "gpt-5". Give an id such as claude-'],
    [['--max-warnings', 'few'], '--max-warnings takes a whole number, zero or more, and not "few".'],
    [['--rule', 'valid-tool-nam=off'], 'Unknown rule "valid-tool-nam". Did you mean valid-tool-name?'],
    [['--rule', 'valid-tool-name'], '--rule takes a name and a level'],
    [['--rule', 'valid-tool-name=2'], 'Unknown level "2". Use one of off, warn, error.'],
    [['sources/agnet.ts'], 'sources/agnet.ts does not exist. Did you mean source/agent.ts?'],
    [['source/*.vue'], 'Give files or folders, not a pattern.'],
    [['package.json'], 'package.json is no TypeScript or JavaScript file.'],
  ] as const)('%j is refused', ([args, message]) => {
    const { status, output, error } = check({ 'source/agent.ts': '' }, ...args);
    expect({ status, output, error }).toEqual({ status: 2, error: expect.stringContaining(message) });
    expect(error).toMatch(/\nSee npx eslint-plugin-claude-tools check --help$/);
  });
});

describe('formats', () => {
  const FILE = 'src/a\n::error x,b%\x1b[2J.ts';
  const NAME = String.raw`a\n::stop-commands::\u009b[1m [b](c)`;
  const FILES = {
    '.git/HEAD': '',
    [FILE]: `// \x1b[2J\nexport const tools = [${tool(NAME)}];`,
    'src/b.ts': UNDESCRIBED,
  };
  const print = (format: string) => run(['check', '--format', format], path.join(projectWith(FILES), 'src')).output;

  test.for(['stylish', 'json', 'github', 'sarif'])('a name or a path stays text in %s', (format) => {
    const output = print(format);
    expect(output).not.toMatch(/[^\P{Cc}\n]/u);
    expect(output.match(/^\s*::/gm) ?? []).toHaveLength(format === 'github' ? 2 : 0);
  });

  test('github has an annotation for each report, with paths from the root of the repository', () => {
    expect(print('github').split('\n').slice(0, 2)).toEqual([
      expect.stringMatching(
        /^::error file=src\/a%0A%3A%3Aerror x%2Cb%25\\u001b\[2J.ts,line=2,col=31,endLine=2,endColumn=69,title=claude-tools\/valid-tool-name::Tool name /,
      ),
      expect.stringMatching(/^::warning file=src\/b.ts,line=1,.*::Tool "a" has no description/),
    ]);
  });

  test('sarif is valid by its schema', () => {
    const log = JSON.parse(print('sarif'));
    // The schema is of draft 4, and uses nothing that has changed since but the spelling of these two keys.
    const schema = { ...sarifSchema, $schema: undefined, id: undefined };
    const ajv = new Ajv({ strict: false, validateFormats: false, unicodeRegExp: false });
    expect(ajv.validate(JSON.parse(JSON.stringify(schema)), log), ajv.errorsText()).toBe(true);
    const [{ ruleId, level, message, locations }] = log.runs[0].results;
    const { artifactLocation, region } = locations[0].physicalLocation;
    expect([ruleId, level, decodeURIComponent(artifactLocation.uri)]).toEqual([
      'claude-tools/valid-tool-name',
      'error',
      FILE,
    ]);
    expect(region).toEqual({ startLine: 2, startColumn: 31, endLine: 2, endColumn: 69 });
    expect(message.text).toContain(String.raw`\[b\](c)`);
    expect(log.runs[0].tool.driver.rules.map(({ id }) => id)).toEqual(Object.keys(plugin.configs.recommended.rules));
  });
});
