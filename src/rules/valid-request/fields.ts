// The values of a request's fields, and the fields that need or exclude each other.
import { BETAS, featureOf, FIELD_BETAS, INTERLEAVED_THINKING_BETA } from '../../api/betas.ts';
import {
  CLEAR_THINKING_EDIT,
  COMPACT_EDIT,
  COMPACT_TRIGGER,
  TASK_BUDGET,
  THINKING_BUDGET,
  USER_ID_EMAIL,
  USER_ID_LENGTH,
  type Minimum,
} from '../../api/requests.ts';
import {
  isData,
  isUnconditional,
  itemsUnder,
  numberOf,
  partsUnder,
  piecesOf,
  type Part,
} from '../../evaluate/index.ts';
import type { FileAnalysis } from '../../model/file.ts';
import { lacksBeta, mayHaveBeta } from '../../model/requests/betas.ts';
import { areSentTogether } from '../../model/requests/conditions.ts';
import { writtenKeyOf } from '../../model/requests/demands.ts';
import { laterSystemMessagesOf } from '../../model/requests/messages.ts';
import { failingModel } from '../../model/requests/models.ts';
import type { Request } from '../../sdks/requests.ts';
import { nearest } from '../../util/nearest.ts';
import type { RequestFault } from './faults.ts';

function given(parts: readonly Part[]): Part[] {
  return parts.filter((part) => isData(part) && !part.is(null));
}

function editsOf({ body }: Request, type: string): Part[] {
  const edits = partsUnder(body, 'context_management').flatMap((management) => itemsUnder(management, 'edits'));
  return edits.flatMap((edit) => edit.field('type').present).filter((one) => one.is(type));
}

function belowMinimum(parts: readonly Part[], key: string, { min }: Minimum): RequestFault[] {
  return parts
    .filter(({ value }) => (numberOf(value) ?? min) < min)
    .map((at) => ({ kind: 'tooSmall', at, data: { key: writtenKeyOf(at, key), min } }));
}

function budgetFaultsOf(request: Request, file: FileAnalysis): RequestFault[] {
  const { body } = request;
  const types = partsUnder(body, 'thinking', 'type').filter((type) => type.is('enabled'));
  return types.flatMap((type) => {
    const budgets = (type.holder?.field('budget_tokens').present ?? []).filter((one) =>
      areSentTogether(one, type, request),
    );
    const small = belowMinimum(budgets, 'budget_tokens', THINKING_BUDGET);
    const isBound = (at: Part): boolean =>
      !mayHaveBeta(request, INTERLEAVED_THINKING_BETA) ||
      failingModel(request, at, ({ interleavedBudget }) => interleavedBudget === false, file) !== undefined;
    const large = budgets
      .filter((one) => !small.some(({ at }) => at === one))
      .flatMap((at): RequestFault[] => {
        // `max_tokens: 0` has a message of its own.
        const isBelow = ({ value }: Part): boolean =>
          (numberOf(value) ?? 0) > 0 && (numberOf(value) ?? 0) <= (numberOf(at.value) ?? 0);
        const limit = body.field('max_tokens').present.find((one) => isBelow(one) && areSentTogether(one, at, request));
        const data = { key: writtenKeyOf(at, 'budget_tokens'), max: numberOf(limit?.value) ?? 0 };
        return limit && isBound(at)
          ? [{ kind: 'budgetAboveMaxTokens', at, data, adjustable: { feature: 'budgetAboveMaxTokens', part: at } }]
          : [];
      });
    return [
      ...small.map((fault) => ({ ...fault, adjustable: { feature: 'thinking', part: type } as const })),
      ...large,
    ];
  });
}

function conflictsOf(request: Request): RequestFault[] {
  const { body, operation } = request;
  const withValue = (value: string | number | boolean, ...path: [string, ...string[]]): Part[] =>
    partsUnder(body, ...path).filter((one) => one.is(value));
  const streams = withValue(true, 'stream');
  const noTokens = withValue(0, 'max_tokens');
  const clearing = editsOf(request, CLEAR_THINKING_EDIT);
  const batch = operation === 'batch' ? [body] : [];
  const pairs: readonly (readonly [string, readonly Part[], string, readonly Part[]])[] = [
    ['`max_tokens: 0`', noTokens, 'streaming', streams],
    ['`max_tokens: 0`', noTokens, 'a thinking budget', withValue('enabled', 'thinking', 'type')],
    ['`max_tokens: 0`', noTokens, 'a batch', batch],
    ['Streaming', streams, 'a batch', batch],
    ['Fast mode', withValue('fast', 'speed'), 'a batch', batch],
    [
      '`compaction`',
      given(body.field('compaction').present),
      '`context_management`',
      given(body.field('context_management').present),
    ],
    [
      `The edit \`${CLEAR_THINKING_EDIT}\``,
      clearing,
      'thinking of type "disabled"',
      withValue('disabled', 'thinking', 'type'),
    ],
  ];
  return pairs.flatMap(([first, parts, second, others]) =>
    parts
      .filter((at) => others.some((other) => areSentTogether(at, other, request)))
      .map((at): RequestFault => ({
        kind: 'conflict',
        at,
        on: at.isObject ? 'key' : undefined,
        data: { first, second },
      })),
  );
}

function valueFaultsOf(request: Request): RequestFault[] {
  const { body } = request;
  const isCount = ({ value }: Part): boolean => Number.isInteger(numberOf(value)) && (numberOf(value) ?? 0) >= 0;
  // The API reads a string of digits as a number, for all that is known.
  const limits = body.field('max_tokens').present.filter((one) => numberOf(one.value) !== undefined && !isCount(one));
  const stops = itemsUnder(body, 'stop_sequences').filter((stop) => !stop.isStale && stop.string?.trim() === '');
  const users = partsUnder(body, 'metadata', 'user_id').filter(
    (user) => piecesOf(user).join('').length > USER_ID_LENGTH.max || USER_ID_EMAIL.pattern.test(user.string ?? ''),
  );
  const triggers = editsOf(request, COMPACT_EDIT).flatMap(({ holder }) =>
    holder ? partsUnder(holder, 'trigger', 'value') : [],
  );
  const isLate = ({ holder: edit }: Part): boolean => {
    const first = edit?.holder?.items[0];
    return (
      !!first && first.link !== edit.link && isUnconditional(first) && first.field('type').only?.string !== undefined
    );
  };
  return [
    ...limits.map((at): RequestFault => ({ kind: 'notCount', at })),
    ...stops.map((at): RequestFault => ({ kind: 'blankStop', at })),
    ...users.map((at): RequestFault => ({ kind: 'userId', at, data: { max: USER_ID_LENGTH.max } })),
    ...belowMinimum(partsUnder(body, 'output_config', 'task_budget', 'total'), 'total', TASK_BUDGET),
    ...belowMinimum(triggers, 'value', COMPACT_TRIGGER),
    ...editsOf(request, CLEAR_THINKING_EDIT)
      .filter(isLate)
      .map((at): RequestFault => ({ kind: 'editOrder', at })),
  ];
}

/** Private betas exist, so only a slip counts: a listed header with its date, but misspelt, or one without a date. */
function betaMeantBy(beta: string): string | undefined {
  if (BETAS.allowed.includes(beta) || beta.includes(',') || beta !== beta.trim()) return undefined;
  const dated = BETAS.allowed.filter((one) => one.slice(-10) === beta.slice(-10));
  return nearest(beta, dated, 2) ?? BETAS.allowed.findLast((one) => featureOf(one) === beta);
}

function betaFaultsOf(request: Request): RequestFault[] {
  const { body, operation } = request;
  const systems = laterSystemMessagesOf(request);
  const compacting = editsOf(request, COMPACT_EDIT);
  const edited = body.field('context_management').present.filter((one) => itemsUnder(one, 'edits').some(isData));
  const uses: Record<keyof typeof FIELD_BETAS, readonly Part[]> = {
    context_management: compacting.length > 0 ? [] : edited,
    [COMPACT_EDIT]: compacting,
    compaction: body.field('compaction').present,
    'output_config.task_budget': partsUnder(body, 'output_config', 'task_budget'),
    'thinking.block_binding': partsUnder(body, 'thinking', 'block_binding'),
    fallbacks: body.field('fallbacks').present,
    thread: operation === 'thread' ? [] : body.field('thread').present.filter(({ isObject }) => isObject),
    'message.output_config': systems.flatMap((message) => message.field('output_config').present),
    'message.clear_at': systems.flatMap((message) => message.field('clear_at').present),
  };
  const slips = itemsUnder(body, 'betas').flatMap((at): RequestFault | [] => {
    const right = at.isStale || at.string === undefined ? undefined : betaMeantBy(at.string);
    return right === undefined ? [] : { kind: 'misspeltBeta', at, data: { right }, replacement: right };
  });
  const missing = Object.entries(FIELD_BETAS).flatMap(([field, beta]) =>
    given(uses[field as keyof typeof uses])
      .filter(() => lacksBeta(request, beta) && !slips.some(({ replacement }) => replacement === beta))
      .map((at): RequestFault => ({
        kind: 'missingBeta',
        at,
        on: field === COMPACT_EDIT ? undefined : 'key',
        data: { field: field.replace(/^message\./, ''), beta },
      })),
  );
  return [...slips, ...missing];
}

export function fieldFaultsOf(request: Request, file: FileAnalysis): RequestFault[] {
  return [
    ...budgetFaultsOf(request, file),
    ...conflictsOf(request),
    ...valueFaultsOf(request),
    ...betaFaultsOf(request),
  ];
}
