// LangChain's chat models: which are Claude, and what each class does to a request on the way.
import type { Platform } from '../../api/models.ts';
import { Part, unknown } from '../../evaluate/index.ts';
import { mentions, namesClaude, splitProvider, type Target } from '../bindings.ts';
import { argumentOf, calleeNameOf } from '../translate.ts';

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

function targetOf(name: string | undefined, id: Part, settings: Part | undefined): Target<ChatModel> {
  const urlsIn = (key: string): readonly Part[] =>
    settings?.field(key).present.flatMap((options) => options.field('baseURL').present) ?? [];
  const isRedirected =
    settings?.has('anthropicApiUrl') === true ||
    settings?.has('createClient') === true ||
    urlsIn('clientOptions').length > 0;
  const listed = urlsIn('configuration').some((url) => mentions(url, /\bopenrouter\.ai\b/))
    ? OPEN_ROUTER
    : CHAT_MODELS.get(name ?? '');
  const route = listed === DIRECT && isRedirected ? REDIRECTED : listed;
  return { route: namesClaude(id, route === DIRECT) ? route : undefined, id, settings };
}

/** A model as `initChatModel` reads its name. */
function targetsByName(name: Part, settings?: Part): Target<ChatModel>[] {
  const providers = settings?.field('modelProvider').present ?? [];
  if (providers.length > 0) {
    // The settings were read under the name, so the provider has the conditions of both.
    return providers.flatMap((provider) =>
      Part.of(name.value, provider).map((id) => targetOf(provider.string, id, settings)),
    );
  }
  const split = splitProvider(name);
  if (split) return [targetOf(split.provider, split.id, settings)];
  return [targetOf(mentions(name, /^claude/) ? 'anthropic' : undefined, name, settings)];
}

/** `new Chat…(settings)` or `new Chat…(id, settings)`. */
function targetsOfClass(name: string, model: Part): Target<ChatModel>[] {
  return argumentOf(model, 0).flatMap((first) => {
    if (!first.isObject) {
      return targetOf(name, first, argumentOf(first, 1, model.value)[0] ?? (first.isOpaque ? first : undefined));
    }
    const key = ['model', 'modelName'].find((one) => first.has(one));
    const ids = key === undefined ? Part.of(unknown(first.value), first) : first.field(key).all;
    return ids.map((id) => targetOf(name, id, first));
  });
}

/** Where a chat model leads. An agent also takes a model's name. */
export function targetsOf(model: Part): Target<ChatModel>[] {
  const { value } = model;
  if (value.kind !== 'external') return targetsByName(model);
  const name = LANGCHAIN_PACKAGES.test(value.source) ? calleeNameOf(value) : undefined;
  let found: Target<ChatModel>[] = [];
  if (name === 'initChatModel') {
    found = argumentOf(model, 0).flatMap((id) => {
      const settings = argumentOf(id, 1, value);
      return settings.length > 0 ? settings.flatMap((one) => targetsByName(id, one)) : targetsByName(id);
    });
  } else if (name === 'withConfig' || name === 'bind') {
    found = value.parent?.parent ? Part.of(value.parent.parent, model).flatMap(targetsOf) : [];
  } else if (name?.startsWith('Chat')) {
    // A parameter that is declared with the class has no arguments either, so nothing is known of its settings.
    const byDefault = (): Target<ChatModel>[] => Part.of(unknown(value), model).map((id) => targetOf(name, id, id));
    found = value.args?.length === 0 ? byDefault() : targetsOfClass(name, model);
  }
  return found.length > 0 ? found : [{ id: model }];
}
