import manifest from '../../package.json' with { type: 'json' };
import { Refusal } from '../rename/refusal.ts';
import { check } from './check/index.ts';
import { PROGRAM, unknownChoice, UsageError, type Command, type Outcome, type Terminal } from './command.ts';
import { list } from './list/index.ts';
import { rename } from './rename.ts';
import { printable } from './text.ts';

const COMMANDS: ReadonlyMap<string, Command> = new Map(Object.entries({ check, list, rename }));
const NO_TERMINAL: Terminal = { hasColors: false, showProgress: () => undefined };

const HELP = `Usage: ${PROGRAM} <command>

Finds faults in the tools that your TypeScript and JavaScript give to Claude. Your code is read, never run.

Commands:
${[...COMMANDS].map(([name, { usage, summary }]) => `  ${`${name} ${usage}`.padEnd(30)}${summary}`).join('\n')}

Options:
  -h, --help                    Print this text, or after a command its own.
  -v, --version                 Print the version.`;

export function run(args: string[], cwd: string, terminal = NO_TERMINAL): Outcome {
  const flags = args.slice(0, args.includes('--') ? args.indexOf('--') : undefined);
  const name = flags.find((one) => COMMANDS.has(one)) ?? flags.find((one) => !one.startsWith('-'));
  const command = COMMANDS.get(name ?? '');
  const usage = command && `Usage: ${PROGRAM} ${name ?? ''} ${command.usage}`;
  if (flags.includes('--help') || flags.includes('-h') || flags[0] === 'help') {
    return { status: 0, output: usage ? `${usage}\n\n${command.help}` : HELP };
  }
  if (flags.includes('--version') || flags.includes('-v')) return { status: 0, output: manifest.version };
  try {
    if (name === undefined) return { status: 2, error: `Give a command.\n\n${HELP}` };
    if (!command) throw unknownChoice('command', name, [...COMMANDS.keys()]);
    return command.run(args.toSpliced(args.indexOf(name), 1), cwd, terminal);
  } catch (error) {
    if (error instanceof Refusal) return { status: 1, error: error.message };
    if (!(error instanceof UsageError)) throw error;
    return { status: 2, error: `${printable(error.message)}\nSee ${PROGRAM}${command ? ` ${name ?? ''}` : ''} --help` };
  } finally {
    terminal.showProgress('');
  }
}
