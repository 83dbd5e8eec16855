// What the sites of one file hold, whatever the rest of the project does.
import {
  unknownFrom,
  UnknownItem,
  type Evaluation,
  type Origin,
  type Part,
  type UnknownValue,
  type Value,
} from '../evaluate/index.ts';
import type { ProjectView } from '../project/view.ts';
import { listsIn } from '../sdks/entities.ts';
import type { Request } from '../sdks/requests.ts';
import type { Destination, Tool, ToolList } from '../sdks/types.ts';
import type { Module } from '../syntax/module.ts';
import { withWrappers } from '../syntax/nodes.ts';
import { earlierIdsOf, ingredientsOf, marksOf, replacedBy, shelfIdOf } from './lineage.ts';
import { readSites, type Reading, type SiteResults } from './read-sites.ts';
import { sitesOf, type Site } from './sites.ts';

/** A sender's tools that could not be traced to their definitions. */
export interface Untraced {
  /** If they are sent as they are: the key that they have their schema under. */
  readonly schemaKey: string | undefined;
  /** Set if it is a request, and not one of its tools is known. */
  readonly blank?: { readonly request: Request; readonly list: ToolList } | undefined;
  /** Its item, if the sender converts each one. Otherwise it sends the list as it gets it. */
  readonly item?: Origin | undefined;
  /** Code that is there to change tools stands in between. */
  readonly isRewritten: boolean;
}

export class FileModel {
  readonly evaluation: Evaluation;
  /** `presumed` and `joined` read sites again that the model of their own file has too. */
  readonly purpose: 'file' | 'presumed' | 'joined';
  readonly requests: Request[] = [];
  /** Those that are sent, and those that are only written down. */
  readonly lists: ToolList[] = [];
  /** The tools that go to Claude or into an MCP listing, as they are sent. */
  readonly sent: Tool[] = [];
  /** The tools that are only written down. */
  readonly definitions: Tool[] = [];
  readonly untraced: Untraced[] = [];
  /** The ids of the definitions that are sent, be it changed. */
  readonly reached = new Set<string>();
  /** The same, without those that arrive as they are but may have been dropped or overwritten. */
  readonly taken = new Set<string>();
  /** The ids of the definitions that a call of another provider's SDK gets. */
  readonly sentElsewhere = new Set<string>();
  /** The ids of the definitions that go to another provider, or that their list is sent without. */
  readonly diverted = new Set<string>();
  /** The ids of the definitions that another written one is converted from. */
  readonly converted = new Set<string>();
  readonly #traced = new Set<Value>();

  constructor(
    readonly module: Module,
    readonly view: ProjectView,
    readonly sites: readonly Site[] = sitesOf(module),
    reading: Reading = {},
    { evaluation, entities }: SiteResults = readSites(sites, view, { roots: [module], ...reading }),
  ) {
    this.evaluation = evaluation;
    const purpose = reading.presumed ? 'presumed' : 'file';
    this.purpose = reading.joinsServers ? 'joined' : purpose;
    for (const entity of entities) {
      if (entity.kind === 'request') this.requests.push(entity);
      if (entity.kind === 'tool') this.#addTool(entity, entity.destination);
      if (entity.kind === 'tool' && entity.destination === 'claude') this.untraced.push(...untracedItemOf(entity));
      for (const list of listsIn(entity)) this.#addList(list, entity.kind === 'request' ? entity : undefined);
    }
  }

  #addList(list: ToolList, request: Request | undefined): void {
    const destination = request ? 'claude' : list.destination;
    for (const id of list.isSeenSent ? list.tools.flatMap(marksOf) : []) this.sentElsewhere.add(id);
    if (destination === undefined || destination === 'claude') this.lists.push(list);
    for (const tool of list.tools) this.#addTool(tool, destination);
    if (destination === 'claude' || destination === 'rewritten') {
      this.untraced.push(...untracedIn(list, destination, request));
    }
  }

  #addTool(tool: Tool, destination: Destination | undefined): void {
    this.evaluation.refill();
    const { part } = tool;
    const mark = (ids: Set<string>, marks: readonly string[]): void => {
      for (const id of marks) ids.add(id);
    };
    if (destination === undefined) {
      if (!part.isStale) this.definitions.push(tool);
      mark(this.converted, replacedBy(tool));
    } else if (destination === 'elsewhere') {
      mark(this.diverted, marksOf(tool));
    } else if (!part.isStale || !isUnchanged(tool)) {
      // A tool that may have been dropped on the way is not checked, so unless it is changed, its definition is.
      if (destination === 'claude' && !part.isStale) this.sent.push(tool);
      // One tool is often in several candidates of a list.
      if (this.#traced.has(part.value)) return;
      this.#traced.add(part.value);
      const marks = marksOf(tool);
      mark(this.reached, marks);
      mark(this.taken, part.isStale || isDoubted(tool) ? earlierIdsOf(tool) : marks);
      const shelves = [part.value, ...ingredientsOf(part.value)].flatMap((one) => shelfIdOf(one) ?? []);
      mark(this.diverted, shelves);
    }
  }
}

/** Whether a tool's name and schema are as some literal has them. */
function isUnchanged({ name, schema }: Tool): boolean {
  const isWritten = ({ value }: Part): boolean =>
    value.kind === 'object' || withWrappers(value.node).parent?.type === 'Property';
  return (
    name.all.length === 1 &&
    name.all.every((one) => one.value.node.type === 'Literal') &&
    schema.all.length === 1 &&
    schema.all.every(isWritten)
  );
}

/** After `tools.delete(name)`, any entry of a registry may be gone. */
function isDoubted({ name }: Tool): boolean {
  return name.all.some(({ isStale }) => isStale) && name.present.every(({ isOpaque }) => isOpaque);
}

function isRewritten(value: Value): boolean {
  return unknownFrom(value, value).isRewritten === true;
}

function untracedIn(list: ToolList, destination: Destination, request: Request | undefined): Untraced[] {
  const { part, tools, schemaKey } = list;
  const gaps = [part, ...part.items].filter(({ isOpaque, value }) => isOpaque && !('falsy' in value));
  const items = tools.flatMap((tool) => untracedItemOf(tool, schemaKey));
  const whole = {
    schemaKey,
    blank: request && tools.length === 0 ? { request, list } : undefined,
    isRewritten: gaps.some(({ value }) => isRewritten(value)),
  };
  const all = gaps.length > 0 ? [whole, ...items] : items;
  return destination === 'rewritten' ? all.map((one) => ({ ...one, isRewritten: true })) : all;
}

function untracedItemOf(tool: Tool, schemaKey?: string): Untraced[] {
  const isNamed = tool.name.isKnown && !tool.name.all.some(({ value }) => value.kind === 'text');
  const item = isNamed ? undefined : unknownItemOf(tool);
  return item ? [{ schemaKey, item: item.origin, isRewritten: isRewritten(item) }] : [];
}

function unknownItemOf(tool: Tool): UnknownValue | undefined {
  const item = ingredientsOf(tool.part.value).find((value) => value.kind === 'unknown');
  if (!(item?.origin?.root.mark instanceof UnknownItem)) return undefined;
  // Reading the fields shows the item's origin which of its keys they come from.
  return [tool.description, tool.schema].some(({ isAbsent }) => !isAbsent) && !tool.schema.isAbsent ? item : undefined;
}
