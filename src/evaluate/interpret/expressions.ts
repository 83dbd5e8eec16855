import type { TSESTree } from '@typescript-eslint/utils';
import type { Node } from '../../syntax/module.ts';
import { staticKey, unwrap } from '../../syntax/nodes.ts';
import { spendSmallStep } from '../budget.ts';
import { withWrites } from '../effects/writes.ts';
import type { Frame } from '../frame.ts';
import { descend } from '../limits.ts';
import { primitive, Slot, stringOf, tooLarge, unknown, type Value } from '../values/value.ts';
import { boundFunction } from './bound-functions.ts';
import { evaluateCall } from './calls.ts';
import { selfOf } from './classes.ts';
import { arrayLiteral, objectLiteral } from './literals.ts';
import { computedMember, memberOf } from './members.ts';
import { importedModule } from './modules.ts';
import { binary, conditional, logical, template, unary } from './operators.ts';
import { withOrigin } from './scenarios.ts';
import { evaluateIdentifier } from './variables.ts';

/** What is known of an expression in one activation. It may be unknown, and is never wrong. */
export function evaluate(expression: Node, frame: Frame): Value {
  const node = unwrap(expression);
  if (node.type === 'Literal') return literal(node, frame);
  let value = frame.assumed?.get(node) ?? frame.values.get(node);
  if (value) return value;
  if (value === null) return unknown(frame.at(node), 'it depends on itself');
  spendSmallStep();
  if (frame.caller) frame.evaluation.spend();
  frame.values.set(node, null);
  try {
    value = descend(() => withOrigin(compute(node, frame), node, frame));
  } finally {
    frame.values.set(node, value);
  }
  return value ?? tooLarge(frame.at(node));
}

/** An expression that is evaluated only if someone reads it. */
export function deferred(node: Node, frame: Frame): Slot {
  const place = { node, module: frame.module };
  return new Slot(place, node.type === 'Literal' ? literal(node, frame) : () => evaluate(node, frame));
}

function literal(node: TSESTree.Literal, { module }: Frame): Value {
  if ('regex' in node) return { kind: 'pattern', node, module, source: node.regex.pattern, flags: node.regex.flags };
  return primitive({ node, module }, node.value);
}

function compute(node: Node, frame: Frame): Value {
  const here = frame.at(node);
  switch (node.type) {
    case 'ObjectExpression':
      return withWrites(objectLiteral(node, frame), here);
    case 'ArrayExpression':
      return withWrites(arrayLiteral(node, frame), here);
    case 'Identifier':
      return evaluateIdentifier(node, frame);
    case 'MemberExpression': {
      const key = staticKey(node);
      const object = evaluate(node.object, frame);
      return key === undefined ? computedMember(object, node.property, here) : memberOf(object, key, here);
    }
    case 'CallExpression':
    case 'NewExpression':
      return boundFunction(node, frame) ?? withWrites(evaluateCall(node, frame), here);
    case 'ImportExpression': {
      const specifier = stringOf(evaluate(node.source, frame));
      return specifier === undefined ? unknown(here) : withWrites(importedModule(specifier, here), here);
    }
    case 'TemplateLiteral':
      return template(node, frame);
    case 'UnaryExpression':
      return unary(node, frame);
    case 'BinaryExpression':
      return binary(node, frame);
    case 'LogicalExpression':
      return logical(node.operator, evaluate(node.left, frame), node, frame);
    case 'ConditionalExpression':
      return conditional(node, frame);
    case 'AssignmentExpression':
      return node.operator === '=' ? evaluate(node.right, frame) : unknown(here);
    case 'ThisExpression':
      return selfOf(here);
    case 'FunctionDeclaration':
    case 'FunctionExpression':
    case 'ArrowFunctionExpression':
      return { kind: 'function', node, module: frame.module, closure: frame };
    case 'ClassDeclaration':
    case 'ClassExpression':
      return { kind: 'class', node, module: frame.module, closure: frame };
    default:
      return unknown(here);
  }
}
