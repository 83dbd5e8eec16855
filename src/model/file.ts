import { identityOf, type Evaluation, type Part, type Value } from '../evaluate/index.ts';
import { schemaNodesOf, type SchemaNode } from '../schema/tree.ts';
import { REPLACED_LISTING } from '../sdks/mcp/handlers.ts';
import type { Request } from '../sdks/requests.ts';
import type { ServerIdentity, Tool, ToolList } from '../sdks/types.ts';
import type { Module } from '../syntax/module.ts';
import { getOrCreate } from '../util/maps.ts';
import type { Fate } from './fates.ts';
import type { FileModel } from './file-model.ts';
import { creatorOf, idOf } from './lineage.ts';
import { presumedToolsOf } from './presume.ts';
import type { Settings } from './settings.ts';
import type { Workspace } from './workspace.ts';

/** What the rules see of one file's model, in the light of the rest of the workspace. */
export class FileAnalysis {
  readonly module: Module;
  readonly evaluation: Evaluation;
  readonly settings: Settings;
  readonly requests: readonly Request[] = [];
  /** Those of the requests and servers, and those that are only written down. */
  readonly lists: readonly ToolList[] = [];
  /** The tools that are registered on a server one by one. */
  readonly registered: readonly Tool[] = [];
  /** It has asked about other files' models, and so holds only until one of them changes. */
  dependsOnOthers = false;
  #tools: readonly Tool[] | undefined;
  readonly #fates = new Map<Tool, Fate>();
  readonly #schemas = new Map<Value, readonly SchemaNode[]>();
  readonly #shared = new Map<unknown, unknown>();

  constructor(
    readonly model: FileModel,
    private readonly home: Workspace,
  ) {
    this.module = model.module;
    this.evaluation = model.evaluation;
    this.settings = home.settings;
    this.evaluation.renew();
    if (model.purpose !== 'presumed') {
      this.registered = model.sent.filter((tool) => tool.registration && this.#isWanted(tool));
    }
    if (model.purpose !== 'file') return;
    this.requests = model.requests;
    this.lists = model.lists.filter(({ tools }) => this.settings.mcp || tools.some((tool) => this.#isWanted(tool)));
  }

  get workspace(): Workspace {
    this.dependsOnOthers = true;
    return this.home;
  }

  /** The tools to check: each copy that is sent, and the definitions of which no copy is. */
  get tools(): readonly Tool[] {
    if (this.#tools) return this.#tools;
    const { model } = this;
    const own = {
      file: () => [
        ...model.sent,
        ...model.definitions.filter((tool) => this.#isDefinedHere(tool) && this.standsAsWritten(tool)),
      ],
      presumed: () => presumedToolsOf(model),
      joined: () => [],
    };
    return (this.#tools = oneOfEach(own[model.purpose]().filter((tool) => this.#isWanted(tool))));
  }

  #isWanted({ library }: Tool): boolean {
    return this.settings.mcp || !library.isMcp;
  }

  /** A list may join the tools of other files, whose own models have them already. */
  #isDefinedHere(tool: Tool): boolean {
    const { value } = tool.part;
    if (value.module === this.module || creatorOf(tool)?.caller || (value.kind === 'object' && value.history)) {
      return true;
    }
    return this.settings.reportImported || !this.workspace.has(value.module.path);
  }

  /** Whether no copy of a definition is known to be sent, so that it is checked itself. */
  standsAsWritten(tool: Tool): boolean {
    const fate = getOrCreate(this.#fates, tool, () => this.workspace.fates.of(tool, this.model));
    return fate === 'lost' || fate === 'written';
  }

  /** Whether a tool is a copy that goes to Claude or into a listing, and not a definition as it is written. */
  sends(tool: Tool): boolean {
    return !this.shared(definitionsOf).has(tool);
  }

  /** Whether a tool of some list is sent, or nothing better is known of it than that list. */
  standsFor(tool: Tool): boolean {
    return this.sends(tool) || (this.standsAsWritten(tool) && !this.goesElsewhere(tool));
  }

  /** Whether a definition is seen to go only to another provider. This reads more files, so it waits for a fault. */
  goesElsewhere(tool: Tool): boolean {
    if (this.model.purpose === 'presumed') return this.workspace.fates.isWronglyPresumed(tool);
    return this.#fates.get(tool) === 'written' && this.workspace.fates.goesElsewhere(tool, this.model);
  }

  /** The schemas of a tool that are worth checking. */
  schemasOf(tool: Tool): readonly Part[] {
    return tool.builtin || isListingReplaced(tool, this) ? [] : tool.schema.present;
  }

  /** A schema and all its subschemas. */
  nodesOf(schema: Part): readonly SchemaNode[] {
    return getOrCreate(this.#schemas, identityOf(schema.value), () => {
      this.evaluation.refill();
      return schemaNodesOf(schema);
    });
  }

  /** Computes something once for this file, however many rules ask. */
  shared<T>(compute: (file: FileAnalysis) => T): T {
    return getOrCreate(this.#shared, compute, () => compute(this)) as T;
  }

  /** The same, once for each key. */
  sharedFor<Key, T>(key: Key, compute: (key: Key, file: FileAnalysis) => T): T {
    const byKey = getOrCreate(this.#shared, compute, () => new Map()) as Map<Key, T>;
    return getOrCreate(byKey, key, () => compute(key, this));
  }
}

function definitionsOf({ model }: FileAnalysis): ReadonlySet<Tool> {
  return new Set(model.definitions);
}

/** Whether a handler of the project's own answers `tools/list` in place of the SDK, with schemas of its own making. */
function isListingReplaced({ registration }: Tool, file: FileAnalysis): boolean {
  const own = registration?.creation;
  const mayBeOwn = ({ creation }: ServerIdentity): boolean => !own || !creation || idOf(own) === idOf(creation);
  return registration !== undefined && file.shared(serversWithOwnListing).some(mayBeOwn);
}

function serversWithOwnListing(file: FileAnalysis): ServerIdentity[] {
  const others = file.model.view.search(REPLACED_LISTING).length > 0 ? file.workspace.models : [];
  return [file.model, ...others].flatMap(({ lists }) => lists.flatMap(({ replacesListing }) => replacesListing ?? []));
}

/** Several sites may find one tool. It is checked once for each library that reads it. */
function oneOfEach(found: readonly Tool[]): Tool[] {
  const viewsByValue = new Map<Value, Tool[]>();
  for (const tool of found) {
    const views = getOrCreate(viewsByValue, identityOf(tool.part.value), () => []);
    const index = views.findIndex(({ library }) => library === tool.library);
    if (index < 0) views.push(tool);
    else if (weightOf(tool) > weightOf(views[index])) views[index] = tool;
  }
  return [...viewsByValue.values()].flat();
}

/** Of two views of one tool, the one that knows more is kept. */
function weightOf(tool: Tool | undefined): number {
  if (!tool || tool.isPartial) return 0;
  if (tool.isSentAsIs) return 3;
  return tool.misuses?.length ? 2 : 1;
}
