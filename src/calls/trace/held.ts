// How an expression holds a value that is followed, and the containers that it goes into.
import { ITEM } from '../../evaluate/index.ts';
import type { Node } from '../../syntax/module.ts';
import { literalUnder, propertyNamed, unwrap } from '../../syntax/nodes.ts';

/** What an expression has to do with the value that is followed. */
export interface Held {
  /** The keys under which the expression has the value. None if it is the value. */
  readonly under: readonly string[];
  /** It is the whole reply or its content, which a program logs, stores and repeats without a look at any call. */
  readonly isReply?: boolean;
}

export function itemOf<H extends Held>(held: H): H {
  const [key, ...under] = held.under;
  return { ...held, under, isReply: held.isReply && key !== ITEM };
}

export function indexIn(elements: readonly (Node | null)[], element: Node): string {
  const index = elements.indexOf(element);
  return elements.slice(0, index).some((one) => one?.type === 'SpreadElement') ? ITEM : String(index);
}

export function isFreshValue(init: Node | null): boolean {
  return init === null || /^(?:(?:Array|Object|New)Expression|Literal)$/.test(unwrap(init).type);
}

/** Whether a literal is a message, a result or the echo of a call, for Claude's API or for Converse. */
export function isSentBack(literal: Node): boolean {
  if (literal.type !== 'ObjectExpression') return false;
  return (
    literalUnder(literal, 'type') === 'tool_result' ||
    propertyNamed(literal, 'toolResult') !== undefined ||
    (propertyNamed(literal, 'role') !== undefined && propertyNamed(literal, 'content') !== undefined)
  );
}
