import { Part } from '../../evaluate/part.ts';
import { primitive, Slot } from '../../evaluate/value.ts';
import type { FileAnalysis } from '../file.ts';
import { dispatchOf } from './dispatch.ts';
import type { Dispatcher } from './dispatchers.ts';
import type { Label } from './labels.ts';
import { toolsetsOffering } from './tool-sets.ts';

/** A label as a value that enters the linted file with its table, or with the call that leads to its dispatcher. */
export function partOfLabel(label: Label, dispatcher: Dispatcher): Part | undefined {
  const table = dispatcher.tests.find(({ labels }) => labels.all.includes(label))?.test.table;
  const entry = dispatcher.via[0] ?? { node: table ?? dispatcher.node, module: dispatcher.module };
  const value = primitive(label, label.text);
  return Part.of(value, undefined, { key: entry, slot: new Slot(entry, value) })[0];
}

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

/** The keys of an `mcp_toolset`'s `configs` that are not among the tools which its `tools` pins. */
export function unknownConfigsOf(file: FileAnalysis): { at: Part; key: string; names: string[] }[] {
  return file.tools.flatMap(({ builtin, part }) => {
    const pinned = builtin?.type === 'mcp_toolset' ? part.field('tools').only : undefined;
    const names = (pinned?.items ?? []).flatMap((item) => item.field('name').only?.string ?? []);
    if (!pinned?.isList || names.length < pinned.items.length) return [];
    return part
      .field('configs')
      .present.flatMap((configs) =>
        configs.keys
          .filter((key) => !names.includes(key))
          .flatMap((key) => configs.field(key).present.map((at) => ({ at, key, names }))),
      );
  });
}
