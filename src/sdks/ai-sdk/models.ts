// The AI SDK's providers: which models are Claude, and what each provider does to a request on the way.
import type { Platform } from '../../api/models.ts';
import { computedMember, Part, unknown, type ExternalValue } from '../../evaluate/index.ts';
import { namesKey } from '../../syntax/walk.ts';
import { mentions, namesClaude, splitProvider, type Target } from '../bindings.ts';
import { argumentOf, calleeNameOf } from '../translate.ts';

export interface Provider {
  readonly platform?: Platform;
  readonly servesOnlyClaude?: boolean;
  /** It sends built-in tools and Anthropic's options of a tool as `@ai-sdk/anthropic` writes them. */
  readonly sendsAnthropicFields?: boolean;
  /** The first major version of `ai` in which it may turn a forced choice into `auto`. */
  readonly relaxesSince?: number;
  /** The models for which it leaves `strict` out. */
  readonly ignoresStrict: RegExp;
}

const ANY_MODEL = /^/;
const WITHOUT_STRICT = /claude-(?:[23]|(?:sonnet|opus)-4-(?![15-8]\b))/;
const WITHOUT_STRICT_ON_BEDROCK = /claude-(?:opus-4-[78]|(?:opus|fable|sonnet)-5)/;

const MESSAGES = { servesOnlyClaude: true, relaxesSince: 5 };
const DIRECT: Provider = { ...MESSAGES, platform: 'api', sendsAnthropicFields: true, ignoresStrict: WITHOUT_STRICT };
/** With a `baseURL`, the other end may be a proxy or another vendor. */
const REDIRECTED: Provider = {
  relaxesSince: MESSAGES.relaxesSince,
  sendsAnthropicFields: true,
  ignoresStrict: WITHOUT_STRICT,
};
/** It runs the latest providers on Vercel's servers. */
const GATEWAY: Provider = { ignoresStrict: ANY_MODEL };
const OPEN_ROUTER: Provider = { ignoresStrict: ANY_MODEL };

const PROVIDERS: readonly (readonly [source: RegExp, exported: RegExp, Provider])[] = [
  [/^@ai-sdk\/anthropic$/, /^(?:anthropic|createAnthropic)$/, DIRECT],
  [
    /^@ai-sdk\/google-vertex\/anthropic/,
    /Anthropic$/,
    { ...MESSAGES, platform: 'vertex', sendsAnthropicFields: true, ignoresStrict: ANY_MODEL },
  ],
  [
    /^@ai-sdk\/amazon-bedrock\/anthropic$/,
    /Anthropic$/,
    {
      ...MESSAGES,
      platform: 'bedrock',
      ignoresStrict: new RegExp(`${WITHOUT_STRICT.source}|${WITHOUT_STRICT_ON_BEDROCK.source}`),
    },
  ],
  [
    /^@ai-sdk\/amazon-bedrock$/,
    /bedrock$/i,
    { platform: 'converse', relaxesSince: 7, ignoresStrict: WITHOUT_STRICT_ON_BEDROCK },
  ],
  [/^(?:ai|@ai-sdk\/gateway)$/, /gateway(?:Provider)?$/i, GATEWAY],
  [/^@openrouter\/ai-sdk-provider$/, /openrouter$/i, OPEN_ROUTER],
];

/** The models that `@ai-sdk/anthropic` does not force, before version 7 of `ai` and from then on. */
const RELAXED_BEFORE_7 = /claude-(?:(?:sonnet|opus)-5-5|fable-5-[12])/;
const RELAXED = /claude-(?:(?:sonnet|opus)-5-[56]|fable-5-[12])/;

/** The ids for which a provider turns a forced choice into `auto`. Nothing if it never does. */
export function relaxedModelsOf(provider: Provider, version = Infinity): RegExp | undefined {
  if (provider === GATEWAY) return ANY_MODEL;
  if (provider.relaxesSince === undefined || version < provider.relaxesSince) return undefined;
  return version < 7 ? RELAXED_BEFORE_7 : RELAXED;
}

/** Whether the schema of a strict tool may be rewritten to fit. An empty id stands for an unknown one. */
export function mayCleanStrictSchemas(id: string, version = Infinity): boolean {
  return version >= 7 && (id === '' || /claude-(?:sonnet|opus)-5-6/.test(id));
}

/** `step` is a provider: its export, or the call that creates it. */
function providerOf(step: ExternalValue, holder: Part): Provider | undefined {
  const name = calleeNameOf(step) ?? step.key ?? '';
  const urls = argumentOf(holder, 0, step).flatMap((options) => options.field('baseURL').present);
  if (urls.length > 0 && urls.every((url) => mentions(url, /\bopenrouter\.ai\b/))) return OPEN_ROUTER;
  const provider = PROVIDERS.find(([source, exported]) => source.test(step.source) && exported.test(name))?.[2];
  return provider === DIRECT && !urls.every((url) => mentions(url, /\bapi\.anthropic\.com\b/)) ? REDIRECTED : provider;
}

const MODEL_METHOD = /^(?:languageModel|chat|chatModel|messages)$/;

/** Where a value of the option `model` leads. */
export function targetsOf(model: Part): Target<Provider>[] {
  const { value } = model;
  if (value.kind !== 'external' || !value.args || !value.parent) {
    return [{ route: namesClaude(model) && mentions(model, /^anthropic\//) ? GATEWAY : undefined, id: model }];
  }
  const given = argumentOf(model, 0);
  const callee = value.parent;
  const found = /^(?:experimental_)?wrapLanguageModel$/.test(callee.key ?? '')
    ? given.flatMap((options) => (rewritesTools(options) ? [] : options.field('model').all.flatMap(targetsOf)))
    : given.flatMap((id) =>
        targetsIn(MODEL_METHOD.test(callee.key ?? '') ? (callee.parent ?? callee) : callee, id, value),
      );
  return found.length > 0 ? found : [{ id: model }];
}

/** Whether a wrapped model's middleware may replace the tools or the choice. */
function rewritesTools(options: Part): boolean {
  return options
    .field('middleware')
    .present.flatMap((one) => (one.isList ? one.items : one))
    .flatMap((one) => one.field('transformParams').present)
    .some(({ value }) => namesKey(value, ['tools', 'toolChoice']));
}

/** Where a provider leads for an id. `call` asks it for the model. */
function targetsIn(provider: ExternalValue, id: Part, call: ExternalValue): Target<Provider>[] {
  const factory = provider.source === 'ai' ? calleeNameOf(provider)?.replace(/^experimental_/, '') : undefined;
  const rowsOf = (table: Part, key: string | undefined): readonly Part[] => {
    if (key !== undefined) return table.field(key).all;
    // Any row may be meant, each under a condition of its own.
    const keyNode = id.isOpaque || id.value.kind === 'text' ? call.args?.[0]?.node : undefined;
    return keyNode ? Part.of(computedMember(table.value, keyNode, call.frame.at(call.node)), table) : [];
  };
  if (factory === 'customProvider') {
    const tables = argumentOf(id, 0, provider).flatMap((options) => options.field('languageModels').present);
    return orOther(id, tables.flatMap((table) => rowsOf(table, id.string)).flatMap(targetsOf));
  }
  if (factory === 'createProviderRegistry') {
    const split = splitProvider(id);
    const rows = argumentOf(id, 0, provider).flatMap((table) => rowsOf(table, split?.provider));
    const targetsBy = (row: Part): Target<Provider>[] => {
      const [inner] = Part.of(split?.id.value ?? unknown(id.value), row);
      return row.value.kind === 'external' && inner ? targetsIn(row.value, inner, call) : [{ id: row }];
    };
    return orOther(id, rows.flatMap(targetsBy));
  }
  const route = providerOf(provider, id);
  return [{ route: route && namesClaude(id, route.servesOnlyClaude) ? route : undefined, id }];
}

function orOther(id: Part, targets: Target<Provider>[]): Target<Provider>[] {
  return targets.length > 0 ? targets : [{ id }];
}
