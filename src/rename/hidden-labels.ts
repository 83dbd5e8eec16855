// Tests of a call's name against strings that no search can find, because they are computed or come from outside.
import { labelsOf, type NameTest } from '../calls/dispatch/name-tests.ts';
import { candidatesOf, isOpaque, stateAt, valueOf, type Source, type Value } from '../evaluate/index.ts';
import { isNamedForHandlers, isNamedForTools } from '../heuristics/holder-names.ts';
import { bindingOf } from '../syntax/bindings.ts';
import type { Node } from '../syntax/module.ts';
import { isFunction, literalText, nameOf, unwrap } from '../syntax/nodes.ts';

export function hasHiddenLabels(test: NameTest, source: Source): boolean {
  const valuesOf = (node: Node): Value[] => {
    const value = valueOf(node, source);
    return value ? candidatesOf(value).map((one) => stateAt(one.value, undefined)) : [];
  };
  if (test.table) {
    // A loop for any tools gets its handlers from the project's other files.
    const holder = nameOf(test.table);
    const isSupplied = isParameter(test.table, source) || isNamedForHandlers(holder) || isNamedForTools(holder);
    return valuesOf(test.table).some((table) => (table.kind === 'unknown' ? !isSupplied : hidesEntries(table)));
  }
  return labelsOf(test, source.module)
    .filter((label) => literalText(label) === undefined && nameOf(label) !== 'name' && !isParameter(label, source))
    .some((label) => valuesOf(label).some((value) => isOpaque(value) || isBuilt(value.node)));
}

/** What a parameter receives is spelt by its callers, where the search finds it. */
function isParameter(node: Node, { module }: Source): boolean {
  const owner = bindingOf(node, module)?.parent;
  return owner !== undefined && isFunction(owner);
}

function hidesEntries(table: Value): boolean {
  if (table.kind === 'array') return table.items.some(({ slot }) => isBuilt(slot.value.node));
  if (table.kind === 'object') return [...table.entries.values()].some(({ key }) => isBuilt(key.node));
  return table.kind === 'external';
}

function isBuilt(expression: Node): boolean {
  const node = unwrap(expression);
  return node.type === 'BinaryExpression' || (node.type === 'TemplateLiteral' && node.expressions.length > 0);
}
