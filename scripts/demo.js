// Lints one of the examples. Their faults are there on purpose, so reporting them counts as success.
import path from 'node:path';
import { ESLint } from 'eslint';

const example = process.argv[2] ?? 'support-agent';
const eslint = new ESLint({ cwd: path.join(import.meta.dirname, '../examples') });
const results = await eslint.lintFiles(example);
const formatter = await eslint.loadFormatter();

console.log(`Linting examples/${example}, which passes tsc:`);
console.log(await formatter.format(results));
