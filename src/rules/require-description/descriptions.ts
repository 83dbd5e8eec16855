import type { Part } from '../../evaluate/index.ts';
import type { FileAnalysis } from '../../model/file.ts';
import { ingredientsOf } from '../../model/lineage.ts';
import { isFragment } from '../../model/tools/fragments.ts';
import { COMBINATORS } from '../../schema/keywords.ts';
import { hidesKeywords, isInBranch, subschemasOf, type SchemaNode } from '../../schema/tree.ts';
import type { Tool } from '../../sdks/types.ts';
import { literalText, nameOf, unwrap } from '../../syntax/nodes.ts';

/** Whether a description is computed or imported. Reading it would often load a file, only to find that it is there. */
export function isDescribedElsewhere(tool: Tool): boolean {
  const { value } = tool.part;
  const node = tool.part.slotUnder('description')?.node;
  if (!node || node === value.node || nameOf(node) === 'undefined' || literalText(unwrap(node)) !== undefined) {
    return false;
  }
  return !ingredientsOf(value).some((source) => source.kind === 'object' && !source.entries.has('description'));
}

/** A tool in another API's shape, or with a misspelt key, is a fault of its definition, and does not count. */
export function lacksDescription(tool: Tool, file: FileAnalysis): boolean {
  if (!tool.description.isAbsent || tool.name.isAbsent) return false;
  const isMisspelt = tool.isSentAsIs && tool.part.keys.some((key) => key !== 'description' && /^desc/i.test(key));
  return !isMisspelt && !tool.schema.isAbsent && !isFragment(tool, 'description', file);
}

export function isBlank({ string }: Part): boolean {
  return string?.trim() === '';
}

/** Whether a property says nothing of itself, not even through a reference or a branch. A constant needs no words. */
export function isUndescribed(node: SchemaNode): boolean {
  if (node.keyword !== 'properties' || !node.part.isObject || node.part.has('const') || isInBranch(node)) return false;
  const schemas = [node, ...COMBINATORS.flatMap((keyword) => subschemasOf(node, keyword))];
  return schemas.every(
    ({ part }) =>
      !hidesKeywords(part) && part.field('description').all.every((one) => one.is(undefined) || isBlank(one)),
  );
}

let segmenter: Intl.Segmenter | undefined;

/** Counts by Unicode's sentence boundaries, so `。` and `।` end a sentence too. An item of a list counts as one. */
export function countSentences(text: string): number {
  const prepared = text
    // A line that is only wrapped goes on. Thai and Lao end a sentence with a space.
    .replaceAll(/\s+(?:([-*•]|\d+[.)])\s)?/g, (gap, bullet) =>
      /\n\s*\n/.test(gap) || (bullet && gap.includes('\n')) ? '\n' : ' ',
    )
    .replaceAll(/(?<=[\u0E00-\u0EFF]) (?=[\u0E00-\u0EFF])/g, '\n');
  segmenter ??= new Intl.Segmenter('en', { granularity: 'sentence' });
  return [...segmenter.segment(prepared)].filter(({ segment }) => /\p{L}/u.test(segment)).length;
}
