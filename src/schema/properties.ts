import { hasKind, itemsUnder, type Part } from '../evaluate/index.ts';
import { hidesKeywords, peersOf, type SchemaNode } from './tree.ts';

export interface UndeclaredName {
  readonly at: Part;
  readonly name: string;
  /** The properties that are not required yet, of which one may be meant. */
  readonly optional: readonly string[];
}

/** The names in a node's `required` that are certainly no property. */
export function undeclaredNamesOf(node: SchemaNode): UndeclaredName[] {
  if (!node.part.has('required')) return [];
  const required = itemsUnder(node.part, 'required');
  const own = node.part.field('properties').present;
  const doubtful = required.flatMap((at) => {
    const { string: name } = at;
    // A filter may well be what keeps an undeclared name out.
    const isSure = !at.isStale && !hasKind(at.when, 'maybe');
    return name !== undefined && isSure && !own.some((properties) => properties.has(name)) ? [{ at, name }] : [];
  });
  const declared = doubtful.length > 0 ? declaredPropertiesOf(node) : undefined;
  if (!declared) return [];
  const names = new Set(required.map(({ string }) => string));
  const optional = [...declared].filter((key) => !names.has(key));
  return doubtful.filter(({ name }) => !declared.has(name)).map((one) => ({ ...one, optional }));
}

/** The properties that a node's `required` can mean, those of its branches included. Undefined if there may be more. */
export function declaredPropertiesOf(node: SchemaNode): Set<string> | undefined {
  const declared = new Set<string>();
  for (const { part } of peersOf(node)) {
    const isMap =
      part.has('patternProperties') || part.field('additionalProperties').present.some((one) => !one.is(false));
    if (hidesKeywords(part) || isMap) return undefined;
    for (const properties of part.field('properties').all) {
      if (!properties.isClosed && !properties.is(undefined)) return undefined;
      for (const key of properties.keys) declared.add(key);
    }
  }
  // A definition that only lists names is there to narrow whatever refers to it.
  return declared.size === 0 && (node.keyword === '$defs' || node.keyword === 'definitions') ? undefined : declared;
}
