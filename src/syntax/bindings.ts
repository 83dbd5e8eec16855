// What a name stands for and where it is read, from one file's syntax alone.
import type { TSESTree } from '@typescript-eslint/utils';
import { callersOf } from './callers.ts';
import { receiverOf } from './calls.ts';
import { accessesTo, thisHolderOf } from './classes.ts';
import { ITERATING_METHODS } from './iterations.ts';
import { variableOf, type Module, type Node } from './module.ts';
import { isFunction, nameOf, staticKey, unwrap, withWrappers } from './nodes.ts';

/** The name in a variable's declaration. A pattern stands for itself. */
export function bindingOf(node: Node, module: Module): Node | undefined {
  if (node.type === 'ObjectPattern') return node;
  return node.type === 'Identifier' ? variableOf(module, node)?.identifiers[0] : undefined;
}

/** The declarator, function or import that declares a name. */
export function declarationOf(node: Node, module: Module): Node | undefined {
  return node.type === 'Identifier' ? variableOf(module, node)?.defs[0]?.node : undefined;
}

/** The expression that a name is declared with. */
export function initialiserOf(node: Node, module: Module): Node | undefined {
  const declaration = declarationOf(node, module);
  return (declaration?.type === 'VariableDeclarator' && declaration.init) || undefined;
}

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
  return holder ? accessesTo(staticKey(field), holder.parent.parent, module, holder.static) : [];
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

/** The list whose items a variable takes in turn: in a loop, or as the parameter of a callback. */
export function iteratedBy(node: Node, module: Module): Node | undefined {
  const binding = bindingOf(node, module);
  const owner = binding?.parent;
  const loop = owner?.type === 'VariableDeclarator' ? owner.parent.parent : undefined;
  if (loop?.type === 'ForOfStatement' && loop.left === owner?.parent) return loop.right;
  const call = owner && isFunction(owner) && owner.params[0] === binding ? withWrappers(owner).parent : undefined;
  const isIteration = call?.type === 'CallExpression' && ITERATING_METHODS.has(nameOf(call.callee) ?? '');
  return isIteration ? receiverOf(call, /./) : undefined;
}

/** What is stored in a variable or a field, destructured by a pattern, or passed for a parameter within the file. */
export function sourcesOf(node: Node, module: Module): Node[] {
  const binding = bindingOf(node, module);
  const owner = binding?.parent;
  if (node.type === 'ObjectPattern' && owner?.type === 'VariableDeclarator') return owner.init ? [owner.init] : [];
  if (!owner || !isFunction(owner)) return valuesOf(node, module);
  const index = owner.params.findIndex((parameter) => parameter === binding);
  return callersOf(owner, module).calls.flatMap((call) => call.arguments[index] ?? []);
}
