// The schema of `generateObject`, `streamObject` and the option `output`, where it is sent as it is written.
import type { Model } from '../../api/models.ts';
import {
  absent,
  objectOf,
  Part,
  primitive,
  unknown,
  type Entry,
  type Generation,
  type Value,
} from '../../evaluate/index.ts';
import { isAtLeast } from '../../project/releases.ts';
import { toolOf } from '../tools.ts';
import { calleeNameOf, derivedFrom, entryAt, partsOfEntry } from '../translate.ts';
import type { Tool } from '../types.ts';
import { optionOf, providerOptionOf, type ProviderCall } from './parameters.ts';
import { activeList, AI_SDK, readTool } from './tools.ts';

export interface Output {
  /** Unknown where the library wraps it, as for a list. */
  readonly schema: Entry | Value;
  readonly generatedBy: Generation;
  /** What asks for it. */
  readonly place: Value | ProviderCall['at'];
}

const WRAPPED = 'the AI SDK wraps it in a schema of its own';

/** What a call asks for, if that is certain to be JSON of some schema. `sender` is the name of the library's function. */
export function outputOf(call: ProviderCall, sender: string): Output | undefined {
  const { options, at } = call;
  if (sender.endsWith('Object')) {
    const kind = options.field('output');
    const isObject = kind.isAbsent || kind.only?.is('object') === true;
    const schema = optionOf(call, 'schema');
    // Version 4 takes a `mode`, which may be JSON in the prompt.
    if (!schema || options.has('mode')) return undefined;
    const generatedBy = { library: 'AI SDK', call: `${sender}()` };
    return { schema: isObject ? schema : unknown(at, WRAPPED), generatedBy, place: at };
  }
  // Version 4 asks for it in the prompt. Beside other tools, each version has a way of its own.
  const given = options.field(options.has('experimental_output') ? 'experimental_output' : 'output').only?.value;
  if (given?.kind !== 'external' || call.version === 4 || !options.field('tools').isAbsent) return undefined;
  const kind = calleeNameOf(given) ?? '';
  if (!/^(?:object|array|choice)$/.test(kind)) return undefined;
  const schema = kind === 'object' ? entryAt(given.args?.[0]?.value, at, 'schema') : undefined;
  return {
    schema: schema ?? unknown(at, WRAPPED),
    generatedBy: { library: 'AI SDK', call: `Output.${kind}()` },
    place: given,
  };
}

/** Whether a model gets the schema as a tool. Otherwise it gets an output format, or instructions. */
export function isOutputTool(call: ProviderCall, model: Model | undefined): boolean {
  const { adjustments, provider, at } = call;
  const modes = partsOfEntry(providerOptionOf(call, 'structuredOutputMode'), at);
  if (modes.every((mode) => mode.is(undefined) || mode.is('auto'))) return adjustments.outputAsTool(model);
  const isAsked = modes.every((mode) => mode.is('jsonTool')) && !provider.isService;
  return isAsked && model !== undefined && !adjustments.relaxesChoice(model);
}

/** The JSON Schema that the library makes of the output's, which is the same as for a tool's. */
function sentSchemaOf({ at, provider, version }: ProviderCall, { schema }: Output): Entry | undefined {
  const place = 'slot' in schema ? schema.slot : schema;
  const definition = objectOf(place, [[version === 4 ? 'parameters' : 'inputSchema', schema]]);
  const list = activeList(objectOf(place, [['json', definition]]), absent(at), at);
  const sending = { at, provider, version, sendsStrict: false, cleansStrict: false };
  const [tool] = Part.of(list).flatMap(({ items }) => items.flatMap((one) => readTool(one, sending) ?? []));
  return entryAt(tool?.part.value, at, 'input_schema');
}

export function outputToolOf(call: ProviderCall, output: Output, item: Part): Tool {
  const name = primitive(item.value, 'json', output.generatedBy);
  const fields = { name, description: unknown(call.at), input_schema: sentSchemaOf(call, output) };
  return toolOf(derivedFrom(item, fields), AI_SDK, false);
}

/** Before this release, `@ai-sdk/anthropic` 3 sends an output format without removing what strict mode refuses. */
const CLEANS_FORMATS_SINCE = '3.0.73';

/** The output format, if its schema is not rewritten. */
export function writtenFormatOf(call: ProviderCall, output: Output): Value | undefined {
  const { at, provider, version } = call;
  const { place, generatedBy } = output;
  const isDirect = provider.platform === 'api' && version === 6;
  if (
    !isDirect ||
    isAtLeast('@ai-sdk/anthropic', CLEANS_FORMATS_SINCE, at.module, at.frame.evaluation.project) !== false
  ) {
    return undefined;
  }
  const fields = { type: primitive(place, 'json_schema', generatedBy), schema: sentSchemaOf(call, output) };
  return objectOf(place, Object.entries(fields), { generatedBy });
}
