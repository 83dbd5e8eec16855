// Texts that pick tools by a piece of their names: `'admin.'` in a test, `admin.*` in a policy or a prompt.
import { isManual } from '../heuristics/documents.ts';
import { getOrCreate } from '../util/maps.ts';
import type { Survey } from './survey.ts';
import type { ProjectFiles } from './texts.ts';

export interface GroupMention {
  readonly prefix: string;
  readonly file: string;
  readonly offset: number;
}

const PREFIX = /(?<![\w./:-])(?:[\w-]{1,64}[.:/]){1,4}(?=\*(?![*/\w.]))|(?<=["'`])(?:[\w-]{1,64}[.:/]){1,4}(?=["'`])/g;

const byFiles = new WeakMap<ProjectFiles, Map<string, GroupMention>>();

/** A place that has the start of a name up to a separator, and so would not match its new spelling. */
export function groupMentionOf(name: string, survey: Survey): GroupMention | undefined {
  const prefixes = Array.from(name.matchAll(/[.:/]/g), ({ index }) => name.slice(0, index + 1));
  if (prefixes.length === 0) return undefined;
  const mentions = getOrCreate(byFiles, survey.files, () => {
    const all = new Map<string, GroupMention>();
    for (const [file, text] of survey.files.texts) {
      for (const { 0: prefix, index } of isManual(survey.relative(file)) ? [] : text.matchAll(PREFIX)) {
        if (!all.has(prefix)) all.set(prefix, { prefix, file, offset: index });
      }
    }
    return all;
  });
  return prefixes.map((prefix) => mentions.get(prefix)).find(Boolean);
}
