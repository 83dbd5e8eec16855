// The names of tool calls: where a file gets them, and what becomes of them.
import { narrow, usesOf, type Source } from '../../evaluate/index.ts';
import { assignedTo, readersOf } from '../../syntax/bindings.ts';
import type { Module, Node } from '../../syntax/module.ts';
import { staticKey } from '../../syntax/nodes.ts';
import { offsetsOf, walkAt } from '../../syntax/walk.ts';
import { getOrCreate } from '../../util/maps.ts';
import { NameTracer, type NameFlow } from './name-flows.ts';
import { destructuresToolCall, isToolCall } from './tool-calls.ts';

/** A key that is given a string, as in every definition, takes no name out of anything. */
const NAME_KEYS = /\b(?:name|toolName|tool_name)\b(?!\s*:\s*['"`])/g;
/** The AI SDK's key for a call's name, and that of the Agent SDK's hooks. */
const OWN_KEY = /^(?:toolName|tool_name)$/;
const CALL_WORDS = /(?:[Bb]lock|[Uu]se|[Cc]all|\bparams)\b|[(,] ?(?:[a-z]{1,2}|part|item|content)(?=[,)])/g;

/** The expressions that take a name out of a tool call. This is syntax only. */
function callNamesIn(module: Module, within: Node = module.ast): Node[] {
  const names: Node[] = [];
  walkAt(within, module, offsetsOf(NAME_KEYS, module, within), (node) => {
    const key = staticKey(node) ?? '';
    if (key !== 'name' && !OWN_KEY.test(key)) return;
    if (node.type === 'MemberExpression') {
      if (!assignedTo(node) && (key !== 'name' || isToolCall(node.object, module))) names.push(node);
    } else if (node.type === 'Property' && node.parent.type === 'ObjectPattern') {
      if (key !== 'name' || destructuresToolCall(node.parent, module)) names.push(...readersOf(node.value, module));
    }
  });
  return names;
}

/** The tool calls that are passed whole to a function. */
function passedCallsIn(module: Module, within: Node): Node[] {
  const calls: Node[] = [];
  walkAt(within, module, offsetsOf(CALL_WORDS, module, within), (node) => {
    if (node.type !== 'CallExpression') return;
    calls.push(...node.arguments.filter((argument) => isToolCall(argument, module)));
  });
  return calls;
}

/** What becomes of the names that one stretch of a file gets, from an offset on. */
export function traceNames(source: Source, within: Node, from = 0): readonly NameFlow[] {
  const { module, evaluation } = source;
  const isLater = ({ range }: Node): boolean => range[0] >= from;
  const tracer = new NameTracer(evaluation);
  for (const node of callNamesIn(module, within).filter(isLater)) tracer.follow({ node, module, via: [] });
  for (const call of passedCallsIn(module, within).filter(isLater)) {
    tracer.followUses(narrow(usesOf(call, source), 'name'), []);
  }
  return tracer.flows;
}

const flowsBySource = new WeakMap<Source['evaluation'], Map<Module, readonly NameFlow[]>>();

/** What becomes of the names of a file's tool calls, there and in the functions of other files that receive them. */
export function nameFlowsOf(source: Source): readonly NameFlow[] {
  const { module, evaluation } = source;
  const known = getOrCreate(flowsBySource, evaluation, () => new Map());
  return getOrCreate(known, module, () => traceNames(source, module.ast));
}
