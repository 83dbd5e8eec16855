// What each kind of entity holds.
import type { Entity, Tool, ToolList } from './types.ts';

export function listsIn(entity: Entity): readonly ToolList[] {
  if (entity.kind === 'tool') return [];
  return entity.kind === 'list' ? [entity] : entity.lists;
}

export function toolsIn(entity: Entity): readonly Tool[] {
  if (entity.kind === 'tool') return [entity];
  return entity.kind === 'list' ? entity.tools : entity.lists.flatMap(({ tools }) => tools);
}

/** Every name that one of some tools is known to have. */
export function knownNamesOf(tools: readonly Tool[]): Set<string> {
  return new Set(tools.flatMap(({ name }) => name.all.flatMap(({ string }) => string ?? [])));
}
