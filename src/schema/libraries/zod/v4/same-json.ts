import { descend, isExact, type Value } from '../../../../evaluate/index.ts';
import { keywordOf } from '../../builders.ts';

/** Whether two values have the same JSON text. Undefined if that depends on an unknown part. */
export function isSameJson(first: Value | undefined, second: Value | undefined): boolean | undefined {
  if (first === second) return true;
  if (!first || !second) return false;
  if (first.kind === 'primitive' && second.kind === 'primitive') return first.value === second.value;
  if (first.kind === 'array' && second.kind === 'array') {
    if (!isExact(first.items) || !isExact(second.items)) return undefined;
    if (first.items.length !== second.items.length) return false;
    return allSame(first.items.map(({ slot }, index) => [slot.value, second.items[index]?.slot.value]));
  }
  if (first.kind === 'object' && second.kind === 'object') {
    if (first.open || second.open) return undefined;
    const keys = new Set([...first.entries.keys(), ...second.entries.keys()]);
    return allSame(Array.from(keys, (key) => [keywordOf(first, key), keywordOf(second, key)]));
  }
  if (
    first.generatedBy &&
    first.generatedBy === second.generatedBy &&
    first.kind === 'unknown' &&
    second.kind === 'unknown'
  ) {
    return true;
  }
  const isData = ({ kind }: Value): boolean => kind === 'primitive' || kind === 'array' || kind === 'object';
  return isData(first) && isData(second) ? false : undefined;
}

function allSame(pairs: readonly (readonly [Value | undefined, Value | undefined])[]): boolean | undefined {
  let verdict: boolean | undefined = true;
  for (const [first, second] of pairs) {
    const isSame = descend(() => isSameJson(first, second));
    if (isSame === false) return false;
    verdict &&= isSame;
  }
  return verdict;
}
