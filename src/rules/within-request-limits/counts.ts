import { flagsUnder, holds, pathTo, type Guard, type Part } from '../../evaluate/index.ts';
import { strictSchemasOfFormat, strictSchemasOfTool } from '../../model/requests/strict.ts';
import { strictFlagOf } from '../../model/tools/definitions.ts';
import { complexityOf, type Complexity } from '../../schema/complexity.ts';
import type { Request } from '../../sdks/requests.ts';
import type { ToolList } from '../../sdks/types.ts';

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
