// The Vercel AI SDK. Its tools count once a call hands them to a Claude model.
import type { TSESTree } from '@typescript-eslint/utils';
import type { Model } from '../../api/model-table.ts';
import { OLD_API_VERSION } from '../../api/requests.ts';
import {
  absent,
  arrayOf,
  Entries,
  GLOBALS,
  isUndefined,
  mapChoice,
  objectOf,
  Part,
  primitive,
  Slot,
  stringOf,
  unknown,
  type Entry,
  type ProgramPoint,
  type Value,
} from '../../evaluate/index.ts';
import { schemaNodesOf } from '../../schema/tree.ts';
import { isCall } from '../../syntax/calls.ts';
import { importedAs } from '../../syntax/imports.ts';
import { nameOf } from '../../syntax/nodes.ts';
import { modelsOf, requestsFor, requestsWith, type Binding } from '../bindings.ts';
import { argumentParts, type Request } from '../requests.ts';
import { mayUseClaude } from '../run-time-models.ts';
import {
  calleeValuesAt,
  candidatesUnder,
  CHOICE_TYPES,
  entryAt,
  mapGiven,
  partsHeldBy,
  resultOfOption,
  toolChoiceOf,
} from '../translate.ts';
import type { Misuse, Reader, Sdk, Tool } from '../types.ts';
import { targetsOf, type Provider } from './models.ts';
import { isOutputTool, outputOf, outputToolOf, writtenFormatOf, type Output } from './output.ts';
import {
  callParametersOf,
  isAdjustedByProvider,
  optionOf,
  providerOptionOf,
  relaxesChoice,
  systemMessageFaultsOf,
  type ProviderCall,
} from './parameters.ts';
import { adjustmentsOf } from './providers.ts';
import { activeList, AI_SDK, helperResult, onlyNamed, readTool, versionAt } from './tools.ts';

const SENDER = /^(?:(?:generate|stream)(?:Text|Object)|ToolLoopAgent|Experimental_Agent|Agent)$/;
const SPELLING = {
  choiceKey: 'toolChoice',
  anyChoice: 'required',
  autoChoice: '"auto"',
  unforcedOutput: 'Set the provider option `structuredOutputMode` to "outputFormat", or update the provider.',
};

/** Version 7 ignores the names that these options had while they were experimental. */
function namesOf(option: string, at: ProgramPoint): string[] {
  return (versionAt(at) ?? 0) >= 7 ? [option] : [option, `experimental_${option}`];
}

/** The options of a step, after the hooks that may override them. */
function withHooks(options: Part, at: ProgramPoint): Part[] {
  const hooks = ['prepareCall', ...namesOf('prepareStep', at)].flatMap((key) =>
    options.has(key) ? (entryAt(options.value, at, key) ?? []) : [],
  );
  if (hooks.length === 0 || options.value.kind !== 'object') return [options];
  const entries = new Entries(options.value);
  for (const { slot } of hooks) entries.spread(resultOfOption(slot, at), at);
  return Part.of(objectOf(options.value, entries.map, { open: entries.open }), options);
}

function translateChoice(choice: Part, at: ProgramPoint, isRelaxed: boolean): Value {
  const name = choice.has('toolName') ? entryAt(choice.value, at, 'toolName') : undefined;
  const type = name ? 'tool' : CHOICE_TYPES.get(choice.string ?? '');
  if (type === undefined) return unknown(choice.value);
  return isRelaxed && type !== 'none' ? toolChoiceOf(choice.value, 'auto') : toolChoiceOf(choice.value, type, name);
}

function choiceMisuses(choices: readonly Part[]): Misuse[] {
  const problem =
    'The AI SDK takes "auto", "none", "required" or `{ type: "tool", toolName }` as its `toolChoice`, and fails on anything else.';
  const isWrong = (choice: Part): boolean =>
    choice.string === undefined ? choice.isClosed && !choice.has('toolName') : !CHOICE_TYPES.has(choice.string);
  return choices.filter(isWrong).map((at) => ({ at, kind: 'choice', problem }));
}

function isEmpty(list: Value): boolean {
  return list.kind === 'array' ? list.items.length === 0 : isUndefined(list);
}

/** Converse, and a model that cannot be forced, get only the tool that a choice names. Converse has no `none`. */
function narrowedBy(choice: Value, list: Value, isConverse: boolean, at: ProgramPoint): Value {
  return mapChoice(choice, (one) => {
    if (isConverse && stringOf(one) === 'none') return absent(one);
    const name = stringOf(entryAt(one, at, 'toolName')?.slot.value);
    return name === undefined ? list : onlyNamed(list, name);
  });
}

/** What a call sends of its tools and its choice. `unadjusted` is the choice as a model that can be forced gets it. */
interface ToolFields {
  readonly tools: Entry | Value | undefined;
  readonly choice: Entry | Value | undefined;
  readonly unadjusted: Entry | Value | undefined;
  readonly read: (item: Part) => Tool | undefined;
  readonly misuses?: readonly Misuse[];
}

/** While it streams, the provider asks for each input in pieces, unless `toolStreaming` is off. An agent may do either. */
function eagerDefaultOf(call: ProviderCall, sender: string): Value | undefined {
  const { at, provider } = call;
  if (provider.isService || sender.startsWith('generate')) return undefined;
  return sender.startsWith('stream') && !providerOptionOf(call, 'toolStreaming') ? primitive(at, true) : unknown(at);
}

function givenToolsOf(
  call: ProviderCall,
  sender: string,
  models: readonly (Model | undefined)[],
  isRelaxed: boolean,
): ToolFields {
  const { at, options, provider, adjustments, version } = call;
  const isConverse = provider.platform === 'converse';
  const given = optionOf(call, 'tools');
  const choice = optionOf(call, 'toolChoice');
  const filter = namesOf('activeTools', at).findLast((key) => options.has(key)) ?? 'activeTools';
  const active = given && activeList(given.slot.value, optionOf(call, filter)?.slot.value ?? absent(at), at);
  const sent =
    active && choice && (isConverse || isRelaxed) ? narrowedBy(choice.slot.value, active, isConverse, at) : active;
  const sentChoice = (relaxes: boolean): Entry | undefined => {
    if (!choice || !sent) return undefined;
    const translated = mapGiven(choice.slot.value, at, (one) => translateChoice(one, at, relaxes));
    // The choice is left out where no tool is sent.
    const value = mapChoice(sent, (list) => (isEmpty(list) ? absent(list) : translated));
    return { ...choice, slot: new Slot(choice.slot, value) };
  };
  const sendsStrict = version !== undefined && models.every(adjustments.sendsStrict);
  const cleansStrict = models.some(adjustments.cleansStrict);
  const sending = { at, provider, version, sendsStrict, cleansStrict, eager: eagerDefaultOf(call, sender) };
  const read = (item: Part): Tool | undefined => {
    const tool = readTool(item, sending);
    const isLoose = isConverse && (version ?? 0) >= 7 && tool?.schema.present.some(hasOpenObject) === true;
    return isLoose ? readTool(item, { ...sending, sendsStrict: false }) : tool;
  };
  return {
    tools: given && sent && { ...given, slot: new Slot(given.slot, sent) },
    choice: sentChoice(isRelaxed),
    unadjusted: isRelaxed ? sentChoice(false) : undefined,
    read,
    misuses: active && !isEmpty(active) ? choiceMisuses(options.field('toolChoice').present) : [],
  };
}

/** From version 7 on, Converse sends such a schema without `strict`. */
function hasOpenObject(schema: Part): boolean {
  return schemaNodesOf(schema).some(
    ({ part }) =>
      part.field('type').all.some((type) => type.is('object')) && !part.field('additionalProperties').only?.is(false),
  );
}

function outputToolsOf(call: ProviderCall, output: Output, isTool: boolean, isRelaxed: boolean): ToolFields {
  const { place, generatedBy } = output;
  const forced = toolChoiceOf({ node: place.node, module: place.module, generatedBy }, 'any');
  const choice = isRelaxed ? toolChoiceOf(place, 'auto') : forced;
  return {
    tools: isTool ? arrayOf(place, [objectOf(place, [], { generatedBy })]) : undefined,
    choice: isTool ? choice : undefined,
    unadjusted: forced,
    read: (item) => outputToolOf(call, output, item),
  };
}

function requestsOf(options: Part, sender: string, binding: Binding<Provider>, at: ProgramPoint): Request[] {
  const provider = binding.route;
  const version = versionAt(at);
  const adjustments = adjustmentsOf(provider, version);
  const call: ProviderCall = { at, options, provider, adjustments, version };
  const models = modelsOf(binding);
  const isRelaxed = models.every((model) => relaxesChoice(call, model));
  const output = outputOf(call, sender);
  const isTool = output !== undefined && models.every((model) => isOutputTool(call, model));
  const {
    tools,
    choice,
    unadjusted,
    read,
    misuses = [],
  } = output ? outputToolsOf(call, output, isTool, isRelaxed) : givenToolsOf(call, sender, models, isRelaxed);
  const format =
    output && models.every((model) => model && !isOutputTool(call, model)) ? writtenFormatOf(call, output) : undefined;
  const fields = { ...callParametersOf(call, format), tools, tool_choice: choice };
  const library = { library: AI_SDK, platform: () => provider.platform, readTool: read };
  return requestsWith(binding, at, fields, library).map((request) => ({
    ...request,
    ...(unadjusted && { unadjustedChoices: partsHeldBy(request.body, unadjusted) }),
    adjusts: (feature, model, part) =>
      (feature === 'forcedChoice' && output !== undefined && !isOutputTool(call, model)) ||
      isAdjustedByProvider(call, request.body, feature, model, part),
    apiVersion: () => OLD_API_VERSION,
    callFaults: () => systemMessageFaultsOf(call),
    isRedirected: provider.platform === undefined,
    spelling: SPELLING,
    misuses,
  }));
}

/** The library's function that a call reaches, be it through a file that exports it again or a tracing wrapper. */
function senderOf(at: ProgramPoint): string | undefined {
  const callee = calleeValuesAt(at).find((value) => value.kind === 'external' && value.source !== GLOBALS);
  return callee?.kind === 'external' ? (callee.key ?? '') : undefined;
}

const calls: Reader = {
  on: ['CallExpression', 'NewExpression'],
  sites(node, module) {
    if (!isCall(node) || !takesOneArgument(node)) return undefined;
    const imported = importedAs(node.callee, module);
    const isSender =
      imported?.specifier === 'ai'
        ? SENDER.test(imported.name)
        : /^(?:generate|stream)(?:Text|Object)$/.test(imported?.name ?? nameOf(node.callee) ?? '');
    return isSender ? node : undefined;
  },
  read(at) {
    const sender = mayUseClaude(at) ? senderOf(at) : undefined;
    if (sender === undefined) return [];
    return argumentParts(at, 0)
      .flatMap((options) => withHooks(options, at))
      .flatMap((options) => {
        const targets = candidatesUnder(options, 'model', at).flatMap((model) => targetsOf(model, at));
        return requestsFor(targets, at, (binding) => requestsOf(options, sender, binding, at));
      });
  },
};

/** A wrapper may pass on the rest of its own arguments, of which there are none. */
function takesOneArgument({
  arguments: [first, ...others],
}: TSESTree.CallExpression | TSESTree.NewExpression): boolean {
  return first !== undefined && others.every(({ type }) => type === 'SpreadElement');
}

export const aiSdk: Sdk = {
  hint: /(?:generate|stream)(?:Text|Object)\)?\s*[(<]|Experimental_Agent/,
  marker: /\b(?:generate|stream)(?:Text|Object)\b|ToolLoopAgent|Experimental_Agent/,
  packages: /^(?:ai(?:\/|$)|@ai-sdk\/|@openrouter\/ai-sdk-provider$)/,
  readers: [calls],
  resultOf: helperResult,
};
