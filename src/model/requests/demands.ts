// What a request asks of its model. The rules hold this against the request's own models and the target models, and
// `no-retired-model` against a replacement.
import type { Model, ModelMatch } from '../../api/models.ts';
import { GLOBALS, isData, pathOf, type Part } from '../../evaluate/index.ts';
import type { Feature, Request } from '../../sdks/requests.ts';
import { nameOf } from '../../syntax/nodes.ts';
import type { FileAnalysis } from '../file.ts';
import { dependsOnProvider } from './conditions.ts';
import { failingModel, isAdjustedForOwn, isKnownToReachClaude, isSentRegardless, type UsedModel } from './models.ts';

export interface Demand<Kind extends string = string> {
  readonly kind: Kind;
  readonly at: Part;
  /** What it is, as the object of "refuses": "`temperature`", "a prefill". */
  readonly setting: string;
  /** What a library may adjust so that it does not come to this. */
  readonly feature?: Feature;
  /** `true` if every model refuses it, known or not. */
  readonly isRefusedBy: true | ((model: Model, match: ModelMatch) => boolean);
  /** Its value is unknown, and may be `undefined`. That is no fault, but it makes a change of model unsafe. */
  readonly isUncertain?: boolean;
}

/** Whether a model refuses a demand as the request's library sends it. */
export function isRefused(
  { at, feature = 'other', isRefusedBy }: Demand,
  match: ModelMatch,
  request: Request,
): boolean {
  return (isRefusedBy === true || isRefusedBy(match.model, match)) && !request.adjusts?.(feature, match.model, at);
}

/** The model that refuses a demand, or `any` if all do. */
export function refusalOf(demand: Demand, request: Request, file: FileAnalysis): UsedModel | 'any' | undefined {
  const { at, feature = 'other', isRefusedBy, isUncertain } = demand;
  if (isUncertain) return undefined;
  const isGeneral =
    isRefusedBy === true &&
    !isAdjustedForOwn(request, feature, at, file) &&
    isKnownToReachClaude(request, at, file) &&
    isSentRegardless(request, at);
  const refusal = isGeneral ? 'any' : refusingModel(demand, request, file);
  return refusal && !dependsOnProvider(at, request.body) ? refusal : undefined;
}

/** The listed model that refuses a demand. */
export function refusingModel(demand: Demand, request: Request, file: FileAnalysis): UsedModel | undefined {
  return failingModel(request, demand.at, (_, match) => isRefused(demand, match, request), file);
}

const DEFINED_RESULT = /^(?:Date|Math|Number|String|parseFloat|parseInt|crypto\.randomUUID)\b.*\)$/;

/** Whether a value is certain to be in the JSON that is sent, be it one that is not known, as `Date.now()` is. */
export function isSent(part: Part): boolean {
  const { value } = part;
  if (value.kind === 'external') return value.source === GLOBALS && DEFINED_RESULT.test(pathOf(value));
  return isData(part) && !part.is(undefined);
}

/** A field's key as the program has it, which in a framework is not the API's. */
export function writtenKeyOf(field: Part, key: string): string {
  const { node } = field.keyPlace;
  const isKey = node.parent?.type === 'Property' ? node.parent.key === node : node.parent?.type === 'MemberExpression';
  const written = isKey ? nameOf(node) : undefined;
  return `\`${written ?? key}\``;
}
