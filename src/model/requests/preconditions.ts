// The tests that stand before a request without being on its own path: those of its callers, and assertions.
import type { TSESTree } from '@typescript-eslint/utils';
import {
  evaluate,
  framesAt,
  pathTo,
  withSmallBudget,
  type Frame,
  type Part,
  type ProgramPoint,
} from '../../evaluate/index.ts';
import { isAssertingCall } from '../../heuristics/assertions.ts';
import { keysTo } from '../../sdks/translate.ts';
import { classMemberOf, thisExpressionsOf } from '../../syntax/classes.ts';
import { jumpsOutOf } from '../../syntax/jumps.ts';
import { variableOf, type Module, type Node, type Place } from '../../syntax/module.ts';
import { contains, isFunction, ownerOf, staticKey, unwrap } from '../../syntax/nodes.ts';
import { namesKey } from '../../syntax/walk.ts';

/** Whether some test precedes a point on every way to it that its file shows. */
export function isPrecededBy(at: ProgramPoint, isWanted: (test: ProgramPoint) => boolean, levels: number): boolean {
  if (assertionsBefore(at).some(isWanted)) return true;
  const { module, frame } = at;
  const owner = ownerOf(at.node);
  const mentions = levels > 0 && isFunction(owner) ? referencesTo(owner, module) : [];
  const isGuarded = (mention: ProgramPoint): boolean =>
    (pathTo(mention)?.some(({ test }) => test && isWanted(test)) ?? true) ||
    isPrecededBy(mention, isWanted, levels - 1);
  const anchor = frame.evaluation.frameOf(module);
  return (
    mentions.length > 0 &&
    mentions.every((node) =>
      framesAt({ node, module }, { anchor, folded: true }).every((one) => isGuarded(one.at(node))),
    )
  );
}

function assertionsBefore({ node, frame }: ProgramPoint): ProgramPoint[] {
  const { scope } = frame;
  const statements = isFunction(scope) && scope.body.type === 'BlockStatement' ? scope.body.body : [];
  return statements.flatMap((statement) => {
    const isEarlier = statement.type === 'ExpressionStatement' && statement.range[1] <= node.range[0];
    const call = isEarlier ? unwrap(statement.expression) : undefined;
    return call?.type === 'CallExpression' && mayThrow(call, frame) ? frame.at(call) : [];
  });
}

/** A function of the project is an assertion if it has a `throw`. */
function mayThrow(call: TSESTree.CallExpression, frame: Frame): boolean {
  const callee = withSmallBudget(() => evaluate(call.callee, frame));
  if (callee?.kind !== 'function') return isAssertingCall(call, frame.module);
  return [...jumpsOutOf(callee.node.body, callee.module)].some(({ type }) => type === 'ThrowStatement');
}

/** The tests that decide, within its function, whether a node runs or keeps one of some keys. */
function testsAround({ node, module }: Place, keys: readonly string[]): Node[] {
  const tests: Node[] = [];
  const bearsOnIt = (one: Node): boolean => jumpsOutOf(one, module).size > 0 || namesKey({ node: one, module }, keys);
  for (let child = node; child.parent && !isFunction(child); child = child.parent) {
    const { parent } = child;
    if (parent.type === 'IfStatement' || parent.type === 'ConditionalExpression') tests.push(parent.test);
    if (parent.type === 'LogicalExpression' && parent.operator === '&&') tests.push(parent.left);
    if (parent.type === 'SwitchStatement') tests.push(parent.discriminant);
    for (const one of parent.type === 'BlockStatement' || parent.type === 'Program' ? parent.body : []) {
      if (one.type === 'IfStatement' && one.range[1] <= child.range[0] && bearsOnIt(one)) tests.push(one.test);
    }
  }
  return tests;
}

/** A statement that may leave early is a condition as a whole, but only the tests around its `throw` or `return` decide. */
export function decidingTestsOf(test: ProgramPoint): ProgramPoint[] {
  const { node, module, frame } = test;
  if (node.type !== 'IfStatement') return [test];
  const tests = [...jumpsOutOf(node, module)].flatMap((jump) => testsAround({ node: jump, module }, []));
  return [...new Set(tests)].filter((one) => contains(node, one)).map((one) => frame.at(one));
}

/** Those of a part of a request and of the request itself whose outcome is known, so that they leave no condition. */
export function settledTestsOf(part: Part, request: ProgramPoint): ProgramPoint[] {
  const places: Place[] = [request];
  for (let inner: Part | undefined = part; inner; inner = inner.holder) {
    places.push(inner.value, ...(inner.link?.via ? [inner.link.via] : []));
  }
  const keys = keysTo(part);
  const { evaluation } = request.frame;
  const pointsOf = ({ node, module }: Place): ProgramPoint[] => {
    const anchor = module === request.module ? request.frame : evaluation.frameOf(module);
    return framesAt({ node, module }, { anchor, callers: 1 })
      .slice(0, MOST_FRAMES)
      .map((frame) => frame.at(node));
  };

  return places
    .flatMap((place) => testsAround(place, keys).map((node) => ({ node, module: place.module })))
    .flatMap(pointsOf)
    .filter(({ node, frame }) => withSmallBudget(() => evaluate(node, frame))?.kind === 'primitive');
}

const MOST_FRAMES = 4;

/** Where a function is named outside itself, be it called or passed on. */
function referencesTo(owner: Node, module: Module): Node[] {
  const member = classMemberOf(owner);
  if (member) {
    return thisExpressionsOf(member.parent.parent, module, member.static).flatMap(({ parent }) =>
      staticKey(parent) === staticKey(member) && !contains(owner, parent) ? parent : [],
    );
  }
  const { parent } = owner;
  const id = owner.type === 'FunctionDeclaration' ? owner.id : parent?.type === 'VariableDeclarator' && parent.id;
  const references = id && id.type === 'Identifier' ? variableOf(module, id)?.references : undefined;
  return (references ?? []).flatMap((one) => (one.isRead() && !contains(owner, one.identifier) ? one.identifier : []));
}
