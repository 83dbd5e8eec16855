// A default in the schema of a program's settings: `z.object({ MODEL: z.string().default('…') }).parse(process.env)`.
import {
  choiceOf,
  descend,
  guard,
  isOpaque,
  stateAt,
  unknown,
  type ExternalValue,
  type Slot,
  type Value,
} from '../../evaluate/index.ts';
import { getOrCreate } from '../../util/maps.ts';
import { argumentOf, exportCalledBy } from './arguments.ts';
import { keywordOf } from './builders.ts';
import type { Parse } from './library.ts';
import { parsedShapeOf, parsedValueOf, parseOf } from './parses.ts';

export const T3_ENV = /^@t3-oss\/env-(?:core|nextjs|nuxt)$/;

type Settings = (key: string) => Value | undefined;

/** What a member of parsed settings is, if it has a default: the same as `process.env.MODEL ?? '…'`. */
export function settingAt({ parent, key }: ExternalValue): Value | undefined {
  const call = parent?.args ? parent : parent?.parent;
  if (key === undefined || !parent || !call?.args) return undefined;
  if (T3_ENV.test(call.source)) {
    if (parent !== call || exportCalledBy(call) !== 'createEnv') return undefined;
    return settingsOf(call, () => envDefaultsOf(call))(key);
  }
  const parse = parseOf(call);
  return parse && parse.wrapper === parent.key ? settingsOf(call, () => parsedDefaultsOf(parse))(key) : undefined;
}

/** Each read of a key gives the same candidates, under the same guards. */
function settingsOf(call: ExternalValue, findDefaults: () => Settings): Settings {
  return call.frame.once('settings', call, () => {
    const defaults = findDefaults();
    const settings = new Map<string, Value | undefined>();
    return (key: string) => getOrCreate(settings, key, () => orDefault(call, defaults(key)));
  });
}

function orDefault(call: ExternalValue, value: Value | undefined): Value | undefined {
  if (!value) return undefined;
  const isUnset = guard('default', {}, call);
  return choiceOf(call, [
    { value: unknown(call), when: [{ ...isUnset, branch: false }] },
    { value, when: [isUnset] },
  ]);
}

function parsedDefaultsOf({ schema, argument }: Parse): Settings {
  const shape = parsedShapeOf(schema);
  return (key) => {
    const value = shape?.isTransformed ? undefined : shape?.keys.get(key)?.default;
    if (!value) return undefined;
    // `parse({ MODEL: process.env.MODEL })` reads the same setting.
    const given = argument.value.kind === 'object' ? stateAt(argument.value, undefined) : argument.value;
    const source = given.kind === 'object' ? keywordOf(given, key) : given;
    return source && isFromOutside(source) ? value : undefined;
  };
}

/** Whether a value comes from the globals or a package alone. What an SDK hands over, such as a tool's input, does not. */
function isFromOutside(value: Value): boolean {
  if (value.kind === 'unknown') return value.node.type === 'MetaProperty';
  if (value.kind !== 'external' || value.frame.evaluation.libraries.isKnown(value.source)) return false;
  // `YAML.parse(text)` comes from wherever the text does.
  const isOutside = ({ value: one }: Slot): boolean => !isOpaque(one) || descend(() => isFromOutside(one)) === true;
  for (let step: ExternalValue | undefined = value; step; step = step.parent) {
    if (step.args && !step.args.every(isOutside)) return false;
  }
  return true;
}

/** t3-env's `createEnv({ server: { MODEL: z.string().default('…') }, runtimeEnv })`. */
function envDefaultsOf(call: ExternalValue): Settings {
  const options = argumentOf(call, call.args?.[0]);
  const skips = keywordOf(options, 'skipValidation');
  const isParsed = !keywordOf(options, 'createFinalSchema') && !(skips?.kind === 'primitive' && skips.value);
  const under = (group: string, key: string): Value | undefined => {
    const holder = keywordOf(options, group);
    return holder && keywordOf(holder, key);
  };
  return (key) => {
    const given = under('runtimeEnvStrict', key) ?? under('runtimeEnv', key);
    const schema = under('client', key) ?? under('shared', key) ?? under('server', key);
    return isParsed && schema && (!given || isOpaque(given)) ? parsedValueOf(schema).default : undefined;
  };
}
