// Claude's replies, and the `tool_use` blocks in them.
import { ITEM } from '../../evaluate/index.ts';
import { accessPathOf, subjectHeldAgainst } from '../../syntax/access-paths.ts';
import { initialiserOf } from '../../syntax/bindings.ts';
import { callReceiving } from '../../syntax/callers.ts';
import { isCall, receiverOf, type Call } from '../../syntax/calls.ts';
import { importedAs } from '../../syntax/imports.ts';
import type { Module, Node, Place } from '../../syntax/module.ts';
import { isFunction, literalText, nameOf, staticKey, unwrap, withWrappers } from '../../syntax/nodes.ts';
import { someNode } from '../../syntax/walk.ts';
import type { Mark, Marker } from '../types.ts';

export const CALL_TAG = 'tool_use';

/** The mark of something that has a block under some keys. */
function blockMark(kind: Mark['kind'], { node, module }: Place, path: readonly string[], isStreamed = false): Mark {
  return {
    kind,
    node,
    module,
    name: [...path, 'name'],
    input: isStreamed ? undefined : [...path, 'input'],
    tag: { path: [...path, 'type'], value: CALL_TAG },
  };
}

/** `client.messages.create(…)` and `stream.finalMessage()`. */
export const replies: Marker = {
  hint: /messages[\s?!]*\.\s*(?:create|parse)|finalMessage/,
  markOf(node, module) {
    const resource = receiverOf(node, /^(?:create|parse)$/);
    const isReply = resource ? nameOf(resource) === 'messages' : receiverOf(node, /^finalMessage$/) !== undefined;
    return isReply ? blockMark('reply', { node, module }, ['content', ITEM]) : undefined;
  },
};

/** `block.type === 'tool_use'` marks the block, or in `blocks.filter(…)` and `blocks.find(…)` what is selected. */
export const testedBlocks: Marker = {
  hint: /["'`]tool_use["'`]/,
  markOf(node, module) {
    const subject = literalText(node) === CALL_TAG ? subjectHeldAgainst(node) : undefined;
    const field = subject && accessPathOf(subject, module);
    if (field?.keys.at(-1) !== 'type') return undefined;
    const path = field.keys.slice(0, -1);
    // The input of a streamed call follows in deltas.
    const source = initialiserOf(field.root, module);
    const isStreamed = (path.at(-1) ?? (source && nameOf(source))) === 'content_block';
    const selection = path.length === 0 ? selectionBy(field.root, node, module) : undefined;
    if (!selection || nameOf(selection.callee) === 'some') {
      return blockMark('block', { node: field.root, module }, path, isStreamed);
    }
    return blockMark('call', { node: selection, module }, nameOf(selection.callee) === 'filter' ? [ITEM] : []);
  },
};

/** Whether the callback of a list's method asks for blocks of one type, and for no others. */
export function selectsType(type: string, call: Node, module: Module): boolean {
  return someNode(isCall(call) ? call.arguments.slice(0, 1) : [], module, (node) => {
    const subject = literalText(node) === type ? subjectHeldAgainst(node) : undefined;
    const field = subject && accessPathOf(subject, module);
    return field?.keys.join() === 'type' && selectionBy(field.root, node, module) === call;
  });
}

/** The call of `filter`, `find` or `some` whose callback has a parameter, and passes only what has a label. */
function selectionBy(parameter: Node, label: Node, module: Module): Call | undefined {
  const callback = parameter.parent;
  if (!callback || !isFunction(callback) || callback.params[0] !== parameter) return undefined;
  const call = callReceiving(callback, module);
  let test = withWrappers(label).parent;
  if (!call || !receiverOf(call, /^(?:filter|find|findLast|some)$/) || test?.type !== 'BinaryExpression') {
    return undefined;
  }
  if (!test.operator.startsWith('=')) return undefined;
  while (test.parent.type === 'LogicalExpression' && test.parent.operator === '&&') test = test.parent;
  return test.parent === callback || test.parent.type === 'ReturnStatement' ? call : undefined;
}

const CALL_TYPE = /^(?:Beta)?ToolUseBlock(?:Param)?$/;
const REPLY_TYPE = /^(?:Beta)?Message$/;

/** What is declared as, or cast to, the SDK's type for a call, a list of calls or a reply. */
export const typedCalls: Marker = {
  hint: /ToolUseBlock|(?:\.|Beta)Message\b/,
  markOf(node, module) {
    if (node.type !== 'TSTypeReference') return undefined;
    const { typeName } = node;
    const imported = importedAs(typeName, module);
    const name = imported?.name ?? (typeName.type === 'TSQualifiedName' ? typeName.right.name : nameOf(typeName)) ?? '';
    const isReply = REPLY_TYPE.test(name) && imported?.specifier.startsWith('@anthropic-ai/') === true;
    const isList = node.parent.type === 'TSArrayType';
    const typed = isReply || CALL_TYPE.test(name) ? typedBy(isList ? node.parent : node) : undefined;
    if (!typed) return undefined;
    const path = [...(isList ? [ITEM] : []), ...(isReply ? ['content', ITEM] : [])];
    return blockMark(isReply ? 'reply' : 'call', { node: typed, module }, path);
  },
};

/** The expression that is cast to a type, or the parameter or variable that is declared with it. */
function typedBy({ parent }: Node): Node | undefined {
  if (parent?.type === 'TSUnionType') return typedBy(parent);
  if (parent?.type === 'TSAsExpression') return unwrap(parent.expression);
  const declared = parent?.type === 'TSTypeAnnotation' ? parent.parent : undefined;
  const isBinding = declared?.type === 'Identifier' || declared?.type === 'ObjectPattern';
  return isBinding && (isFunction(declared.parent) || declared.parent.type === 'VariableDeclarator')
    ? declared
    : undefined;
}

/** Bedrock's `block.toolUse`, or `{ toolUse }` in a pattern. */
export const converseCalls: Marker = {
  hint: /\btoolUse\b/,
  markOf(node, module) {
    const read = node.type === 'Property' && node.parent.type === 'ObjectPattern' ? node.value : node;
    const isRead = (read !== node || node.type === 'MemberExpression') && staticKey(node) === 'toolUse';
    const field = isRead && accessPathOf(read, module);
    if (!field) return undefined;
    const isStreamed = field.keys.includes('start');
    const input = isStreamed ? undefined : [...field.keys, 'input'];
    return { kind: 'block', node: field.root, module, name: [...field.keys, 'name'], input };
  },
};
