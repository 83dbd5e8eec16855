import fs from 'node:fs';
import { fixProject, lintProject, type Job } from '../../lint/lint-project.ts';
import { relativeTo } from '../../project/paths.ts';
import { fileChangeOf } from '../../rename/file-change.ts';
import { Refusal } from '../../rename/refusal.ts';
import { compareTexts } from '../../util/words.ts';
import type { Command, Terminal } from '../command.ts';
import { inventoryOf } from '../inventory.ts';
import { select, type Selection } from '../selection.ts';
import { paintFor, printable } from '../text.ts';
import { writeAll } from '../write.ts';
import { optionsOf, type Options } from './options.ts';
import { checkedFileOf, countsOf, type CheckedFile } from './results.ts';
import { checkSummaryOf } from './summary.ts';

export const check: Command = {
  usage: '[paths...]',
  summary: 'Run the rules, without ESLint.',
  help: `Runs the rules on the files and folders, by default the current one, and says what it saw. It skips
tests and what git ignores, honours eslint-disable comments, and reads no ESLint config.

Options:
  --fix                  Make the fixes that are proven safe.
  --strict               Use the strict preset in place of the recommended one.
  --model <id>           Check each request against this model too. Repeatable.
  --max-warnings <n>     Fail on more warnings than this.
  --rule <name>=<level>  Set a rule to off, warn or error. Repeatable.
  --format <format>      stylish (the default), json, github or sarif.
  -h, --help             Print this text.

Exit status: 0 if clean, 1 on errors or too many warnings, 2 for wrong arguments.`,

  run(args, given, terminal) {
    const options = optionsOf(args);
    const { format, rules, maxWarnings } = options;
    const cwd = fs.realpathSync(given);
    terminal.showProgress('Reading the project…');
    const selections = select(options.paths, cwd, options.settings);
    const failures: string[] = [];
    const files = selections
      .flatMap((selection) => checkSelection(selection, options, { cwd, terminal, failures }))
      .sort((a, b) => compareTexts(a.path, b.path));
    const unread = selections.flatMap(({ workspace: { project }, files: own }) =>
      own.filter((file) => !project.isTest(file) && project.textOf(file) === undefined),
    );
    const paint = paintFor(terminal);
    const { errorCount, warningCount } = countsOf(files.flatMap(({ messages }) => messages));
    if (warningCount > maxWarnings) failures.push(`Too many warnings: --max-warnings is ${maxWarnings}.`);
    const reports = format.print(files, { cwd, paint, rules });
    const summary = checkSummaryOf({ files, inventory: inventoryOf(selections), unread }, cwd, paint);
    return {
      status: errorCount > 0 || failures.length > 0 ? 1 : 0,
      output: format.isData ? reports : [reports, summary].filter(Boolean).join('\n\n'),
      error: [...(format.isData ? [summary] : []), ...failures.map(printable)].join('\n'),
    };
  },
};

interface Checking {
  readonly cwd: string;
  readonly terminal: Terminal;
  /** Gains a sentence for each file whose fixes could not be written. */
  readonly failures: string[];
}

function checkSelection(
  { workspace, files }: Selection,
  { rules, fix }: Options,
  { cwd, terminal, failures }: Checking,
): CheckedFile[] {
  const { project } = workspace;
  const onResult: Job['onResult'] = (_, done, total) => terminal.showProgress(`Checking file ${done} of ${total}…`);
  const job = { workspace, files, rules, cwd, onResult };
  const originals = new Map(files.map((file) => [file, project.textOf(file)]));
  let results = fix ? fixProject(job) : lintProject(job);
  const unsaved = results.filter(({ path, text }) => {
    const failure = saveFixes(path, originals.get(path) ?? text, text);
    if (failure) failures.push(`${relativeTo(cwd, path)} was not fixed. ${failure}`);
    return failure;
  });
  for (const { path } of unsaved) project.overlay(path, undefined);
  if (unsaved.length > 0) results = lintProject(job);
  const byPath = new Map(results.map((result) => [result.path, result]));
  return files.map((path) => {
    const text = project.textOf(path) ?? '';
    const result = byPath.get(path) ?? { path, text, messages: new Map(), suppressed: new Map() };
    return checkedFileOf(result, rules, text !== (originals.get(path) ?? ''));
  });
}

/** Writes a file whole or not at all, and gives the reason if not. */
function saveFixes(file: string, before: string, after: string): string | undefined {
  try {
    if (after !== before) writeAll([fileChangeOf(file, before, after)]);
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}
