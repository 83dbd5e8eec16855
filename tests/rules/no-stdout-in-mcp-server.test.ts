import { Console } from 'node:console';
import { Writable } from 'node:stream';
import { describe, expect, test } from 'vitest';
import { forRule, lintIn, locations, places, texts } from '../helpers/lint.ts';
import { createProject, writeFiles, type Files } from '../helpers/project.ts';

const RULE = 'no-stdout-in-mcp-server';
const { lint, lintAll } = forRule(RULE);

const IMPORT = `import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';`;
const START = 'await server.connect(new StdioServerTransport());';

/** The code is on line 2 of a file that starts a server at its end. */
const serving = (code: string) => `${IMPORT}\n${code}\n${START}`;

/** Expects a report on each line that says `yes`, in any file, and on no other. */
function check(main: string, files: Record<string, string> = {}) {
  const all = Object.entries({ 'main.ts': main, ...files });
  const wanted = all.flatMap(([file, code]) =>
    code.split('\n').flatMap((line, index) => (line.includes("'yes'") ? `${file}:${index + 1}` : [])),
  );
  expect(lintAll(main, { files }).map(({ file, line }) => `${file}:${line}`)).toEqual(wanted);
}

describe('the report', () => {
  test('is on the function, names the start, and suggests stderr', () => {
    expect(lint(serving(`console.log('ready', 1);`))).toEqual([
      {
        rule: RULE,
        line: 2,
        text: 'console.log',
        message:
          '`console.log` writes to stdout, where the MCP server (line 3) sends its messages, so the client gets text that it cannot parse. Write to stderr.',
        suggestions: [serving(`console.error('ready', 1);`)],
      },
    ]);
  });

  test('is in the file of the write, also when that alone is linted', () => {
    const files = { 'server.ts': serving(`import { load } from './main';\nload();`) };
    const [report] = lint(`export function load() {\n  console.info('loaded');\n}`, { files });
    expect(report).toMatchObject({ line: 2, text: 'console.info' });
    expect(report.message).toContain('the MCP server (server.ts:4)');
  });

  test('comes once for a write that two servers run', () => {
    const server = serving(`import './main';`);
    expect(places(lint('console.log(1);', { files: { 'a.ts': server, 'b.ts': server } }))).toEqual(['1: console.log']);
  });

  test.for([
    [`process.stdout.write('.');`, `process.stderr.write('.');`],
    ['console?.debug(1);', 'console?.error(1);'],
    ['globalThis.console.log(1);', 'globalThis.console.error(1);'],
    ['load().then(console.log);', 'load().then(console.error);'],
    [
      'const say = console.log.bind(console); say(1); say(2);',
      'const say = console.error.bind(console); say(1); say(2);',
    ],
    [
      `import proc from 'node:process'; proc.stdout.write('.');`,
      `import proc from 'node:process'; proc.stderr.write('.');`,
    ],
    [`import { stdout } from 'node:process'; stdout.write('.');`],
    ['const { log } = console; log(1);'],
    ['console.table(rows);'],
  ])('%s', ([code, mended]) => {
    expect(lint(serving(code)).map(({ suggestions }) => suggestions)).toEqual([mended ? [serving(mended)] : []]);
  });

  test('covers the methods that Node sends to stdout', () => {
    const methods = Object.keys(new Console(new Writable())).filter((method) => {
      let isWritten = false;
      const stream = (note: () => void) => new Writable({ write: (_text, _encoding, done) => (note(), done()) });
      const own = new Console(
        stream(() => (isWritten = true)),
        stream(() => undefined),
      );
      if (method !== 'time') own.time('a');
      Reflect.get(own, method)('a');
      return isWritten;
    });
    const code = Object.keys(new Console(new Writable())).map((method) => `console.${method}('a');`);
    expect(texts(lint(serving(code.join('\n'))))).toEqual(methods.map((method) => `console.${method}`));
  });

  test.for([
    'console.error(1); console.warn(1); console.group();',
    'const console = makeLogger(); console.log(1);',
    'const saved = console.log;',
    `child.stdout.write('.');`,
    `const help = 'console.log(1)'; // console.log(1)`,
  ])('is not made for %s', (code) => {
    expect(lint(serving(code))).toEqual([]);
  });

  test('is not made with `mcp: false`', () => {
    expect(lint(serving('console.log(1);'), { settings: { mcp: false } })).toEqual([]);
  });

  test('follows an edit to another file', () => {
    const root = createProject({
      'package.json': '{}',
      'server.ts': serving(`import './boot';`),
      'boot.ts': `import { load } from './log';`,
      'log.ts': 'export const load = () => console.log(1);',
    });
    const count = (files: Files) => (writeFiles(root, files), lintIn(root, 'log.ts', { rules: { [RULE]: 2 } }).length);
    expect(count({})).toBe(0);
    expect(count({ 'boot.ts': `import { load } from './log'; load();` })).toBe(1);
    expect(count({ 'boot.ts': `import { load } from './log'; console.log = console.error; load();` })).toBe(0);
  });
});

describe('what starts a stdio server', () => {
  const FAST = `import { FastMCP } from 'fastmcp'; const server = new FastMCP({ name: 'a' });`;
  const SECOND = `import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';`;

  test.for([
    `${SECOND} serveStdio(build);`,
    `${SECOND} ${START}`,
    `import { StdioServerTransport as Pipe } from '@modelcontextprotocol/sdk/server/stdio.js'; server.connect(new Pipe());`,
    `const { StdioServerTransport } = require('@modelcontextprotocol/sdk/server/stdio.js'); ${START}`,
    `const { StdioServerTransport } = await import('@modelcontextprotocol/sdk/server/stdio.js'); ${START}`,
    `${IMPORT} server.connect(new StdioServerTransport(process.stdin, process.stdout));`,
    `${FAST} server.start({ transportType: 'stdio' });`,
    `${FAST} server.start();`,
    `import { server } from './other'; server.start({ transportType: 'stdio' });`,
  ])('%s', (code) => check(`${code}\nconsole.log('yes');`));

  test.for([
    IMPORT,
    `${IMPORT} server.connect(new StdioServerTransport(socket, socket));`,
    `${SECOND} serveStdio(build, { transport: new StdioServerTransport(socket, socket) });`,
    `${FAST} server.start({ transportType: 'httpStream', httpStream: { port: 80 } });`,
    `${FAST} server.start(optionsFromFile());`,
    `${FAST} timer.start();`,
    `import * as vscode from 'vscode'; ${IMPORT} ${START}`,
  ])('not %s', (code) => check(`${code}\nconsole.log('no');`));

  test('a hand-written server, but for its own messages', () => {
    check(`import { createInterface } from 'node:readline';
      const send = (line) => process.stdout.write(line);
      createInterface({ input: process.stdin }).on('line', (line) => {
        const { id, method } = JSON.parse(line);
        console.log('yes', method);
        if (method === 'initialize') console.log(JSON.stringify({ jsonrpc: '2.0', id, result: {} }));
        if (method === 'tools/list') send(\`\${JSON.stringify({ jsonrpc: '2.0', id, result: { tools: [] } })}\\n\`);
      });`);
  });

  test('a message beside the SDK is no log, but other JSON is', () => {
    check(serving(`process.stdout.write(JSON.stringify({ jsonrpc: '2.0', method: 'ping' }) + '\\n');`));
    check(serving(`console.log(JSON.stringify({ level: 'yes' }));`));
  });
});

describe('the paths beside the start', () => {
  test.for([
    `if (port) { console.log('no'); }\nelse { console.log('yes'); ${START} }`,
    `if (port) {\nconsole.log('no');\nreturn listen(port);\n}\nconsole.log('yes');\n${START}\nconsole.log('yes');`,
    `if (local) { ${START} return; }\nconsole.log('no');`,
    `switch (kind) {\ncase 'a': console.log('yes');\ncase 'b': ${START} break;\ndefault: console.log('no');\n}`,
    `if (args[0] === 'auth') { await login(); console.log('no'); process.exit(0); }\n${START}`,
    `if (!key) { console.log('no'); throw new Error(); }\n${START}`,
    `if (port) console.log('no');\nif (!port) ${START}`,
    `if (verbose) console.log('yes');\n${START}`,
    `console.log('yes');\n${START}\nawait closed;\nprocess.exit(0);`,
    `try { ${START} } catch { console.log('no'); process.exit(1); }`,
    `const usage = () => console.log('no');\nif (bad) { usage(); return; }\n${START}`,
    `if (kind === 'stdio') {\nconsole.log('yes');\n${START}\n}`,
  ])('%s', (code) => {
    check(`${IMPORT}\nasync function main() {\n${code}\n}\nmain().catch(console.error);`);
  });

  test('each function on the way to the start has its own', () => {
    const files = { 'pipe.ts': `${IMPORT}\nexport default async function () { ${START} }` };
    check(
      `import pipe from './pipe';
      function web() { console.log('no'); }
      console.log('yes');
      (async () => (port ? web() : pipe()))();`,
      files,
    );
  });

  test('the other commands of a program are not run, and the handlers of the server are', () => {
    check(`${IMPORT}
      server.tool('a', async () => console.log('yes'));
      program.command('init').action(() => console.log('no'));
      program.command('serve').action(async () => {
        setInterval(() => console.log('yes'), 1000);
        ${START}
      });`);
    check(
      `${IMPORT}\nconst commands = { init() { console.log('no'); }, async serve() { ${START} } };\ncommands[name]();`,
    );
  });

  test('nor is a sub-command beside a server that starts by default', () => {
    check(serving(`cli({ commands: [command({ name: 'fetch' }, () => console.log('no'))] });`));
  });

  test('a file that takes only an export from the entry is no part of the server', () => {
    check(`${IMPORT}\nexport function build() {}\nif (require.main === module) { build(); ${START} }`, {
      'web.ts': `import { build } from './main';\nbuild();\nconsole.log('no');`,
      'bin.ts': `console.log('yes');\nawait import('./main');`,
    });
  });

  test('callers that choose between transports are left alone', () => {
    check(`${IMPORT}\nexport async function start(kind) { if (kind === 1) ${START} }`, {
      'pipe.ts': `import { start } from './main'; start(1);`,
      'web.ts': `import { start } from './main'; start(2); console.log('no');`,
    });
  });

  test.for([
    `if (!process.stdout.isTTY) return;`,
    `if (process.env.MCP_TRANSPORT !== 'http') return;`,
    `const hush = process.env.MODE === 'stdio'; if (hush) return;`,
    `if (outputs.includes('console'))`,
    `const given = process.argv.slice(2); if (given.includes('-v'))`,
    `if (import.meta.url === entry)`,
    `if (options.outputFormat === 'text')`,
    `if (logger) return logger.info(1);`,
  ])('a condition on how the program is launched: %s', (test) => {
    check(serving(`function say() { ${test} console.log('no'); }\nsay();`));
  });
});

describe('the code that the server reaches', () => {
  test('functions, through re-exports and aliases', () => {
    check(serving(`import { first as one, more } from './lib';\nserver.tool('a', one);\nmore.third();`), {
      'lib/index.ts': `export { default as first } from './a';\nexport * as more from './b';`,
      'lib/a.ts': `import { second } from './b';\nexport default () => second();`,
      'lib/b.ts': `export function second() { console.log('yes'); }
        export const third = () => console.log('yes');
        export function fourth() { console.log('no'); fourth(); }
        console.log('yes');`,
      'seed.ts': `import { fourth } from './lib/b';\nfourth();\nconsole.log('no');`,
    });
  });

  test('CommonJS', () => {
    check(serving(`const { used } = require('./a.js');\nused();\nrequire('./b.js')();`), {
      'a.js': `function used() { console.log('yes'); }\nfunction idle() { console.log('no'); }\nmodule.exports = { used, idle };`,
      'b.js': `module.exports = () => console.log('yes');\nif (require.main === module) console.log('no');`,
    });
  });

  test('the methods of an object, unless it is given away whole', () => {
    check(
      serving(`const logger = {
        info() { console.log('no'); },
        warn() { this.print(); },
        print() { console.log('yes'); },
      };
      logger.warn();
      const tools = [{ name: 'a', handler: () => console.log('yes') }];
      for (const tool of tools) server.addTool(tool);`),
    );
  });

  test('the methods of a class that are called', () => {
    check(
      serving(`import { Store, Web } from './lib';\nuse(new Store());\nfunction use(it) { it.load(); it.open(); }`),
      {
        'lib.ts': `class Base {
          open() { this.prepare(); }
        }
        export class Store extends Base {
          size = console.log('yes');
          constructor() { super(); console.log('yes'); }
          load() { console.log('yes'); }
          prepare() { console.log('yes'); }
          migrate() { console.log('no'); }
        }
        export class Web {
          constructor() { console.log('no'); }
          load() { console.log('no'); }
        }`,
      },
    );
  });

  test('a method of the same name on another class does not count', () => {
    check(`${IMPORT}
      class Web { start() { console.log('no'); } }
      class Pipe { async start() { console.log('yes'); ${START} } }
      const hosted = new Web();
      if (port) hosted.start(); else new Pipe().start();`);
  });

  test('a wrapped function, once it is used', () => {
    check(serving(`import { load } from './lib';\nserver.tool('a', () => load());`), {
      'lib.ts': `import { retrying } from 'retry';
        export const load = retrying(() => console.log('yes'));
        export const seed = retrying(() => console.log('no'));`,
    });
  });

  test('what a factory returns', () => {
    check(
      serving(`const make = () => ({\na: () => console.log('yes'),\nb: () => console.log('no'),\n});\nmake().a();`),
    );
  });

  test('a file is not loaded for its types, or in another branch', () => {
    const code = `import { Options } from './types';\nlet options: Options;\nif (port) await import('./web');\nelse`;
    check(serving(code), { 'types.ts': `export class Options {}\nconsole.log('no');`, 'web.ts': `console.log('no');` });
  });

  test('cycles and long chains end', () => {
    const chain = Array.from({ length: 400 }, (_, index) => `function f${index}() { f${index + 1}(); f0(); }`);
    const reports = lintAll(serving(`${chain.join('\n')}\nfunction f400() { console.log(1); }\nimport './a';`), {
      files: { 'a.ts': `import './b'; export const a = [a];`, 'b.ts': `import './a';\nconsole.log(1);` },
    });
    expect(locations(reports)).toEqual(['b.ts:2: console.log']);
  });
});

describe('a redirect', () => {
  test.for([
    `console.log = console.error;\nconsole.log('no'); console.table([]);\nconsole.info('yes');`,
    `console.log('yes');\nconsole.log = console.error;\nrun(() => console.log('no'));`,
    `for (const key of keys) console[key] = console.error;\nconsole.info('no');\nprocess.stdout.write('yes');`,
    `globalThis.console = new Console(process.stderr);\nconsole.debug('no');`,
    `Object.assign(console, quiet);\nconsole.debug('no');`,
    `process.stdout.write = filter;\nconsole.log('no');`,
    `const saved = console.log;\nconsole.log = () => {};\nconsole.log('no');\nconsole.log = saved;\nconsole.log('yes');`,
  ])('%s', (code) => check(serving(code)));

  test('counts from another file of the server, and not from a script', () => {
    const files = { 'quiet.ts': 'console.log = console.error;' };
    check(serving(`import './quiet';\nconsole.log('no');`), files);
    check(serving(`console.log('yes');`), files);
  });
});

test('leaves alone a log that depends on the variable which chooses the transport', () => {
  const code = `import { FastMCP } from 'fastmcp';
    const server = new FastMCP({ name: 'shop', version: '1.0.0' });
    const isHosted = process.env.HOSTED === 'true';
    function note(text) { if (isHosted) console.log(text); }
    function trace(text) { if (process.env.TRACE) console.log(text); }
    note('ready'); trace('ready');
    let options;
    if (process.env.HOSTED === 'true') options = { transportType: 'httpStream' };
    else options = { transportType: 'stdio' };
    await server.start(options);`;
  expect(lint(code).map(({ line }) => line)).toEqual([5]);
});
