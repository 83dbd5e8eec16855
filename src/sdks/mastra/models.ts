// Where an agent's model leads. Mastra takes the AI SDK's models, and has a router of its own for `provider/id`.
import { Part, partsUnder, unknown, type ProgramPoint } from '../../evaluate/index.ts';
import { targetsOf as aiSdkTargetsOf } from '../ai-sdk/models.ts';
import { DIRECT, OPEN_ROUTER, type Provider } from '../ai-sdk/providers.ts';
import type { Target } from '../bindings.ts';
import { isUnknownId, mentions, namesClaude, splitProvider } from '../model-ids.ts';
import { offersClaude } from '../run-time-models.ts';
import { candidatesUnder } from '../translate.ts';

/** Every provider but Anthropic is a gateway, and so is a `url`, to which Mastra speaks OpenAI's protocol. */
function routedTarget(provider: string | undefined, id: Part, hasUrl: boolean, at: ProgramPoint): Target<Provider> {
  if (provider === 'anthropic' && !hasUrl) return { route: DIRECT, id };
  if (namesClaude(id)) return { route: OPEN_ROUTER, id, isGateway: hasUrl };
  const mayBeClaude = isUnknownId(id) && (provider === undefined || GATEWAYS.test(provider));
  return { id, ...(mayBeClaude && { assumedRoute: () => (offersClaude(at) ? OPEN_ROUTER : undefined) }) };
}

const GATEWAYS = /^(?:openrouter|vercel|netlify|mastra)$/;

function targetByName(name: Part, hasUrl: boolean, at: ProgramPoint): Target<Provider> {
  const split = splitProvider(name, '/');
  if (split) return routedTarget(split.provider, split.id, hasUrl, at);
  // Mastra throws on an id without a provider.
  return mentions(name, /^claude/) ? { id: name } : routedTarget(undefined, name, hasUrl, at);
}

export function targetsOf(model: Part, at: ProgramPoint): Target<Provider>[] {
  if (model.isOpaque) return aiSdkTargetsOf(model, at);
  if (!model.isObject) return [targetByName(model, false, at)];
  const hasUrl = !model.field('url').isAbsent;
  if (!model.has('modelId')) return candidatesUnder(model, 'id', at).map((id) => targetByName(id, hasUrl, at));
  return partsUnder(model, 'providerId').flatMap((provider) =>
    partsUnder(model, 'modelId').flatMap(({ value }) =>
      Part.of(provider.isOpaque ? unknown(value) : value, provider).map((id) =>
        routedTarget(provider.string, id, hasUrl, at),
      ),
    ),
  );
}
