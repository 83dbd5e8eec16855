// Evaluates sites, looking into other files for the callers of a function only where a value that matters is theirs.
import { Evaluation, framesAt, isSuppliedFromAfar, Part, partsIn, type Frame, type Scope } from '../evaluate/index.ts';
import type { ProjectView } from '../project/view.ts';
import { schemaNodesOf } from '../schema/tree.ts';
import { listsIn, toolsIn } from '../sdks/entities.ts';
import { LIBRARIES } from '../sdks/index.ts';
import type { Request } from '../sdks/requests.ts';
import { assumeClaudeIn } from '../sdks/run-time-models.ts';
import type { Entity, Tool } from '../sdks/types.ts';
import { classMemberOf } from '../syntax/classes.ts';
import type { Place } from '../syntax/module.ts';
import { isFunction } from '../syntax/nodes.ts';
import { getOrCreate } from '../util/maps.ts';
import { creatorOf } from './lineage.ts';
import { candidatesAt, contentAtHand, finalAssistantMessagesOf, mayWriteTurns } from './requests/messages.ts';
import type { Site } from './sites.ts';

/** How many functions in other files may lie between a site and the code that supplies its tools. */
const MOST_ROUNDS = 5;

/** The same for the model and the settings in a framework. There they are often a user's choice, which every layer hands down. */
const MOST_ROUNDS_IN_FRAMEWORKS = 2;

export interface SiteResults {
  readonly evaluation: Evaluation;
  readonly entities: readonly Entity[];
}

export interface Reading extends Scope {
  /** Finds out which server each registration is made on, which only the search for duplicates needs. */
  readonly joinsServers?: boolean;
  /** `targetModels` is set, so a model that cannot be followed counts as Claude. */
  readonly hasTargets?: boolean;
}

/** Each round starts anew, as what a function's callers do also changes the values that were read before. */
export function readSites(sites: readonly Site[], view: ProjectView, reading: Reading): SiteResults {
  const opened = new Set(reading.opened);
  let earlier: SiteResults | undefined;
  // What is presumed stands in for all that further callers would bring.
  for (let round = reading.presumed ? MOST_ROUNDS : 0; ; round += 1) {
    const results = readRound(sites, view, { ...reading, opened: new Set(opened) });
    // Callers that use up the budget and bring no tool leave less known than before, and theirs would cost as much again.
    if (earlier && results.evaluation.hasRunOut && toolCountOf(results) <= toolCountOf(earlier)) return earlier;
    const { evaluation, entities } = results;

    const suppliersFor = (parts: (entity: Entity) => readonly Part[]): Place[] => {
      for (const { value } of entities.flatMap(parts)) evaluation.want(value);
      return [...evaluation.wanted.values()].filter(
        (one) => !opened.has(one.node) && isSuppliedFromAfar(one, evaluation),
      );
    };
    const deciding = round < MOST_ROUNDS_IN_FRAMEWORKS ? decidingPartsOf : farPartsOf;
    let suppliers = round < MOST_ROUNDS ? suppliersFor(reading.joinsServers ? serverPartsOf : deciding) : [];
    // Schemas are the costly part, so they wait until the tools are known.
    if (suppliers.length === 0 && round < MOST_ROUNDS && !reading.joinsServers) suppliers = suppliersFor(schemaPartsOf);
    if (suppliers.length === 0) return results;
    for (const { node } of suppliers) opened.add(node);
    earlier = results;
  }
}

function readRound(sites: readonly Site[], view: ProjectView, reading: Reading): SiteResults {
  const evaluation = new Evaluation(view, LIBRARIES, reading);
  if (reading.hasTargets) assumeClaudeIn(evaluation);
  // Lists go last. Entered at its list, `this.tools = [...this.tools, ...more]` would leave nothing known of the field.
  const early = sites.map((site) => (site.reader.ignoresCallers ? undefined : readSite(site, evaluation)));
  return { evaluation, entities: sites.flatMap((site, index) => early[index] ?? readSite(site, evaluation)) };
}

function toolCountOf({ entities }: SiteResults): number {
  return new Set(entities.flatMap(toolsIn).flatMap(({ name }) => name.all.flatMap(({ string }) => string ?? []))).size;
}

/** A site is read once for all callers, and for each of them only if a parameter matters. */
function readSite({ node, module, reader }: Site, evaluation: Evaluation): Entity[] {
  const anchor = evaluation.frameOf(module);
  const results = new Map<Frame, readonly Entity[]>();
  const read = (frame: Frame): readonly Entity[] =>
    getOrCreate(results, frame, () => {
      evaluation.refill();
      return reader.read(frame.at(node));
    });
  evaluation.refill();
  const generic = framesAt({ node, module }, { anchor, callers: 0 });
  for (const frame of generic) {
    const entities = read(frame);
    // Values are computed when first read, so only reading them shows that a parameter supplies one.
    if (hasParameters(frame) && !needsArguments(frame)) entities.forEach(decidingPartsOf);
    if (hasParameters(frame) && !needsArguments(frame)) entities.forEach(schemaPartsOf);
  }
  const isOpened = (frame: Frame | undefined): boolean => {
    const owner = frame && classMemberOf(frame.scope)?.parent.parent;
    return (
      !!frame &&
      (evaluation.opened.has(frame.scope) || (!!owner && evaluation.opened.has(owner)) || isOpened(frame.parent))
    );
  };
  const asksCallers = !reader.ignoresCallers && generic.some((frame) => needsArguments(frame) || isOpened(frame));
  return (asksCallers ? framesAt({ node, module }, { anchor }) : generic).flatMap(read);
}

function hasParameters({ scope, parent }: Frame): boolean {
  return (isFunction(scope) && scope.params.length > 0) || (parent !== undefined && hasParameters(parent));
}

function needsArguments(frame: Frame | undefined): boolean {
  return frame !== undefined && (frame.needsArguments || needsArguments(frame.parent));
}

/** Nearly every wrapper is handed these, and they are seldom known to its callers either. */
const RUN_TIME_FIELDS = new Set(['messages', 'system', 'metadata', 'tools', 'betas', 'container', 'stream']);

function toolPartsOf(entity: Entity): Part[] {
  const names = toolsIn(entity).flatMap(({ part, name }) => [...(part.has('name') ? [] : [part]), ...name.all]);
  const lists = listsIn(entity).flatMap(({ part }) => [part, ...part.items.filter(({ isOpaque }) => isOpaque)]);
  return [...names, ...lists];
}

function farPartsOf(entity: Entity): Part[] {
  if (entity.kind !== 'request' || entity.library.sendsAsWritten) return decidingPartsOf(entity);
  return entity.isAssumed ? [] : toolPartsOf(entity);
}

function decidingPartsOf(entity: Entity): Part[] {
  if (entity.kind !== 'request') return toolPartsOf(entity);
  const { body } = entity;
  const fields = body.keys.flatMap((key) => (RUN_TIME_FIELDS.has(key) ? [] : body.field(key).all));
  return [...toolPartsOf(entity), body, ...fields, ...fields.flatMap(partsIn), ...turnPartsOf(entity)];
}

/** Only the ends of a history matter, and only in a project that writes a system message or a prefill somewhere. */
function turnPartsOf(request: Request): Part[] {
  if (!request.body.has('messages') || !mayWriteTurns(request)) return [];
  const histories = request.body.field('messages').all;
  const ends = histories.flatMap((history) => [0, -1].flatMap((index) => candidatesAt(index, history)));
  return [...histories, ...ends, ...finalAssistantMessagesOf(request).flatMap(contentAtHand)];
}

function schemaPartsOf(entity: Entity): Part[] {
  const isBuilt = (tool: Tool): boolean => (creatorOf(tool)?.scope.type ?? 'Program') !== 'Program';
  const schemas = toolsIn(entity).flatMap((tool) => (isBuilt(tool) ? tool.schema.present : []));
  return schemas
    .flatMap(schemaNodesOf)
    .flatMap(({ part }) => [part, ...part.field('type').all, ...part.field('required').all]);
}

function serverPartsOf(entity: Entity): Part[] {
  const server = entity.kind === 'tool' ? entity.registration?.unknownServer : undefined;
  return [...decidingPartsOf(entity), ...(server ? Part.of(server) : [])];
}
