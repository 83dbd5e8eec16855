import { holds, UNKNOWN_FIELD, withSmallBudget, type Field, type Guard, type Part } from '../../evaluate/index.ts';
import type { Fault } from '../../model/locate.ts';

export type MessageFaultKind =
  | 'missingId'
  | 'misspeltId'
  | 'wrongId'
  | 'idCharacters'
  | 'serverId'
  | 'serverResult'
  | 'callName'
  | 'contentKind'
  | 'contentBlock'
  | 'incompleteBlock'
  | 'foreignKey'
  | 'emptyError'
  | 'errorNotText'
  | 'toolsetContent'
  | 'toolsetName'
  | 'status'
  | 'statusAndError'
  | 'runningWithoutWait'
  | 'runningNotCustom'
  | 'statusInBatch'
  | 'toolRole'
  | 'resultRole'
  | 'bareResult'
  | 'unlistedResult'
  | 'order'
  | 'plainText'
  | 'unanswered'
  | 'systemBetween'
  | 'unexpected'
  | 'uncalled'
  | 'repeatedResult'
  | 'repeatedCall'
  | 'unknownTool'
  | 'changeRole'
  | 'changeBeta'
  | 'definitionBeta'
  | 'resultsOnly'
  | 'programmaticContent'
  | 'missingContainer';

export interface MessageFault extends Fault {
  readonly kind: MessageFaultKind;
  /** The value that the message speaks of. */
  readonly about?: Part | undefined;
  /** What the key or the string at fault should be. */
  readonly right?: string | undefined;
}

export function typeOf(block: Part): string | undefined {
  return block.field('type').likely?.string;
}

export function roleOf(message: Part): string | undefined {
  return message.field('role').only?.string;
}

/** What a message or a result holds, if that is near at hand. A prompt or a tool's output is the whole program's work. */
export function contentOf(holder: Part): Field {
  return withSmallBudget(() => holder.field('content')) ?? UNKNOWN_FIELD;
}

/** The candidates of the blocks of a message or of a result. */
export function blocksOf(holder: Part): Part[] {
  const itemsOf = (content: Part): readonly Part[] => withSmallBudget(() => content.items) ?? [];
  return contentOf(holder).present.flatMap((content) =>
    itemsOf(content).filter((item) => !item.isStale && !item.is(undefined)),
  );
}

export function isResult(block: Part): boolean {
  return typeOf(block) === 'tool_result';
}

/** Whether a result gets its id at run time. A reply that is assigned more than once gives several candidates. */
export function hasComputedId(result: Part): boolean {
  const { all } = result.field('tool_use_id');
  return all.length > 0 && all.every(({ isOpaque }) => isOpaque);
}

/** The conditions that a part has beyond those of what holds it. */
export function ownGuards({ when, holder }: Part): Guard[] {
  return when.filter((guard) => !holder || !holds(holder.when, guard));
}

/** Whether an item is in its list exactly once. */
export function isCertain(item: Part): boolean {
  return !item.isOpaque && ownGuards(item).every(({ kind }) => kind === 'intact');
}
