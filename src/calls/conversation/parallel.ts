// Loops that repeat all the calls of a reply, and answer one.
import { valueOf, type Part } from '../../evaluate/index.ts';
import { isLogging } from '../../heuristics/logging-calls.ts';
import type { FileAnalysis } from '../../model/file.ts';
import type { Request } from '../../sdks/requests.ts';
import { bindingOf, iteratedBy, sourcesOf, valuesOf } from '../../syntax/bindings.ts';
import { isCall, pushedOnto, receiverOf } from '../../syntax/calls.ts';
import { isLoop } from '../../syntax/jumps.ts';
import { textOf, type Module, type Node, type Place } from '../../syntax/module.ts';
import { contains, isFunction, literalText, nameOf, ownerOf, unwrap, withWrappers } from '../../syntax/nodes.ts';
import { someNode } from '../../syntax/walk.ts';
import { comesFrom } from '../origins.ts';
import { exchangesOf, possibleExchangesOf, type Exchange } from './exchanges.ts';
import { messagesIn } from './literals.ts';
import { isProse } from './messages.ts';
import { blocksOf, contentOf, isResult } from './parts.ts';

export interface PartialAnswer {
  readonly at: Place;
  /**
   * `first`: one call is picked. `each`: the reply is repeated for each call. `caught`: an error is only logged.
   * `between`: other content is added beside each result.
   */
  readonly kind: 'first' | 'each' | 'caught' | 'between';
}

export function partialAnswersOf(file: FileAnalysis): PartialAnswer[] {
  const { module } = file;
  if (!module.text.includes('tool_result')) return [];
  return file.shared(possibleExchangesOf).flatMap((exchange) => {
    const found = partialAnswerOf(exchange, file);
    const fault = found && !countsCalls(exchange, file) ? found : undefined;
    const senders = fault ? sendersOf(exchange, file).filter(({ body }) => !body.field('tools').isAbsent) : [];
    return fault && senders.length > 0 && senders.every(allowsParallelCalls) ? fault : [];
  });
}

/** Code that holds the number of calls against one or two has thought of there being several. */
function countsCalls({ reply }: Exchange, file: FileAnalysis): boolean {
  return someNode([ownerOf(reply)], file.module, (node) => {
    if (node.type !== 'BinaryExpression' || !/^[!=<>]/.test(node.operator)) return false;
    const length = unwrap(node.left);
    const isCount = length.type === 'MemberExpression' && nameOf(length) === 'length';
    return isCount && /^[12]$/.test(literalText(node.right) ?? '') && comesFrom(length.object, reply, file);
  });
}

/** The requests that a reply may come from: those of its function, else those behind the calls that give it. */
function sendersOf(exchange: Exchange, file: FileAnalysis): Request[] {
  const { module } = file;
  const isDirect = ({ library }: Request): boolean => library.sendsAsWritten === true;
  const requests = file.shared(exchangesOf).includes(exchange) ? file.requests.filter(isDirect) : [];
  const own = requests.filter(({ at }) => at.module === module && contains(ownerOf(exchange.reply), at.node));
  if (own.length > 0) return own;
  const callees = valuesOf(exchange.reply, module)
    .map(unwrap)
    .filter(isCall)
    .flatMap(({ callee }) => valueOf(callee, file) ?? []);
  const isBehind = ({ at }: Request): boolean =>
    callees.some((one) => one.module.path === at.module.path && contains(one.node, at.node));
  const behind = [file.model, ...file.workspace.models]
    .flatMap((model) => model.requests)
    .filter(isDirect)
    .filter(isBehind);
  return behind.length > 0 ? behind : requests;
}

function allowsParallelCalls({ body }: Request): boolean {
  const choice = body.field('tool_choice');
  const allows = (one: Part): boolean =>
    one.is(undefined) ||
    (one.field('disable_parallel_tool_use').isAbsent &&
      one.field('type').all.every((type) => type.is('auto') || type.is('any')));
  return choice.isKnown && choice.all.every(allows);
}

function partialAnswerOf({ echo, reply, answers }: Exchange, file: FileAnalysis): PartialAnswer | undefined {
  const { module } = file;
  const messages = answers.flatMap((node) => messagesIn(node, file));
  const blocks = messages.flatMap(blocksOf);
  const isHidden = (message: Part): boolean => !contentOf(message).isKnown;
  if (messages.some(isHidden) || blocks.some(({ isOpaque }) => isOpaque)) return undefined;
  const results = blocks.filter(isResult);
  const calls = results.map((result) => answeredBy(result, module));
  const [call] = calls;
  const name = (node: Node | undefined): unknown => node && (bindingOf(node, module) ?? textOf({ node, module }));
  if (!call || calls.some((one) => name(one) !== name(call)) || !comesFrom(call, reply, file)) return undefined;

  const list = iteratedBy(call, module);
  const loop = list && loopOver(list);
  if (loop) {
    const stops = results.every((result) => stopsAfter(result.value.node, loop));
    if (stops) return { at: { node: list, module }, kind: 'first' };
    if (contains(loop, echo)) return { at: { node: echo, module }, kind: 'each' };
    const between = blocks.find((block) => isProse(block) && followsResult(block.value.node, results, module));
    if (between && contains(loop, between.value.node)) return { at: between.value, kind: 'between' };
    const handler = silentHandlerOf(results, loop, module);
    return handler && { at: { node: handler, module }, kind: 'caught' };
  }
  const [value = call, other] = valuesOf(call, module).filter(
    (one) => one.type !== 'Literal' && nameOf(one) !== 'undefined',
  );
  const pick = unwrap(value);
  // A variable that a loop sets to each call in turn ends up with one of them.
  const passed = other ? undefined : iteratedBy(pick, module);
  const earlier = passed && loopOver(passed);
  if (earlier && !results.some(({ value: { node } }) => contains(earlier, node))) {
    return { at: { node: pick, module }, kind: 'first' };
  }

  const isDestructured = bindingOf(call, module)?.parent?.type === 'ArrayPattern';
  const isSearched = isDestructured || receiverOf(pick, /^find(?:Last)?$/) !== undefined;
  const isPicked = hasFixedIndex(pick) || (isSearched && !isInLoopOutside(pick, echo));
  return isPicked && !other ? { at: { node: pick, module }, kind: 'first' } : undefined;
}

/** `calls[0]`, `calls[calls.length - 1]` or `calls.at(-1)`. */
function hasFixedIndex(pick: Node): boolean {
  const [given] = pick.type === 'CallExpression' && receiverOf(pick, /^at$/) ? pick.arguments : [];
  const index = pick.type === 'MemberExpression' && pick.computed ? pick.property : given;
  if (index?.type === 'BinaryExpression') return nameOf(index.left) === 'length' && index.right.type === 'Literal';
  return (index?.type === 'UnaryExpression' ? index.argument : index)?.type === 'Literal';
}

/** The expression for the call whose id a result has. */
function answeredBy(result: Part, module: Module): Node | undefined {
  const id = result.field('tool_use_id').all[0]?.link?.slot;
  let node = id?.module === module ? unwrap(id.node) : undefined;
  if (node?.type === 'Identifier') {
    const property = bindingOf(node, module)?.parent;
    const [source] = sourcesOf(property?.type === 'Property' ? property.parent : node, module);
    if (property?.type === 'Property') return source && unwrap(source);
    node = source && unwrap(source);
  }
  if (node?.type !== 'MemberExpression') return undefined;
  const call = unwrap(node.object);
  const owner = bindingOf(call, module)?.parent;
  const [argument, other] = owner && isFunction(owner) && !iteratedBy(call, module) ? sourcesOf(call, module) : [];
  return argument && !other ? unwrap(argument) : call;
}

/** The `for…of` or the call of `forEach` or `map` that goes through a list. */
function loopOver({ parent }: Node): Node | undefined {
  return parent?.type === 'MemberExpression' ? parent.parent : parent;
}

/** Whether a loop ends in the round in which it gets to a node. */
function stopsAfter(node: Node, loop: Node): boolean {
  if (loop.type !== 'ForOfStatement' || !contains(loop, node)) return false;
  for (let inner = node; inner.parent && inner !== loop; inner = inner.parent) {
    if ((isLoop(inner.parent) || inner.parent.type.startsWith('Switch')) && inner.parent !== loop) return false;
    const last = inner.parent.type === 'BlockStatement' ? inner.parent.body.at(-1)?.type : undefined;
    if (last === 'ContinueStatement') return false;
    if (last === 'BreakStatement' || last === 'ReturnStatement') return true;
  }
  return false;
}

/** Whether a block is written after a result, into the same list. */
function followsResult(block: Node, results: readonly Part[], module: Module): boolean {
  const listOf = (node: Node): unknown => {
    const list = pushedOnto(node);
    return list ? (bindingOf(unwrap(list), module) ?? list) : withWrappers(node).parent;
  };
  return results.some(({ value: { node } }) => node.range[0] < block.range[0] && listOf(node) === listOf(block));
}

/** The `catch` in a loop that takes the place of all its results, and does nothing but log. */
function silentHandlerOf(results: readonly Part[], loop: Node, module: Module): Node | undefined {
  let outer = results[0]?.value.node.parent;
  while (outer && outer !== loop && outer.type !== 'TryStatement') outer = outer.parent;
  if (outer?.type !== 'TryStatement' || !outer.handler || outer.finalizer || !contains(loop, outer)) return undefined;
  const { block, handler } = outer;
  const onlyLogs = handler.body.body.every((statement) => {
    const call = statement.type === 'ExpressionStatement' ? statement.expression : undefined;
    return call?.type === 'CallExpression' ? isLogging(call, module) : statement.type === 'ContinueStatement';
  });
  return onlyLogs && results.every(({ value }) => contains(block, value.node)) ? handler : undefined;
}

function isInLoopOutside(node: Node, echo: Node): boolean {
  for (let { parent } = node; parent && !contains(parent, echo); { parent } = parent) {
    if (isLoop(parent) || isFunction(parent)) return true;
  }
  return false;
}
