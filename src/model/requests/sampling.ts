// `temperature`, `top_p` and `top_k`.
import { NEW_API_VERSION, SAMPLING, SAMPLING_KEYS, type SamplingKey } from '../../api/requests.ts';
import { numberOf, partsUnder, type Part } from '../../evaluate/index.ts';
import type { Request } from '../../sdks/requests.ts';
import { areSentTogether } from './conditions.ts';
import { isSent, writtenKeyOf, type Demand } from './demands.ts';

export type SamplingDemand = Demand<'removedSampling' | 'sampling' | 'samplingPair' | 'samplingWhileThinking'>;

export function hasNewApiVersion({ apiVersion }: Request): boolean {
  return (apiVersion?.() ?? '') >= NEW_API_VERSION;
}

/** Whether a value may be one that a model without sampling lets pass. What holds between 0.99 and 1 is not known. */
function mayBeDefault(key: SamplingKey, value: number | undefined): boolean {
  if (key === 'top_k') return false;
  return (
    value === undefined ||
    (key === 'temperature' ? value === SAMPLING.temperature : value >= SAMPLING.topP && value < 1)
  );
}

function mayGoWithThinking(key: SamplingKey, value: number | undefined): boolean {
  return key === 'top_p' ? (value ?? 1) >= SAMPLING.leastTopPWhileThinking : mayBeDefault(key, value);
}

function demandsOfValue(key: SamplingKey, at: Part, request: Request): SamplingDemand[] {
  const { body } = request;
  const value = numberOf(at.value);
  const common = { at, setting: writtenKeyOf(at, key), feature: 'sampling', isUncertain: !isSent(at) } as const;
  if (hasNewApiVersion(request)) return [{ ...common, kind: 'removedSampling', isRefusedBy: true }];
  if (at.is(null)) return [];
  const isBeside = (other: Part): boolean => areSentTogether(other, at, request);
  const temperature =
    key === 'top_p'
      ? body.field('temperature').present.find((one) => isSent(one) && !one.is(null) && isBeside(one))
      : undefined;
  const isThinking = partsUnder(body, 'thinking', 'type').some(
    (type) => (type.is('enabled') || type.is('adaptive')) && isBeside(type),
  );
  const demands: SamplingDemand[] = [];
  if (value === undefined || !mayBeDefault(key, value)) {
    const isUncertain = common.isUncertain || mayBeDefault(key, value);
    demands.push({ ...common, isUncertain, kind: 'sampling', isRefusedBy: ({ sampling }) => sampling === 'none' });
  }
  if (isThinking && !mayGoWithThinking(key, value)) {
    demands.push({ ...common, kind: 'samplingWhileThinking', feature: 'samplingWhileThinking', isRefusedBy: true });
  }
  if (temperature) {
    demands.push({
      ...common,
      kind: 'samplingPair',
      feature: 'samplingPair',
      setting: `${common.setting} beside \`temperature\``,
      // Without sampling, a value that is not the default is the one fault.
      isRefusedBy: ({ sampling }) =>
        sampling === 'one' || (sampling === 'none' && temperature.is(SAMPLING.temperature) && mayBeDefault(key, value)),
    });
  }
  return demands;
}

export function samplingDemandsOf(request: Request): SamplingDemand[] {
  return SAMPLING_KEYS.flatMap((key) =>
    request.body.field(key).present.flatMap((at) => demandsOfValue(key, at, request)),
  );
}
