import type { ProgramPoint } from '../frame.ts';

/**
 * A condition under which a candidate, an item or a write holds.
 *
 * - `test`: one branch of a condition in the source.
 * - `default`: the right side of `??` or `||`, a parameter's default, a key before an unknown spread.
 * - `intact`: unknown code has received the value, and is assumed to have left it alone.
 * - `maybe`: holds on some path that has no name.
 * - `repeated`: happens any number of times, also never.
 * - `shared`: the value also serves paths that are of no concern, so what a further test selects may be for those.
 * - `stale`: may have been overwritten or deleted, so it is possible but never a fault.
 */
export interface Guard {
  readonly kind: 'test' | 'default' | 'intact' | 'maybe' | 'repeated' | 'shared' | 'stale';
  /** Equal for two guards on the same condition. */
  readonly subject: unknown;
  readonly branch: string | boolean;
  /** The condition's expression. */
  readonly test?: ProgramPoint | undefined;
  /** The condition is the unknown key of a table, and the branch one of its rows or the miss. */
  readonly isLookup?: boolean;
}

export const ALWAYS: readonly Guard[] = [];

/** A guard that shares its condition with no other, unless it is given a subject. */
export function guard(kind: Guard['kind'], subject: unknown = {}, test?: ProgramPoint): Guard {
  return { kind, subject, branch: true, test };
}

export function conjoin(first: readonly Guard[], second: readonly Guard[]): readonly Guard[] {
  if (first.length === 0) return second;
  let all: Guard[] | undefined;
  for (const one of second) if (!holds(first, one)) (all ??= first.slice()).push(one);
  return all ?? first;
}

/** The conditions of something that is reached under `inner` from what holds under `outer`. */
export function within(outer: readonly Guard[], inner: readonly Guard[]): readonly Guard[] {
  if (outer.length === 0) return inner;
  const all = conjoin(outer, inner);
  const isAside = hasKind(outer, 'shared') && inner.some((one) => one.kind === 'test' && !holds(outer, one));
  return isAside ? [...all, guard('stale')] : all;
}

export function holds(guards: readonly Guard[], wanted: Guard): boolean {
  for (const { subject, branch } of guards) if (subject === wanted.subject && branch === wanted.branch) return true;
  return false;
}

export function hasKind(guards: readonly Guard[], kind: Guard['kind']): boolean {
  for (const one of guards) if (one.kind === kind) return true;
  return false;
}

/** Whether no path satisfies both. */
export function contradict(first: readonly Guard[], second: readonly Guard[]): boolean {
  for (const a of first) for (const b of second) if (a.subject === b.subject && a.branch !== b.branch) return true;
  return false;
}

/** Whether two values are certain to be on one path: one's conditions are all among the other's. */
export function coOccur(first: readonly Guard[], second: readonly Guard[]): boolean {
  const covers = (all: readonly Guard[], some: readonly Guard[]): boolean =>
    some.every((one) => one.kind === 'intact' || holds(all, one));
  if (hasKind(first, 'stale') || hasKind(second, 'stale') || contradict(first, second)) return false;
  return covers(first, second) || covers(second, first);
}

/** What holds where `guards` do not, as far as one guard can say it. */
export function otherwise(guards: readonly Guard[]): readonly Guard[] {
  const [only] = guards;
  const isBinary = guards.length === 1 && only?.kind === 'test' && typeof only.branch === 'boolean';
  return isBinary ? [{ ...only, branch: !only.branch }] : ALWAYS;
}
