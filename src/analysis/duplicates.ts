import { usesOf } from '../evaluate/flow.ts';
import type { Use } from '../evaluate/uses.ts';
import { hasKind, meet, type Guard } from '../evaluate/guard.ts';
import type { Part } from '../evaluate/part.ts';
import type { Item } from '../evaluate/value.ts';
import { textOf, type Place } from '../project/module.ts';
import { contains, nameOf } from '../project/syntax.ts';
import type { Tool, ToolList } from '../sdks/model.ts';
import type { FileAnalysis } from './file.ts';
import { sitesAt } from './lineage.ts';

export interface Duplicate {
  readonly name: Part;
  readonly first: Part;
  readonly tool: Tool;
  /** The element that brings the repeat into the innermost list that holds both. */
  readonly at: Part | Place;
}

/** The names that a list is certain to hold twice, unless another file's list already joins both. */
export function duplicatesIn(list: ToolList, file: FileAnalysis): Duplicate[] {
  const seen = new Map<string, { name: Part; tool: Tool }[]>();
  const duplicates: Duplicate[] = [];
  for (const tool of list.tools) {
    for (const name of tool.name.present) {
      if (name.string === undefined || isUnsure(name.when, list.part.when)) continue;
      const earlier = seen.get(name.string) ?? [];
      const first = earlier.find((other) => other.tool !== tool && meet(other.name.when, name.when));
      const at = first && joinOf(first.tool, tool, name, list, file);
      if (first && at) duplicates.push({ name, first: first.name, tool, at });
      if (!first && earlier.length < 100) seen.set(name.string, [...earlier, { name, tool }]);
    }
  }
  const isSent = (): boolean => file.requests.some(({ lists }) => lists.includes(list));
  return duplicates.length === 0 || isSent() || !isSifted(list.part.value, file) ? duplicates : [];
}

/** Whether a tool may be left out for the very reason that its name is taken. */
function isUnsure(when: readonly Guard[], shared: readonly Guard[]): boolean {
  const own = when.filter((one) => !shared.includes(one));
  const isSieve = ({ test }: Guard): boolean =>
    test !== undefined && /\.(?:has|includes|some|find\w*|indexOf)\(|\bin\b|\]$/.test(textOf(test));
  return hasKind(own, 'maybe') || hasKind(own, 'repeated') || own.some(isSieve);
}

function itemOf({ part }: Tool): Item | undefined {
  for (let step: Part | undefined = part; step; step = step.holder)
    if (step.link && 'when' in step.link) return step.link;
  return undefined;
}

function joinOf(first: Tool, second: Tool, name: Part, list: ToolList, file: FileAnalysis): Part | Place | undefined {
  let [a, b] = [itemOf(first), itemOf(second)];
  while (a?.from && b?.from && a.via?.node === b.via?.node && a.from !== b.from) [a, b] = [a.from, b.from];
  const element = b && (b.via ?? b.slot);
  if (!element) return name;
  if (element.module === file.module)
    return name.value.module === file.module && contains(element.node, name.value.node) ? name : element;
  const joining = { node: element.node.parent ?? element.node, module: element.module };
  const isOwned = [joining, list.part.value].some(
    (place) => place.module !== file.module && sitesAt(place).length > 0 && !isSifted(place, file),
  );
  return isOwned && !file.settings.reportImported ? undefined : name;
}

/** Whether a list that no request here sends as it is goes on to be filtered, or keyed by name. */
function isSifted({ node, module }: Place, { evaluation }: FileAnalysis): boolean {
  const sifts = (use: Use): boolean => {
    if (use.kind === 'escape') return /uniq|dedup|distinct|keyBy|merge/i.test(textOf(use).slice(0, 80));
    if (use.kind !== 'part') return false;
    if (use.node.type === 'CallExpression' && /^(?:filter|reduce)$/.test(nameOf(use.node.callee) ?? '')) return true;
    const outer =
      use.node.parent?.type === 'NewExpression' || use.node.parent?.type === 'CallExpression'
        ? use.node.parent
        : use.node;
    return /\bMap\b|fromEntries|\.(?:set|has)\(|\.name\]\s*(?:\?\?|\|\|)?=/.test(
      textOf({ node: outer, module: use.module }),
    );
  };
  return usesOf(node, { module, evaluation }).some(sifts);
}
