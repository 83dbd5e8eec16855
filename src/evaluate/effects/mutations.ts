import type { Node } from '../../syntax/module.ts';
import { dottedPath, nameOf, staticKey, withWrappers } from '../../syntax/nodes.ts';
import type { Frame, ProgramPoint } from '../frame.ts';
import { argumentsOf } from '../interpret/calls.ts';
import { deferred, evaluate } from '../interpret/expressions.ts';
import { spreadOut } from '../interpret/literals.ts';
import { keyOf } from '../interpret/members.ts';
import { assignedValue } from '../interpret/variables.ts';
import { LIMITS } from '../limits.ts';
import { conjoin, guard, type Guard } from '../values/guard.ts';
import { distinct, gap, guarded, REORDERED, shuffled } from '../values/lists.ts';
import { Entries } from '../values/objects.ts';
import {
  primitive,
  Slot,
  slotOf,
  stringOf,
  supplierOf,
  tooLarge,
  unknown,
  type ArrayValue,
  type ComputedEntry,
  type Container,
  type Item,
  type ObjectValue,
  type UnknownValue,
} from '../values/value.ts';
import type { Event } from './timeline.ts';
import { changedMemberOf } from './uses.ts';

/** A write, or a call of unknown code, in one activation. */
export interface Change {
  readonly point: ProgramPoint;
  readonly isEscape: boolean;
}

export function applyEvents(base: Container, events: readonly Event<Change>[]): Container {
  if (events.length === 0) return base;
  return base.kind === 'object' ? changeObject(base, events) : changeList(base, events);
}

function handedOver(point: ProgramPoint): UnknownValue {
  const callee = 'callee' in point.node ? dottedPath(point.node.callee) : '';
  const reason = `it is handed to ${callee ? `\`${callee}\`` : 'code'}, which may change it`;
  return { ...unknown(point, reason), isRewritten: doubtAfter(point) === 'stale' };
}

/** Unknown code is taken to leave a value as it is, unless it is there to change things and no result of it is used. */
function doubtAfter(point: ProgramPoint): Guard['kind'] {
  const { node, frame } = point;
  const isForEffect = node.type === 'CallExpression' && withWrappers(node).parent?.type === 'ExpressionStatement';
  return isForEffect && frame.evaluation.libraries.isRewritingCall(node, frame.module) ? 'stale' : 'intact';
}

function keyWritten(member: Node, frame: Frame): string | undefined {
  return (
    staticKey(member) ?? (member.type === 'MemberExpression' ? keyOf(evaluate(member.property, frame)) : undefined)
  );
}

function changeObject(base: ObjectValue, events: readonly Event<Change>[]): ObjectValue {
  const entries = new Entries(base);
  let isBlurred = false;
  for (const event of events) {
    const { point, when, isEscape } = event;
    const { node, frame } = point;
    if (isEscape) {
      const kind = doubtAfter(point);
      if (!isBlurred || kind === 'stale') entries.blur(handedOver(point), () => guard(kind, node));
      isBlurred = true;
      continue;
    }
    isBlurred = false;
    if (node.type === 'CallExpression') {
      changeByCall(entries, event, base.collection !== undefined);
      continue;
    }
    const member = changedMemberOf(node);
    const key = keyWritten(member, frame);
    if (key === undefined || member.type !== 'MemberExpression') {
      entries.overwriteAny(point, computedEntryOf(event, member));
      continue;
    }
    const previous = entries.map.get(key)?.slot ?? slotOf(entries.open ?? primitive(point, undefined));
    const slot = new Slot(node.type === 'AssignmentExpression' ? frame.at(node.right) : point, () =>
      assignedValue(event, previous),
    );
    const entry =
      node.type === 'UnaryExpression'
        ? undefined
        : { key: frame.at(member.property), slot, via: point, moved: event.isContested };
    entries.write(key, entry, when, point);
  }
  return { ...base, entries: entries.map, open: entries.open };
}

function computedEntryOf({ point: { node, frame }, when }: Event<Change>, member: Node): ComputedEntry | undefined {
  if (node.type !== 'AssignmentExpression' || node.operator !== '=' || member.type !== 'MemberExpression') {
    return undefined;
  }
  const name = evaluate(member.property, frame);
  return { key: frame.at(member.property), name, slot: deferred(node.right, frame), when };
}

function changeByCall(entries: Entries, { point, when }: Event<Change>, isMap: boolean): void {
  const { node, frame } = point;
  if (node.type !== 'CallExpression') return;
  const method = nameOf(node.callee);
  if (method === 'assign') {
    for (const { value } of argumentsOf(node, frame).slice(1)) entries.spread(value, point, when);
  } else if (isMap) {
    const [name, slot] = argumentsOf(node, frame);
    const key = stringOf(name?.value);
    if (name && key !== undefined) {
      entries.write(key, method === 'set' && slot ? { key: name, slot, via: point } : undefined, when, point);
    } else if (name && slot && method === 'set') {
      const cause = { ...unknown(point, 'it is filled at run time'), supplier: supplierOf(name.value) };
      entries.addComputed({ key: name, name: name.value, slot, when }, cause);
    } else entries.blur(unknown(point, 'it is changed at run time'), () => guard('stale'));
  }
}

function changeList(base: ArrayValue, events: readonly Event<Change>[]): ArrayValue {
  let items = [...base.items];
  const doubt = (kind: Guard['kind'], subject?: unknown): Item[] =>
    items.map((item) => guarded(item, [guard(kind, subject)]));
  let isBlurred = false;
  for (const { point, when, isEscape, isContested } of events) {
    const { node, frame } = point;
    const method = node.type === 'CallExpression' ? nameOf(node.callee) : undefined;
    if (isEscape) {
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
    isBlurred = isEscape;
    const isCheap = method === 'push';
    if (items.length > LIMITS.items || !frame.evaluation.spend(isCheap ? 1 : items.length)) {
      return { ...base, items: [gap(tooLarge(point))] };
    }
  }
  return { ...base, items: base.collection ? distinct(items) : items };
}
