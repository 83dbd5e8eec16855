import type { Platform } from '../api/models.ts';
import { argumentsOf, itemsUnder, Part, unknownFrom, usesOf, type ProgramPoint } from '../evaluate/index.ts';
import { isCall } from '../syntax/calls.ts';
import { nameOf } from '../syntax/nodes.ts';
import { listOf, toolSentAsIs } from './tools.ts';
import type { Library, Request, Tool } from './types.ts';

const TOOL_ADDING_BLOCK = /\b(?:tool_addition|tool_definition)\b/;
const TOOL_ADDING_METHOD = /^(?:addTools|setMessagesParams)$/;

/** Only a system message can add a tool. */
function mayHoldSystemMessage(body: Part): boolean {
  const messages = body.field('messages').only;
  return !messages?.isList || messages.items.some((message) => (message.literalUnder('role') ?? 'system') === 'system');
}

/** Whether the runner that a call gives is handed more tools later. */
function isGivenTools({ node, frame }: ProgramPoint): boolean {
  if (node.type !== 'CallExpression' || nameOf(node.callee) !== 'toolRunner') return false;
  return usesOf(node, frame).some((use) => use.kind === 'part' && TOOL_ADDING_METHOD.test(use.key ?? ''));
}

interface Sender {
  readonly library?: Library;
  readonly platform: () => Platform | undefined;
  /** Reads an item of `tools`. By default, the API receives it as it is. */
  readonly readTool?: (item: Part) => Tool | undefined;
}

/** The candidates of one argument of a call, as they are when it is made. */
export function argumentParts(at: ProgramPoint, index: number): Part[] {
  const { node, frame } = at;
  const slot = isCall(node) ? argumentsOf(node, frame)[index] : undefined;
  return slot ? Part.of(slot.value, undefined, { key: slot, slot }, at) : [];
}

/** The body that a payload is, or the bodies of a batch. */
export function bodiesIn(payload: Part): readonly Part[] {
  if (!payload.has('requests')) return [payload];
  return itemsUnder(payload, 'requests').flatMap((item) => item.field('params').present);
}

/** Reads a body that has the keys of the Messages API. */
export function requestOf(
  body: Part,
  at: ProgramPoint,
  { library = 'anthropic', platform, readTool = toolSentAsIs }: Sender,
): Request {
  const { value } = body;
  const hidden = !body.has('tools') && !body.isClosed;
  const candidates = hidden
    ? Part.of(unknownFrom(value.kind === 'object' ? (value.open ?? value) : value, value), body)
    : body.field('tools').all;
  return {
    kind: 'request',
    library,
    at,
    body,
    lists: candidates.map((part) => listOf(part, readTool)),
    get mayGainTools() {
      return (
        body.has('thread') || (TOOL_ADDING_BLOCK.test(at.module.text) && mayHoldSystemMessage(body)) || isGivenTools(at)
      );
    },
    platform,
  };
}
