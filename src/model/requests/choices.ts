import type { Part } from '../../evaluate/index.ts';
import type { Request } from '../../sdks/requests.ts';

/** The `type` of each of some candidates of `tool_choice` that forces a call. */
export function forcingTypesIn(choices: readonly Part[]): Part[] {
  return choices.flatMap((choice) => choice.field('type').present).filter((type) => type.is('any') || type.is('tool'));
}

export function forcingTypesOf({ body }: Request): Part[] {
  return forcingTypesIn(body.field('tool_choice').present);
}
