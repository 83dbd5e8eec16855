// `stopWhen: hasToolCall('finish')`
import { asItems } from '../../evaluate/index.ts';
import { argumentParts, type Request } from '../requests.ts';
import { argumentOf, calleeNameOf } from '../translate.ts';
import type { ToolReferences } from '../types.ts';

export function stopConditionsOf({ at }: Request): ToolReferences | undefined {
  const [options, other] = argumentParts(at, 0);
  if (!options?.has('stopWhen') || other) return undefined;
  const sets = options.field('tools').all;
  if (sets.length === 0 || !sets.every(({ isClosed }) => isClosed)) return undefined;
  const references = options
    .field('stopWhen')
    .present.flatMap(asItems)
    .flatMap((condition) => {
      const { value } = condition;
      const isTest = value.kind === 'external' && value.source === 'ai' && calleeNameOf(value) === 'hasToolCall';
      return isTest ? (value.args ?? []).flatMap((_, index) => argumentOf(condition, index)) : [];
    });
  return { references, names: sets.flatMap(({ keys }) => keys) };
}
