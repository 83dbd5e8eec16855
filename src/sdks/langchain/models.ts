// LangChain's chat models: which are Claude, and what each class does to a request on the way.
import type { Platform } from '../../api/models.ts';
import {
  GLOBALS,
  objectOf,
  Part,
  partsUnder,
  primitive,
  unknown,
  usesOf,
  type ProgramPoint,
  type Value,
} from '../../evaluate/index.ts';
import { isAtLeast } from '../../project/releases.ts';
import { namesKey } from '../../syntax/walk.ts';
import type { Target } from '../bindings.ts';
import { isAnthropicUrl, isOpenRouterUrl, isUnknownId, mentions, namesClaude, splitProvider } from '../model-ids.ts';
import { hasClaudeProvider, offersClaude } from '../run-time-models.ts';
import { argumentOf, calleeNameOf, candidatesUnder } from '../translate.ts';

export interface ChatModel {
  /** The API that it speaks. */
  readonly format: 'messages' | 'converse' | 'openai';
  readonly platform?: Platform;
}

const DIRECT: ChatModel = { format: 'messages', platform: 'api' };
/** With its own URL or client, the other end may be a proxy, a cloud or another vendor. */
const REDIRECTED: ChatModel = { format: 'messages' };
const CONVERSE: ChatModel = { format: 'converse', platform: 'converse' };
const OPEN_ROUTER: ChatModel = { format: 'openai' };

/** By the name of the class, and by that of the provider in `initChatModel`. */
const CHAT_MODELS = new Map([
  ['ChatAnthropic', DIRECT],
  ['ChatAnthropicMessages', DIRECT],
  ['anthropic', DIRECT],
  ['ChatBedrockConverse', CONVERSE],
  ['bedrock', CONVERSE],
  ['aws', CONVERSE],
  ['ChatOpenRouter', OPEN_ROUTER],
  ['openrouter', OPEN_ROUTER],
]);

export const LANGCHAIN_PACKAGES = /^(?:langchain(?:\/|$)|@langchain\/)/;

export const ANTHROPIC_PACKAGE = '@langchain/anthropic';
const ANTHROPIC_IMPORT = /@langchain\/anthropic/;

/** What `ChatAnthropic` sends without a `model`, and the first release that does so. Newest first. */
const DEFAULT_MODELS = [
  ['2.0.0', undefined],
  ['1.3.0', 'claude-sonnet-4-5-20250929'],
  ['1.0.0', 'claude-3-5-sonnet-latest'],
  ['0.0.0', 'claude-2.1'],
] as const;

function defaultModelOf(creation: Part, { module, frame }: ProgramPoint): Value {
  const has = (release: string): boolean | undefined =>
    isAtLeast(ANTHROPIC_PACKAGE, release, module, frame.evaluation.project);
  const id = DEFAULT_MODELS.find(([release, known]) => has(release) ?? known !== undefined)?.[1];
  const { value } = creation;
  const uses = value.kind === 'external' ? usesOf(value.node, value.frame) : [];
  const isSetLater = uses.some((use) => use.kind === 'write' && namesKey(use, ['model']));
  return id && !isSetLater
    ? primitive(value, id, { library: 'LangChain', call: 'new ChatAnthropic()' })
    : unknown(value);
}

function isRedirected(settings: Part | undefined): boolean {
  if (!settings) return false;
  const urls = [...settings.field('anthropicApiUrl').present, ...partsUnder(settings, 'clientOptions', 'baseURL')];
  return settings.has('createClient') || !urls.every(isAnthropicUrl);
}

function targetOf(name: string | undefined, id: Part, settings: Part | undefined, at: ProgramPoint): Target<ChatModel> {
  const urls = settings ? partsUnder(settings, 'configuration', 'baseURL') : [];
  const listed = urls.some(isOpenRouterUrl) ? OPEN_ROUTER : CHAT_MODELS.get(name ?? '');
  const route = listed === DIRECT && isRedirected(settings) ? REDIRECTED : listed;
  if (!route && name === 'ChatOpenAI' && urls.length > 0 && namesClaude(id)) {
    return { route: OPEN_ROUTER, id, settings, isGateway: true };
  }
  if (namesClaude(id, route === DIRECT)) return { route, id, settings };
  if (!isUnknownId(id)) return { id, settings };
  const assumedRoute = (): ChatModel | undefined => {
    if (name !== undefined) return offersClaude(at) ? route : undefined;
    // Nothing is known of the model, not even its class.
    if (hasClaudeProvider(ANTHROPIC_IMPORT, at)) return REDIRECTED;
    return offersClaude(at) ? OPEN_ROUTER : undefined;
  };
  return { id, settings, assumedRoute };
}

/** A model as `initChatModel` reads its name. */
function targetsByName(name: Part, settings: Part | undefined, at: ProgramPoint): Target<ChatModel>[] {
  const providers = settings?.field('modelProvider').present ?? [];
  if (providers.length > 0) {
    // The settings were read under the name, so the provider has the conditions of both.
    return providers.flatMap((provider) =>
      Part.of(name.value, provider).map((id) => targetOf(provider.string, id, settings, at)),
    );
  }
  const split = splitProvider(name);
  if (split) return [targetOf(split.provider, split.id, settings, at)];
  return [targetOf(mentions(name, /^claude/) ? 'anthropic' : undefined, name, settings, at)];
}

/** `new Chat…(settings)` or `new Chat…(id, settings)`. */
function targetsOfClass(name: string, model: Part, at: ProgramPoint): Target<ChatModel>[] {
  const { value } = model;
  const given = argumentOf(model, 0);
  // A parameter that is declared with the class has no arguments either, but nothing is known of its settings.
  const none = value.node.type === 'NewExpression' ? objectOf(value, []) : unknown(value);
  return (given.length > 0 ? given : Part.of(none, model)).flatMap((first) => {
    if (!first.isObject) {
      return targetOf(name, first, argumentOf(first, 1, value)[0] ?? (first.isOpaque ? first : undefined), at);
    }
    const key = ['model', 'modelName'].find((one) => first.has(one)) ?? 'model';
    const isDefault = CHAT_MODELS.get(name) === DIRECT && first.field(key).isAbsent && !first.has('invocationKwargs');
    const ids = isDefault ? Part.of(defaultModelOf(model, at), first) : candidatesUnder(first, key, at);
    return (ids.length > 0 ? ids : Part.of(unknown(value), first)).map((id) => targetOf(name, id, first, at));
  });
}

/** The methods that give a model with the same settings. */
const WRAPPING = /^(?:withConfig|bind|bindTools|withStructuredOutput|withRetry)$/;

/** Where a chat model leads. An agent also takes a model's name. */
export function targetsOf(model: Part, at: ProgramPoint): Target<ChatModel>[] {
  const { value } = model;
  if (value.kind !== 'external' || value.source === GLOBALS) return targetsByName(model, undefined, at);
  const name = LANGCHAIN_PACKAGES.test(value.source) ? (calleeNameOf(value) ?? '') : '';
  let found: Target<ChatModel>[] = [];
  if (name === 'initChatModel') {
    found = argumentOf(model, 0).flatMap((id) => {
      const settings = argumentOf(id, 1, value);
      return (settings.length > 0 ? settings : [undefined]).flatMap((one) => targetsByName(id, one, at));
    });
  } else if (WRAPPING.test(name)) {
    found = value.parent?.parent ? Part.of(value.parent.parent, model).flatMap((one) => targetsOf(one, at)) : [];
  } else if (name.startsWith('Chat')) {
    found = targetsOfClass(name, model, at);
  }
  return found.length > 0 ? found : [{ id: model }];
}
