import { identityOf, type Part } from '../evaluate/index.ts';
import { resolveReference } from './references.ts';
import { subschemasOf, type SchemaNode } from './tree.ts';

/** The properties that count towards the limits of strict mode, once for each time that they are sent. */
export interface Complexity {
  readonly optional: Part[];
  readonly unions: Part[];
}

/** Far past any limit. Shared subschemas can multiply, so the walk needs an end. */
const MOST_NODES = 5000;

/** A definition counts once, however often it is referred to, which is the least that the API can make of it. */
export function complexityOf(root: Part): Complexity {
  const complexity: Complexity = { optional: [], unions: [] };
  const referred = new Set([identityOf(root.value)]);
  const nodes: SchemaNode[] = [{ part: root }];
  for (const node of nodes) {
    if (nodes.length > MOST_NODES) break;
    const required = requiredNamesOf(node.part);
    for (const property of subschemasOf(node, 'properties')) {
      const { part, key = '' } = property;
      // An unknown value may be `undefined`, and so no property at all.
      if (part.isOpaque) continue;
      if (required && !required.has(key)) complexity.optional.push(part);
      if (part.field('anyOf').only?.isList || part.field('type').only?.items[1]) complexity.unions.push(part);
      nodes.push(property);
    }
    for (const keyword of ['items', 'anyOf']) nodes.push(...subschemasOf(node, keyword));
    const target = resolveReference(root, node.part.field('$ref').only?.string ?? '');
    if (target && target !== 'missing' && !referred.has(identityOf(target.value))) {
      referred.add(identityOf(target.value));
      nodes.push({ part: target });
    }
  }
  return complexity;
}

/** Every name that `required` may list. Undefined if there may be more. */
function requiredNamesOf(schema: Part): Set<string | undefined> | undefined {
  const required = schema.field('required');
  const names = new Set(required.all.flatMap(({ items }) => items.map(({ string }) => string)));
  return required.isKnown && !names.has(undefined) && !schema.has('allOf') ? names : undefined;
}
