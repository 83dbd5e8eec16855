// What a command is, and the arguments that it takes.
import { parseArgs, type ParseArgsConfig } from 'node:util';
import { nearest } from '../util/nearest.ts';

export const PROGRAM = 'npx eslint-plugin-claude-tools';

export interface Terminal {
  readonly hasColors: boolean;
  /** Shows a line in place of the last one. An empty one clears it. */
  showProgress(text: string): void;
}

export interface Outcome {
  readonly status: 0 | 1 | 2;
  /** For standard output and for standard error. */
  readonly output?: string;
  readonly error?: string;
}

export interface Command {
  /** What follows the command's name. */
  readonly usage: string;
  readonly summary: string;
  /** What `--help` prints below the usage. */
  readonly help: string;
  run(args: string[], cwd: string, terminal: Terminal): Outcome;
}

/** A wrong flag, path or value, worded for the user. */
export class UsageError extends Error {}

type Flags = NonNullable<ParseArgsConfig['options']>;

export function readArguments<T extends Flags>(
  args: string[],
  options: T,
): ReturnType<typeof parseArgs<{ options: T; allowPositionals: true }>> {
  const { tokens } = parseArgs({ args, options, strict: false, tokens: true });
  const foreign = tokens.find((one) => one.kind === 'option' && !Object.hasOwn(options, one.name));
  if (foreign?.kind === 'option') {
    throw unknownChoice(
      'option',
      foreign.rawName,
      [...Object.keys(options), 'help'].map((name) => `--${name}`),
    );
  }
  try {
    return parseArgs({ args, options, allowPositionals: true });
  } catch (error) {
    throw new UsageError(error instanceof Error ? error.message : String(error));
  }
}

const MOST_LISTED = 8;

/** Names the nearest right choice, or else all of a few. */
export function unknownChoice(kind: string, given: string, choices: readonly string[], otherwise = ''): UsageError {
  const meant = nearest(given, choices) ?? choices.find((one) => given.length > 3 && one.includes(given));
  const listing = choices.length > MOST_LISTED ? otherwise : `Use one of ${choices.join(', ')}.`;
  return new UsageError(
    `Unknown ${kind} ${JSON.stringify(given)}. ${meant === undefined ? listing : `Did you mean ${meant}?`}`.trim(),
  );
}
