import { holds, Part, pathTo, type Guard } from '../../evaluate/index.ts';
import type { Request } from '../../sdks/requests.ts';

/** The candidates that a look-up gives, of which a part is one or lies in one. */
function rowsBeside(part: Part, row: Guard): Part[] {
  let entering = part;
  while (entering.holder && holds(entering.holder.when, row)) entering = entering.holder;
  const { link, holder } = entering;
  return link ? Part.of(link.slot.value, holder, link).filter(({ isStale }) => !isStale) : [];
}

/** `BUDGETS[level]` may never give one row of its table here, so a fault in a row counts only if every row has one. */
export function withoutSingleRows<Fault extends { readonly at: Part }>(
  faults: readonly Fault[],
  request: Request,
): Fault[] {
  const lookUpsOf = ({ when }: Part): Guard[] =>
    when.filter((one) => one.isLookup && !holds(request.body.when, one) && !holds(pathTo(request.at) ?? [], one));
  const faulty = faults.flatMap(({ at }) => lookUpsOf(at));
  const isWholeTable = (at: Part, row: Guard): boolean =>
    rowsBeside(at, row).every(({ when }) => when.every((one) => one.subject !== row.subject || holds(faulty, one)));
  return faults.filter(({ at }) => lookUpsOf(at).every((row) => isWholeTable(at, row)));
}
