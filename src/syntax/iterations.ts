// The calls that run a callback for each item of a list, told from syntax alone.
import { callOf, type Call } from './calls.ts';
import { jumpsOutOf } from './jumps.ts';
import { variableOf, type Module, type Node } from './module.ts';
import { dottedPath, isFunction, staticKey, unwrap, withWrappers } from './nodes.ts';

/** The methods that call their first argument with each item. */
export const ITERATING_METHODS: ReadonlySet<string> = new Set([
  'map',
  'flatMap',
  'forEach',
  'filter',
  'find',
  'findLast',
  'findIndex',
  'some',
  'every',
]);

/** The methods whose result holds some or all of their receiver's items, and no others. */
export const SELECTING_METHODS: ReadonlySet<string> = new Set([
  'filter',
  'slice',
  'splice',
  'values',
  'sort',
  'toSorted',
  'reverse',
  'toReversed',
]);

/** The methods that give one of their receiver's items. */
export const PICKING_METHODS: ReadonlySet<string> = new Set(['find', 'findLast', 'at', 'pop', 'shift']);

export interface Iteration {
  readonly list: Node;
  readonly callback: Node;
  /**
   * `from`: `Array.from` with a callback. `fill`: a `reduce` that changes its start value and returns that.
   * `fold`: a `reduce` that only copies what it has so far. `reduce`: any other, and `reduceRight`.
   */
  readonly kind: 'method' | 'from' | 'fill' | 'fold' | 'reduce';
}

export function iterationOf(call: Call, module: Module): Iteration | undefined {
  const callee = unwrap(call.callee);
  const [first, second] = call.arguments;
  if (callee.type !== 'MemberExpression' || !first) return undefined;
  const method = staticKey(callee) ?? '';
  if (ITERATING_METHODS.has(method)) return { list: callee.object, callback: first, kind: 'method' };
  if (!second || first.type === 'SpreadElement' || second.type === 'SpreadElement') return undefined;
  if (method === 'from' && dottedPath(callee) === 'Array.from') return { list: first, callback: second, kind: 'from' };
  if (method !== 'reduce' && method !== 'reduceRight') return undefined;
  const kind = method === 'reduce' ? reductionOf(unwrap(first), unwrap(second), module) : undefined;
  return { list: callee.object, callback: first, kind: kind ?? 'reduce' };
}

/** Which of its callback's parameters gets the item. */
export function itemPositionOf({ kind }: Iteration): number {
  return kind === 'method' || kind === 'from' ? 0 : 1;
}

function reductionOf(callback: Node, start: Node, module: Module): 'fill' | 'fold' | undefined {
  const isFresh = start.type === 'ObjectExpression' || start.type === 'ArrayExpression';
  if (!isFresh || !isFunction(callback) || callback.async || callback.generator) return undefined;
  const [total] = callback.params;
  const references = total?.type === 'Identifier' ? variableOf(module, total)?.references : undefined;
  if (!references || references.some((one) => one.isWrite())) return undefined;
  const mentions = new Set<Node>(references.map(({ identifier }) => identifier));
  const { body } = callback;
  if (body.type === 'BlockStatement' && body.body.at(-1)?.type === 'ReturnStatement') {
    const returns = [...jumpsOutOf(body, module)].filter((jump) => jump.type === 'ReturnStatement');
    if (returns.every(({ argument }) => argument && mentions.has(unwrap(argument)))) return 'fill';
  }
  return [...mentions].every((mention) => isReturnedBy(copyOf(mention), callback)) ? 'fold' : undefined;
}

/** The literal that a name is spread into, or its `concat`. Otherwise the name itself. */
function copyOf(name: Node): Node {
  const { parent } = withWrappers(name);
  if (parent?.type === 'SpreadElement' && !('callee' in parent.parent)) return parent.parent;
  return (parent?.type === 'MemberExpression' && staticKey(parent) === 'concat' ? callOf(parent) : undefined) ?? name;
}

function isReturnedBy(expression: Node, callback: Node): boolean {
  const { parent } = withWrappers(expression);
  if (parent?.type === 'ConditionalExpression') return isReturnedBy(parent, callback);
  return parent === callback || (parent?.type === 'ReturnStatement' && parent.parent.parent === callback);
}
