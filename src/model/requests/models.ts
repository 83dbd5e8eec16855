import { findModel, type Model, type ModelMatch } from '../../api/models.ts';
import {
  candidatesOf,
  conjoin,
  contradict,
  evaluate,
  pathTo,
  withSmallBudget,
  type Guard,
  type Part,
  type ProgramPoint,
} from '../../evaluate/index.ts';
import type { Request } from '../../sdks/types.ts';
import { textOf, type Node, type Place } from '../../syntax/module.ts';
import { contains, staticKey, unwrap } from '../../syntax/nodes.ts';
import { walk } from '../../syntax/walk.ts';
import type { FileAnalysis } from '../file.ts';
import { initialiserAt } from './conditions.ts';
import { isPrecededBy } from './preconditions.ts';

export interface UsedModel extends ModelMatch {
  /** As the user wrote it. */
  readonly id: string;
  /** Missing for one of the `targetModels`. */
  readonly part?: Part;
}

/**
 * The model on which a part of a request fails. A model counts when it is certain, is the literal default, or all
 * candidates fail. A condition on the way that reads the model may well keep the two apart, and so silences this.
 */
export function failingModel(
  request: Request,
  fault: Part,
  fails: (model: Model, match: ModelMatch) => boolean,
  file: FileAnalysis,
): UsedModel | undefined {
  const { models, targetModels } = file.settings;
  const failing = (id: string | undefined, part?: Part): UsedModel | undefined => {
    const match = id === undefined ? undefined : findModel(id, models);
    return match && id !== undefined && fails(match.model, match) ? { ...match, id, ...(part && { part }) } : undefined;
  };
  const all = request.body.field('model').all;
  const candidates = all.filter((part) => !contradict(part.when, fault.when) && !(part.isStale && part.is(undefined)));
  const known = candidates.filter((part) => !part.isOpaque);
  const isDefault = ({ when }: Part): boolean =>
    when.some(({ kind, branch }) => branch && (kind === 'default' || kind === 'intact'));
  const counts = known.length === candidates.length || known.some(isDefault);
  const own = known.map((part) => failing(part.string, part));
  const found =
    (counts && own.every(Boolean) ? own.find((one) => !one?.part?.isStale) : undefined) ??
    targetModels.map((id) => failing(id)).find(Boolean);
  if (!found) return undefined;

  const path = pathTo(request.at);
  if (!path || contradict(path, fault.when)) return undefined;
  const tied = (one: Guard): boolean =>
    (one.kind === 'test' || one.kind === 'default') &&
    all.some(({ when }) => when.some(({ subject }) => subject === one.subject));
  const nodes = new Set(all.map(({ value }) => value.node));
  // A condition that chooses both the model and the fault is already accounted for.
  const conditions = conjoin(path, fault.when).filter((one) => !(found.part && tied(one)));
  const search = { models: nodes, requests: file.requests };
  // Where the model is itself the fault, a far-off condition hardly makes up for it, and is not worth reading.
  const isOnModel = (test: ProgramPoint): boolean =>
    all.includes(fault)
      ? withSmallBudget(() => readsModel(test, search, DEPTH)) === true
      : readsModel(test, search, DEPTH);
  if (conditions.some(({ test }) => test && isOnModel(test))) return undefined;
  // A request that is read through a call has that call's conditions on its path.
  return isPrecededBy(request.at, isOnModel, request.at.frame.caller ? 0 : CALLER_LEVELS) ? undefined : found;
}

/** How many flags and declarations a condition is followed through. */
const DEPTH = 3;
const CALLER_LEVELS = 2;

interface Search {
  /** Where the candidates of the model are written. */
  readonly models: ReadonlySet<Node>;
  readonly requests: readonly Request[];
}

function mentionsModel(place: Place): boolean {
  return /model|claude-/i.test(textOf(place));
}

function readsModel(test: ProgramPoint, search: Search, depth: number): boolean {
  if (isReply(test, search)) return false;
  return mentionsModel(test) || readingsIn(test).some((reading) => standsForModel(reading, search, depth));
}

/** A test of an earlier reply is none of the model, though the request for that reply names one. */
function isReply({ node, module }: Place, { requests }: Search): boolean {
  return requests.some(({ at }) => at.module === module && at.node === unwrap(node));
}

/** The names and members that an expression reads. A known key of an object stands for its own value alone. */
function readingsIn({ node: root, module, frame }: ProgramPoint): ProgramPoint[] {
  const readings: ProgramPoint[] = [];
  walk(root, module, (node) => {
    const { parent } = node;
    const isKey = parent?.type === 'MemberExpression' && parent.property === node && !parent.computed;
    if (isKey || (node.type !== 'Identifier' && node.type !== 'MemberExpression')) return true;
    readings.push(frame.at(node));
    return !writtenMemberOf(frame.at(node));
  });
  return readings;
}

/** For `settings.enabled`, the expression that the one known `settings` has under that key. */
function writtenMemberOf({ node, frame }: ProgramPoint): ProgramPoint | undefined {
  const owner = node.type === 'MemberExpression' ? evaluate(node.object, frame) : undefined;
  if (owner?.kind !== 'object' || owner.history || !owner.frame) return undefined;
  const slot = owner.entries.get(staticKey(node) ?? '')?.slot;
  return slot?.module === owner.module && contains(owner.node, slot.node) ? owner.frame.at(slot.node) : undefined;
}

function standsForModel(reading: ProgramPoint, search: Search, depth: number): boolean {
  const candidates = candidatesOf(evaluate(reading.node, reading.frame));
  if (candidates.some(({ value }) => search.models.has(value.node))) return true;
  if (depth === 0) return false;
  // A flag or a predicate may stand for a test that was made elsewhere.
  const tests = candidates.flatMap(({ when }) => when.map(({ test }) => test));
  return (
    candidates.some(({ value }) => !isReply(value, search) && mentionsModel(value)) ||
    [...tests, initialiserAt(reading), writtenMemberOf(reading)].some(
      (source) => source && readsModel(source, search, depth - 1),
    )
  );
}
