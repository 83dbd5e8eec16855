// The faults that one message has, whatever comes before and after it.
import {
  contradict,
  coOccur,
  hasKind,
  holds,
  readsValue,
  withSmallBudget,
  type Part,
  type ProgramPoint,
  type Value,
} from '../../evaluate/index.ts';
import { CALL_TAG } from '../../sdks/anthropic/marks.ts';
import type { Place } from '../../syntax/module.ts';
import { literalText, staticKey } from '../../syntax/nodes.ts';
import { someNode } from '../../syntax/walk.ts';
import { roleOfValue } from '../origins.ts';
import { blocksOf, contentOf, isResult, ownGuards, roleOf, typeOf, type MessageFault } from './parts.ts';

/** The roles under which other providers take results. */
const RESULT_ROLES = /^(?:tool|function|tool_result)$/;

export function messageFaultsOf(message: Part): MessageFault[] {
  if (isResult(message) && message.field('role').isAbsent) return [{ kind: 'bareResult', at: message }];
  const role = message.field('role').only;
  if (role?.string === undefined) return [];
  const blocks = blocksOf(message);
  const unlisted = contentOf(message).present.filter(isResult);
  const faults: MessageFault[] = unlisted.map((at) => ({ kind: 'unlistedResult', at, on: 'use' }));
  if (RESULT_ROLES.test(role.string)) {
    // Another role alone would turn OpenAI's result into plain text.
    faults.push({
      kind: 'toolRole',
      at: role,
      on: 'use',
      about: role,
      right: blocks.some(isResult) ? 'user' : undefined,
    });
  } else if (!role.is('user') && blocks.some((block) => isResult(block) && !dependsOnRole(block))) {
    faults.push({ kind: 'resultRole', at: role, on: 'use', about: role, right: 'user' });
  }
  for (const at of role.is('system') ? [] : blocks.filter(isToolChange)) {
    faults.push({ kind: 'changeRole', at, about: at.field('type').likely });
  }
  if (roleOf(message) === 'user') faults.push(...contentOf(message).present.flatMap(orderFaultsOf));
  return faults;
}

/** A function that converts the blocks of any message yields a result only where its input has one. */
function dependsOnRole({ when }: Part): boolean {
  return when.some(({ test }) => test && !holdsString(CALL_TAG, test) && readsKey(test, /^(?:type|role)$/, 1));
}

function holdsString(text: string, { node, module }: Place): boolean {
  return someNode([node], module, (one) => literalText(one) === text);
}

function readsKey(test: ProgramPoint, key: RegExp, depth?: number): boolean {
  const isKey = ({ node }: Place, value: Value): boolean =>
    key.test((value.kind === 'unknown' ? value.key : undefined) ?? staticKey(node) ?? '');
  return withSmallBudget(() => readsValue(test, isKey, { depth })) ?? true;
}

/** Whether a condition may mean that there are no results: it counts something, or looks at a reply. */
function mayCountCalls(test: ProgramPoint): boolean {
  return (
    readsKey(test, /^(?:length|size|type|stop_reason)$/) ||
    withSmallBudget(() => readsValue(test, (_, value) => roleOfValue(value) !== undefined)) !== false
  );
}

export function isToolChange(block: Part): boolean {
  return /^tool_(?:addition|removal)$/.test(typeOf(block) ?? '');
}

export function isProse(block: Part): boolean {
  return /^(?:text|image|document)$/.test(typeOf(block) ?? '');
}

function orderFaultsOf({ items }: Part): MessageFault[] {
  const last = items.findLastIndex((item) => !item.isStale && isResult(item));
  const result = items[last];
  if (!result || dependsOnRole(result)) return [];
  const resultGuards = ownGuards(result);
  const isBefore = (block: Part): boolean => {
    const own = ownGuards(block);
    if (!isProse(block) || contradict(block.when, result.when)) return false;
    if (own.some(({ kind }) => kind !== 'test' && kind !== 'repeated')) return false;
    if (hasKind(own, 'repeated')) return own.every((guard) => holds(resultGuards, guard));
    const isIndependent = own.every(({ test }) => test && !mayCountCalls(test));
    return isIndependent ? hasKind(resultGuards, 'repeated') || coOccur(own, resultGuards) : resultGuards.length === 0;
  };
  const at = items.slice(0, last).find(isBefore);
  return at ? [{ kind: 'order', at, about: at.field('type').likely }] : [];
}
