// What a variable or a key holds after an assignment that does not always happen.
import { isCall } from '../../syntax/calls.ts';
import type { Place } from '../../syntax/module.ts';
import { nameOf } from '../../syntax/nodes.ts';
import { choiceOf } from './choice.ts';
import { conjoin, contradict, guard, hasKind, otherwise, type Guard } from './guard.ts';
import { guarded } from './lists.ts';
import type { ArrayValue, Item, Value } from './value.ts';

export function afterMaybe(before: Value, after: Value, when: readonly Guard[], place: Place): Value {
  const areLists = before.kind === 'array' && after.kind === 'array' && before.collection === after.collection;
  const list =
    areLists && !before.history && !after.history && (extended(before, after, when) ?? narrowed(before, after, when));
  if (list) return list;
  return choiceOf(place, [
    { value: after, when },
    { value: before, when: conjoin(otherwise(when), [guard('stale')]) },
  ]);
}

/** `if (c) list = [...list, x]` as one list with a conditional item. As candidates, each such line would double it. */
function extended(before: ArrayValue, after: ArrayValue, when: readonly Guard[]): Value | undefined {
  const isCopy = (item: Item, index: number): boolean => {
    const copy = after.items[index];
    return copy?.from?.slot === item.slot && copy.when.length === item.when.length;
  };
  if (!before.items.every(isCopy)) return undefined;
  return { ...after, items: after.items.map((item, index) => before.items[index] ?? guarded(item, when)) };
}

/** `if (c) list = list.filter(…)` as one list, in which what the filter drops is there unless the condition holds. */
function narrowed(before: ArrayValue, after: ArrayValue, when: readonly Guard[]): Value | undefined {
  if (!isCall(after.node) || nameOf(after.node.callee) !== 'filter' || hasKind(when, 'repeated')) return undefined;
  const unless = otherwise(when);
  let next = 0;
  const items = before.items.flatMap((item): Item | [] => {
    const kept = after.items[next];
    if (kept?.slot !== item.slot) {
      return contradict(item.when, unless) ? [] : guarded(item, unless.length > 0 ? unless : [guard('stale')]);
    }
    next += 1;
    return guarded(item, kept.when);
  });
  return next === after.items.length ? { ...after, items } : undefined;
}
