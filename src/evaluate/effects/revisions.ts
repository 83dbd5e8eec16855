// A write that puts a copy of a part in that part's place, with a few keys changed:
// `tools[tools.length - 1] = { ...tools[tools.length - 1], cache_control }`. Whichever part it is, it keeps the rest.
import { isSameAccess } from '../../syntax/accesses.ts';
import { spreadPartsOf } from '../../syntax/alternatives.ts';
import { bindingOf, initialiserOf } from '../../syntax/bindings.ts';
import { enumerationBinding } from '../../syntax/enumerations.ts';
import type { Place } from '../../syntax/module.ts';
import { staticKey, unwrap } from '../../syntax/nodes.ts';
import { getOrCreate } from '../../util/maps.ts';
import { mapChoice } from '../values/choice.ts';
import { guard } from '../values/guard.ts';
import { blurred } from '../values/objects.ts';
import { rewritten, withSlots, type Rewrite } from '../values/rewrites.ts';
import { Slot, unknown, type Container, type History, type SingleValue, type Value } from '../values/value.ts';

/** The keys that such a write changes. Undefined for any other write. */
export function revisedKeysOf({ node, module }: Place): string[] | undefined {
  if (node.type !== 'AssignmentExpression' || node.operator !== '=') return undefined;
  const target = unwrap(node.left);
  const [copied, ...others] = unwrap(node.right).type === 'ObjectExpression' ? spreadPartsOf(node.right) : [];
  if (target.type !== 'MemberExpression' || staticKey(target) !== undefined || !copied) return undefined;
  const enumeration = enumerationBinding(copied, module);
  const isOfRound =
    enumeration?.key !== undefined &&
    enumeration.value === bindingOf(copied, module) &&
    enumeration.key === bindingOf(target.property, module) &&
    isSameAccess(enumeration.source, target.object, module);
  const declared =
    bindingOf(copied, module)?.parent?.type === 'VariableDeclarator' ? initialiserOf(copied, module) : undefined;
  if (!isOfRound && !isSameAccess(declared ?? copied, target, module)) return undefined;
  const keys = others.map((one) => (one.type === 'Property' ? staticKey(one) : undefined));
  return keys.every((key) => key !== undefined) ? keys : undefined;
}

/** An object or list after a write that may have revised any of its parts. Any other write leaves it as it is. */
export function withRevisedParts(state: Container, place: Place): Container {
  const keys = revisedKeysOf(place);
  if (!keys) return state;
  const rewrite: Rewrite = { place, added: keys, mayChange: (key) => keys.includes(key), mayReplace: undefined };
  const revised = (object: Container): Container => {
    const { history } = object;
    const states = new Map<Container, Container>();
    const after = (one: Container): Container =>
      getOrCreate(states, one, () => ({ ...rewritten(one, rewrite), history: own }));
    const own: History | undefined = history && { writes: history.writes, at: (point) => after(history.at(point)) };
    return after(object);
  };
  const revise = (part: SingleValue): Value =>
    part.kind === 'object' ? revised(part) : blurred(part, unknown(place), guard('stale'));
  return withSlots(state, (slot) => new Slot(slot, () => mapChoice(slot.value, revise)));
}
