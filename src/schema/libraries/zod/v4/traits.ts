import type { Evaluation } from '../../../../evaluate/index.ts';
import { agreed, every, some, type Verdict } from '../../required.ts';
import { remembered } from '../conversion.ts';
import { fieldsOf, type ZodType } from '../types.ts';
import type { Zod4Options } from './options.ts';

/** The side of a pipe that is converted. */
export function sideOf({ from, to }: { from: () => ZodType; to: () => ZodType }, io: Zod4Options['io']): ZodType {
  return io === 'input' && from().kind !== 'transform' ? from() : to();
}

/** The schemas directly inside one, in the order of their conversion. */
export function partsOf(type: ZodType): ZodType[] {
  switch (type.kind) {
    case 'object':
      return type.catchall ? [...fieldsOf(type), type.catchall.type()] : fieldsOf(type);
    case 'union':
      return type.members.map((member) => member.type());
    case 'tuple':
      return [...type.members.map((member) => member.type()), ...(type.rest ? [type.rest()] : [])];
    case 'intersection':
      return [type.left(), type.right()];
    case 'record':
    case 'map':
      return [type.key(), type.value()];
    case 'pipe':
      return [type.from(), type.to()];
    case 'choice':
      return type.branches.map((branch) => branch.type);
    default:
      return 'inner' in type ? [type.inner()] : [];
  }
}

/** Whether there is a transform anywhere inside, which makes a default unfit to describe the input. */
export function isTransforming(type: ZodType, evaluation: Evaluation): Verdict {
  const reached = new Set([type]);
  for (const one of reached) {
    if (one.kind === 'transform' || (one.kind === 'pipe' && one.isCodec)) return true;
    if (!evaluation.spend()) return undefined;
    for (const part of one.kind === 'object' ? fieldsOf(one) : partsOf(one)) reached.add(part);
  }
  return false;
}

type Question = 'input' | 'output' | 'parsed';

const ASK: Record<Question, (type: ZodType) => Verdict> = {
  input: remembered((type) => decide(type, 'input')),
  output: remembered((type) => decide(type, 'output')),
  parsed: remembered((type) => decide(type, 'parsed')),
};

/**
 * Whether a key may be missing from the `input` or the `output`. The parser is more lenient than the declared input
 * (`parsed`), and that shows once a `.catch()` or a `z.preprocess()` is wrapped in something else.
 */
export function isOptional(type: ZodType, question: Question): Verdict {
  return ASK[question](type);
}

function decide(type: ZodType, question: Question): Verdict {
  const inside = question === 'output' ? question : 'parsed';
  switch (type.kind) {
    case 'optional':
      return true;
    case 'default':
    case 'prefault':
    case 'transform':
      return question !== 'output';
    case 'catch':
      return question === 'parsed' || isOptional(type.inner(), question);
    case 'pipe':
      if (question === 'input' && type.from().kind === 'transform') return isOptional(type.to(), question);
      return isOptional(question === 'output' ? type.to() : type.from(), inside);
    case 'nullable':
    case 'readonly':
    case 'lazy':
      return isOptional(type.inner(), inside);
    case 'union':
      return some(
        type.members.map((one) => every([isOptional(one.type(), inside), one.when.length === 0 || undefined])),
      );
    case 'choice':
      return agreed(type.branches.map((branch) => isOptional(branch.type, question)));
    case 'opaque':
      return undefined;
    default:
      return false;
  }
}
