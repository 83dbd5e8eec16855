import { Evaluation, type Moment } from '../evaluate/frame.ts';
import type { Part } from '../evaluate/part.ts';
import { identityOf, type Value } from '../evaluate/value.ts';
import type { Module } from '../project/module.ts';
import { Project } from '../project/project.ts';
import { schemaNodesOf, type SchemaNode } from '../schema/tree.ts';
import { listsIn, toolsIn } from '../sdks/findings.ts';
import { LIBRARIES } from '../sdks/index.ts';
import type { Finding, Request, Tool, ToolList } from '../sdks/model.ts';
import { getOrCreate } from '../util/maps.ts';
import { readingsOf, type Reading } from './findings.ts';
import { creatorOf, homeOf, ingredientsOf, type Home } from './lineage.ts';
import type { Settings } from './settings.ts';
import { isFilteredOut, isTemplate } from './tools/unsent.ts';

/** What one linted file holds. It is built once, and shared by all rules. */
export class FileAnalysis {
  readonly evaluation: Evaluation;
  readonly requests: Request[] = [];
  /** Those of the requests, and those that are only written down here. */
  readonly lists: ToolList[] = [];
  /** The tools whose faults this file may have to report. */
  readonly tools: readonly Tool[];
  readonly #sent: ReadonlySet<Value>;
  readonly #readings = new Map<Finding, Reading>();
  readonly #homes = new Map<Tool, Home | undefined>();
  readonly #schemas = new Map<Value, readonly SchemaNode[]>();
  readonly #shared = new Map<unknown, unknown>();

  constructor(
    readonly module: Module,
    readonly settings: Settings,
  ) {
    this.evaluation = new Evaluation(new Project(module), LIBRARIES);
    const found: Tool[] = [];
    for (const reading of readingsOf(module, this.evaluation)) {
      const native = new Set(
        reading.baseline
          ?.flatMap((finding) => (finding.kind === 'request' ? toolsIn(finding) : []))
          .map(({ part }) => part.value.node),
      );
      for (const finding of reading.findings) {
        const lists = listsIn(finding);
        const tools = toolsIn(finding).filter(
          (tool) => (settings.mcp || tool.library !== 'mcp') && !native.has(tool.part.value.node),
        );
        if (finding.kind === 'request') this.requests.push(finding);
        this.lists.push(...lists.filter((list) => settings.mcp || list.tools.some(({ library }) => library !== 'mcp')));
        for (const one of [finding, ...lists, ...tools]) this.#readings.set(one, reading);
        for (const tool of tools) if (!tool.part.isStale) found.push(tool);
      }
    }
    this.#sent = new Set(
      this.requests.flatMap(toolsIn).flatMap(({ part }) => (part.isStale ? [] : identityOf(part.value))),
    );
    this.tools = this.#answerable(found);
  }

  /** One of each tool, without those that only other files answer for, and those that are replaced before sending. */
  #answerable(found: readonly Tool[]): Tool[] {
    const sent = this.#sent;
    const unique = new Map<Value, Tool[]>();
    for (const tool of found) {
      const identity = identityOf(tool.part.value);
      const views = unique.get(identity) ?? [];
      const index = views.findIndex(({ library }) => library === tool.library);
      if (index < 0) views.push(tool);
      else if (weightOf(tool) > weightOf(views[index])) views[index] = tool;
      unique.set(identity, views);
    }
    const tools = [...unique.values()].flat();
    const replaced = new Set(
      tools.flatMap((tool) =>
        tool.part.value.module === this.module || sent.has(identityOf(tool.part.value)) ? ingredientsOf(tool) : [],
      ),
    );
    const sentNodes = new Set([...sent].map(({ node }) => node));
    const reaching = new Set([...sent, ...replaced].map(({ node }) => node));
    // A deep copy has the node and the frame of its original.
    const cloned = new Set(
      [...sent].flatMap((value) => (value.kind === 'object' && !value.frame?.caller ? value.node : [])),
    );
    const isUnsent = (tool: Tool): boolean =>
      replaced.has(identityOf(tool.part.value)) ||
      (cloned.has(tool.part.value.node) && tool.part.value.module === this.module && !creatorOf(tool)?.caller) ||
      isTemplate(tool, sentNodes, this.module) ||
      isFilteredOut(tool, reaching, this.module);
    return tools.filter((tool) => {
      if (!this.sends(tool) && sent.size + replaced.size > 0 && isUnsent(tool)) return false;
      return tool.isSentAsIs || !this.#isElsewhere(tool) || Boolean(tool.misuses?.length);
    });
  }

  /** Whether a request of this file is seen to send a tool. */
  sends({ part }: Tool): boolean {
    return this.#sent.has(identityOf(part.value));
  }

  /** Whether another file's own lint checks all of a tool's schema. */
  #isElsewhere(tool: Tool): boolean {
    return !this.settings.reportImported && !this.#isTouchedHere(tool) && this.homeOf(tool)?.isOutline === false;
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

  /** The call in this file that leads to a finding in another. */
  entryOf(finding: Finding): Moment | undefined {
    return this.#readings.get(finding)?.entry;
  }

  /** For a finding in a wrapper of another file: what the wrapper holds whoever calls it. */
  baselineOf(finding: Finding): readonly Finding[] {
    return this.#readings.get(finding)?.baseline ?? [];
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

/** Of two views of one definition, the one that knows more of its fate is kept. */
function weightOf(tool: Tool | undefined): number {
  if (!tool || tool.isOutline) return 0;
  return tool.isSentAsIs ? 3 : tool.misuses?.length ? 2 : 1;
}
