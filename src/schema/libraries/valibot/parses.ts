// What Valibot's parser gives.
import { LIMITS, type ExternalValue, type Value } from '../../../evaluate/index.ts';
import { defaultOf } from '../arguments.ts';
import type { Parse, ParsedShape, ParsedValue } from '../library.ts';
import { defaulted, parsedKeysOf } from '../parsed.ts';
import { some, type Verdict } from '../required.ts';
import { isPlainAction, REFINING, RETYPING, REWRITING } from './actions.ts';
import { argumentAt, valibotCallOf, valibotSchemaOf, type ValibotSchema } from './read.ts';

/** `v.parse(Input, args)`, and `v.parser(Input)(args)`. */
export function valibotParseOf(step: ExternalValue): Parse | undefined {
  const direct = valibotCallOf(step);
  const call = direct ?? (step.parent && valibotCallOf(step.parent));
  const argument = step.args?.[direct ? 1 : 0];
  if (!call || !argument || !(direct ? /^(?:p|safeP)arse$/ : /^(?:p|safeP)arser$/).test(call.name)) return undefined;
  return { schema: argumentAt(call, 0), argument, wrapper: call.name.startsWith('safe') ? 'output' : undefined };
}

const OPTIONALS = new Set(['optional', 'exactOptional', 'nullish']);
const WRAPPERS = new Set([...OPTIONALS, 'nullable', 'undefinedable']);
const NEED_A_VALUE =
  /^(?:string|number|boolean|null|literal|picklist|enum|array|record|variant|\w*(?:[oO]bject|[tT]uple)\w*)$/;

/** What the pipes of a schema and of those that it wraps do. */
interface Layers {
  readonly innermost: ValibotSchema | undefined;
  readonly transforms: Verdict;
  readonly refines: boolean;
  /** Changes a value within its type, as `v.trim()` does. */
  readonly rewrites: boolean;
}

function layersOf(outermost: ValibotSchema | undefined): Layers {
  const names: (string | undefined)[] = [];
  let innermost = outermost;
  for (let depth = 0; innermost; depth += 1) {
    names.push(...innermost.pipe.map((item) => (valibotSchemaOf(item) ? 'transform' : valibotCallOf(item)?.name)));
    // What a fallback does inside a wrapper is not worked out.
    if (depth > 0 && innermost.fallback) names.push(undefined);
    if (!WRAPPERS.has(innermost.name)) break;
    innermost = depth < LIMITS.depth ? valibotSchemaOf(argumentAt(innermost, 0)) : undefined;
  }
  const transforms = (name = ''): Verdict =>
    RETYPING.has(name) || (isPlainAction(name) || REFINING.has(name) || REWRITING.has(name) ? false : undefined);
  return {
    innermost,
    transforms: some([...names.map(transforms), innermost && false]),
    refines: names.some((name = '') => REFINING.has(name)),
    rewrites: names.some((name = '') => REWRITING.has(name)),
  };
}

const OTHER_KEYS = new Map<string, ParsedShape['otherKeys']>([
  ['object', 'stripped'],
  ['strictObject', 'refused'],
]);

export function valibotShapeOf(value: Value): ParsedShape | undefined {
  const { innermost, transforms, refines } = layersOf(valibotSchemaOf(value));
  if (!innermost?.shape || transforms === undefined) return undefined;
  const { name, shape } = innermost;
  const otherKeys = OTHER_KEYS.get(name) ?? 'kept';
  return { ...parsedKeysOf(shape, valibotValueOf, transforms || refines), otherKeys, isTransformed: transforms };
}

export function valibotValueOf(value: Value): ParsedValue {
  const schema = valibotSchemaOf(value);
  const { innermost, transforms, refines, rewrites } = layersOf(schema);
  const isActedOn = some([transforms, refines, innermost?.name === 'literal']);
  if (!schema || transforms !== false) return { isActedOn };
  const isOptional = OPTIONALS.has(schema.name);
  if (schema.fallback && innermost !== schema) return { isActedOn };
  const given = isOptional ? schema.step.args?.[1] : schema.fallback;
  const isPlain = NEED_A_VALUE.test(innermost?.name ?? '');
  if (!given) return { isActedOn, mayBeUndefined: isOptional || (isPlain && innermost === schema ? false : undefined) };
  const parsed = defaulted(defaultOf(given.value, schema.step));
  // A default is parsed like any input, which may change it or fill it in.
  const isKept = isPlain && !rewrites && parsed.default?.kind !== 'object';
  return {
    isActedOn,
    mayBeUndefined: isPlain ? parsed.mayBeUndefined : undefined,
    default: isKept ? parsed.default : undefined,
  };
}
