import type * as Diff from 'diff';
import { relativeTo } from '../project/paths.ts';
import { lineAt } from '../syntax/module.ts';
import { loadDependency } from '../util/load-dependency.ts';
import { count } from '../util/words.ts';
import type { Leftover, Plan } from './plan.ts';

const HEADINGS: Readonly<Record<Leftover['kind'], string>> = {
  unclear: 'Not changed, as these may mean something else:',
  aside: 'Not changed, as these are comments, paths, identifiers or ordinary words:',
  escape: "Check these, where a tool's name is taken apart, passed on or held against unknown strings:",
  description: 'The new name loses letters. Put the old one in the description of:',
};
/** The characters shown on each side of a leftover. */
const EXCERPT = 60;

/** A patch that `git apply` takes. */
export function diffOf({ project, changes }: Plan): string {
  const { createTwoFilesPatch, FILE_HEADERS_ONLY } = loadDependency('diff') as typeof Diff;
  const patches = changes.map(({ file, before, after }) => {
    const name = relativeTo(project.root, file);
    const options = { context: 2, headerOptions: FILE_HEADERS_ONLY };
    return createTwoFilesPatch(`a/${name}`, `b/${name}`, before, after, undefined, undefined, options);
  });
  return patches.join('').replace(/\n$/, '');
}

export function describeLeftovers({ project, leftovers }: Plan): string[] {
  return Object.entries(HEADINGS).flatMap(([wanted, heading]) => {
    const lines = new Map<string, string>();
    let last = { file: '', offset: 0, line: 1 };
    for (const { file, offset } of leftovers.filter(({ kind }) => kind === wanted)) {
      const text = project.texts.get(file) ?? '';
      // Counting on from the last keeps this linear for a large file that is full of the name.
      const start = last.file === file && last.offset <= offset ? last : { offset: 0, line: 1 };
      last = { file, offset, line: start.line - 1 + lineAt(text.slice(start.offset, offset), Infinity) };
      const at = `${relativeTo(project.root, file)}:${last.line}`;
      if (!lines.has(at)) lines.set(at, `  ${at}  ${excerptAt(text, offset)}`);
    }
    return lines.size > 0 ? [heading, ...lines.values()].join('\n') : [];
  });
}

function excerptAt(text: string, offset: number): string {
  const before = text.slice(Math.max(0, offset - EXCERPT), offset).replace(/^.*[\r\n]/s, '');
  const after = text.slice(offset, offset + EXCERPT).replace(/[\r\n].*/s, '');
  return (before + after).replaceAll(/\p{Cc}/gu, ' ').trim();
}

export function summaryOf({ from, to, uses, changes }: Plan, isWritten: boolean): string {
  const what = `${JSON.stringify(from)} to ${JSON.stringify(to)} in ${count(uses, 'place')} of ${count(changes.length, 'file')}`;
  return isWritten ? `Renamed ${what}.` : `Would rename ${what}. Run again with --write to do so.`;
}
