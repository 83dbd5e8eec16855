// The requests that LangChain's chat models make of their settings, their tools and the options of a call.
import {
  ALWAYS,
  arrayOf,
  primitive,
  Slot,
  unknown,
  unknownFrom,
  type Entry,
  type Part,
  type ProgramPoint,
  type Value,
} from '../../evaluate/index.ts';
import { converseChoiceOf } from '../bedrock/tools.ts';
import { modelsOf, requestsWith, type Binding } from '../bindings.ts';
import { allBut, type ModelSet } from '../model-sets.ts';
import type { Request } from '../requests.ts';
import { entryAt, mapEntry, partsHeldBy, partsOfEntry, toolChoiceOf, type Fields } from '../translate.ts';
import type { Tool } from '../types.ts';
import type { ChatModel } from './models.ts';
import {
  chatApiVersionOf,
  inputTurnsOf,
  isAdjusted,
  parametersOf,
  settingOf,
  unstreamedFaultsIn,
} from './parameters.ts';
import { LANGCHAIN, readTool, sentSchema, sentTool, type Sending } from './tools.ts';

/** The words that are a type of choice. Any other string names a tool. */
const CHOICE_WORDS: Readonly<Record<ChatModel['format'], readonly string[]>> = {
  messages: ['auto', 'any', 'required', 'none'],
  converse: ['auto', 'any'],
  openai: ['auto', 'any', 'required', 'none'],
};

function translateChoice(choice: Part, { format }: ChatModel, at: ProgramPoint): Value {
  const { value, string } = choice;
  if (string === undefined) {
    if (!choice.isObject || format === 'openai') return unknownFrom(value, value);
    return format === 'converse' ? converseChoiceOf(choice, at) : value;
  }
  if (string === '') return primitive(value, undefined);
  if (!CHOICE_WORDS[format].includes(string)) return toolChoiceOf(value, 'tool', value);
  return toolChoiceOf(value, string === 'required' ? 'any' : string);
}

const SPELLING = {
  autoChoice: '"auto"',
  fails: 'the call fails',
  unforcedOutput:
    'Use native structured output (`method: "jsonSchema"` on `ChatAnthropic`), or bind the tool without forcing it.',
};

export function chatRequestsOf(
  binding: Binding<ChatModel>,
  at: ProgramPoint,
  fields: Fields,
  read: (item: Part) => Tool | undefined = () => undefined,
): Request[] {
  const { platform } = binding.route;
  const all = { ...parametersOf(binding, at), tools: undefined, tool_choice: undefined, ...fields };
  return requestsWith(binding, at, all, { library: LANGCHAIN, platform: () => platform, readTool: read }).map(
    (request) => ({
      ...request,
      isRedirected: platform === undefined,
      apiVersion: () => chatApiVersionOf(binding, at),
      adjusts: (feature, model, part) => isAdjusted(binding.route, request.body, feature, model, part),
      spelling: SPELLING,
    }),
  );
}

/** A request with a list of tools, and the options of the call. */
export function withTools(
  binding: Binding<ChatModel>,
  at: ProgramPoint,
  tools: Entry | undefined,
  options?: Value,
  fields: Fields = {},
): Request[] {
  const model = binding.route;
  const strict = entryAt(options, at, 'strict');
  const sending: Sending = {
    at,
    model,
    strict: partsOfEntry(strict, at).every((one) => one.is(undefined)) ? undefined : strict,
  };
  const choice = mapEntry(entryAt(options, at, 'tool_choice'), at, (one) => translateChoice(one, model, at));
  // An agent also takes a `ToolNode`, which is created with the list.
  const list = mapEntry(tools, at, ({ value }) =>
    value.kind === 'external' && value.parent?.key === 'ToolNode' ? (value.args?.[0]?.value ?? value) : value,
  );
  return chatRequestsOf(binding, at, { ...fields, tools: list, tool_choice: choice }, (item) =>
    readTool(item, sending),
  );
}

/** The models that `withStructuredOutput` forces to call its tool. */
const FORCED: Readonly<Record<'messages' | 'converse', ModelSet>> = {
  messages: allBut('fable-5-2', 'fable-5-1', 'fable-5', 'mythos-5-2'),
  converse: (model) => model !== undefined && /^(?:opus|sonnet|haiku)-/.test(model.name),
};

/** By default, `withStructuredOutput` sends the schema as a tool, and forces a call of it. */
export function withStructuredOutput(
  binding: Binding<ChatModel>,
  at: ProgramPoint,
  schema: Entry,
  config?: Value,
): Request[] {
  const model = binding.route;
  const methods = partsOfEntry(entryAt(config, at, 'method'), at);
  const isTool = model.format === 'converse' || methods.every((one) => one.is(undefined) || one.is('functionCalling'));
  if (model.format === 'openai' || !isTool) return chatRequestsOf(binding, at, {});

  const generatedBy = { library: 'LangChain', call: '.withStructuredOutput()' };
  const given = entryAt(config, at, 'name');
  const sending: Sending = { at, model, strict: entryAt(config, at, 'strict') };
  const read = (item: Part): Tool | undefined => {
    if (item.has('input_schema')) return readTool(item, sending);
    const name = model.format === 'converse' && item.has('name') ? entryAt(item.value, at, 'name') : given;
    return sentTool(item, sending, {
      name: name ?? primitive(at, 'extract', generatedBy),
      description: unknown(at),
      input_schema: { ...schema, slot: new Slot(schema.slot, () => sentSchema(item, at)) },
    });
  };

  const isForced = FORCED[model.format];
  const isOff = (type: Part): boolean => type.is(undefined) || type.is('disabled') || type.is('between_tools');
  const mayForce =
    model.format === 'converse'
      ? !settingOf(binding, at, 'supportsToolChoiceValues')
      : partsOfEntry(settingOf(binding, at, 'thinking', 'type'), at).every(isOff);
  const choice = mayForce ? toolChoiceOf({ ...at, generatedBy }, 'tool', unknown(at)) : undefined;
  const fields = {
    tools: arrayOf(schema.slot, [{ slot: schema.slot, when: ALWAYS }]),
    tool_choice: modelsOf(binding).some(isForced) ? choice : undefined,
  };
  return chatRequestsOf(binding, at, fields, read).map((request) => ({
    ...request,
    unadjustedChoices: partsHeldBy(request.body, choice),
    adjusts: (feature, one, part) =>
      feature === 'forcedChoice' ? !isForced(one) : request.adjusts?.(feature, one, part) === true,
  }));
}

/** Which argument of a model's method holds options, among which may be tools. */
export const OPTIONS_INDEX = new Map([
  ['bind', 0],
  ['withConfig', 0],
  ['invoke', 1],
  ['stream', 1],
]);

/** A call with messages, or one that adds options to a model. The model may have tools already. */
export function withOptions(
  binding: Binding<ChatModel>,
  at: ProgramPoint,
  method: string,
  args: readonly Slot[],
): Request[] {
  const index = OPTIONS_INDEX.get(method) ?? 0;
  const options = args[index]?.value;
  const input = index > 0 ? args[0] : undefined;
  const stop = entryAt(options, at, 'stop');
  const fields = {
    messages: input ? inputTurnsOf({ key: input, slot: input }, at) : unknown(at),
    ...(stop && { stop_sequences: stop }),
  };
  const tools = entryAt(options, at, 'tools');
  return withTools(binding, at, tools, options, fields).map((request) => ({
    ...request,
    mayGainTools: request.mayGainTools || !tools,
    callFaults: () => (method === 'invoke' ? unstreamedFaultsIn(binding, request.body, at) : []),
  }));
}
