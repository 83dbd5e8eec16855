// The faults that one block has, whatever is around it.
import {
  CALL_ID,
  CALL_NAME,
  CONTENT_KEYS,
  RESULT_CONTENT,
  RESULT_STATUSES,
  SERVER_CALL_ID,
  TOOLSET_RESULT_CONTENT,
} from '../../api/messages.ts';
import {
  coOccur,
  flagsUnder,
  isBoolean,
  isData,
  piecesOf,
  withSmallBudget,
  type Field,
  type Part,
} from '../../evaluate/index.ts';
import { marksIn } from '../../sdks/marks.ts';
import type { Mark } from '../../sdks/types.ts';
import { accessPathOf } from '../../syntax/access-paths.ts';
import { contains } from '../../syntax/nodes.ts';
import { roleOfValue } from '../origins.ts';
import { blocksOf, isCertain, typeOf, type MessageFault } from './parts.ts';

export function blockFaultsOf(block: Part): MessageFault[] {
  switch (typeOf(block)) {
    case 'tool_result':
      // What a tool returns is often the work of the whole program.
      return [idFaultsOf, contentFaultsOf, errorFaultsOf, statusFaultsOf].flatMap(
        (find) => withSmallBudget(() => find(block)) ?? [],
      );
    case 'tool_use':
      return [
        ...failing(block.field('id'), 'idCharacters', hasBadCharacters),
        ...failing(
          block.field('name'),
          'callName',
          ({ string }) => string === '' || (string ?? '').length > CALL_NAME.maxLength,
        ),
      ];
    case 'server_tool_use':
      return failing(
        block.field('id'),
        'serverId',
        ({ string }) => string !== undefined && !SERVER_CALL_ID.pattern.test(string),
      );
    default:
      return [];
  }
}

/**
 * The candidates that fail a test. One that is written elsewhere counts only if all do, since the code on the way may
 * tell them apart, as with `typeof`.
 */
function failing(field: Field, kind: MessageFault['kind'], fails: (part: Part) => boolean): MessageFault[] {
  const faulty = field.present.filter(fails);
  const isInPlace = ({ value, link }: Part): boolean =>
    link?.slot.module === value.module && contains(link.slot.node, value.node) && value.kind !== 'primitive';
  const certain = faulty.length === field.all.length ? faulty : faulty.filter(isInPlace);
  return certain.map((at) => ({ kind, at, on: 'use', about: at }));
}

function hasBadCharacters(id: Part): boolean {
  return id.is('') || piecesOf(id).some((piece) => piece !== '' && !CALL_ID.pattern.test(piece));
}

const ID_KEY = /^(?:tool_?)?(?:use_?|call_?|result_?)?id$/i;

function idFaultsOf(result: Part): MessageFault[] {
  const id = result.field('tool_use_id');
  if (id.isAbsent && !result.has('tool_use_id')) {
    const [misspelt] = result.keys.filter((key) => ID_KEY.test(key)).flatMap((key) => result.field(key).all);
    return [
      misspelt
        ? { kind: 'misspeltId', at: misspelt, on: 'key', right: 'tool_use_id' }
        : { kind: 'missingId', at: result },
    ];
  }
  const written = id.all[0]?.link?.slot;
  if (written && id.present.length > 0 && id.present.every(isOtherThanId)) return [{ kind: 'wrongId', at: written }];
  return [
    ...failing(id, 'idCharacters', hasBadCharacters),
    ...failing(id, 'serverResult', ({ string }) => SERVER_CALL_ID.pattern.test(string ?? '')),
  ];
}

/** The id of the whole reply, or something of a call that is not its id. */
function isOtherThanId({ value, link }: Part): boolean {
  const role = roleOfValue(value);
  const key = role?.keys.join();
  if (role) {
    return role.of === 'reply' ? key === 'id' : /^(?:name|type|tool_use_id|toolUseId|tool_call_id)$/.test(key ?? '');
  }
  // A block that is only tested for being a call may be a result, with a `tool_use_id` of its own.
  const written = link && accessPathOf(link.slot.node, link.slot.module);
  const isIt = ({ node, name }: Mark): boolean => node === written?.root && name.join() === written.keys.join();
  return link !== undefined && marksIn(link.slot.module).some(isIt);
}

function contentFaultsOf(result: Part): MessageFault[] {
  const isWrongKind = (content: Part): boolean => {
    const { value } = content;
    if (value.kind === 'primitive') return typeof value.value === 'number' || typeof value.value === 'boolean';
    return content.isObject && !content.has('toJSON');
  };
  const isNoBlock = (item: Part): boolean => {
    if (!item.isObject) return isData(item) && !item.is(null) && !item.is(false);
    const type = item.field('type');
    return type.isAbsent || (type.only?.string !== undefined && !RESULT_CONTENT.allowed.includes(type.only.string));
  };
  const content = result.field('content');
  const holdsNoBlock = (list: Part): boolean =>
    list.items.some((item) => !item.isStale && !item.is(undefined) && isNoBlock(item));
  const lists = failing(content, 'contentBlock', holdsNoBlock).flatMap(({ about }) => about ?? []);
  return [
    ...failing(content, 'contentKind', isWrongKind),
    ...lists.flatMap((list): MessageFault[] => {
      const item = list.items.find((one) => !one.isStale && !one.is(undefined) && isNoBlock(one));
      return item ? [{ kind: 'contentBlock', at: item, about: item.field('type').only ?? item }] : [];
    }),
    ...(content.only ? blocksOf(result).flatMap(incompleteFaultsOf) : []),
    ...toolsetFaultsOf(result),
  ];
}

/** MCP's image block, for one, has the API's `type` and other keys. */
function incompleteFaultsOf(block: Part): MessageFault[] {
  const key = CONTENT_KEYS.get(typeOf(block) ?? '');
  const isLacking = key !== undefined && block.isClosed && !block.has(key);
  return isLacking ? [{ kind: 'incompleteBlock', at: block, about: block.field('type').likely, right: key }] : [];
}

function toolsetFaultsOf(result: Part): MessageFault[] {
  const toolset = result.field('toolset_name').only?.string;
  if (toolset === undefined) return [];
  const blocks = blocksOf(result);
  const states = blocks.filter((block) => typeOf(block) === 'browser_state');
  const isAllowed = (block: Part, type: string): boolean =>
    TOOLSET_RESULT_CONTENT.allowed.includes(type) ||
    !RESULT_CONTENT.allowed.includes(type) ||
    (type === 'browser_state' && toolset === 'browser' && (block === states[0] || !states.every(isCertain)));
  return blocks
    .filter((block) => !isAllowed(block, typeOf(block) ?? ''))
    .map((at) => ({ kind: 'toolsetContent', at, about: at.field('type').likely }));
}

function errorFaultsOf(result: Part): MessageFault[] {
  const flags = flagsUnder(result, 'is_error');
  const content = result.field('content');
  return flags.flatMap((flag): MessageFault[] => {
    if (content.isAbsent) return [{ kind: 'emptyError', at: flag, on: 'entry' }];
    const isEmpty = content.only && (content.only.is('') || (content.only.isList && content.only.items.length === 0));
    if (isEmpty) return [{ kind: 'emptyError', at: content.only, on: 'use' }];
    const isMedia = (type = ''): boolean => type !== 'text' && RESULT_CONTENT.allowed.includes(type);
    return blocksOf(result)
      .filter(
        (block) => isMedia(typeOf(block)) && coOccur(block.when, flag.when) && (isCertain(block) || isCertain(flag)),
      )
      .map((at) => ({ kind: 'errorNotText', at, about: at.field('type').likely }));
  });
}

function statusFaultsOf(result: Part): MessageFault[] {
  const status = result.field('status');
  const unknown = failing(
    status,
    'status',
    ({ string }) => string !== undefined && !RESULT_STATUSES.allowed.includes(string),
  );

  const flag = result
    .field('is_error')
    .present.find(
      (one) => isBoolean(one) && status.present.some(({ string, when }) => string && coOccur(when, one.when)),
    );
  return flag && unknown.length === 0 ? [{ kind: 'statusAndError', at: flag, on: 'entry' }] : unknown;
}
