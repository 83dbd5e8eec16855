// The usual loop: the reply goes back into the history as it came, and then the messages that answer it.
import type { TSESTree } from '@typescript-eslint/utils';
import type { FileAnalysis } from '../../model/file.ts';
import { bindingOf, iteratedBy, readersOf, sourcesOf, targetOf, valuesOf } from '../../syntax/bindings.ts';
import { pushedOnto, receiverOf } from '../../syntax/calls.ts';
import { textOf, type Module, type Node } from '../../syntax/module.ts';
import { contains, literalUnder, nameOf, ownerOf, propertyNamed, unwrap, withWrappers } from '../../syntax/nodes.ts';
import { isShowing } from '../dispatch/name-flows.ts';
import { CLAUDE_BLOCK, isReply } from '../dispatch/tool-calls.ts';
import { isTyped } from './evidence.ts';
import { isSent, messageLiteralsOf } from './literals.ts';

export interface Exchange {
  /** The message that repeats the whole reply. */
  readonly echo: TSESTree.ObjectExpression;
  /** The expression for the reply. */
  readonly reply: Node;
  /** What is added to the history after the echo, until that is used in another way. */
  readonly answers: readonly Node[];
}

/** The exchanges that the file itself shows to be with Claude. */
export function exchangesOf(file: FileAnalysis): Exchange[] {
  const { module } = file;
  return file
    .shared(possibleExchangesOf)
    .filter(({ echo, reply }) => isReply(reply, module, CLAUDE_BLOCK) || isTyped(echo, module) || isSent(echo, file));
}

export function possibleExchangesOf(file: FileAnalysis): Exchange[] {
  const { module } = file;
  return file.shared(messageLiteralsOf).flatMap((echo) => {
    const content = propertyNamed(echo, 'content');
    const reply = content && literalUnder(echo, 'role') !== 'user' ? replyOf(content.value, module) : undefined;
    if (!reply || isEdited(reply, module)) return [];
    return { echo, reply, answers: followersOf(echo, module) };
  });
}

/** The reply whose whole content an expression is. */
function replyOf(expression: Node, module: Module, depth = 2): Node | undefined {
  const node = unwrap(expression);
  if (node.type === 'MemberExpression') return nameOf(node) === 'content' ? unwrap(node.object) : undefined;
  if (depth === 0) return undefined;
  if (node.type === 'ArrayExpression') {
    const [only, other] = node.elements;
    return only?.type === 'SpreadElement' && !other ? replyOf(only.argument, module, depth - 1) : undefined;
  }
  const property = bindingOf(node, module)?.parent;
  if (property?.type === 'Property') {
    return nameOf(property.key) === 'content' ? sourcesOf(property.parent, module)[0] : undefined;
  }
  const [only, other] = valuesOf(node, module);
  return only && !other ? replyOf(only, module, depth - 1) : undefined;
}

/** What follows a reply where its content is replaced or shortened. */
const CONTENT_WRITE = /^\.content\s*(?:=[^=]|\.(?:splice|pop|shift)\b|\.length\s*=[^=])/;

function isEdited(reply: Node, module: Module): boolean {
  return readersOf(reply, module).some(({ range }) => CONTENT_WRITE.test(module.text.slice(range[1], range[1] + 30)));
}

/** A call of a plain function, or of a method of `this`. */
const OWN_CALL = /(?:\bthis\.#?|(?<![\w$.]))(?!(?:if|for|while|switch|catch|String)\b)[\w$]+\(/;

function mayAppend(reader: Node): boolean {
  const { parent } = withWrappers(reader);
  return parent !== undefined && (parent.type === 'CallExpression' || nameOf(parent) === 'push');
}

/** The block that a node's statement is in, or that statement if it is a body by itself. */
function blockAround(node: Node): Node {
  let statement = node;
  while (statement.parent && !/Statement$|Declaration$/.test(statement.type)) statement = statement.parent;
  const { parent } = statement;
  return parent && /^(?:BlockStatement|Program|SwitchCase)$/.test(parent.type) ? parent : statement;
}

function followersOf(echo: Node, module: Module): Node[] {
  const outer = withWrappers(echo);
  const { parent } = outer;
  const isListed = parent?.type === 'ArrayExpression';
  const history = isListed ? targetOf(parent) : pushedOnto(echo);
  if (!isListed && (!history || parent?.type !== 'CallExpression')) return [];
  const siblings: readonly (Node | null)[] = isListed ? parent.elements : parent.arguments;
  const followers = siblings.slice(siblings.indexOf(outer) + 1).filter((one) => one !== null);
  // Only what stands in the echo's own block is certain to come after it.
  const block = blockAround(parent);
  const readers = history ? readersOf(unwrap(history), module) : [];
  const isShared = readers.some((reader) => ownerOf(reader) !== ownerOf(echo) && mayAppend(reader));
  let end = parent.range[1];
  for (const reader of readers) {
    if (reader.range[0] < parent.range[1] || !contains(block, reader)) continue;
    // Another function appends to the history too, and may have been called in between.
    if (isShared && OWN_CALL.test(module.text.slice(end, reader.range[0]))) break;
    const user = withWrappers(reader).parent;
    const call = user?.type === 'MemberExpression' ? withWrappers(user).parent : undefined;
    if (call?.type === 'CallExpression' && receiverOf(call, /^push$/)) followers.push(...call.arguments);
    else if (!(user && nameOf(user) === 'length') && !(user?.type === 'CallExpression' && isShowing(user))) break;
    end = (call ?? reader).range[1];
  }
  return followers;
}

/** Whether a node mentions the reply, or a name that was worked out from it. */
export function comesFrom(node: Node, reply: Node, module: Module, depth = 3): boolean {
  const inner = unwrap(node);
  if (textOf({ node: inner, module }) === textOf({ node: reply, module })) {
    return ownerOf(inner) === ownerOf(reply) || bindingOf(inner, module) === bindingOf(reply, module);
  }
  if (inner.type === 'MemberExpression') return comesFrom(inner.object, reply, module, depth);
  if (inner.type === 'CallExpression') return comesFrom(inner.callee, reply, module, depth);
  if (depth === 0 || inner.type !== 'Identifier') return false;
  const pattern = bindingOf(inner, module)?.parent?.parent;
  const list = iteratedBy(inner, module);
  const whole = pattern?.type === 'VariableDeclarator' ? pattern.init : list;
  const sources = whole ? [whole] : sourcesOf(pattern?.type === 'ObjectPattern' ? pattern : inner, module);
  return sources.some((one) => comesFrom(one, reply, module, depth - 1));
}
