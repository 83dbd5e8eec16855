// Expressions that are spelt like the name of a called tool.
import { bindingOf, iteratedBy, sourcesOf } from '../syntax/bindings.ts';
import { pickedFrom } from '../syntax/calls.ts';
import { textOf, type Module, type Node } from '../syntax/module.ts';
import { isFunction, nameOf, ownerOf, unwrap } from '../syntax/nodes.ts';
import { functionName, isNamedForOneTool, isNamedForTools } from './holder-names.ts';

/** In every file that gets a tool call from a library. */
export const HANDLES_CALLS = /tool_?(?:use|call|name)|CallTool|tools\/call/i;

/** Whether a subject is `block.name` or the like, in a condition or a function that is about tool calls. */
export function isNearToolCall(subject: Node, test: Node, module: Module): boolean {
  if (subject.type !== 'MemberExpression' || nameOf(subject) !== 'name') return false;
  if (/(?:block|call|part|content|fn)$/i.test(nameOf(subject.object) ?? '')) {
    return HANDLES_CALLS.test(textOf({ node: ownerOf(test), module }));
  }
  const condition = test.parent?.type === 'LogicalExpression' ? textOf({ node: test.parent, module }) : '';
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
