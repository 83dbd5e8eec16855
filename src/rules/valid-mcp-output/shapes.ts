// A result, or a block of its content, that the protocol's schema refuses.
import { CONTENT_BLOCKS, RESOURCE_BODIES } from '../../api/mcp.ts';
import { isBoolean, isString, piecesOf, type Part } from '../../evaluate/index.ts';
import { either } from '../../lint/wording.ts';
import { receiverOf } from '../../syntax/calls.ts';
import { globalPathOf } from '../../syntax/globals.ts';
import { unwrap } from '../../syntax/nodes.ts';
import { appendTo } from '../../util/maps.ts';
import { isSingledOut, nearUnder, wrongAmong } from './certainty.ts';

export type ShapeFault =
  | { readonly kind: 'wrongValue'; readonly at: Part; readonly subject: string; readonly expected: string }
  | { readonly kind: 'missingKey'; readonly at: Part; readonly subject: string; readonly missing: string }
  | { readonly kind: 'dataUrl'; readonly at: Part };

const BLOCK = 'a block such as `{ type: "text", text }`';

function wrongUnder(holder: Part, key: string, expected: string, isRight: (part: Part) => boolean): ShapeFault[] {
  const wrong = wrongAmong(key === 'content' ? holder.field(key).all : nearUnder(holder, key), (one) => !isRight(one));
  return wrong.map((at) => ({ kind: 'wrongValue', at, subject: `\`${key}\``, expected }));
}

/** A key that may be left out is at fault only if it has a value. */
function orLeftOut(isRight: (part: Part) => boolean): (part: Part) => boolean {
  return (part) => part.is(undefined) || isRight(part);
}

export function shapeFaultsOf(result: Part, needsObjects: boolean): ShapeFault[] {
  const isStructure = ({ value }: Part): boolean => !needsObjects || value.kind === 'object';
  const isList = ({ isList }: Part): boolean => isList;
  return [
    ...wrongUnder(result, 'content', `a list, of blocks such as \`{ type: "text", text }\``, orLeftOut(isList)),
    ...wrongUnder(result, 'isError', '`true` or `false`', orLeftOut(isBoolean)),
    ...(needsObjects ? wrongUnder(result, 'structuredContent', 'an object', orLeftOut(isStructure)) : []),
    ...contentFaultsOf(result),
  ];
}

export function contentFaultsOf(result: Part): ShapeFault[] {
  return result.field('content').present.flatMap(({ items }) => {
    const byItem = new Map<unknown, Part[]>();
    for (const item of items) appendTo(byItem, item.link, item);
    return [...byItem.values()].flatMap((candidates): ShapeFault[] => [
      ...wrongAmong(candidates, ({ isObject }) => !isObject).map(
        (at) => ({ kind: 'wrongValue', at, subject: 'an item of `content`', expected: BLOCK }) as const,
      ),
      ...candidates.flatMap((block) => {
        const faults = block.isObject && !block.isStale && !block.has('toJSON') ? blockFaultsOf(block) : [];
        return faults.length > 0 && isSingledOut(block, candidates.length > 1) ? [] : faults;
      }),
    ]);
  });
}

function blockFaultsOf(block: Part): ShapeFault[] {
  const type = block.field('type');
  if (type.isAbsent) return [{ kind: 'missingKey', at: block, subject: 'a block', missing: '`type`' }];
  const isType = (one: Part): boolean => one.value.kind === 'text' || CONTENT_BLOCKS.has(one.string ?? '');
  const name = type.only?.string ?? '';
  const keys = CONTENT_BLOCKS.get(name);
  if (!keys) return wrongUnder(block, 'type', either([...CONTENT_BLOCKS.keys()]), isType);
  const subject = `a block of type "${name}"`;
  if (name !== 'resource') return stringFaultsOf(block, keys, subject);
  if (block.field(name).isAbsent) return [{ kind: 'missingKey', at: block, subject, missing: '`resource`' }];
  const wrong = wrongUnder(block, name, 'an object with a `uri`', ({ isObject }) => isObject);
  if (wrong.length > 0) return wrong;
  return block.field(name).present.flatMap((resource) => {
    const bodies = RESOURCE_BODIES.filter((key) => !resource.field(key).isAbsent);
    if (bodies.length > 0) {
      return stringFaultsOf(resource, bodies.length > 1 ? keys : [...keys, ...bodies], 'a resource');
    }
    return [{ kind: 'missingKey', at: resource, subject: 'a resource', missing: either(RESOURCE_BODIES) }];
  });
}

function stringFaultsOf(holder: Part, keys: readonly string[], subject: string): ShapeFault[] {
  const missing = keys.filter((key) => holder.isClosed && !holder.has(key));
  if (missing.length > 0) {
    return [{ kind: 'missingKey', at: holder, subject, missing: missing.map((key) => `\`${key}\``).join(' and ') }];
  }
  const isUrl = (one: Part): boolean => piecesOf(one)[0]?.startsWith('data:') === true;
  return keys.flatMap((key) => {
    if (key === 'text' && isWrittenAsString(holder, key)) return [];
    const urls = key === 'data' || key === 'blob' ? wrongAmong(nearUnder(holder, key), isUrl) : [];
    return [...wrongUnder(holder, key, 'a string', isString), ...urls.map((at) => ({ kind: 'dataUrl', at }) as const)];
  });
}

/** Most texts are templates or JSON, whose pieces would be costly to work out and do not matter. */
function isWrittenAsString(holder: Part, key: string): boolean {
  const slot = holder.slotUnder(key);
  const node = slot && unwrap(slot.node);
  if (!slot || node?.type !== 'CallExpression') return node?.type === 'TemplateLiteral';
  return globalPathOf(node.callee, slot.module) === 'JSON.stringify' || receiverOf(node, /^join$/) !== undefined;
}
