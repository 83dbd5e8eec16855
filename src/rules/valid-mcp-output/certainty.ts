// Which candidates of a value are certain to be sent. The evaluator does not narrow a value by the tests on its way.
import {
  hasKind,
  readsValue,
  withSmallBudget,
  type Part,
  type ProgramPoint,
  type Value,
} from '../../evaluate/index.ts';
import { contains, withWrappers } from '../../syntax/nodes.ts';

/** The candidates under a key, if they are near at hand. To work out a tool's data would be to run the whole program. */
export function nearUnder(holder: Part, key: string): readonly Part[] {
  return withSmallBudget(() => holder.field(key).all) ?? [];
}

/** The candidates that are wrong: all of them, or else one that is written right there, as in `ok ? rows : 'None'`. */
export function wrongAmong(candidates: readonly Part[], isWrong: (part: Part) => boolean): Part[] {
  const wrong = candidates.filter((one) => !one.isStale && !one.isOpaque && isWrong(one));
  const certain = wrong.length === candidates.length ? wrong.slice(0, 1) : wrong.filter(isBranchInPlace);
  return certain.filter((one) => !isSingledOut(one, candidates.length > 1));
}

/** The right side of `row.name ?? null` may never be needed. */
function isBranchInPlace({ value, link, when, holder }: Part): boolean {
  const own = when.filter((one) => !holder?.when.includes(one));
  const isInPlace = link?.slot.module === value.module && contains(link.slot.node, value.node);
  return isInPlace && !hasKind(own, 'default') && withWrappers(value.node).parent?.type === 'ConditionalExpression';
}

/** Whether a condition on its way asks what kind of value it is, or which of several. */
export function isSingledOut({ value, when }: Part, hasRivals: boolean): boolean {
  const isIt = (reader: ProgramPoint, read: Value): boolean =>
    read.node === value.node && (hasRivals || asksForKind(reader, value.kind === 'object'));
  return when.some(({ test }) => test !== undefined && readsValue(test, isIt));
}

/** `typeof value`, `value instanceof Error`, `'content' in value`, `isResult(value)`, or the `value.content` of what is no object. */
function asksForKind({ node }: ProgramPoint, isObject: boolean): boolean {
  const { parent } = withWrappers(node);
  if (parent?.type === 'MemberExpression') return !isObject;
  if (parent?.type === 'UnaryExpression') return parent.operator === 'typeof';
  return parent?.type === 'BinaryExpression' || parent?.type === 'CallExpression';
}
