import { isOpaque, numberOf, unknown, type Entry, type Value } from '../../../../evaluate/index.ts';
import { boundOf, INERT, narrower, patternOf, unknownEntry } from '../checks.ts';
import { NUMBER_FORMATS, STRING_FORMATS } from '../formats.ts';
import { entryOf, keywordOf, listOf, primitivesOf, schemaOf, type Cause, type Keywords } from '../keywords.ts';
import { checksOf, type Check, type TypeOfKind, type ZodType } from '../types.ts';
import { isLegacy, type Zod4Options } from './options.ts';
import { cannotRepresent } from './refusals.ts';

/** The narrowest inclusive bounds of a number, a string or a list. */
export function boundsOf(checks: readonly Check[]): { lower: Entry | undefined; upper: Entry | undefined } {
  let lower: Entry | undefined;
  let upper: Entry | undefined;
  for (const check of checks) {
    const { name, cause } = check;
    const range = NUMBER_FORMATS.get(name);
    if (range) {
      lower = narrower(Math.max, lower, entryOf(cause, range.minimum));
      upper = narrower(Math.min, upper, entryOf(cause, range.maximum));
    }
    if (name === 'min' || name === 'length') lower = narrower(Math.max, lower, boundOf(check));
    if (name === 'max' || name === 'length') upper = narrower(Math.min, upper, boundOf(check));
  }
  return { lower, upper };
}

function escape(text: string): string {
  return text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
}

const TEXT_CHECKS = new Map<string, { format: string; write: (text: string) => string }>([
  ['regex', { format: '', write: (text) => text }],
  ['startsWith', { format: 'starts_with', write: (text) => `^${escape(text)}.*` }],
  ['endsWith', { format: 'ends_with', write: (text) => `.*${escape(text)}$` }],
  ['includes', { format: 'includes', write: escape }],
]);

/** Whether a date and time may lack its zone or its seconds, which the format `date-time` does not allow. */
function isLax({ name, options }: Check): boolean {
  if (!options || (name !== 'datetime' && name !== 'time')) return false;
  const local = keywordOf(options.value, 'local');
  const precision = keywordOf(options.value, 'precision');
  return (local?.kind === 'primitive' && Boolean(local.value)) || numberOf(precision) === -1;
}

function hasOption({ options }: Check, name: string): boolean {
  return options !== undefined && (isOpaque(options.value) || keywordOf(options.value, name) !== undefined);
}

export function stringSchema(type: ZodType, { target }: Zod4Options): Value {
  const checks = checksOf(type);
  const patterns: Entry[] = [];
  const formatsMet = new Set<string>();
  let format: Entry | undefined;
  let contentEncoding: Entry | undefined;
  for (const check of checks) {
    const { name, cause } = check;
    const text = TEXT_CHECKS.get(name);
    const builtIn = STRING_FORMATS.get(name);
    const formatName = (text ?? builtIn)?.format;
    if (formatName === undefined) {
      if (name === 'ip' || name === 'cidr') return unknown(cause, 'zod 4 has no such check');
      continue;
    }
    format = formatName === '' ? undefined : entryOf(cause, formatName);
    if (name === 'base64' || name === 'base64url') contentEncoding = entryOf(cause, name);
    // These make an expression on each call. The other formats share one, which is listed once.
    const isOwnPattern = text !== undefined || name === 'datetime' || name === 'time';
    if (!isOwnPattern && formatsMet.has(name)) continue;
    formatsMet.add(name);
    if (text) patterns.push(hasOption(check, 'position') ? unknownEntry(cause) : patternOf(check, text.write));
    else if (typeof builtIn?.pattern === 'string') patterns.push(entryOf(cause, builtIn.pattern));
    else if (builtIn?.pattern) patterns.push(unknownEntry(cause));
  }
  const { lower, upper } = boundsOf(checks);
  const last = checks.findLast(({ name }) => name !== INERT)?.cause ?? type.cause;
  const memberType = target === 'draft-2020-12' ? undefined : 'string';
  const members = patterns.length > 1 && patterns.map((pattern) => schemaOf(last, { type: memberType, pattern }));
  return schemaOf(type.cause, {
    type: 'string',
    minLength: lower,
    maxLength: upper,
    format: checks.some(isLax) ? undefined : format,
    contentEncoding,
    ...(members ? { allOf: entryOf(last, listOf(last, members)) } : { pattern: patterns[0] }),
  });
}

const LOWER = { check: 'gt', pick: Math.max, inclusive: 'minimum', exclusive: 'exclusiveMinimum' };
const UPPER = { check: 'lt', pick: Math.min, inclusive: 'maximum', exclusive: 'exclusiveMaximum' };

/** The narrower of the inclusive and the exclusive bound on one side. */
function sideOf(side: typeof LOWER, inclusive: Entry | undefined, checks: readonly Check[], isFlag: boolean): Keywords {
  let exclusive: Entry | undefined;
  let cause: Cause | undefined;
  for (const check of checks.filter(({ name }) => name === side.check)) {
    const bound = boundOf(check);
    exclusive = narrower(side.pick, exclusive, bound);
    if (exclusive === bound) cause = check.cause;
  }
  if (!exclusive || !cause || (inclusive && narrower(side.pick, exclusive, inclusive) !== exclusive)) {
    return { [side.inclusive]: inclusive };
  }
  return isFlag
    ? { [side.inclusive]: exclusive, [side.exclusive]: entryOf(cause, true) }
    : { [side.exclusive]: exclusive };
}

export function numberSchema(type: ZodType, options: Zod4Options): Value {
  const checks = checksOf(type);
  const { lower, upper } = boundsOf(checks);
  const integer = checks.find(({ name }) => NUMBER_FORMATS.get(name)?.isInteger);

  const divisors = new Map<unknown, { cause: Cause; multipleOf: Entry }>();
  for (const { cause, argument } of checks.filter(({ name }) => name === 'multipleOf')) {
    const divisor = numberOf(argument?.value);
    if (divisor === 0 && options.unrepresentable === 'throw') return cannotRepresent('zeroDivisor', cause, options);
    const key = divisor === undefined ? cause : Math.abs(divisor);
    const multipleOf = typeof key === 'number' ? entryOf(cause, key) : unknownEntry(cause);
    if (divisor !== 0 && !divisors.has(key)) divisors.set(key, { cause, multipleOf });
  }
  const [first, ...others] = divisors.values();
  const members = others.map(({ cause, multipleOf }) => schemaOf(cause, { multipleOf }));

  return schemaOf(type.cause, {
    type: integer ? entryOf(integer.cause, 'integer') : 'number',
    ...sideOf(LOWER, lower, checks, isLegacy(options)),
    ...sideOf(UPPER, upper, checks, isLegacy(options)),
    multipleOf: first?.multipleOf,
    allOf: others[0] && entryOf(others[0].cause, listOf(others[0].cause, members)),
  });
}

/** A literal or an enum. */
export function valuesSchema({ kind, cause, values }: TypeOfKind<'enum'>, options: Zod4Options): Value {
  const known = primitivesOf(values.items);
  if (!known) {
    if (kind === 'literal') return unknown(cause);
    return schemaOf(cause, { type: kind === 'enum' ? 'string' : unknownEntry(cause), enum: values });
  }
  if (known.length === 0) return schemaOf(cause, { not: schemaOf(cause) });

  const types = new Set(known.map((value) => (value === null ? 'null' : typeof value)));
  for (const what of ['undefined', 'bigint'] as const) {
    if (!types.has(what)) continue;
    return options.unrepresentable === 'throw' ? cannotRepresent(what, cause, options) : unknown(cause);
  }
  const type = types.size === 1 ? [...types][0] : undefined;
  const isConstant = kind === 'literal' && known.length === 1 && !isLegacy(options);
  return schemaOf(cause, isConstant ? { type, const: values.items[0]?.slot } : { type, enum: values });
}
