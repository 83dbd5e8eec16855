import type { TSESTree } from '@typescript-eslint/utils';
import type { Node } from '../../syntax/module.ts';
import { isFunction, staticKey } from '../../syntax/nodes.ts';
import type { Frame } from '../frame.ts';
import { LIMITS } from '../limits.ts';
import { GLOBALS, pathOf } from '../values/externals.ts';
import { ALWAYS, guard } from '../values/guard.ts';
import { gap, itemsOf } from '../values/lists.ts';
import { Entries } from '../values/objects.ts';
import {
  primitive,
  Slot,
  slotOf,
  tooLarge,
  unknown,
  type ArrayValue,
  type Item,
  type ObjectValue,
  type Value,
} from '../values/value.ts';
import { invoke } from './calls.ts';
import { deferred, evaluate } from './expressions.ts';
import { keyOf } from './members.ts';

export function objectLiteral(node: TSESTree.ObjectExpression, frame: Frame): ObjectValue {
  const { module } = frame;
  const entries = new Entries();
  for (const property of node.properties) {
    if (property.type === 'SpreadElement') {
      entries.spread(evaluate(property.argument, frame), frame.at(property));
      continue;
    }
    const key = staticKey(property) ?? keyOf(evaluate(property.key, frame));
    if (key === undefined && isSymbol(evaluate(property.key, frame))) continue;
    const setsPrototype = key === '__proto__' && !property.computed && !property.shorthand;
    if (key === undefined || setsPrototype) {
      const place = frame.at(property.key);
      const name = setsPrototype ? unknown(place) : evaluate(property.key, frame);
      const entry = {
        key: place,
        name,
        slot: setsPrototype ? slotOf(name) : deferred(property.value, frame),
        when: ALWAYS,
      };
      entries.writeComputed(entry, unknown(place, 'it has a key that is computed at run time'), () => guard('default'));
    } else if (property.kind !== 'set') {
      const slot = property.kind === 'get' ? getter(property.value, node, frame) : deferred(property.value, frame);
      const name = staticKey(property) === undefined ? evaluate(property.key, frame) : undefined;
      entries.write(key, { key: { node: property.key, module }, name, slot }, ALWAYS, slot);
    }
  }
  return { kind: 'object', node, module, frame, entries: entries.map, open: entries.open };
}

/** No string key can be a symbol, and JSON leaves such entries out. */
function isSymbol(key: Value): boolean {
  return key.kind === 'external' && key.source === GLOBALS && /^Symbol\b/.test(pathOf(key));
}

function getter(node: Node, owner: Node, frame: Frame): Slot {
  const here = frame.at(node);
  return new Slot(here, () => {
    if (!isFunction(node)) return unknown(here);
    return invoke({ kind: 'function', node, module: frame.module, closure: frame }, here, [], deferred(owner, frame));
  });
}

/** The items of an array literal or of an argument list. */
export function spreadOut(elements: readonly (Node | null)[], owner: Node, frame: Frame): Item[] {
  if (elements.length > LIMITS.items) return [gap(tooLarge(frame.at(owner)))];
  const items: Item[] = [];
  for (const element of elements) {
    if (element?.type === 'SpreadElement') {
      const via = frame.at(element);
      const spread = itemsOf(evaluate(element.argument, frame), via);
      if (items.length + spread.length > LIMITS.items) items.push(gap(tooLarge(via), via));
      else for (const item of spread) items.push(item);
    } else {
      const slot = element ? deferred(element, frame) : slotOf(primitive(frame.at(owner), undefined));
      items.push({ slot, when: ALWAYS });
    }
  }
  return items;
}

export function arrayLiteral(node: TSESTree.ArrayExpression, frame: Frame): ArrayValue {
  return { kind: 'array', node, module: frame.module, frame, items: spreadOut(node.elements, node, frame) };
}
