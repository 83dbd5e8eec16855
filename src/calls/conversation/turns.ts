import { ROLES } from '../../api/messages.ts';
import { isString, type Part } from '../../evaluate/index.ts';
import { contentOf, isCertain, roleOf } from './parts.ts';

/** Consecutive messages of one role, which the API merges. A stretch that is not known is a turn without a role. */
export interface Turn {
  readonly role: string | undefined;
  readonly messages: Part[];
  /** The blocks that it certainly has, in order. Content that is a string counts as one. */
  readonly blocks: Part[];
  /** It has no other blocks. */
  isKnown: boolean;
}

/** The turns of a list of messages. Where the list may go on at either end, that end is an unknown turn. */
export function turnsOf(items: readonly Part[], ends: { hasStart: boolean; hasEnd: boolean }): Turn[] {
  const turns: Turn[] = [];
  const turnOf = (role: string | undefined): Turn => {
    const last = turns.at(-1);
    if (last && last.role === role) return last;
    const turn = { role, messages: [], blocks: [], isKnown: role !== undefined };
    turns.push(turn);
    return turn;
  };
  if (!ends.hasStart) turnOf(undefined);
  for (const message of items) {
    const role = isCertain(message) ? roleOf(message) : undefined;
    const turn = turnOf(ROLES.allowed.find((one) => one === role));
    if (turn.role === undefined) continue;
    turn.messages.push(message);
    const content = contentOf(message).only;
    const blocks = content && blocksIn(content);
    const certain = (blocks ?? []).filter(
      (block) => isCertain(block) && (isString(block) || block.field('type').only?.string),
    );
    turn.blocks.push(...certain);
    turn.isKnown &&= certain.length === blocks?.length;
  }
  if (!ends.hasEnd) turnOf(undefined);
  return turns;
}

function blocksIn(content: Part): readonly Part[] | undefined {
  if (content.isList) return content.items;
  return isString(content) ? [content] : undefined;
}
