// Whether the calls and the results of a known history belong together.
import { CALL_ID, SERVER_CALL_ID } from '../../api/messages.ts';
import { isString, Part } from '../../evaluate/index.ts';
import { selectsType } from '../../sdks/anthropic/marks.ts';
import { valuesOf } from '../../syntax/bindings.ts';
import { nameOf, unwrap } from '../../syntax/nodes.ts';
import { nearest } from '../../util/nearest.ts';
import { isProse } from './messages.ts';
import { blocksOf, contentOf, hasComputedId, isResult, roleOf, typeOf, type MessageFault } from './parts.ts';
import type { Turn } from './turns.ts';

/** A call and its result, both written out. */
export interface Pair {
  readonly call: Part;
  readonly result: Part;
}

function idOf(block: Part): Part | undefined {
  return block.field(isResult(block) ? 'tool_use_id' : 'id').only;
}

function callsOf(turn: Turn | undefined): Part[] {
  return turn?.role === 'assistant' ? turn.blocks.filter((block) => typeOf(block) === 'tool_use') : [];
}

function resultsOf(turn: Turn | undefined): Part[] {
  return turn?.role === 'user' ? turn.blocks.filter(isResult) : [];
}

/** The ids of some blocks, if all are known. */
function idsOf(blocks: readonly Part[]): Set<string> | undefined {
  const ids = blocks.flatMap((block) => idOf(block)?.string ?? []);
  return ids.length === blocks.length ? new Set(ids) : undefined;
}

/** Whether a turn is known to its end on one side. An unknown neighbour may be of the same role, and so part of it. */
function isWhole(turn: Turn, neighbour: Turn | undefined): boolean {
  return turn.isKnown && (!neighbour || neighbour.role !== undefined);
}

export function pairsOf(turns: readonly Turn[]): Pair[] {
  const calls = new Map(turns.flatMap(callsOf).map((call) => [idOf(call)?.string, call]));
  return turns.flatMap(resultsOf).flatMap((result) => {
    const id = idOf(result)?.string;
    const call = id === undefined ? undefined : calls.get(id);
    return call ? { call, result } : [];
  });
}

/** With async tools, a call has several results, in later turns too. */
export function pairingFaultsOf(turns: readonly Turn[], mayBeAsync: boolean): MessageFault[] {
  const faults = repeatsIn(turns.flatMap(callsOf), 'repeatedCall');
  for (const [index, turn] of turns.entries()) {
    if (turn.role === 'assistant') faults.push(...unansweredIn(turns, index, mayBeAsync));
    if (turn.role !== 'user') continue;
    faults.push(...pendingFaultsOf(turn, turns[index - 1]));
    if (!mayBeAsync) {
      faults.push(
        ...unexpectedIn(turns, index),
        ...repeatsIn(resultsOf(turn), 'repeatedResult'),
        ...splitFaultsOf(turn),
      );
    }
  }
  return [...faults, ...pairsOf(turns).flatMap(pairFaultsOf)];
}

/** The results of a history that never gets a call, because the reply is left out or only its text is kept. */
export function uncalledResultsOf({ items }: Part): MessageFault[] {
  // A loop fills the content of a message after the request that is looked at.
  const messages = items.flatMap(({ value }) => Part.of(value));
  const hasNoCall = (content: Part): boolean =>
    isString(content) || (content.isList && content.items.every((block) => isProse(block))) || isTextOfReply(content);
  const isWithoutCalls = (message: Part): boolean =>
    roleOf(message) === 'user' ||
    (roleOf(message) !== undefined && contentOf(message).all.length > 0 && contentOf(message).all.every(hasNoCall));
  if (items.some(({ isStale }) => isStale) || !messages.every(isWithoutCalls)) return [];
  const result = messages.flatMap(blocksOf).find((block) => isResult(block) && hasComputedId(block));
  return result ? [{ kind: 'uncalled', at: result }] : [];
}

/** Whether content is what is left of a reply without its calls: a block's `text`, or only the blocks of text. */
function isTextOfReply({ link }: Part): boolean {
  if (!link) return false;
  const { node, module } = link.slot;
  const values = valuesOf(node, module);
  return (values.length > 0 ? values : [node]).map(unwrap).every((value) => {
    if (value.type !== 'CallExpression') return value.type === 'MemberExpression' && nameOf(value) === 'text';

    const method = nameOf(value.callee);
    return method === 'join' || (method === 'filter' && selectsType('text', value, module));
  });
}

function repeatsIn(blocks: readonly Part[], kind: MessageFault['kind']): MessageFault[] {
  const seen = new Set<string>();
  return blocks.flatMap((block): MessageFault[] => {
    const at = idOf(block);
    if (at?.string === undefined) return [];
    const isRepeat = seen.has(at.string);
    seen.add(at.string);
    return isRepeat ? [{ kind, at, on: 'use', about: at }] : [];
  });
}

function unansweredIn(turns: readonly Turn[], index: number, mayBeAsync: boolean): MessageFault[] {
  const calls = callsOf(turns[index]);
  const next = turns[index + 1];
  if (calls.length === 0 || !next) return [];
  const [system] = next.role === 'system' ? next.messages : [];
  if (system) return [{ kind: 'systemBetween', at: system.field('role').only ?? system, on: 'use' }];
  if (next.role !== 'user') return [];
  const results = resultsOf(next);
  const [first] = next.blocks;
  // Whatever follows, results have to come first.
  if (results.length === 0 && next.isKnown && first && (isString(first) || isProse(first))) {
    return [{ kind: 'plainText', at: first, on: 'use' }];
  }
  const answered = isWhole(next, turns[index + 2]) ? idsOf(results) : undefined;
  // A result with a wrong or a repeated id is the one fault.
  const isMixedUp = !mayBeAsync && (unexpectedIn(turns, index + 1).length > 0 || answered?.size !== results.length);
  return calls.flatMap((call): MessageFault[] => {
    const at = idOf(call);
    const isOpen = answered && !isMixedUp && at?.string !== undefined && !answered.has(at.string);
    return isOpen ? [{ kind: 'unanswered', at, on: 'use', about: at }] : [];
  });
}

function unexpectedIn(turns: readonly Turn[], index: number): MessageFault[] {
  const previous = turns[index - 1];
  if (previous && (previous.role !== 'assistant' || !isWhole(previous, turns[index - 2]))) return [];
  const called = idsOf(callsOf(previous));
  const results = resultsOf(turns[index]);
  const answered = new Set(results.map((result) => idOf(result)?.string));
  return results.flatMap((result): MessageFault[] => {
    const at = idOf(result);
    const id = at?.string;
    if (!called || !at || id === undefined || called.has(id)) return [];
    // The block's own check speaks of such an id.
    if (SERVER_CALL_ID.pattern.test(id) || !CALL_ID.pattern.test(id)) return [];
    const open = [...called].filter((one) => !answered.has(one));
    return [{ kind: 'unexpected', at, on: 'use', about: at, right: open.length === 1 ? open[0] : nearest(id, open) }];
  });
}

/** Text in one message, and a result in a later one of the same turn. */
function splitFaultsOf({ blocks }: Turn): MessageFault[] {
  const result = blocks.findLast(isResult);
  const before = result ? blocks.slice(0, blocks.indexOf(result)) : [];
  const at = before.find((block) => isString(block) || isProse(block));
  return at && at.holder !== result?.holder ? [{ kind: 'order', at, on: 'use', about: at.field('type').likely }] : [];
}

export function isProgrammatic(call: Part): boolean {
  return call.field('caller').only?.field('type').only?.string?.startsWith('code_execution') === true;
}

/** While the server waits to go on with a tool of its own, it takes nothing but results. */
function pendingFaultsOf(turn: Turn, previous: Turn | undefined): MessageFault[] {
  const calls = callsOf(previous);
  if (!previous || calls.length === 0 || resultsOf(turn).length === 0) return [];
  const finished = previous.blocks
    .filter((block) => block.has('tool_use_id'))
    .map((block) => block.field('tool_use_id').only?.string);
  const isPending = (block: Part): boolean =>
    typeOf(block) === 'server_tool_use' && !finished.includes(undefined) && !finished.includes(idOf(block)?.string);
  const waits = calls.some(isProgrammatic) || (previous.isKnown && previous.blocks.some(isPending));
  const at = waits
    ? turn.blocks.slice(turn.blocks.findLastIndex(isResult)).find((one) => isString(one) || isProse(one))
    : undefined;
  return at ? [{ kind: 'resultsOnly', at, on: 'use' }] : [];
}

function pairFaultsOf({ call, result }: Pair): MessageFault[] {
  const faults: MessageFault[] = [];
  const toolset = call.field('toolset_name').only;
  const repeated = result.field('toolset_name');
  const differs =
    repeated.isAbsent || (repeated.only?.string !== undefined && repeated.only.string !== toolset?.string);
  if (toolset?.string !== undefined && differs) faults.push({ kind: 'toolsetName', at: repeated.only ?? result });
  for (const at of isProgrammatic(call) ? blocksOf(result) : []) {
    if (/^(?:image|document|search_result)$/.test(typeOf(at) ?? '')) {
      faults.push({ kind: 'programmaticContent', at, about: at.field('type').likely });
    }
  }
  return faults;
}
