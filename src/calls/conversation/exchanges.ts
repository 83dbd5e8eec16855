// The usual loop: the reply goes back into the history as it came, and then the messages that answer it.
import type { TSESTree } from '@typescript-eslint/utils';
import { isShowing } from '../../heuristics/logging-calls.ts';
import type { FileAnalysis } from '../../model/file.ts';
import { assignedTo, bindingOf, readersOf, sourcesOf, targetOf, valuesOf } from '../../syntax/bindings.ts';
import { pushedOnto, receiverOf } from '../../syntax/calls.ts';
import { globalPathOf } from '../../syntax/globals.ts';
import type { Module, Node } from '../../syntax/module.ts';
import {
  contains,
  literalUnder,
  nameOf,
  ownerOf,
  propertyNamed,
  staticKey,
  unwrap,
  withWrappers,
} from '../../syntax/nodes.ts';
import { walk } from '../../syntax/walk.ts';
import type { Range } from '../../util/ranges.ts';
import { isReply } from '../origins.ts';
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
    .filter(({ echo, reply }) => isTyped(echo, module) || isSent(echo, file) || isReply(reply, file));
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

/** Whether the content of a reply is replaced or shortened. */
function isEdited(reply: Node, module: Module): boolean {
  return readersOf(reply, module).some((reader) => {
    const content = withWrappers(reader).parent;
    const next = content && nameOf(content) === 'content' ? withWrappers(content).parent : undefined;
    if (!content || !next) return false;
    return [content, next].some(assignedTo) || /^(?:splice|pop|shift)$/.test(staticKey(next) ?? '');
  });
}

/** Whether a stretch of a block calls a function of the file, or a method of `this`. */
function callsOwnCode(block: Node, [start, end]: Range, module: Module): boolean {
  let isCalled = false;
  walk(block, module, (node) => {
    const callee = node.type === 'CallExpression' && node.range[0] >= start ? unwrap(node.callee) : undefined;
    isCalled ||=
      callee?.type === 'MemberExpression'
        ? callee.object.type === 'ThisExpression' && node.range[1] <= end
        : !!callee && globalPathOf(callee, module) === undefined && node.range[0] < end;
    return node.range[0] < end && node.range[1] > start;
  });
  return isCalled;
}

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
    if (isShared && callsOwnCode(block, [end, reader.range[0]], module)) break;
    const user = withWrappers(reader).parent;
    const call = user?.type === 'MemberExpression' ? withWrappers(user).parent : undefined;
    if (call?.type === 'CallExpression' && receiverOf(call, /^push$/)) followers.push(...call.arguments);
    else if (!(user && nameOf(user) === 'length') && !(user?.type === 'CallExpression' && isShowing(user, module))) {
      break;
    }
    end = (call ?? reader).range[1];
  }
  return followers;
}
