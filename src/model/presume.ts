// Where a sender's tools cannot be traced, the definitions that it would take stand in.
import {
  arrayOf,
  holds,
  ITEM,
  objectOf,
  Part,
  PRESUMED,
  slotOf,
  unknown,
  UnknownItem,
  type Evaluation,
  type Origin,
  type Value,
} from '../evaluate/index.ts';
import { isNamedForSchema } from '../heuristics/tool-words.ts';
import { isRawShape } from '../schema/libraries/zod/index.ts';
import { DECLARATIONS } from '../sdks/other-providers.ts';
import { whenSentToClaude } from '../sdks/reservations.ts';
import { looksLikeSchema } from '../sdks/shapes.ts';
import { listOf } from '../sdks/tools.ts';
import type { Tool, ToolHelpers } from '../sdks/types.ts';
import { initialiserOf } from '../syntax/bindings.ts';
import { isCall, receiverOf } from '../syntax/calls.ts';
import type { Node, Place } from '../syntax/module.ts';
import { unwrap } from '../syntax/nodes.ts';
import { appendTo } from '../util/maps.ts';
import { FileModel } from './file-model.ts';
import { ingredientsOf, isAmong, marksOf } from './lineage.ts';
import { definitionsAt, factoryOf, madeWith, sitesWithFields } from './presumable.ts';

/** How many untraced senders are read again with the definitions that they presumably get. */
const MOST_PRESUMPTIONS = 20;
const MOST_FILTERS = 5;

/** A loop or a callback in which a sender converts unknown items. */
interface Opening extends Fields {
  readonly sender: FileModel;
  readonly at: Node;
}

interface Fields {
  /** The keys that lead from an item to its definition, as in `group.tools[0].function`. */
  readonly path: readonly string[];
  /** The keys under which the schema is read. */
  readonly keys: readonly string[];
}

/** What a sender reads of each item that it converts. */
function fieldsOf(item: Origin, schemaKey: string | undefined): Fields {
  const holder = [...item.parts.values()].find(({ parts }) => parts.has('description')) ?? item;
  const { path } = holder;
  if (path.includes(DECLARATIONS.key)) return { path, keys: DECLARATIONS.schemaKeys };
  // `{ ...tool, name }` reads no schema, and sends that of the item.
  const keys = [...holder.parts.keys()].filter(isNamedForSchema);
  return { path, keys: keys.length > 0 || schemaKey === undefined ? keys : [schemaKey] };
}

/** In `all.filter(isValid).map(convert)`, what is presumed has to pass the filter. */
function firstFilterOf({ node, module }: Place): Node {
  let first = node;
  let list = isCall(node) ? receiverOf(node, /./) : node;
  for (let steps = 0; list && steps < MOST_FILTERS; steps += 1) {
    const source = unwrap(initialiserOf(unwrap(list), module) ?? list);
    list = receiverOf(source, /^filter$/);
    if (list) first = source;
  }
  return first;
}

function openingsIn(senders: readonly FileModel[]): Opening[] {
  const openings = new Map<Node, Opening>();
  for (const sender of senders) {
    for (const { item, schemaKey, isRewritten } of sender.untraced) {
      const mark = item?.root.mark;
      if (!item || isRewritten || !(mark instanceof UnknownItem)) continue;
      const opening = { sender, at: firstFilterOf(mark.at), ...fieldsOf(item, schemaKey) };
      if (opening.keys.length > 0 && !sender.evaluation.presumed?.has(opening.at)) openings.set(opening.at, opening);
    }
  }
  return [...openings.values()].slice(0, MOST_PRESUMPTIONS);
}

/** The files of the untraced senders once more, with the definitions that are not known to go anywhere. */
export function convertingModelsOf(senders: readonly FileModel[], taken: ReadonlySet<string>): FileModel[] {
  const bySender = new Map<FileModel, Opening[]>();
  for (const opening of openingsIn(senders)) appendTo(bySender, opening.sender, opening);
  return [...bySender].flatMap(([sender, openings]) => {
    const model = presumedModelOf(sender, openings, taken);
    if (!model) return [];
    // The trail may be lost twice, as when a bridge lists what a daemon lists of its registry. But what fits the
    // sender as it is needs no converter, and the one at hand may be for another provider.
    const fitting = new Set([...taken, ...presumedToolsOf(model).flatMap(marksOf)]);
    return presumedModelOf(model, openingsIn([model]), fitting) ?? model;
  });
}

/** A framework's call of which no tool is known gets what its helpers make. One call of each framework is enough. */
export function frameworkModelsOf(senders: readonly FileModel[], taken: ReadonlySet<string>): FileModel[] {
  const done = new Set<ToolHelpers>();
  return senders.flatMap(({ module, view, sites, evaluation, untraced }) =>
    untraced.flatMap(({ blank, isRewritten }) => {
      const helpers = blank?.request.library.helpers;
      const read = blank?.list.read;
      if (!helpers || !read || isRewritten || blank.list.part.isStale || done.has(helpers)) return [];
      done.add(helpers);
      const { request, list } = blank;
      const items = madeWith(helpers, evaluation)
        .filter((part) => !isAmong(taken, part))
        .map(({ value }) => ({ slot: slotOf(value), when: [PRESUMED] }));
      if (items.length === 0) return [];
      const lists = Part.of(arrayOf(list.part.value, items), list.part).map((part) => listOf(part, read));
      const entities = [whenSentToClaude({ ...request, lists })];
      return new FileModel(module, view, sites, { presumed: new Map() }, { evaluation, entities });
    }),
  );
}

/** An item that has a definition at the end of a path. One that is itself a list is a pair of a key and a value. */
function itemWith(definition: Value, path: readonly string[]): Value {
  return path.reduceRight((inner, key, index) => {
    if (key !== ITEM) return objectOf(inner, [[key, inner]]);
    return arrayOf(inner, index === 0 ? [unknown(inner), inner] : [inner]);
  }, definition);
}

function presumedModelOf(
  sender: FileModel,
  openings: readonly Opening[],
  taken: ReadonlySet<string>,
): FileModel | undefined {
  const { view, evaluation } = sender;
  const opened = new Set(evaluation.opened);
  const presumed = new Map(evaluation.presumed);
  for (const opening of openings) {
    const freeAt = (site: Place, one: Evaluation): Part[] =>
      definitionsAt(site, opening.keys, one).filter((part) => !isAmong(taken, part));
    const sites = sitesWithFields(opening.keys, view).filter(
      (site) => factoryOf(site) ?? freeAt(site, evaluation).length > 0,
    );
    if (sites.length === 0) continue;
    for (const factory of sites.flatMap((site) => factoryOf(site) ?? [])) opened.add(factory);
    presumed.set(opening.at, (one) =>
      sites.flatMap((site) => freeAt(site, one)).map(({ value }) => itemWith(value, opening.path)),
    );
  }
  if (presumed.size === (evaluation.presumed?.size ?? 0)) return undefined;
  // The sender was found, so its model counts.
  const hasTargets = sender.requests.some(({ isAssumed }) => isAssumed);
  return new FileModel(sender.module, view, sender.sites, { opened, hasTargets, presumed });
}

function isPresumed({ part, registration }: Tool): boolean {
  return holds(registration?.when ?? part.when, PRESUMED);
}

/** A sender that takes JSON Schema is not the one that gets zod, or the other way round, unless it is converted unseen. */
function isMisfit({ schema, misuses = [] }: Tool): boolean {
  const isOfLibrary = ({ value }: Part): boolean => value.kind === 'external' || isRawShape(value);
  const isOtherData = (one: Part): boolean => (one.isList || one.isClosed) && !looksLikeSchema(one);
  return (
    schema.present.some(isOfLibrary) ||
    (schema.present.length > 0 && schema.present.every(isOtherData)) ||
    misuses.some(({ kind }) => kind === 'definition')
  );
}

/** The tools of such a model that come from those definitions. */
export function presumedToolsOf(model: FileModel): Tool[] {
  const isWhole = ({ name, schema, part }: Tool): boolean =>
    !name.isAbsent &&
    !schema.isAbsent &&
    !ingredientsOf(part.value).some((one) => one.kind === 'unknown' && one.origin?.root.mark instanceof UnknownItem);
  return (
    model.sent
      .filter((tool) => isPresumed(tool) && isWhole(tool) && !isMisfit(tool))
      // A key that the API would refuse is a fault only in a tool that is seen to be sent.
      .map((tool) => Object.create(tool, { isSentAsIs: { value: false } }) as Tool)
  );
}

/** The ids of the definitions that such a model sends. */
export function presumedIdsOf({ reached, sent }: FileModel): string[] {
  const misfits = new Set(sent.filter((tool) => isPresumed(tool) && isMisfit(tool)).flatMap(marksOf));
  return [...reached].filter((id) => !misfits.has(id));
}
