// What a function returns for one call.
import {
  choiceOf,
  evaluate,
  guard,
  primitive,
  unknown,
  type Frame,
  type ProgramPoint,
  type Value,
} from '../../evaluate/index.ts';
import { returnedIn } from '../../syntax/alternatives.ts';
import { initialiserOf } from '../../syntax/bindings.ts';
import { alwaysExits } from '../../syntax/jumps.ts';
import type { Node } from '../../syntax/module.ts';
import { contains, isFunction, ownerOf, unwrap } from '../../syntax/nodes.ts';
import { getOrCreate } from '../../util/maps.ts';
import type { Scenario } from './scenario.ts';

const returns = new WeakMap<Node, readonly Node[]>();

/** The expressions that it returns, of those that are reached. A bare `return` stands for itself. */
export function returnsIn(scenario: Scenario, frame: Frame): ProgramPoint[] {
  const { scope, module } = frame;
  if (!isFunction(scope)) return [];
  if (scope.body.type !== 'BlockStatement') return [frame.at(scope.body)];
  const all = getOrCreate(returns, scope, () => returnedIn(scope, module));
  return [...scenario.reached(all, frame)];
}

export function resultIn(scenario: Scenario, frame: Frame): Value {
  const at = frame.at(frame.scope);
  const values = returnsIn(scenario, frame).map((one) =>
    one.node.type === 'ReturnStatement' ? primitive(one, undefined) : valueUnlessBuilt(one),
  );
  const body = isFunction(at.node) ? at.node.body : at.node;
  if (body.type === 'BlockStatement' && !alwaysExits(body) && !scenario.truthOf(at)) {
    values.push(primitive(at, undefined));
  }
  return choiceOf(
    at,
    values.map((value) => ({ value, when: [guard('maybe')] })),
  );
}

/** An object that a function fills step by step is data, such as a cleaned input, and costly to work out. */
function valueUnlessBuilt(at: ProgramPoint): Value {
  const initialiser = initialiserOf(unwrap(at.node), at.module);
  const start = initialiser && contains(ownerOf(at.node), initialiser) ? unwrap(initialiser) : undefined;
  return start?.type === 'ObjectExpression' || start?.type === 'ArrayExpression'
    ? unknown(at)
    : evaluate(at.node, at.frame);
}
