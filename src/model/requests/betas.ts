import { featureOf, hasFeature } from '../../api/betas.ts';
import { isStringInProject } from '../../project/strings.ts';
import { betasOf } from '../../sdks/anthropic/clients.ts';
import type { Request } from '../../sdks/requests.ts';
import { getOrCreate } from '../../util/maps.ts';

const patterns = new Map<string, RegExp>();

/** Whether a request may have a header that lifts a limit. Where its headers are not known, the project has to name that one. */
export function mayHaveBeta(request: Request, beta: string): boolean {
  const known = betasOf(request);
  if (known) return hasFeature(known, beta);
  const { module, frame } = request.at;
  const pattern = getOrCreate(patterns, beta, () => new RegExp(featureOf(beta)));
  return isStringInProject(pattern, module, frame.evaluation.project);
}

/** Whether a request is known to lack a header, of any date. */
export function lacksBeta(request: Request, beta: string): boolean {
  const known = betasOf(request);
  return known !== undefined && !hasFeature(known, beta);
}
