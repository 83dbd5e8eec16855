import type { Model } from '../api/model-table.ts';
import type { Platform } from '../api/models.ts';
import { argumentsOf, itemsUnder, Part, unknownFrom, usesOf, type ProgramPoint } from '../evaluate/index.ts';
import { isCall } from '../syntax/calls.ts';
import { nameOf } from '../syntax/nodes.ts';
import { stringsWith } from '../syntax/strings.ts';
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
  /** What to do where the library forces a call to get structured output. */
  readonly unforcedOutput?: string;
}

/**
 * What a call asks for. A `thread` is sent by the SDK's helper, which fills in what is left out. The last three are of
 * Managed Agents: an agent is stored, a session overrides parts of one, or events are sent to a session.
 */
export type Operation = 'message' | 'count' | 'batch' | 'thread' | 'agent' | 'session' | 'events';

/** `proxy` is any address of the user's choosing. */
export type Host = Platform | 'proxy';

/** The settings that a library may drop or change on the way. `other` stands for all the rest. */
export type Feature =
  | 'forcedChoice'
  | 'sampling'
  | 'samplingPair'
  | 'samplingWhileThinking'
  | 'thinking'
  | 'effortWithoutThinking'
  | 'maxTokens'
  | 'budgetAboveMaxTokens'
  | 'prefillWhitespace'
  | 'systemMessage'
  | 'other';

/** A fault in the way that a library is called, which the body does not show. */
export interface CallFault {
  readonly kind: 'betasOnPlainClient' | 'betasInBody' | 'unstreamed' | 'systemInMessages';
  readonly at: Part;
  readonly on?: 'key';
}

export interface Request {
  readonly kind: 'request';
  readonly library: Library;
  /** The call that sends it. */
  readonly at: ProgramPoint;
  readonly operation: Operation;
  /** Its model is chosen at run time, and may be Claude. */
  readonly isAssumed?: boolean;
  /**
   * What is sent, with the keys of the Messages API, unless the library `adjusts` it for some model. A field that a
   * framework's adapter does not translate is unknown.
   */
  readonly body: Part;
  /** What the program wrote, where that is sent as it is but is no body of the Messages API, or has one in it. */
  readonly written?: Part;
  /** The candidates of `tool_choice` as another model would get them, where those of the body depend on the model. */
  readonly unadjustedChoices?: readonly Part[];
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
  /** Every place that it may go to, where `platform` and `isRedirected` do not say it all. */
  readonly hosts?: () => readonly Host[];
  /** The `anthropic-version` that it is sent with, if that is known. */
  readonly apiVersion?: () => string | undefined;
  /** Whether a part of the body may be dropped or changed on the way to a model, which is undefined if it is not known. */
  readonly adjusts?: (feature: Feature, model: Model | undefined, part: Part) => boolean;
  readonly callFaults?: () => readonly CallFault[];
  readonly misuses?: readonly Misuse[];
  readonly spelling?: Partial<Spelling>;
}

export function hostsOf({ hosts, isRedirected, platform }: Request): readonly Host[] {
  return hosts?.() ?? [(isRedirected ? undefined : platform()) ?? 'proxy'];
}

const TOOL_ADDING_BLOCK = /tool_addition|tool_definition/;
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

export interface Sender {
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

/** An adapter marks a field that is not sent with an `undefined` at the call, as its body is open. */
function isLeftOut(field: Part, at: ProgramPoint): boolean {
  return field.is(undefined) && field.keyPlace.node === at.node;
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
    : body.field('tools').all.filter((tools) => !isLeftOut(tools, at));
  return {
    kind: 'request',
    library,
    at,
    operation: 'message',
    body,
    lists: candidates.map((part) => listOf(part, readTool, readTool === toolSentAsIs ? 'input_schema' : undefined)),
    get mayGainTools() {
      return (
        body.has('thread') ||
        (stringsWith(TOOL_ADDING_BLOCK, at.module).length > 0 && mayHoldSystemMessage(body)) ||
        isGivenTools(at)
      );
    },
    platform,
  };
}

export function isOfAgents({ operation }: Request): boolean {
  return operation === 'agent' || operation === 'session' || operation === 'events';
}
