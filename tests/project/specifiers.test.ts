import { expect, test } from 'vitest';
import { rangeOf } from '../../src/project/packages.ts';
import { parseModule } from '../../src/project/parse.ts';
import { importedAs } from '../../src/syntax/imports.ts';
import { importedRange } from '../../src/syntax/specifiers.ts';
import { evaluateExport } from '../helpers/evaluate.ts';
import { createProject } from '../helpers/project.ts';

test.each([
  ['npm:zod', 'zod'],
  ['npm:zod@4', 'zod'],
  ['npm:/zod@^3.25.0/v4', 'zod/v4'],
  ['npm:@modelcontextprotocol/sdk@1.20.0/server/mcp.js', '@modelcontextprotocol/sdk/server/mcp.js'],
  ['jsr:@anthropic-ai/sdk@1', '@anthropic-ai/sdk'],
  ['jsr:@zod/zod@4/mini', 'zod/mini'],
  ['https://esm.sh/@anthropic-ai/sdk@1.2.0?target=deno', '@anthropic-ai/sdk'],
  ['node:fs', 'node:fs'],
])('%s is %s', (written, plain) => {
  for (const line of [`import { a } from '${written}';`, `const { a } = await import('${written}');`]) {
    const code = `${line}\nexport const result = a;`;
    const module = parseModule('main.ts', code);
    const use = module.ast.body[1].declaration.declarations[0].init;
    expect(importedAs(use, module)).toEqual({ specifier: plain, name: 'a' });
    expect(evaluateExport(code)).toMatchObject({ kind: 'external', source: plain, key: 'a' });
  }
});

test("a version comes from the file's import, else from the import map", () => {
  const root = createProject({ 'deno.jsonc': '{ // Packages\n "imports": { "zod": "npm:zod@^3.25.0" } }' });
  const module = parseModule('main.ts', "import 'npm:ai@6';\nexport { z } from 'npm:zod@~4.1.0';");
  expect(rangeOf('zod', root)).toBe('^3.25.0');
  expect(importedRange('zod', module)).toBe('~4.1.0');
});
