import type { Place } from './module.ts';

/** Equal for one node in two trees of a file. Unlike a start alone, it tells a call from its callee. */
export function spanOf({ node, module }: Place): string {
  return `${node.range[0]} ${node.range[1]} ${module.path}`;
}
