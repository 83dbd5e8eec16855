import { conjoin, coOccur, type Part } from '../../evaluate/index.ts';
import { mayUseHandles } from '../../heuristics/source-text.ts';
import type { FileAnalysis } from '../../model/file.ts';
import type { Registration, Tool } from '../../sdks/types.ts';
import { withWrappers } from '../../syntax/nodes.ts';
import { getOrCreate } from '../../util/maps.ts';
import { isUnsure } from './lists.ts';

interface Registered {
  readonly tool: Tool;
  readonly name: Part;
  readonly when: Registration['when'];
}

const MOST_NAMESAKES = 100;

/** The tools that are certain to be registered under a name that their server already has, with both names. */
export function repeatedRegistrations(file: FileAnalysis): Map<Tool, { name: Part; first: Part }> {
  const servers = new Map<unknown, Map<string, Registered[]>>();
  const repeats = new Map<Tool, { name: Part; first: Part }>();
  const counts = new Map<string | undefined, number>();
  for (const { string } of file.registered.flatMap(({ name }) => name.present)) {
    counts.set(string, (counts.get(string) ?? 0) + 1);
  }
  for (const tool of file.registered) {
    const { registration } = tool;
    if (!registration || mayBeRemoved(registration)) continue;
    // Finding a server may take a search of the project.
    if (!tool.name.present.some(({ string }) => (counts.get(string) ?? 0) > 1)) continue;
    const seen = getOrCreate(servers, registration.server, () => new Map());
    for (const name of tool.name.present) {
      if (name.string === undefined) continue;
      const own = { tool, name, when: conjoin(registration.when, name.when) };
      const earlier = seen.get(name.string) ?? [];
      const first = earlier.find((other) => clash(other, own));
      if (first) repeats.set(tool, { name, first: first.name });
      if (!first && earlier.length < MOST_NAMESAKES) seen.set(name.string, [...earlier, own]);
    }
  }
  return repeats;
}

/** The call returns a handle, through which the tool can be removed or renamed. */
function mayBeRemoved({ at: { node, module } }: Registration): boolean {
  const holder = withWrappers(node).parent?.type ?? 'Program';
  return !['ExpressionStatement', 'Decorator', 'Program'].includes(holder) && mayUseHandles(module);
}

function clash(a: Registered, b: Registered): boolean {
  // One call can be read in several activations that stand for the same run.
  const isSameCall = a.name.value.node === b.name.value.node && a.tool.part.value.node === b.tool.part.value.node;
  return !isSameCall && coOccur(a.when, b.when) && !isUnsure(a.when, b.when) && !isUnsure(b.when, a.when);
}
