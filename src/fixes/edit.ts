import type { Range } from '../util/ranges.ts';

export interface Edit {
  readonly range: Range;
  readonly text: string;
}

export function insertAt(offset: number, text: string): Edit {
  return { range: [offset, offset], text };
}

/** Turns edits into one that spans them all. Equal edits count once. Undefined if two overlap. */
export function mergeEdits(edits: readonly Edit[], text: string): Edit | undefined {
  const unique = new Map(edits.map((edit) => [`${edit.range.join()} ${edit.text}`, edit]));
  const sorted = [...unique.values()].sort((a, b) => a.range[0] - b.range[0] || a.range[1] - b.range[1]);
  const start = sorted[0]?.range[0];
  if (start === undefined) return undefined;
  let end = start;
  let merged = '';
  for (const edit of sorted) {
    if (edit.range[0] < end) return undefined;
    merged += text.slice(end, edit.range[0]) + edit.text;
    end = edit.range[1];
  }
  return { range: [start, end], text: merged };
}

/**
 * Gives fixes whose spans overlap one joint edit. ESLint would apply only one of them in each pass, and makes at most
 * ten passes.
 */
export function batchFixes<T>(fixes: ReadonlyMap<T, readonly Edit[]>, text: string): Map<T, Edit> {
  const spans = [...fixes].map(([owner, edits]) => ({
    owner,
    edits,
    start: edits.reduce((least, { range }) => Math.min(least, range[0]), Infinity),
    end: edits.reduce((most, { range }) => Math.max(most, range[1]), -Infinity),
  }));
  const groups: (typeof spans)[] = [];
  let reach = -Infinity;
  for (const span of spans.sort((a, b) => a.start - b.start)) {
    if (span.start > reach) groups.push([]);
    groups.at(-1)?.push(span);
    reach = Math.max(reach, span.end);
  }
  const batched = new Map<T, Edit>();
  for (const group of groups) {
    const joint = mergeEdits([...new Set(group.map(({ edits }) => edits))].flat(), text);
    for (const { owner, edits } of group) {
      const edit = joint ?? mergeEdits(edits, text);
      if (edit) batched.set(owner, edit);
    }
  }
  return batched;
}

/** One pass of ESLint's: of fixes that touch, only the first is applied. */
export function applyFixes(fixes: readonly Edit[], text: string): string {
  let output = '';
  let end = -1;
  for (const { range, text: replacement } of fixes.toSorted(
    (a, b) => a.range[0] - b.range[0] || a.range[1] - b.range[1],
  )) {
    if (range[0] <= end) continue;
    output += text.slice(Math.max(end, 0), range[0]) + replacement;
    end = range[1];
  }
  return output + text.slice(Math.max(end, 0));
}
