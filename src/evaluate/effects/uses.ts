import type { Call } from '../../syntax/calls.ts';
import type { Module, Node } from '../../syntax/module.ts';
import { contains, staticKey, unwrap, type FunctionNode } from '../../syntax/nodes.ts';
import { getOrCreate } from '../../util/maps.ts';
import type { Frame } from '../frame.ts';
import type { CleanUp } from './clean-ups/summary.ts';
import { Search } from './search.ts';

/** A node, and the evaluation that its uses are remembered in. */
export interface Site extends Source {
  readonly node: Node;
}

interface UseBase extends Site {
  /** It may be another value that is used there, as with one item of a list. */
  readonly loose?: boolean;
  /** The calls that carry the value to the use, outermost first. */
  readonly via?: readonly { readonly call: Call; readonly module: Module; readonly callee: FunctionNode }[];
  /** The function that returns the value on its way to the use. */
  readonly returnedBy?: Node;
  /** The scope of a holder that keeps the value after the call or round that made it, for others to use. */
  readonly keptIn?: Node;
}

/** A look inside the value, at one key or at any. What is done with that part is worked out only on demand. */
export interface PartUse extends UseBase {
  readonly kind: 'part';
  readonly key: string | undefined;
  readonly next: () => readonly Use[];
}

/**
 * - `write`: `node` is an assignment, update or `delete` of one of its members, or a call that changes it.
 * - `escape`: `node` is a call of unknown code that receives it.
 * - `read`: `node` is an expression that holds it, and whose parent leaves it as it is.
 */
export interface DirectUse extends UseBase {
  readonly kind: 'write' | 'escape' | 'read';
  /** An escape that stands for the uses which a limit kept from being followed. */
  readonly isLost?: boolean;
  /** For an escape into a recursive clean-up: all that this may do. */
  readonly cleanUp?: CleanUp;
}

export type Use = PartUse | DirectUse;

/** A file and the evaluation that its uses are remembered in. */
export type Source = Pick<Frame, 'module' | 'evaluation'>;

export const NO_USES: readonly Use[] = [];

export function directUse(kind: DirectUse['kind'], node: Node, { module, evaluation }: Source): DirectUse {
  return { kind, node, module, evaluation };
}

export function lostAt(site: Site): readonly Use[] {
  return [{ ...directUse('escape', site.node, site), isLost: true }];
}

/** Lists this short cost nothing, so a file that has spent its budget still has its plain values followed. */
const FEW_USES = 20;

/** The uses themselves, or once too many have been copied, one escape that stands for them all. */
function affordable(uses: readonly Use[]): readonly Use[] {
  const [first] = uses;
  if (!first || uses.length <= FEW_USES) return uses;
  return (first.evaluation.searches.copiesLeft -= uses.length) >= 0 ? uses : lostAt(first);
}

export function partUse(
  node: Node,
  { module, evaluation }: Source,
  key: string | undefined,
  find: () => readonly Use[],
): PartUse {
  let search: Search | undefined;
  const use: PartUse = {
    kind: 'part',
    node,
    module,
    evaluation,
    key,
    next: () => (search ??= new Search()).run(use, find),
  };
  return use;
}

/** Marks uses, and all that is later found inside them. */
export function marked(uses: readonly Use[], mark: (use: Use) => Partial<UseBase>): readonly Use[] {
  return affordable(uses).map((use) =>
    use.kind === 'part' ? partUse(use.node, use, use.key, () => marked(use.next(), mark)) : { ...use, ...mark(use) },
  );
}

const outlivingTwins = new WeakMap<readonly Use[], readonly Use[]>();

/** The uses of a holder that lives in an outer scope. */
export function outliving(uses: readonly Use[], scope: Node): readonly Use[] {
  const outermost = ({ keptIn }: Use): Node => (keptIn && contains(keptIn, scope) ? keptIn : scope);
  return getOrCreate(outlivingTwins, uses, () => marked(uses, (use) => ({ keptIn: outermost(use) })));
}

const looseTwins = new WeakMap<Use, Use>();

/** Each use has one loose twin, so that a cycle through this comes back to a search that is open. */
export function loosened(uses: readonly Use[]): readonly Use[] {
  if (uses.length === 0) return uses;
  return affordable(uses).map((use) => {
    if (use.kind === 'read' || use.loose) return use;
    return getOrCreate(looseTwins, use, () => {
      const twin = use.kind === 'part' ? partUse(use.node, use, use.key, () => loosened(use.next())) : use;
      return { ...twin, loose: true };
    });
  });
}

export function union(lists: readonly (readonly Use[])[]): readonly Use[] {
  const filled = lists.filter((list) => list.length > 0);
  return filled.length < 2 ? (filled[0] ?? NO_USES) : [...new Set(filled.flat())];
}

const narrowed = new WeakMap<readonly Use[], Map<string | undefined, Search>>();

/** The uses of what a container holds under a key, or under an unknown one. */
export function narrow(uses: readonly Use[], key: string | undefined): readonly Use[] {
  const [first] = uses;
  if (!first || uses.every(({ kind }) => kind === 'escape')) return uses;
  let byKey = narrowed.get(uses);
  if (!byKey) narrowed.set(uses, (byKey = new Map<string | undefined, Search>()));
  let search = byKey.get(key);
  if (!search) byKey.set(key, (search = new Search()));
  return search.run(first, () => {
    const inner = uses.map((use) => {
      if (use.kind !== 'part') return use.kind === 'escape' ? [use] : NO_USES;
      if (use.key !== undefined && key !== undefined) return use.key === key ? use.next() : NO_USES;
      return loosened(use.next());
    });
    return uses.some((use) => mayReplace(use, key)) ? loosened(union(inner)) : union(inner);
  });
}

/** The member that an assignment, an update or a `delete` changes. */
export function changedMemberOf(write: Node): Node {
  if (write.type === 'AssignmentExpression') return unwrap(write.left);
  return write.type === 'UpdateExpression' || write.type === 'UnaryExpression' ? unwrap(write.argument) : write;
}

/** Whether a use may put another value under a key, which later uses of that key then mean. */
function mayReplace({ kind, node }: Use, key: string | undefined): boolean {
  return kind === 'write' && key !== undefined && (staticKey(changedMemberOf(node)) ?? key) === key;
}

/** The uses of a value whose contents are copied into another: all that reaches inside the copy reaches them too. */
export function copiedInto(node: Node, source: Source, copy: () => readonly Use[]): readonly Use[] {
  return [partUse(node, source, undefined, () => narrow(copy(), undefined))];
}
