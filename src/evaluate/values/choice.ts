import type { Place } from '../../syntax/module.ts';
import { LIMITS } from '../limits.ts';
import { ALWAYS, conjoin, guard, type Guard } from './guard.ts';
import { tooLarge, unknown, type Candidate, type SingleValue, type Value } from './value.ts';

export interface Branch {
  readonly value: Value;
  readonly when: readonly Guard[];
}

export function candidatesOf(value: Value): readonly Candidate[] {
  return value.kind === 'choice' ? value.candidates : [{ value, when: ALWAYS }];
}

/** The candidates, for putting side by side: the one that holds where no other does needs a condition there. */
export function alternativesOf(value: Value): readonly Candidate[] {
  if (value.kind !== 'choice') return candidatesOf(value);
  return value.candidates.map((one) => (one.when.length > 0 ? one : { ...one, when: [guard('maybe')] }));
}

/** Joins branches that together cover every path. */
export function choiceOf(place: Place, branches: readonly Branch[]): Value {
  const candidates: Candidate[] = [];
  for (const branch of branches) {
    for (const { value, when } of candidatesOf(branch.value)) {
      if (!takesOtherBranch(branch.when, when)) candidates.push({ value, when: conjoin(branch.when, when) });
    }
    if (candidates.length > LIMITS.candidates) return tooLarge(place);
  }
  const [first] = candidates;
  if (!first) return unknown(place);
  if (candidates.every(({ value }) => value === first.value)) return first.value;
  return { kind: 'choice', node: place.node, module: place.module, candidates };
}

/** Whether one and the same test would have to go both ways. Equal text alone is not proof enough to drop a value. */
export function takesOtherBranch(first: readonly Guard[], second: readonly Guard[]): boolean {
  for (const a of first) for (const b of second) if (isSameTest(a, b) && a.branch !== b.branch) return true;
  return false;
}

export function isSameTest(a: Guard, b: Guard): boolean {
  return a.subject === b.subject && a.test?.node === b.test?.node;
}

/** Applies an operation to each candidate. It may return nothing for a candidate on which it would throw. */
export function mapChoice(value: Value, operation: (single: SingleValue) => Value | undefined): Value {
  if (value.kind !== 'choice') return operation(value) ?? unknown(value);
  const branches: Branch[] = [];
  for (const { value: single, when } of value.candidates) {
    const result = operation(single);
    if (result) branches.push({ value: result, when });
  }
  return choiceOf(value, branches);
}
