// Reports of a request that stay where the fault is written.
import type { Request } from '../sdks/requests.ts';
import type { Context, Report } from './define-rule.ts';
import { spellingOf } from './wording.ts';

interface InPlace<Id extends string> {
  report(request: Request, report: Report<Id>): void;
  /** The rule's listener of that name. */
  readonly done: () => void;
}

/**
 * A fault in a wrapper that only some of its calls have is shown at those calls. That is wrong for a default, as in
 * `temperature = 0.3`, which is mended where it stands. Such a report waits until no request is being looked at.
 */
export function inPlace<Id extends string>(context: Context<Id, undefined>): InPlace<Id> {
  const waiting: Report<Id>[] = [];
  return {
    report(request, report) {
      waiting.push({ ...report, data: { ...spellingOf(request), ...report.data } });
    },
    done() {
      for (const report of waiting) context.report(report);
    },
  };
}
