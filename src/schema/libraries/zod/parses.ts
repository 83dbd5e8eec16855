// What zod's parser gives.
import { absent, descend, LIMITS, type ExternalValue, type Value } from '../../../evaluate/index.ts';
import type { Parse, ParsedKey, ParsedShape, ParsedValue } from '../library.ts';
import { commonParsedValue, defaulted, parsedKeysOf } from '../parsed.ts';
import { typeOf } from './read.ts';
import { functionNameOf, isZodStep, versionsOf } from './steps.ts';
import { checksOf, isVague, type Check, type ObjectDefinition, type Version, type ZodType } from './types.ts';
import { sideOf } from './v4/traits.ts';

const PARSERS = new Map<string, Parse['wrapper']>([
  ...['parse', 'parseAsync', 'decode', 'decodeAsync'].map((name) => [name, undefined] as const),
  ...['safeParse', 'safeParseAsync', 'spa', 'safeDecode', 'safeDecodeAsync'].map((name) => [name, 'data'] as const),
]);

/** `Input.parse(args)`, and zod 4's `z.parse(Input, args)`. */
export function zodParseOf(step: ExternalValue): Parse | undefined {
  const { key = '', parent: receiver } = step.parent ?? {};
  if (!receiver || !PARSERS.has(key) || !isZodStep(step)) return undefined;
  const [first, second] = step.args ?? [];
  const [schema, argument] = functionNameOf(step) === undefined ? [receiver, first] : [first?.value, second];
  return schema && argument && { schema, argument, wrapper: PARSERS.get(key) };
}

export function zodShapeOf(schema: ExternalValue): ParsedShape | undefined {
  if (!isZodStep(schema)) return undefined;
  const [shape, other = shape] = versionsOf(schema).map((version) => shapeIn(typeOf(schema, version), version));
  if (!shape || !other || shape === other) return shape;
  const keys = Array.from(shape.keys, ([name, key]): [string, ParsedKey] => [
    name,
    { ...key, ...commonParsedValue([key, other.keys.get(name) ?? {}]) },
  ]);
  return {
    ...shape,
    keys: new Map(keys),
    otherKeys: shape.otherKeys === other.otherKeys ? shape.otherKeys : undefined,
  };
}

export function zodValueOf(schema: ExternalValue): ParsedValue {
  if (!isZodStep(schema)) return {};
  return commonParsedValue(versionsOf(schema).map((version) => valueIn(typeOf(schema, version), version)));
}

/** A schema, and those that it passes its input on to. `z.preprocess()` is followed past its function. */
function layersOf(outermost: ZodType): ZodType[] {
  const layers = new Set([outermost]);
  for (const type of layers) {
    if (layers.size > LIMITS.depth) break;
    if (type.kind === 'pipe') layers.add(sideOf(type, 'input'));
    else if ('inner' in type && !COLLECTIONS.has(type.kind)) layers.add(type.inner());
  }
  return [...layers];
}

const COLLECTIONS = new Set(['array', 'set', 'promise']);

/** Whether a layer makes something else of what the schema in it has parsed. */
function transforms(type: ZodType): boolean {
  if (type.kind === 'pipe') return type.from().kind !== 'transform';
  if (type.kind === 'effects') return type.effect === 'transform';
  return type.kind === 'transform' || checksOf(type).some(({ name }) => name === 'overwrite');
}

function callsUserCode(type: ZodType): boolean {
  if (type.kind === 'effects' || type.kind === 'pipe' || type.kind === 'custom') return true;
  return transforms(type) || checksOf(type).some(({ name }) => name === 'refine');
}

function shapeIn(type: ZodType, version: Version): ParsedShape | undefined {
  const layers = layersOf(type);
  const object = layers.at(-1);
  if (object?.kind !== 'object' || layers.some(({ kind }) => kind === 'catch')) return undefined;
  return {
    ...parsedKeysOf(object.shape, (field) => valueIn(object.fieldOf(field), version), layers.some(callsUserCode)),
    otherKeys: otherKeysOf(object, version),
    isTransformed: layers.some(transforms),
  };
}

function otherKeysOf({ catchall, unknownKeys }: ObjectDefinition, version: Version): ParsedShape['otherKeys'] {
  const rest = catchall?.type();
  if (rest && rest.kind !== 'never') return isVague(rest) ? undefined : 'kept';
  if (unknownKeys) return unknownKeys.allowed ? 'kept' : 'refused';
  return rest && version === 4 ? 'refused' : 'stripped';
}

function valueIn(type: ZodType, version: Version): ParsedValue {
  const layers = layersOf(type);
  const innermost = layers.at(-1) ?? type;
  const isLiteral = innermost.kind === 'literal' && innermost.values.items.length === 1;
  const isActedOn = isLiteral || layers.some(callsUserCode) || (isVague(innermost) ? undefined : false);
  const missing = whenMissing(type, version);
  if (missing === 'fails') return { isActedOn, mayBeUndefined: isDefinedIfGiven(layers) && false };
  const parsed = missing ? defaulted(missing) : {};
  const isUnsure = parsed.mayBeUndefined === false && !isDefinedIfGiven(layers);
  return { ...parsed, isActedOn, ...(isUnsure && { mayBeUndefined: undefined }) };
}

/** True if no JSON is parsed to `undefined`. A function of the user's may return anything. */
function isDefinedIfGiven(layers: readonly ZodType[]): true | undefined {
  const isPlain = (type: ZodType): boolean => {
    if (type.kind === 'catch') return defaulted(type.fallback.value).mayBeUndefined === false;
    if (type.kind === 'union') {
      return type.members.every((one) => descend(() => isDefinedIfGiven(layersOf(one.type()))));
    }
    return !isVague(type) && type.kind !== 'pipe' && !transforms(type) && !isPreprocess(type);
  };
  return layers.every(isPlain) || undefined;
}

function isPreprocess(type: ZodType): boolean {
  return type.kind === 'effects' && type.effect === 'preprocess';
}

/** What a key that is missing is parsed to. Undefined if that is not known. */
function whenMissing(type: ZodType, version: Version): Value | 'fails' | undefined {
  const inside = (inner: ZodType): ReturnType<typeof whenMissing> => descend(() => whenMissing(inner, version));
  if (transforms(type)) return undefined;
  switch (type.kind) {
    case 'optional': {
      // zod 4 applies the default in `.default(1).optional()`, and zod 3 does not.
      const layers = version === 4 ? layersOf(type.inner()) : [];
      if (layers.some(isVague)) return undefined;
      const mayFill = layers.some((one) => 'fallback' in one || one.kind === 'pipe' || one.kind === 'union');
      if (!mayFill) return absent(type.cause);
      return layers.some(({ kind }) => kind === 'catch') ? undefined : unlessFailing(inside(type.inner()), type);
    }
    case 'default':
    case 'prefault': {
      const { value } = type.fallback;
      const isParsed = version === 3 || type.kind === 'prefault';
      return !isParsed || keeps(type.inner(), value) ? value : undefined;
    }
    case 'catch':
      return inside(type.inner()) === 'fails' ? type.fallback.value : undefined;
    case 'effects':
      return isPreprocess(type) ? undefined : inside(type.inner());
    case 'nullable':
    case 'readonly':
    case 'branded':
    case 'lazy':
      return inside(type.inner());
    case 'union':
      return type.members.every((one) => inside(one.type()) === 'fails') ? 'fails' : undefined;
    case 'any':
    case 'unknown':
      return version === 3 ? absent(type.cause) : undefined;
    default:
      return NEED_A_VALUE.has(type.kind) && !('coerces' in type && type.coerces) ? 'fails' : undefined;
  }
}

const NEED_A_VALUE = new Set('string number boolean null literal enum nativeEnum object array tuple record'.split(' '));

function unlessFailing(result: Value | 'fails' | undefined, { cause }: ZodType): Value | undefined {
  return result === 'fails' ? absent(cause) : result;
}

/** Whether a default that is parsed comes out as it is written. */
function keeps(type: ZodType, value: Value): boolean {
  const layers = layersOf(type);
  const innermost = layers.at(-1) ?? type;
  if (!isDefinedIfGiven(layers) || layers.some(({ kind }) => kind === 'catch')) return false;
  if (value.kind === 'array') return value.items.length === 0;
  if (value.kind !== 'primitive' || value.value === undefined) return false;
  const { value: plain } = value;
  const isKept = ({ name }: Check): boolean => (name === 'trim' ? String(plain).trim() === plain : name !== 'rewrite');
  const fits = plain === null || 'values' in innermost || innermost.kind === typeof plain;
  return fits && checksOf(innermost).every(isKept);
}
