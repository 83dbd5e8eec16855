import type { Node } from '../../syntax/module.ts';
import { unwrap } from '../../syntax/nodes.ts';
import type { ProgramPoint } from '../frame.ts';
import { LIMITS } from '../limits.ts';
import { choiceOf, mapChoice, type Branch } from '../values/choice.ts';
import { externalStep } from '../values/externals.ts';
import { guard, hasKind } from '../values/guard.ts';
import { isExact } from '../values/lists.ts';
import { ITEM } from '../values/origin.ts';
import {
  primitive,
  stateAt,
  unknown,
  unknownFrom,
  unknownUnder,
  type ArrayValue,
  type Item,
  type ObjectValue,
  type SingleValue,
  type Slot,
  type Value,
} from '../values/value.ts';
import { staticsOf } from './classes.ts';
import { evaluate } from './expressions.ts';
import { subjectOf } from './paths.ts';

export function keyOf(value: Value): string | undefined {
  return value.kind === 'primitive' ? String(value.value) : undefined;
}

/** Reads a key at a point. */
export function memberOf(owner: Value, key: string, at: ProgramPoint): Value {
  return mapChoice(owner, (single) => member(stateAt(single, at), key, at));
}

function member(owner: SingleValue, key: string, at: ProgramPoint): Value | undefined {
  switch (owner.kind) {
    case 'object':
      if (owner.collection || (key in Object.prototype && !owner.entries.has(key))) return unknown(at);
      return entryOf(owner, key, at);
    case 'array':
      return element(owner, key, at);
    case 'class':
      return member(staticsOf(owner), key, at);
    case 'external':
      return externalStep(owner, { key }, at);
    case 'primitive':
      if (owner.value === null || owner.value === undefined) {
        return isOptional(at.node) ? primitive(at, undefined) : undefined;
      }
      return typeof owner.value === 'string' && key === 'length' ? primitive(at, owner.value.length) : unknown(at);
    default:
      return unknownUnder(owner, key, at);
  }
}

/** Whether a member or call is part of a `?.` chain, which gives `undefined` where it would throw. */
export function isOptional(node: Node): boolean {
  for (let link = node; link.type === 'MemberExpression' || link.type === 'CallExpression';) {
    if (link.optional) return true;
    link = unwrap(link.type === 'MemberExpression' ? link.object : link.callee);
  }
  return false;
}

/** The value under a key of an object or a `Map`. */
export function entryOf(owner: ObjectValue, key: string, at: ProgramPoint): Value {
  const entry = owner.entries.get(key);
  if (!entry) return owner.open ? unknownUnder(owner.open, key, at) : primitive(at, undefined);
  const { value } = entry.slot;
  return entry.optional
    ? mapChoice(value, (one) => (one.kind === 'primitive' && one.absent ? primitive(at, undefined) : one))
    : value;
}

function element({ items, collection }: ArrayValue, key: string, at: ProgramPoint): Value {
  if (key === (collection ? 'size' : 'length')) return isExact(items) ? primitive(at, items.length) : unknown(at);
  if (collection || !/^(?:0|[1-9]\d*)$/.test(key)) return unknown(at);
  const index = Number(key);
  for (const [position, item] of items.entries()) {
    // `const [first] = calls` is an item like any other of a marked list.
    if (item.when.length > 0) return items.length === 1 && isMarked(item) ? item.slot.value : unknown(at);
    if (position === index) return item.slot.value;
  }
  return primitive(at, undefined);
}

function isMarked({ slot, when }: Item): boolean {
  const value = hasKind(when, 'repeated') ? slot.value : undefined;
  return value?.kind === 'unknown' && value.origin?.key === ITEM;
}

/** Reads `owner[key]`. With an unknown key, the owner is a lookup table and each row is a candidate. */
export function computedMember(owner: Value, keyNode: Node, at: ProgramPoint): Value {
  return mapChoice(evaluate(keyNode, at.frame), (key) => {
    const name = keyOf(key);
    if (name !== undefined) return memberOf(owner, name, at);
    return mapChoice(owner, (single) => {
      const table = stateAt(single, at);
      if (table.kind === 'object' && !table.collection) return lookUp(table, keyNode, at);
      // `calls[index]` is an item of a marked list.
      return table.kind === 'unknown' && table.selectedFrom ? unknownUnder(table, ITEM, at) : unknownFrom(table, at);
    });
  });
}

export function lookUp(table: ObjectValue, keyNode: Node, at: ProgramPoint): Value {
  if (table.entries.size >= LIMITS.candidates) return unknown(at);
  const test = at.frame.at(unwrap(keyNode));
  const subject = at.frame.once('lookup', subjectOf(test), () => ({}));
  const rows = [...table.entries.keys()].map((key): Branch => ({
    value: entryOf(table, key, at),
    when: [{ kind: 'test', subject, branch: key, test, isLookup: true }],
  }));
  // Types usually rule out a miss, so it is possible but never a fault.
  const miss = { kind: 'test', subject, branch: false, test, isLookup: true } as const;
  rows.push({ value: table.open ?? primitive(at, undefined), when: [miss, guard('stale')] });
  return choiceOf(at, rows);
}

export function argument(args: readonly Slot[], index: number, at: ProgramPoint): Value {
  const slot = args[index];
  if (slot) return slot.value;
  const last = args.at(-1);
  return last?.node.type === 'SpreadElement' ? last.value : primitive(at, undefined);
}
