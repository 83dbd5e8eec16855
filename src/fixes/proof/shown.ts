// Definitions that are only ever put into a prompt or on a page, where no rule of the API applies.
import { audienceOf, isSentence, isShown } from '../../heuristics/audiences.ts';
import type { Tool } from '../../sdks/types.ts';
import { withWrappers } from '../../syntax/nodes.ts';
import { STEP, type Holding } from './holding.ts';
import { traceValue, type TraceContext } from './trace.ts';

/** `${tool.description}` or `<pre>{JSON.stringify(tools)}</pre>`. */
function isInText({ node, module, path, role }: Holding): boolean {
  const { parent } = node;
  const isText = role === 'value' && withWrappers(node) === node && (path.length === 0 || path[0] === STEP.json);
  if (!isText || !parent) return false;
  if (path.length > 0 && audienceOf({ node, module }) === 'prompt') return true;
  if (parent.type === 'JSXExpressionContainer') return parent.parent.type !== 'JSXAttribute';
  const isJoined = parent.type === 'TemplateLiteral' || (parent.type === 'BinaryExpression' && parent.operator === '+');
  return isJoined && isSentence(parent);
}

/** Whether every use of an unsent definition is seen, and its description goes into a text that is no log. */
export function isOnlyShown(tool: Tool, context: TraceContext): boolean {
  const { file, workspace } = context;
  const { part, schemaKey } = tool;
  if (part.value.node.type !== 'ObjectExpression') return false;
  if (workspace.fates.of(tool, file.model) !== 'written') return false;
  /** Undefined if the value may go anywhere else. */
  const textsWith = (key: string): Holding[] | undefined => {
    const { holdings, uses, obstacle } = traceValue(part.value, context, [key], isInText);
    return obstacle || uses.some(({ kind }) => kind === 'sent') ? undefined : holdings.filter(isInText);
  };
  const isRead = textsWith('description')?.some(({ node, module }) => !isShown(node, module)) ?? false;
  return isRead && textsWith(schemaKey) !== undefined;
}
