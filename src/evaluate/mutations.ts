import type { Node } from '../project/module.ts';
import { dottedPath, nameOf, staticKey, withWrappers } from '../project/syntax.ts';
import { argumentsOf } from './calls.ts';
import { deferred, evaluate } from './expressions.ts';
import type { Frame, Moment } from './frame.ts';
import { both, guard, type Guard } from './guard.ts';
import { LIMITS } from './limits.ts';
import { distinct, gap, guarded, REORDERED, shuffled } from './lists.ts';
import { spreadOut } from './literals.ts';
import { keyOf } from './members.ts';
import { Entries } from './objects.ts';
import type { Event } from './timeline.ts';
import { changedMemberOf } from './uses.ts';
import {
  primitive,
  Slot,
  slotOf,
  stringOf,
  tooLarge,
  unknown,
  type ArrayValue,
  type ComputedEntry,
  type Container,
  type Item,
  type ObjectValue,
  type UnknownValue,
} from './value.ts';
import { assignedValue } from './variables.ts';

/** A write, or a call of unknown code, in one activation. */
export interface Change {
  readonly moment: Moment;
  readonly isEscape: boolean;
}

export function applyEvents(base: Container, events: readonly Event<Change>[]): Container {
  if (events.length === 0) return base;
  return base.kind === 'object' ? changeObject(base, events) : changeList(base, events);
}

function handedOver(moment: Moment): UnknownValue {
  const callee = 'callee' in moment.node ? dottedPath(moment.node.callee) : '';
  return unknown(moment, `it is handed to ${callee ? `\`${callee}\`` : 'code'}, which may change it`);
}

const REPAIRING =
  /normali[sz]|saniti[sz]|clean|repair|migrat|upgrad|adapt(?!er)|strictif|strip(?!e)|prune|(?:^|\.)fix|(?:define|delete)Propert|unset$|^(?:Reflect|_)\.set$/i;

/** Whether the name of unknown code says that it changes what it receives. */
export function isRepairingCall(node: Node): boolean {
  return node.type === 'CallExpression' && REPAIRING.test(dottedPath(node.callee));
}

/** Unknown code is taken to leave a value as it is, unless it repairs and no result of it is used. */
function doubtAfter({ node }: Moment): Guard['kind'] {
  return isRepairingCall(node) && withWrappers(node).parent?.type === 'ExpressionStatement' ? 'stale' : 'intact';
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
    const { moment, when, isEscape } = event;
    const { node, frame } = moment;
    if (isEscape) {
      const kind = doubtAfter(moment);
      if (!isBlurred || kind === 'stale') entries.blur(handedOver(moment), () => guard(kind, node));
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
      entries.overwriteAny(moment, computedEntryOf(event, member));
      continue;
    }
    const previous = entries.map.get(key)?.slot ?? slotOf(entries.open ?? primitive(moment, undefined));
    const slot = new Slot(node.type === 'AssignmentExpression' ? frame.at(node.right) : moment, () =>
      assignedValue(event, previous),
    );
    const entry =
      node.type === 'UnaryExpression'
        ? undefined
        : { key: frame.at(member.property), slot, via: moment, moved: event.isContested };
    entries.write(key, entry, when, moment);
  }
  return { ...base, entries: entries.map, open: entries.open };
}

function computedEntryOf({ moment: { node, frame }, when }: Event<Change>, member: Node): ComputedEntry | undefined {
  if (node.type !== 'AssignmentExpression' || node.operator !== '=' || member.type !== 'MemberExpression') {
    return undefined;
  }
  const name = evaluate(member.property, frame);
  return { key: frame.at(member.property), name, slot: deferred(node.right, frame), when };
}

function changeByCall(entries: Entries, { moment, when }: Event<Change>, isMap: boolean): void {
  const { node, frame } = moment;
  if (node.type !== 'CallExpression') return;
  const method = nameOf(node.callee);
  if (method === 'assign') {
    for (const { value } of argumentsOf(node, frame).slice(1)) entries.spread(value, moment, when);
  } else if (isMap) {
    const [name, slot] = argumentsOf(node, frame);
    const key = stringOf(name?.value);
    if (name && key !== undefined) {
      entries.write(key, method === 'set' && slot ? { key: name, slot, via: moment } : undefined, when, moment);
    } else entries.blur(unknown(moment, 'it is filled at run time'), () => guard('stale'));
  }
}

function changeList(base: ArrayValue, events: readonly Event<Change>[]): ArrayValue {
  let items = [...base.items];
  const doubt = (kind: Guard['kind'], subject?: unknown): Item[] =>
    items.map((item) => guarded(item, [guard(kind, subject)]));
  let isBlurred = false;
  for (const { moment, when, isEscape, isContested } of events) {
    const { node, frame } = moment;
    const method = node.type === 'CallExpression' ? nameOf(node.callee) : undefined;
    if (isEscape) {
      const kind = doubtAfter(moment);
      if (!isBlurred || kind === 'stale') {
        items = [gap(handedOver(moment)), ...doubt(kind, node), gap(handedOver(moment))];
      }
    } else if (node.type === 'CallExpression' && (method === 'push' || method === 'unshift' || method === 'add')) {
      // Where another write may come first, no item's index is known.
      const path = isContested && when.length === 0 ? REORDERED : when;
      const added = spreadOut(node.arguments, node, frame).map((item) => ({ ...item, when: both(path, item.when) }));
      if (method === 'unshift') items = [...added, ...items];
      else for (const item of added) items.push(item);
    } else if (method === 'sort' || method === 'reverse') {
      items = shuffled(items);
    } else if (method === 'pop' || method === 'shift' || method === 'delete' || method === 'clear') {
      items = doubt('stale');
    } else {
      items = [gap(unknown(moment, 'it is changed at run time')), ...doubt('stale'), gap(unknown(moment))];
    }
    isBlurred = isEscape;
    const isCheap = method === 'push';
    if (items.length > LIMITS.items || !frame.evaluation.spend(isCheap ? 1 : items.length)) {
      return { ...base, items: [gap(tooLarge(moment))] };
    }
  }
  return { ...base, items: base.collection ? distinct(items) : items };
}
