// What each kind of finding holds.
import type { Finding, Tool, ToolList } from './model.ts';

export function listsIn(finding: Finding): readonly ToolList[] {
  if (finding.kind === 'tool') return [];
  return finding.kind === 'list' ? [finding] : finding.lists;
}

export function toolsIn(finding: Finding): readonly Tool[] {
  if (finding.kind === 'tool') return [finding];
  return finding.kind === 'list' ? finding.tools : finding.lists.flatMap(({ tools }) => tools);
}
