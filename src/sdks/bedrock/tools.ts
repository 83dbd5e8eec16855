// Tools and tool choices in the shape of Bedrock's Converse API.
import { Field, unknown, type Entry, type Part, type ProgramPoint, type Value } from '../../evaluate/index.ts';
import { looksLikeSchema } from '../shapes.ts';
import { toolOf } from '../tools.ts';
import { entryAt, toolChoiceOf, type Fields } from '../translate.ts';
import type { Library, Misuse, Tool } from '../types.ts';

export const BEDROCK: Library = { name: 'bedrock', hasApiFields: true, needsDispatcher: true, isConverse: true };

export const CHOICE_KEYS = ['auto', 'any', 'tool'];

/** Reads the value of a `toolSpec`. */
export function specOf(spec: Part): Tool {
  const wrappers = spec.field('inputSchema');
  const schemas = wrappers.all.flatMap((one) => one.field('json').all);
  const isKnown = wrappers.isKnown && wrappers.all.every((one) => one.isClosed || one.has('json'));
  return Object.defineProperties(toolOf(spec, BEDROCK, false), {
    schema: { value: new Field(schemas, !isKnown) },
    // The description is often imported, and so is read only if a rule asks.
    misuses: { get: () => misusesOf(spec), enumerable: true },
  });
}

function misusesOf(spec: Part): Misuse[] {
  const misuse = (problem: string) => (at: Part) => ({ at, kind: 'definition', problem }) as const;
  const empty = spec.field('description').present.filter((one) => one.is(''));
  const bare = spec
    .field('inputSchema')
    .present.filter((one) => one.isClosed && !one.has('json') && looksLikeSchema(one));
  return [
    ...empty.map(misuse("Bedrock's Converse API rejects an empty `description`. Write one, or leave the key out.")),
    ...bare.map(
      misuse("Bedrock's Converse API reads the schema from `inputSchema.json`. Write `{ json: … }` around it."),
    ),
  ];
}

/** Reads an item of `toolConfig.tools`. */
export function toolSpecOf(item: Part): Tool | undefined {
  const spec = item.field('toolSpec').likely;
  if (spec?.isObject) return specOf(spec);
  if (!item.isClosed || !item.has('name')) return undefined;
  const problem =
    "Bedrock's Converse API takes a tool only as `{ toolSpec: { name, description, inputSchema: { json } } }`.";
  return Object.assign(toolOf(item, BEDROCK, false), {
    misuses: [{ at: item, kind: 'definition', problem } as const],
  });
}

export function converseChoiceOf(choice: Part, at: ProgramPoint): Value {
  const [type, ...others] = choice.keys.filter((key) => CHOICE_KEYS.includes(key));
  if (type === undefined || others.length > 0 || !choice.field(type).likely?.isObject) return unknown(choice.value);
  return toolChoiceOf(choice.value, type, type === 'tool' ? entryAt(choice.value, at, 'tool', 'name') : undefined);
}

/** The fields that Converse passes on to the model as they are, out of `additionalModelRequestFields`. */
export function modelFieldsOf(read: (key: string) => Entry | undefined): Fields {
  const fields = ['thinking', 'output_config', 'top_k'].map((key) => [key, read(key)] as const);
  return { ...Object.fromEntries(fields), betas: read('anthropic_beta') };
}
