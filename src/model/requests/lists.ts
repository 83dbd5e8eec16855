import { conjoin, contradict, coOccur, isPossible, pathTo, type Part } from '../../evaluate/index.ts';
import type { Request } from '../../sdks/requests.ts';
import type { ToolList } from '../../sdks/types.ts';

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
  if (!path || contradict(path, part.when)) return [];
  const conditions = conjoin(path, part.when);
  const possible = all.filter((list) => isPossible(conjoin(list.part.when, conditions)));
  if (possible.every((list) => failing.includes(list))) return possible.filter((list) => !list.part.isStale);
  const tests = conditions.filter(({ kind }) => kind !== 'repeated');
  // A candidate without conditions holds where no other does, which may be just where a conditional part is absent.
  const isCertain = ({ part: { when } }: ToolList): boolean =>
    (when.length > 0 || part.when.length === 0) &&
    when.every(({ kind, branch }) => kind === 'test' && typeof branch === 'boolean') &&
    coOccur(when, tests);
  return possible.filter((list) => failing.includes(list) && isCertain(list));
}
