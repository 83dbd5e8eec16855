import { partsUnder } from '../../evaluate/data.ts';
import type { Part } from '../../evaluate/part.ts';
import type { Request } from '../../sdks/model.ts';

/** The `type` of each candidate of `tool_choice` that forces a call. */
export function forcingTypesOf({ body }: Request): Part[] {
  const types = partsUnder(body, 'tool_choice', 'type');
  return types.filter((type) => type.is('any') || type.is('tool'));
}
