// The settings of a LangChain chat model under the API's names, and which of them it adjusts.
import type { Model } from '../../api/models.ts';
import { NEW_API_VERSION, OLD_API_VERSION } from '../../api/requests.ts';
import {
  numberOf,
  partsUnder,
  primitive,
  unknown,
  unknownFrom,
  type Entry,
  type Part,
  type ProgramPoint,
  type Value,
} from '../../evaluate/index.ts';
import { isAtLeast } from '../../project/releases.ts';
import { versionGiven } from '../anthropic/clients.ts';
import { unstreamedFaultsOf } from '../anthropic/misuses.ts';
import { modelFieldsOf } from '../bedrock/tools.ts';
import type { Binding } from '../bindings.ts';
import type { CallFault, Feature } from '../requests.ts';
import { calleeNameOf, entryAt, mapEntry, partsOfEntry, type Fields } from '../translate.ts';
import { keyedTurnOf, translateTurns, type Turn } from '../turns.ts';
import { ANTHROPIC_PACKAGE, LANGCHAIN_PACKAGES, type ChatModel } from './models.ts';

/** An option that the model was created with. It is unknown where there are several models. */
export function settingOf(
  { targets }: Binding<ChatModel>,
  at: ProgramPoint,
  ...path: [string, ...string[]]
): Entry | undefined {
  const settings = new Set(targets.map(({ settings: own, id }) => own?.value ?? (id.isOpaque ? id.value : undefined)));
  const entries = [...settings].map((one) => entryAt(one, at, ...path));
  return entries.length > 1 && entries.some(Boolean) ? entryAt(unknown(at), at, ...path) : entries[0];
}

/** The settings of `ChatAnthropic`, by the API's names. */
const SETTINGS = {
  max_tokens: 'maxTokens',
  temperature: 'temperature',
  top_p: 'topP',
  top_k: 'topK',
  stop_sequences: 'stopSequences',
  stream: 'streaming',
  thinking: 'thinking',
  output_config: 'outputConfig',
  context_management: 'contextManagement',
  inference_geo: 'inferenceGeo',
  betas: 'betas',
};

export function parametersOf(binding: Binding<ChatModel>, at: ProgramPoint): Fields {
  const own = (...path: [string, ...string[]]): Entry | undefined => settingOf(binding, at, ...path);
  const { format } = binding.route;
  if (format === 'openai') return {};
  const maxTokens = own('maxTokens') ?? unknown(at);
  if (format === 'converse') {
    const modelFields = modelFieldsOf((key) => own('additionalModelRequestFields', key));
    return { ...modelFields, max_tokens: maxTokens, temperature: own('temperature'), top_p: own('topP') };
  }
  // `invocationKwargs` goes over all the rest, under the API's names.
  const overrides = partsOfEntry(own('invocationKwargs'), at).flatMap(({ keys }) => keys);
  const fields: Fields = Object.fromEntries([
    ...Object.entries(SETTINGS).map(([field, setting]) => [field, own(setting)] as const),
    ['max_tokens', maxTokens] as const,
    ...overrides.map((field) => [field, own('invocationKwargs', field)] as const),
  ]);
  return fields;
}

/** The first release that depends on version 1 of the Anthropic SDK. */
const NEW_API_SINCE = '1.6.5';

function clientOptionsOf(binding: Binding<ChatModel>, at: ProgramPoint): Part[] {
  return ['clientOptions', 'createClient'].flatMap((key) => partsOfEntry(settingOf(binding, at, key), at));
}

export function chatApiVersionOf(binding: Binding<ChatModel>, at: ProgramPoint): string | undefined {
  const { format } = binding.route;
  const options = format === 'messages' ? clientOptionsOf(binding, at) : undefined;
  if (!options || options.some(({ value }) => value.kind === 'function')) return undefined;
  const isNew = isAtLeast(ANTHROPIC_PACKAGE, NEW_API_SINCE, at.module, at.frame.evaluation.project);
  if (isNew === undefined) return undefined;
  return versionGiven(options, () => (isNew ? NEW_API_VERSION : OLD_API_VERSION));
}

/** `invoke` waits for the whole reply, except in a graph that streams. */
export function unstreamedFaultsIn(binding: Binding<ChatModel>, body: Part, at: ProgramPoint): CallFault[] {
  const { project } = at.frame.evaluation;
  const faults =
    binding.route.format === 'messages' ? unstreamedFaultsOf(body, () => clientOptionsOf(binding, at)) : [];
  const mayStream = (): boolean =>
    settingOf(binding, at, 'callbacks') !== undefined ||
    ['langchain', '@langchain/langgraph'].some((name) => project.dependsOn(name, at.module));
  return faults.length > 0 && !mayStream() ? faults : [];
}

/**
 * `ChatAnthropic` throws on most sampling that it does not send, which fails as well. It drops only the value 1, for the
 * models that it knows to take none and while thinking. Before version 1, -1 stands for no value.
 */
export function isAdjusted(
  { format }: ChatModel,
  body: Part,
  feature: Feature,
  model: Model | undefined,
  part: Part,
): boolean {
  if (feature === 'systemMessage') return format !== 'messages';
  if (format !== 'messages' || !feature.startsWith('sampling')) {
    return format === 'openai' && feature !== 'forcedChoice';
  }
  const isThinking = partsUnder(body, 'thinking', 'type').some((type) => type.is('enabled') || type.is('adaptive'));
  const takesNone = !model || (model.sampling === 'none' && model.name !== 'haiku-5-5');
  return (numberOf(part.value) ?? 0) < 0 || (part.is(1) && (takesNone || isThinking));
}

const ROLES = new Map([
  ['HumanMessage', 'user'],
  ['human', 'user'],
  ['user', 'user'],
  ['AIMessage', 'assistant'],
  ['ai', 'assistant'],
  ['assistant', 'assistant'],
  ['SystemMessage', 'system'],
  ['system', 'system'],
]);

function roleFor(word: string | undefined, place: Value): Value {
  const role = ROLES.get(word ?? '');
  return role === undefined ? unknownFrom(place, place) : primitive(place, role);
}

/** `new AIMessage('…')`, `['ai', '…']` or `{ role: 'ai', content: '…' }`. */
function turnOf(message: Part, at: ProgramPoint): Turn | undefined {
  const { value } = message;
  if (value.kind === 'external') {
    const slot = LANGCHAIN_PACKAGES.test(value.source) ? value.args?.[0] : undefined;
    // With more fields than its content, a message may hold calls.
    const contentOf = (given: Part): Value =>
      given.keys.join() === 'content' ? (entryAt(given.value, at, 'content')?.slot.value ?? given.value) : given.value;
    return slot && { role: roleFor(calleeNameOf(value), value), content: mapEntry({ key: slot, slot }, at, contentOf) };
  }
  const [role, content] = value.kind === 'array' ? value.items.map(({ slot }) => ({ key: slot, slot })) : [];
  const turn = role ? { role, content } : message.keys.length === 2 && keyedTurnOf(message, at);
  if (!turn || !turn.role || !('slot' in turn.role)) return undefined;
  return { ...turn, role: mapEntry(turn.role, at, (word) => roleFor(word.string, word.value)) };
}

export function inputTurnsOf(input: Entry, at: ProgramPoint): Entry | undefined {
  return translateTurns(input, at, turnOf);
}
