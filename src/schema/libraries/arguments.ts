// Reads what a library's calls are given.
import {
  absent,
  ALWAYS,
  gap,
  guard,
  invoke,
  isUndefined,
  mapChoice,
  numberOf,
  objectOf,
  stateAt,
  unknownFrom,
  type ExternalValue,
  type Item,
  type ObjectValue,
  type Primitive,
  type Slot,
  type Value,
} from '../../evaluate/index.ts';

/** An argument as it is at the time of the call. */
export function argumentOf(call: ExternalValue, slot: Slot | undefined): Value {
  return slot ? mapChoice(slot.value, (single) => stateAt(single, call)) : absent(call);
}

/** The items of what ought to be a list. */
export function itemsOf(value: Value): readonly Item[] {
  return value.kind === 'array' ? value.items : [gap(unknownFrom(value, value))];
}

/** The values of a list, if all are certain. */
export function primitivesOf(items: readonly Item[]): Primitive[] | undefined {
  const values: Primitive[] = [];
  for (const { slot, when } of items) {
    const { value } = slot;
    if (when.length > 0 || value.kind !== 'primitive') return undefined;
    values.push(value.value);
  }
  return values;
}

/** The argument of `z.object()` or the like. An unknown one is a shape with unknown keys. */
export function shapeOf(value: Value): ObjectValue {
  if (value.kind === 'object') return value;
  return objectOf(value, [], isUndefined(value) ? {} : { open: unknownFrom(value, value) });
}

/** The values of a TypeScript `enum` or a plain object, without the reverse keys of numeric members. */
export function enumItemsOf({ entries, open }: ObjectValue): Item[] {
  const numbers = new Set(Array.from(entries.values(), ({ slot }) => numberOf(slot.value)));
  const items = [...entries]
    .filter(([name]) => !numbers.has(Number(name)))
    .map(([, { slot, optional }]) => ({ slot, when: optional ? [guard('maybe')] : ALWAYS }));
  // The only unknown keys of a declared enum are those reverse ones.
  return open && open.node.type !== 'TSEnumDeclaration' ? [...items, gap(open)] : items;
}

/** A default, which is either the value or a function that the library calls with no arguments. */
export function defaultOf(given: Value, call: ExternalValue): Value {
  return mapChoice(given, (one) => (one.kind === 'function' ? invoke(one, call, []) : one));
}

/** The name of the export that a step calls: `object` for `v.object()`. */
export function exportCalledBy({ args, parent }: ExternalValue): string | undefined {
  return args && parent?.parent && !parent.parent.parent ? parent.key : undefined;
}

/** The major version of a package, for the file that imports a chain. */
export function majorVersionAt(step: ExternalValue, name: string): number | undefined {
  let imported = step;
  while (imported.parent) imported = imported.parent;
  const { frame, module } = imported;
  return frame.once(name, module, () => frame.evaluation.project.majorVersion(name, module));
}
