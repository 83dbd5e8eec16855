import type { Libraries } from '../evaluate/frame.ts';
import { nameOf } from '../project/syntax.ts';
import { isSchemaLibrary, schemaLibraryResult } from '../schema/converters.ts';
import { anthropicHelpers } from './anthropic-helpers.ts';
import { anthropic } from './anthropic.ts';
import type { Sdk } from './model.ts';
import { shapes } from './shapes.ts';

export const SDKS: readonly Sdk[] = [shapes, anthropic, anthropicHelpers];

/** How any provider's request is sent, and a row stored. Neither changes what it is given. */
const SENDING = /^(?:create|generateContent|generateContentStream|getGenerativeModel)$/;

export const LIBRARIES: Libraries = {
  isKnown: (specifier) => isSchemaLibrary(specifier) || SDKS.some(({ packages }) => packages?.test(specifier)),
  onlyReads: (call) =>
    (call.callee.type === 'MemberExpression' && SENDING.test(nameOf(call.callee) ?? '')) ||
    SDKS.some((sdk) => sdk.onlyReads?.(call)),
  resultOf(step) {
    if (isSchemaLibrary(step.source)) return schemaLibraryResult(step);
    for (const sdk of SDKS) {
      const result = sdk.resultOf && sdk.packages?.test(step.source) ? sdk.resultOf(step) : undefined;
      if (result) return result;
    }
    return undefined;
  },
};
