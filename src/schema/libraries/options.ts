import { isUndefined, mapChoice, unknown, type Value } from '../../evaluate/index.ts';
import { keysOf, keywordOf } from './builders.ts';

/** The values of each option whose effect is known. */
export type Allowed<Options> = { readonly [Name in keyof Options]-?: readonly Options[Name][] | 'any text' };

/** Converts under each set of options that a converter may be given. Any other, such as `override`, gives unknown. */
export function withOptions<Options extends object>(
  settings: Value,
  defaults: Options,
  allowed: Allowed<Options>,
  convert: (options: Options) => Value,
): Value {
  return mapChoice(settings, (given) => {
    const options = optionsOf(given, defaults, allowed);
    return options ? convert(options) : unknown(given, "the effect of the converter's options is not known");
  });
}

function optionsOf<Options extends object>(
  given: Value,
  defaults: Options,
  allowed: Allowed<Options>,
): Options | undefined {
  if (isUndefined(given)) return defaults;
  if (given.kind !== 'object' || given.open) return undefined;
  const choices = new Map<string, readonly unknown[] | 'any text'>(Object.entries(allowed));
  const options = { ...defaults };
  for (const name of keysOf(given)) {
    const value = keywordOf(given, name);
    const values = choices.get(name);
    if (value?.kind !== 'primitive' || !values) return undefined;
    if (values === 'any text' ? typeof value.value !== 'string' : !values.includes(value.value)) return undefined;
    Object.assign(options, { [name]: value.value });
  }
  return options;
}
