// Libraries that serve many providers: which of a call's models are Claude, and on which paths.

import type { Model } from '../api/model-table.ts';
import { findModel } from '../api/models.ts';
import {
  absent,
  choiceOf,
  contradict,
  guard,
  holds,
  isSameValue,
  objectOf,
  Part,
  pathTo,
  Slot,
  slotOf,
  unknown,
  type Entry,
  type Guard,
  type ProgramPoint,
  type Value,
} from '../evaluate/index.ts';
import { testsProvider } from './provider-tests.ts';
import { requestOf, type Request, type Sender } from './requests.ts';
import { throughGateway, whenSentToClaude } from './reservations.ts';
import type { Fields } from './translate.ts';
import type { Tool } from './types.ts';

/** One candidate for where a call goes. */
export interface Target<Route> {
  /** The way to Claude. Missing for any other model, and for one that is not known. */
  readonly route?: Route | undefined;
  /** For a model that is chosen at run time: the way that it would take to Claude, if the project can choose Claude. */
  readonly assumedRoute?: (() => Route | undefined) | undefined;
  /** Its route leads to an address of the user's own, in OpenAI's format. */
  readonly isGateway?: boolean;
  /** The model's id. Its conditions are those of the candidate. */
  readonly id: Part;
  /** The options that the model was created with. */
  readonly settings?: Part | undefined;
}

/** The candidates that reach Claude by one route. */
export interface Binding<Route> {
  readonly route: Route;
  readonly targets: readonly Target<Route>[];
  /** What holds on all their paths. */
  readonly when: readonly Guard[];
  /** The model is chosen at run time, and may be Claude. */
  readonly isAssumed: boolean;
}

function bindingsOf<Route>(
  candidates: readonly Target<Route>[],
  at: ProgramPoint,
  isAssumed: boolean,
): Binding<Route>[] {
  const routes = new Set(candidates.flatMap(({ route }) => (route === undefined ? [] : [route])));
  const path = routes.size > 0 ? pathTo(at) : undefined;
  if (!path) return [];
  const live = candidates.filter(({ id }) => !contradict(id.when, path));
  const isId = (value: Value): boolean => !isAssumed && live.some(({ id }) => isSameValue(id.value, value));
  return [...routes].flatMap((route) => {
    const targets = live.filter((target) => target.route === route);
    const common = targets[0]?.id.when.filter((one) => targets.every(({ id }) => holds(id.when, one)));
    if (!common) return [];
    const isChosen = targets.length < live.length && targets.some(({ id }) => id.when.some(({ test }) => test));
    if (!isChosen && !isAssumed) return { route, targets, when: common, isAssumed };
    const mayBeOthers = path.some((one) => !holds(common, one) && testsProvider(one, isId));
    return mayBeOthers ? [] : { route, targets, when: [...common, guard('shared')], isAssumed };
  });
}

/** The requests of a call: one for each route that is seen to lead to Claude, or else for each that may. */
export function requestsFor<Route>(
  candidates: readonly Target<Route>[],
  at: ProgramPoint,
  build: (binding: Binding<Route>) => readonly Request[],
): Request[] {
  // A model that may reach Claude is asked for later, as the `model` of its request.
  for (const { id, route, assumedRoute } of candidates) if (!route && !assumedRoute) at.frame.evaluation.want(id.value);
  const possible = candidates.filter(({ id }) => !id.isStale);
  if (possible.some(({ route }) => route !== undefined)) {
    return bindingsOf(possible, at, false).flatMap((binding) =>
      binding.targets.some(({ isGateway }) => isGateway) ? build(binding).map(throughGateway) : build(binding),
    );
  }
  const assumed = possible.map((target) => ({ ...target, route: target.assumedRoute?.() }));
  return bindingsOf(assumed, at, true).flatMap(build).map(whenSentToClaude);
}

/** The listed model of each of a binding's ids. */
export function modelsOf({ targets }: Binding<unknown>): (Model | undefined)[] {
  return targets.map(({ id }) => (id.string === undefined ? undefined : findModel(id.string)?.model));
}

/** Places a body on a binding's paths. */
export function boundBody(body: Value, { when }: Binding<unknown>, at: ProgramPoint): Part[] {
  return Part.of(body, undefined, { slot: new Slot(at, body), when }, at);
}

/** The request that a library sends. A field that is `undefined` is not sent, and one that is not among `fields` is unknown. */
export function requestsWith(
  binding: Binding<unknown>,
  at: ProgramPoint,
  fields: Fields,
  sender: Required<Sender>,
): Request[] {
  const all = Object.entries<Fields[string]>({ model: modelOf(binding, at), ...fields });
  const entries = all.map(([key, field]) => [key, field ?? absent(at)] as const);
  const value = objectOf(at, entries, { open: unknown(at, 'the library writes it') });
  const bodies = boundBody(value, binding, at);
  if (!binding.isAssumed) return bodies.map((body) => requestOf(body, at, sender));
  // Such a program mostly has tools on some paths only, for reasons that have nothing to do with the provider.
  const when = binding.when.filter(({ kind }) => kind !== 'shared');
  const readTool = (item: Part): Tool | undefined => {
    const shared = sharedItemOf(item, when, at);
    return shared && sender.readTool(shared);
  };
  const [plain] = boundBody(value, { ...binding, when }, at);
  return bodies.map((body) => ({ ...requestOf(plain ?? body, at, { ...sender, readTool }), body }));
}

/** An item of a list that goes to any provider. It is marked `shared`, since a condition inside it may be for another provider. */
function sharedItemOf(item: Part, known: readonly Guard[], at: ProgramPoint): Part | undefined {
  const { holder, link, value, when } = item;
  if (!holder || when.some((one) => one.kind === 'test' && !holds(known, one) && testsProvider(one))) return undefined;
  const [list] = Part.of(
    holder.value,
    undefined,
    { slot: holder.link?.slot ?? slotOf(holder.value), when: [...when, guard('shared')] },
    at,
  );
  return Part.of(value, list, link)[0];
}

/** The ids of a binding's models, placed where the first one enters the file of the call. */
export function modelOf({ targets }: Binding<unknown>, at: ProgramPoint): Entry {
  const ids = targets.map(({ id }) => id);
  let entering = ids[0];
  while (entering && entering.link?.slot.module !== at.module) entering = entering.holder;
  const place = entering?.link?.slot ?? at;
  return { key: place, slot: new Slot(place, choiceOf(place, ids)) };
}
