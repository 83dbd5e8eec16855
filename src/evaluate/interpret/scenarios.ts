// Evaluation under assumptions, such as "this call's name is `search`", and the marks that tell where a value comes from.
import type { Node } from '../../syntax/module.ts';
import { unwrap } from '../../syntax/nodes.ts';
import { Frame, type ProgramPoint } from '../frame.ts';
import { mapChoice } from '../values/choice.ts';
import { isOpaque, unknownFrom, type Value } from '../values/value.ts';

/** A frame like another, in which nothing has been evaluated yet. What is assumed in it stays in it. */
export function setApart(frame: Frame, scenario: object): Frame {
  const { evaluation, module, scope, parent, caller, args, self, when, round } = frame;
  return new Frame(evaluation, module, scope, { parent, caller, args, self, when, round, scenario });
}

/** Settles the value of an expression or a binding. It holds for what is evaluated from now on. */
export function assume({ node, frame }: ProgramPoint, value: Value): void {
  if (frame.scenario) (frame.assumed ??= new Map()).set(unwrap(node), value);
}

/** Gives an opaque value the origin that its node is marked with, unless it comes from another marked value. */
export function withOrigin(value: Value, node: Node, frame: Frame): Value {
  const origin = frame.origins?.get(node);
  if (!origin) return value;
  return mapChoice(value, (one) => {
    const isMarked = one.kind === 'unknown' && (one.origin ?? one.selectedFrom) !== undefined;
    return isOpaque(one) && !isMarked ? { ...unknownFrom(one, frame.at(node)), origin } : one;
  });
}
