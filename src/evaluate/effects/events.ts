// The uses that may change a value, as events in the runs of the functions and loops around them.
import type { Node } from '../../syntax/module.ts';
import { contains } from '../../syntax/nodes.ts';
import type { Frame, ProgramPoint } from '../frame.ts';
import { framesAt } from '../interpret/contexts.ts';
import { ALWAYS, guard, type Guard } from '../values/guard.ts';
import type { Change } from './mutations.ts';
import type { Event } from './timeline.ts';
import type { Use } from './uses.ts';

export function mayChange(use: Use): boolean {
  return use.kind === 'write' || (use.kind === 'escape' && use.cleanUp?.isInPlace !== false);
}

/** Whether the value is on its way out of a call, whose result gets this use with more precision. */
export function isAppliedByCaller({ returnedBy }: Use, frame: Frame): boolean {
  for (let inner = frame; returnedBy && inner.caller; inner = inner.caller.frame) {
    if (inner.scope === returnedBy) return true;
  }
  return false;
}

export function changesOf(
  use: Use,
  all: readonly Use[],
  source: ProgramPoint,
): (Change & { when: readonly Guard[] })[] {
  const isEscape = use.kind === 'escape';
  let anchor = source.frame;
  // What one round puts into an outer holder, any other round may change.
  while (use.keptIn && anchor.parent && !contains(anchor.scope, use.keptIn)) anchor = anchor.parent;
  const isLoose = use.loose === true || anchor !== source.frame;
  const frames = framesAt(use, { anchor, via: use.via ?? [], folded: isLoose || isEscape });
  const isUnsure = isLoose || isGuardedByValue(use, all);
  return frames.map((frame) => ({
    point: frame.at(use.node),
    isEscape,
    rewrite: use.kind === 'escape' ? use.cleanUp : undefined,
    isUnsure,
    when: isUnsure ? [guard('maybe')] : ALWAYS,
  }));
}

/** Whether a write stands under a test of the value itself, as in `if (!list.some(…)) list.push(…)`. */
export function isGuardedByValue({ node, module }: Use, all: readonly Use[]): boolean {
  for (let outer: Node | undefined = node.parent; outer; outer = outer.parent) {
    if (outer.type !== 'IfStatement') continue;
    const { test } = outer;
    if (all.some((use) => use.module === module && contains(test, use.node))) return true;
  }
  return false;
}

/** Equal for two readers who see the same events under the same conditions. */
export function signatureOf(applied: readonly Event<Change>[], all: readonly Event<Change>[]): string {
  if (applied.every((event, index) => event === all[index])) return String(applied.length);
  let index = 0;
  const marks = applied.map(({ point, when }) => {
    while (all[index]?.point !== point) index += 1;
    return `${index}:${when.map((one) => all[index]?.when.indexOf(one)).join()}`;
  });
  return marks.join(';');
}
