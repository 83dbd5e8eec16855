// Whether a value serves one tool alone. An edit for one purpose must not change what another relies on.
import type { Node } from '../../syntax/module.ts';
import { appendTo, getOrCreate } from '../../util/maps.ts';
import { reachFrom, STEP, type Holding } from './holding.ts';

/** The one place that a value has in one tool, or in one request. Undefined if it serves anything else too. */
export function onlyHomeOf(start: Holding): Holding | undefined {
  const before = reachFrom([start], ({ definition }) => definition !== undefined);
  const [home, ...others] = before.filter((one) => one.definition !== undefined || isSent(one));
  if (!home || others.length > 0) return undefined;
  const route = routeTo(home, before);
  const isShared = before.some((one) => !route.has(one) && isPutAside(one)) || hasTwins([...route]) || lendsPiece(home);
  return isShared ? undefined : home;
}

function isSent({ uses }: Holding): boolean {
  return uses.some(({ kind }) => kind === 'sent');
}

/** Those of some holdings that lead to one. */
function routeTo(home: Holding, all: readonly Holding[]): Set<Holding> {
  const sources = new Map<Holding, Holding[]>();
  for (const one of all) for (const next of one === home ? [] : one.next) appendTo(sources, next, one);
  const route = new Set([home]);
  for (const one of route) for (const source of sources.get(one) ?? []) route.add(source);
  return route;
}

/** `const gemini = { parameters: schema }` and `export const form = schema`, unlike `module.exports = { schema }`. */
function isPutAside({ node, role, next }: Holding): boolean {
  if (node.type === 'ObjectExpression') {
    return !/^(?:AssignmentExpression|ExportDefaultDeclaration)$/.test(node.parent.type);
  }
  return role === 'target' && next.some((one) => one.role === 'exports');
}

/** Two objects that have it under the same keys, as two definitions do that meet only in a converter. */
function hasTwins(route: readonly Holding[]): boolean {
  const owners = new Map<string, Node>();
  return route.some(({ node, path }) => {
    const isLiteral = node.type === 'ObjectExpression' && !node.properties.some(({ type }) => type === 'SpreadElement');
    return isLiteral && getOrCreate(owners, path.join(), () => node) !== node;
  });
}

/** `properties: other.input_schema.properties` takes a piece out of the schema, and sends it in another. */
function lendsPiece(home: Holding): boolean {
  const depth = home.path.filter((step) => step !== STEP.wrapped).length - 1;
  return reachFrom(reachFrom([home]).filter(({ path }) => path.length < depth)).some(isSent);
}
