import { parseArgs } from 'node:util';
import manifest from '../../package.json' with { type: 'json' };
import { projectRootOf } from '../project/listing.ts';
import { planRename } from './plan.ts';
import { describeLeftovers, diffOf, summaryOf } from './print.ts';
import { Refusal } from './refusal.ts';
import { writeAll } from './write.ts';

const USAGE = 'Usage: eslint-plugin-claude-tools rename <old> [new] [--write]';
const HELP = `${USAGE}

Renames a tool in its definition and wherever the project uses or mentions it. The project is the
git repository around the current folder, or else the nearest package.

Arguments:
  <old>          The tool's name, valid or not. Put -- before a name that starts with a dash.
  [new]          Letters, digits, _ and -. Without it, an invalid name gets the nearest valid one.

Options:
  --write        Change all files, or none if one cannot be written. Without it, print a diff.
  -h, --help     Print this text.
  -v, --version  Print the version.

Exit status: 0 on success, 1 if the rename is refused, 2 for wrong arguments.`;

const OPTIONS = {
  write: { type: 'boolean' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean', short: 'v' },
} as const;

export interface Outcome {
  readonly status: 0 | 1 | 2;
  readonly output: string;
}

export function run(args: string[], cwd: string): Outcome {
  let parsed;
  try {
    parsed = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  } catch (error) {
    return misuse(error instanceof Error ? error.message : String(error));
  }
  const { values, positionals } = parsed;
  if (values.help) return { status: 0, output: HELP };
  if (values.version) return { status: 0, output: manifest.version };
  const [command, from, to, ...surplus] = positionals;
  if (command !== 'rename') return misuse(command ? `Unknown command ${JSON.stringify(command)}.` : 'Give a command.');
  if (!from) return misuse('Give the name of the tool.');
  if (surplus.length > 0) return misuse('Too many arguments. Put a name that has spaces in quotes.');
  try {
    return { status: 0, output: rename(cwd, from, to, values.write ?? false) };
  } catch (error) {
    if (error instanceof Refusal) return { status: 1, output: error.message };
    throw error;
  }
}

function misuse(problem: string): Outcome {
  return { status: 2, output: `${problem}\n${USAGE}` };
}

function rename(cwd: string, from: string, to: string | undefined, write: boolean): string {
  const root = projectRootOf(cwd);
  // A home folder holds many projects, whose tools of the same name have nothing to do with each other.
  if (root === undefined) {
    throw new Refusal(`${cwd} is in no git repository and no package. Run the command inside the project.`);
  }
  const plan = planRename(root, from, to);
  if (write) writeAll(plan.changes);
  const sections = [write ? '' : diffOf(plan), ...describeLeftovers(plan), summaryOf(plan, write)];
  return sections.filter(Boolean).join('\n\n');
}
