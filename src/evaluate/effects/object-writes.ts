// What writes and calls do to the entries of an object or a `Map`.
import type { Node } from '../../syntax/module.ts';
import { nameOf, staticKey } from '../../syntax/nodes.ts';
import type { ProgramPoint } from '../frame.ts';
import { argumentsOf } from '../interpret/calls.ts';
import { deferred, evaluate } from '../interpret/expressions.ts';
import { keyOf } from '../interpret/members.ts';
import { truthiness } from '../interpret/operators.ts';
import { pathWithin } from '../interpret/paths.ts';
import { assignedValue } from '../interpret/variables.ts';
import { choiceOf } from '../values/choice.ts';
import { ALWAYS, guard, hasKind } from '../values/guard.ts';
import { Entries } from '../values/objects.ts';
import { rewritten } from '../values/rewrites.ts';
import { afterMaybe } from '../values/updates.ts';
import {
  objectOf,
  primitive,
  Slot,
  slotOf,
  stringOf,
  supplierOf,
  unknown,
  type ComputedEntry,
  type ObjectValue,
  type UnknownValue,
  type Value,
} from '../values/value.ts';
import { isRegistration, possibleKeysOf, withTarget } from './loose-writes.ts';
import { doubtAfter, handedOver, type Change } from './mutations.ts';
import type { Event } from './timeline.ts';
import { changedMemberOf } from './uses.ts';

export function changeObject(base: ObjectValue, events: readonly Event<Change>[]): ObjectValue {
  let entries = new Entries(base);
  let isBlurred = false;
  for (const event of events) {
    const { point, isEscape } = event;
    const { node, frame } = point;
    if (event.rewrite) {
      entries = new Entries(rewritten({ ...base, entries: entries.map, open: entries.open }, event.rewrite));
      isBlurred = false;
      continue;
    }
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
    const key = staticKey(member) ?? keyOf(evaluate(propertyOf(member), frame));
    const keys = key === undefined && event.isUnsure ? possibleKeysOf(member, frame) : undefined;
    if (keys) for (const one of keys) changeKey(entries, one, event, base, events);
    else if (key === undefined || member.type !== 'MemberExpression') {
      const entry = computedEntryOf(event, member);
      if (entry && isRegistration(base, point)) entries.addComputed(entry, filledAt(point, entry.name));
      else entries.overwriteAny(point, entry);
    } else changeKey(entries, key, event, base, events);
  }
  return { ...base, entries: entries.map, open: entries.open };
}

function propertyOf(member: Node): Node {
  return member.type === 'MemberExpression' ? member.property : member;
}

function filledAt(point: ProgramPoint, key: Value): UnknownValue {
  return { ...unknown(point, 'it is filled at run time'), supplier: supplierOf(key) };
}

function changeKey(
  entries: Entries,
  key: string,
  event: Event<Change>,
  base: ObjectValue,
  all: readonly Event<Change>[],
): void {
  const { point, when, isContested } = event;
  const { node, frame } = point;
  const own = event.isUnsure ? withTarget(point, () => seenBy(event, entries, base, all)) : undefined;
  // `if (!schema.properties) schema.properties = {}` leaves alone an object that has them.
  if (own && !pathWithin(node, own.frame)) return;
  if (node.type === 'UnaryExpression') {
    entries.write(key, undefined, when, point);
    return;
  }
  const previous = entries.map.get(key)?.slot ?? slotOf(entries.open ?? primitive(point, undefined));
  const assigned = (): Value => {
    // It makes no difference how often a default is given, or when, unless something else sets the key.
    const rivals = isDefault(node)
      ? all.filter((one) => one !== event && !setsOtherKey(one.point.node, key))
      : undefined;
    const first = base.entries.get(key);
    if (rivals?.every((one) => isDefault(one.point.node) && first && truthiness(first.slot.value))) {
      return assignedValue({ point, when: ALWAYS }, previous);
    }
    const general = assignedValue(event, previous);
    if (!own || isDefault(node)) return general;
    const value = assignedValue({ point: own, when: ALWAYS }, previous);
    if (value.kind === 'primitive' && general.kind === 'primitive') return general;
    // Were it to run again, it would build on its own result.
    return choiceOf(point, [
      { value, when: ALWAYS },
      { value: unknown(point), when: [guard('stale')] },
    ]);
  };
  const slot = new Slot(node.type === 'AssignmentExpression' ? frame.at(node.right) : point, assigned);
  const member = changedMemberOf(node);
  const entry = {
    key: frame.at(propertyOf(member)),
    name: staticKey(member) === undefined ? evaluate(propertyOf(member), frame) : undefined,
    slot,
    via: point,
    moved: isContested,
  };
  const old = entries.map.get(key);
  if (when.length === 0 || !old || old.optional) {
    entries.write(key, entry, when, point);
    return;
  }
  const either = new Slot(slot, () => afterMaybe(old.slot.value, slot.value, when, point));
  entries.map.set(key, { ...entry, slot: either, moved: isContested === true || old.moved });
}

function isDefault(write: Node): boolean {
  return write.type === 'AssignmentExpression' && (write.operator === '||=' || write.operator === '??=');
}

function setsOtherKey(write: Node, key: string): boolean {
  return (staticKey(changedMemberOf(write)) ?? key) !== key;
}

/** An object as a write may find it: with the changes so far, and unknown where their order matters. */
function seenBy(event: Event<Change>, entries: Entries, base: ObjectValue, all: readonly Event<Change>[]): ObjectValue {
  const seen = new Map(entries.map);
  const own = staticKey(changedMemberOf(event.point.node));
  let isLater = false;
  for (const other of event.isContested === true || hasKind(event.when, 'repeated') ? all : []) {
    const { point, when } = other;
    const key = staticKey(changedMemberOf(point.node));
    isLater ||= other === event;
    // A change that may not have happened has left the old value among the candidates.
    if (isLater ? key === own || (other.isEscape && !other.rewrite) : when.length > 0 || other.isEscape) continue;
    if (key === undefined) return objectOf(base, [], { open: unknown(point) });
    seen.set(key, { key: point, slot: slotOf(unknown(point)), optional: true });
  }
  return { ...base, entries: seen, open: entries.open, history: undefined };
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
      entries.write(key, method === 'set' && slot ? { key: name.value, slot, via: point } : undefined, when, point);
    } else if (name && slot && method === 'set') {
      entries.addComputed({ key: name, name: name.value, slot, when }, filledAt(point, name.value));
    } else entries.blur(unknown(point, 'it is changed at run time'), () => guard('stale'));
  }
}
