import { FAST_MODE_BETA } from '../api/betas.ts';
import { NEW_API_VERSION } from '../api/requests.ts';
import type { Part } from '../evaluate/index.ts';
import { removeEntry, setObject } from '../fixes/entries.ts';
import { defineRule, type Suggestion } from '../lint/define-rule.ts';
import { either, quote } from '../lint/wording.ts';
import type { FileAnalysis } from '../model/file.ts';
import type { Fault } from '../model/locate.ts';
import { refusalOf } from '../model/requests/demands.ts';
import type { UsedModel } from '../model/requests/models.ts';
import { ceilingOf, parameterDemandsOf, type ParameterDemand } from '../model/requests/parameters.ts';
import { withoutSingleRows } from '../model/requests/rows.ts';
import type { Request } from '../sdks/requests.ts';
import { functionAround, unwrap } from '../syntax/nodes.ts';

const REMOVABLE = /^(?:removedSampling|sampling)/;

/** A number says little by itself, so its key is underlined with it. A constant may serve other providers too. */
function placeFor({ kind, at }: ParameterDemand): Fault['on'] {
  const { node } = at.value;
  const { parent } = at.keyPlace.node;
  if (REMOVABLE.test(kind) || kind === 'maxTokens') {
    if (parent?.type === 'Property' && unwrap(parent.value) === node) return 'entry';
    return functionAround(node) ? undefined : 'use';
  }

  return at.isObject || at.isList ? 'key' : undefined;
}

function remedyFor({ kind, at }: ParameterDemand, { model }: UsedModel, request: Request): string {
  const [thinking] = model.thinking ?? [];
  if (kind === 'maxTokens') return `Its ceiling is ${ceilingOf(model, request) ?? ''}.`;
  if (kind === 'effort') return model.efforts?.length ? `Use ${either(model.efforts)}.` : 'Remove it.';
  if (kind !== 'thinking' || thinking === undefined) return '';
  if (thinking === 'enabled') return 'Use the type "enabled" with a budget, or leave thinking out.';
  return at.is('enabled') ? 'Use the type "adaptive", and set an effort.' : 'Leave thinking out, and lower the effort.';
}

function suggestionsFor(
  { kind, at }: ParameterDemand,
  model: UsedModel | undefined,
): Suggestion<'remove' | 'useAdaptive'>[] {
  if (REMOVABLE.test(kind)) return [{ messageId: 'remove', fix: removeEntry(at) }];
  // Today's model may refuse what suits a target model.
  const suits = kind === 'thinking' && at.is('enabled') && model?.part && model.model.thinking?.includes('adaptive');
  const thinking = suits ? at.holder : undefined;
  const isPlain = ({ value: { node } }: Part): boolean =>
    node.type === 'ObjectExpression' &&
    node.properties.length === 2 &&
    node.properties.some((one) => one === at.keyPlace.node.parent);
  return thinking?.has('budget_tokens') && isPlain(thinking) && at.link?.slot.node === at.value.node
    ? [{ messageId: 'useAdaptive', fix: setObject(thinking, { type: 'adaptive' }) }]
    : [];
}

/** The first refused demand on each part. One that every model refuses has no `model`. */
function refusedDemandsOf(request: Request, file: FileAnalysis): (ParameterDemand & { model?: UsedModel })[] {
  const refused = new Map<Part, ParameterDemand & { model?: UsedModel }>();
  for (const demand of parameterDemandsOf(request)) {
    const refusal = refused.has(demand.at) ? undefined : refusalOf(demand, request, file);
    if (refusal) refused.set(demand.at, refusal === 'any' ? demand : { ...demand, model: refusal });
  }
  return withoutSingleRows([...refused.values()], request);
}

const REFUSED = 'The model {{model}} does not accept {{setting}}{{where}}, so {{fails}}.';

export default defineRule({
  meta: {
    type: 'problem',
    docs: { description: "Disallow settings that a request's model or API version refuses" },
    hasSuggestions: true,
    schema: [],
    messages: {
      removedSampling: `API version ${NEW_API_VERSION}, which version 1 of the Anthropic SDK sends, has no {{setting}}{{where}}, so {{fails}} on every model. Remove it.`,
      removedContent: `API version ${NEW_API_VERSION} does not accept {{setting}}{{where}}, so {{fails}}. Remove it.`,
      oldOnBedrock: `Bedrock does not serve the model {{model}}{{where}} under API version ${NEW_API_VERSION}, so {{fails}}. Use Claude 4.7 or later, or version 0 of the SDK.`,
      sampling: `${REFUSED} Remove it, and steer with the prompt.`,
      samplingPair: `${REFUSED} Keep one of the two.`,
      samplingWhileThinking:
        'No model accepts this {{setting}}{{where}} while it is thinking, so {{fails}}. Remove it.',
      thinking: `${REFUSED} {{remedy}}`,
      effort: `${REFUSED} {{remedy}}`,
      effortWithoutThinking: `${REFUSED} Use "high", or adaptive thinking.`,
      maxTokens: `${REFUSED} {{remedy}}`,
      prefill: `${REFUSED} End with a user message, and ask for the form in the prompt or with an output format.`,
      prefillWhileThinking:
        'No model accepts a prefill{{where}} while it is thinking, so {{fails}}. End with a user message.',
      systemMessage: `${REFUSED} Put its text in the system prompt or a user message.`,
      field: `${REFUSED} Remove it, or use a model that does.`,
      fastModeBeta: `${REFUSED} Add "${FAST_MODE_BETA}" to {{betaPlace}}.`,
      remove: 'Remove the key.',
      useAdaptive: 'Use adaptive thinking.',
    },
  },
  create(context) {
    return {
      request(request) {
        for (const demand of refusedDemandsOf(request, context.file)) {
          const { kind, at, setting, model } = demand;
          const report = {
            at,
            on: placeFor(demand),
            messageId: kind,
            data: { setting, model: quote(model?.id ?? ''), remedy: model ? remedyFor(demand, model, request) : '' },
            suggest: suggestionsFor(demand, model),
          };
          // Where a wrapper's setting fails only for the model that a call gives it, the fault is that call's.
          context.report({ ...report, isInPlace: !model?.part || model.part.value.module === at.value.module });
        }
      },
    };
  },
});
