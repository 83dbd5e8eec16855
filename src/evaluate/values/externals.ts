import { withFullBudget } from '../budget.ts';
import type { ProgramPoint } from '../frame.ts';
import type { ExternalValue, Slot, Value } from './value.ts';

export const GLOBALS = 'globalThis';

export function externalRoot(source: string, { node, module, frame }: ProgramPoint): ExternalValue {
  return { kind: 'external', node, module, frame, source };
}

/** Extends a chain by a key or a call. */
export function externalStep(
  parent: ExternalValue,
  step: { readonly key: string } | { readonly args: readonly Slot[] },
  { node, module, frame }: ProgramPoint,
): Value {
  if ('key' in step && step.key === 'default' && !parent.parent) return parent;
  const value: ExternalValue = { kind: 'external', node, module, frame, source: parent.source, parent, ...step };
  if (parent.source === GLOBALS) return value;
  return withFullBudget(() => frame.evaluation.libraries.resultOf(value)) ?? value;
}

const LONGEST_PATH = 12;

/** The end of a chain as text, with `()` for each call: `Client().items.create`. */
export function pathOf(value: ExternalValue): string {
  let path = '';
  let step = value;
  for (let count = 0; step.parent && count < LONGEST_PATH; count += 1, step = step.parent) {
    path = (step.key === undefined ? '()' : `.${step.key}`) + path;
  }
  return path.startsWith('.') ? path.slice(1) : path;
}
