import type { TSESTree } from '@typescript-eslint/utils';
import { alwaysExits, jumpsOutOf } from '../../syntax/jumps.ts';
import { textOf, variableOf, type Node } from '../../syntax/module.ts';
import { isFunction, unwrap } from '../../syntax/nodes.ts';
import { getOrCreate } from '../../util/maps.ts';
import { withSmallBudget } from '../budget.ts';
import type { Frame, ProgramPoint } from '../frame.ts';
import { candidatesOf } from '../values/choice.ts';
import { ALWAYS, conjoin, guard, type Guard } from '../values/guard.ts';
import type { Value } from '../values/value.ts';
import { evaluate } from './expressions.ts';
import { strictlyEqual, truthiness } from './operators.ts';

/** The conditions of a path, or nothing for a path that is never taken. */
export type Path = readonly Guard[] | undefined;

/** The value of a condition, if it is near at hand or has to do with what is being looked for. */
export function testedValue(test: ProgramPoint): Value | undefined {
  const look = (): Value | undefined =>
    test.frame.evaluation.isOverdrawn ? undefined : evaluate(test.node, test.frame);
  return test.frame.once('tested', test.node, () => (matters(test) ? look() : withSmallBudget(look)));
}

const mattering = new WeakMap<Node, boolean>();

function matters(test: ProgramPoint): boolean {
  return getOrCreate(mattering, test.node, () => test.frame.evaluation.libraries.matters(textOf(test)));
}

/** What makes two conditions the same: one value behind a name, else one text in one activation. */
export function subjectOf(test: ProgramPoint): unknown {
  const value = test.node.type === 'Identifier' && variableOf(test.module, test.node) ? testedValue(test) : undefined;
  return value ?? test.frame.once('subject', textOf(test), () => ({}));
}

/** The path on which a test has the given outcome. */
export function branchOf(test: ProgramPoint, outcome: boolean): Path {
  const { frame } = test;
  const node = unwrap(test.node);
  if (node.type === 'UnaryExpression' && node.operator === '!') return branchOf(frame.at(node.argument), !outcome);
  const point = frame.at(node);
  const value = testedValue(point);
  const decided = value && truthiness(value);
  if (decided !== undefined) return decided === outcome ? ALWAYS : undefined;
  return [{ kind: 'test', subject: subjectOf(point), branch: outcome, test: point }];
}

/** A guard that is the same each time that it is asked for. */
export function guardAt(kind: Guard['kind'], node: Node, frame: Frame, test?: Node): readonly Guard[] {
  return frame.once(kind, node, () => [guard(kind, {}, test && frame.at(test))]);
}

/** The conditions under which a node runs, once its frame does. */
export function pathWithin(node: Node, frame: Frame): Path {
  const steps: Node[] = [];
  for (let child = node; child !== frame.scope && child.parent; child = child.parent) steps.push(child);
  let path = ALWAYS;
  // From the outside in, so that a test in a branch that is never taken is never evaluated.
  for (const child of steps.reverse()) {
    const step = child.parent && stepInto(child, child.parent, frame);
    if (!step) return undefined;
    path = conjoin(path, step);
  }
  return path;
}

/** The conditions under which a node runs, those of its callers included. */
export function pathTo(point: ProgramPoint): Path {
  const trace: ProgramPoint[] = [];
  for (let at: ProgramPoint | undefined = point; at; at = at.frame.caller ?? at.frame.parent?.at(at.frame.scope)) {
    trace.push(at);
  }
  let path = ALWAYS;
  for (const { node, frame } of trace.reverse()) {
    const within = frame.once('path', node, () => pathWithin(node, frame));
    if (!within) return undefined;
    path = conjoin(conjoin(path, frame.when), within);
  }
  return path;
}

function stepInto(child: Node, parent: Node, frame: Frame): Path {
  switch (parent.type) {
    case 'IfStatement':
    case 'ConditionalExpression':
      return child === parent.test ? ALWAYS : branchOf(frame.at(parent.test), child === parent.consequent);
    case 'LogicalExpression':
      if (child === parent.left) return ALWAYS;
      if (parent.operator === '??') return guardAt('maybe', parent, frame, parent.left);
      return branchOf(frame.at(parent.left), parent.operator === '&&');
    case 'Program':
    case 'BlockStatement':
      // A function declaration is hoisted past any exit.
      return isFunction(child) ? ALWAYS : pastExits(parent, parent.body, child, frame);
    case 'SwitchCase':
      return pastExits(parent, parent.consequent, child, frame);
    case 'SwitchStatement':
      return child.type === 'SwitchCase' ? intoCase(child, parent, frame) : ALWAYS;
    case 'TryStatement':
      if (child === parent.finalizer || !parent.handler) return ALWAYS;
      return guardAt('maybe', child, frame);
    case 'ForOfStatement':
    case 'ForInStatement':
      return child === parent.body && parent !== frame.scope ? guardAt('repeated', parent, frame) : ALWAYS;
    case 'ForStatement':
    case 'WhileStatement':
    case 'DoWhileStatement':
      return parent.type === 'ForStatement' && child === parent.init ? ALWAYS : guardAt('repeated', parent, frame);
    case 'AssignmentPattern':
      return guardAt('maybe', parent, frame);
    default:
      return ALWAYS;
  }
}

function intoCase(clause: TSESTree.SwitchCase, statement: TSESTree.SwitchStatement, frame: Frame): Path {
  const { cases } = statement;
  const test = frame.at(unwrap(statement.discriminant));
  const leaves = (one: TSESTree.SwitchCase): boolean => one.consequent.some(alwaysExits);
  const index = cases.indexOf(clause);
  const first = cases.slice(0, index).findLastIndex(leaves) + 1;
  const taken = frame.once('case', statement, () => takenCase(statement, frame));
  if (taken !== undefined) {
    if (taken < first || taken > index) return undefined;
    if (cases.slice(taken, index).every((one) => one.consequent.length === 0)) return ALWAYS;
  }
  // Cases that fall into each other share a branch, named after the first.
  const fallsIn = cases.slice(first, index).some((one) => one.consequent.length > 0);
  const branch: Guard = {
    kind: 'test',
    subject: frame.once('switch', statement, () => ({})),
    branch: String(first),
    test,
  };
  return fallsIn || !leaves(clause) ? conjoin([branch], guardAt('maybe', clause, frame)) : [branch];
}

/** The index of the case that a switch jumps to, -1 for none, and nothing if that is not certain. */
function takenCase({ discriminant, cases }: TSESTree.SwitchStatement, frame: Frame): number | undefined {
  const value = testedValue(frame.at(discriminant));
  if (value?.kind !== 'primitive') return undefined;
  for (const [index, { test }] of cases.entries()) {
    if (!test) continue;
    const outcomes = candidatesOf(evaluate(test, frame)).map((label) => strictlyEqual(value, label.value));
    if (outcomes.every((equal) => equal === true)) return index;
    if (outcomes.some((equal) => equal !== false)) return undefined;
  }
  return cases.findIndex(({ test }) => !test);
}

const exitsByBlock = new WeakMap<Node, readonly Node[]>();

/** The conditions for getting past the statements before `target` that may leave the block. */
function pastExits(block: Node, statements: readonly Node[], target: Node, frame: Frame): Path {
  if (block.type === 'Program') return ALWAYS;
  let exits = exitsByBlock.get(block);
  if (!exits) exitsByBlock.set(block, (exits = statements.filter((one) => jumpsOutOf(one, frame.module).size > 0)));
  let path = ALWAYS;
  for (const statement of exits) {
    if (statement.range[0] >= target.range[0]) break;
    const past = pathPast(statement, frame);
    if (!past) return undefined;
    path = conjoin(path, past);
  }
  return path;
}

/** The path on which a statement completes without a jump. */
export function pathPast(statement: Node, frame: Frame): Path {
  if (alwaysExits(statement)) return undefined;
  if (jumpsOutOf(statement, frame.module).size === 0) return ALWAYS;
  if (statement.type === 'BlockStatement') {
    return statement.body.reduce<Path>((path, inner) => {
      const past = path && pathPast(inner, frame);
      return past && conjoin(path, past);
    }, ALWAYS);
  }
  if (statement.type !== 'IfStatement') {
    return guardAt(
      'maybe',
      statement,
      frame,
      statement.type === 'SwitchStatement' ? statement.discriminant : undefined,
    );
  }
  const ways = [statement.consequent, statement.alternate].flatMap((body, index) => {
    const entered = branchOf(frame.at(statement.test), index === 0);
    const past = entered && (body ? pathPast(body, frame) : ALWAYS);
    return past ? [conjoin(entered, past)] : [];
  });
  return ways.length < 2 ? ways[0] : guardAt('maybe', statement, frame, statement);
}
