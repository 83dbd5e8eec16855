import { isSameAccess } from '../../syntax/accesses.ts';
import type { Node, Variable } from '../../syntax/module.ts';
import { contains, nameOf } from '../../syntax/nodes.ts';
import type { ProgramPoint } from '../frame.ts';
import { LIMITS } from '../limits.ts';
import { choiceOf, type Branch } from '../values/choice.ts';
import { numberOf, primitive, Slot, type Value } from '../values/value.ts';
import { frameAround } from './contexts.ts';
import { evaluate } from './expressions.ts';

/** In the body of `for (let i = 0; i < tools.length; i++)`, the counter is each index of a known list. */
export function counterValue(variable: Variable, at: ProgramPoint): Value | undefined {
  const declarator = variable.defs[0]?.node;
  const loop = declarator?.parent.parent;
  if (declarator?.type !== 'VariableDeclarator' || loop?.type !== 'ForStatement' || !contains(loop.body, at.node)) {
    return undefined;
  }
  const { test, update } = loop;
  const isCounter = (node: Node): boolean => isSameAccess(node, declarator.id, at.module);
  const countsUp =
    declarator.init?.type === 'Literal' &&
    declarator.init.value === 0 &&
    update?.type === 'UpdateExpression' &&
    update.operator === '++' &&
    isCounter(update.argument) &&
    variable.references.filter((one) => one.isWrite()).length === 2;
  if (!countsUp || test?.type !== 'BinaryExpression' || test.operator !== '<' || !isCounter(test.left)) {
    return undefined;
  }
  const frame = frameAround(loop, at.frame);
  const create = (): Value => {
    const length = nameOf(test.right) === 'length' ? (numberOf(evaluate(test.right, frame)) ?? 0) : 0;
    const subject = {};
    const indexes = Array.from({ length: length > LIMITS.candidates ? 0 : length }, (_, index): Branch => ({
      value: primitive(at, index),
      when: [{ kind: 'test', subject, branch: String(index) }],
    }));
    return choiceOf(at, indexes);
  };
  return frame.once('counter', loop, () => new Slot(at, create)).value;
}
