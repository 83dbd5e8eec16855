// The global functions that limits and budgets are computed with: `Math.floor(MAX / 2)`, `Number(env.MAX ?? 4096)`.
import type { ProgramPoint } from '../frame.ts';
import { candidatesOf, mapChoice } from '../values/choice.ts';
import { numberOf, primitive, unknown, type SingleValue, type Slot, type Value } from '../values/value.ts';

const PARSERS = new Map<string, (text: string) => number>([
  ['Number', Number],
  ['parseFloat', Number.parseFloat],
  ['parseInt', (text) => Number.parseInt(text, 10)],
]);

const ROUNDERS = new Map([
  ['Math.floor', Math.floor],
  ['Math.ceil', Math.ceil],
  ['Math.round', Math.round],
]);

/** Nothing for another function, or where no candidate of some argument is known. */
export function numberFunction(name: string, args: readonly Slot[], at: ProgramPoint): Value | undefined {
  const parse = PARSERS.get(name.replace(/^Number\./, ''));
  const round = ROUNDERS.get(name);
  if (at.node.type !== 'CallExpression' || !(parse ?? round ?? /^Math\.(?:min|max)$/.test(name))) return undefined;
  const [first, ...others] = args.map(({ value }) => value);
  const isKnown = (value: Value): boolean => candidatesOf(value).some((one) => one.value.kind === 'primitive');
  if (!first || ![first, ...others].every(isKnown)) return undefined;
  if (parse) {
    if (others.some((radix) => numberOf(radix) !== 10)) return undefined;
    return mapChoice(first, (one) => {
      const isPlain = one.kind === 'primitive' && /^-?\d+(?:\.\d+)?$/.test(String(one.value));
      // The number keeps the place of its text, which is what a user would edit.
      return isPlain ? primitive(one, parse(String(one.value))) : unknown(at);
    });
  }
  const numeric = (value: Value, then: (number: number, one: SingleValue) => Value): Value =>
    mapChoice(value, (one) => {
      const number = numberOf(one);
      return number === undefined || Number.isNaN(number) ? unknown(at) : then(number, one);
    });
  if (round) return numeric(first, (number) => primitive(at, round(number)));
  return others.reduce(
    (best, next) =>
      numeric(best, (a, left) => numeric(next, (b, right) => (a < b === (name === 'Math.min') ? left : right))),
    numeric(first, (_, one) => one),
  );
}
