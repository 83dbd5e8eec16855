// Whole commands, timed from start to exit.
import path from 'node:path';
import { application, badNames, writeProject } from '../fixtures/projects.js';
import { expectErrors, inTurns, median, runNode } from '../measure.js';
import { ms, printTable, ratio } from '../print.js';

const ESLINT = path.join(import.meta.dirname, '../../node_modules/eslint/bin/eslint.js');
const CONFIG = path.join(import.meta.dirname, '../probes/cli-config.js');
const CLI = path.join(import.meta.dirname, '../../dist/cli.js');

function eslint(cwd, ...args) {
  const { time, stdout } = runNode([ESLINT, '--config', CONFIG, '--format', 'json', ...args], {
    cwd,
    accepted: [0, 1],
  });
  return { time, errors: JSON.parse(stdout).reduce((sum, result) => sum + result.errorCount, 0) };
}

export function fix({ runs, sized }) {
  const generated = badNames(sized(200), sized(600));
  const { plain, fixing } = inTurns(runs, {
    plain: () => eslint(writeProject(generated), 'src/bad-names.ts'),
    fixing: () => eslint(writeProject(generated), '--fix', 'src/bad-names.ts'),
  });
  expectErrors(plain, sized(200));
  printTable(
    [
      ['Command', 'Time', 'Errors left'],
      ['eslint', ms(median(plain, 'time')), median(plain, 'errors')],
      ['eslint --fix', ms(median(fixing, 'time')), median(fixing, 'errors')],
    ],
    `One file with ${sized(200)} bad names and their dispatcher, in a project of ${sized(600)} files.`,
  );
}

export function rename({ runs, sized }) {
  const generated = application(sized(2000));
  const cwd = writeProject(generated);
  const { linting, renaming } = inTurns(runs, {
    linting: () => eslint(cwd, '.'),
    renaming: () => runNode([CLI, 'rename', generated.toolName, 'renamed_tool'], { cwd }),
  });
  expectErrors(linting, generated.errors);
  if (!renaming[0].stdout.includes("case 'renamed_tool'")) throw new Error('The rename missed the dispatcher.');
  const [lintTime, renameTime] = [median(linting, 'time'), median(renaming, 'time')];
  printTable(
    [
      ['Command', 'Time'],
      ['claude-tools rename', ms(renameTime)],
      ['eslint .', ms(lintTime)],
    ],
    `${sized(2000)} files. The rename takes ${ratio(renameTime, lintTime)} the time of a lint.`,
  );
}
