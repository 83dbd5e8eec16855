// Whether the expression that a string is held against is the name of a tool.
import type { NameTest } from '../calls/dispatch/name-tests.ts';
import { nameUsesOf } from '../calls/dispatch/name-uses.ts';
import { candidatesOf, evaluate, framesAt, valueOf, type Source } from '../evaluate/index.ts';
import { functionName, isNamedForOneTool, isNamedForTools } from '../heuristics/holder-names.ts';
import { idOf } from '../model/lineage.ts';
import { bindingOf, iteratedBy, sourcesOf } from '../syntax/bindings.ts';
import { pickedFrom } from '../syntax/calls.ts';
import { textOf, type Module, type Node, type Place } from '../syntax/module.ts';
import { isFunction, nameOf, ownerOf, unwrap } from '../syntax/nodes.ts';
import type { Survey } from './survey.ts';

/** In every file that gets a tool call from a library. */
export const HANDLES_CALLS = /tool_?(?:use|call|name)|CallTool|tools\/call/i;

const testedBySource = new WeakMap<Source['evaluation'], Set<string>>();

/** The subjects that the names of a file's tool calls become, and the tables that they are looked up in. */
function testedFrom(source: Source): ReadonlySet<string> {
  let tested = testedBySource.get(source.evaluation);
  if (!tested) {
    const places = nameUsesOf(source).flatMap((flow) => {
      if (flow.kind !== 'test') return [];
      const table = flow.test.table && valueOf(flow.test.table, { ...source, module: flow.module });
      return [flow, ...(table ? candidatesOf(table).map(({ value }) => value) : [])];
    });
    testedBySource.set(source.evaluation, (tested = new Set(places.map(spanOf))));
  }
  return tested;
}

function spanOf(place: Place): string {
  return `${place.node.range[1]} ${idOf(place)}`;
}

/** Whether a subject is a tool call's name, or a table is tested with one, in its own file or in one that imports it. */
export function meetsCallName(place: Place, survey: Survey): boolean {
  const meets = (module: Module | undefined): boolean =>
    module !== undefined && testedFrom(survey.analysisOf(module)).has(spanOf(place));
  if (meets(place.module)) return true;
  return survey
    .importersOf(place.module.path)
    .some((file) => HANDLES_CALLS.test(survey.project.texts.get(file) ?? '') && meets(survey.moduleOf(file)));
}

/** Whether an expression reads the name out of a definition, as in `tools.find((one) => one.name === …)`. */
export function readsDefinition({ node, module }: Place, survey: Survey): boolean {
  const { evaluation } = survey.analysisOf(module);
  evaluation.refill();
  return framesAt({ node, module }, { anchor: evaluation.frameOf(module), callers: 0 }).some((frame) =>
    candidatesOf(evaluate(node, frame)).some(({ value }) => value.kind === 'primitive' && survey.defines(value)),
  );
}

/** Whether a subject is `block.name` or the like, in a condition or a function that is about tool calls. */
export function isNearToolCall({ subject, node }: NameTest, module: Module): boolean {
  if (subject.type !== 'MemberExpression' || nameOf(subject) !== 'name') return false;
  if (/(?:block|call|part|content|fn)$/i.test(nameOf(subject.object) ?? '')) {
    return HANDLES_CALLS.test(textOf({ node: ownerOf(node), module }));
  }
  const condition = node.parent?.type === 'LogicalExpression' ? textOf({ node: node.parent, module }) : '';
  return condition.includes(`${textOf({ node: subject.object, module })}.type`) && HANDLES_CALLS.test(condition);
}

const DEPTH = 3;

/** `toolName`, `tool.name`, `t.name` for a `t` out of `tools`, or the parameter `name` of `runTool`. */
export function isCalledToolName(subject: Node, module: Module, depth = DEPTH): boolean {
  const node = unwrap(subject);
  const name = nameOf(node) ?? '';
  if (isNamedForOneTool(name) || (/names$/i.test(name) && isNamedForTools(name))) return true;
  if (node.type === 'MemberExpression') return name === 'name' && isCalledTool(node.object, module, depth);
  if (node.type === 'CallExpression') return /tool\w*\W*\.map\(.*\.name\)+$/is.test(textOf({ node, module }));
  const binding = bindingOf(node, module);
  if (binding?.parent && isFunction(binding.parent) && name === 'name') return isNamedForTools(functionName(binding));
  return depth > 0 && sourcesOf(node, module).some((source) => isCalledToolName(source, module, depth - 1));
}

function isCalledTool(expression: Node, module: Module, depth: number): boolean {
  const node = unwrap(expression);
  const name = nameOf(node.type === 'CallExpression' ? node.callee : node);
  if (isNamedForTools(name) || name === 'function') return true;
  const list = pickedFrom(node) ?? iteratedBy(node, module);
  return depth > 0 && (list ? [list] : sourcesOf(node, module)).some((one) => isCalledTool(one, module, depth - 1));
}
