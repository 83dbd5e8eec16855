// The faults of one result: in its form, and against its tool's output schema.
import { trailOf } from '../../calls/trace/scenario.ts';
import { arrayOf, coOccur, Part, unknown } from '../../evaluate/index.ts';
import { describe } from '../../lint/wording.ts';
import type { FileAnalysis } from '../../model/file.ts';
import { schemaLibraryOf } from '../../schema/libraries/index.ts';
import { derivedFrom } from '../../sdks/translate.ts';
import type { Output, Tool } from '../../sdks/types.ts';
import { isSingledOut, nearUnder, wrongAmong } from './certainty.ts';
import { mismatchReportOf, shapeReportOf, type Fault } from './messages.ts';
import { mismatchesOf } from './mismatches.ts';
import { isInSharedCode, isOwnCode, onItsPath, type Result } from './results.ts';
import { contentFaultsOf, shapeFaultsOf } from './shapes.ts';

/** The objects among a result's candidates that have some fault, unless a test on the way may keep them out. */
function faultsOfObjects({ at, candidates }: Result, check: (result: Part) => Fault[]): Fault[] {
  return candidates.flatMap((one) => {
    const faults = one.isObject && !one.isStale && !one.has('resultType') ? check(one) : [];
    // No test can have seen a literal that is returned as it is written.
    return faults.length > 0 && one.value.node !== at.node && isSingledOut(one, candidates.length > 1) ? [] : faults;
  });
}

type KindOf = NonNullable<Output['kindOf']>;

/** The results that a library makes of what a handler returns. One that is not known keeps its place among them. */
export function asSent({ at, candidates }: Result, kindOf: KindOf): Result {
  const sent = (one: Part): Part | Part[] => {
    const { value } = one;
    switch (kindOf(one)) {
      case 'result':
        return one;
      case 'block':
        return derivedFrom(one, { content: arrayOf(value, [value]) });
      case 'text':
        return derivedFrom(one, {});
      case 'data':
        return derivedFrom(one, { structuredContent: value });
      default:
        return Part.of(unknown(value), one);
    }
  };
  return { at, candidates: candidates.flatMap(sent) };
}

/** `isHandlers` is false for a function that the handler calls. One that gives `null` for a name which it does not know is seldom called with one. */
export function refusalsOf({ candidates }: Result, kindOf: KindOf, isHandlers: boolean): Fault[] {
  const isWrong = (one: Part): boolean =>
    kindOf(one) === 'refused' && (isHandlers || !(one.is(undefined) || one.is(null)));
  return wrongAmong(candidates, isWrong).map((at) => ({
    at,
    on: 'use',
    messageId: 'notResult',
    data: { value: describe(at) },
  }));
}

export function formFaultsOf(result: Result, needsObjects: boolean): Fault[] {
  return faultsOfObjects(result, (one) => shapeFaultsOf(one, needsObjects).map(shapeReportOf));
}

/** Checks a result once without its conditions, which clears nearly all. */
export function faultsOf(result: Result, check: (result: Result) => Fault[]): Fault[] {
  const placed = check(result).length > 0 ? onItsPath(result) : undefined;
  return placed ? check(placed) : [];
}

/** Unknown code may wrap whatever is no result, so only the blocks of one that is can be wrong. */
export function blockFaultsOf(result: Result): Fault[] {
  return faultsOfObjects(result, (one) => contentFaultsOf(one).map(shapeReportOf));
}

/** Whether a client is certain to be told of an output schema. One that cannot be used has its own report. */
function promisesStructure({ part, output }: Tool): boolean {
  const { all } = part.field('outputSchema');
  const isSchema = (one: Part): boolean => one.isObject || schemaLibraryOf(one.value) !== undefined;
  const { schema, misuses } = output?.read() ?? {};
  return !!schema?.all.length && misuses?.length === 0 && all.every(isSchema);
}

/** `siblings` are the other results that the same code returns. */
export function structureFaultsOf(
  result: Result,
  tool: Tool,
  siblings: readonly Result[],
  file: FileAnalysis,
): Fault[] {
  if (!promisesStructure(tool)) return [];
  return faultsOfObjects(result, (one) => {
    const flag = one.field('isError');
    const isSuccess = !one.has('is_error') && (flag.isAbsent || flag.only?.is(false) === true);
    const isCheckedError = flag.only?.is(true) === true && tool.output?.needsObjects === true;
    const faults: Fault[] = [];
    const content = nearUnder(one, 'structuredContent');
    const isAbsent = one.has('structuredContent')
      ? content.length > 0 && content.every((it) => it.is(undefined))
      : one.isClosed;
    if (!isAbsent) {
      if (isSuccess || isCheckedError) faults.push(...mismatchFaultsOf(one, tool, isCheckedError));
    } else if (isSuccess) {
      faults.push(unstructured(one, result, tool, siblings, file));
    }
    return faults.length > 0 && one.when.some(({ test }) => test && isInSharedCode(test, tool, file)) ? [] : faults;
  });
}

function mismatchFaultsOf(result: Part, { output }: Tool, isError: boolean): Fault[] {
  const [schema, other] = output?.read().schema.present ?? [];
  if (!schema || other || !coOccur(schema.when, result.when)) return [];
  const mismatches = mismatchesOf(nearUnder(result, 'structuredContent'), schema).filter(
    (one) => !output?.parses || (one.kind === 'lacksKey' && !one.hasDefault),
  );
  return (isError ? mismatches.slice(0, 1) : mismatches).map((fault) => mismatchReportOf(fault, isError));
}

/** Where other results have it or need none, the call of a helper such as `text()` is what is wrong. */
function unstructured(
  object: Part,
  { at }: Result,
  tool: Tool,
  siblings: readonly Result[],
  file: FileAnalysis,
): Fault {
  const isOdd =
    siblings.some(({ candidates }) => candidates.some((one) => one.has('structuredContent'))) ||
    file.tools.some(({ part }) => part.field('outputSchema').isAbsent);
  const own = isOdd ? trailOf(at).find((point) => isOwnCode(point, tool, file)) : undefined;
  return { at: own && own !== at ? own : object, messageId: 'unstructured' };
}
