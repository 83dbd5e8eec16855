// A loop tells its user interface and its database of every call. That is no use of one tool's parameters.
import type { ProgramPoint } from '../../evaluate/index.ts';
import { readersOf, targetOf } from '../../syntax/bindings.ts';
import type { Node } from '../../syntax/module.ts';
import { isFunction, ownerOf } from '../../syntax/nodes.ts';
import type { InputEscape } from '../trace/input-tracer.ts';
import { trailOf } from '../trace/scenario.ts';

/** How many variables a result is followed through. */
const MOST_VARIABLES = 3;

/**
 * Whether what the code for every call makes of the input may come back: to the handler, as `args = normalise(args)` does,
 * or as the result, as `return format(result, args)` does.
 */
export function bearsOnHandler(
  escape: InputEscape,
  forks: readonly ProgramPoint[],
  isOwn: (at: ProgramPoint) => boolean,
): boolean {
  if (escape.how === 'kept') return false;
  const leading = forks.flatMap(trailOf);
  const isLeading = (node: Node): boolean => leading.some((one) => one.node === node);

  function feeds({ node: start, frame, module }: ProgramPoint, variables: number): boolean {
    let node = start;
    for (
      ;
      node.parent &&
      !/Statement$|Declarator$|^AssignmentExpression$/.test(node.parent.type) &&
      !isFunction(node.parent);
      node = node.parent
    ) {
      if (isLeading(node.parent)) return true;
    }
    const { parent } = node;
    const isResult = parent?.type === 'ReturnStatement' && escape.how !== 'serialised';
    if (isResult) return variables === MOST_VARIABLES && leading.some((one) => ownerOf(one.node) === ownerOf(node));
    const target = targetOf(node);
    const names =
      target?.type === 'ObjectPattern'
        ? target.properties.map((one) => (one.type === 'Property' ? one.value : one.argument))
        : [target];
    const readers = names.flatMap((name) => (name && variables > 0 ? readersOf(name, module) : []));
    return readers.some((reader) => isOwn(frame.at(reader)) || feeds(frame.at(reader), variables - 1));
  }

  const trail = trailOf(escape.at).filter(({ node }) => !isLeading(node));
  // `copy[key] = input[key]`, in the function that dispatches
  const isInPlace =
    escape.how === 'computed' &&
    trail.length === 1 &&
    forks.some(({ node }) => ownerOf(node) === ownerOf(escape.at.node));
  return isInPlace || trail.some((at) => feeds(at, MOST_VARIABLES));
}
