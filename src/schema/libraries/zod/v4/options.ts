import type { Target } from '../../converters.ts';

/** The options of `z.toJSONSchema`. */
export interface Zod4Options {
  readonly target: Target;
  /** Which side of a default, a pipe or a transform is described. */
  readonly io: 'input' | 'output';
  readonly unrepresentable: 'throw' | 'any';
  readonly reused: 'inline' | 'ref';
}

export const ZOD4_DEFAULTS: Zod4Options = {
  target: 'draft-2020-12',
  io: 'output',
  unrepresentable: 'throw',
  reused: 'inline',
};
