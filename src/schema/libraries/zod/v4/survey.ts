import {
  descend,
  isUndefined,
  stringOf,
  unknown,
  type Evaluation,
  type UnknownValue,
} from '../../../../evaluate/index.ts';
import { isVague, type ZodType } from '../types.ts';
import type { Zod4Options } from './options.ts';
import { partsOf, sideOf } from './traits.ts';

interface Usage {
  count: number;
  isActive: boolean;
  isRecursive: boolean;
  /** Some schema in it is past the limits of the analysis. */
  isCutShort: boolean;
}

export interface Survey {
  /** Whether every schema was reached within the limits of the analysis. */
  readonly isComplete: boolean;
  /** Whether it is certain how a schema appears where it is used: in full, or as a `$ref` to which name. */
  readonly isSettled: (type: ZodType) => boolean;
  /** The schemas that move into `$defs`, and their keys there. */
  readonly definitions: ReadonlyMap<ZodType, string>;
  /** Whether some schemas are on different paths through the source. */
  readonly hasChoices: boolean;
  /** A schema that is not understood, and so may bring definitions of its own. */
  readonly open: UnknownValue | undefined;
}

function convertedPartsOf(type: ZodType, options: Zod4Options): ZodType[] {
  if (type.kind === 'pipe') return [sideOf(type, options.io)];
  if (type.kind === 'map' || type.kind === 'set') return [];
  const parts = partsOf(type);
  return type.kind === 'object' && type.catchall?.type().kind === 'never' ? parts.slice(0, -1) : parts;
}

/** Finds the schemas that zod 4 writes once and refers to: those with an id, the recursive and the reused ones. */
export function survey(root: ZodType, options: Zod4Options, evaluation: Evaluation): Survey {
  const usages = new Map<ZodType, Usage>();
  let hasChoices = false;
  let open: UnknownValue | undefined;

  // zod also converts the schema that a check or a description was added to, and so meets its parts again.
  const visit = (start: ZodType): boolean => {
    const entered: Usage[] = [];
    let isWhole = true;
    for (let type: ZodType | undefined = start; type; type = type.parent) {
      const met = usages.get(type);
      if (met) {
        met.count += 1;
        met.isRecursive ||= met.isActive;
      }
      if (met ?? !evaluation.spend()) {
        isWhole &&= met?.isCutShort === false;
        break;
      }
      const usage = { count: 1, isActive: true, isRecursive: false, isCutShort: false };
      usages.set(type, usage);
      entered.push(usage);
      hasChoices ||= type.kind === 'choice';
      if (type.kind === 'opaque' && !isUndefined(type.value)) open ??= unknown(type.cause);
      for (const part of convertedPartsOf(type, options)) if (!descend(() => visit(part))) isWhole = false;
    }
    for (const usage of entered) {
      usage.isActive = false;
      usage.isCutShort = !isWhole;
    }
    return isWhole;
  };
  const isComplete = visit(root);

  const definitions = new Map<ZodType, string>();
  let unnamed = 0;
  for (const [type, { count, isRecursive }] of usages) {
    const id = idOf(type);
    const isShared = isRecursive || (count > 1 && options.reused === 'ref');
    if (id !== undefined) definitions.set(type, id);
    else if (isShared && type !== root && !isVague(type)) definitions.set(type, `__schema${String(unnamed++)}`);
  }
  const isSettled = (type: ZodType): boolean =>
    isComplete || (options.reused === 'inline' && usages.get(type)?.isCutShort === false && !definitions.has(type));
  return { isComplete, isSettled, definitions, hasChoices, open };
}

export function idOf(type: ZodType): string | undefined {
  const id = stringOf(type.id?.slot.value);
  return id === '' ? undefined : id;
}
