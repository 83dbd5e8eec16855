// Whether files that the linted one does not import know a name. This runs only once a fault is suspected.
import type { FileAnalysis } from '../../model/file.ts';
import { projectTexts } from '../../model/importers.ts';
import type { Place } from '../../syntax/module.ts';

/** What stands before a name where it is defined, and where it is tested or forced. */
export const DEFINING = /(?:name["']?\s*:|[^=!]=|tool\w*\(|[A-Z]\s*:)\s*["'`]$/i;
export const TESTING = /(?:==|\bcase|["']tool["'],\s*name\s*:|[[,=])\s*["'`]$/;
const SOURCE_FILE = /(?<!\.(?:test|spec))\.(?:[cm]?[jt]sx?|json)$/;

const CONTEXT_LENGTH = 40;

/** Whether a name is a whole string in another file. That is assumed of a project that is too large to search. */
export function isNamedElsewhere(name: string, context: RegExp, known: readonly Place[], file: FileAnalysis): boolean {
  const texts = file.shared(projectTexts);
  if (!texts) return true;
  const skipped = new Set([file.module.path, ...known.map(({ module }) => module.path)]);
  for (const [other, text] of texts) {
    if (skipped.has(other) || !SOURCE_FILE.test(other)) continue;
    for (let at = text.indexOf(name); at > 0; at = text.indexOf(name, at + 1)) {
      if (text[at + name.length] === text[at - 1] && context.test(text.slice(Math.max(0, at - CONTEXT_LENGTH), at))) {
        return true;
      }
    }
  }
  return false;
}
