import { findModel, isClaudeModelId, isOtherVendorId, type Model, type ModelMatch } from '../../api/models.ts';
import {
  conjoin,
  contradict,
  isPossible,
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
import { hostsOf, type Feature, type Request } from '../../sdks/requests.ts';
import { isCall } from '../../syntax/calls.ts';
import type { Node, Place } from '../../syntax/module.ts';
import { nameOf, withWrappers } from '../../syntax/nodes.ts';
import type { FileAnalysis } from '../file.ts';
import { sitesOf } from '../sites.ts';
import { decidingTestsOf, isPrecededBy, settledTestsOf } from './preconditions.ts';

export interface UsedModel extends ModelMatch {
  /** As the user wrote it. */
  readonly id: string;
  /** Missing for one of the `targetModels`. */
  readonly part?: Part;
}

/** The candidates of the model that can go with a part of a request. */
function modelsBeside({ body }: Request, { when }: Part): Part[] {
  return body
    .field('model')
    .all.filter((part) => !contradict(part.when, when) && !(part.isStale && part.is(undefined)));
}

/** The request's own id that a part fails on. An id counts when it is certain, is the literal default, or all candidates fail. */
export function failingId(request: Request, fault: Part, fails: (id: string) => boolean): Part | undefined {
  const candidates = modelsBeside(request, fault);
  const known = candidates.filter((part) => !part.isOpaque);
  const isDefault = ({ when }: Part): boolean =>
    when.some(({ kind, branch }) => branch && (kind === 'default' || kind === 'intact'));
  const counts = known.length === candidates.length || known.some(isDefault);
  const allFail = counts && known.every(({ string }) => string !== undefined && fails(string));
  return allFail ? known.find(({ isStale }) => !isStale) : undefined;
}

/** The model on which a part of a request fails: its own, or one of the `targetModels`. */
export function failingModel(
  request: Request,
  fault: Part,
  fails: (model: Model, match: ModelMatch) => boolean,
  file: FileAnalysis,
): UsedModel | undefined {
  const { models, targetModels } = file.settings;
  const failing = (id: string): UsedModel | undefined => {
    const match = findModel(id, models);
    return match && fails(match.model, match) ? { ...match, id } : undefined;
  };
  const part = failingId(request, fault, (id) => failing(id) !== undefined);
  const found = part?.string === undefined ? targetModels.map(failing).find(Boolean) : failing(part.string);
  if (!found || !isSentRegardless(request, fault, !part)) return undefined;
  return part ? { ...found, part } : found;
}

/**
 * Whether a part of a request is sent whatever the model is. A condition on the way that reads the model may well keep
 * the two apart.
 */
export function isSentRegardless(request: Request, fault: Part, isForTarget = false): boolean {
  const path = pathTo(request.at);
  if (!path || contradict(path, fault.when)) return false;
  const all = request.body.field('model').all;
  const isModelItself = all.includes(fault);
  const choosesModel = (one: Guard): boolean =>
    (one.kind === 'test' || one.kind === 'default') &&
    all.some(({ when }) => when.some(({ subject }) => subject === one.subject));
  // `model.startsWith('claude')` is known to hold for a default.
  const isSettled = (one: Guard): boolean =>
    isModelItself && typeof one.branch === 'boolean' && !isPossible([...fault.when, { ...one, branch: !one.branch }]);
  const conditions = conjoin(path, fault.when).filter((one) => !choosesModel(one) && !isSettled(one));

  // Any other id may be one that the model is derived from, unless that is written in the call.
  const mayBeDerived = !all.every(isWrittenInCall);
  const isModel = ({ node }: Place, value: Value): boolean =>
    !isOnlyPresence(node) &&
    (all.some((one) => !one.is(undefined) && isSameValue(one.value, value)) ||
      (mayBeDerived && isClaudeModelId(stringOf(value) ?? '')));
  // A test of an earlier reply is none of the model, though the request for that reply names one.
  const skips = ({ node, module }: Place): boolean =>
    isCall(node) && sitesOf(module).some((site) => site.node === node);
  const readsModel = (test: ProgramPoint): boolean => readsValue(test, isModel, { skips });
  // Where the model is itself the fault, a far-off condition hardly makes up for it, and is not worth reading.
  const isOnModel = (test: ProgramPoint): boolean =>
    isModelItself ? withSmallBudget(() => readsModel(test)) === true : readsModel(test);
  // A test of a constant id is settled for today's model, and leaves no condition, but may go the other way for a target.
  const tests = [
    ...conditions.flatMap(({ test }) => (test ? decidingTestsOf(test) : [])),
    ...(isForTarget ? settledTestsOf(fault, request.at) : []),
  ];
  // A request that is read through a call has that call's conditions on its path.
  return !tests.some(isOnModel) && !isPrecededBy(request.at, isOnModel, request.at.frame.caller ? 0 : CALLER_LEVELS);
}

const CALLER_LEVELS = 2;

function isWrittenInCall({ value: { node } }: Part): boolean {
  const { parent } = withWrappers(node);
  return node.type === 'Literal' && parent?.type === 'Property' && isCall(withWrappers(parent.parent).parent);
}

/** `if (!model)` and `typeof model === 'string'` tell no two models apart. */
function isOnlyPresence(reader: Node): boolean {
  const { parent } = withWrappers(reader);
  if (parent?.type !== 'BinaryExpression') {
    return /^(?:(?:Unary|Logical|Conditional)Expression|IfStatement)$/.test(parent?.type ?? '');
  }
  const isEmpty = (side: Node): boolean => (side.type === 'Literal' ? !side.value : nameOf(side) === 'undefined');
  return isEmpty(parent.left) || isEmpty(parent.right);
}

/** Whether a request's library may drop or change a part for one of the request's own models. */
export function isAdjustedForOwn(request: Request, feature: Feature, part: Part, { settings }: FileAnalysis): boolean {
  const { adjusts } = request;
  const ids = modelsBeside(request, part).flatMap(({ string }) => string ?? []);
  const models = ids.length > 0 ? ids.map((id) => findModel(id, settings.models)?.model) : [undefined];
  return adjusts !== undefined && models.some((model) => adjusts(feature, model, part));
}

/** At an address of the user's own, a model that is not known may be another vendor's, with an API that takes more. */
export function isKnownToReachClaude(request: Request, part: Part, { settings }: FileAnalysis): boolean {
  const isClaude = ({ string = '' }: Part): boolean =>
    isClaudeModelId(string) || Object.hasOwn(settings.models, string);
  const models = modelsBeside(request, part);
  if (models.some(isClaude)) return true;
  const isOther = models.length > 0 && models.every(({ string = '' }) => isOtherVendorId(string));
  return !isOther && (settings.targetModels.length > 0 || !hostsOf(request).includes('proxy'));
}
