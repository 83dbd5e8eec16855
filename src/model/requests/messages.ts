// The messages that a program writes out, and where they stand. Most of a history is run-time data, and is left alone.
import { holds, isString, Part, pathTo, piecesOf, withSmallBudget } from '../../evaluate/index.ts';
import type { Request } from '../../sdks/requests.ts';

/** A system message, or an assistant message that has a string as its content or is the last of a list. */
const WRITTEN_TURN =
  /role["']?\s*:\s*["'`](?:system["'`]|assistant["'`][^,]{0,20},\s*["']?content["']?\s*:\s*(?:["'`]|\[\s*\{|[\w$.]+,?\s*\},?\s*\]))/;

/** A prefilter: whether a history is worth following into other files. */
export function mayWriteTurns({ at: { module, frame } }: Request): boolean {
  return (
    WRITTEN_TURN.test(module.text) ||
    frame.evaluation.project.ask('writes turns', (project) => project.search(WRITTEN_TURN).length > 0)
  );
}

/** The candidates of `messages` that are lists. */
export function historiesOf(request: Request): Part[] {
  const read = (): Part[] => request.body.field('messages').present.filter(({ isList }) => isList);
  return withSmallBudget(read) ?? (mayWriteTurns(request) ? read() : []);
}

export function candidatesAt(index: number, history: Part): Part[] {
  const item = history.value.kind === 'array' ? history.value.items.at(index) : undefined;
  return (item && withSmallBudget(() => Part.of(item.slot.value, history, item))) ?? [];
}

/** The candidates of a message that are certain to stand at a place of its list, on some path that has a name. */
function messagesAt(index: number, history: Part, { at }: Request): Part[] {
  const isPlaced = ({ when }: Part): boolean =>
    when.every(
      (one) => one.kind === 'test' || one.kind === 'default' || one.kind === 'shared' || holds(pathTo(at) ?? [], one),
    );
  return candidatesAt(index, history).filter((message) => message.isObject && isPlaced(message));
}

/** The candidates of each message of a list, in order. Those of an unknown or uncertain message are none. */
export function placedMessagesOf(history: Part, request: Request): Part[][] {
  const count = history.value.kind === 'array' ? history.value.items.length : 0;
  return Array.from({ length: count }, (_, index) => messagesAt(index, history, request));
}

export function roleIn(message: Part, role: string): Part | undefined {
  const own = message.field('role').only;
  return own?.is(role) ? own : undefined;
}

/** The candidates of a message's content that are near at hand. A prompt is often built at length. */
export function contentAtHand(message: Part): readonly Part[] {
  return withSmallBudget(() => message.field('content').present) ?? [];
}

export interface Prefill {
  readonly role: Part;
  /** The string that it ends in. */
  readonly text: Part;
}

function lastTextOf(content: Part): Part | undefined {
  if (isString(content)) return content;
  const isText = (block: Part): boolean => block.field('type').only?.is('text') === true;
  const text = content.items.every(isText) ? content.items.at(-1)?.field('text').only : undefined;
  return text && isString(text) ? text : undefined;
}

/** These continue or sum up a turn of the model's own, which is then the last message. */
const CONTINUING_KEYS = ['fallback_credit_token', 'resumption', 'compaction'];

/** The last messages of a request that may be the assistant's. */
export function finalAssistantMessagesOf(request: Request): Part[] {
  const { body, operation } = request;
  if (operation === 'count' || operation === 'thread' || CONTINUING_KEYS.some((key) => body.has(key))) return [];
  return historiesOf(request)
    .flatMap((history) => messagesAt(-1, history, request))
    .filter((message) => roleIn(message, 'assistant'));
}

/** Text that the program puts in Claude's mouth. An echoed reply, as after `pause_turn`, is none, and neither is an empty message. */
export function prefillsOf(request: Request): Prefill[] {
  return finalAssistantMessagesOf(request).flatMap((message) => {
    const role = roleIn(message, 'assistant');
    const texts = contentAtHand(message).flatMap((content) => lastTextOf(content) ?? []);
    const text = texts.find((one) => piecesOf(one).join('').trim() !== '');
    return role && text ? { role, text } : [];
  });
}

/** The system messages that follow a message of another role. */
export function laterSystemMessagesOf(request: Request): Part[] {
  return historiesOf(request).flatMap((history) => {
    const all = placedMessagesOf(history, request);
    const isTurn = (message: Part): boolean => (roleIn(message, 'user') ?? roleIn(message, 'assistant')) !== undefined;
    const first = all.findIndex((candidates) => candidates.some(isTurn));
    return (first < 0 ? [] : all.slice(first).flat()).filter((message) => roleIn(message, 'system'));
  });
}

/** The blocks of a message that are near at hand. A template is a string whatever it holds. */
export function blocksAtHand(message: Part): Part[] {
  const written = message.slotUnder('content')?.node;
  const lists = written?.type === 'TemplateLiteral' ? [] : contentAtHand(message);
  return lists
    .flatMap((list) => withSmallBudget(() => list.items) ?? [])
    .filter((block) => block.isObject && !block.isStale);
}
