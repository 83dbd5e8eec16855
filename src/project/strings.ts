import type { Module, Node } from '../syntax/module.ts';
import { stringsWith } from '../syntax/strings.ts';
import type { ProjectView } from './view.ts';

/** How many files are parsed to tell a string from a comment. */
const MOST_FILES = 40;

/** Whether a file, or any source of its project, has a string in which a pattern is found. */
export function isStringInProject(
  pattern: RegExp,
  from: Module,
  view: ProjectView,
  counts: (string: Node) => boolean = () => true,
): boolean {
  const hasIt = (module: Module | undefined): boolean => !!module && stringsWith(pattern, module).some(counts);
  return (
    hasIt(from) ||
    view
      .search(pattern)
      .slice(0, MOST_FILES)
      .some((file) => hasIt(view.load(file)))
  );
}
