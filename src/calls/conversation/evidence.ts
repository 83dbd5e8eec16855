// Whether a literal is meant for Claude. Apps have events, rows and UI state with `role` or `type: 'tool_result'` too.
import { ERROR_FLAGS, RESULT_KEYS, RESULT_STATUSES } from '../../api/messages.ts';
import { usesOf, type Source } from '../../evaluate/index.ts';
import { isAnnouncing } from '../../heuristics/call-purposes.ts';
import { ANTHROPIC_PACKAGES } from '../../sdks/anthropic/helpers.ts';
import { otherProviders } from '../../sdks/other-providers.ts';
import { isCastTo, isDeclaredAs } from '../../syntax/annotations.ts';
import { readersOf, targetOf } from '../../syntax/bindings.ts';
import { isCall, pushedOnto, receiverOf } from '../../syntax/calls.ts';
import { requiredBy } from '../../syntax/imports.ts';
import { textOf, type Module, type Node } from '../../syntax/module.ts';
import {
  isFunction,
  literalUnder,
  ownerOf,
  propertyNamed,
  staticKey,
  unwrap,
  withWrappers,
} from '../../syntax/nodes.ts';
import { plainSpecifier } from '../../syntax/specifiers.ts';

const SDK_TYPE = /\b(?:Beta)?(?:ToolResultBlockParam|ContentBlockParam|MessageParam)\b/;

function importsSdk(module: Module): boolean {
  return imports(ANTHROPIC_PACKAGES, module);
}

/** Whether a file is another provider's adapter, whose messages only seem to reach Claude through a table of adapters. */
export function isOtherProviders(module: Module): boolean {
  return imports(otherProviders.defines, module) && !importsSdk(module);
}

function imports(packages: RegExp, { ast }: Module): boolean {
  const specifiers = ast.body.flatMap((one) => {
    if (one.type === 'ImportDeclaration') return one.source.value;
    return one.type === 'VariableDeclaration'
      ? one.declarations.flatMap((declarator) => requiredBy(declarator) ?? [])
      : [];
  });
  return specifiers.some((specifier) => packages.test(plainSpecifier(specifier)));
}

/** The outermost expression that is a literal, a choice of it, or a list of such. */
function collectionOf(literal: Node): Node {
  const { parent } = withWrappers(literal);
  const isInList = parent?.type === 'ArrayExpression' || parent?.type === 'ConditionalExpression';
  return isInList ? collectionOf(parent) : literal;
}

/** The function that returns an expression. */
function returnerOf(expression: Node): Node | undefined {
  const { parent } = withWrappers(expression);
  return parent?.type === 'ReturnStatement' || parent?.type === 'ArrowFunctionExpression'
    ? ownerOf(expression)
    : undefined;
}

/** Whether the type of one of the SDK's messages or blocks is given to a literal, or to what holds it. */
export function isTyped(literal: Node, module: Module): boolean {
  if (!importsSdk(module)) return false;
  const node = collectionOf(literal);
  if (isCastTo(SDK_TYPE, literal, module) || isCastTo(SDK_TYPE, node, module)) return true;
  const holder = targetOf(node) ?? pushedOnto(node);
  if (holder) return isDeclaredAs(SDK_TYPE, unwrap(holder), module);
  const owner = returnerOf(node);
  if (!owner || !isFunction(owner)) return false;
  if (owner.returnType) return SDK_TYPE.test(textOf({ node: owner.returnType, module }));
  const call = withWrappers(owner).parent;
  return call !== undefined && receiverOf(call, /^(?:map|flatMap)$/) !== undefined && isTyped(call, module);
}

/** Whether a list, or a copy of it, becomes the `content` or the `messages` of something, or is handed on. */
function goesIntoConversation(list: Node, module: Module): boolean {
  return readersOf(unwrap(list), module).some((reader) => {
    const { parent: user } = withWrappers(reader);
    const whole = user?.type === 'SpreadElement' ? user.parent : reader;
    const { parent } = withWrappers(whole);
    if (parent?.type === 'Property') return /^(?:content|messages)$/.test(staticKey(parent) ?? '');
    return returnerOf(whole) !== undefined || (isCall(parent) && parent.parent.type !== 'ExpressionStatement');
  });
}

/** Whether a literal is kept for a conversation as it is, and not announced, stored or converted. */
function isKept(literal: Node, keys: readonly string[], source: Source): boolean {
  const node = collectionOf(literal);
  const { parent } = withWrappers(node);
  const list = pushedOnto(node);
  if (list && !goesIntoConversation(list, source.module)) return false;
  if (parent?.type === 'Property') {
    const isInMessage = staticKey(parent) === 'content' && parent.parent.type === 'ObjectExpression';
    if (!isInMessage || !isKept(parent.parent, ['content'], source)) return false;
  } else if (!list && !targetOf(node) && !returnerOf(node)) {
    return false;
  }
  return !usesOf(literal, source).some((use) => {
    if (use.kind === 'part') return keys.includes(use.key ?? '');
    return use.kind === 'escape' && isCall(use.node) && isAnnouncing(use.node, use.module);
  });
}

function hasOnly(literal: Node, keys: readonly string[]): boolean {
  return literal.type === 'ObjectExpression' && literal.properties.every((one) => keys.includes(staticKey(one) ?? ''));
}

/** Whether an object has the API's key for a call's id, and nothing that an app would add. */
export function isShapedLikeResult(node: Node, tolerated: readonly string[] = []): boolean {
  const status = literalUnder(node, 'status');
  return (
    node.type === 'ObjectExpression' &&
    propertyNamed(node, 'tool_use_id') !== undefined &&
    hasOnly(node, [...RESULT_KEYS.allowed, ...tolerated]) &&
    (status === undefined || RESULT_STATUSES.allowed.includes(status))
  );
}

export function isClaudeResult(literal: Node, source: Source): boolean {
  return isTyped(literal, source.module) || (isShapedLikeResult(literal) && isKept(literal, ['content'], source));
}

/** Whether a result goes into a conversation, though an adapter may yet copy it. No copy gains a flag that it lacks. */
export function isConversationResult(literal: Node, source: Source): boolean {
  // `{ type: 'tool_result', ...outcome }`
  const isSpread =
    literal.type === 'ObjectExpression' &&
    literal.properties.every((one) => one.type === 'SpreadElement' || staticKey(one) === 'type');
  const hasShape = isSpread ? importsSdk(source.module) : isShapedLikeResult(literal, [ERROR_FLAGS.mcp.key]);
  const isShaped = hasShape && !isOtherProviders(source.module);
  return isTyped(literal, source.module) || (isShaped && isKept(literal, [], source));
}

/** Whether a message has the API's keys and is kept as it is. It counts as Claude's if its blocks do. */
export function isShapedLikeMessage(literal: Node, source: Source): boolean {
  const isForeignRole = literalUnder(literal, 'role') !== 'user' && !importsSdk(source.module);
  return !isForeignRole && hasOnly(literal, ['role', 'content']) && isKept(literal, ['role', 'content'], source);
}
