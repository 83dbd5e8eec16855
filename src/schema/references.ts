import { identityOf, type Part, type Value } from '../evaluate/index.ts';
import { keysOfPointer } from './json.ts';
import { subschemasOf, type SchemaNode } from './tree.ts';

function rootOf(node: SchemaNode): SchemaNode {
  let root = node;
  while (root.parent) root = root.parent;
  return root;
}

/** What a `#/…` pointer leads to: a part, certainly nothing, or `undefined` where that cannot be told. */
export function resolveReference(root: Part, reference: string): Part | 'missing' | undefined {
  if (!/^#(?:\/|$)/.test(reference) || reference.includes('%')) return undefined;
  let target: Part | undefined = root;
  for (const key of keysOfPointer(reference)) {
    if (target?.isList) {
      target = target.items.every((item) => item.when === target?.when) ? target.items[Number(key)] : undefined;
    } else if (target?.field(key).isAbsent) {
      return 'missing';
    } else {
      target = target?.field(key).only;
    }
  }
  return target;
}

/** The candidates of a node's `$ref` that lead to nothing, neither from the nearest `$id` nor from the root. */
export function danglingReferencesOf(node: SchemaNode): Part[] {
  return node.part.field('$ref').present.filter(({ string = '' }) => {
    let scope = node;
    while (scope.parent && !scope.part.has('$id')) scope = scope.parent;
    return [scope, rootOf(node)].every(({ part }) => resolveReference(part, string) === 'missing');
  });
}

/** A `$ref` by which a schema comes to hold itself. */
export function findRecursiveReference(root: Part): Part | undefined {
  const finished = new Set<Value>();
  const active = new Set<Value>();
  const stack: { identity: Value; next: { node: SchemaNode; reference?: Part | undefined }[] }[] = [];
  const enter = (node: SchemaNode, through: Part | undefined): void => {
    const identity = identityOf(node.part.value);
    const nested = node.part.keys.filter((keyword) => keyword !== '$defs' && keyword !== 'definitions');
    const next = nested
      .flatMap((keyword) => subschemasOf(node, keyword))
      .map((child) => ({ node: child, reference: through }));
    const reference = node.part.field('$ref').only;
    const target = reference?.string === undefined ? undefined : resolveReference(root, reference.string);
    if (target && target !== 'missing') next.push({ node: { part: target }, reference });
    active.add(identity);
    stack.push({ identity, next });
  };
  enter({ part: root }, undefined);
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const step = top.next.pop();
    if (!step) {
      active.delete(top.identity);
      finished.add(top.identity);
      stack.pop();
      continue;
    }
    const identity = identityOf(step.node.part.value);
    if (active.has(identity)) return step.reference;
    if (!finished.has(identity)) enter(step.node, step.reference);
  }
  return undefined;
}
