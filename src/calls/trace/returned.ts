// The expressions whose values a function returns, through the project's functions whose results it passes on.
import {
  callableOf,
  candidatesOf,
  evaluate,
  frameOfCallable,
  pathTo,
  withSmallBudget,
  type Frame,
  type ProgramPoint,
} from '../../evaluate/index.ts';
import { branchesOf, resultsOf } from '../../syntax/alternatives.ts';
import { receiverOf } from '../../syntax/calls.ts';
import { iterationOf } from '../../syntax/iterations.ts';
import { isFunction, nameOf } from '../../syntax/nodes.ts';
import { calleesOf, recursionOf } from './callees.ts';

/** How many functions may pass a result on, and how many expressions one function may come to. */
const DEEPEST = 8;
const MOST_RESULTS = 5000;

/**
 * Unlike the function's value, this has no limit of a few candidates, and one that is unknown costs nothing. A bare
 * `return` stands for itself. Some may be on a path that is never taken, which `pathTo` tells.
 */
export function returnedBy(start: Frame): ProgramPoint[] {
  const found: ProgramPoint[] = [];

  const enter = (frame: Frame, depth: number): void => {
    const { scope, module } = frame;
    if (!isFunction(scope) || scope.generator || depth > DEEPEST || recursionOf(frame) > 0) return;
    for (const node of resultsOf(scope, module)) if (found.length < MOST_RESULTS) follow(frame.at(node), depth + 1);
  };

  const follow = (at: ProgramPoint, depth: number): void => {
    const { node, frame } = at;
    if (node.type !== 'CallExpression') return void found.push(at);
    // A wrapper's branch for another kind of tool may lead far.
    if (frame.caller && withSmallBudget(() => !pathTo(at))) return;
    const promise = receiverOf(node, /^(?:then|catch|finally)$/);
    if (!promise) {
      // What the callback of `rows.map(…)` returns is an item.
      const frames = iterationOf(node, frame.module) ? [] : calleesOf(node, frame).frames;
      if (frames.length === 0) found.push(at);
      for (const callee of frames) enter(callee, depth);
      return;
    }
    const method = nameOf(node.callee);
    if (method !== 'then') for (const branch of branchesOf(promise)) follow(frame.at(branch), depth);
    for (const callback of method === 'finally' ? [] : node.arguments) {
      for (const { value } of candidatesOf(evaluate(callback, frame))) {
        const callable = callableOf(value);
        if (callable) enter(frameOfCallable(callable, { caller: at }), depth);
      }
    }
  };

  enter(start, 0);
  return found;
}
