// The ways in which a clean-up copies a part: by a spread, by `map`, through entries, or key by key.
import type { TSESTree } from '@typescript-eslint/utils';
import { isSameAccess, keyNameOf } from '../../../syntax/accesses.ts';
import { isEmptyLiteral, resultsOf, spreadPartsOf } from '../../../syntax/alternatives.ts';
import { targetOf } from '../../../syntax/bindings.ts';
import { receiverOf } from '../../../syntax/calls.ts';
import { enumerationOf } from '../../../syntax/enumerations.ts';
import { iterationOf, type Iteration } from '../../../syntax/iterations.ts';
import { jumpsOutOf } from '../../../syntax/jumps.ts';
import type { Module, Node } from '../../../syntax/module.ts';
import { dottedPath, isFunction, nameOf, staticKey, unwrap, withWrappers } from '../../../syntax/nodes.ts';
import { walk } from '../../../syntax/walk.ts';
import { ITEM, type Origin } from '../../values/origin.ts';
import { changedMemberOf } from '../uses.ts';
import type { Parts } from './parts.ts';

/** The part that an expression is a copy of. What the copy gains or lacks is told to the family. */
export function copyOf(node: Node, parts: Parts): Origin | undefined {
  if (isEmptyLiteral(node)) return filledFrom(node, parts);
  if (node.type === 'ObjectExpression') return merged([node], parts);
  if (node.type === 'CallExpression') return resultOfCall(node, parts);
  const [only, other] = node.type === 'ArrayExpression' ? node.elements : [];
  return only?.type === 'SpreadElement' && !other ? parts.of(only.argument) : undefined;
}

/** `{ ...schema, items: clean(schema.items), ...(isClosed && { additionalProperties: false }) }` */
function merged(sources: readonly Node[], parts: Parts): Origin | undefined {
  const pieces = sources.flatMap(spreadPartsOf);
  const [copied, another] = pieces.filter(({ type }) => type !== 'Property');
  const holder = copied && !another && sources.some((one) => isAlwaysIn(copied, one)) ? parts.of(copied) : undefined;
  if (!holder || !copied) return undefined;
  for (const piece of pieces) {
    if (piece.type !== 'Property') continue;
    parts.family.write({
      holder,
      key: piece,
      value: piece.value,
      node: piece,
      isDefault: piece.range[0] < copied.range[0],
    });
  }
  return holder;
}

function isAlwaysIn(piece: Node, source: Node): boolean {
  return piece === unwrap(source) || withWrappers(piece).parent?.parent === unwrap(source);
}

function resultOfCall(call: TSESTree.CallExpression, parts: Parts): Origin | undefined {
  const [first] = call.arguments;
  if (!first) return undefined;
  switch (dottedPath(call.callee)) {
    case 'structuredClone':
      return parts.of(first);
    case 'JSON.parse': {
      const text = unwrap(first);
      const isJson = text.type === 'CallExpression' && dottedPath(text.callee) === 'JSON.stringify';
      const [json, replacer] = isJson ? text.arguments : [];
      return json && !replacer ? parts.of(json) : undefined;
    }
    case 'Object.assign':
      return unwrap(first).type === 'ObjectExpression' ? merged(call.arguments, parts) : parts.of(first);
    case 'Object.fromEntries':
      return fromPairs(unwrap(first), parts);
    default:
  }
  const iteration = iterationOf(call, parts.module);
  if (iteration?.kind === 'fill') return copiedByLoop(unwrap(first), undefined, parts);
  if (iteration && nameOf(call.callee) === 'map') return mapped(iteration, parts);
  const argument = (index: number): Origin | undefined => call.arguments[index] && parts.of(call.arguments[index]);
  return iteration ? undefined : parts.family.returnedBy(call.callee, argument);
}

/** `list.map(clean)` and `list.map((item) => clean(item))` */
function mapped({ list, callback }: Iteration, parts: Parts): Origin | undefined {
  const source = parts.of(list);
  const inline = unwrap(callback);
  if (!isFunction(inline)) {
    const item = source?.part(ITEM);
    return parts.family.returnedBy(inline, (index) => (index === 0 ? item : undefined)) && source;
  }
  const enumeration = enumerationOf(inline, parts.module);
  const item = enumeration && parts.itemOf(enumeration);
  return resultsOf(inline, parts.module).every((result) => parts.of(result) === item) ? source : undefined;
}

/** `Object.entries(schema).filter(…).map(([key, value]) => [key, clean(value)])` */
function fromPairs(pairs: Node, parts: Parts): Origin | undefined {
  const callback = pairs.type === 'CallExpression' ? pairs.arguments[0] : undefined;
  const scope = callback && unwrap(callback);
  const enumeration = scope && enumerationOf(scope, parts.module);
  const holder = enumeration?.key && parts.of(enumeration.source);
  if (!holder || !scope || !isFunction(scope)) return undefined;
  if (receiverOf(pairs, /^filter$/)) return withFilters(holder, [...enumeration.filters, scope], parts);
  if (!receiverOf(pairs, /^map$/)) return undefined;
  for (const result of resultsOf(scope, parts.module)) {
    const [key, value] = result.type === 'ArrayExpression' ? result.elements : [];
    if (!key || !value || parts.enumerationOfKey(key)?.scope !== scope) return undefined;
    parts.family.write({ holder, key, value, node: result });
  }
  return withFilters(holder, enumeration.filters, parts);
}

function withFilters(holder: Origin, filters: readonly Node[], parts: Parts): Origin | undefined {
  for (const filter of filters) {
    const enumeration = enumerationOf(filter, parts.module);
    if (!enumeration) return undefined;
    parts.family.omit({ kind: 'filter', enumeration });
  }
  return holder;
}

/** `const copy = {}; for (const [key, value] of Object.entries(schema)) copy[key] = clean(value);` */
function filledFrom(empty: Node, parts: Parts): Origin | undefined {
  const target = targetOf(empty);
  const statement = withWrappers(empty).parent?.parent;
  const block = statement?.parent;
  if (!target || !statement || (block?.type !== 'BlockStatement' && block?.type !== 'SwitchCase')) return undefined;
  for (const later of block.type === 'SwitchCase' ? block.consequent : block.body) {
    const call = later.type === 'ExpressionStatement' ? later.expression : undefined;
    const scope = (call?.type === 'CallExpression' && nameOf(call.callee) === 'forEach' && call.arguments[0]) || later;
    const holder = later.range[0] > statement.range[0] ? copiedByLoop(scope, target, parts) : undefined;
    if (holder) return holder;
  }
  return undefined;
}

/** Without a `target`, the loop is the callback of a `reduce`, and fills its first parameter. */
function copiedByLoop(scope: Node, target: Node | undefined, parts: Parts): Origin | undefined {
  const { module } = parts;
  const enumeration = enumerationOf(scope, module);
  const copy = target ?? (isFunction(scope) ? scope.params[0] : undefined);
  if (!enumeration?.key || !copy || !('body' in scope) || leavesLoop(scope, module)) return undefined;
  const copying: TSESTree.AssignmentExpression[] = [];
  walk(scope, module, (node) => {
    if (node.type !== 'AssignmentExpression' || node.operator !== '=') return;
    const member = unwrap(node.left);
    if (member.type === 'MemberExpression' && isSameAccess(member.object, copy, module)) copying.push(node);
  });
  const isOfRound = (node: Node): boolean => {
    const name = keyNameOf(changedMemberOf(node));
    return !!name && parts.enumerationOfKey(name)?.scope === scope;
  };
  const holder = copying.some(isOfRound) ? parts.of(enumeration.source) : undefined;
  if (!holder) return undefined;
  for (const node of copying) {
    // `if (key === 'items') copy.items = clean(value)` copies that key too.
    const isCopy = staticKey(changedMemberOf(node)) !== undefined && parts.of(node.right) === parts.itemOf(enumeration);
    parts.filling.add(node);
    if (!isCopy) parts.family.write({ holder, key: changedMemberOf(node), value: node.right, node });
  }
  parts.family.omit({ kind: 'loop', enumeration, copying });
  return withFilters(holder, enumeration.filters, parts);
}

function leavesLoop(scope: Node, module: Module): boolean {
  if (scope.type !== 'ForOfStatement' && scope.type !== 'ForInStatement') return false;
  return [...jumpsOutOf(scope.body, module)].some(
    ({ type }) => type === 'BreakStatement' || type === 'ReturnStatement',
  );
}
