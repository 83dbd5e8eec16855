// The readers of a variable that may concern one key of what it holds.
import { isIndex, ITEM } from '../../evaluate/index.ts';
import { readersOf } from '../../syntax/bindings.ts';
import { callOf } from '../../syntax/calls.ts';
import { variableOf, type Module, type Node, type Variable } from '../../syntax/module.ts';
import { staticKey, withWrappers } from '../../syntax/nodes.ts';
import { getOrCreate } from '../../util/maps.ts';

interface Index {
  readonly all: readonly Node[];
  readonly byKey: Map<string, readonly Node[]>;
}

const indexes = new WeakMap<Node | Variable, Index>();

/** In the order of the source. `call.input` in each of 400 cases is left out when the name is looked for. */
export function readersFor(target: Node, key: string | undefined, module: Module): readonly Node[] {
  const variable = target.type === 'Identifier' ? variableOf(module, target) : undefined;
  const { all, byKey } = getOrCreate(indexes, variable ?? target, () => ({
    all: readersOf(target, module)
      .filter(({ parent }) => !/^TS(?:TypeQuery|QualifiedName|TypePredicate)$/.test(parent?.type ?? ''))
      .sort((a, b) => a.range[0] - b.range[0]),
    byKey: new Map(),
  }));
  if (key === undefined) return all;
  return getOrCreate(byKey, key, () => all.filter((reader) => mayRead(reader, key)));
}

function mayRead(reader: Node, key: string): boolean {
  const outer = withWrappers(reader);
  const { parent } = outer;
  const read = parent?.type === 'MemberExpression' && parent.object === outer ? staticKey(parent) : undefined;
  return read === undefined || isSameKey(read, key) || (parent !== undefined && callOf(parent) !== undefined);
}

/** An item whose index is not known may be at any. */
export function isSameKey(read: string, held: string): boolean {
  return read === held || (held === ITEM && isIndex(read));
}
