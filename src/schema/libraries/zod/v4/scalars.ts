import { numberOf, unknown, type Entry, type Value } from '../../../../evaluate/index.ts';
import { primitivesOf } from '../../arguments.ts';
import { entryOf, keywordOf, opened, schemaOf, unknownEntry, type Keywords } from '../../builders.ts';
import { boundOf, narrower, patternOf } from '../checks.ts';
import { NUMBER_FORMATS, STRING_FORMATS } from '../formats.ts';
import { checksOf, type Check, type TypeOfKind, type ZodType } from '../types.ts';
import type { Zod4Options } from './options.ts';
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

const TEXT_FORMATS = new Map([
  ['regex', ''],
  ['startsWith', 'starts_with'],
  ['endsWith', 'ends_with'],
  ['includes', 'includes'],
]);

/** Whether a date and time may lack its zone or its seconds, which the format `date-time` does not allow. */
function isLax({ name, options }: Check): boolean {
  if (!options || (name !== 'datetime' && name !== 'time')) return false;
  const local = keywordOf(options.value, 'local');
  const precision = keywordOf(options.value, 'precision');
  return (local?.kind === 'primitive' && Boolean(local.value)) || numberOf(precision) === -1;
}

export function stringSchema(type: ZodType): Value {
  const checks = checksOf(type);
  const patterns: Entry[] = [];
  let format: Entry | undefined;
  let contentEncoding: Entry | undefined;
  for (const check of checks) {
    const { name, cause } = check;
    const builtIn = STRING_FORMATS.get(name);
    const formatName = TEXT_FORMATS.get(name) ?? builtIn?.format;
    if (formatName === undefined) continue;
    format = formatName === '' ? undefined : entryOf(cause, formatName);
    if (name === 'base64' || name === 'base64url') contentEncoding = entryOf(cause, name);
    if (typeof builtIn?.pattern === 'string') patterns.push(entryOf(cause, builtIn.pattern));
    else if (builtIn?.pattern !== false) patterns.push(patternOf(check));
  }
  const { lower, upper } = boundsOf(checks);
  const schema = schemaOf(type.cause, {
    type: 'string',
    minLength: lower,
    maxLength: upper,
    format: checks.some(isLax) ? undefined : format,
    contentEncoding,
    pattern: patterns.length > 1 ? undefined : patterns[0],
  });
  // Several patterns go into an `allOf`.
  return patterns.length > 1 ? opened(schema) : schema;
}

const LOWER = { check: 'gt', pick: Math.max, inclusive: 'minimum', exclusive: 'exclusiveMinimum' };
const UPPER = { check: 'lt', pick: Math.min, inclusive: 'maximum', exclusive: 'exclusiveMaximum' };

/** The narrower of the inclusive and the exclusive bound on one side. */
function boundOn(side: typeof LOWER, inclusive: Entry | undefined, checks: readonly Check[]): Keywords {
  let exclusive: Entry | undefined;
  for (const check of checks) if (check.name === side.check) exclusive = narrower(side.pick, exclusive, boundOf(check));
  const isExclusive = exclusive && (!inclusive || narrower(side.pick, exclusive, inclusive) === exclusive);
  return isExclusive ? { [side.exclusive]: exclusive } : { [side.inclusive]: inclusive };
}

export function numberSchema(type: ZodType): Value {
  const checks = checksOf(type);
  const { lower, upper } = boundsOf(checks);
  const integer = checks.find(({ name }) => NUMBER_FORMATS.get(name)?.isInteger);
  const [divisor, ...others] = checks.filter(({ name }) => name === 'multipleOf');
  if (divisor && (numberOf(divisor.argument?.value) ?? 1) <= 0) return unknown(divisor.cause);
  const schema = schemaOf(type.cause, {
    type: integer ? entryOf(integer.cause, 'integer') : 'number',
    ...boundOn(LOWER, lower, checks),
    ...boundOn(UPPER, upper, checks),
    multipleOf: divisor && boundOf(divisor),
  });
  return others.length > 0 ? opened(schema) : schema;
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
  const isConstant = kind === 'literal' && known.length === 1;
  return schemaOf(cause, isConstant ? { type, const: values.items[0]?.slot } : { type, enum: values });
}
