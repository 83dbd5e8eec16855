// A request's cache breakpoints.
import { CACHE_TTLS, CACHE_TYPES } from '../../api/limits.ts';
import type { Vocabulary } from '../../api/tools.ts';
import { isData, itemsUnder, withSmallBudget, type Part } from '../../evaluate/index.ts';
import { mayCache } from '../../heuristics/source-text.ts';
import type { FileAnalysis } from '../../model/file.ts';
import type { Request } from '../../sdks/requests.ts';
import type { Counted } from './counts.ts';

export function cacheControlsOf(holders: readonly Part[]): Part[] {
  return holders.flatMap((holder) => holder.field('cache_control').present.filter(({ isObject }) => isObject));
}

/** The values of a `cache_control` that the API does not have. A `ttl` may be null. */
export function wrongValuesOf(control: Part): { types: Part[]; ttls: Part[] } {
  const outside = (key: string, { allowed }: Vocabulary): Part[] =>
    control
      .field(key)
      .present.filter((one) => isData(one) && one.value.kind !== 'text' && !allowed.includes(one.string ?? ''));
  return { types: outside('type', CACHE_TYPES), ttls: outside('ttl', CACHE_TTLS).filter((ttl) => !ttl.is(null)) };
}

/** The breakpoints after those of the tools, in the order in which the API reads them. */
export function laterBreakpointsOf(request: Request, { module }: FileAnalysis): Part[] {
  const { body, at, lists } = request;
  // Prompts are often imported or built at length, so they are read only where there is a sign of caching.
  const isCaching =
    [module, at.module, body.value.module].some(mayCache) ||
    lists.some(({ tools }) => tools.some(({ part }) => part.has('cache_control')));
  if (!isCaching || !request.library.sendsAsWritten) return [];

  // A history that other files build is mostly run-time data, and a count that misses it is only too low.
  const messages = withSmallBudget(() => itemsUnder(body, 'messages')) ?? [];
  const blocks = messages.flatMap((message) =>
    mayBeBlocks(message, 'content') ? (withSmallBudget(() => itemsUnder(message, 'content')) ?? []) : [],
  );
  // The request's own breakpoint goes on the last block, and takes no slot if that has one.
  const automatic = blocks.at(-1)?.has('cache_control') ? [] : [body];
  return cacheControlsOf([...(mayBeBlocks(body, 'system') ? itemsUnder(body, 'system') : []), ...blocks, ...automatic]);
}

/** A template is a string whatever it holds, and what it holds is often costly to read. */
function mayBeBlocks({ value }: Part, key: string): boolean {
  return value.kind === 'object' && value.entries.get(key)?.slot.node.type !== 'TemplateLiteral';
}

/** The `ttl` of the first one-hour breakpoint that follows a five-minute one, and that one. */
export function misorderedTtlOf(breakpoints: readonly Counted[]): { at: Part; earlier: Part } | undefined {
  let earlier: Part | undefined;
  for (const { at: control } of breakpoints) {
    const ttl = control.field('ttl');
    if (earlier && ttl.only?.is('1h')) return { at: ttl.only, earlier };
    if (ttl.isAbsent || ttl.only?.is('5m')) earlier ??= control;
  }
  return undefined;
}
