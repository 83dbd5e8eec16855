// Which expressions are a model's call of a tool, as far as one file's syntax shows it.
import type { TSESTree } from '@typescript-eslint/utils';
import { isCastTo, isDeclaredAs } from '../../syntax/annotations.ts';
import { bindingOf, iteratedBy, readersOf, sourcesOf } from '../../syntax/bindings.ts';
import { pickedFrom, receiverOf } from '../../syntax/calls.ts';
import { textOf, type Module, type Node } from '../../syntax/module.ts';
import { isFunction, literalText, nameOf, unwrap, withWrappers } from '../../syntax/nodes.ts';
import { labelsOf, testOn } from './name-tests.ts';

interface Search {
  /** How many more names and calls are looked through. */
  readonly depth: number;
  /** Whether a name such as `toolCall` is evidence. Other providers' calls and apps' own records have it too. */
  readonly trustsNames: boolean;
}

const ANY_CALL: Search = { depth: 6, trustsNames: true };
/** Accepts only what a type, a test of `type` or a request shows to be a block of Claude's reply. */
export const CLAUDE_BLOCK: Search = { depth: 6, trustsNames: false };

function deeper(search: Search): Search {
  return { ...search, depth: search.depth - 1 };
}

const answers = new WeakMap<Node, Map<string, boolean>>();

/** All reads of a variable have one answer, so the work stays linear in them and in its callers. */
function remembered(find: typeof findToolCall, node: Node, module: Module, search: Search): boolean {
  const subject = bindingOf(node, module) ?? node;
  const known = answers.get(subject) ?? new Map<string, boolean>();
  const key = `${find.name} ${search.depth} ${String(search.trustsNames)}`;
  const answer = known.get(key) ?? find(node, module, search);
  answers.set(subject, known.set(key, answer));
  return answer;
}

const REPLY_TYPE = /^:\s*(?:Anthropic\.(?:\w+\.)*(?:Beta)?|Beta)Message$/;
const CALL_TYPE = /\b(?:Beta)?ToolUse(?:Block(?:Param)?)?\b|["']tool_use["']/;
const NAMED_LIKE_CALL = /tool_?(?:use|call)(?:_?(?:block|content))?$|^content_?block$/i;
const NAMED_LIKE_CALLS = /tool_?(?:use|call)(?:_?block)?s$/i;
const SELECTS_CALLS = /===?\s*["'`]tool_use["'`]|["'`]tool_use["'`]\s*==|\bisToolUse/;

/** A `tool_use` block, a streamed one, Bedrock's `toolUse`, or the `params` of an MCP `tools/call` request. */
export function isToolCall(expression: Node, module: Module, search = ANY_CALL): boolean {
  return (
    isCastTo(CALL_TYPE, unwrap(expression), module) || remembered(findToolCall, unwrap(expression), module, search)
  );
}

function findToolCall(node: Node, module: Module, search: Search): boolean {
  if (search.trustsNames && NAMED_LIKE_CALL.test(nameOf(node) ?? '')) return true;
  if (search.depth === 0) return false;
  if (search.trustsNames && isCallParams(node, module)) return true;
  const list = pickedFrom(node);
  if (list) return selectsCalls(node, module) || holdsToolCalls(list, module, deeper(search));
  if (node.type !== 'Identifier' && node.type !== 'MemberExpression') return false;
  if (isDeclaredAs(CALL_TYPE, node, module) || readersOf(node, module).some((one) => isNarrowed(one, module))) {
    return true;
  }
  const iterated = iteratedBy(node, module);
  if (iterated) return holdsToolCalls(iterated, module, deeper(search));
  return sourcesOf(node, module).some((source) => isToolCall(source, module, deeper(search)));
}

/** The content of a reply, or the calls that were picked out of it. */
function holdsToolCalls(expression: Node, module: Module, search = ANY_CALL): boolean {
  return (
    isCastTo(CALL_TYPE, unwrap(expression), module) || remembered(findToolCalls, unwrap(expression), module, search)
  );
}

function findToolCalls(node: Node, module: Module, search: Search): boolean {
  const name = nameOf(node) ?? '';
  if (search.trustsNames && NAMED_LIKE_CALLS.test(name)) return true;
  if (isDeclaredAs(CALL_TYPE, node, module)) return true;
  if (search.depth === 0) return false;
  if (node.type === 'MemberExpression' && name === 'content') return isReply(node.object, module, deeper(search));
  if (node.type === 'LogicalExpression') return holdsToolCalls(node.left, module, deeper(search));
  const copied = receiverOf(node, /^(?:filter|slice)$/);
  if (copied) return selectsCalls(node, module) || holdsToolCalls(copied, module, deeper(search));
  return sourcesOf(node, module).some((source) => holdsToolCalls(source, module, deeper(search)));
}

/** What a request of the Messages API gives back. */
export function isReply(expression: Node, module: Module, search = ANY_CALL): boolean {
  return remembered(findReply, unwrap(expression), module, search);
}

function findReply(node: Node, module: Module, search: Search): boolean {
  if (node.type === 'CallExpression') {
    const resource = receiverOf(node, /^(?:create|parse)$/);
    return resource ? nameOf(resource) === 'messages' : nameOf(node.callee) === 'finalMessage';
  }
  if (isDeclaredAs(REPLY_TYPE, node, module)) return true;
  return search.depth > 0 && sourcesOf(node, module).some((source) => isReply(source, module, deeper(search)));
}

/** Whether the callback of `find` or `filter` asks for `tool_use` blocks. */
export function selectsCalls(call: Node, module: Module): boolean {
  const [callback] = call.type === 'CallExpression' ? call.arguments : [];
  return callback !== undefined && SELECTS_CALLS.test(textOf({ node: callback, module }));
}

/** Whether an expression's `type` is held against `tool_use` here. */
function isNarrowed(reader: Node, module: Module): boolean {
  const { parent } = withWrappers(reader);
  const test = parent?.type === 'MemberExpression' && nameOf(parent) === 'type' ? testOn(parent) : undefined;
  return test !== undefined && labelsOf(test, module).some((label) => literalText(label) === 'tool_use');
}

/** Whether a pattern takes a tool call apart. */
export function destructuresToolCall(pattern: TSESTree.ObjectPattern, module: Module): boolean {
  const { parent } = pattern;
  if (parent.type === 'Property') {
    const key = nameOf(parent.key) ?? '';
    return NAMED_LIKE_CALL.test(key) || (key === 'params' && isCallRequest(parent.parent, module));
  }
  const iterated = iteratedBy(pattern, module);
  if (iterated) return holdsToolCalls(iterated, module);
  return isDeclaredAs(CALL_TYPE, pattern, module) || sourcesOf(pattern, module).some((one) => isToolCall(one, module));
}

function isCallParams(node: Node, module: Module): boolean {
  if (node.type === 'MemberExpression') return nameOf(node) === 'params' && isCallRequest(unwrap(node.object), module);
  const property = bindingOf(node, module)?.parent;
  return property?.type === 'Property' && nameOf(property.key) === 'params' && isCallRequest(property.parent, module);
}

/** Whether a name or a pattern holds the request of an MCP `tools/call` handler. */
function isCallRequest(node: Node, module: Module, depth = 2): boolean {
  if (isDeclaredAs(/\bCallToolRequest(?:Schema)?\b/, node, module)) return true;
  const handler = bindingOf(node, module)?.parent;
  const registration = handler && isFunction(handler) ? withWrappers(handler).parent : undefined;
  const [method] = registration?.type === 'CallExpression' ? registration.arguments : [];
  if (method && (nameOf(method) === 'CallToolRequestSchema' || literalText(method) === 'tools/call')) return true;
  return depth > 0 && sourcesOf(node, module).some((source) => isCallRequest(unwrap(source), module, depth - 1));
}
