// What is left of an object or list whose writes are not followed one by one.
import { callersOf } from '../../syntax/callers.ts';
import { contains, staticKey } from '../../syntax/nodes.ts';
import { gap } from '../values/lists.ts';
import { Entries } from '../values/objects.ts';
import { tooLarge, type Container, type ObjectValue, type UnknownValue } from '../values/value.ts';
import { possibleKeysOf } from './loose-writes.ts';
import { revisedKeysOf } from './revisions.ts';
import { changedMemberOf, type Use } from './uses.ts';

/** Each key of these may hold anything already, so a further write changes nothing that is known. */
export const overwrittenObjects = new WeakSet<Container>();

export function writesAnyKey(use: Use): boolean {
  const { kind, node, module, loose, via = [] } = use;
  const target = changedMemberOf(node);
  if (kind !== 'write' || target.type !== 'MemberExpression' || staticKey(target) !== undefined) return false;
  if (revisedKeysOf(use)) return false;
  const isRepeated = via.some(({ callee }) => contains(callee, node) && callersOf(callee, module).isRecursive);
  return isRepeated || (loose === true && !possibleKeysOf(target, use));
}

export function overwritten(object: ObjectValue, write: Use): ObjectValue {
  const entries = new Entries(object);
  entries.overwriteAny(write);
  for (const [key, entry] of entries.map) {
    // Only a plain value is still worth something, for recognising what the object was.
    if (entry.slot.node.type !== 'Literal') entries.map.delete(key);
  }
  const result = {
    ...object,
    entries: entries.map,
    open: entries.open,
    history: undefined,
    original: object.original ?? object,
  };
  overwrittenObjects.add(result);
  return result;
}

/** What is left of an object whose writes are past the limits: the keys that none of them names. */
export function unfollowed(state: Container, changing: readonly Use[]): Container {
  const cause = tooLarge(state);
  const written = new Set(changing.map(({ node }) => staticKey(changedMemberOf(node))));
  const result = emptied(state, cause);
  if (result.kind !== 'object' || state.kind !== 'object' || state.history || written.has(undefined)) return result;
  return { ...result, entries: new Map([...state.entries].filter(([key]) => !written.has(key))) };
}

/** An object or list of which nothing is known. */
export function emptied(state: Container, cause: UnknownValue): Container {
  const plain = { history: undefined, original: state.original ?? state };
  return state.kind === 'array'
    ? { ...state, ...plain, items: [gap(cause)] }
    : { ...state, ...plain, entries: new Map(), open: cause };
}
