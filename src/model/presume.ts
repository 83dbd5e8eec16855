// Where a sender's tools cannot be traced, the definitions that it would take stand in.
import {
  arrayOf,
  holds,
  ITEM,
  objectOf,
  PRESUMED,
  unknown,
  UnknownItem,
  type Evaluation,
  type Origin,
  type Part,
  type Value,
} from '../evaluate/index.ts';
import { isNamedForSchema } from '../heuristics/tool-words.ts';
import type { ProjectView } from '../project/view.ts';
import { DECLARATIONS } from '../sdks/other-providers.ts';
import type { Tool } from '../sdks/types.ts';
import type { Node, Place } from '../syntax/module.ts';
import { FileModel, type Untraced } from './file-model.ts';
import { ingredientsOf, isAmong, marksOf } from './lineage.ts';
import { factoryOf, havingFields, madeWith, type Presumable } from './presumable.ts';

/** How many untraced senders are read again with the definitions that they presumably get. */
const MOST_PRESUMPTIONS = 20;
/** How often the trail to one sender may be lost: a bridge lists what a daemon lists of its registry. */
const MOST_BREAKS = 2;

/** A place where definitions can stand in for unknown items. */
interface Opening {
  readonly sender: FileModel;
  /** The keys that lead from an item to its definition, as in `group.tools[0].function`. */
  readonly path: readonly string[];
  find(view: ProjectView): Presumable;
}

/** What a sender reads of each item that it converts. */
function fieldsOf(item: Origin, schemaKey: string | undefined): { path: string[]; keys: readonly string[] } {
  const holder = [...item.parts.values()].find(({ parts }) => parts.has('description')) ?? item;
  const { path } = holder;
  if (path.includes(DECLARATIONS.key)) return { path, keys: DECLARATIONS.schemaKeys };
  // `{ ...tool, name }` reads no schema, and sends that of the item.
  const keys = [...holder.parts.keys()].filter(isNamedForSchema);
  return { path, keys: keys.length > 0 || schemaKey === undefined ? keys : [schemaKey] };
}

function openingOf(sender: FileModel, { item, schemaKey, request }: Untraced): [Node, Opening] | undefined {
  const mark = item?.root.mark;
  if (item && mark instanceof UnknownItem) {
    const { path, keys } = fieldsOf(item, schemaKey);
    return keys.length > 0 ? [mark.at.node, { sender, path, find: (view) => havingFields(keys, view) }] : undefined;
  }
  const helpers = request?.library.helpers;
  return helpers && [request.at.node, { sender, path: [], find: (view) => madeWith(helpers, view) }];
}

/** The files of the untraced senders once more, with the definitions that are not known to go anywhere. */
export function presumedModelsOf(
  senders: readonly FileModel[],
  taken: ReadonlySet<string>,
  breaks = MOST_BREAKS,
): FileModel[] {
  const openings = new Map<Node, Opening>();
  for (const sender of breaks > 0 ? senders : []) {
    for (const one of sender.untraced) {
      const found = one.isRewritten ? undefined : openingOf(sender, one);
      if (found && !sender.evaluation.presumed?.has(found[0])) openings.set(...found);
    }
  }
  return [...openings].slice(0, MOST_PRESUMPTIONS).flatMap(([at, opening]) => {
    const model = presumedModelOf(at, opening, taken);
    if (!model) return [];
    // What fits the sender as it is needs no converter, and the one at hand may be for another provider.
    const fitting = new Set([...taken, ...presumedToolsOf(model).flatMap(marksOf)]);
    const further = presumedModelsOf([model], fitting, breaks - 1);
    return further.length > 0 ? further : model;
  });
}

/** An item that has a definition at the end of a path. One that is itself a list is a pair of a key and a value. */
function itemWith(definition: Value, path: readonly string[]): Value {
  return path.reduceRight((inner, key, index) => {
    if (key !== ITEM) return objectOf(inner, [[key, inner]]);
    return arrayOf(inner, index === 0 ? [unknown(inner), inner] : [inner]);
  }, definition);
}

function presumedModelOf(at: Node, opening: Opening, taken: ReadonlySet<string>): FileModel | undefined {
  const { sender, path } = opening;
  const { view, evaluation } = sender;
  const presumable = opening.find(view);
  const freeAt = (site: Place, one: Evaluation): Part[] =>
    presumable.definitionsAt(site, one).filter((part) => !isAmong(taken, part));
  const factories = presumable.sites.flatMap((site) => factoryOf(site) ?? []);
  const sites = presumable.sites.filter((site) => factoryOf(site) ?? freeAt(site, evaluation).length > 0);
  if (sites.length === 0) return undefined;
  const itemsIn = (one: Evaluation): Value[] =>
    sites.flatMap((site) => freeAt(site, one)).map(({ value }) => itemWith(value, path));
  return new FileModel(sender.module, view, sender.sites, {
    opened: new Set([...evaluation.opened, ...factories]),
    // The sender was found, so its model counts.
    hasTargets: sender.requests.some(({ isAssumed }) => isAssumed),
    presumed: new Map([...(evaluation.presumed ?? []), [at, itemsIn]]),
  });
}

/** The tools of such a model that come from those definitions. */
export function presumedToolsOf(model: FileModel): Tool[] {
  const isWhole = ({ name, schema, part, registration }: Tool): boolean =>
    holds(registration?.when ?? part.when, PRESUMED) &&
    !name.isAbsent &&
    !schema.isAbsent &&
    !ingredientsOf(part.value).some((one) => one.kind === 'unknown' && one.origin?.root.mark instanceof UnknownItem);
  // A key that the API would refuse is a fault only in a tool that is seen to be sent.
  return model.sent.filter(isWhole).map((tool) => Object.create(tool, { isSentAsIs: { value: false } }) as Tool);
}
