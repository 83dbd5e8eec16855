// Walks of a syntax tree, whole or only where a text search has matched.
import type { Module, Node, Place } from './module.ts';
import { staticKey } from './nodes.ts';

type Keys = Pick<Module, 'visitorKeys'>;
type Children = Readonly<Record<string, Node | readonly (Node | null)[] | null | undefined>>;

/** Pushes a node's children last to first, and of those only the ones that cover one of the offsets, if given. */
function stackChildren(node: Node, { visitorKeys }: Keys, stack: Node[], offsets?: readonly number[]): void {
  const keys = visitorKeys[node.type] ?? [];
  for (let index = keys.length - 1; index >= 0; index -= 1) {
    const child = (node as unknown as Children)[keys[index] ?? ''];
    if (!child) continue;
    if (!isNodeList(child)) {
      if (!offsets || coversAny(child, offsets)) stack.push(child);
      continue;
    }
    for (let position = child.length - 1; position >= 0; position -= 1) {
      const element = child[position];
      if (element && (!offsets || coversAny(element, offsets))) stack.push(element);
    }
  }
}

const isNodeList: (child: Node | readonly (Node | null)[]) => child is readonly (Node | null)[] = Array.isArray;

/** Visits nodes in source order, without recursion. Returning `false` skips a node's children. */
export function walk(root: Node, module: Keys, visit: (node: Node) => unknown): void {
  walkAt(root, module, undefined, visit);
}

/** Visits only the nodes that cover one of the ascending offsets, so the rest of a file costs nothing. */
export function walkAt(
  root: Node,
  module: Keys,
  offsets: readonly number[] | undefined,
  visit: (node: Node) => unknown,
): void {
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (visit(node) !== false) stackChildren(node, module, pending, offsets);
  }
}

function coversAny({ range }: Node, offsets: readonly number[]): boolean {
  let low = 0;
  let high = offsets.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((offsets[middle] ?? 0) < range[0]) low = middle + 1;
    else high = middle;
  }
  return low < offsets.length && (offsets[low] ?? 0) < range[1];
}

/** What oxc's nodes have in place of a range. */
interface Offsets {
  readonly start: number;
  readonly end: number;
  range?: Node['range'];
}

/** Gives each node its `parent` and `range`, which only ESLint's own trees have. */
export function linkNodes(root: Node, visitorKeys: Keys['visitorKeys']): void {
  const pending = [root];
  const link = (child: Node | null | undefined, parent: Node): void => {
    if (!child) return;
    (child as { parent: Node }).parent = parent;
    pending.push(child);
  };
  for (let node = pending.pop(); node; node = pending.pop()) {
    const own = node as unknown as Offsets;
    own.range ??= [own.start, own.end];
    for (const key of visitorKeys[node.type] ?? []) {
      const child = (node as unknown as Children)[key];
      if (child && isNodeList(child)) for (const element of child) link(element, node);
      else link(child, node);
    }
  }
}

/** Where a global pattern matches, within one node or the whole file. */
export function offsetsOf(pattern: RegExp, module: Module, within?: Node): number[] {
  const start = within?.range[0] ?? 0;
  const text = within ? module.text.slice(start, within.range[1]) : module.text;
  const offsets: number[] = [];
  pattern.lastIndex = 0;
  // A match's last character, as `test` gives it without building a result.
  for (let from = 0; pattern.test(text); from = pattern.lastIndex) {
    // An empty match would be found again for ever.
    if (pattern.lastIndex === from) pattern.lastIndex++;
    else offsets.push(start + pattern.lastIndex - 1);
  }
  return offsets;
}

/** What `pick` makes of the nodes that cover one of the offsets, in source order. */
export function collectAt<T>(
  root: Node,
  module: Keys,
  offsets: readonly number[],
  pick: (node: Node) => T | false | undefined,
): T[] {
  const found: T[] = [];
  walkAt(root, module, offsets, (node) => {
    const one = pick(node);
    if (one) found.push(one);
  });
  return found;
}

/** Whether any node of some code passes a test. `skip` leaves out what is inside a node, and `offsets` is as for `walkAt`. */
export function someNode(
  code: readonly Node[],
  module: Keys,
  test: (node: Node) => boolean | 'skip',
  offsets?: readonly number[],
): boolean {
  let isFound = false;
  for (const root of code) {
    walkAt(root, module, offsets, (node) => {
      const verdict = !isFound && test(node);
      isFound ||= verdict === true;
      return !isFound && verdict !== 'skip';
    });
  }
  return isFound;
}

/** Whether some code reads or writes one of these keys, of whatever object. */
export function namesKey({ node: root, module }: Place, keys: readonly string[]): boolean {
  return someNode([root], module, (node) => keys.includes(staticKey(node) ?? ''));
}
