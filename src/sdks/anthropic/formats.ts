// The Anthropic SDK's helpers for `output_config.format`.
import {
  mapChoice,
  objectOf,
  Part,
  primitive,
  Slot,
  unknown,
  type ExternalValue,
  type Value,
} from '../../evaluate/index.ts';
import { cleanUp } from '../../schema/cleanup.ts';
import { convertSchema } from '../../schema/libraries/index.ts';
import type { Sdk } from '../types.ts';
import { ANTHROPIC_PACKAGES } from './helpers.ts';

type Convert = (schema: Slot, options: Part | undefined) => Value;

const fromZod: Convert = (schema) => cleanUp(mapChoice(schema.value, (one) => convertSchema(one, 'anthropic')));

const fromJsonSchema: Convert = (schema, options) => {
  const transform = options?.field('transform');
  if (!transform || options?.is(undefined) || transform.isAbsent || transform.only?.is(true)) {
    return cleanUp(schema.value);
  }
  return transform.only?.is(false) ? schema.value : unknown(schema);
};

/** Without the `jsonSchema` option, the schema's own library converts it. */
const fromStandardSchema: Convert = (schema, options) => {
  const given = options?.field('jsonSchema').only;
  return given ? cleanUp(given.value) : unknown(schema);
};

const FORMAT_HELPERS = new Map([
  ['zodOutputFormat', fromZod],
  ['betaZodOutputFormat', fromZod],
  ['jsonSchemaOutputFormat', fromJsonSchema],
  ['betaJSONSchemaOutputFormat', fromJsonSchema],
  ['betaStandardSchemaOutputFormat', fromStandardSchema],
]);

function formatOf(step: ExternalValue): Value | undefined {
  const helper = step.parent?.key ?? '';
  const convert = FORMAT_HELPERS.get(helper);
  const [schema, options] = step.args ?? [];
  if (!convert || !schema) return undefined;
  const generatedBy = { library: 'Anthropic SDK', call: `${helper}()` };
  const slot = new Slot(schema, () => {
    const candidates = options ? Part.of(options.value) : [];
    return candidates.length > 1 ? unknown(schema) : convert(schema, candidates[0]);
  });
  const fields = [
    ['type', primitive(step, 'json_schema', generatedBy)],
    ['schema', { key: step, slot }],
  ] as const;
  return objectOf(step, fields, { generatedBy, frame: step.frame });
}

export const anthropicFormats: Sdk = { packages: ANTHROPIC_PACKAGES, readers: [], resultOf: formatOf };
