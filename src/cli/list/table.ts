// The tools of each request and server, for people.
import { CHARACTERS_PER_TOKEN } from '../../api/tokens.ts';
import { pathAndLineOf } from '../../project/paths.ts';
import { compareTexts, count } from '../../util/words.ts';
import type { Offer } from '../inventory.ts';
import { printable, type Paint } from '../text.ts';
import type { ListedTool } from './index.ts';

export interface Group extends Offer {
  readonly entries: readonly ListedTool[];
}

const TITLES: Readonly<Record<Offer['kind'], string>> = {
  request: 'Request',
  server: 'Server',
  presumed: 'Presumed to reach the sender',
  unsent: 'Defined, but not seen to be sent',
};

const NOTE = `Tokens are estimated, at ${CHARACTERS_PER_TOKEN} characters each. The API adds a prompt of a few hundred to a request with tools.`;

export function tableOf(groups: readonly Group[], cwd: string, paint: Paint): string {
  const order = Object.keys(TITLES);
  const titled = groups.map((group) => ({ group, place: group.at ? printable(pathAndLineOf(group.at, cwd)) : '' }));
  titled.sort(
    (a, b) =>
      order.indexOf(a.group.kind) - order.indexOf(b.group.kind) ||
      compareTexts(a.group.at?.module.path ?? '', b.group.at?.module.path ?? ''),
  );
  const blocks = titled.map(({ group, place }) => {
    const { kind, entries, isComplete } = group;
    const total = entries.reduce((sum, { tokens }) => sum + tokens, 0);
    const more = isComplete ? '' : ', and others that could not be followed';
    return [
      paint('bold', TITLES[kind] + (place && ` at ${place}`)),
      ...aligned(entries.map(rowOf)).map((row) => `  - ${row}`),
      `  ${count(entries.length, 'tool')}, ~${count(total, 'token')}${more}`,
    ].join('\n');
  });
  return [...blocks, paint('dim', NOTE)].join('\n\n');
}

function rowOf({ name, file, line, handler, tokens, unknown }: ListedTool): string[] {
  return [
    name ?? '(computed name)',
    `${file}:${line}`,
    handler ? `handler ${handler.file}:${handler.line}` : '',
    `~${count(tokens, 'token')}${unknown.length > 0 ? ', partly unknown' : ''}`,
  ].map(printable);
}

function aligned(rows: readonly (readonly string[])[]): string[] {
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0),
  );
  return rows.map((row) =>
    row
      .flatMap((cell, column) => (widths[column] ? cell.padEnd(widths[column]) : []))
      .join('  ')
      .trimEnd(),
  );
}
