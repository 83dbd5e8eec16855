import type { ExternalValue, Value } from '../../../evaluate/index.ts';
import type { Place } from '../../../syntax/module.ts';
import { majorVersionAt } from '../arguments.ts';
import type { Cause } from '../builders.ts';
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

export const ZOD_SOURCES: readonly string[] = [...ENTRY_POINTS.keys()];

export function isZodStep(value: Value): value is ExternalValue {
  return value.kind === 'external' && ENTRY_POINTS.has(value.source);
}

export function versionOf(step: ExternalValue): Version | undefined {
  const fixed = ENTRY_POINTS.get(step.source);
  if (fixed) return fixed;
  const installed = majorVersionAt(step, 'zod');
  return installed === 3 || installed === 4 ? installed : undefined;
}

/** The versions that a chain may be of. */
export function versionsOf(step: ExternalValue): readonly Version[] {
  const version = versionOf(step);
  return version ? [version] : [4, 3];
}

/** Whether a step is the `z` of `z.string()`, however it was imported. */
export function isNamespace({ parent, key }: ExternalValue): boolean {
  return !parent || ((key === 'z' || key === 'default') && isNamespace(parent));
}

/** The name of the zod function that a value is a call of: `string`, `iso.date`. Undefined for a method. */
export function functionNameOf(value: Value): string | undefined {
  const callee = value.kind === 'external' && value.args ? value.parent : undefined;
  const owner = callee?.parent;
  if (callee?.key === undefined || !owner || owner.args || !isZodStep(owner)) return undefined;
  if (isNamespace(owner)) return callee.key;
  const isGroup = owner.key === 'coerce' || owner.key === 'iso' || owner.key === 'core';
  if (!isGroup || !owner.parent || !isNamespace(owner.parent)) return undefined;
  return owner.key === 'core' ? callee.key : `${owner.key}.${callee.key}`;
}

/** The cause for what is not a zod call itself, such as a raw shape. */
export function causeAt({ node, module }: Place, call = 'z.object()'): Cause {
  return { node, module, generatedBy: { library: 'zod', call } };
}

export function causeOf(step: ExternalValue, functionName = functionNameOf(step)): Cause {
  const method = step.args ? `.${step.parent?.key ?? ''}()` : `.${step.key ?? ''}`;
  const generatedBy = step.generatedBy ?? {
    library: 'zod',
    call: functionName === undefined ? method : `z.${functionName}()`,
  };
  return { node: step.node, module: step.module, generatedBy };
}
