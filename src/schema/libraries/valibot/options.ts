import type { ExternalValue } from '../../../evaluate/index.ts';
import { isAtLeast } from '../../../project/releases.ts';
import type { Target } from '../converters.ts';
import type { Verdict } from '../required.ts';

export const VALIBOT_CONVERTER = '@valibot/to-json-schema';

export interface ValibotOptions {
  readonly target: Target;
  /** Which end of a pipe is described. `ignore` takes all of it. */
  readonly typeMode: 'ignore' | 'input' | 'output';
  readonly errorMode: 'throw' | 'warn' | 'ignore';
}

export const VALIBOT_DEFAULTS: ValibotOptions = { target: 'draft-07', typeMode: 'ignore', errorMode: 'throw' };

/** Whether the converter that a call uses is of version 1.`minor` or later. */
export function isConverterSince(minor: number, { frame, module }: ExternalValue): Verdict {
  return isAtLeast(VALIBOT_CONVERTER, `1.${minor}.0`, module, frame.evaluation.project);
}
