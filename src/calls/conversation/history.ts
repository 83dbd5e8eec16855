// The faults of the history that a request sends, among them those that depend on its tools and its other fields.

import { INLINE_TOOLS_BETA } from '../../api/betas.ts';
import { RESULT_KEYS, TOOL_CHANGE_BETAS } from '../../api/messages.ts';
import { contradict, holds, pathTo, type Part } from '../../evaluate/index.ts';
import type { FileAnalysis } from '../../model/file.ts';
import { lacksBeta } from '../../model/requests/betas.ts';
import { failingLists } from '../../model/requests/lists.ts';
import { isCustom } from '../../model/tools/definitions.ts';
import type { Request } from '../../sdks/requests.ts';
import type { ToolList } from '../../sdks/types.ts';
import type { Module } from '../../syntax/module.ts';
import { dottedPath } from '../../syntax/nodes.ts';
import { stringsWith, writtenText } from '../../syntax/strings.ts';
import { nearest } from '../../util/nearest.ts';
import { toolSetOf } from '../dispatch/tool-sets.ts';
import { blockFaultsOf } from './blocks.ts';
import { isOtherProviders } from './evidence.ts';
import { isToolChange, messageFaultsOf } from './messages.ts';
import { isProgrammatic, pairingFaultsOf, pairsOf, uncalledResultsOf } from './pairing.ts';
import { blocksOf, contentOf, hasComputedId, isCertain, isResult, typeOf, type MessageFault } from './parts.ts';
import { turnsOf, type Turn } from './turns.ts';

const TOOL_BLOCKS = /tool_(?:result|use|addition|removal)|\b(?:tool|function)\b/;
const ASYNC = /\b(?:wait_20\d{6}|running)\b/;

function hasWord(pattern: RegExp, module: Module): boolean {
  return stringsWith(pattern, module).some((node) => /^\w+$/.test(writtenText(node) ?? ''));
}

/** Reading a history may load other files, so a file has to speak of calls or results first. */
export function mayHoldToolBlocks({ module }: FileAnalysis): boolean {
  return hasWord(TOOL_BLOCKS, module);
}

export function mayBeAsync({ module, requests }: FileAnalysis): boolean {
  return hasWord(ASYNC, module) || requests.some(({ lists }) => lists.some(hasWaitTool));
}

function hasWaitTool({ tools }: ToolList): boolean {
  return tools.some(({ builtin }) => builtin?.name === 'wait');
}

/** The faults of a message and its blocks. */
export function localFaultsOf(message: Part): MessageFault[] {
  return [...messageFaultsOf(message), ...blocksOf(message).flatMap(blockFaultsOf)];
}

export function historyFaultsOf(request: Request, file: FileAnalysis): MessageFault[] {
  if (!request.library.sendsAsWritten || !file.shared(mayHoldToolBlocks)) return [];
  const { body } = request;
  return body.field('messages').present.flatMap((history) => {
    // `providers[name].answer(results)` has another provider's messages in another row.
    const isOtherRow = ({ when, value: { module } }: Part): boolean =>
      (module !== request.at.module && isOtherProviders(module)) ||
      when.some((one) => one.isLookup && !holds(pathTo(request.at) ?? [], one));
    const messages = history.items.filter((message) => message.isObject && !message.isStale && !isOtherRow(message));
    // On a thread, the server holds the earlier turns.
    const hasStart = body.isClosed && !request.mayGainTools;
    const turns = turnsOf(history.items, { hasStart, hasEnd: true });
    const blocks = messages.flatMap(blocksOf);
    const results = blocks.filter(isResult);
    const isAsync = file.shared(mayBeAsync) || results.some((result) => result.has('status'));
    return [
      ...messages.flatMap((message) => localFaultsOf(message)),
      ...pairingFaultsOf(turns, isAsync),
      ...(hasStart ? uncalledResultsOf(history) : []),
      ...resultFaultsOf(results, request),
      ...callFaultsOf(turns, request),
      ...changeFaultsOf(blocks.filter(isToolChange), history, request),
    ];
  });
}

/** The faults that results have only in a certain request. */
export function resultFaultsOf(results: readonly Part[], request: Request): MessageFault[] {
  return [
    ...results.flatMap((result) => [...statusFaultsOf(result, request), ...referenceFaultsOf(result, request)]),
    ...toolsetFaultsOf(results, request),
    ...(request.isRedirected ? [] : results.flatMap(foreignKeysOf)),
  ];
}

/** Apps keep keys of their own on a stored result, so they are a fault only in one that is seen to be sent. */
function foreignKeysOf(result: Part): MessageFault[] {
  // Without it, the foreign key is likely its misspelling, which is the one fault.
  const keys = result.has('tool_use_id') ? result.keys.filter((key) => !RESULT_KEYS.allowed.includes(key)) : [];
  return keys
    .flatMap((key) => result.field(key).only ?? [])
    .filter(({ value }) => value.kind !== 'function')
    .map((at) => ({ kind: 'foreignKey', at, on: 'key' }));
}

function statusFaultsOf(result: Part, request: Request): MessageFault[] {
  const { node } = request.at;
  const statuses = result.field('status').present.filter(({ string }) => string !== undefined);
  if (node.type === 'CallExpression' && dottedPath(node.callee).endsWith('batches.create')) {
    return statuses.map((at) => ({ kind: 'statusInBatch', at, on: 'entry' }));
  }
  return statuses
    .filter((at) => at.is('running') && failingLists(request, at, (list) => !hasWaitTool(list)).length > 0)
    .map((at) => ({ kind: 'runningWithoutWait', at, on: 'use' }));
}

function unknownNameFault(at: Part, lists: readonly ToolList[]): MessageFault[] {
  const sets = lists.map((list) => toolSetOf(list));
  const { string: name } = at;
  if (name === undefined || sets.length === 0 || sets.some(({ isComplete, names }) => !isComplete || names.has(name))) {
    return [];
  }
  const offered = sets.flatMap(({ names }) => [...names]);
  return [{ kind: 'unknownTool', at, on: 'use', about: at, right: nearest(name, offered) }];
}

function referenceFaultsOf(result: Part, request: Request): MessageFault[] {
  const references = blocksOf(result).filter((block) => typeOf(block) === 'tool_reference');
  return references
    .flatMap((block) => block.field('tool_name').present)
    .flatMap((at) => {
      const lacksIt = ({ tools }: ToolList): boolean =>
        !tools.some(({ name }) => name.all.some((one) => one.is(at.string)));
      return unknownNameFault(at, failingLists(request, at, lacksIt));
    });
}

/** Where the program runs nothing but toolsets, every result is that of a member. */
function toolsetFaultsOf(results: readonly Part[], { lists, mayGainTools }: Request): MessageFault[] {
  const isAllToolsets = ({ tools, isComplete }: ToolList): boolean =>
    isComplete &&
    tools.some(({ builtin }) => builtin?.toolset) &&
    tools.every(({ builtin }) => builtin?.toolset !== undefined || builtin?.runsOn === 'server');
  if (mayGainTools || lists.length === 0 || !lists.every(isAllToolsets)) return [];

  return results
    .filter((result) => hasComputedId(result) && result.field('toolset_name').isAbsent)
    .map((at) => ({ kind: 'toolsetName', at }));
}

function callFaultsOf(turns: readonly Turn[], request: Request): MessageFault[] {
  const last = new Set(turns.at(-1)?.blocks);
  return pairsOf(turns).flatMap(({ call, result }): MessageFault[] => {
    const status = result.field('status').only;
    const name = call.field('name').only?.string;
    const lacksIt = (list: ToolList): boolean =>
      hasWaitTool(list) && !list.tools.some((tool) => isCustom(tool) && tool.name.all.some((one) => one.is(name)));
    if (
      status?.is('running') &&
      (isProgrammatic(call) || (name && failingLists(request, status, lacksIt).length > 0))
    ) {
      return [{ kind: 'runningNotCustom', at: status, on: 'use' }];
    }
    const needsContainer = last.has(result) && isProgrammatic(call) && !request.mayGainTools;
    const { node } = request.at;
    const isSent = node.type === 'CallExpression' && /\.(?:create|stream|parse)$/.test(dottedPath(node.callee));
    return needsContainer && isSent && request.body.field('container').isAbsent
      ? [{ kind: 'missingContainer', at: result }]
      : [];
  });
}

function changeFaultsOf(changes: readonly Part[], history: Part, request: Request): MessageFault[] {
  const [first] = changes;
  if (!first) return [];
  const tools = changes.flatMap((change) => change.field('tool').all);
  const definition = tools.find((tool) => typeOf(tool) === 'tool_definition')?.field('type').likely;
  const needed = definition ? [INLINE_TOOLS_BETA] : TOOL_CHANGE_BETAS;
  const about = definition ?? first.field('type').likely;
  const faults: MessageFault[] = needed.every((beta) => lacksBeta(request, beta))
    ? [{ kind: definition ? 'definitionBeta' : 'changeBeta', at: definition ?? first, about }]
    : [];
  const isKnown = (message: Part): boolean =>
    isCertain(message) &&
    (message.field('role').only?.string !== 'system' ||
      contentOf(message).all.every((one) => !one.isOpaque && one.items.every(isCertain)));
  // A whole definition adds a tool that `tools` does not list.
  const mayDefine = tools.some((tool) => (typeOf(tool) ?? 'tool_definition') === 'tool_definition');
  if (mayDefine || request.body.has('thread') || !history.items.every(isKnown)) return faults;
  const names = tools.filter((tool) => typeOf(tool) === 'tool_reference').flatMap((tool) => tool.field('name').present);
  return [
    ...faults,
    ...names.flatMap((at) =>
      unknownNameFault(
        at,
        request.lists.filter(({ part }) => !contradict(part.when, at.when)),
      ),
    ),
  ];
}
