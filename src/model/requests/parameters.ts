// What a request asks of its model beside tools.
import { FAST_MODE_BETA, LONG_BATCH_OUTPUT_BETA } from '../../api/betas.ts';
import type { Model, ModelMatch } from '../../api/models.ts';
import { COMPACT_EDIT, EFFORTS, FIELD_FORMS, NEW_API_VERSION } from '../../api/requests.ts';
import { isData, itemsUnder, numberOf, partsUnder, type Part } from '../../evaluate/index.ts';
import { hostsOf, type Request } from '../../sdks/requests.ts';
import { lacksBeta } from './betas.ts';
import { areSentTogether } from './conditions.ts';
import { writtenKeyOf, type Demand } from './demands.ts';
import { blocksAtHand, historiesOf, laterSystemMessagesOf, placedMessagesOf, prefillsOf, roleIn } from './messages.ts';
import { hasNewApiVersion, samplingDemandsOf, type SamplingDemand } from './sampling.ts';

export type ParameterDemand =
  | SamplingDemand
  | Demand<
      | 'thinking'
      | 'effort'
      | 'effortWithoutThinking'
      | 'maxTokens'
      | 'prefill'
      | 'prefillWhileThinking'
      | 'systemMessage'
      | 'field'
      | 'fastModeBeta'
      | 'oldOnBedrock'
      | 'removedContent'
    >;

function given(parts: readonly Part[]): Part[] {
  return parts.filter((part) => isData(part) && !part.is(null));
}

/** A type or a level that no model has is malformed, and so not asked of this one. */
function thinkingDemandsOf(request: Request): ParameterDemand[] {
  const { body } = request;
  const types = partsUnder(body, 'thinking', 'type').filter(({ string = '' }) =>
    Object.hasOwn(FIELD_FORMS.thinking.types, string),
  );
  const efforts = partsUnder(body, 'output_config', 'effort').filter((at) => EFFORTS.some((one) => at.is(one)));
  const highest = efforts.filter((at) => at.is('xhigh') || at.is('max'));
  return [
    ...types.map((at): ParameterDemand => ({
      kind: 'thinking',
      feature: 'thinking',
      at,
      setting: at.is('enabled') ? 'a thinking budget' : `thinking of type "${at.string ?? ''}"`,
      isRefusedBy: ({ thinking }) => thinking?.some((type) => at.is(type)) === false,
    })),
    ...efforts.map((at): ParameterDemand => ({
      kind: 'effort',
      at,
      setting: `the effort "${at.string ?? ''}"`,
      isRefusedBy: (model) => model.efforts?.some((effort) => at.is(effort)) === false,
    })),
    ...highest.flatMap((at) =>
      types
        .filter((type) => areSentTogether(type, at, request))
        .map((type): ParameterDemand => ({
          kind: 'effortWithoutThinking',
          feature: 'effortWithoutThinking',
          at,
          setting: `the effort "${at.string ?? ''}" with thinking of type "${type.string ?? ''}"`,
          isRefusedBy: ({ thinkingUpToHigh }) => type.is(thinkingUpToHigh),
        })),
    ),
  ];
}

export function ceilingOf({ maxTokens, maxTokensInBatch }: Model, request: Request): number | undefined {
  const isLong =
    request.operation === 'batch' && maxTokensInBatch !== undefined && !lacksBeta(request, LONG_BATCH_OUTPUT_BETA);
  return isLong ? maxTokensInBatch : maxTokens;
}

function tokenDemandsOf(request: Request): ParameterDemand[] {
  return request.body.field('max_tokens').present.flatMap((at): ParameterDemand | [] => {
    const count = numberOf(at.value);
    if (count === undefined) return [];
    const isRefusedBy = (model: Model): boolean => count > (ceilingOf(model, request) ?? Infinity);
    return {
      kind: 'maxTokens',
      feature: 'maxTokens',
      at,
      setting: `a ${writtenKeyOf(at, 'max_tokens')} of ${count}`,
      isRefusedBy,
    };
  });
}

function messageDemandsOf(request: Request): ParameterDemand[] {
  const budgets = partsUnder(request.body, 'thinking', 'type').filter((type) => type.is('enabled'));
  const prefills = prefillsOf(request).flatMap(({ role: at }): ParameterDemand[] => {
    const common = { at, setting: 'a prefill' };
    const isThinking = budgets.some((type) => areSentTogether(type, at, request));
    return [
      { ...common, kind: 'prefill', isRefusedBy: ({ prefill }) => prefill === false },
      ...(isThinking ? [{ ...common, kind: 'prefillWhileThinking', isRefusedBy: true } as const] : []),
    ];
  });
  const systems = laterSystemMessagesOf(request).flatMap((message): ParameterDemand[] => {
    const at = roleIn(message, 'system') ?? message;
    const setting = 'a system message in the conversation';
    return [
      {
        kind: 'systemMessage',
        feature: 'systemMessage',
        at,
        setting,
        isRefusedBy: (model) => model.systemMessages === false,
      },
      ...fieldDemands(
        message.field('output_config').present,
        'an effort for one message',
        (model) => model.systemMessages !== false && model.effortPerMessage === false,
      ),
    ];
  });
  return [...prefills, ...systems];
}

function fieldDemands(
  parts: readonly Part[],
  setting: string,
  isRefusedBy: (model: Model) => boolean,
): ParameterDemand[] {
  return given(parts).map((at) => ({ kind: 'field', at, setting, isRefusedBy }));
}

function featureDemandsOf(request: Request): ParameterDemand[] {
  const { body } = request;
  const fast = body.field('speed').present.filter((speed) => speed.is('fast'));
  const edits = partsUnder(body, 'context_management').flatMap((management) => itemsUnder(management, 'edits'));
  const compacting = edits.flatMap((edit) => edit.field('type').present).filter((type) => type.is(COMPACT_EDIT));
  return [
    ...fieldDemands(
      partsUnder(body, 'output_config', 'task_budget'),
      'a task budget',
      (model) => model.taskBudget === false,
    ),
    ...fieldDemands(fast, 'fast mode', (model) => model.fastMode === false),
    ...fieldDemands(body.field('inference_geo').present, '`inference_geo`', (model) => model.inferenceGeo === false),
    ...fieldDemands(compacting, 'compaction', (model) => model.compaction === false),
    ...fast.map((at): ParameterDemand => ({
      kind: 'fastModeBeta',
      at,
      setting: 'fast mode without its beta header',
      isRefusedBy: ({ fastMode }) => fastMode === 'beta' && lacksBeta(request, FAST_MODE_BETA),
    })),
  ];
}

/** What the new version of the API refuses beside sampling. Asking for the version may read files, so that comes last. */
function versionDemandsOf(request: Request): ParameterDemand[] {
  const messages = request.library.sendsAsWritten
    ? historiesOf(request).flatMap((one) => placedMessagesOf(one, request).flat())
    : [];
  const blocksOf = (role: string, type: string): Part[] =>
    messages
      .filter((message) => roleIn(message, role))
      .flatMap(blocksAtHand)
      .filter((block) => block.field('type').only?.is(type));
  const removed = [
    ...blocksOf('assistant', 'document').map(
      (block) => [block.field('type').only ?? block, 'a `document` block in an assistant message'] as const,
    ),
    ...blocksOf('user', 'text')
      .flatMap((block) => block.field('citations').present.filter(({ items }) => items.some(isData)))
      .map((at) => [at, '`citations` on text in a user message'] as const),
  ];
  const isOld = (model: Model, { spelling }: ModelMatch): boolean =>
    model.newVersionOnBedrock === false &&
    (spelling === 'bedrock' ? !hostsOf(request).includes('proxy') : request.platform() === 'bedrock') &&
    hasNewApiVersion(request);
  return [
    ...(removed.length > 0 && hasNewApiVersion(request) ? removed : []).map(([at, setting]): ParameterDemand => ({
      kind: 'removedContent',
      at,
      setting,
      isRefusedBy: true,
    })),
    ...request.body.field('model').present.map((at): ParameterDemand => ({
      kind: 'oldOnBedrock',
      at,
      setting: `API version ${NEW_API_VERSION} on Bedrock`,
      isRefusedBy: isOld,
    })),
  ];
}

/** Of several demands on one part, the first that fails is the one to report. */
export function parameterDemandsOf(request: Request): ParameterDemand[] {
  return [
    ...samplingDemandsOf(request),
    ...thinkingDemandsOf(request),
    ...tokenDemandsOf(request),
    ...messageDemandsOf(request),
    ...featureDemandsOf(request),
    ...versionDemandsOf(request),
  ];
}
