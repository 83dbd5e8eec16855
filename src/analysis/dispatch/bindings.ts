// What a name stands for and where it is read, from one file's syntax alone.
import type { TSESTree } from '@typescript-eslint/utils';
import { thisExpressionsOf, thisHolderOf } from '../../project/class-syntax.ts';
import { variableOf, type Module, type Node } from '../../project/module.ts';
import { dottedPath, isFunction, staticKey, unwrap, withWrappers } from '../../project/syntax.ts';

/** The expressions that read what a declaration or an assignment binds: a variable, or a field of `this`. */
export function readersOf(target: Node, module: Module): Node[] {
  if (target.type === 'AssignmentPattern') return readersOf(target.left, module);
  if (target.type !== 'Identifier') return accessesOf(target, module).filter((access) => !assignedTo(access));
  const references = variableOf(module, target)?.references ?? [];
  return references.filter((one) => one.isRead()).map(({ identifier }) => identifier);
}

/** Every `this.key` in the class of a field's declaration or of one such access. */
function accessesOf(field: Node, module: Module): Node[] {
  const holder = holderOfField(field);
  if (!holder) return [];
  const key = staticKey(field);
  return thisExpressionsOf(holder.parent.parent, module, holder.static)
    .map(({ parent }) => parent)
    .filter((access) => access.type === 'MemberExpression' && staticKey(access) === key);
}

function holderOfField(field: Node): Exclude<ReturnType<typeof thisHolderOf>, TSESTree.Property> {
  if (field.type === 'PropertyDefinition') return field;
  const isOwn = field.type === 'MemberExpression' && field.object.type === 'ThisExpression';
  const holder = isOwn ? thisHolderOf(field) : undefined;
  return holder?.type === 'Property' ? undefined : holder;
}

/** The right side of an assignment to an expression. */
export function assignedTo(target: Node): Node | undefined {
  const { parent } = target;
  return parent?.type === 'AssignmentExpression' && parent.left === target ? parent.right : undefined;
}

/** The variable or field that an expression is stored in. */
export function targetOf(expression: Node): Node | undefined {
  const outer = withWrappers(expression);
  const { parent } = outer;
  if (parent?.type === 'VariableDeclarator' && parent.init === outer) return parent.id;
  if (parent?.type === 'AssignmentExpression' && parent.right === outer) return unwrap(parent.left);
  return parent?.type === 'PropertyDefinition' && parent.value === outer ? parent : undefined;
}

/** The expressions that are stored whole in a variable or in a field of `this`. */
export function valuesOf(expression: Node, module: Module): Node[] {
  const node = unwrap(expression);
  if (node.type === 'Identifier') {
    const references = variableOf(module, node)?.references ?? [];
    return references.flatMap(({ identifier, writeExpr }) =>
      writeExpr && targetOf(writeExpr) === identifier ? writeExpr : [],
    );
  }
  const declared = (holderOfField(node)?.parent.body ?? []).flatMap((member) =>
    member.type === 'PropertyDefinition' && staticKey(member) === staticKey(node) ? (member.value ?? []) : [],
  );
  return [...declared, ...accessesOf(node, module).flatMap((access) => assignedTo(access) ?? [])];
}

/** The one argument of a call that only wraps a table, such as `new Set(list)`. */
export function tableIn(node: Node): Node | undefined {
  const isCall = node.type === 'CallExpression' || node.type === 'NewExpression';
  return isCall && /^(?:Set|Map|Object\.(?:freeze|keys|entries))$/.test(dottedPath(node.callee))
    ? node.arguments[0]
    : undefined;
}

/** The function around a node, or else the program. */
export function ownerOf(node: Node): Node {
  let owner = node;
  while (owner.parent && (owner === node || !isFunction(owner))) owner = owner.parent;
  return owner;
}
