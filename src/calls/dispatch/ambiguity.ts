// Dispatch on a name that a toolset's member shares with another tool.
import type { Toolset } from '../../api/builtin-tools.ts';
import type { Part } from '../../evaluate/index.ts';
import type { FileAnalysis } from '../../model/file.ts';
import type { Tool } from '../../sdks/types.ts';
import type { Module, Node } from '../../syntax/module.ts';
import { literalText, staticKey } from '../../syntax/nodes.ts';
import { offsetsOf, someNode } from '../../syntax/walk.ts';
import { dispatchOf } from './dispatch.ts';
import type { Label } from './labels.ts';
import { toolSetsOf } from './tool-sets.ts';

export interface AmbiguousLabel {
  readonly label: Label;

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
  const dispatch = file.shared(dispatchOf);
  const sets = file.shared(toolSetsOf).filter(({ request }) => request);
  return [...new Set(sets.flatMap((set) => dispatch.serving(set)))].flatMap((dispatcher) => {
    const modules = new Set([file.module, dispatcher.mark.module, ...dispatcher.tests.map(({ at }) => at.module)]);
    if ([...modules].some(readsToolsetName)) return [];
    const found = dispatcher.labels.flatMap((label) =>
      sets.flatMap(({ tools }) => {
        const [toolset, rival] = label.role === 'branch' ? toolsetsOffering(label.text, tools) : [];
        const isToolToo = (): boolean =>
          tools.some(({ name, builtin }) => builtin?.runsOn !== 'server' && name.likely?.is(label.text));
        if (!toolset || (!isToolToo() && (!rival || rival.name === toolset.name))) return [];
        return { label, toolset: toolset.name, rival: isToolToo() ? undefined : rival?.name };
      }),
    );
    // Two toolsets share most of their members, and one report says that.
    const first = found.find(({ rival }) => rival !== undefined);
    return found.filter((one) => one.rival === undefined || one === first);
  });
}

/** Whether a file reads that key for anything but its copy in a result. */
function readsToolsetName(module: Module): boolean {
  const reads = (node: Node): boolean | 'skip' => {
    if (staticKey(node) !== 'toolset_name' && literalText(node) !== 'toolset_name') return false;
    return node.parent?.type !== 'ObjectExpression' || 'skip';
  };
  return someNode([module.ast], module, reads, offsetsOf(/toolset_name/g, module));
}

/** The toolsets of a list that are certain to offer a member of some name. */
function toolsetsOffering(name: string, tools: readonly Tool[]): Toolset[] {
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
