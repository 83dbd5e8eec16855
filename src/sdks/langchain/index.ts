// LangChain. Its tools count once they are bound to a Claude model, or given to an agent that has one.
import {
  ALWAYS,
  argumentsOf,
  arrayOf,
  deferred,
  primitive,
  Slot,
  unknown,
  unknownFrom,
  type Entry,
  type Part,
  type ProgramPoint,
  type Value,
} from '../../evaluate/index.ts';
import { isCall, type Call } from '../../syntax/calls.ts';
import { importedAs } from '../../syntax/imports.ts';
import type { Module, Node } from '../../syntax/module.ts';
import { nameOf, propertyNamed, unwrap } from '../../syntax/nodes.ts';
import { stringsWith } from '../../syntax/strings.ts';
import { converseChoiceOf } from '../bedrock/tools.ts';
import { modelsOf, requestsFor, requestsWith, type Binding } from '../bindings.ts';
import { allBut, type ModelSet } from '../model-sets.ts';
import { argumentParts, type Request } from '../requests.ts';
import { mayUseClaude } from '../run-time-models.ts';
import { partsAt } from '../shapes.ts';
import {
  candidatesUnder,
  entryAt,
  mapEntry,
  partsHeldBy,
  partsOfEntry,
  toolChoiceOf,
  type Fields,
} from '../translate.ts';
import { textContentOf } from '../turns.ts';
import type { Reader, Sdk, Tool } from '../types.ts';
import { LANGCHAIN_PACKAGES, targetsOf, type ChatModel } from './models.ts';
import {
  chatApiVersionOf,
  inputTurnsOf,
  isAdjusted,
  parametersOf,
  settingOf,
  unstreamedFaultsIn,
} from './parameters.ts';
import { factoryResult, LANGCHAIN, readTool, sentSchema, sentTool, type Sending } from './tools.ts';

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

function requestsOf(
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
function withTools(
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
  return requestsOf(binding, at, { ...fields, tools: list, tool_choice: choice }, (item) => readTool(item, sending));
}

/** The models that `withStructuredOutput` forces to call its tool. */
const FORCED: Readonly<Record<'messages' | 'converse', ModelSet>> = {
  messages: allBut('fable-5-2', 'fable-5-1', 'fable-5', 'mythos-5-2'),
  converse: (model) => model !== undefined && /^(?:opus|sonnet|haiku)-/.test(model.name),
};

/** By default, `withStructuredOutput` sends the schema as a tool, and forces a call of it. */
function withStructuredOutput(binding: Binding<ChatModel>, at: ProgramPoint, schema: Entry, config?: Value): Request[] {
  const model = binding.route;
  const methods = partsOfEntry(entryAt(config, at, 'method'), at);
  const isTool = model.format === 'converse' || methods.every((one) => one.is(undefined) || one.is('functionCalling'));
  if (model.format === 'openai' || !isTool) return requestsOf(binding, at, {});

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
  return requestsOf(binding, at, fields, read).map((request) => ({
    ...request,
    unadjustedChoices: partsHeldBy(request.body, choice),
    adjusts: (feature, one, part) =>
      feature === 'forcedChoice' ? !isForced(one) : request.adjusts?.(feature, one, part) === true,
  }));
}

/** Which argument of a model's method holds options, among which may be tools. */
const OPTIONS_INDEX = new Map([
  ['bind', 0],
  ['withConfig', 0],
  ['invoke', 1],
  ['stream', 1],
]);

function methodOf({ callee }: Call): string | undefined {
  return unwrap(callee).type === 'MemberExpression' ? nameOf(callee) : undefined;
}

function isBindingCall(call: Call): boolean {
  const method = methodOf(call);
  return method === 'bindTools' || method === 'withStructuredOutput';
}

function passesTools(call: Call): boolean {
  const argument = call.arguments[OPTIONS_INDEX.get(methodOf(call) ?? '') ?? -1];
  const options = argument && unwrap(argument);
  return options?.type === 'ObjectExpression' && !!propertyNamed(options, 'tools');
}

/** `invoke` and `stream` are common names, so the file has to import LangChain unless the messages are written there. */
function mayCallModel(call: Call, module: Module): boolean {
  const index = OPTIONS_INDEX.get(methodOf(call) ?? '');
  const first = call.arguments[0] && unwrap(call.arguments[0]);
  if (index === undefined || !first) return false;
  if (index === 1 && first.type === 'ArrayExpression') return true;
  return (
    (passesTools(call) || (index === 1 && first.type !== 'ObjectExpression')) && stringsWith(IMPORT, module).length > 0
  );
}

const IMPORT = /langchain/;

/** A call with messages, or one that adds options to a model. The model may have tools already. */
function withOptions(binding: Binding<ChatModel>, at: ProgramPoint, method: string, args: readonly Slot[]): Request[] {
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

const methods: Reader = {
  on: ['CallExpression'],
  sites: (node, module) =>
    node.type === 'CallExpression' && (isBindingCall(node) || mayCallModel(node, module)) ? node : undefined,
  read(at) {
    const { node, frame } = at;
    const callee = node.type === 'CallExpression' ? unwrap(node.callee) : undefined;
    if (node.type !== 'CallExpression' || callee?.type !== 'MemberExpression' || !mayUseClaude(at)) return [];
    const receiver = deferred(callee.object, frame);
    const args = argumentsOf(node, frame);
    const [first, second] = args;
    if (!first) return [];
    const method = methodOf(node) ?? '';
    // Without tools, an `invoke` on something unknown may as well be that of a chain.
    const isOfModel = isBindingCall(node) || passesTools(node);
    const models = partsOfEntry({ key: receiver, slot: receiver }, at).filter(
      ({ value }) => isOfModel || value.kind === 'external',
    );
    const targets = models.flatMap((model) => targetsOf(model, at));
    return requestsFor(targets, at, (binding) => {
      const given = { key: first, slot: first };
      if (method === 'bindTools') return withTools(binding, at, given, second?.value);
      if (method === 'withStructuredOutput') return withStructuredOutput(binding, at, given, second?.value);
      return withOptions(binding, at, method, args);
    });
  },
};

const MODEL_FACTORY = /^(?:ChatAnthropic(?:Messages)?|ChatBedrockConverse|initChatModel)$/;

/** A model is mostly called through a chain or a graph, so its settings are checked where it is created. */
const creations: Reader = {
  on: ['NewExpression', 'CallExpression'],
  sites(node, module) {
    const imported = isCall(node) ? importedAs(node.callee, module) : undefined;
    return imported && MODEL_FACTORY.test(imported.name) && LANGCHAIN_PACKAGES.test(imported.specifier)
      ? node
      : undefined;
  },
  read(at) {
    const targets = (mayUseClaude(at) ? partsAt(at) : []).flatMap((model) => targetsOf(model, at));
    return requestsFor(targets, at, (binding) =>
      requestsOf(binding, at, {}).map((request) => ({ ...request, mayGainTools: true })),
    );
  },
};

function createsAgent(callee: Node, module: Module): boolean {
  const imported = importedAs(callee, module);
  // The `createReactAgent` of `langchain/agents` describes its tools in the prompt.
  if (imported?.name === 'createReactAgent') return imported.specifier.startsWith('@langchain/langgraph');
  return (
    /^create(?:ToolCalling)?Agent$/.test(imported?.name ?? '') && LANGCHAIN_PACKAGES.test(imported?.specifier ?? '')
  );
}

const agents: Reader = {
  on: ['CallExpression'],
  sites: (node, module) =>
    node.type === 'CallExpression' && node.arguments.length === 1 && createsAgent(node.callee, module)
      ? node
      : undefined,
  read: (at) =>
    (mayUseClaude(at) ? argumentParts(at, 0) : []).flatMap((options) => {
      const models = candidatesUnder(options, options.has('llm') ? 'llm' : 'model', at);
      const own = (key: string): Entry | undefined => entryAt(options.value, at, key);
      const fields = { system: textContentOf(own(options.has('prompt') ? 'prompt' : 'systemPrompt'), at) };
      const targets = models.flatMap((model) => targetsOf(model, at));
      // Middleware and `responseFormat` bring tools of their own.
      return requestsFor(targets, at, (binding) =>
        withTools(binding, at, own('tools'), undefined, fields).map((request) => ({ ...request, mayGainTools: true })),
      );
    }),
};

export const langchain: Sdk = {
  hint: /withStructuredOutput|create(?:React)?Agent\b|ChatAnthropic|ChatBedrockConverse|initChatModel|\.(?:invoke|stream)\(/,
  marker:
    /bindTools|withStructuredOutput|\bcreate(?:React|ToolCalling)Agent\b|["']langchain["']|ChatAnthropic|ChatBedrockConverse|initChatModel/,
  packages: LANGCHAIN_PACKAGES,
  classes: ['ChatAnthropic'],
  readers: [methods, agents, creations],
  onlyReads: isBindingCall,
  resultOf: factoryResult,
};
