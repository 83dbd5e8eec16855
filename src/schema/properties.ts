import { hidesKeywords, peersOf, type SchemaNode } from './tree.ts';

/** The properties that a node's `required` can mean, those of its branches included. Nothing if there may be more. */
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
  return declared;
}
