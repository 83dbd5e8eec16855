// What a condition looks at.
import { initialiserOf } from '../../syntax/bindings.ts';
import type { Node, Place } from '../../syntax/module.ts';
import { contains, isFunction, staticKey, unwrap } from '../../syntax/nodes.ts';
import { walk } from '../../syntax/walk.ts';
import { getOrCreate } from '../../util/maps.ts';
import type { Frame, ProgramPoint } from '../frame.ts';
import { candidatesOf } from '../values/choice.ts';
import { pathOf } from '../values/externals.ts';
import type { SingleValue, Value } from '../values/value.ts';
import { framesOfCall } from './calls.ts';
import { frameAround } from './contexts.ts';
import { evaluate } from './expressions.ts';

/** How many flags and predicates a condition is followed through. */
const DEPTH = 3;

/**
 * Whether a condition reads a value of some kind: itself, through a flag such as `const isNew = model === 'x'`, or in a
 * function of the project that it calls. `isWanted` gets each name and member that is read, with each of its candidates.
 */
export function readsValue(
  test: ProgramPoint,
  isWanted: (reader: ProgramPoint, value: SingleValue) => boolean,
  { depth = DEPTH, skips }: { readonly depth?: number; readonly skips?: (place: Place) => boolean } = {},
): boolean {
  // Flags and predicates lead to the same code by many ways.
  const depths = new Map<Frame, Map<Node, number>>();
  const reads = (point: ProgramPoint | undefined, left: number): boolean => {
    if (!point || left < 0) return false;
    const { module, frame } = point;
    const seen = getOrCreate(depths, frame, () => new Map());
    if ((seen.get(point.node) ?? -1) >= left) return false;
    seen.set(point.node, left);
    const inner = (one: ProgramPoint | undefined): boolean => reads(one, left - 1);
    let isRead = false;
    walk(point.node, module, (node) => {
      if (isRead || skips?.({ node, module })) return false;
      if (node.type === 'CallExpression') {
        isRead = left > 0 && framesOfCall(node, frame).some((callee) => inner(callee.at(callee.scope)));
      }
      if (isRead || !isReader(node)) return !node.type.startsWith('TSType');
      const reader = frame.at(node);
      const candidates = candidatesOf(evaluate(node, frame));
      const written = writtenMemberOf(reader);
      isRead =
        candidates.some(({ value }) => isWanted(reader, value)) ||
        (left > 0 &&
          (candidates.some(({ when }) => when.some((one) => inner(one.test))) ||
            inner(initialiserAt(reader)) ||
            inner(written)));
      // A known key of an object stands for its own value alone.
      return !written;
    });
    return isRead;
  };
  return reads(test, depth);
}

/** Whether two evaluations give one value. `visit` and `visit.model` are two, though both are unknown for one reason. */
export function isSameValue(a: Value, b: Value): boolean {
  if (a.kind === 'external' && b.kind === 'external') return a.source === b.source && pathOf(a) === pathOf(b);
  return a.node === b.node && (a.kind !== 'unknown' || b.kind !== 'unknown' || a.key === b.key);
}

function isReader(node: Node): boolean {
  const { parent } = node;
  if (node.type !== 'Identifier') return node.type === 'MemberExpression';
  const isKey =
    (parent?.type === 'MemberExpression' && parent.property === node && !parent.computed) ||
    (parent?.type === 'Property' && parent.key === node && !parent.shorthand && !parent.computed);
  return !isKey && !(parent && isFunction(parent) && parent.body !== node);
}

/** The expression that a variable was declared with, if a node is the name of one. */
export function initialiserAt({ node, module, frame }: ProgramPoint): ProgramPoint | undefined {
  const initialiser = initialiserOf(node, module);
  return initialiser && !isFunction(unwrap(initialiser))
    ? frameAround(initialiser.parent ?? initialiser, frame).at(initialiser)
    : undefined;
}

/** For `settings.enabled`, the expression that the one known `settings` has under that key. */
function writtenMemberOf({ node, frame }: ProgramPoint): ProgramPoint | undefined {
  const owner = node.type === 'MemberExpression' ? evaluate(node.object, frame) : undefined;
  if (owner?.kind !== 'object' || owner.history || !owner.frame) return undefined;
  const slot = owner.entries.get(staticKey(node) ?? '')?.slot;
  return slot?.module === owner.module && contains(owner.node, slot.node) ? owner.frame.at(slot.node) : undefined;
}
