import { usesOf } from '../evaluate/flow.ts';
import type { Tool } from '../sdks/model.ts';
import type { FileAnalysis } from './file.ts';

/** Whether a definition that no request here sends is copied into another object, which may add what it lacks. */
export function isFragment({ part: { value }, isSentAsIs }: Tool, { evaluation }: FileAnalysis): boolean {
  if (isSentAsIs || value.node.type !== 'ObjectExpression') return false;
  const uses = usesOf(value.node, { module: value.module, evaluation });
  return uses.some((use) => use.kind === 'part' && use.key === undefined);
}
