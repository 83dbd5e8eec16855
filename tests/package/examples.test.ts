import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { expect, it } from 'vitest';
import { run } from '../../src/cli/run.ts';
import { createProject } from '../helpers/project.ts';

/** Each report that the demo prints, as `file:line rule`. */
function demo(...args) {
  const script = path.join(import.meta.dirname, '../../scripts/demo.js');
  const output = stripVTControlCharacters(execFileSync(process.execPath, [script, ...args], { encoding: 'utf8' }));
  return output.split('\n\n').flatMap((block) => {
    const file = path.basename(block.trim().split('\n')[0]);
    return [...block.matchAll(/^ +(\d+):\d+ .* (\S+)$/gm)].map(([, line, rule]) => `${file}:${line} ${rule}`);
  });
}

it('reports the faults of the support agent, and exits with 0', () => {
  expect(demo()).toEqual([
    'tools.ts:10 claude-tools/no-boolean-required',
    'tools.ts:15 claude-tools/valid-tool-name',
    'tools.ts:21 claude-tools/valid-input-schema',
    'tools.ts:22 claude-tools/no-unread-parameter',
    'tools.ts:28 claude-tools/require-tool-handler',
    'triage.ts:9 claude-tools/valid-tool-choice',
  ]);
});

it('reports the faults of the MCP server', () => {
  expect(demo('notes-mcp-server')).toEqual([
    'server.ts:12 claude-tools/valid-tool-name',
    'server.ts:24 claude-tools/valid-input-schema',
    'server.ts:36 claude-tools/valid-property-names',
    'server.ts:41 claude-tools/require-description',
  ]);
});

it('the README shows what check really prints', () => {
  const checkout = path.join(import.meta.dirname, '../..');
  const shown = /```text\n\$ .*\n([^`]*(?:`[^`]+)*)```/.exec(readFileSync(path.join(checkout, 'README.md'), 'utf8'))[1];
  const root = createProject({ 'package.json': '{}' });
  cpSync(path.join(checkout, 'examples/support-agent'), root, { recursive: true });
  const { output } = run(['check'], root);
  for (const piece of shown.split('…')) expect(output).toContain(piece.trim());
});
