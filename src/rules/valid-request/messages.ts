// The messages that a request writes out: their roles, their keys and their blocks. Calls and results are for `valid-tool-result`.
import { FOREIGN_BLOCKS, FOREIGN_ROLES, MESSAGE_KEYS, ROLES } from '../../api/messages.ts';
import { SOURCE_FORMS } from '../../api/requests.ts';
import {
  coOccur,
  isString,
  isUnconditional,
  itemsUnder,
  partsUnder,
  piecesOf,
  withSmallBudget,
  type Part,
} from '../../evaluate/index.ts';
import type { FileAnalysis } from '../../model/file.ts';
import { formFaultsOf, unknownKeysOf, type FormFault } from '../../model/requests/forms.ts';
import {
  blocksAtHand,
  contentAtHand,
  historiesOf,
  placedMessagesOf,
  prefillsOf,
  roleIn,
} from '../../model/requests/messages.ts';
import { failingModel } from '../../model/requests/models.ts';
import { isMark } from '../../sdks/marks.ts';
import type { Request } from '../../sdks/requests.ts';
import type { RequestFault } from './faults.ts';

/** `text ?? ''` is blank only where its author expects it never to be, so the string has to be the only candidate. */
function blankUnder(holder: Part, key: string): Part | undefined {
  const written = holder.slotUnder(key)?.node;
  if (written?.type === 'TemplateLiteral' && written.expressions.length > 0) return undefined;
  const text = withSmallBudget(() => holder.field(key).only);
  return text?.string?.trim() === '' && isUnconditional(text) ? text : undefined;
}

function blockFaultsOf(block: Part): (RequestFault | FormFault)[] {
  const type = block.field('type').only;
  const name = type?.string ?? '';
  const right = FOREIGN_BLOCKS.get(name);
  if (type && right !== undefined) return [{ kind: 'foreignBlock', at: type, data: { right } }];
  const blank = name === 'text' ? blankUnder(block, 'text') : undefined;
  if (blank) return [{ kind: 'blank', at: blank, on: 'use', data: { subject: 'A text block' } }];
  const form = Object.hasOwn(SOURCE_FORMS, name) ? SOURCE_FORMS[name] : undefined;
  return (
    (form &&
      withSmallBudget(() =>
        block.field('source').present.flatMap((one) => formFaultsOf(one, form, `${name}.source`)),
      )) ??
    []
  );
}

function ownFaultsOf(message: Part): (RequestFault | FormFault)[] {
  const role = message.field('role').only;
  const right = FOREIGN_ROLES.get(role?.string ?? '');
  if (role && right !== undefined) {
    return [{ kind: 'role', at: role, data: { right }, replacement: right === 'system' ? undefined : right }];
  }
  if (!role || !ROLES.allowed.includes(role.string ?? '')) return [];
  const keys = role.is('system') ? MESSAGE_KEYS.allowed : ['role', 'content'];
  const blank = role.is('user') ? blankUnder(message, 'content') : undefined;
  return [
    ...unknownKeysOf(message, keys, 'messages[]', ['content']),
    ...(blank ? [{ kind: 'blank', at: blank, on: 'use', data: { subject: 'A user message' } } as const] : []),
    ...blocksAtHand(message).flatMap(blockFaultsOf),
  ];
}

/** A system message that only sets an effort may stand anywhere. */
function spokenSystemRole(message: Part): Part | undefined {
  const role = roleIn(message, 'system');
  if (!role || !message.has('content')) return undefined;
  const isEmpty = (content: Part): boolean => content.is('') || (content.isList && content.items.length === 0);
  return message.has('output_config') && contentAtHand(message).every(isEmpty) ? undefined : role;
}

/** It follows a user turn or a server's result, and ends the list or precedes an assistant turn. */
function systemFaultsOf(all: readonly (readonly Part[])[], request: Request, file: FileAnalysis): RequestFault[] {
  // Several at the start are one fault.
  const firstTurn = all.findIndex((candidates) => !candidates.some(spokenSystemRole));
  return all.flatMap((candidates, index) =>
    candidates.flatMap((message): RequestFault[] => {
      const at = spokenSystemRole(message);
      if (!at) return [];
      if (index === 0) return [{ kind: 'leadingSystem', at }];
      const beside = (others: readonly Part[] = []): Part[] => others.filter(({ when }) => coOccur(when, message.when));
      const isAfterText = beside(all[index - 1]).some(
        (one) => roleIn(one, 'assistant') && contentAtHand(one).some(isString),
      );

      const isBeforeUser = index > firstTurn && beside(all[index + 1]).some((one) => roleIn(one, 'user'));
      // Where the model takes none at all, that is the one fault.
      const isMisplaced =
        (isAfterText || isBeforeUser) && !failingModel(request, at, (model) => model.systemMessages === false, file);
      return isMisplaced ? [{ kind: 'systemPlace', at }] : [];
    }),
  );
}

function citationFaultsOf(messages: readonly Part[]): RequestFault[] {
  const documents = messages.flatMap(blocksAtHand).filter((block) => block.field('type').only?.is('document'));
  const [cited] = documents
    .flatMap((block) => partsUnder(block, 'citations', 'enabled'))
    .filter((flag) => flag.is(true));
  const isOff = (block: Part): boolean =>
    block.field('citations').isAbsent || block.field('citations').only?.field('enabled').only?.is(false) === true;
  const plain = cited && documents.find((block) => isOff(block) && coOccur(block.when, cited.when));
  return plain ? [{ kind: 'mixedCitations', at: plain.field('type').only ?? plain }] : [];
}

/** `messages.push(reply)` sends the reply's `id`, `usage` and the rest as keys of a message. */
function replyFaultsOf(history: Part): RequestFault[] {
  // Only a marked value itself has a mark, and none of its parts.
  const isReply = ({ value, isStale }: Part): boolean =>
    !isStale && value.kind === 'unknown' && isMark(value.origin?.mark) && value.origin.mark.kind === 'reply';
  return (withSmallBudget(() => history.items) ?? [])
    .filter(isReply)
    .map((at) => ({ kind: 'wholeReply', at, on: 'use' }));
}

function prefillFaultsOf(request: Request, file: FileAnalysis): RequestFault[] {
  return prefillsOf(request)
    .filter(
      ({ role, text }) =>
        /\s$/.test(piecesOf(text).at(-1) ?? '') &&
        !failingModel(request, role, ({ prefill }) => prefill === false, file),
    )
    .map(({ text: at }) => ({
      kind: 'prefillWhitespace',
      at,
      replacement: at.string?.trimEnd(),
      adjustable: { feature: 'prefillWhitespace', part: at },
    }));
}

export function messageFaultsOf(request: Request, file: FileAnalysis): (RequestFault | FormFault)[] {
  const { body, library } = request;
  if (!library.sendsAsWritten) return prefillFaultsOf(request, file);
  const system = body.slotUnder('system')?.node;
  const systemBlocks = system?.type === 'TemplateLiteral' ? [] : withSmallBudget(() => itemsUnder(body, 'system'));
  return [
    ...prefillFaultsOf(request, file),
    ...(systemBlocks ?? []).filter((block) => block.isObject && !block.isStale).flatMap(blockFaultsOf),
    ...historiesOf(request).flatMap((history) => {
      const placed = placedMessagesOf(history, request);
      const messages = (withSmallBudget(() => history.items) ?? placed.flat()).filter(
        (one) => one.isObject && !one.isStale,
      );
      return [
        ...messages.flatMap(ownFaultsOf),
        ...systemFaultsOf(placed, request, file),
        ...citationFaultsOf(placed.flat()),
        ...replyFaultsOf(history),
      ];
    }),
  ];
}
