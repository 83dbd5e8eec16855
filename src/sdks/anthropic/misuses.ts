// Calls of the Anthropic SDK that fail for the way in which they are made.
import { UNSTREAMED_TOKENS } from '../../api/requests.ts';
import { isData, numberOf, pathOf, type Part, type ProgramPoint } from '../../evaluate/index.ts';
import { isAtLeast } from '../../project/releases.ts';
import type { CallFault } from '../requests.ts';
import { clientsOf, givenTo, isFullyKnown, SDK_PACKAGE } from './clients.ts';

/** The first release that refuses a long request without streaming. */
const LIMITED_SINCE = '0.39.0';

/** The values of `max_tokens` for which the SDK throws, unless one of some options has a `timeout`. */
export function unstreamedFaultsOf(body: Part, options: () => readonly Part[]): CallFault[] {
  const limits = body.field('max_tokens').present.filter(({ value }) => (numberOf(value) ?? 0) > UNSTREAMED_TOKENS.max);
  const stream = body.field('stream');
  const mayStream = !stream.isKnown || stream.all.some((one) => !one.is(undefined) && !one.is(false));
  if (limits.length === 0 || mayStream || !options().every((one) => isFullyKnown(one) && !one.has('timeout'))) {
    return [];
  }
  return limits.map((at) => ({ kind: 'unstreamed', at }));
}

export function callFaultsOf(body: Part, method: string, at: ProgramPoint): CallFault[] {
  const mayWait = /^(?:create|parse|toolRunner)$/.test(method);
  const betas = body.field('betas').present.filter(isData);
  if (betas.length === 0 && !mayWait) return [];
  const long = mayWait ? unstreamedFaultsOf(body, () => givenTo(at, clientsOf(at))) : [];
  const clients = long.length + betas.length > 0 ? clientsOf(at) : [];
  if (clients.length === 0) return [];
  const isPlain = clients.every((client) => !/\bbeta\./.test(pathOf(client)));
  const isLimited = isAtLeast(SDK_PACKAGE, LIMITED_SINCE, at.module, at.frame.evaluation.project) !== false;
  return [
    ...(isPlain ? betas : []).map((one): CallFault => ({ kind: 'betasOnPlainClient', at: one, on: 'key' })),
    ...(isLimited ? long : []),
  ];
}
