import type { Platform } from '../api/models.ts';
import { argumentsOf, itemsUnder, Part, unknownFrom, usesOf, type ProgramPoint } from '../evaluate/index.ts';
import { isCall } from '../syntax/calls.ts';
import { nameOf } from '../syntax/nodes.ts';
import { ANTHROPIC } from './anthropic/library.ts';
import { listOf, toolSentAsIs } from './tools.ts';
import type { Destination, Library, Misuse, Tool, ToolList } from './types.ts';

/** How a library's users write what messages speak of. */
export interface Spelling {
  /** The key of the tool choice. */
  readonly choiceKey: string;
  /** The choice that forces a call of any tool. */
  readonly anyChoice: string;
  /** Code for the choice that leaves it to the model, if that is not the API's object. */
  readonly autoChoice?: string;
  /** Completes "Add it to ...". */
  readonly betaPlace: string;
  /** Completes "so ...", where the library may fail before the API does. */
  readonly fails?: string;
}

export interface Request {
  readonly kind: 'request';
  readonly library: Library;
  /** The call that sends it. */
  readonly at: ProgramPoint;
  /** What is sent, with the keys of the Messages API. */
  readonly body: Part;
  /** A list for each candidate of `tools`, also for one that is unknown, `undefined` or no list. */
  readonly lists: readonly ToolList[];
  /** Tools may join the conversation in other ways than through `lists`. */
  readonly mayGainTools: boolean;
  /** Missing when the client is not known. */
  readonly platform: () => Platform | undefined;
  /** It goes to an address of the user's choosing, such as a proxy. */
  readonly isRedirected?: boolean;
  /** For a sender that writes the headers by hand: all its beta headers, if they are known. */
  readonly betas?: () => Set<string> | undefined;
  /** Whether the library lets a model decide, where a call is meant to be forced. */
  readonly avoidsForcing?: (modelId: string) => boolean;
  readonly misuses?: readonly Misuse[];
  readonly spelling?: Partial<Spelling>;
}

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

/** The tools of a request that Claude does not get as it is, which only tell where their definitions go. */
export function divertedLists({ lists }: Request, destination: Destination): ToolList[] {
  return lists.map((list) => ({ ...list, destination }));
}

/** Reads a body that has the keys of the Messages API. */
export function requestOf(
  body: Part,
  at: ProgramPoint,
  { library = ANTHROPIC, platform, readTool = toolSentAsIs }: Sender,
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
    lists: candidates.map((part) => listOf(part, readTool, readTool === toolSentAsIs ? 'input_schema' : undefined)),
    get mayGainTools() {
      return (
        body.has('thread') || (TOOL_ADDING_BLOCK.test(at.module.text) && mayHoldSystemMessage(body)) || isGivenTools(at)
      );
    },
    platform,
  };
}
