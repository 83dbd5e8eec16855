// Where to send a reader who looks for a tool's handler: past the wrappers and base classes that serve every tool.
import type { ProgramPoint } from '../../evaluate/index.ts';
import type { Tool } from '../../sdks/types.ts';
import { accessPathOf } from '../../syntax/access-paths.ts';
import { isCall, type Call } from '../../syntax/calls.ts';
import type { Place } from '../../syntax/module.ts';
import { contains, functionAround, isFunction, unwrap, withWrappers } from '../../syntax/nodes.ts';
import { calleesOf } from '../trace/callees.ts';
import { trailOf } from '../trace/scenario.ts';
import type { Handler } from './handlers.ts';

export function ownPlaceOf(handler: Handler, tool: Tool): Place {
  const name = tool.name.likely?.value;
  const input = name && isFunction(handler.place.node) && !isBeside(handler.place, name) ? handler.input() : undefined;
  if (!name || !input) return handler.place;
  const [read] = input.reads.filter(({ at }) => input.isOwn(at));
  const handings = input.mentions.map(({ node, frame }) => frame.at(withWrappers(node).parent ?? node));
  let { place } = handler;
  // Each step is a call in the function that the last one has led to.
  for (const at of [...(read ? trailOf(read.at).toReversed() : []), ...handings]) {
    const { node, module } = at;
    if (!isCall(node) || module !== place.module || !contains(place.node, node) || isBeside(place, name)) continue;
    const [callee, other] = calleesOf(node, at.frame).frames.map((one) => one.at(one.scope));
    if (callee && !other && (isBeside(callee, name) || callsWhatWasGiven(node, at, place))) place = callee;
  }
  return place;
}

/** Whether a function is written in the call, the object or the class that has the tool's name. */
function isBeside({ node, module }: Place, name: Place): boolean {
  const { parent } = withWrappers(node);
  const holder = parent && !isCall(parent) && 'key' in parent ? parent.parent : parent;
  return (
    module === name.module &&
    /^(?:(?:Call|Object)Expression|ClassBody)$/.test(holder?.type ?? '') &&
    contains(holder ?? node, name.node)
  );
}

/** `run(input)` or `tool.run(input)`, in a closure whose maker has been given `run` or `tool`, or loops over the tools. */
function callsWhatWasGiven(call: Call, { module }: ProgramPoint, closure: Place): boolean {
  const { root } = accessPathOf(unwrap(call.callee), module);
  if (contains(closure.node, root)) return false;
  const maker = functionAround(root);
  const loop = root.parent?.parent?.parent;
  return maker?.params.some((one) => contains(one, root)) === true || loop?.type === 'ForOfStatement';
}
