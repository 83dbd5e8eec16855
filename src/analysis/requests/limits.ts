import { flagsUnder, itemsUnder } from '../../evaluate/data.ts';
import { holds, type Guard } from '../../evaluate/guard.ts';
import type { Part } from '../../evaluate/part.ts';
import { pathTo } from '../../evaluate/paths.ts';
import { complexityOf, type Complexity } from '../../schema/complexity.ts';
import type { Request, ToolList } from '../../sdks/model.ts';
import type { FileAnalysis } from '../file.ts';
import { strictFlagOf } from '../tools/definitions.ts';
import { strictSchemasOfFormat, strictSchemasOfTool } from './strict.ts';

/** Something that counts towards a limit, under some conditions. */
export interface Counted {
  readonly at: Part;
  readonly when: readonly Guard[];
}

const MOST_PATHS = 64;

export function counted(at: Part): Counted {
  return { at, when: at.when };
}

/** The most of some parts that are certain to be sent together, in their order. */
export function sentTogether(all: readonly Counted[], request: Request): Counted[] {
  const path = pathTo(request.at);
  if (!path) return [];
  const open = all.map((one) => ({ one, guards: one.when.filter((it) => it.kind !== 'intact' && !holds(path, it)) }));
  const isNamed = ({ kind, subject }: Guard): boolean =>
    (kind === 'test' || kind === 'default') && !path.some((it) => it.subject === subject);
  const possible = open.filter(({ guards }) => guards.every(isNamed));
  const paths = possible.map(({ guards }) => guards).filter((guards) => guards.length > 0);
  let most: Counted[] = [];
  for (const taken of [[], ...paths.slice(0, MOST_PATHS)]) {
    const together = possible.filter(({ guards }) => guards.every((it) => holds(taken, it)));
    if (together.length > most.length) most = together.map(({ one }) => one);
  }
  return most;
}

export function strictToolsOf({ tools }: ToolList): Counted[] {
  return tools.flatMap((tool) => (tool.builtin ? [] : (strictFlagOf(tool) ?? []))).map(counted);
}

/** The optional and the union properties of a list's strict tools and of the output format. */
export function strictPropertiesOf(list: ToolList | undefined, request: Request): Record<keyof Complexity, Counted[]> {
  const schemas = [...(list?.tools.flatMap(strictSchemasOfTool) ?? []), ...strictSchemasOfFormat(request)];
  const all = schemas.map(({ schema, flag }) => ({ flag, complexity: complexityOf(schema) }));
  const of = (kind: keyof Complexity): Counted[] =>
    all.flatMap(({ flag, complexity }) => complexity[kind].map((at) => ({ at, when: [...at.when, ...flag.when] })));
  return { optional: of('optional'), unions: of('unions') };
}

export function deferredToolsOf({ tools }: ToolList): Counted[] {
  return tools.flatMap(({ part }) => flagsUnder(part, 'defer_loading')).map(counted);
}

/** The last `defer_loading` of a list in which every tool has it, also one that is mapped from unknown tools. */
export function deferralOfAll({ part, tools, isComplete }: ToolList): Part | undefined {
  const flags = tools.map((tool) => tool.part.field('defer_loading').only);
  const isWhole = !part.isStale && (isComplete || tools.length === part.items.length);
  return isWhole && flags.every((flag) => flag?.is(true)) ? flags.at(-1) : undefined;
}

export function cacheControlsOf(holders: readonly Part[]): Part[] {
  return holders.flatMap((holder) => holder.field('cache_control').present.filter(({ isObject }) => isObject));
}

/** The breakpoints after those of the tools, in the order in which the API reads them. */
export function laterBreakpointsOf(request: Request, { module }: FileAnalysis): Part[] {
  const { body, at, lists } = request;
  // Prompts are often imported or built at length, so they are read only where there is a sign of caching.
  const isCaching =
    [module, at.module, body.value.module].some(({ text }) => text.includes('cache_control')) ||
    lists.some(({ tools }) => tools.some(({ part }) => part.has('cache_control')));
  if (!isCaching) return [];

  const blocks = itemsUnder(body, 'messages').flatMap((message) =>
    mayBeBlocks(message, 'content') ? itemsUnder(message, 'content') : [],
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
