// What a CommonJS module exports, from its assignments to `module.exports` and `exports`.
import { mentionsOfExports } from '../../syntax/imports.ts';
import { jumpsOutOf } from '../../syntax/jumps.ts';
import type { Module, Node } from '../../syntax/module.ts';
import { literalText, staticKey } from '../../syntax/nodes.ts';
import type { Frame } from '../frame.ts';
import { choiceOf, type Branch } from '../values/choice.ts';
import { guard } from '../values/guard.ts';
import { Entries } from '../values/objects.ts';
import { objectOf, Slot, slotOf, unknown, type Value } from '../values/value.ts';
import { deferred } from './expressions.ts';

/** The value of `module.exports` once a file has run. */
export function commonJsExports(frame: Frame): Value {
  return frame.once('module.exports', frame, () => new Slot(frame.at(frame.scope), () => collectExports(frame))).value;
}

function collectExports(frame: Frame): Value {
  const { module } = frame;
  const mentions = mentionsOfExports(module);
  // Such as a file that has just been created.
  if (mentions.length === 0) return unknown(frame.at(module.ast), 'the imported file exports nothing');
  const exit = firstReturnIn(module);
  let whole: Value | undefined;
  let entries = new Entries();
  for (const mention of mentions) {
    const target =
      mention.parent?.type === 'MemberExpression' && mention.parent.object === mention ? mention.parent : mention;
    const { parent } = target;
    const at = frame.at(target);
    if (parent?.type === 'AssignmentExpression' && parent.left === target) {
      let slot = isAtTopLevel(parent) && parent.operator === '=' ? deferred(parent.right, frame) : slotOf(unknown(at));
      const key = staticKey(target);
      const replaces = whole !== undefined || (target === mention ? entries.map.size > 0 : entries.map.has(key ?? ''));
      // In `if (off) { module.exports = []; return; } module.exports = tools;`, the first export may stand.
      if (replaces && target.range[0] > exit) slot = orUnknown(slot);
      if (target === mention) [whole, entries] = [slot.value, new Entries()];
      else if (key === undefined) entries.blur(unknown(at), () => guard('stale'));
      else entries.map.set(key, { key: at, slot });
    } else if (target === mention && parent?.type === 'CallExpression') {
      const [, key] = parent.arguments;
      if (!key || literalText(key) !== '__esModule') entries.open = unknown(at);
    }
  }
  if (whole && entries.map.size === 0 && !entries.open) return whole;
  const merged = new Entries();
  if (whole) merged.spread(whole, frame.at(endOf(frame)));
  return objectOf(frame.at(module.ast), [...merged.map, ...entries.map], { open: merged.open ?? entries.open });
}

/** Where the first top-level statement starts that may `return`. */
function firstReturnIn(module: Module): number {
  const returns = (one: Node): boolean => [...jumpsOutOf(one, module)].some(({ type }) => type === 'ReturnStatement');
  return module.ast.body.find(returns)?.range[0] ?? Infinity;
}

function orUnknown(slot: Slot): Slot {
  const branches = (): Branch[] => [slot.value, unknown(slot)].map((value) => ({ value, when: [guard('maybe')] }));
  return new Slot(slot, () => choiceOf(slot, branches()));
}

function isAtTopLevel(node: Node): boolean {
  let outer = node;
  while (outer.parent?.type === 'AssignmentExpression') outer = outer.parent;
  return outer.parent?.type === 'ExpressionStatement' && outer.parent.parent.type === 'Program';
}

/** A node that ends after every statement of a module. */
export function endOf({ module }: Frame): Node {
  return { ...module.ast, range: [0, Infinity] };
}
