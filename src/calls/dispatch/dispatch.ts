// Joins the project's tools to the dispatchers that get their calls.
import { Evaluation } from '../../evaluate/index.ts';
import type { FileAnalysis } from '../../model/file.ts';
import type { ProjectView } from '../../project/view.ts';
import { LIBRARIES } from '../../sdks/index.ts';
import type { Tool } from '../../sdks/types.ts';
import type { Node } from '../../syntax/module.ts';
import { isFunction } from '../../syntax/nodes.ts';
import { appendTo, getOrCreate, mapUnder } from '../../util/maps.ts';
import { dispatchersOf, withoutRepeats, type Dispatcher } from './dispatchers.ts';
import { labelledDispatchersOf } from './labelled.ts';
import { namesOf, needsHandler, toolSetsOf, type ToolSet } from './tool-sets.ts';

export class Dispatch {
  readonly sets: readonly ToolSet[];
  /** The names of all tools, also of those that are in no list. */
  readonly names: ReadonlySet<string>;
  #dispatchers: readonly Dispatcher[] | undefined;
  readonly #serving = new Map<ToolSet, readonly Dispatcher[]>();
  readonly #overlaps = new Map<Dispatcher, Map<ReadonlySet<string>, number>>();
  readonly #setsByName = new Map<string, ToolSet[]>();
  readonly #labels = new Map<Dispatcher, ReadonlySet<string>>();

  constructor(
    private readonly files: readonly FileAnalysis[],
    readonly view: ProjectView,
  ) {
    this.sets = files.flatMap((file) => file.shared(toolSetsOf));
    for (const set of this.sets) for (const name of set.names) appendTo(this.#setsByName, name, set);
    const all = files.flatMap(({ model }) => [...model.sent, ...model.definitions]);
    this.names = new Set([...this.sets.flatMap(({ names }) => [...names]), ...all.flatMap(namesOf)]);
  }

  get dispatchers(): readonly Dispatcher[] {
    return (this.#dispatchers ??= this.#find());
  }

  /** Following a call costs, so the files that send no tools are looked at only while some set lacks a dispatcher. */
  #find(): Dispatcher[] {
    const sets = this.sets.filter(({ tools }) => tools.some(needsHandler));
    const files = this.files.filter(({ model }) => model.purpose === 'file');
    const sends = (file: FileAnalysis): boolean =>
      file.shared(toolSetsOf).some(({ isSent, names }) => isSent && names.size > 0);
    const traced = files.filter(sends).flatMap(({ model }) => dispatchersOf(model));
    const isServed = (set: ToolSet): boolean => traced.some((one) => one.tests.length > 0 && this.#serves(one, set));
    if (!sets.every(isServed)) {
      traced.push(...files.filter((file) => !sends(file)).flatMap(({ model }) => dispatchersOf(model)));
    }
    const tools = sets.flatMap((set) => set.tools.filter(needsHandler));
    const labelled = labelledDispatchersOf(tools, new Evaluation(this.view, LIBRARIES), {
      known: new Set(traced.flatMap(({ tests }) => tests.map(({ at }) => at.node))),
      inTables: !sets.every(isServed),
      own: files.flatMap(({ module, model }) => (model.sent.length + model.definitions.length > 0 ? module : [])),
    });
    return [...withoutRepeats(traced), ...labelled];
  }

  /** The dispatchers that get the calls of a set's tools. */
  serving(set: ToolSet): readonly Dispatcher[] {
    return getOrCreate(this.#serving, set, () => this.dispatchers.filter((one) => this.#serves(one, set)));
  }

  isTied({ lists }: Dispatcher, { list }: ToolSet): boolean {
    return list !== undefined && lists.includes(list);
  }

  /** How many of a set's names are among a dispatcher's labels. */
  overlapOf(dispatcher: Dispatcher, { names }: ToolSet): number {
    const labels = getOrCreate(this.#labels, dispatcher, () => new Set(dispatcher.labels.map(({ text }) => text)));
    const [few, many] = names.size < labels.size ? [names, labels] : [labels, names];
    return getOrCreate(
      mapUnder(this.#overlaps, dispatcher),
      names,
      () => [...few].filter((name) => many.has(name)).length,
    );
  }

  #serves(dispatcher: Dispatcher, set: ToolSet): boolean {
    const { lists, tests } = dispatcher;
    if (this.isTied(dispatcher, set)) return true;
    if (lists.length > 0 && lists.every(({ isComplete }) => isComplete)) return false;
    const shared = this.overlapOf(dispatcher, set);
    if (shared > 0) {
      return (
        shared * 2 >= Math.min(set.names.size, this.#labels.get(dispatcher)?.size ?? 0) ||
        set.names.size === this.names.size
      );
    }
    // `tools.find((tool) => tool.name === name)` has no labels to go by.
    const [first] = tests.some(({ labels }) => labels.isOpen) ? set.names : [];
    return first !== undefined && dispatcher.run(first).matches.some(({ place }) => isFunction(place.node));
  }

  /**
   * Those of them that run a tool. Two servers of one project may each have a tool of that name, so a dispatcher that is
   * not seen to get the set's calls counts only if no other set fits it better.
   */
  running(set: ToolSet, tool: Tool): Dispatcher[] {
    const name = tool.name.likely;
    const text = name?.string ?? '';
    const serving = this.serving(set);
    const tied = serving.filter((one) => this.isTied(one, set));
    const fitOf = (dispatcher: Dispatcher, one: ToolSet): number =>
      this.overlapOf(dispatcher, one) + (one.tools[0]?.part.value.module === dispatcher.mark.module ? 0.5 : 0);
    const isRival = (other: ToolSet): boolean => !nameNodesOf(other).has(name?.value.node);
    const fitsBest = (one: Dispatcher): boolean =>
      (this.#setsByName.get(text) ?? []).every((other) => !isRival(other) || fitOf(one, other) <= fitOf(one, set));
    const others = serving.filter((one) => !tied.includes(one) && fitsBest(one));
    return [...tied, ...others];
  }
}

const nameNodes = new WeakMap<ToolSet, ReadonlySet<Node | undefined>>();

function nameNodesOf(set: ToolSet): ReadonlySet<Node | undefined> {
  return getOrCreate(nameNodes, set, () => new Set(set.tools.map(({ name }) => name.likely?.value.node)));
}

const topic = {};

/** That of the whole project, and of a file that the workspace leaves out. */
export function dispatchOf(file: FileAnalysis): Dispatch {
  const { workspace } = file;
  const { analyses } = workspace;
  const isAlone = !workspace.shared(topic, analyses, () => new Set(analyses)).has(file);
  if (isAlone) return new Dispatch([file, ...analyses], file.model.view);
  return workspace.shared(topic, Dispatch, () => new Dispatch(analyses, workspace.newView()));
}
