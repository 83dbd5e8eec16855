// Holds the reports on many calls of a library against those on the requests that the library really makes of them.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { onTestFinished, vi } from 'vitest';
import { lint } from './lint.ts';
import { createProject } from './project.ts';

const RULES = [
  'no-unsupported-parameter',
  'no-unsupported-tool-choice',
  'valid-request',
  'valid-strict-schema',
  'require-object-root',
];

interface Program {
  /** Imports and constants. */
  head: string;
  /** Expressions that each make one request. */
  calls: string[];
  /** The installed package for each that the head imports, where that is an alias. */
  aliases?: Record<string, string>;
  packages: string[];
}

/** The indexes of the lines after a head that get a report. */
function reportedAmong(head: string, lines: string[], dependencies: Record<string, string>) {
  const rules = Object.fromEntries(RULES.map((rule) => [rule, 'error' as const]));
  const files = { 'package.json': JSON.stringify({ dependencies }) };
  const reports = lint([head, ...lines].join('\n'), { rules, files, file: 'main.js' });
  return new Set(reports.map(({ line }) => line - head.split('\n').length - 1));
}

/** A request as a program would write it by hand. */
function byHand(url: string, headers: Headers, body: string) {
  const modelId = JSON.stringify(decodeURIComponent(/\/model\/([^/]+)\//.exec(url)?.[1] ?? ''));
  if (url.includes('/converse')) return `new ConverseCommand({ modelId: ${modelId}, ...${body} });`;
  if (url.includes('/invoke')) return `new InvokeModelCommand({ modelId: ${modelId}, body: JSON.stringify(${body}) });`;
  const own = JSON.stringify(Object.fromEntries([...headers].filter(([name]) => name.startsWith('anthropic-'))));
  return `fetch('https://api.anthropic.com/v1/messages', { headers: ${own}, body: JSON.stringify(${body}) });`;
}

/** Runs each call up to its request, which is refused inside this process. One that throws before that has none. */
async function requestsOf({ head, calls, aliases = {} }: Program) {
  const installed = head.replaceAll(/'((?:@[\w-]+\/)?[\w-]+)(?=['/])/g, (all, name) =>
    aliases[name] ? `'${aliases[name]}` : all,
  );
  const code = `${installed}\nexport default [${calls.map((call) => `async () => ${call}`).join(',\n')}];`;
  const root = createProject({ 'package.json': '{ "type": "module" }', 'main.js': code });
  fs.symlinkSync(path.resolve('node_modules'), path.join(root, 'node_modules'), 'junction');

  let last: string | undefined;
  vi.stubEnv('ANTHROPIC_API_KEY', 'test');
  vi.stubGlobal('AI_SDK_LOG_WARNINGS', false);
  vi.stubGlobal('fetch', (url: string | URL, { headers, body }: RequestInit) => {
    last = byHand(String(url), new Headers(headers), String(body));
    return Promise.resolve(Response.json({}, { status: 400 }));
  });
  vi.stubGlobal('requestHandler', {
    handle({ path: url, body }: { path: string; body: string | Uint8Array }) {
      last = byHand(url, new Headers(), typeof body === 'string' ? body : new TextDecoder().decode(body));
      return Promise.reject(new Error('Refused'));
    },
  });
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => undefined);
  onTestFinished(() => {
    warn.mockRestore();
    vi.unstubAllGlobals().unstubAllEnvs();
  });

  const requests: (string | undefined)[] = [];
  for (const call of (await import(pathToFileURL(path.join(root, 'main.js')).href)).default) {
    last = undefined;
    await call().catch(() => undefined);
    requests.push(last);
  }
  return requests;
}

/** The calls that get a report, and those that fail: the library throws, or what it sends gets a report. */
export async function reportedAndFailing(program: Program) {
  const { head, calls, aliases = {}, packages } = program;
  const versionOf = (name: string) =>
    JSON.parse(fs.readFileSync(`node_modules/${aliases[name] ?? name}/package.json`, 'utf8')).version;
  const dependencies = Object.fromEntries(packages.map((name) => [name, versionOf(name)]));
  const reported = reportedAmong(
    head,
    calls.map((call) => `${call};`),
    dependencies,
  );
  const requests = await requestsOf(program);
  const commands = "import { ConverseCommand, InvokeModelCommand } from '@aws-sdk/client-bedrock-runtime';";
  const refused = reportedAmong(
    commands,
    requests.map((request) => request ?? ''),
    {},
  );
  return {
    reported: calls.filter((_, index) => reported.has(index)),
    failing: calls.filter((_, index) => requests[index] === undefined || refused.has(index)),
  };
}
