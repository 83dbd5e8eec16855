import type { ToolList } from '../sdks/types.ts';
import type { Place } from '../syntax/module.ts';

/** What offers a server's list: the handler that returns it, or else the object that holds it. */
export function offeringOf({ part }: ToolList): Place {
  const { link, value } = part.holder ?? part;
  return link?.slot ?? value;
}
