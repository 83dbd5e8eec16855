import { Evaluation, identityOf, type Part, type ProgramPoint, type Value } from '../evaluate/index.ts';
import { Project } from '../project/project.ts';
import { schemaNodesOf, type SchemaNode } from '../schema/tree.ts';
import { listsIn, toolsIn } from '../sdks/entities.ts';
import { LIBRARIES } from '../sdks/index.ts';
import type { Entity, Request, Tool, ToolList } from '../sdks/types.ts';
import type { Module } from '../syntax/module.ts';
import { getOrCreate } from '../util/maps.ts';
import { readingsOf, type SiteResult } from './findings.ts';
import { creatorOf, homeOf, type Home } from './lineage.ts';
import type { Settings } from './settings.ts';
import { withoutUnsent } from './tools/unsent.ts';

/** What one linted file holds. It is built once, and shared by all rules. */
export class FileAnalysis {
  readonly evaluation: Evaluation;
  readonly requests: Request[] = [];
  /** Those of the requests, and those that are only written down here. */
  readonly lists: ToolList[] = [];
  /** The tools whose faults this file may have to report. */
  readonly tools: readonly Tool[];
  readonly #sent: ReadonlySet<Value>;
  readonly #readings = new Map<Entity, SiteResult>();
  readonly #homes = new Map<Tool, Home | undefined>();
  readonly #schemas = new Map<Value, readonly SchemaNode[]>();
  readonly #shared = new Map<unknown, unknown>();

  constructor(
    readonly module: Module,
    readonly settings: Settings,
  ) {
    this.evaluation = new Evaluation(new Project(module), LIBRARIES);
    const found = readingsOf(module, this.evaluation).flatMap((reading) => this.#take(reading));
    this.#sent = new Set(
      this.requests.flatMap(toolsIn).flatMap(({ part }) => (part.isStale ? [] : identityOf(part.value))),
    );
    this.tools = withoutUnsent(oneOfEach(found), this.#sent, module).filter((tool) => this.#answersFor(tool));
  }

  /** Keeps the requests and lists of a reading, and gives its tools. */
  #take(reading: SiteResult): Tool[] {
    const { mcp } = this.settings;
    const isWanted = ({ library }: Tool): boolean => mcp || library !== 'mcp';
    const sentAnyway = (reading.baseline ?? []).filter(({ kind }) => kind === 'request').flatMap(toolsIn);
    const wrappersOwn = new Set(sentAnyway.map(({ part }) => part.value.node));
    return reading.entities.flatMap((entity) => {
      const lists = listsIn(entity);
      const tools = toolsIn(entity).filter((tool) => isWanted(tool) && !wrappersOwn.has(tool.part.value.node));
      if (entity.kind === 'request') this.requests.push(entity);
      this.lists.push(...lists.filter((list) => mcp || list.tools.some(isWanted)));
      for (const one of [entity, ...lists, ...tools]) this.#readings.set(one, reading);
      return tools.filter(({ part }) => !part.isStale);
    });
  }

  /** Sending a tool as it is, or misusing its library, may be a fault that the tool's own file cannot see. */
  #answersFor(tool: Tool): boolean {
    return tool.isSentAsIs || !this.#isElsewhere(tool) || Boolean(tool.misuses?.length);
  }

  /** Whether a request of this file is seen to send a tool. */
  sends({ part }: Tool): boolean {
    return this.#sent.has(identityOf(part.value));
  }

  /** Whether another file's own lint checks all of a tool's schema. */
  #isElsewhere(tool: Tool): boolean {
    return !this.settings.reportImported && !this.#isTouchedHere(tool) && this.homeOf(tool)?.isPartial === false;
  }

  /** Whether this file had a hand in a tool: by writing or naming it, or by calling what builds it with arguments. */
  #isTouchedHere(tool: Tool): boolean {
    const { value } = tool.part;
    if (value.module === this.module || (value.kind === 'object' && value.history)) return true;
    if (tool.name.present.some((name) => name.value.module === this.module)) return true;
    for (let frame = creatorOf(tool); frame?.caller; frame = frame.caller.frame) {
      if (frame.caller.module === this.module && frame.args?.length) return true;
    }
    return false;
  }

  /** The other file whose own lint reports a tool's faults. */
  homeOf(tool: Tool): Home | undefined {
    return getOrCreate(this.#homes, tool, () => homeOf(tool, this.module));
  }

  /** The schemas of a tool that are worth checking here. */
  schemasOf(tool: Tool): readonly Part[] {
    return tool.builtin || this.#isElsewhere(tool) ? [] : tool.schema.present;
  }

  /** A schema and all its subschemas. */
  nodesOf(schema: Part): readonly SchemaNode[] {
    return getOrCreate(this.#schemas, identityOf(schema.value), () => {
      this.evaluation.refill();
      return schemaNodesOf(schema);
    });
  }

  /** The call in this file that leads to an entity in another. */
  entryOf(entity: Entity): ProgramPoint | undefined {
    return this.#readings.get(entity)?.entry;
  }

  /** For an entity in a wrapper of another file: what the wrapper holds whoever calls it. */
  baselineOf(entity: Entity): readonly Entity[] {
    return this.#readings.get(entity)?.baseline ?? [];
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

/** Several sites may find one definition. It is checked once for each library that reads it. */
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

/** Of two views of one definition, the one that knows more of its fate is kept. */
function weightOf(tool: Tool | undefined): number {
  if (!tool || tool.isPartial) return 0;
  if (tool.isSentAsIs) return 3;
  return tool.misuses?.length ? 2 : 1;
}
