import { availableParallelism, cpus } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { ESLint } from 'eslint';
import { mcp, project } from './sections/cold.js';
import { fix, rename } from './sections/commands.js';
import { heap, importTime, relint } from './sections/editor.js';
import { growth } from './sections/growth.js';

const SECTIONS = {
  project: ['A whole project, cold', project],
  mcp: ['An MCP server on zod, cold', mcp],
  import: ['Importing the plugin', importTime],
  relint: ['Linting a long tool list again', relint],
  growth: ['Ten times the input', growth],
  heap: ['Heap in a long-lived process', heap],
  fix: ['Fixing many names', fix],
  rename: ['Renaming across a project', rename],
};
const names = Object.keys(SECTIONS);

const USAGE = `Usage: npm run bench -- [folder] [options]

  folder      The project for --project, in place of a generated one
${names.map((name) => `  --${name.padEnd(10)}${SECTIONS[name][0]}`).join('\n')}
  --all       Every section (default: --project alone)
  --runs N    Processes for each median (default: 5)
  --size X    Multiply the size of generated inputs (default: 1)`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    ...Object.fromEntries([...names, 'all', 'help'].map((name) => [name, { type: 'boolean' }])),
    runs: { type: 'string', default: '5' },
    size: { type: 'string', default: '1' },
  },
});
const [runs, size] = [Number(values.runs), Number(values.size)];

if (values.help || positionals.length > 1 || !Number.isInteger(runs) || runs < 1 || !(size > 0)) {
  console.log(USAGE);
  process.exit(values.help ? 0 : 2);
}

// npm runs scripts in the package's folder, and keeps the caller's in INIT_CWD.
const folder = positionals[0] && path.resolve(process.env.INIT_CWD ?? '.', positionals[0]);
const chosen = names.filter((name) => values.all || values[name] || (name === 'project' && folder));

console.log(`Node ${process.version}, ESLint ${ESLint.version}, ${availableParallelism()} × ${cpus()[0].model}.`);
console.log(`Medians of ${runs} fresh processes.\n`);
for (const name of chosen.length > 0 ? chosen : ['project']) {
  const [title, run] = SECTIONS[name];
  console.log(`## ${title}\n`);
  run({ folder, runs, sized: (count) => Math.ceil(count * size) });
}
