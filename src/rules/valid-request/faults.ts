import type { Part } from '../../evaluate/index.ts';
import type { Fault } from '../../model/locate.ts';
import type { CallFault, Feature } from '../../sdks/requests.ts';

export interface RequestFault extends Fault {
  readonly kind:
    | CallFault['kind']
    | 'callOption'
    | 'misplaced'
    | 'eventContent'
    | 'missingBeta'
    | 'misspeltBeta'
    | 'tooSmall'
    | 'budgetAboveMaxTokens'
    | 'notCount'
    | 'conflict'
    | 'blankStop'
    | 'userId'
    | 'editOrder'
    | 'customId'
    | 'repeatedCustomId'
    | 'leadingSystem'
    | 'systemPlace'
    | 'role'
    | 'blank'
    | 'prefillWhitespace'
    | 'foreignBlock'
    | 'mixedCitations'
    | 'wholeReply';
  readonly at: Part;
  readonly data?: Readonly<Record<string, string | number>>;
  /** The string to suggest in its place. */
  readonly replacement?: string | undefined;
  /** What a library may adjust so that it does not come to this, and the part to ask it about. */
  readonly adjustable?: { readonly feature: Feature; readonly part: Part };
}
