import { availableParallelism, cpus } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { ESLint } from 'eslint';
import * as generated from './generated.js';
import { real } from './real.js';

const MEASURES = { real, ...generated };

const USAGE = `Usage: npm run bench -- [folder] [options]

  folder       A real project, or a folder of them. Without it, only generated projects are measured.
  --only NAME  One of ${Object.keys(MEASURES).join(', ')}. Repeatable.
  --runs N     Fresh processes for each median (default: 3 on generated projects, 1 on real ones)
  --size X     Multiply the size of generated projects (default: 1)`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string', multiple: true },
    runs: { type: 'string' },
    size: { type: 'string', default: '1' },
    help: { type: 'boolean' },
  },
});
const [runs, size] = [Number(values.runs ?? 3), Number(values.size)];
// npm runs scripts in the package's folder, and keeps the caller's in INIT_CWD.
const folder = positionals[0] && path.resolve(process.env.INIT_CWD ?? '.', positionals[0]);
const available = Object.keys(folder ? MEASURES : generated);
const chosen = values.only ?? available;
const isValid = positionals.length < 2 && Number.isInteger(runs) && runs > 0 && size > 0;

if (values.help || !isValid || !chosen.every((name) => available.includes(name))) {
  console.log(USAGE);
  process.exit(values.help ? 0 : 2);
}

console.log(`Node ${process.version}, ESLint ${ESLint.version}, ${availableParallelism()} × ${cpus()[0].model}.\n`);
console.log('| Measure | Result | From |\n| --- | ---: | --- |');
for (const name of chosen) {
  const given = { folder, runs: name === 'real' && !values.runs ? 1 : runs, sized: (n) => Math.ceil(n * size) };
  for (const row of MEASURES[name](given)) console.log(`| ${row.join(' | ')} |`);
}
