// Libraries that serve many providers: which of a call's models are Claude, and on which paths.
import type { TSESTree } from '@typescript-eslint/utils';
import { isClaudeModelId } from '../api/models.ts';
import {
  choiceOf,
  contradict,
  guard,
  holds,
  objectOf,
  Part,
  pathTo,
  piecesOf,
  primitive,
  Slot,
  unknown,
  type Entry,
  type Guard,
  type ProgramPoint,
  type Value,
} from '../evaluate/index.ts';
import { textOf, type Module, type Node } from '../syntax/module.ts';
import { staticKey, unwrap } from '../syntax/nodes.ts';
import { getOrCreate } from '../util/maps.ts';
import type { Fields } from './translate.ts';

/** One candidate for where a call goes. */
export interface Target<Route> {
  /** The way to Claude. Missing for any other model, and for one that is not known. */
  readonly route?: Route | undefined;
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
}

const PROVIDER_TEST = /provider|vendor|open_?ai|gpt|gemini|google|anthropic|claude|model.*(?:==|!=|\()/i;

export function bindingsOf<Route>(candidates: readonly Target<Route>[], at: ProgramPoint): Binding<Route>[] {
  const possible = candidates.filter(({ id }) => !id.isStale);
  for (const { id } of candidates) at.frame.evaluation.want(id.value);
  const routes = new Set(possible.flatMap(({ route }) => (route === undefined ? [] : [route])));
  const path = routes.size > 0 ? pathTo(at) : undefined;
  if (!path) return [];
  const live = possible.filter(({ id }) => !contradict(id.when, path));
  return [...routes].flatMap((route) => {
    const targets = live.filter((target) => target.route === route);
    const common = targets[0]?.id.when.filter((one) => targets.every(({ id }) => holds(id.when, one)));
    if (!common) return [];
    const isShared = targets.length < live.length && targets.some(({ id }) => id.when.some(({ test }) => test));
    if (!isShared) return { route, targets, when: common };
    const mayBeOthers = path.some((one) => one.test && !holds(common, one) && PROVIDER_TEST.test(textOf(one.test)));
    return mayBeOthers ? [] : { route, targets, when: [...common, guard('shared')] };
  });
}

/** Places a body on a binding's paths. */
export function boundBody(body: Value, { when }: Binding<unknown>, at: ProgramPoint): Part[] {
  return Part.of(body, undefined, { slot: new Slot(at, body), when }, at);
}

/** The body that a library sends. It writes the messages and the beta headers itself. */
export function bodyOf(binding: Binding<unknown>, at: ProgramPoint, fields: Fields): Part[] {
  const all = { model: modelOf(binding, at), messages: unknown(at), betas: unknown(at), ...fields };
  return boundBody(objectOf(at, Object.entries(all)), binding, at);
}

/** The ids of a binding's models, placed where the first one enters the file of the call. */
export function modelOf({ targets }: Binding<unknown>, at: ProgramPoint): Entry {
  const ids = targets.map(({ id }) => id);
  let entering = ids[0];
  while (entering && entering.link?.slot.module !== at.module) entering = entering.holder;
  const place = entering?.link?.slot ?? at;
  return { key: place, slot: new Slot(place, choiceOf(place, ids)) };
}

/** Whether an id names Claude. For a provider that serves nothing else, an unknown id does too. */
export function namesClaude({ value, string, isOpaque }: Part, servesOnlyClaude = false): boolean {
  if (string !== undefined) return isClaudeModelId(string) || (servesOnlyClaude && string.startsWith('claude'));
  if (value.kind !== 'text') return isOpaque && servesOnlyClaude;
  return servesOnlyClaude || value.pieces.some((piece) => /claude-|anthropic[./]/.test(piece));
}

/** Splits `provider:id`. */
export function splitProvider(name: Part): { provider: string; id: Part } | undefined {
  const { value, string } = name;
  const provider = /^([\w-]+):/.exec(piecesOf(name)[0] ?? '')?.[1];
  if (provider === undefined) return undefined;
  const start = provider.length + 1;
  const rest: Value =
    value.kind === 'text'
      ? { ...value, pieces: value.pieces.map((piece, index) => (index === 0 ? piece.slice(start) : piece)) }
      : primitive(value, string?.slice(start));
  return { provider, id: Part.of(rest, name)[0] ?? name };
}

/** Whether a string, or a known stretch of one, matches. */
export function mentions(text: Part, pattern: RegExp): boolean {
  return pattern.test(piecesOf(text).join(' '));
}

const claudeByModule = new WeakMap<Module, boolean>();

/** Whether an argument is worth evaluating: it may have one of these keys, or its file names a Claude model. */
export function mayConcernClaude(argument: Node | undefined, keys: readonly string[], module: Module): boolean {
  const options = argument && unwrap(argument);
  if (options?.type !== 'ObjectExpression') return options !== undefined;
  const mayBeKey = (property: TSESTree.ObjectLiteralElement): boolean =>
    property.type === 'SpreadElement' || keys.includes(staticKey(property) ?? '');
  if (options.properties.some(mayBeKey)) return true;
  return getOrCreate(claudeByModule, module, () => module.text.includes('claude-'));
}
