// The forms of a tool that LangChain's chat models take, and what they send for each.
import {
  absent,
  Entries,
  objectOf,
  Part,
  slotOf,
  unknown,
  unknownFrom,
  type Entry,
  type ExternalValue,
  type ProgramPoint,
  type Value,
} from '../../evaluate/index.ts';
import { COMBINATORS } from '../../schema/keywords.ts';
import { convertSchema } from '../../schema/libraries/index.ts';
import { toolSpecOf } from '../bedrock/tools.ts';
import { isProviderTool, providerToolOf } from '../provider-tools.ts';
import { attachedCallbackOf, callbackOf, misspeltKey, toolOf, toolSentAsIs, withCallback } from '../tools.ts';
import { calleeNameOf, derivedFrom, entryAt, mapEntry, type Fields } from '../translate.ts';
import type { Callback, Library, Misuse, Tool } from '../types.ts';
import { LANGCHAIN_PACKAGES, type ChatModel } from './models.ts';

export const LANGCHAIN: Library = {
  name: 'langchain',
  hasApiFields: true,
  helpers: { packages: LANGCHAIN_PACKAGES, names: ['tool', 'DynamicStructuredTool'] },
};

/** What decides how a tool is sent. */
export interface Sending {
  readonly at: ProgramPoint;
  readonly model: ChatModel;
  /** The call's own `strict`, which overrides that of each tool. */
  readonly strict?: Entry | undefined;
}

/** Which argument holds the tool's fields. */
const FACTORIES = new Map([
  ['tool', 1],
  ['DynamicStructuredTool', 0],
  ['DynamicTool', 0],
  ['createRetrieverTool', 1],
]);
const EXTRAS = ['cache_control', 'defer_loading', 'input_examples', 'allowed_callers', 'strict'];
const BUILTIN_OPTIONS = { cache_control: 'cacheControl', defer_loading: 'deferLoading', strict: 'strict' };

/** A tool object has the fields that it was created with, and methods that are not followed. */
export function factoryResult(step: ExternalValue): Value | undefined {
  const factory = calleeNameOf(step) ?? '';
  const fields = step.args?.[FACTORIES.get(factory) ?? -1];
  if (!fields) return undefined;
  const entries = new Entries();
  entries.spread(fields.value, step);
  if (!entries.open && !entries.map.has('extras')) entries.map.set('extras', { key: step, slot: slotOf(absent(step)) });
  const schema = mapEntry(entries.map.get('schema'), step, (one) =>
    // For a lone string, these two send an object of their own.
    factory === 'DynamicTool' || (factory === 'tool' && describesString(one, step)) ? unknown(one.value) : one.value,
  );
  if (schema) entries.map.set('schema', schema);
  const generatedBy = { library: 'LangChain', call: `${factory}()` };
  const result = objectOf(step, entries.map, { open: entries.open ?? unknown(step), generatedBy, frame: step.frame });
  const run = factory === 'tool' ? step.args[0] : entries.map.get('func')?.slot;
  return withCallback(result, run && { function: run, parser: schema?.slot });
}

function describesString(schema: Part, at: ProgramPoint): boolean {
  return Part.of(sentSchema(schema, at)).some((one) => one.field('type').all.some((type) => type.is('string')));
}

/** zod is converted, and JSON Schema is sent as it is. */
export function sentSchema({ value }: Part, { frame }: ProgramPoint): Value {
  if (value.kind !== 'external') return value.kind === 'object' ? value : unknownFrom(value, value);
  return frame.evaluation
    .frameOf(value.module)
    .once('langchain schema', value, () => convertSchema(value, 'langchain'));
}

export function readTool(item: Part, sending: Sending): Tool | undefined {
  const { at, model } = sending;
  const isMessages = model.format === 'messages';
  if (isProviderTool(item)) return isMessages ? providerToolOf(item, LANGCHAIN, at, BUILTIN_OPTIONS) : undefined;
  if (!item.isObject) return undefined;
  const own = (...path: [string, ...string[]]): Entry | undefined => entryAt(item.value, at, ...path);
  if (item.has('function')) {
    return sentTool(item, sending, {
      name: own('function', 'name'),
      description: own('function', 'description'),
      input_schema: own('function', 'parameters'),
      strict: isMessages ? own('function', 'strict') : undefined,
    });
  }
  if (item.has('toolSpec')) return model.format === 'converse' ? toolSpecOf(item) : undefined;
  if (item.has('input_schema') || (item.has('type') && !item.has('schema'))) {
    const tool = isMessages ? toolSentAsIs(item) : undefined;
    return tool && (item.has('input_schema') || tool.builtin) ? droppedIfCombined(tool) : undefined;
  }
  if (!item.has('name') || item.field('extras').present.some((one) => one.has('providerToolDefinition'))) {
    return undefined;
  }
  const tool = sentTool(item, sending, {
    name: own('name'),
    description: own('description'),
    input_schema: mapEntry(own('schema'), at, (schema) => sentSchema(schema, at)),
    ...(isMessages && Object.fromEntries(EXTRAS.map((key) => [key, own('extras', key)]))),
  });
  const misspelt =
    model.format === 'openai' ? [] : misspeltKey(item, 'schema', 'LangChain throws on a tool that has no `schema`.');
  return misspelt.length > 0 ? Object.assign(tool, { misuses: misspelt }) : tool;
}

/** The tool that a chat model makes of a definition's fields. */
export function sentTool(source: Part, { model, strict }: Sending, fields: Fields): Tool {
  const isMessages = model.format === 'messages';
  const part = derivedFrom(source, isMessages && strict ? { ...fields, strict } : fields);
  const tool = Object.assign(toolOf(part, LANGCHAIN, false), {
    callback: attachedCallbackOf(source) ?? methodOf(source),
  });
  return isMessages ? droppedIfCombined(tool) : Object.assign(tool, { viaConverse: model.format === 'converse' });
}

/** A subclass of `StructuredTool` gets the parsed input in `_call`. */
function methodOf(source: Part): Callback | undefined {
  const method = callbackOf(source, '_call', 'schema');
  return method && { ...method, self: slotOf(source.value) };
}

function droppedIfCombined(tool: Tool): Tool {
  return Object.assign(tool, { misuses: [...(tool.misuses ?? []), ...tool.schema.present.flatMap(rootCombinatorOf)] });
}

function rootCombinatorOf(schema: Part): Misuse[] {
  return COMBINATORS.flatMap((keyword) =>
    schema.field(keyword).present.map((at): Misuse => {
      const problem = `\`ChatAnthropic\` silently leaves out a tool with \`${keyword}\` at its root, and before version 1.5.4 the API rejects it. Make the root one plain object, with any alternatives under a property.`;
      return { at, ...(!at.value.generatedBy && { on: 'key' }), kind: 'root', problem };
    }),
  ).slice(0, 1);
}
