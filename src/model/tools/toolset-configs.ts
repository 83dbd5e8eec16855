import type { Part } from '../../evaluate/index.ts';
import type { FileAnalysis } from '../file.ts';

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
