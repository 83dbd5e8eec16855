// The Vercel AI SDK. Its tools count once a call hands them to a Claude model.
import {
  absent,
  candidatesOf,
  Entries,
  evaluate,
  GLOBALS,
  invoke,
  isUndefined,
  mapChoice,
  objectOf,
  Part,
  Slot,
  slotOf,
  stringOf,
  unknown,
  withSmallBudget,
  type Entry,
  type ProgramPoint,
  type Value,
} from '../../evaluate/index.ts';
import { isCall } from '../../syntax/calls.ts';
import { importedAs } from '../../syntax/imports.ts';
import { nameOf } from '../../syntax/nodes.ts';
import { bindingsOf, bodyOf, mayConcernClaude, type Binding } from '../bindings.ts';
import { argumentParts, requestOf, type Request } from '../requests.ts';
import { entryAt, mapGiven, partsOfEntry, toolChoiceOf } from '../translate.ts';
import type { Misuse, Reader, Sdk } from '../types.ts';
import { mayCleanStrictSchemas, relaxedModelsOf, targetsOf, type Provider } from './models.ts';
import { activeList, AI_SDK, helperResult, onlyNamed, readTool, versionAt } from './tools.ts';

const SENDER = /^(?:generateText|streamText|ToolLoopAgent|Experimental_Agent|Agent)$/;
const SPELLING = { choiceKey: 'toolChoice', anyChoice: 'required', autoChoice: '"auto"' };
const HOOKS = ['prepareCall', 'prepareStep', 'experimental_prepareStep'];
const CHOICE_TYPES = new Map([
  ['auto', 'auto'],
  ['none', 'none'],
  ['required', 'any'],
]);

/** The options of a step, after the hooks that may override them. */
function withHooks(options: Part, at: ProgramPoint): Part[] {
  const hooks = HOOKS.flatMap((key) => (options.has(key) ? (entryAt(options.value, at, key) ?? []) : []));
  if (hooks.length === 0 || options.value.kind !== 'object') return [options];
  const entries = new Entries(options.value);
  for (const { slot } of hooks) {
    const call = at.frame.at(slot.module === at.module ? slot.node : at.node);
    const result = mapChoice(slot.value, (hook) =>
      hook.kind === 'function' ? invoke(hook, call, [slotOf(unknown(call))]) : hook,
    );
    entries.spread(result, at);
  }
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

function requestsOf(options: Part, binding: Binding<Provider>, at: ProgramPoint): Request[] {
  const provider = binding.route;
  const version = versionAt(at);
  const isConverse = provider.platform === 'converse';
  const option = (...path: [string, ...string[]]): Entry | undefined => entryAt(options.value, at, ...path);
  const ids = binding.targets.map(({ id }) => id.string ?? '');

  const thinking = isConverse
    ? option('providerOptions', 'bedrock', 'reasoningConfig')
    : option('providerOptions', 'anthropic', 'thinking');
  const relaxes = relaxedModelsOf(provider, version);
  const avoidsForcing = (id: string): boolean => relaxes?.test(id) === true;
  const mayThink = partsOfEntry(thinking, at).some((one) =>
    one.field('type').present.some((type) => type.is('enabled')),
  );
  const isRelaxed = ids.every(avoidsForcing) || (relaxes !== undefined && !isConverse && mayThink);

  const given = option('tools');
  const choice = option('toolChoice');
  const filter = options.has('experimental_activeTools') ? 'experimental_activeTools' : 'activeTools';
  const active = given && activeList(given.slot.value, option(filter)?.slot.value ?? absent(at), at);
  const sent =
    active && choice && (isConverse || isRelaxed) ? narrowedBy(choice.slot.value, active, isConverse, at) : active;
  const translated = choice && mapGiven(choice.slot.value, at, (one) => translateChoice(one, at, isRelaxed));
  // The choice is left out where no tool is sent.
  const sentChoice = sent && translated && mapChoice(sent, (list) => (isEmpty(list) ? absent(list) : translated));

  const sendsStrict = (version ?? 0) >= 6 && !ids.some((id) => provider.ignoresStrict.test(id));
  const cleansStrict = ids.some((id) => mayCleanStrictSchemas(id, version));
  return bodyOf(binding, at, {
    tools: given && sent && { ...given, slot: new Slot(given.slot, sent) },
    tool_choice: choice && sentChoice && { ...choice, slot: new Slot(choice.slot, sentChoice) },
    thinking,
  }).map((body) => ({
    ...requestOf(body, at, {
      library: AI_SDK,
      platform: () => provider.platform,
      readTool: (item) => readTool(item, { at, provider, version, sendsStrict, cleansStrict }),
    }),
    avoidsForcing,
    isRedirected: provider.platform === undefined,
    spelling: SPELLING,
    misuses: active && !isEmpty(active) ? choiceMisuses(options.field('toolChoice').present) : [],
  }));
}

/** Whether a call reaches the library, be it through a file that exports it again or a tracing wrapper. */
function isLibraryCall({ node, frame }: ProgramPoint): boolean {
  const callees = 'callee' in node ? candidatesOf(evaluate(node.callee, frame)) : [];
  return callees.some(({ value }) => value.kind === 'external' && value.source !== GLOBALS);
}

/** Without tools, little depends on the model, and finding it often means reading every provider of a program. */
function targetsIn(options: Part): ReturnType<typeof targetsOf> {
  const find = (): ReturnType<typeof targetsOf> => options.field('model').all.flatMap(targetsOf);
  return options.has('tools') || options.has('toolChoice') ? find() : (withSmallBudget(find) ?? []);
}

const calls: Reader = {
  on: ['CallExpression', 'NewExpression'],
  sites(node, module) {
    if (!isCall(node) || node.arguments.length !== 1) return undefined;
    const imported = importedAs(node.callee, module);
    const isSender =
      imported?.specifier === 'ai'
        ? SENDER.test(imported.name)
        : /^(?:generate|stream)Text$/.test(nameOf(node.callee) ?? '');
    return isSender && mayConcernClaude(node.arguments[0], ['tools'], module) ? node : undefined;
  },
  read: (at) =>
    (isLibraryCall(at) ? argumentParts(at, 0) : [])
      .flatMap((options) => withHooks(options, at))
      .flatMap((options) => bindingsOf(targetsIn(options), at).flatMap((one) => requestsOf(options, one, at))),
};

export const aiSdk: Sdk = {
  hint: /(?:generate|stream)Text\)?\s*[(<]|Experimental_Agent/,
  marker: /\b(?:generate|stream)Text\b|ToolLoopAgent|Experimental_Agent/,
  packages: /^(?:ai(?:\/|$)|@ai-sdk\/|@openrouter\/ai-sdk-provider$)/,
  readers: [calls],
  resultOf: helperResult,
};
