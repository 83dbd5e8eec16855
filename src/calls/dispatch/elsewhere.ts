// Whether files that the linted one does not import know a name. This runs only once a fault is suspected.
import type { FileAnalysis } from '../../model/file.ts';
import type { Place } from '../../syntax/module.ts';
import { escapeRegExp } from '../../util/regexp.ts';

/** What stands before a name where it is defined, and where it is tested or forced. */
export const DEFINING = /(?:name["']?\s*:|[^=!]=|tool\w*\(|[A-Z]\s*:)\s*["'`]$/i;
export const TESTING = /(?:==|\bcase|["']tool["'],\s*name\s*:|[[,=])\s*["'`]$/;

const CONTEXT_LENGTH = 40;

/** Whether a name is a whole string in another file. That is assumed of a project that is too large to search. */
export function isNamedElsewhere(name: string, context: RegExp, known: readonly Place[], file: FileAnalysis): boolean {
  const { view } = file.model;
  if (!view.project.listing.files) return true;
  const skipped = new Set([file.module.path, ...known.map(({ module }) => module.path)]);
  for (const other of view.search(new RegExp(escapeRegExp(name)))) {
    if (skipped.has(other)) continue;
    const text = view.ask(`text ${other}`, (project) => project.textOf(other)) ?? '';
    for (let at = text.indexOf(name); at > 0; at = text.indexOf(name, at + 1)) {
      if (text[at + name.length] === text[at - 1] && context.test(text.slice(Math.max(0, at - CONTEXT_LENGTH), at))) {
        return true;
      }
    }
  }
  return false;
}
