// What the libraries share in telling what a parse gives.
import {
  candidatesOf,
  isOpaque,
  isUndefined,
  type ObjectValue,
  type SingleValue,
  type Value,
} from '../../evaluate/index.ts';
import type { ParsedKey, ParsedShape, ParsedValue } from './library.ts';
import { agreed, some, type Verdict } from './required.ts';

/** The keys of a shape. `isActedOn` tells whether the whole object is refined or transformed. */
export function parsedKeysOf(
  shape: ObjectValue,
  describe: (field: SingleValue) => ParsedValue,
  isActedOn: Verdict,
): Pick<ParsedShape, 'keys' | 'isComplete'> {
  const keys = new Map<string, ParsedKey>();
  for (const [name, { key, slot }] of shape.entries) {
    const paths = candidatesOf(slot.value).map(({ value }) => value);
    if (paths.every(isUndefined)) continue;
    const parsed = commonParsedValue(paths.map((one) => (isUndefined(one) ? {} : describe(one))));
    keys.set(name, { ...parsed, key, isActedOn: some([parsed.isActedOn, isActedOn]) });
  }
  return { keys, isComplete: !shape.open };
}

/** What holds on all paths, or in all versions of a library. */
export function commonParsedValue(all: readonly ParsedValue[]): ParsedValue {
  const first = all[0]?.default;
  return {
    mayBeUndefined: agreed(all.map((one) => one.mayBeUndefined)),
    default: all.every((one) => one.default === first) ? first : undefined,
    isActedOn: agreed(all.map((one) => one.isActedOn)),
  };
}

/** What is known of a key that gets a default where it is missing. An unknown default may be `undefined`. */
export function defaulted(value: Value): ParsedValue {
  const verdicts = candidatesOf(value).map((one) => (isOpaque(one.value) ? undefined : isUndefined(one.value)));
  return { mayBeUndefined: agreed(verdicts), default: isUndefined(value) ? undefined : value };
}
