// Where an expression's value goes, by what stands around it. Whatever is not listed here is an obstacle.
import type { TSESTree } from '@typescript-eslint/utils';
import { callOf, isCall } from '../../syntax/calls.ts';
import { exportedName } from '../../syntax/imports.ts';
import type { Node } from '../../syntax/module.ts';
import {
  functionAround,
  isClass,
  isFunction,
  literalText,
  staticKey,
  withWrappers,
  wrappedBy,
} from '../../syntax/nodes.ts';
import { followArgument, followCallee } from './calls.ts';
import { STEP, type Holding } from './holding.ts';
import { followMethod } from './methods.ts';
import { followInstance, followSelf } from './targets.ts';

export function followValue(holding: Holding): void {
  const { node, module, path, entry, tracer } = holding;
  if (entry?.callee.node === node) return holding.pass(entry.call, path.slice(1), 'value', entry.outer);
  if (!isCall(node) && tracer.endpoints.sends(holding)) return holding.use('sent');
  if (node.type === 'ClassBody') return followInstance(holding, node);
  if (isClass(node) || node.type === 'ObjectExpression') followSelf(holding, node);
  if ((isClass(node) || isFunction(node)) && node.id) holding.pass(node.id, path, 'target');
  if (node.parent && !/^(?:Function|Class)Declaration$/.test(node.type)) followInto(holding, node.parent);
  else if (node.parent?.type === 'ExportDefaultDeclaration') holding.pass(module.ast, ['default', ...path], 'exports');
}

function followInto(holding: Holding, parent: Node): void {
  const { node, module, path } = holding;
  if (wrappedBy(parent) === node) return holding.pass(parent, path);
  switch (parent.type) {
    case 'ConditionalExpression':
      return parent.test === node ? test(holding) : holding.pass(parent, path);
    case 'LogicalExpression':
      if (parent.left === node) test(holding);
      return holding.pass(parent, parent.operator === '&&' && parent.left === node ? undefined : path);
    case 'MemberExpression':
      return parent.object === node ? followMember(holding, parent) : compute(holding);
    case 'Property':
      if (parent.value !== node) return compute(holding);
      return holding.pass(
        parent.parent,
        parent.kind === 'get' ? [keyOf(parent), ...path.slice(1)] : [keyOf(parent), ...path],
      );
    case 'MethodDefinition':
    case 'PropertyDefinition': {
      if (parent.value !== node) return compute(holding);
      const inner = parent.type === 'MethodDefinition' && parent.kind === 'get' ? path.slice(1) : path;
      return holding.pass(parent.static ? parent.parent.parent : parent.parent, [keyOf(parent), ...inner]);
    }
    case 'ArrayExpression':
      return holding.pass(parent, [STEP.item, ...path]);
    case 'SpreadElement':
      if (path.length === 0) holding.use('read');
      if (parent.parent.type === 'ObjectExpression') return holding.pass(parent.parent, path);
      return holding.pass(parent, holding.inItems());
    case 'VariableDeclarator':
      return holding.pass(parent.id, path, 'target');
    case 'AssignmentPattern':
      return holding.pass(parent.left, path, 'target');
    case 'AssignmentExpression':
      if (!/^(?:|\?\?|\|\||&&)=$/.test(parent.operator)) return compute(holding);
      if (parent.right === node) holding.pass(parent.left, path, 'target');
      return holding.pass(parent, parent.right === node || parent.operator !== '=' ? path : undefined);
    case 'ForOfStatement':
      return holding.pass(parent.left, holding.inItems(), 'target');
    case 'ForInStatement':
      return holding.list();
    case 'BinaryExpression':
      if (parent.operator === 'in' && parent.right === node) return holding.list(literalText(parent.left));
      return /^(?:[!=]==?|instanceof)$/.test(parent.operator) ? test(holding) : compute(holding);
    case 'UnaryExpression':
      return parent.operator === 'delete' ? holding.use('deleted') : test(holding);
    case 'CallExpression':
    case 'NewExpression':
      return parent.callee === node ? followCallee(holding, parent) : followArgument(holding, parent);
    case 'ReturnStatement':
    case 'ArrowFunctionExpression': {
      const owner = functionAround(node);
      return owner && !owner.generator ? holding.pass(owner, [STEP.result, ...path]) : holding.escape();
    }
    case 'ClassDeclaration':
    case 'ClassExpression':
      return path[0] === STEP.instance ? holding.pass(parent.body, path.slice(1)) : holding.pass(parent, path);
    case 'ExportSpecifier':
      return holding.pass(module.ast, [exportedName(parent.exported), ...path], 'exports');
    case 'ExportDefaultDeclaration':
      return holding.pass(module.ast, ['default', ...path], 'exports');
    case 'TSExportAssignment':
      return holding.pass(module.ast, path, 'commonJs');
    case 'TSQualifiedName':
    case 'TSTypeQuery':
    case 'TSIndexedAccessType':
    case 'TSTypeOperator':
    case 'TSTypeReference':
    case 'TSClassImplements':
      return followType(holding, parent);
    case 'IfStatement':
    case 'WhileStatement':
    case 'DoWhileStatement':
    case 'ForStatement':
    case 'SwitchStatement':
    case 'SwitchCase':
      return test(holding);
    case 'ExpressionStatement':
    case 'SequenceExpression':
      return;
    default:
      return compute(holding);
  }
}

function keyOf(member: Node): string {
  return staticKey(member) ?? STEP.any;
}

/** Whether a holder is there, or is the same as another, says nothing of what it holds. */
function test(holding: Holding): void {
  if (holding.path.length === 0 || holding.path[0] === STEP.json) holding.use('read');
}

function compute(holding: Holding): void {
  if (/^TS\w+Type$|^TSTypeQuery$/.test(holding.node.type)) holding.use('typed');
  else if (holding.path.length === 0) holding.use('read');
  else holding.escape();
}

function followMember(holding: Holding, member: TSESTree.MemberExpression): void {
  const call = callOf(member);
  if (call && followMethod(holding, call, staticKey(member))) return;
  const outer = withWrappers(member);
  const isReplaced =
    outer.parent?.type === 'AssignmentExpression' && outer.parent.left === outer && outer.parent.operator === '=';
  // Putting the value in its place, as in `params.tools = tools`, reads nothing.
  if (!isReplaced) holding.pass(member, holding.under(staticKey(member)));
}

/** `(typeof tools)[number]['name']` does not depend on a schema, and `keyof typeof table` only on the table's keys. */
function followType(holding: Holding, parent: Node): void {
  const { node, path } = holding;
  if (parent.type === 'TSTypeQuery') return holding.pass(parent, path);
  if (parent.type === 'TSQualifiedName') return holding.pass(parent, holding.under(parent.right.name));
  if (parent.type === 'TSTypeOperator' && parent.operator === 'keyof') return holding.list();
  if (parent.type === 'TSIndexedAccessType' && parent.objectType === node) {
    const { indexType } = parent;
    return holding.pass(
      parent,
      holding.under(indexType.type === 'TSLiteralType' ? literalText(indexType.literal) : undefined),
    );
  }
  // As a type, the name of a class stands for instances that are followed from where they are made.
  if (node.type !== 'Identifier') holding.use('typed');
}
