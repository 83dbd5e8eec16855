import type { TSESTree } from '@typescript-eslint/utils';
import type { Node, Place } from '../../syntax/module.ts';
import type { Frame } from '../frame.ts';
import { LIMITS } from '../limits.ts';
import { candidatesOf, choiceOf, mapChoice, type Branch } from '../values/choice.ts';
import { conjoin, guard } from '../values/guard.ts';
import {
  primitive,
  stateAt,
  supplierOf,
  tooLarge,
  unknown,
  type Primitive,
  type SingleValue,
  type Value,
} from '../values/value.ts';
import { evaluate } from './expressions.ts';
import { branchOf } from './paths.ts';

/** Whether a value is truthy on all its paths, falsy on all, or neither. */
export function truthiness(value: Value): boolean | undefined {
  switch (value.kind) {
    case 'choice': {
      const outcomes = new Set(value.candidates.map((candidate) => truthiness(candidate.value)));
      return outcomes.size === 1 ? [...outcomes][0] : undefined;
    }
    case 'primitive':
      return Boolean(value.value);
    case 'text':
      return value.pieces.some(Boolean) || undefined;
    case 'unknown':
      return value.falsy ? false : undefined;
    case 'external':
      return undefined;
    default:
      return true;
  }
}

function isNullish(value: SingleValue): boolean | undefined {
  if (value.kind === 'unknown' || value.kind === 'external') return undefined;
  return value.kind === 'primitive' && (value.value === null || value.value === undefined);
}

export function conditional(node: TSESTree.ConditionalExpression, frame: Frame): Value {
  const branches: Branch[] = [];
  for (const taken of [true, false]) {
    const when = branchOf(frame.at(node.test), taken);
    if (when) branches.push({ value: evaluate(taken ? node.consequent : node.alternate, frame), when });
  }
  return choiceOf(frame.at(node), branches);
}

/** Whether a logical operator evaluates its right side after this left one. Undefined if that is not certain. */
function goesOnAfter(left: SingleValue, operator: '&&' | '||' | '??'): boolean | undefined {
  if (operator === '??') return isNullish(left);
  const truthy = truthiness(left);
  return truthy === undefined ? undefined : truthy === (operator === '&&');
}

export function logical(
  operator: '&&' | '||' | '??',
  left: Value,
  node: { readonly left: Node; readonly right: Node } & Node,
  frame: Frame,
): Value {
  const here = frame.at(node);
  const right = (): Value => evaluate(node.right, frame);
  if (operator === '&&' && truthiness(left) === undefined) {
    const test = frame.at(node.left);
    return choiceOf(here, [
      { value: right(), when: branchOf(test, true) ?? [] },
      { value: { ...unknown(test), falsy: true }, when: branchOf(test, false) ?? [] },
    ]);
  }
  const fallback = guard('default', left, frame.at(node.left));
  const branches = candidatesOf(left).flatMap(({ value, when }): Branch[] => {
    const takesRight = goesOnAfter(value, operator);
    if (takesRight !== undefined) return [{ value: takesRight ? right() : value, when }];
    return [
      { value, when: conjoin(when, [{ ...fallback, branch: false }]) },
      { value: right(), when: conjoin(when, [fallback]) },
    ];
  });
  return choiceOf(here, branches);
}

function piecesOf(value: SingleValue): readonly string[] {
  if (value.kind === 'primitive') return [String(value.value)];
  return value.kind === 'text' ? value.pieces : ['', ''];
}

/** Joins two values as strings, with a gap for each unknown stretch. */
export function concatenate(place: Place, left: Value, right: Value): Value {
  return mapChoice(left, (start) =>
    mapChoice(right, (end) => {
      const before = piecesOf(start);
      const after = piecesOf(end);
      const seam = `${before.at(-1) ?? ''}${after[0] ?? ''}`;
      if (seam.length > LIMITS.stringLength || before.length + after.length > LIMITS.pieces) return tooLarge(place);
      const sources = [start, end];
      if (before.length === 1 && after.length === 1) return { ...primitive(place, seam), sources };
      const pieces = [...before.slice(0, -1), seam, ...after.slice(1)];
      return {
        kind: 'text',
        node: place.node,
        module: place.module,
        pieces,
        sources,
        supplier: supplierOf(start) ?? supplierOf(end),
      };
    }),
  );
}

export function template(node: TSESTree.TemplateLiteral, frame: Frame): Value {
  const here = frame.at(node);
  const quasi = (index: number): Value => primitive(here, node.quasis[index]?.value.cooked ?? '');
  return node.expressions.reduce(
    (text, expression, index) =>
      concatenate(here, concatenate(here, text, evaluate(expression, frame)), quasi(index + 1)),
    quasi(0),
  );
}

function typeOf(value: SingleValue): string | undefined {
  switch (value.kind) {
    case 'primitive':
      return typeof value.value;
    case 'text':
      return 'string';
    case 'function':
    case 'class':
      return 'function';
    case 'unknown':
    case 'external':
      return undefined;
    default:
      return 'object';
  }
}

export function unary(node: TSESTree.UnaryExpression, frame: Frame): Value {
  const here = frame.at(node);
  if (node.operator === 'void') return primitive(here, undefined);
  return mapChoice(evaluate(node.argument, frame), (operand) => {
    const number = operand.kind === 'primitive' && typeof operand.value === 'number' ? operand.value : undefined;
    const truthy = truthiness(operand);
    const results: Partial<Record<string, Primitive>> = {
      '!': truthy === undefined ? undefined : !truthy,
      '-': number === undefined ? undefined : -number,
      '+': number,
      typeof: typeOf(operand),
    };
    const result = results[node.operator];
    return result === undefined ? unknown(here) : primitive(here, result);
  });
}

const ARITHMETIC: Partial<Record<string, (a: number, b: number) => Primitive>> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '**': (a, b) => a ** b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

export function strictlyEqual(left: SingleValue, right: SingleValue): boolean | undefined {
  if (left.kind === 'primitive' && right.kind === 'primitive') return left.value === right.value;
  const leftType = typeOf(left);
  const rightType = typeOf(right);
  if (leftType === undefined || rightType === undefined) return undefined;
  return leftType !== rightType || isNullish(left) !== isNullish(right) ? false : undefined;
}

function looselyEqual(left: SingleValue, right: SingleValue): boolean | undefined {
  const nullish = [isNullish(left), isNullish(right)];
  if (nullish.includes(undefined)) return undefined;
  if (nullish.includes(true)) return nullish[0] === nullish[1];
  return typeOf(left) === typeOf(right) ? strictlyEqual(left, right) : undefined;
}

function operate(operator: string, left: SingleValue, right: SingleValue): Primitive {
  if (/^[=!]==?$/.test(operator)) {
    const equal = operator.length === 3 ? strictlyEqual(left, right) : looselyEqual(left, right);
    return equal === undefined ? undefined : equal === operator.startsWith('=');
  }
  if (left.kind !== 'primitive') return undefined;
  if (operator === 'in' && right.kind === 'object' && !right.collection) {
    const key = String(left.value);
    const entry = right.entries.get(key);
    if (entry) return entry.optional ? undefined : true;
    return right.open || key in Object.prototype ? undefined : false;
  }
  if (right.kind !== 'primitive' || typeof left.value !== 'number' || typeof right.value !== 'number') return undefined;
  return ARITHMETIC[operator]?.(left.value, right.value);
}

export function applyOperator(place: Place, operator: string, left: Value, right: Value): Value {
  return mapChoice(left, (first) =>
    mapChoice(right, (second) => {
      if (operator === '+' && (typeOf(first) === 'string' || typeOf(second) === 'string')) {
        return concatenate(place, first, second);
      }
      const result = operate(operator, first, second);
      return result === undefined ? unknown(place) : primitive(place, result);
    }),
  );
}

export function binary(node: TSESTree.BinaryExpression, frame: Frame): Value {
  const here = frame.at(node);
  const [left, right] = [evaluate(node.left, frame), evaluate(node.right, frame)];
  return applyOperator(
    here,
    node.operator,
    left,
    node.operator === 'in' ? mapChoice(right, (one) => stateAt(one, here)) : right,
  );
}
