import type { Rule } from '../lint/define-rule.ts';
import answerEveryToolUse from './answer-every-tool-use.ts';
import noAmbiguousEnum from './no-ambiguous-enum.ts';
import noBooleanRequired from './no-boolean-required.ts';
import noDuplicateToolNames from './no-duplicate-tool-names/index.ts';
import noRetiredModel from './no-retired-model.ts';
import noStdoutInMcpServer from './no-stdout-in-mcp-server/index.ts';
import noUndeclaredRequired from './no-undeclared-required.ts';
import noUnknownSchemaKeywords from './no-unknown-schema-keywords.ts';
import noUnknownToolMention from './no-unknown-tool-mention/index.ts';
import noUnknownToolReference from './no-unknown-tool-reference.ts';
import noUnreadParameter from './no-unread-parameter.ts';
import noUnresolvedTools from './no-unresolved-tools.ts';
import noUnsupportedParameter from './no-unsupported-parameter.ts';
import noUnsupportedToolChoice from './no-unsupported-tool-choice.ts';
import requireDescription from './require-description/index.ts';
import requireErrorFlag from './require-error-flag.ts';
import requireObjectRoot from './require-object-root/index.ts';
import requirePropertyType from './require-property-type.ts';
import requireToolHandler from './require-tool-handler.ts';
import requireToolsetName from './require-toolset-name.ts';
import validBuiltinTool from './valid-builtin-tool/index.ts';
import validInputAccess from './valid-input-access.ts';
import validInputExamples from './valid-input-examples.ts';
import validInputSchema from './valid-input-schema.ts';
import validMcpOutput from './valid-mcp-output/index.ts';
import validModelId from './valid-model-id.ts';
import validPropertyNames from './valid-property-names.ts';
import validRequest from './valid-request/index.ts';
import validStrictSchema from './valid-strict-schema.ts';
import validToolChoice from './valid-tool-choice/index.ts';
import validToolDefinition from './valid-tool-definition/index.ts';
import validToolName from './valid-tool-name.ts';
import validToolResult from './valid-tool-result.ts';
import withinRequestLimits from './within-request-limits/index.ts';

export interface Listing {
  readonly rule: Rule;
  /** Its severity in `recommended`. The `strict` preset makes each warning an error, and adds the `strict` rules. */
  readonly level: 'error' | 'warn' | 'strict' | 'off';
  readonly strictOptions?: object;
}

export const RULES: Readonly<Record<string, Listing>> = {
  'answer-every-tool-use': { rule: answerEveryToolUse, level: 'warn' },
  'no-ambiguous-enum': { rule: noAmbiguousEnum, level: 'strict' },
  'no-boolean-required': { rule: noBooleanRequired, level: 'error' },
  'no-duplicate-tool-names': { rule: noDuplicateToolNames, level: 'error' },
  'no-retired-model': { rule: noRetiredModel, level: 'error' },
  'no-stdout-in-mcp-server': { rule: noStdoutInMcpServer, level: 'warn' },
  'no-undeclared-required': { rule: noUndeclaredRequired, level: 'warn' },
  'no-unknown-schema-keywords': { rule: noUnknownSchemaKeywords, level: 'warn' },
  'no-unknown-tool-mention': { rule: noUnknownToolMention, level: 'warn' },
  'no-unknown-tool-reference': { rule: noUnknownToolReference, level: 'warn' },
  'no-unread-parameter': { rule: noUnreadParameter, level: 'warn' },
  'no-unresolved-tools': { rule: noUnresolvedTools, level: 'off' },
  'no-unsupported-parameter': { rule: noUnsupportedParameter, level: 'error' },
  'no-unsupported-tool-choice': { rule: noUnsupportedToolChoice, level: 'error' },
  'require-description': {
    rule: requireDescription,
    level: 'warn',
    strictOptions: { minSentences: 3, parameters: true },
  },
  'require-error-flag': { rule: requireErrorFlag, level: 'warn' },
  'require-object-root': { rule: requireObjectRoot, level: 'error' },
  'require-property-type': { rule: requirePropertyType, level: 'warn' },
  'require-tool-handler': { rule: requireToolHandler, level: 'warn' },
  'require-toolset-name': { rule: requireToolsetName, level: 'warn' },
  'valid-builtin-tool': { rule: validBuiltinTool, level: 'error' },
  'valid-input-access': { rule: validInputAccess, level: 'warn' },
  'valid-input-examples': { rule: validInputExamples, level: 'error' },
  'valid-input-schema': { rule: validInputSchema, level: 'error' },
  'valid-mcp-output': { rule: validMcpOutput, level: 'error' },
  'valid-model-id': { rule: validModelId, level: 'error' },
  'valid-property-names': { rule: validPropertyNames, level: 'error' },
  'valid-request': { rule: validRequest, level: 'error' },
  'valid-strict-schema': { rule: validStrictSchema, level: 'error' },
  'valid-tool-choice': { rule: validToolChoice, level: 'error' },
  'valid-tool-definition': { rule: validToolDefinition, level: 'error' },
  'valid-tool-name': { rule: validToolName, level: 'error' },
  'valid-tool-result': { rule: validToolResult, level: 'error' },
  'within-request-limits': { rule: withinRequestLimits, level: 'error' },
};
