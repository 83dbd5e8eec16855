import { expect } from 'vitest';
import { parsedShapeOf } from '../../../src/schema/libraries/parses.ts';
import { describeValue } from '../../helpers/evaluate.ts';

const SAMPLES = ['text', ' Text ', '', 'a', 5, true, null, [], {}];

/**
 * Holds what is said of the key `a` of an object schema against a parser, which returns undefined where it fails.
 * Returns whether it was known if the value may be `undefined`.
 */
export function expectParsedKey(schema, parse, code: string) {
  const { keys, isTransformed } = parsedShapeOf(schema);
  const { mayBeUndefined, default: fallback } = keys.get('a');
  expect(isTransformed, code).toBe(false);
  const missing = parse({});
  const results = [missing, ...SAMPLES.map((a) => parse({ a }))].filter(Boolean);
  if (fallback && missing) expect(missing.a, code).toEqual(describeValue(fallback));
  if (mayBeUndefined !== undefined) {
    expect(
      results.some(({ a }) => a === undefined),
      code,
    ).toBe(mayBeUndefined);
  }
  // A default that goes unsaid must not pass for a required key.
  if (mayBeUndefined === false && missing && !fallback) return false;
  return mayBeUndefined !== undefined;
}

/** What a parser does to a key that its schema does not name. */
export function otherKeysUnder(parse, valid) {
  const result = parse({ ...valid, other: 1 });
  if (!result) return 'refused';
  return 'other' in result ? 'kept' : 'stripped';
}
