import { findModel, isClaudeModelId, type Model, type ModelMatch } from '../../api/models.ts';
import {
  conjoin,
  contradict,
  isSameValue,
  pathTo,
  readsValue,
  stringOf,
  withSmallBudget,
  type Guard,
  type Part,
  type ProgramPoint,
  type Value,
} from '../../evaluate/index.ts';
import type { Request } from '../../sdks/requests.ts';
import type { Place } from '../../syntax/module.ts';
import type { FileAnalysis } from '../file.ts';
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

  // A condition that chooses both the model and the fault is already accounted for.
  const conditions = conjoin(path, fault.when).filter((one) => !(found.part && tied(one)));
  const isModel = (_: Place, value: Value): boolean =>
    all.some((one) => !one.is(undefined) && isSameValue(one.value, value)) || isClaudeModelId(stringOf(value) ?? '');
  // A test of an earlier reply is none of the model, though the request for that reply names one.
  const skips = ({ node }: Place): boolean => file.requests.some(({ at }) => at.node === node);
  const readsModel = (test: ProgramPoint): boolean => readsValue(test, isModel, { skips });
  // Where the model is itself the fault, a far-off condition hardly makes up for it, and is not worth reading.
  const isOnModel = (test: ProgramPoint): boolean =>
    all.includes(fault) ? withSmallBudget(() => readsModel(test)) === true : readsModel(test);
  if (conditions.some(({ test }) => test && isOnModel(test))) return undefined;
  // A request that is read through a call has that call's conditions on its path.
  return isPrecededBy(request.at, isOnModel, request.at.frame.caller ? 0 : CALLER_LEVELS) ? undefined : found;
}

const CALLER_LEVELS = 2;
