import { descend, stringOf, type Evaluation } from '../../../../evaluate/index.ts';
import { isVague, type ZodType } from '../types.ts';
import { isLegacy, type Zod4Options } from './options.ts';
import { partsOf, sideOf } from './traits.ts';

interface Usage {
  count: number;
  isActive: boolean;
  isRecursive: boolean;
}

export interface Survey {
  /** Every schema that was reached within the limits of the analysis. */
  readonly usages: ReadonlyMap<ZodType, Usage>;
  /** The schemas that move into `$defs`, and their keys there. */
  readonly definitions: ReadonlyMap<ZodType, string>;
  /** Whether some schemas are on different paths through the source. */
  readonly hasChoices: boolean;
}

function convertedPartsOf(type: ZodType, options: Zod4Options): ZodType[] {
  if (type.kind === 'pipe') return [sideOf(type, options.io)];
  if (type.kind === 'record' && isLegacy(options)) return [type.value()];
  if (type.kind === 'map' || type.kind === 'set') return [];
  const parts = partsOf(type);
  return type.kind === 'object' && type.catchall?.type().kind === 'never' ? parts.slice(0, -1) : parts;
}

/** Finds the schemas that zod 4 writes once and refers to: those with an id, the recursive and the reused ones. */
export function survey(root: ZodType, options: Zod4Options, evaluation: Evaluation): Survey {
  const usages = new Map<ZodType, Usage>();
  let hasChoices = false;

  // zod also converts the schema that a check or a description was added to, and so meets its parts again.
  const visit = (start: ZodType): true => {
    const entered: Usage[] = [];
    for (let type: ZodType | undefined = start; type && evaluation.spend(); type = type.parent) {
      const met = usages.get(type);
      if (met) {
        met.count += 1;
        met.isRecursive ||= met.isActive;
        break;
      }
      const usage = { count: 1, isActive: true, isRecursive: false };
      usages.set(type, usage);
      entered.push(usage);
      hasChoices ||= type.kind === 'choice';
      for (const part of convertedPartsOf(type, options)) descend(() => visit(part));
    }
    for (const usage of entered) usage.isActive = false;
    return true;
  };
  visit(root);

  const definitions = new Map<ZodType, string>();
  let unnamed = 0;
  for (const [type, { count, isRecursive }] of usages) {
    const id = idOf(type);
    const isShared = isRecursive || (count > 1 && options.reused === 'ref');
    if (id !== undefined) definitions.set(type, id);
    else if (isShared && type !== root && !isVague(type)) definitions.set(type, `__schema${String(unnamed++)}`);
  }
  return { usages, definitions, hasChoices };
}

export function idOf(type: ZodType): string | undefined {
  const id = stringOf(type.id?.slot.value);
  return id === '' ? undefined : id;
}
