// Much of what a program computes matters little here: its conditions, and the data that it works on. A glance takes
// such a value if it is near at hand, and gives up before it would mean following the whole program.

const SMALL_BUDGET = 600;

/** Thrown, so that nothing half-known is remembered in place of what a full evaluation would find. */
const TOO_FAR = new Error('The value is too far away for a glance.');

/** What is left for the present glance. */
let steps = Infinity;

/** The result of `look`, or nothing if that takes many steps or a call into another file. */
export function withSmallBudget<T>(look: () => T): T | undefined {
  const isOutermost = steps === Infinity;
  if (isOutermost) steps = SMALL_BUDGET;
  try {
    return look();
  } catch (error) {
    if (error !== TOO_FAR) throw error;
    return undefined;
  } finally {
    if (isOutermost) steps = Infinity;
  }
}

/** Runs something that must not be broken off, also during a glance. */
export function withFullBudget<T>(compute: () => T): T {
  const before = steps;
  steps = Infinity;
  try {
    return compute();
  } finally {
    steps = before;
  }
}

export function hasSmallBudget(): boolean {
  return steps !== Infinity;
}

export function giveUp(): never {
  throw TOO_FAR;
}

export function spendSmallStep(): void {
  if (--steps < 0) giveUp();
}
