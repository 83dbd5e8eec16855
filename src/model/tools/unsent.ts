// Definitions that their own file shows to be sent only as a changed copy, or not at all.
import { identityOf, type Value } from '../../evaluate/index.ts';
import type { Tool } from '../../sdks/types.ts';
import { variableOf, type Module, type Node } from '../../syntax/module.ts';
import { dottedPath, propertyNamed, staticKey, unwrap, withWrappers } from '../../syntax/nodes.ts';
import { creatorOf, ingredientsOf } from '../lineage.ts';

/** The tools of a file without those definitions, given the values that its requests send. */
export function withoutUnsent(tools: readonly Tool[], sent: ReadonlySet<Value>, module: Module): readonly Tool[] {
  const isSent = ({ part }: Tool): boolean => sent.has(identityOf(part.value));
  const replaced = new Set(
    tools.filter((tool) => tool.part.value.module === module || isSent(tool)).flatMap(ingredientsOf),
  );
  if (sent.size + replaced.size === 0) return tools;

  const sentNodes = new Set([...sent].map(({ node }) => node));
  const reaching = new Set([...sent, ...replaced].map(({ node }) => node));
  // A deep copy has the node and the frame of its original.
  const cloned = new Set(
    [...sent].flatMap((value) => (value.kind === 'object' && !value.frame?.caller ? value.node : [])),
  );
  const isUnsent = (tool: Tool): boolean =>
    replaced.has(identityOf(tool.part.value)) ||
    (cloned.has(tool.part.value.node) && tool.part.value.module === module && !creatorOf(tool)?.caller) ||
    isTemplate(tool, sentNodes, module) ||
    isFilteredOut(tool, reaching, module);
  return tools.filter((tool) => isSent(tool) || !isUnsent(tool));
}

/** Where the variable that a literal initialises is read. Nothing if there is none, or other files may read it. */
function privateMentionsOf(literal: Node, module: Module): Node[] | undefined {
  const declarator = withWrappers(literal).parent;
  if (declarator?.type !== 'VariableDeclarator' || declarator.id.type !== 'Identifier') return undefined;
  if (declarator.parent.parent.type === 'ExportNamedDeclaration') return undefined;
  const reads = variableOf(module, declarator.id)?.references.filter((one) => one.isRead());
  return reads?.length ? reads.map(({ identifier }) => withWrappers(identifier)) : undefined;
}

/** Whether a definition is only ever copied, into tools that are checked in its place. */
function isTemplate({ part: { value } }: Tool, checked: ReadonlySet<Node>, module: Module): boolean {
  const isCopied = ({ parent }: Node): boolean => {
    if (parent?.type === 'CallExpression') return dottedPath(parent.callee) === 'Object.assign' && checked.has(parent);
    return parent?.type === 'SpreadElement' && parent.parent.type === 'ObjectExpression' && checked.has(parent.parent);
  };
  return value.module === module && (privateMentionsOf(value.node, module)?.every(isCopied) ?? false);
}

/** Whether a literal is only ever spread into objects that go on to give another name. */
export function isAlwaysRenamed(literal: Node, module: Module): boolean {
  const isRenamed = ({ parent }: Node): boolean =>
    parent?.type === 'SpreadElement' &&
    parent.parent.type === 'ObjectExpression' &&
    (propertyNamed(parent.parent, 'name')?.range[0] ?? 0) > parent.range[0];
  return privateMentionsOf(literal, module)?.every(isRenamed) ?? false;
}

/** Whether a definition's list is only ever sifted, by tests that let others through to a request. */
function isFilteredOut({ part: { value } }: Tool, sent: ReadonlySet<Node>, module: Module): boolean {
  const list = withWrappers(value.node).parent;
  if (value.module !== module || list?.type !== 'ArrayExpression') return false;
  const isFiltered = ({ parent }: Node): boolean =>
    parent !== undefined && (parent.type === 'ForOfStatement' || staticKey(parent) === 'filter');
  return (
    (privateMentionsOf(list, module)?.every(isFiltered) ?? false) &&
    list.elements.some((one) => one && sent.has(unwrap(one)))
  );
}
