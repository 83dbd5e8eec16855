import {
  ALWAYS,
  gap,
  guard,
  primitive,
  slotOf,
  type Guard,
  type Item,
  type ObjectValue,
  type Value,
} from '../../evaluate/index.ts';
import { listOrAbsent, type Cause } from './builders.ts';

/** Yes, no, or not known. */
export type Verdict = boolean | undefined;

export function some(verdicts: readonly Verdict[]): Verdict {
  if (verdicts.includes(true)) return true;
  return verdicts.includes(undefined) ? undefined : false;
}

export function every(verdicts: readonly Verdict[]): Verdict {
  if (verdicts.includes(false)) return false;
  return verdicts.includes(undefined) ? undefined : true;
}

/** The verdict that all paths agree on. */
export function agreed(verdicts: readonly Verdict[]): Verdict {
  return verdicts.every((verdict) => verdict === verdicts[0]) ? verdicts[0] : undefined;
}

export interface FieldPath {
  readonly isOptional: Verdict;
  readonly when: readonly Guard[];
}

/** The `required` list of a shape, given whether a field is optional on each path. */
export function requiredOf(
  cause: Cause,
  shape: ObjectValue,
  pathsOf: (field: Value, name: string) => readonly FieldPath[],
): Value {
  const items: Item[] = [];
  for (const [name, { key, slot }] of shape.entries) {
    const when = whenRequired(pathsOf(slot.value, name));
    if (when) items.push({ slot: slotOf(primitive(key, name, cause.generatedBy)), when });
  }
  if (shape.open) items.push(gap(shape.open));
  return listOrAbsent(cause, items);
}

function whenRequired(paths: readonly FieldPath[]): readonly Guard[] | undefined {
  const isOptional = agreed(paths.map((path) => path.isOptional));
  if (isOptional !== undefined) return isOptional ? undefined : ALWAYS;
  const [only, ...others] = paths.filter((path) => path.isOptional !== true);
  const isNamed = only?.isOptional === false && only.when.length > 0 && others.length === 0;
  return isNamed ? only.when : [guard('maybe')];
}
