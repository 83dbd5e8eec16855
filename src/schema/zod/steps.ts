import type { ExternalValue, Value } from '../../evaluate/value.ts';
import type { Cause } from './keywords.ts';
import type { Version } from './types.ts';

/** zod's entry points, and the major version that each one is. The bare name is whatever is installed. */
const ENTRY_POINTS = new Map<string, Version | undefined>([
  ['zod', undefined],
  ['zod/v3', 3],
  ['zod/v4', 4],
  ['zod/v4/core', 4],
  ['zod/mini', 4],
  ['zod/v4-mini', 4],
  ['zod/v4/mini', 4],
]);

export function isZodSource(specifier: string): boolean {
  return ENTRY_POINTS.has(specifier);
}

export function isZodStep(value: Value): value is ExternalValue {
  return value.kind === 'external' && ENTRY_POINTS.has(value.source);
}

const packageSteps = new WeakMap<ExternalValue, ExternalValue>();

/** The import that a chain starts at. */
function packageStepOf(step: ExternalValue): ExternalValue {
  const passed: ExternalValue[] = [];
  let first = step;
  while (first.parent) {
    passed.push(first);
    first = packageSteps.get(first) ?? first.parent;
  }
  for (const one of passed) packageSteps.set(one, first);
  return first;
}

export function versionOf(step: ExternalValue): Version | undefined {
  const fixed = ENTRY_POINTS.get(step.source);
  if (fixed) return fixed;
  const installed = step.frame.evaluation.project.majorVersion('zod', packageStepOf(step).module);
  return installed === 3 || installed === 4 ? installed : undefined;
}

/** Whether a step is the `z` of `z.string()`, however it was imported. */
function isNamespace({ parent, key }: ExternalValue): boolean {
  return !parent || ((key === 'z' || key === 'default') && isNamespace(parent));
}

/** The name of the zod function that a value is a call of: `string`, `iso.date`. Nothing for a method. */
export function functionNameOf(value: Value): string | undefined {
  const callee = isZodStep(value) && value.args ? value.parent : undefined;
  const owner = callee?.parent;
  if (callee?.key === undefined || !owner) return undefined;
  if (isNamespace(owner)) return callee.key;
  const isGroup = owner.key === 'coerce' || owner.key === 'iso' || owner.key === 'core';
  if (!isGroup || !owner.parent || !isNamespace(owner.parent)) return undefined;
  return owner.key === 'core' ? callee.key : `${owner.key}.${callee.key}`;
}

export function causeOf(step: ExternalValue, functionName = functionNameOf(step)): Cause {
  const method = step.args ? `.${step.parent?.key ?? ''}()` : `.${step.key ?? ''}`;
  const made = step.made ?? { library: 'zod', call: functionName === undefined ? method : `z.${functionName}()` };
  return { node: step.node, module: step.module, made };
}
