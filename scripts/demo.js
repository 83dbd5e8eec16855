// Lints one of the examples. Their faults are there on purpose, so reporting them counts as success.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { ESLint } from 'eslint';

const example = process.argv[2] ?? 'support-agent';
const checkout = path.join(import.meta.dirname, '..');
const examples = path.join(checkout, 'examples');

// The plugin reads the whole repository around a file. A copy makes the example a project of its own.
const copy = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'claude-tools-demo-')));
try {
  fs.cpSync(path.join(examples, example), path.join(copy, example), { recursive: true });
  fs.copyFileSync(path.join(checkout, 'package.json'), path.join(copy, 'package.json'));
  const eslint = new ESLint({ cwd: copy, overrideConfigFile: path.join(examples, 'eslint.config.js') });
  const results = await eslint.lintFiles(example);
  for (const result of results) result.filePath = path.join(examples, path.relative(copy, result.filePath));
  const formatter = await eslint.loadFormatter();

  console.log(`Linting examples/${example}, which passes tsc:`);
  console.log(await formatter.format(results));
} finally {
  fs.rmSync(copy, { recursive: true });
}
