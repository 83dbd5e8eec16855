// Dispatch on a name that a toolset's member shares with another tool.
import type { Toolset } from '../../api/builtin-tools.ts';
import type { Part } from '../../evaluate/index.ts';
import type { FileAnalysis } from '../../model/file.ts';
import type { ToolList } from '../../sdks/types.ts';
import { dispatchOf } from './dispatch.ts';
import type { Dispatcher } from './dispatchers.ts';
import type { Label } from './labels.ts';

const COPY_IN_RESULT = /\btoolset_name\s*:\s*[\w$?.]+\.toolset_name\b/g;

export interface AmbiguousLabel {
  readonly label: Label;
  readonly dispatcher: Dispatcher;
  readonly toolset: string;
  /** The other toolset with such a member. Missing where the name is that of a tool. */
  readonly rival: string | undefined;
}

/** The labels that match a toolset's member and something else, in code that never looks at `toolset_name`. */
export function ambiguousLabelsOf(file: FileAnalysis): AmbiguousLabel[] {
  const hasToolset = file.requests.some(({ lists }) =>
    lists.some(({ tools }) => tools.some((one) => one.builtin?.toolset)),
  );
  if (!hasToolset) return [];
  const { sets, dispatchers } = file.shared(dispatchOf);
  return dispatchers.flatMap((dispatcher) => {
    const modules = [file, dispatcher, ...dispatcher.via].map(({ module }) => module);
    if (modules.some(({ text }) => text.replaceAll(COPY_IN_RESULT, '').includes('toolset_name'))) return [];
    const found = dispatcher.labels.flatMap((label) =>
      sets.flatMap(({ list, request }) => {
        const [toolset, rival] = request && label.role === 'branch' ? toolsetsOffering(label.text, list) : [];
        const isToolToo = (): boolean =>
          list.tools.some(({ name, builtin }) => builtin?.runsOn !== 'server' && name.likely?.is(label.text));
        if (!toolset || (!isToolToo() && (!rival || rival.name === toolset.name))) return [];
        return { label, dispatcher, toolset: toolset.name, rival: isToolToo() ? undefined : rival?.name };
      }),
    );
    // Two toolsets share most of their members, and one report says that.
    const first = found.find(({ rival }) => rival !== undefined);
    return found.filter((one) => one.rival === undefined || one === first);
  });
}

/** The toolsets of a list that are certain to offer a member of some name. */
function toolsetsOffering(name: string, { tools }: ToolList): Toolset[] {
  return tools.flatMap(({ builtin, part }) => {
    const configs = part.field('configs');
    const mayBeOff = (config: Part): boolean => {
      const member = config.field(name);
      return !member.isAbsent && !member.all.every((one) => isEnabled(one));
    };
    const isOffered = builtin?.toolset?.members.includes(name) && !configs.all.some(mayBeOff);
    return isOffered && builtin?.toolset ? builtin.toolset : [];
  });
}

function isEnabled(config: Part): boolean {
  const enabled = config.field('enabled');
  return enabled.isAbsent || enabled.only?.is(true) === true;
}
