// Where a model of the AI SDK leads: which provider it has, and whether it is Claude.
import { asItems, computedMember, Part, unknown, type ExternalValue, type ProgramPoint } from '../../evaluate/index.ts';
import { namesKey } from '../../syntax/walk.ts';
import { getOrCreate } from '../../util/maps.ts';
import type { Target } from '../bindings.ts';
import { isAnthropicUrl, isOpenRouterUrl, isUnknownId, mentions, namesClaude, splitProvider } from '../model-ids.ts';
import { hasClaudeProvider, offersClaude } from '../run-time-models.ts';
import { argumentOf, calleeNameOf } from '../translate.ts';
import { CONVERSE, DIRECT, GATEWAY, INVOKE, OPEN_ROUTER, REDIRECTED, VERTEX, type Provider } from './providers.ts';

export type { Provider } from './providers.ts';

const PROVIDERS: readonly (readonly [source: RegExp, exported: RegExp, Provider])[] = [
  [/^@ai-sdk\/anthropic$/, /^(?:anthropic|createAnthropic)$/, DIRECT],
  [/^@ai-sdk\/google-vertex\/anthropic/, /Anthropic$/, VERTEX],
  [/^@ai-sdk\/amazon-bedrock\/anthropic$/, /Anthropic$/, INVOKE],
  [/^@ai-sdk\/amazon-bedrock$/, /bedrock$/i, CONVERSE],
  [/^(?:ai|@ai-sdk\/gateway)$/, /gateway(?:Provider)?$/i, GATEWAY],
  [/^@openrouter\/ai-sdk-provider$/, /openrouter$/i, OPEN_ROUTER],
];

const ANTHROPIC_PROVIDERS = /@ai-sdk\/(?:[\w-]+\/)?anthropic/;

/** A model of which nothing is known goes through Anthropic's provider if there is one, and else through the gateway. */
function unfollowed(id: Part, at: ProgramPoint): Target<Provider> {
  const assumedRoute = (): Provider | undefined => {
    if (hasClaudeProvider(ANTHROPIC_PROVIDERS, at)) return REDIRECTED;
    return offersClaude(at) ? GATEWAY : undefined;
  };
  return { id, assumedRoute };
}

/** `step` is a provider: its export, or the call that creates it. */
function providerOf(step: ExternalValue, holder: Part): Provider | undefined {
  const name = calleeNameOf(step) ?? step.key ?? '';
  const urls = argumentOf(holder, 0, step).flatMap((options) => options.field('baseURL').present);
  if (urls.length > 0 && urls.every(isOpenRouterUrl)) return OPEN_ROUTER;
  const provider = PROVIDERS.find(([source, exported]) => source.test(step.source) && exported.test(name))?.[2];
  return provider === DIRECT && !urls.every(isAnthropicUrl) ? REDIRECTED : provider;
}

const MODEL_METHOD = /^(?:languageModel|chat|chatModel|messages)$/;

/** Where a value of the option `model` leads. */
export function targetsOf(model: Part, at: ProgramPoint): Target<Provider>[] {
  const { value } = model;
  if (value.kind === 'unknown') return [unfollowed(model, at)];
  if (value.kind !== 'external' || !value.args || !value.parent) {
    const isClaude = namesClaude(model) && mentions(model, /^anthropic\//);
    return [isClaude ? { route: GATEWAY, id: model } : targetOf(GATEWAY, model, at, false)];
  }
  const given = argumentOf(model, 0);
  const callee = value.parent;
  const found = /^(?:experimental_)?wrapLanguageModel$/.test(callee.key ?? '')
    ? given.flatMap((options) => wrappedTargetsOf(options, at))
    : given.flatMap((id) =>
        targetsIn(MODEL_METHOD.test(callee.key ?? '') ? (callee.parent ?? callee) : callee, id, value, at),
      );
  return found.length > 0 ? found : [{ id: model }];
}

function targetOf(provider: Provider, id: Part, at: ProgramPoint, isClaude: boolean): Target<Provider> {
  if (isClaude) return { route: provider, id };
  return isUnknownId(id) ? { id, assumedRoute: () => (offersClaude(at) ? provider : undefined) } : { id };
}

const SETTINGS = ['temperature', 'topP', 'topK', 'maxOutputTokens', 'providerOptions', 'prompt'];
const rewriting = new Map<Provider, Provider>();

/** A wrapped model's middleware may replace the tools and the choice, or the settings. */
function wrappedTargetsOf(options: Part, at: ProgramPoint): Target<Provider>[] {
  const transforms = options
    .field('middleware')
    .present.flatMap(asItems)
    .flatMap((one) => one.field('transformParams').present);
  const rewrites = (keys: readonly string[]): boolean => transforms.some(({ value }) => namesKey(value, keys));
  if (rewrites(['tools', 'toolChoice'])) return [];
  const targets = options.field('model').all.flatMap((model) => targetsOf(model, at));
  if (!rewrites(SETTINGS)) return targets;
  return targets.map(({ route, ...target }) => ({
    ...target,
    route: route && getOrCreate(rewriting, route, () => ({ ...route, isRewritten: true })),
  }));
}

/** Where a provider leads for an id. `call` asks it for the model. */
function targetsIn(provider: ExternalValue, id: Part, call: ExternalValue, at: ProgramPoint): Target<Provider>[] {
  const factory = provider.source === 'ai' ? calleeNameOf(provider)?.replace(/^experimental_/, '') : undefined;
  const rowsOf = (table: Part, key: string | undefined): readonly Part[] => {
    if (key !== undefined) return table.field(key).all;
    // Any row may be meant, each under a condition of its own.
    const keyNode = id.isOpaque || id.value.kind === 'text' ? call.args?.[0]?.node : undefined;
    return keyNode ? Part.of(computedMember(table.value, keyNode, call.frame.at(call.node)), table) : [];
  };
  if (factory === 'customProvider') {
    const tables = argumentOf(id, 0, provider).flatMap((options) => options.field('languageModels').present);
    return orOther(
      id,
      tables.flatMap((table) => rowsOf(table, id.string)).flatMap((row) => targetsOf(row, at)),
    );
  }
  if (factory === 'createProviderRegistry') {
    const split = splitProvider(id);
    const rows = argumentOf(id, 0, provider).flatMap((table) => rowsOf(table, split?.provider));
    const targetsBy = (row: Part): Target<Provider>[] => {
      const [inner] = Part.of(split?.id.value ?? unknown(id.value), row);
      return row.value.kind === 'external' && inner ? targetsIn(row.value, inner, call, at) : [{ id: row }];
    };
    return orOther(id, rows.flatMap(targetsBy));
  }
  const route = providerOf(provider, id);
  // `createOpenAI({ baseURL })('claude-…')`. It speaks to that address as OpenRouter's provider does.
  if (!route && /^@ai-sdk\/openai(?:-compatible)?$/.test(provider.source) && provider.args && namesClaude(id)) {
    return [{ route: OPEN_ROUTER, id, isGateway: true }];
  }
  return [route ? targetOf(route, id, at, namesClaude(id, route.servesOnlyClaude)) : { id }];
}

function orOther(id: Part, targets: Target<Provider>[]): Target<Provider>[] {
  return targets.length > 0 ? targets : [{ id }];
}
