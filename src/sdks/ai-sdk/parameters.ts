// The settings of a call of the AI SDK under the API's names, and which of them its provider adjusts.
import type { Model } from '../../api/models.ts';
import {
  isData,
  itemsUnder,
  objectOf,
  partsUnder,
  unknown,
  type Entry,
  type Part,
  type ProgramPoint,
  type Value,
} from '../../evaluate/index.ts';
import type { CallFault, Feature } from '../requests.ts';
import { entryAt, partsOfEntry, renamedKeys, type Fields } from '../translate.ts';
import { textContentOf, translateTurns } from '../turns.ts';
import type { Adjustments, Provider } from './providers.ts';

/** One call with one provider. */
export interface ProviderCall {
  readonly at: ProgramPoint;
  readonly options: Part;
  readonly provider: Provider;
  readonly adjustments: Adjustments;
  /** The major version of `ai`. */
  readonly version: number | undefined;
}

export function optionOf({ options, at }: ProviderCall, ...path: [string, ...string[]]): Entry | undefined {
  return entryAt(options.value, at, ...path);
}

/** The first of some options that is written, or else what the last one gives. */
function eitherOption(call: ProviderCall, first: string, last: string): Entry | undefined {
  return optionOf(call, call.options.has(first) ? first : last);
}

/** An option of the provider's own. Version 7 gives Bedrock's a second name, which wins. */
export function providerOptionOf(call: ProviderCall, ...path: string[]): Entry | undefined {
  const under = (name: string): Entry | undefined => optionOf(call, 'providerOptions', name, ...path);
  if (call.provider.platform !== 'converse') return under('anthropic');
  const isRenamed = call.options.field('providerOptions').all.some((one) => one.has('amazonBedrock'));
  return under(isRenamed && (call.version ?? 7) >= 7 ? 'amazonBedrock' : 'bedrock');
}

function anthropicFieldsOf(call: ProviderCall, format: Value | undefined): Fields {
  const { at, provider, version = Infinity } = call;
  const isConverse = provider.platform === 'converse';
  const own = (...path: string[]): Entry | undefined => providerOptionOf(call, ...path);
  const thinking = renamedKeys(own(isConverse ? 'reasoningConfig' : 'thinking'), at, {
    type: 'type',
    budget_tokens: 'budgetTokens',
  });
  if (version < 5) return { thinking };
  const config = Object.entries({
    effort: isConverse ? own('reasoningConfig', 'maxReasoningEffort') : own('effort'),
    task_budget: isConverse ? undefined : own('taskBudget'),
    format,
  });
  return {
    // The option `reasoning` of version 7 stands for a setting that suits the model.
    thinking: thinking ?? (call.options.has('reasoning') ? unknown(at) : undefined),
    output_config: objectOf(at, config, { open: unknown(at) }),
    ...(!isConverse && {
      speed: own('speed'),
      inference_geo: own('inferenceGeo'),
      metadata: renamedKeys(own('metadata'), at, { user_id: 'userId' }),
    }),
  };
}

export function callParametersOf(call: ProviderCall, format?: Value): Fields {
  const { at, provider, version } = call;
  if (provider.isRewritten) return {};
  const prompts = {
    system: textContentOf(eitherOption(call, 'instructions', 'system'), at),
    messages: translateTurns(eitherOption(call, 'messages', 'prompt'), at),
  };
  if (provider.isService) return prompts;
  return {
    ...prompts,
    ...anthropicFieldsOf(call, format),
    max_tokens: optionOf(call, version === 4 ? 'maxTokens' : 'maxOutputTokens') ?? unknown(at),
    temperature: optionOf(call, 'temperature'),
    top_p: optionOf(call, 'topP'),
    // Converse has no such field, and what Bedrock does with it is not known.
    ...(provider.platform !== 'converse' && { top_k: optionOf(call, 'topK') }),
    stop_sequences: optionOf(call, 'stopSequences'),
  };
}

/** Whether the provider turns a forced choice into `auto` for a model. */
export function relaxesChoice(call: ProviderCall, model: Model | undefined): boolean {
  const { adjustments, at } = call;
  if (adjustments.relaxesChoice(model)) return true;
  const types = adjustments.relaxesWhileThinking ? partsOfEntry(providerOptionOf(call, 'thinking', 'type'), at) : [];
  return types.some((type) => type.is('enabled')) && !adjustments.replacesBudget(model);
}

function systemRolesOf({ options }: ProviderCall): Part[] {
  const messages = [...itemsUnder(options, 'messages'), ...itemsUnder(options, 'prompt')];
  return messages.flatMap((message) => message.field('role').only ?? []).filter((role) => role.is('system'));
}

/** A conversation without a system prompt has its first system message moved there. */
function hasSystemPrompt({ options }: ProviderCall, body: Part): boolean {
  const isSystem = (message: Part | undefined): boolean => message?.field('role').only?.is('system') === true;
  return (
    ['system', 'instructions'].some((key) => options.field(key).present.some(isData)) ||
    partsUnder(body, 'messages').every(({ items }) => isSystem(items[0]))
  );
}

/** Whether the provider drops or changes a part of the body for a model. */
export function isAdjustedByProvider(
  call: ProviderCall,
  body: Part,
  feature: Feature,
  model: Model | undefined,
  part: Part,
): boolean {
  const { adjustments, provider } = call;
  const isThinking = partsUnder(body, 'thinking', 'type').some((type) => !type.is('disabled'));
  switch (feature) {
    case 'forcedChoice':
      return relaxesChoice(call, model);
    case 'sampling':
      return !model || isThinking || adjustments.dropsSampling(model);
    case 'samplingPair':
      return isThinking || adjustments.dropsTopP;
    case 'thinking':
      if (part.is('disabled')) return adjustments.replacesDisabled(model);
      if (!part.is('enabled')) return call.version === 4;
      // Converse sends no thinking without a budget.
      return (
        (provider.platform === 'converse' && !part.holder?.has('budget_tokens')) || adjustments.replacesBudget(model)
      );
    case 'maxTokens':
      return adjustments.capsTokens(model);
    case 'systemMessage':
      return !adjustments.keepsSystemMessages || !hasSystemPrompt(call, body);
    case 'other':
      return false;
    default:
      return true;
  }
}

/** From version 7 on, a system message among the messages has to be allowed. */
export function systemMessageFaultsOf(call: ProviderCall): CallFault[] {
  const isRefused = (call.version ?? 0) >= 7 && call.options.field('allowSystemInMessages').isAbsent;
  return (isRefused ? systemRolesOf(call) : []).map((at) => ({ kind: 'systemInMessages', at }));
}
