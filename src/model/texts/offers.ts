// The sets of tools that Claude is offered, each with the texts that it gets beside them.
import { inFullName } from '../../api/tools.ts';
import {
  identityOf,
  isString,
  itemsUnder,
  partsUnder,
  piecesOf,
  withSmallBudget,
  type Part,
} from '../../evaluate/index.ts';
import type { SchemaNode } from '../../schema/tree.ts';
import { knownNamesOf } from '../../sdks/entities.ts';
import { serverKeysOf, systemPromptsOf } from '../../sdks/mcp/texts.ts';
import type { Request } from '../../sdks/requests.ts';
import type { Served, Tool, ToolList } from '../../sdks/types.ts';
import { appendTo } from '../../util/maps.ts';
import type { FileAnalysis } from '../file.ts';
import type { Workspace } from '../workspace.ts';

export interface Offer {
  /** Those that this file has. */
  readonly tools: readonly Tool[];
  /** The schemas of those, with all their subschemas. */
  readonly schemas: readonly SchemaNode[];
  /** Set if other files have more. It looks at them, and gives no tools if some are not known. */
  readonly all?: () => readonly Tool[];
  readonly isServer: boolean;
  readonly prompts: readonly Part[];
  /** Most are made at run time, by much of the program, so they are read only if one may matter. */
  readonly messages: () => readonly Part[];
  /** Set if prompts know the tools by full names, which start so. */
  readonly prefix?: string;
  /** Other servers' tools are offered too, so only a full name can be judged. */
  readonly hasOthers?: boolean;
}

/** What is said with some tools. */
type Draft = Omit<Offer, 'schemas'>;

export function offersOf(file: FileAnalysis): Offer[] {
  const { registered, requests, lists } = file;
  const sent = lists.filter(({ destination, isComplete }) => destination === 'claude' && isComplete);
  // A listing that filters its tools has a candidate for each outcome.
  const listed = sent.flatMap(({ tools, served }) => (served ? [] : tools));
  const allRegistered = (): readonly Tool[] =>
    file.workspace.shared(registeredIn, undefined, () => registeredIn(file.workspace));
  const drafts = [
    ...merged(requests.flatMap((request) => offerOfRequest(request) ?? [])),
    ...sent.flatMap(({ tools, served }) => (served ? offerOfSession(tools, served, lists) : [])),
    { ...SERVER, tools: listed },
    { ...SERVER, tools: registered, all: allRegistered },
  ];
  // Of all the views of one tool, the other rules have read one already.
  const views = new Map(
    drafts.some(({ tools }) => tools.length > 0) ? file.tools.map((one) => [identityOf(one.part.value), one]) : [],
  );
  return drafts.flatMap((draft) => {
    const tools = [...new Set(draft.tools.map((tool) => views.get(identityOf(tool.part.value)) ?? tool))];
    const schemas = new Set(tools.flatMap((tool) => file.schemasOf(tool)).map((one) => file.nodesOf(one)));
    return tools.length > 0 ? { ...draft, tools, schemas: [...schemas].flat() } : [];
  });
}

const SERVER = { isServer: true, prompts: [], messages: () => [] };

/** A wrapper gives a request for each of its calls, and most have the same tools. */
function merged(drafts: readonly Draft[]): Draft[] {
  const byNames = new Map<string, Draft[]>();
  for (const draft of drafts) appendTo(byNames, [...knownNamesOf(draft.tools)].join(), draft);
  return [...byNames.values()].map((group) => {
    const tools = group.flatMap((one) => one.tools);
    const prompts = group.flatMap((one) => one.prompts);
    const messages = (): Part[] => group.flatMap((one) => one.messages());
    return { tools, isServer: false, prompts, messages };
  });
}

function offerOfRequest(request: Request): Draft | undefined {
  const { lists, body } = request;
  const tools = lists.flatMap((list) => list.tools);
  // A toolset brings tools of its own.
  const isKnown = lists.every(({ isComplete }) => isComplete) && tools.every(({ name }) => !name.isAbsent);
  if (tools.length === 0 || !isKnown || body.has('mcp_servers') || request.mayGainTools) return undefined;
  const contents = (): Part[] =>
    itemsUnder(body, 'messages')
      .filter((message) => message.isObject && message.literalUnder('role') !== 'assistant')
      .flatMap((message) => textsIn(partsUnder(message, 'content')));
  // A framework takes a string in place of messages.
  const prompt = (): Part[] => partsUnder(body, 'messages').filter(({ value }) => /Literal$/.test(value.node.type));
  return {
    tools,
    isServer: false,
    prompts: textsIn(partsUnder(body, 'system')),
    messages: () => withSmallBudget(() => [...prompt(), ...contents()]) ?? [],
  };
}

/** Strings, and the texts of lists of blocks. */
function textsIn(contents: readonly Part[]): Part[] {
  return contents.flatMap((content) =>
    content.isList ? content.items.flatMap((block) => (isString(block) ? block : partsUnder(block, 'text'))) : content,
  );
}

/** The tools of one in-process server, as Claude Code gets them. */
function offerOfSession(tools: readonly Tool[], served: Served, lists: readonly ToolList[]): Draft {
  const keys = serverKeysOf(served);
  const isKnown = (key: string): boolean =>
    lists.some((list) => list.served?.options === served.options && list.served.key === key && list.isComplete);
  const prefix = `mcp__${inFullName(served.key)}__`;
  return {
    ...SERVER,
    tools,
    prompts: systemPromptsOf(served),
    prefix,
    hasOthers: !keys?.every(isKnown),
  };
}

/** Which server a tool is registered on is often not known, so those of a project are taken together. */
function registeredIn({ models }: Workspace): readonly Tool[] {
  const tools = models.flatMap(({ sent }) => sent.filter(({ registration }) => registration));
  const isKnown = ({ name }: Tool): boolean =>
    name.all.length > 0 && name.all.every((one) => piecesOf(one).length === 1);
  const isReplaced = models.some(({ lists }) => lists.some((list) => list.replacesListing && !list.isComplete));
  return tools.every(isKnown) && !isReplaced ? tools : [];
}
