import { both, exclude, meet } from '../../evaluate/guard.ts';
import type { Part } from '../../evaluate/part.ts';
import { pathTo } from '../../evaluate/paths.ts';
import { isPossible } from '../../evaluate/possible.ts';
import type { Request, ToolList } from '../../sdks/model.ts';

/**
 * The fully known lists that a part of a request is certain to meet and that fail a test. Where several candidates
 * could go with the part, all have to fail, unless the part has no condition of its own. A request without `tools`
 * has one empty list.
 */
export function failingLists(request: Request, part: Part, fails: (list: ToolList) => boolean): ToolList[] {
  const { body, lists } = request;
  const all: readonly ToolList[] =
    lists.length > 0 ? lists : [{ kind: 'list', part: body, tools: [], isComplete: true }];
  const failing = all.filter((list) => list.isComplete && fails(list));
  const path = failing.length > 0 && !request.mayGainTools ? pathTo(request.at) : undefined;
  if (!path || exclude(path, part.when)) return [];
  const conditions = both(path, part.when);
  const possible = all.filter((list) => isPossible(both(list.part.when, conditions)));
  if (possible.every((list) => failing.includes(list))) return possible.filter((list) => !list.part.isStale);
  const tests = conditions.filter(({ kind }) => kind !== 'repeated');
  const isCertain = ({ part: { when } }: ToolList): boolean =>
    when.every(({ kind, branch }) => kind === 'test' && typeof branch === 'boolean') && meet(when, tests);
  return possible.filter((list) => failing.includes(list) && isCertain(list));
}
