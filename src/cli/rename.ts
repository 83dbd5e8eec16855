import { projectRootOf } from '../project/listing.ts';
import { planRename } from '../rename/plan.ts';
import { describeLeftovers, diffOf, summaryOf } from '../rename/print.ts';
import { Refusal } from '../rename/refusal.ts';
import { readArguments, UsageError, type Command } from './command.ts';
import { writeAll } from './write.ts';

export const rename: Command = {
  usage: '<old> [new] [--write]',
  summary: 'Rename a tool with all its uses.',
  help: `Renames a tool in its definition and wherever the project uses or mentions it. The project is the
git repository around the current folder, or else the nearest package.

Arguments:
  <old>       The tool's name, valid or not. Put -- before a name that starts with a dash.
  [new]       Letters, digits, _ and -. Without it, an invalid name gets the nearest valid one.

Options:
  --write     Change all files, or none if one cannot be written. Without it, print a diff.
  -h, --help  Print this text.

Exit status: 0 on success, 1 if the rename is refused, 2 for wrong arguments.`,

  run(args, cwd) {
    const { values, positionals } = readArguments(args, { write: { type: 'boolean', default: false } });
    const [from, to, ...surplus] = positionals;
    if (!from) throw new UsageError('Give the name of the tool.');
    if (surplus.length > 0) throw new UsageError('Too many arguments. Put a name that has spaces in quotes.');
    const root = projectRootOf(cwd);
    // A home folder holds many projects, whose tools of the same name have nothing to do with each other.
    if (root === undefined) {
      throw new Refusal(`${cwd} is in no git repository and no package. Run the command inside the project.`);
    }
    const plan = planRename(root, from, to);
    if (values.write) writeAll(plan.changes);
    const sections = [values.write ? '' : diffOf(plan), ...describeLeftovers(plan), summaryOf(plan, values.write)];
    return { status: 0, output: sections.filter(Boolean).join('\n\n') };
  },
};
