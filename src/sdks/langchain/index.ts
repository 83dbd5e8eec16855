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
import type { Call } from '../../syntax/calls.ts';
import { importedAs } from '../../syntax/imports.ts';
import type { Module, Node } from '../../syntax/module.ts';
import { nameOf, propertyNamed, unwrap } from '../../syntax/nodes.ts';
import { converseChoiceOf } from '../bedrock/tools.ts';
import { bindingsOf, bodyOf, mayConcernClaude, type Binding } from '../bindings.ts';
import { argumentParts, requestOf, type Request } from '../requests.ts';
import { entryAt, mapEntry, partsOfEntry, toolChoiceOf, type Fields } from '../translate.ts';
import type { Reader, Sdk, Tool } from '../types.ts';
import { LANGCHAIN_PACKAGES, targetsOf, type ChatModel } from './models.ts';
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

/** An option that the model was created with. It is unknown where there are several models. */
function settingOf(
  { targets }: Binding<ChatModel>,
  at: ProgramPoint,
  ...path: [string, ...string[]]
): Entry | undefined {
  const settings = new Set(targets.map((target) => target.settings?.value));
  const entries = [...settings].map((one) => entryAt(one, at, ...path));
  return entries.length > 1 && entries.some(Boolean) ? entryAt(unknown(at), at, ...path) : entries[0];
}

function thinkingOf(binding: Binding<ChatModel>, at: ProgramPoint): Entry | undefined {
  return binding.route.format === 'converse'
    ? settingOf(binding, at, 'additionalModelRequestFields', 'thinking')
    : settingOf(binding, at, 'thinking');
}

function requestsOf(
  binding: Binding<ChatModel>,
  at: ProgramPoint,
  fields: Fields,
  read: (item: Part) => Tool | undefined,
): Request[] {
  return bodyOf(binding, at, { thinking: thinkingOf(binding, at), ...fields }).map((body) => ({
    ...requestOf(body, at, { library: LANGCHAIN, platform: () => binding.route.platform, readTool: read }),
    isRedirected: binding.route.platform === undefined,
    spelling: { autoChoice: '"auto"', fails: 'the call fails' },
  }));
}

/** A request with a list of tools, and the options of the call. */
function withTools(
  binding: Binding<ChatModel>,
  at: ProgramPoint,
  tools: Entry | undefined,
  options?: Value,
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
  return requestsOf(binding, at, { tools: list, tool_choice: choice }, (item) => readTool(item, sending));
}

/** The models that `withStructuredOutput` does not force to call its tool. */
const UNFORCED = {
  messages: /^claude-(?:fable-5|mythos-5-2)/,
  converse: /^(?!.*claude-(?:[34]|(?:haiku|opus|sonnet)-[45]))./,
};

/** By default, `withStructuredOutput` sends the schema as a tool, and forces a call of it. */
function withStructuredOutput(binding: Binding<ChatModel>, at: ProgramPoint, schema: Entry, config?: Value): Request[] {
  const model = binding.route;
  const methods = partsOfEntry(entryAt(config, at, 'method'), at);
  const isTool = model.format === 'converse' || methods.every((one) => one.is(undefined) || one.is('functionCalling'));
  if (model.format === 'openai' || !isTool) return requestsOf(binding, at, {}, () => undefined);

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

  const unforced = UNFORCED[model.format];
  const avoidsForcing = (id: string): boolean => unforced.test(id);
  const isOff = (thinking: Part): boolean =>
    thinking.is(undefined) || thinking.field('type').only?.is('disabled') === true;
  const mayForce =
    model.format === 'converse'
      ? !settingOf(binding, at, 'supportsToolChoiceValues')
      : partsOfEntry(thinkingOf(binding, at), at).every(isOff);
  const forces = mayForce && !binding.targets.every(({ id }) => avoidsForcing(id.string ?? ''));
  const fields = {
    tools: arrayOf(schema.slot, [{ slot: schema.slot, when: ALWAYS }]),
    tool_choice: forces ? toolChoiceOf({ ...at, generatedBy }, 'tool', unknown(at)) : undefined,
  };
  return requestsOf(binding, at, fields, read).map((request) => ({ ...request, avoidsForcing }));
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

function passesTools(call: Call, module: Module): boolean {
  const argument = call.arguments[OPTIONS_INDEX.get(methodOf(call) ?? '') ?? -1];
  const options = argument && unwrap(argument);
  return options?.type === 'ObjectExpression' && !!propertyNamed(options, 'tools') && module.text.includes('langchain');
}

const methods: Reader = {
  on: ['CallExpression'],
  sites: (node, module) =>
    node.type === 'CallExpression' && (isBindingCall(node) || passesTools(node, module)) ? node : undefined,
  read(at) {
    const { node, frame } = at;
    const callee = node.type === 'CallExpression' ? unwrap(node.callee) : undefined;
    if (node.type !== 'CallExpression' || callee?.type !== 'MemberExpression') return [];
    const receiver = deferred(callee.object, frame);
    const models = partsOfEntry({ key: receiver, slot: receiver }, at);
    const args = argumentsOf(node, frame);
    const [first, second] = args;
    if (!first) return [];
    const method = methodOf(node) ?? '';
    return bindingsOf(models.flatMap(targetsOf), at).flatMap((binding) => {
      const given = { key: first, slot: first };
      if (method === 'bindTools') return withTools(binding, at, given, second?.value);
      if (method === 'withStructuredOutput') return withStructuredOutput(binding, at, given, second?.value);
      const options = args[OPTIONS_INDEX.get(method) ?? 0]?.value;
      return withTools(binding, at, entryAt(options, at, 'tools'), options);
    });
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
    node.type === 'CallExpression' &&
    node.arguments.length === 1 &&
    createsAgent(node.callee, module) &&
    mayConcernClaude(node.arguments[0], ['tools'], module)
      ? node
      : undefined,
  read: (at) =>
    argumentParts(at, 0).flatMap((options) =>
      bindingsOf(options.field(options.has('llm') ? 'llm' : 'model').all.flatMap(targetsOf), at)
        .flatMap((binding) => withTools(binding, at, entryAt(options.value, at, 'tools')))
        // Middleware and `responseFormat` bring tools of their own.
        .map((request) => ({ ...request, mayGainTools: true })),
    ),
};

export const langchain: Sdk = {
  hint: /withStructuredOutput|create(?:React)?Agent\b/,
  marker:
    /bindTools|withStructuredOutput|\bcreate(?:React|ToolCalling)Agent\b|["']langchain["']|ChatAnthropic|ChatBedrockConverse/,
  packages: LANGCHAIN_PACKAGES,
  classes: ['ChatAnthropic'],
  readers: [methods, agents],
  onlyReads: isBindingCall,
  resultOf: factoryResult,
};
