// What an unknown value is to a conversation: a reply, one of its blocks, or a field of either.
import { candidatesOf, evaluate, framesAt, type SingleValue, type Source, type Value } from '../evaluate/index.ts';
import { isMark } from '../sdks/marks.ts';
import type { Mark } from '../sdks/types.ts';
import type { Node } from '../syntax/module.ts';

export interface Role {
  readonly of: 'reply' | 'block';
  /** The keys that lead from there to the value, as `['input', 'order_id']`. None for the reply or the block itself. */
  readonly keys: readonly string[];
  readonly mark: Mark;
}

/** The keys from a reply to one of its blocks: `content`, and an index. */
const TO_BLOCK = 2;

export function roleOfValue(value: Value): Role | undefined {
  const origin = value.kind === 'unknown' ? value.origin : undefined;
  const mark = origin?.root.mark;
  if (!origin || !isMark(mark)) return undefined;
  const { path } = origin;
  const toBlock = mark.name.slice(0, -1);
  const startsWith = (keys: readonly string[]): boolean => keys.every((key, index) => path[index] === key);
  if (startsWith(toBlock)) return { of: 'block', keys: path.slice(toBlock.length), mark };
  const toReply = toBlock.slice(0, -TO_BLOCK);
  return mark.kind === 'reply' && startsWith(toReply)
    ? { of: 'reply', keys: path.slice(toReply.length), mark }
    : undefined;
}

/** The candidates of an expression in each round of the loops around it, whoever calls its function. */
export function valuesAt(node: Node, { module, evaluation }: Source): SingleValue[] {
  evaluation.refill();
  return framesAt({ node, module }, { anchor: evaluation.frameOf(module), callers: 0 })
    .flatMap((frame) => candidatesOf(evaluate(node, frame)))
    .map(({ value }) => value);
}

export function isReply(node: Node, source: Source): boolean {
  return valuesAt(node, source)
    .map(roleOfValue)
    .some((role) => role?.of === 'reply' && role.keys.length === 0);
}

/** Whether an expression is a part of another's unknown value, or is worked out from that by its methods. */
export function comesFrom(node: Node, whole: Node, source: Source): boolean {
  // Such a value keeps the place of the one that it is taken from.
  const placesOf = (one: Node): Node[] =>
    valuesAt(one, source).flatMap((value) => (value.kind === 'unknown' ? value.node : []));
  const places = placesOf(whole);
  return placesOf(node).some((place) => places.includes(place));
}
