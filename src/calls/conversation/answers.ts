// What the usual loop sends where results are due.
import { framesAt, isString, pathTo, type Part } from '../../evaluate/index.ts';
import { makesRandomId } from '../../heuristics/call-purposes.ts';
import type { FileAnalysis } from '../../model/file.ts';
import { CALL_TAG, selectsType } from '../../sdks/anthropic/marks.ts';
import { valuesOf } from '../../syntax/bindings.ts';
import { isCall, receiverOf } from '../../syntax/calls.ts';
import { isLoop } from '../../syntax/jumps.ts';
import type { Node } from '../../syntax/module.ts';
import { contains, isFunction, literalText, nameOf, unwrap } from '../../syntax/nodes.ts';
import { comesFrom } from '../origins.ts';
import { exchangesOf, type Exchange } from './exchanges.ts';
import { localFaultsOf, resultFaultsOf } from './history.ts';
import { messagesIn } from './literals.ts';
import { isProse } from './messages.ts';
import { blocksOf, contentOf, isResult, roleOf, type MessageFault } from './parts.ts';

const FILTERING = /^filter$/;
const FINDING = /^(?:find|findLast|some)$/;

export function answerFaultsOf(file: FileAnalysis): MessageFault[] {
  return file.shared(exchangesOf).flatMap((exchange) => {
    const messages = exchange.answers.map((node) => messagesIn(node, file).filter(({ isObject }) => isObject));
    const [first] = exchange.answers;
    const [message, other] = messages[0] ?? [];
    const early = first && first.type !== 'SpreadElement' && message && !other ? earlyFaultOf(message) : undefined;
    const results = messages.flat().flatMap(blocksOf).filter(isResult);
    // Only a request that runs again, in a loop around the answers, is certain to send them.
    const senders = file.requests.filter(
      ({ library, at }) =>
        library.sendsAsWritten === true && at.module === file.module && shareLoop(at.node, exchange.echo),
    );
    return [
      ...(senders.length === 1 ? senders : []).flatMap((request) => resultFaultsOf(results, request)),
      ...messages.flat().flatMap((one) => [...localFaultsOf(one), ...madeUpIdsOf(one)]),
      ...(first && early && hasCalls(first, exchange, file) ? [early] : []),
    ];
  });
}

function shareLoop(first: Node, second: Node): boolean {
  for (let { parent } = second; parent && !isFunction(parent); { parent } = parent) {
    if (isLoop(parent) && contains(parent, first)) return true;
  }
  return false;
}

/** What is wrong with a message if it directly follows a call. */
function earlyFaultOf(message: Part): MessageFault | undefined {
  const role = message.field('role').only;
  if (role?.is('system')) return { kind: 'systemBetween', at: role, on: 'use' };
  const { all } = contentOf(message);
  const isPlain = (content: Part): boolean =>
    isString(content) || (content.items.length > 0 && content.items.every(isProse));
  const [at] = all;
  return at?.link && roleOf(message) === 'user' && all.every(isPlain)
    ? { kind: 'plainText', at: at.link.slot }
    : undefined;
}

/** The API makes up the ids of a reply, so the program cannot know one. */
function madeUpIdsOf(message: Part): MessageFault[] {
  return blocksOf(message)
    .filter(isResult)
    .flatMap((result): MessageFault[] => {
      const id = result.field('tool_use_id').only;
      const slot = id?.link?.slot;
      const node = slot && unwrap(slot.node);
      const isRandom = slot !== undefined && isCall(node) && makesRandomId(node, slot.module);
      const isSpelt =
        node?.type === 'Literal' || (node?.type === 'TemplateLiteral' && node.quasis.some(({ value }) => value.raw));
      return slot && (isRandom || isSpelt) ? [{ kind: 'wrongId', at: slot }] : [];
    });
}

/** Whether a node runs only if the reply has a call. */
function hasCalls(node: Node, { reply }: Exchange, file: FileAnalysis): boolean {
  const { module, evaluation } = file;
  const writes = valuesOf(reply, module).map(({ range }) => range[0]);
  // A test says nothing of a reply that has been replaced since.
  const isCurrent = ({ range }: Node): boolean => !writes.some((at) => at > range[1] && at < node.range[0]);
  const implies = (test: Node, outcome: boolean): boolean =>
    isCurrent(test) && impliesCalls(test, outcome, reply, file);
  for (let inner = node; inner.parent; inner = inner.parent) {
    const outer = inner.parent;
    if (outer.type === 'WhileStatement' && implies(outer.test, true)) return true;
    if (outer.type === 'ForOfStatement' && isCurrent(outer.right) && isSelection(outer.right, FILTERING, reply, file)) {
      return true;
    }
    const isCase = outer.type === 'SwitchCase' && outer.test && literalText(outer.test) === 'tool_use';
    if (isCase && isCurrent(outer.parent.discriminant) && comesFrom(outer.parent.discriminant, reply, file)) {
      return true;
    }
  }
  const [frame] = framesAt({ node, module }, { anchor: evaluation.frameOf(module), folded: true });
  const path = (frame && pathTo(frame.at(node))) ?? [];
  return path.some(
    ({ kind, test, branch }) => kind === 'test' && test && typeof branch === 'boolean' && implies(test.node, branch),
  );
}

/** Whether an expression is what a method makes of the reply's calls. */
function isSelection(expression: Node, method: RegExp, reply: Node, file: FileAnalysis): boolean {
  const { module } = file;
  const [value = expression, other] = valuesOf(expression, module);
  const call = unwrap(value);
  const list = receiverOf(call, method);
  return !other && list !== undefined && selectsType(CALL_TAG, call, module) && comesFrom(list, reply, file);
}

function impliesCalls(condition: Node, outcome: boolean, reply: Node, file: FileAnalysis): boolean {
  const test = unwrap(condition);
  const inner = (node: Node, wanted: boolean): boolean => impliesCalls(node, wanted, reply, file);
  if (test.type === 'UnaryExpression') return test.operator === '!' && inner(test.argument, !outcome);
  if (test.type === 'LogicalExpression') {
    const sides = [test.left, test.right].map((side) => inner(side, outcome));
    return (test.operator === '&&') === outcome ? sides.includes(true) : !sides.includes(false);
  }
  if (test.type === 'BinaryExpression') {
    const right = literalText(test.right);
    const isEqual = test.operator.startsWith('=') === outcome;
    if (right === 'tool_use') return isEqual && comesFrom(test.left, reply, file);
    if (right !== '0') return false;
    return (test.operator === '>' ? outcome : /^[!=]=/.test(test.operator) && !isEqual) && inner(test.left, true);
  }
  if (!outcome) return false;
  const isCount = test.type === 'MemberExpression' && nameOf(test) === 'length';
  return isCount ? isSelection(test.object, FILTERING, reply, file) : isSelection(test, FINDING, reply, file);
}
