import type { TSESTree } from '@typescript-eslint/utils';
import type { Part } from '../evaluate/index.ts';
import type { FileAnalysis } from '../model/file.ts';
import { readersOf } from '../syntax/bindings.ts';
import type { Module, Node } from '../syntax/module.ts';
import { staticKey, withWrappers, wrappedBy } from '../syntax/nodes.ts';
import type { Editor } from './editor.ts';
import type { Replacement } from './proof/annotations.ts';
import { isProvenSafe } from './proof/index.ts';
import { literalOf } from './properties.ts';

/** Whether an expression goes into a definition, and nowhere else on its way there. */
export function hasOneUse(expression: Node, { file, module }: Pick<Editor, 'file' | 'module'>): boolean {
  const definitions = file.shared(definitionNodes);
  return holdersOf(expression, module).some((node) => definitions.has(node));
}

/** Whether a literal inside a function or loop may have other keys in another run than in the one that was read. */
export function variesByCall({ value }: Part): boolean {
  const isRunAgain = value.kind === 'object' && value.frame?.scope.type !== 'Program';
  const { node } = value;
  return (
    isRunAgain &&
    node.type === 'ObjectExpression' &&
    node.properties.some((one) => one.type === 'SpreadElement' || one.computed)
  );
}

/** Whether an object holds a literal at some depth under the same keys, in every run and on every path. */
export function isAlwaysIn(inner: Part, outer: Part, { module }: Editor): boolean {
  if (inner.when.length > outer.when.length || (inner.holder && variesByCall(inner.holder))) return false;
  for (const node of holdersOf(inner.value.node, module)) {
    if (node === outer.value.node) return true;
    // A condition that is settled today, such as a constant flag, may not be tomorrow.
    if (node.type === 'ConditionalExpression' || node.type === 'LogicalExpression') return false;
  }
  return false;
}

/** The literals and calls that define this file's tools, and the calls that send its requests. */
function definitionNodes({ tools, requests, lists }: FileAnalysis): Set<Node> {
  const all = [...tools, ...lists.flatMap((list) => list.tools)];
  const nodes = all.flatMap(({ part, name }) => [
    part.value.node,
    name.all[0]?.keyPlace.node.parent?.parent ?? part.value.node,
  ]);
  return new Set([...nodes, ...requests.map(({ at }) => at.node)]);
}

const PASSES_ON =
  /^(?:Property|PropertyDefinition|ClassBody|ObjectExpression|ArrayExpression|SpreadElement|ConditionalExpression|LogicalExpression|CallExpression)$/;

/** An expression and all that hold it in turn, for as long as each has one reader. */
function holdersOf(expression: Node, module: Module): Node[] {
  const holders = new Set([expression]);
  let key: string | undefined;
  for (const node of holders) {
    const next = nextHolder(node, key, module);
    if (next) holders.add(next);
    key = node.type === 'Property' ? staticKey(node) : undefined;
  }
  return [...holders];
}

/** `key` is that of the entry which holds the expression, if `node` is an object. */
function nextHolder(node: Node, key: string | undefined, module: Module): Node | undefined {
  const { parent } = node;
  const declarator = withWrappers(node).parent;
  if (declarator?.type === 'VariableDeclarator' && declarator.id.type === 'Identifier') {
    const readers = readersOf(declarator.id, module).filter(
      (one) => !/^(?:Export|TSTypeQuery)/.test(one.parent?.type ?? ''),
    );
    const accesses = readers.flatMap(({ parent: access }) =>
      access?.type === 'MemberExpression' && staticKey(access) ? access : [],
    );
    const isTable = key !== undefined && accesses.length === readers.length;
    const users = isTable ? accesses.filter((access) => staticKey(access) === key) : readers;
    return users.length === 1 ? users[0] : undefined;
  }
  if (!parent) return undefined;
  return wrappedBy(parent) === node || PASSES_ON.test(parent.type) ? parent : undefined;
}

/** The literal of an object that is certain and never written to. */
export function settledLiteral(object: Part, module: Module): TSESTree.ObjectExpression | undefined {
  return object.value.kind === 'object' && object.isClosed && !object.value.history
    ? literalOf(object, module)
    : undefined;
}

/** Whether it is proven safe to give a key to an object. */
export function mayAdd(object: Part, key: string, to: Replacement, editor: Editor): boolean {
  const node = settledLiteral(object, editor.module);
  return node !== undefined && isProvenSafe({ node, key, to }, editor);
}
