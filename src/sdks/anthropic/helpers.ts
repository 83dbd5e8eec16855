// The Anthropic SDK's tool helpers.
import {
  Entries,
  mapChoice,
  objectOf,
  Part,
  primitive,
  Slot,
  slotOf,
  unknown,
  type Entry,
  type ExternalValue,
  type SingleValue,
  type Value,
} from '../../evaluate/index.ts';
import { convertSchema } from '../../schema/libraries/index.ts';
import { isRawShape, isZodSchema } from '../../schema/libraries/zod/index.ts';
import { importedAs } from '../../syntax/imports.ts';
import { partsAt } from '../shapes.ts';
import { callbackOf, misspeltKey, toolOf, withCallback, withMisuses } from '../tools.ts';
import type { Misuse, Reader, Sdk, Tool } from '../types.ts';
import { ANTHROPIC } from './library.ts';

export const ANTHROPIC_PACKAGES = /^@anthropic-ai\/(?:sdk|(?:bedrock|vertex|foundry)-sdk)(?:\/|$)/;

interface Helper {
  convert(schema: Value): Value;
  /** Why the helper cannot take a schema, and what to write. */
  problemWith(schema: Part): string | undefined;
}

const LIBRARY = 'Anthropic SDK';

function isPlainData(schema: Part): boolean {
  return (
    schema.isObject &&
    (isRawShape(schema.value) || (schema.isClosed && !schema.has('~standard') && !schema.has('_zod')))
  );
}

function schemaExpectedBy(helper: string, schema: Part): string | undefined {
  if (!isPlainData(schema)) return undefined;
  return isRawShape(schema.value) || schema.keys.length === 0
    ? `\`${helper}()\` throws on a raw shape. Wrap it in \`z.object()\`.`
    : `\`${helper}()\` throws on JSON Schema. Use \`betaTool()\`.`;
}

const TOOL_HELPERS = new Map<string, Helper>([
  [
    'betaTool',
    {
      convert: (schema) => schema,
      problemWith: ({ value }) =>
        isZodSchema(value)
          ? '`betaTool()` takes JSON Schema, and does not convert zod. Use `betaZodTool()`.'
          : undefined,
    },
  ],
  [
    'betaZodTool',
    {
      convert: (schema) => convertSchema(schema, 'anthropic'),
      problemWith: (schema) => schemaExpectedBy('betaZodTool', schema),
    },
  ],
  [
    'betaStandardSchemaTool',
    {
      convert: (schema) => convertSchema(schema, 'standard-schema'),
      problemWith: (schema) => schemaExpectedBy('betaStandardSchemaTool', schema),
    },
  ],
]);

/** The helper call that made a tool, as `betaTool()`. Each throws unless the schema's type is `object`. */
export function helperOf({ part: { value } }: Tool): string | undefined {
  return value.generatedBy?.library === LIBRARY ? value.generatedBy.call : undefined;
}

function memoryTool(step: ExternalValue, fields: Slot | undefined): Value {
  const generatedBy = { library: LIBRARY, call: 'betaMemoryTool()' };
  const entries = new Entries();
  if (fields) entries.spread(fields.value, step);
  const fixed = [
    ['type', primitive(step, 'memory_20250818', generatedBy)],
    ['name', primitive(step, 'memory', generatedBy)],
  ] as const;
  return objectOf(step, [...entries.map, ...fixed], { open: entries.open, generatedBy, frame: step.frame });
}

function helperResult(step: ExternalValue): Value | undefined {
  const name = step.parent?.key ?? '';
  if (name === 'betaMemoryTool' && step.args) return memoryTool(step, step.args[1]);
  const helper = TOOL_HELPERS.get(name);
  const options = step.args?.[0];
  return helper && options && toolMadeBy(helper, name, options, step);
}

/** A helper passes its options on as the tool's keys, with `input_schema` in place of the schema that it is given. */
function toolMadeBy(helper: Helper, name: string, options: Slot, step: ExternalValue): Value {
  const generatedBy = { library: LIBRARY, call: `${name}()` };
  const takesJsonSchema = name === 'betaStandardSchemaTool';
  const entries = new Entries();
  entries.spread(options.value, step);
  const written = objectOf(options, entries.map, { open: entries.open });
  const take = (key: string): Entry | undefined => {
    const entry = entries.map.get(key);
    entries.map.delete(key);
    return entry;
  };
  const given = take('inputSchema');
  const explicit = takesJsonSchema ? take('jsonSchema') : undefined;
  const misspelt = Part.of(written).flatMap((part) =>
    misspeltKey(part, 'inputSchema', `\`${generatedBy.call}\` throws without a schema.`),
  );
  for (const key of written.entries.keys()) if (misspelt.some(({ at }) => at.link === entries.map.get(key))) take(key);

  // Unknown options may hold the `jsonSchema` that is sent in place of the converted one.
  const isConverted = given && !(takesJsonSchema && entries.open);
  const schema = explicit ?? (isConverted ? convertedBy(helper, given) : undefined);
  // The helper sets `input_schema` last, so one among the options is lost.
  take('input_schema');
  if (schema ?? misspelt[0]) entries.map.set('input_schema', schema ?? { key: step, slot: slotOf(unknown(step)) });
  entries.map.set('type', { key: step, slot: slotOf(primitive(step, 'custom', generatedBy)) });

  const result = objectOf(step, entries.map, { open: entries.open, generatedBy, frame: step.frame });
  withCallback(result, callbackOf({ value: written }, 'run', name === 'betaTool' ? undefined : 'inputSchema'));
  return withMisuses(result, () => [...misspelt, ...(explicit ? [] : wrongSchemasIn(written, helper))]);
}

function convertedBy(helper: Helper, given: Entry): Entry {
  const convert = (schema: SingleValue): Value =>
    Part.of(schema).some((part) => helper.problemWith(part)) ? unknown(schema) : helper.convert(schema);
  return { ...given, slot: new Slot(given.slot, () => mapChoice(given.slot.value, convert)) };
}

function wrongSchemasIn(options: Value, helper: Helper): Misuse[] {
  const schemas = Part.of(options).flatMap((part) => part.field('inputSchema').present);
  return schemas.flatMap((at) => {
    const problem = helper.problemWith(at);
    return problem ? { at, on: 'key', kind: 'definition', problem } : [];
  });
}

const helperCalls: Reader = {
  on: ['CallExpression'],
  sites(node, module) {
    const imported = node.type === 'CallExpression' ? importedAs(node.callee, module) : undefined;
    return imported && TOOL_HELPERS.has(imported.name) && ANTHROPIC_PACKAGES.test(imported.specifier)
      ? node
      : undefined;
  },
  read: (at) => partsAt(at).flatMap((part) => (part.isObject ? toolOf(part, ANTHROPIC, false) : [])),
};

export const anthropicHelpers: Sdk = {
  definitionMarker: /\bbeta\w*Tool\b/,
  defines: ANTHROPIC_PACKAGES,
  packages: ANTHROPIC_PACKAGES,
  readers: [helperCalls],
  resultOf: helperResult,
};
