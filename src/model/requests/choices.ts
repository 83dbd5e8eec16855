import { partsUnder, type Part } from '../../evaluate/index.ts';
import type { Request } from '../../sdks/requests.ts';

/** The `type` of each candidate of `tool_choice` that forces a call. */
export function forcingTypesOf({ body }: Request): Part[] {
  const types = partsUnder(body, 'tool_choice', 'type');
  return types.filter((type) => type.is('any') || type.is('tool'));
}
