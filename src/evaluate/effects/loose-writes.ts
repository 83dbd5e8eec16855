// A write that may be to any of several objects is read once for all of them, with an unknown target. For one of them,
// it is read again with that object as its target: `for (const tool of tools) tool.name = prefix + tool.name`.
import { isSameAccess, keyNameOf } from '../../syntax/accesses.ts';
import { bindingOf } from '../../syntax/bindings.ts';
import { enumerationBinding } from '../../syntax/enumerations.ts';
import { variableOf, type Node, type Place } from '../../syntax/module.ts';
import { contains, staticKey, unwrap, withWrappers } from '../../syntax/nodes.ts';
import { walk } from '../../syntax/walk.ts';
import { getOrCreate } from '../../util/maps.ts';
import { Frame, type ProgramPoint } from '../frame.ts';
import { keyOf } from '../interpret/members.ts';
import { LIMITS } from '../limits.ts';
import { candidatesOf } from '../values/choice.ts';
import type { ObjectValue } from '../values/value.ts';
import { valueOf } from './flow-calls.ts';
import { changedMemberOf, type Source, type Use } from './uses.ts';

const mentionsByWrite = new WeakMap<Node, readonly Node[]>();

/** The other places in a write's function or loop that name its target. */
function mentionsOfTarget({ node, module, frame }: ProgramPoint): readonly Node[] {
  return getOrCreate(mentionsByWrite, node, () => {
    const member = changedMemberOf(node);
    if (member.type !== 'MemberExpression') return [];
    const target = unwrap(member.object);
    let root = target;
    while (root.type === 'MemberExpression') root = unwrap(root.object);
    const references = root.type === 'Identifier' ? (variableOf(module, root)?.references ?? []) : [];
    if (references.filter((one) => one.isWrite()).length > 1) return [];
    const scope = scopeAround(node, frame);
    return references.flatMap(({ identifier }) => {
      let mention: Node | undefined = contains(scope, identifier) ? identifier : undefined;
      while (mention && !isSameAccess(mention, target, module)) {
        const outer: Node | undefined = withWrappers(mention).parent;
        mention = outer?.type === 'MemberExpression' ? outer : undefined;
      }
      return mention && mention !== target ? mention : [];
    });
  });
}

/** A module runs once, so of its top level only the one statement is read again. */
function scopeAround(node: Node, { scope }: Frame): Node {
  if (scope.type !== 'Program') return scope;
  let statement = node;
  while (statement.parent && statement.parent !== scope) statement = statement.parent;
  return statement;
}

/** The write in a frame in which its target is a given object. Undefined if that would show nothing new. */
export function withTarget(write: ProgramPoint, target: () => ObjectValue): ProgramPoint | undefined {
  const { node, frame } = write;
  const mentions = mentionsOfTarget(write);
  if (mentions.length === 0 || !frame.evaluation.spend(LIMITS.frameSteps)) return undefined;
  const scope = scopeAround(node, frame);
  const activation = scope === frame.scope ? frame : { parent: frame, caller: frame.at(scope), args: [] };
  const own = new Frame(frame.evaluation, frame.module, scope, activation);
  const object = target();
  for (const mention of mentions) own.values.set(mention, object);
  return own.at(node);
}

/** Whether a write under an unknown key is there to add one more entry, and not to rework those that are there. */
export function isRegistration(registry: ObjectValue, { node, module }: Place): boolean {
  const member = changedMemberOf(node);
  if (node.type !== 'AssignmentExpression' || node.operator !== '=' || member.type !== 'MemberExpression') return false;
  // A record has plain values, as a tool has its name.
  for (const { slot } of registry.entries.values()) if (slot.node.type === 'Literal') return false;
  return getOrCreate(registrations, node, () => {
    const isTarget = (one: Node): boolean => isSameAccess(one, member.object, module);
    let readsTarget = false as boolean;
    // `all[key] = clean(all[key])`
    walk(node.right, module, (one) => !(readsTarget ||= isTarget(one)));
    // `for (const [key, tool] of Object.entries(all)) all[key] = clean(tool)`.
    const enumeration = enumerationBinding(unwrap(member.property), module);
    return !readsTarget && !(enumeration && isTarget(enumeration.source));
  });
}

const registrations = new WeakMap<Node, boolean>();

/** The keys that a member or property may have, as in `for (const word of ['anyOf', 'oneOf']) delete schema[word]`. */
export function possibleKeysOf(access: Node, source: Source): string[] | undefined {
  const key = staticKey(access);
  if (key !== undefined) return [key];
  const name = keyNameOf(access);
  const enumeration = name && enumerationBinding(name, source.module);
  const value = name && enumeration?.value === bindingOf(name, source.module) ? valueOf(name, source) : undefined;
  const keys = value ? candidatesOf(value).map((one) => keyOf(one.value)) : [undefined];
  return keys.every((one) => one !== undefined) ? keys : undefined;
}

/** Whether a write knows its target as the item of a loop or a callback. */
export function isThroughItem({ kind, node, module }: Use): boolean {
  let root = node.type === 'CallExpression' ? unwrap(node.callee) : changedMemberOf(node);
  while (root.type === 'MemberExpression') root = unwrap(root.object);
  return kind === 'write' && enumerationBinding(root, module) !== undefined;
}
