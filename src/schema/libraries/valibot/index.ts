import { objectOf, unknownFrom, type ExternalValue, type Value } from '../../../evaluate/index.ts';
import { argumentOf, exportCalledBy } from '../arguments.ts';
import { refused } from '../builders.ts';
import type { Converter } from '../converters.ts';
import type { SchemaLibrary } from '../library.ts';
import { withOptions, type Allowed } from '../options.ts';
import { asStandardJsonSchema } from '../standard.ts';
import { convertValibot } from './convert.ts';
import { VALIBOT_CONVERTER, VALIBOT_DEFAULTS, type ValibotOptions } from './options.ts';
import { valibotParseOf, valibotShapeOf, valibotValueOf } from './parses.ts';
import { argumentAt, VALIBOT_SOURCES, valibotCallOf, valibotSchemaOf } from './read.ts';

const ALLOWED: Allowed<ValibotOptions> = {
  target: ['draft-07', 'draft-2020-12'],
  typeMode: ['ignore', 'input', 'output'],
  errorMode: ['throw', 'warn', 'ignore'],
};

const AI_SDK_WRAPPER = '@ai-sdk/valibot';

/** `toStandardJsonSchema(schema)` or the AI SDK's `valibotSchema(schema)`, which convert a schema when asked to. */
function isWrapper(step: ExternalValue): boolean {
  if (step.source === AI_SDK_WRAPPER) return exportCalledBy(step) === 'valibotSchema';
  return step.source === VALIBOT_CONVERTER && exportCalledBy(step) === 'toStandardJsonSchema';
}

function unwrapped(step: ExternalValue): Value {
  return isWrapper(step) ? argumentOf(step, step.args?.[0]) : step;
}

function resultOf(step: ExternalValue): Value | undefined {
  const { source, parent, key, args = [] } = step;
  if (source === VALIBOT_CONVERTER && exportCalledBy(step) === 'toJsonSchema') {
    return withOptions(argumentOf(step, args[1]), VALIBOT_DEFAULTS, ALLOWED, (options) =>
      convertValibot(argumentOf(step, args[0]), options, step),
    );
  }
  const schema = parent && (key === 'entries' || key === 'options') ? valibotSchemaOf(parent) : undefined;
  if (key === 'entries') return schema?.shape && objectOf(step, schema.shape.entries, { open: schema.shape.open });
  return schema?.name === 'picklist' || schema?.name === 'union' ? argumentAt(schema, 0) : undefined;
}

function convert(step: ExternalValue, converter: Converter): Value {
  const { sdk, standard } = converter;
  if (isWrapper(step) && step.source === AI_SDK_WRAPPER) {
    return standard?.takesAiSdkSchemas
      ? convertValibot(unwrapped(step), VALIBOT_DEFAULTS, step)
      : unknownFrom(step, step);
  }
  return asStandardJsonSchema(step, converter, (target, typeMode) => {
    if (isWrapper(step)) return convertValibot(unwrapped(step), { ...VALIBOT_DEFAULTS, target, typeMode }, step);
    if (standard?.convertsValibot) return convertValibot(step, VALIBOT_DEFAULTS, step);
    const cause = valibotSchemaOf(step) && valibotCallOf(step)?.cause;
    if (!cause || !standard?.isRequired) return unknownFrom(step, step);
    const wrapper = standard.takesAiSdkSchemas ? 'valibotSchema' : 'toStandardJsonSchema';
    return refused(
      cause,
      `A Valibot schema has no JSON Schema of its own, so ${sdk} throws. Wrap it in \`${wrapper}()\`.`,
    );
  });
}

export const valibot: SchemaLibrary = {
  name: 'Valibot',
  sources: [...VALIBOT_SOURCES, VALIBOT_CONVERTER, AI_SDK_WRAPPER],
  resultOf,
  schemas: {
    isSchema: (step) => isWrapper(step) || valibotSchemaOf(step) !== undefined,
    convert,
    parseOf: valibotParseOf,
    parsedShapeOf: (step) => valibotShapeOf(unwrapped(step)),
    parsedValueOf: (step) => valibotValueOf(unwrapped(step)),
  },
};
