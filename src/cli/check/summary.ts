// How `check` ends: what it found, what it saw, and what it could not follow.
import { MAX_FILE_BYTES } from '../../project/parse.ts';
import { relativeTo } from '../../project/paths.ts';
import { count, grouped } from '../../util/words.ts';
import { NOTHING_FOUND, type Inventory } from '../inventory.ts';
import { printable, type Paint } from '../text.ts';
import { COVERAGE_RULE } from './options.ts';
import { countsOf, type CheckedFile } from './results.ts';

const MOST_GAPS = 20;

export interface Findings {
  readonly files: readonly CheckedFile[];
  readonly inventory: Inventory;
  /** The source files that are too large to read, or closed to this user. */
  readonly unread: readonly string[];
}

export function checkSummaryOf({ files, inventory, unread }: Findings, cwd: string, paint: Paint): string {
  const place = (file: string): string => relativeTo(cwd, file);
  const gaps = [
    ...unread.map((file) => `${place(file)} cannot be read, or is larger than ${MAX_FILE_BYTES / 1e6} MB.`),
    ...files.flatMap(({ path, gaps: own }) => own.map(({ line, message }) => `${place(path)}:${line} ${message}`)),
  ];
  const rest = gaps.length - MOST_GAPS;
  return [
    verdictOf(files, paint),
    seenIn(inventory),
    ...(gaps.length > 0 ? ['', `${count(gaps.length, 'place')} could not be followed:`] : []),
    ...gaps.slice(0, MOST_GAPS).map((gap) => `  - ${printable(gap)}`),
    ...(rest > 0 ? [`  and ${grouped(rest)} more. To see all, add --rule ${COVERAGE_RULE}=warn`] : []),
  ].join('\n');
}

function verdictOf(files: readonly CheckedFile[], paint: Paint): string {
  const { errorCount, warningCount, fixableErrorCount, fixableWarningCount } = countsOf(
    files.flatMap(({ messages }) => messages),
  );
  const fixed = files.filter(({ isFixed }) => isFixed).length;
  const fixable = fixableErrorCount + fixableWarningCount;
  const colour = errorCount > 0 ? 'red' : 'yellow';
  return [
    ...(fixed > 0 ? [`Fixed ${count(fixed, 'file')}.`] : []),
    errorCount + warningCount > 0
      ? paint(colour, `${count(errorCount, 'error')} and ${count(warningCount, 'warning')}.`)
      : paint('green', 'No problems.'),
    ...(fixable > 0 ? [`${grouped(fixable)} can be fixed with --fix.`] : []),
  ].join(' ');
}

function seenIn({ offers, requests, handlers }: Inventory): string {
  const tools = new Set(offers.flatMap((offer) => offer.tools.map(({ id }) => id))).size;
  const counts = `${count(tools, 'tool')}, ${count(requests, 'request')} and ${count(handlers.size, 'handler')} checked.`;
  if (tools > 0) return counts;
  return requests > 0 ? `${counts}\n${NOTHING_FOUND}` : NOTHING_FOUND;
}
