// Loops and callbacks that go through the keys or values of something, told from syntax alone.
import { declarationOf } from './bindings.ts';
import { receiverOf } from './calls.ts';
import { itemPositionOf, iterationOf } from './iterations.ts';
import type { Module, Node } from './module.ts';
import { dottedPath, isFunction, unwrap, withWrappers } from './nodes.ts';

/** `for (const [key, value] of Object.entries(source).filter(…))`, in any of its spellings. */
export interface Enumeration {
  /** The loop or the callback. */
  readonly scope: Node;
  readonly source: Node;
  readonly key: Node | undefined;
  readonly value: Node | undefined;
  /** The callbacks of the `filter` calls in between. */
  readonly filters: readonly Node[];
}

export function enumerationOf(scope: Node, module: Module): Enumeration | undefined {
  const [given, item, index] = listAndItemOf(scope, module);
  if (!given || !item) return undefined;
  if (scope.type === 'ForInStatement') return { scope, source: given, key: item, value: undefined, filters: [] };
  const filters: Node[] = [];
  let list = unwrap(given);
  for (let inner; (inner = receiverOf(list, /^filter$/)) && list.type === 'CallExpression'; list = unwrap(inner)) {
    filters.push(...list.arguments.map(unwrap));
  }
  const listed = list.type === 'CallExpression' ? list : undefined;
  const [source] = listed?.arguments ?? [];
  const method = listed && dottedPath(listed.callee);
  if (source && method === 'Object.keys') return { scope, source, key: item, value: undefined, filters };
  if (source && method === 'Object.values') return { scope, source, key: undefined, value: item, filters };
  if (!source || method !== 'Object.entries') return { scope, source: list, key: index, value: item, filters };
  const [key, value] = item.type === 'ArrayPattern' ? item.elements : [];
  return { scope, source, key: key ?? undefined, value: value ?? undefined, filters };
}

function listAndItemOf(scope: Node, module: Module): readonly (Node | undefined)[] {
  if (scope.type === 'ForOfStatement' || scope.type === 'ForInStatement') {
    return scope.left.type === 'VariableDeclaration' ? [scope.right, scope.left.declarations[0].id] : [];
  }
  const outer = withWrappers(scope);
  const iteration = outer.parent?.type === 'CallExpression' ? iterationOf(outer.parent, module) : undefined;
  if (!isFunction(scope) || iteration?.callback !== outer) return [];
  return [iteration.list, ...scope.params.slice(itemPositionOf(iteration))];
}

/** The enumeration that declares a name. */
export function enumerationBinding(name: Node, module: Module): Enumeration | undefined {
  const declaration = declarationOf(name, module);
  if (declaration?.type !== 'VariableDeclarator') return declaration && enumerationOf(declaration, module);
  const loop = declaration.parent.parent;
  return 'left' in loop && loop.left === declaration.parent ? enumerationOf(loop, module) : undefined;
}
