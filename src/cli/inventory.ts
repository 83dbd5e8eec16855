// The tools and requests of some files, each once, whichever analyses have found them.

import { handlingOf } from '../calls/handlers/handlers.ts';
import { ownPlaceOf } from '../calls/handlers/place.ts';
import { piecesOf } from '../evaluate/index.ts';
import { aloneAnalysisOf } from '../lint/lint-project.ts';
import type { FileAnalysis } from '../model/file.ts';
import { ingredientsOf } from '../model/lineage.ts';
import { offeringOf } from '../model/offering.ts';
import { hasHints } from '../model/sites.ts';
import type { Tool, ToolList } from '../sdks/types.ts';
import type { Node, Place } from '../syntax/module.ts';
import { literalText, staticKey, withWrappers } from '../syntax/nodes.ts';
import { spanOf } from '../syntax/spans.ts';
import { getOrCreate } from '../util/maps.ts';
import type { Selection } from './selection.ts';

export interface Offer {
  /** `presumed`: the tools that a request or server is taken to get. `unsent`: those that are only written down. */
  readonly kind: 'request' | 'server' | 'presumed' | 'unsent';
  readonly at: Place | undefined;
  readonly tools: FoundTool[];
  /** It has no other tools than these. */
  isComplete: boolean;
}

export interface FoundTool {
  readonly tool: Tool;
  readonly file: FileAnalysis;
  /** Where it is defined. */
  readonly at: Place;
  /** Equal for the copies of one definition. */
  readonly id: string;
}

export interface Inventory {
  readonly offers: readonly Offer[];
  readonly requests: number;
  /** Where the calls of each tool are run, by its id. */
  readonly handlers: ReadonlyMap<string, Place>;
}

export const NOTHING_FOUND = `No tools found. Looked for tool definitions, requests to Claude and MCP servers, written for Anthropic's SDKs,
the MCP SDK, the AI SDK, LangChain, Mastra, Bedrock, OpenAI's client or plain HTTP. Tests and what git ignores are left out.
If a framework's model is chosen at run time and may be Claude, add --model <id>.`;

/** A tool counts if it is defined or offered in one of the files. */
export function inventoryOf(selections: readonly Selection[]): Inventory {
  const offers = new Map<string, Offer>();
  const requests = new Set<string>();
  for (const selection of selections) {
    const chosen = new Set(selection.files);
    const isChosen = (place: Place | undefined): boolean => place !== undefined && chosen.has(place.module.path);
    for (const file of analysesOf(selection)) {
      for (const { at } of file.requests) if (isChosen(at)) requests.add(spanOf(at));
      for (const { kind, at, tools, isComplete } of offersIn(file)) {
        const found = tools.map((tool) => foundIn(file, tool)).filter((one) => isChosen(at) || isChosen(one.at));
        if (found.length === 0 && (isComplete || !isChosen(at))) continue;
        const offer = getOrCreate(offers, `${kind} ${at ? spanOf(at) : ''}`, () => ({
          kind,
          at,
          tools: [],
          isComplete,
        }));
        offer.isComplete &&= isComplete;
        for (const one of found) offer.tools.push(one);
      }
    }
  }
  const handlers = new Map<string, Place>();
  for (const { tool, file, id } of [...offers.values()].flatMap(({ tools }) => tools)) {
    const handler = handlers.has(id) ? undefined : handlingOf(tool, file)?.handlers[0];
    if (handler) handlers.set(id, ownPlaceOf(handler, tool));
  }
  return { offers: [...offers.values()], requests: requests.size, handlers };
}

function analysesOf({ workspace, files }: Selection): FileAnalysis[] {
  const { project } = workspace;
  const alone = files.filter((file) => !project.isTest(file) && project.fromText(hasHints, file));
  return [...workspace.analyses, ...alone.flatMap((file) => aloneAnalysisOf(file, workspace) ?? [])];
}

type Draft = Omit<Offer, 'tools'> & { readonly tools: readonly Tool[] };

function offersIn(file: FileAnalysis): Draft[] {
  const { purpose, sites } = file.model;
  if (purpose === 'joined') return [];
  if (purpose === 'presumed') {
    return [{ kind: 'presumed', at: file.model.requests[0]?.at ?? sites[0], tools: file.tools, isComplete: true }];
  }
  const sent = new Set(file.model.sent);
  const draft = (kind: Offer['kind'], at: Place, { tools, isComplete }: ToolList): Draft => ({
    kind,
    at,
    tools: tools.filter((tool) => sent.has(tool)),
    isComplete,
  });
  const unsent = file.tools.filter((tool) => !file.sends(tool) && !file.goesElsewhere(tool));
  return [
    ...file.requests.flatMap(({ at, lists }) => lists.map((list) => draft('request', at, list))),
    ...file.lists.flatMap((list) => (list.destination === 'claude' ? draft('server', offeringOf(list), list) : [])),
    ...file.model.sent.flatMap((tool): Draft | [] =>
      tool.destination ? { kind: 'server', at: serverOf(tool), tools: [tool], isComplete: true } : [],
    ),
    { kind: 'unsent', at: undefined, tools: unsent, isComplete: true },
  ];
}

/** Where a server is created. Undefined for one that a function is handed. */
function serverOf({ registration }: Tool): Place | undefined {
  const server = registration?.unknownServer ? undefined : registration?.server;
  return typeof server === 'object' && server !== null && 'node' in server && 'module' in server
    ? (server as Place)
    : undefined;
}

function foundIn(file: FileAnalysis, tool: Tool): FoundTool {
  const at = definitionPlaceOf(tool);
  return { tool, file, at, id: `${spanOf(at)} ${tool.name.present.map((one) => piecesOf(one).join('…')).join()}` };
}

/** Where a tool is given its name. For a constant or a computed one, that is in the object that the tool is made from. */
function definitionPlaceOf({ name, part }: Tool): Place {
  const [first] = name.present;
  if (first && isWrittenAsName(first.value.node)) return first.value;
  const original = ingredientsOf(part.value).findLast((one) => one.kind === 'object' && one.entries.has('description'));
  return (
    (original?.kind === 'object' ? (original.entries.get('name')?.slot ?? original) : first?.link?.slot) ?? part.value
  );
}

/** `name: 'a'`, `server.tool('a', …)` and `{ a: tool(…) }`, unlike a constant or a row in a table of names. */
function isWrittenAsName(node: Node): boolean {
  const { parent } = withWrappers(node);
  if (parent?.type === 'Property' && parent.key === node) return !parent.computed;
  const isHeld =
    parent?.type === 'CallExpression' || (parent !== undefined && /^(?:name|id)$/.test(staticKey(parent) ?? ''));
  return isHeld && literalText(node) !== undefined;
}
