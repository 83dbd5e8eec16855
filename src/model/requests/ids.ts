// The ids that a request names, for the rules that judge the id itself.
import { isClaudeModelId } from '../../api/models.ts';
import { holds, pathTo, type Part } from '../../evaluate/index.ts';
import type { Request } from '../../sdks/requests.ts';
import type { FileAnalysis } from '../file.ts';
import { failingId, isSentRegardless } from './models.ts';

/**
 * The candidates of a request's model whose id is faulty. Each branch of a condition stands for itself, but
 * `MODELS[tier]` may never give one row of its table, so there every row that is Claude's has to be faulty.
 */
export function faultyIdsOf(request: Request, isFaulty: (id: string) => boolean, file: FileAnalysis): Part[] {
  // A private id is whatever the settings say.
  const fails = (id: string): boolean => !Object.hasOwn(file.settings.models, id) && isFaulty(id);
  const { present } = request.body.field('model');
  const passes = ({ string }: Part): boolean => string === undefined || (isClaudeModelId(string) && !fails(string));
  const isOneRow = ({ when }: Part): boolean =>
    when.some(
      (row) =>
        row.isLookup &&
        !holds(pathTo(request.at) ?? [], row) &&
        present.some(
          (other) =>
            passes(other) && other.when.some(({ subject, branch }) => subject === row.subject && branch !== row.branch),
        ),
    );
  return present.filter(
    (id) => fails(id.string ?? '') && failingId(request, id, fails) && !isOneRow(id) && isSentRegardless(request, id),
  );
}
