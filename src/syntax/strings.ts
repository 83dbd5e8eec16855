import { getOrCreate } from '../util/maps.ts';
import type { Module, Node } from './module.ts';
import { collectAt, offsetsOf } from './walk.ts';

const found = new WeakMap<Module, Map<RegExp, readonly Node[]>>();

/** The text of a string literal, or of one stretch of a template. */
export function writtenText(node: Node): string | undefined {
  if (node.type === 'TemplateElement') return node.value.raw;
  return node.type === 'Literal' && typeof node.value === 'string' ? node.value : undefined;
}

/** The strings of a file in which a pattern without flags or anchors is found. A comment or a name is none. */
export function stringsWith(pattern: RegExp, module: Module): readonly Node[] {
  const byPattern = getOrCreate(found, module, () => new Map());
  return getOrCreate(byPattern, pattern, () => {
    const offsets = offsetsOf(new RegExp(pattern, 'g'), module);
    return collectAt(module.ast, module, offsets, (node) => pattern.test(writtenText(node) ?? '') && node);
  });
}
