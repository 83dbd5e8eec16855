import type { Part } from '../evaluate/part.ts';
import { TYPING_KEYWORDS } from './keywords.ts';
import { hidesKeywords, isInBranch, peersOf, type SchemaNode } from './tree.ts';

function hasNoType(schema: Part): boolean {
  return schema.isClosed && TYPING_KEYWORDS.every((keyword) => schema.field(keyword).isAbsent);
}

/** Whether a property, or a nested object or list, says nothing of its type, and does not just narrow one that does. */
export function isUntyped(node: SchemaNode): boolean {
  const { part, keyword } = node;
  const describesValue = keyword === 'properties' || part.has('properties') || part.has('items');
  if (!keyword || !describesValue || !hasNoType(part)) return false;
  if (!isInBranch(node)) return true;
  for (let step: SchemaNode | undefined = node; step; step = step.parent) {
    if (step.keyword === 'if' || step.keyword === 'not') return false;
  }
  // The combinator that holds a branch is no type for it.
  const states = (peer: Part): boolean => hidesKeywords(peer) || ['type', 'enum', 'const'].some((key) => peer.has(key));
  return !peersOf(node).some((peer) => states(peer.part));
}

/** The type that a schema's keywords leave no doubt about. */
export function impliedTypeOf(schema: Part): 'object' | 'array' | undefined {
  const isObject = schema.field('properties').only?.isObject === true;
  const isArray = schema.field('items').only?.isObject === true;
  // `nullable` hints at a second type, which adding just one would rule out.
  if (isObject === isArray || schema.has('nullable')) return undefined;
  return isObject ? 'object' : 'array';
}
