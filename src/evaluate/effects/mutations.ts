import { dottedPath, nameOf, staticKey, withWrappers } from '../../syntax/nodes.ts';
import type { ProgramPoint } from '../frame.ts';
import { spreadOut } from '../interpret/literals.ts';
import { LIMITS } from '../limits.ts';
import { conjoin, guard, hasKind, type Guard } from '../values/guard.ts';
import { distinct, gap, guarded, REORDERED, shuffled } from '../values/lists.ts';
import { rewritten, type Rewrite } from '../values/rewrites.ts';
import { tooLarge, unknown, type ArrayValue, type Container, type Item, type UnknownValue } from '../values/value.ts';
import { changeObject } from './object-writes.ts';
import { revisedKeysOf, withRevisedParts } from './revisions.ts';
import type { Event } from './timeline.ts';
import { changedMemberOf } from './uses.ts';

/** A write, or a call of unknown code, in one activation. */
export interface Change {
  readonly point: ProgramPoint;
  readonly isEscape: boolean;
  /** It may be to another object, or depend on what this one holds. */
  readonly isUnsure: boolean;
  /** All that the call may do, if it is that of a clean-up. */
  readonly rewrite?: Rewrite | undefined;
}

export function applyEvents(base: Container, events: readonly Event<Change>[]): Container {
  if (events.length === 0) return base;
  const others = events.filter(({ point }) => !revisedKeysOf(point));
  // A revision goes last, so that it reaches every part whatever the order.
  return events.reduce<Container>(
    (state, { point }) => withRevisedParts(state, point),
    base.kind === 'object' ? changeObject(base, others) : changeList(base, others),
  );
}

export function handedOver(point: ProgramPoint): UnknownValue {
  const callee = 'callee' in point.node ? dottedPath(point.node.callee) : '';
  const reason = `it is handed to ${callee ? `\`${callee}\`` : 'code'}, which may change it`;
  return { ...unknown(point, reason), isRewritten: doubtAfter(point) === 'stale' };
}

/** Unknown code is taken to leave a value as it is, unless it is there to change things and no result of it is used. */
export function doubtAfter(point: ProgramPoint): Guard['kind'] {
  const { node, frame } = point;
  const isForEffect = node.type === 'CallExpression' && withWrappers(node).parent?.type === 'ExpressionStatement';
  return isForEffect && frame.evaluation.libraries.isRewritingCall(node, frame.module) ? 'stale' : 'intact';
}

function changeList(base: ArrayValue, events: readonly Event<Change>[]): ArrayValue {
  let items = [...base.items];
  const doubt = (kind: Guard['kind'], subject?: unknown): Item[] =>
    items.map((item) => guarded(item, [guard(kind, subject)]));
  let isBlurred = false;
  let isReorderedAgain = false;
  for (const { point, when, isEscape, isContested, rewrite } of events) {
    const { node, frame } = point;
    const method = node.type === 'CallExpression' ? nameOf(node.callee) : undefined;
    if (rewrite) {
      items = [...rewritten({ ...base, items }, rewrite).items];
    } else if (isEscape) {
      const kind = doubtAfter(point);
      if (!isBlurred || kind === 'stale') {
        items = [gap(handedOver(point)), ...doubt(kind, node), gap(handedOver(point))];
      }
    } else if (node.type === 'CallExpression' && (method === 'push' || method === 'unshift' || method === 'add')) {
      // Where another write may come first, no item's index is known.
      const path = isContested && when.length === 0 ? REORDERED : when;
      const added = spreadOut(node.arguments, node, frame).map((item) => ({ ...item, when: conjoin(path, item.when) }));
      if (method === 'unshift') items = [...added, ...items];
      else for (const item of added) items.push(item);
    } else if (method === 'sort' || method === 'reverse') {
      items = shuffled(items);
      isReorderedAgain ||= isContested === true || hasKind(when, 'repeated');
    } else if (method === 'pop' || method === 'shift' || method === 'delete' || method === 'clear') {
      items = doubt('stale');
    } else {
      // `tools[i] = cleaned(tools[i])`
      const isRewritten = node.type === 'AssignmentExpression' && staticKey(changedMemberOf(node)) !== 'length';
      items = [
        gap({ ...unknown(point, 'it is changed at run time'), isRewritten }),
        ...doubt('stale'),
        gap(unknown(point)),
      ];
    }
    isBlurred = isEscape && !rewrite;
    const isCheap = method === 'push';
    if (items.length > LIMITS.items || !frame.evaluation.spend(isCheap ? 1 : items.length)) {
      return { ...base, items: [gap(tooLarge(point))] };
    }
  }
  // A `sort` in a loop also moves what an earlier round has added after it.
  if (isReorderedAgain) items = shuffled(items);
  return { ...base, items: base.collection ? distinct(items) : items };
}
