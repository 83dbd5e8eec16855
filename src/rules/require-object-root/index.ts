import { isData, type Part } from '../../evaluate/index.ts';
import { addType, lowerType } from '../../fixes/schemas.ts';
import { defineRule } from '../../lint/define-rule.ts';
import { describe } from '../../lint/wording.ts';
import { misusesOf } from '../../model/tools/definitions.ts';
import { isParameterMap } from '../../schema/typing.ts';
import { helperOf } from '../../sdks/anthropic/helpers.ts';
import type { Tool } from '../../sdks/types.ts';
import { isUnconverted, rootOf, type Root } from './root.ts';

/** What happens instead of the usual failure, if anything. */
function failureOf({ lacksType, wrongTypes }: Root, tool: Tool): { fails?: string } {
  if (lacksType || wrongTypes.length > 0) {
    const helper = helperOf(tool);
    return helper ? { fails: `\`${helper}\` throws` } : {};
  }
  const fails = tool.library.combinatorFailure;
  return fails === undefined ? {} : { fails };
}

export default defineRule({
  meta: {
    type: 'problem',
    docs: { description: "Require a tool's schema to describe one object" },
    fixable: 'code',
    schema: [],
    messages: {
      missingType:
        'The schema of {{tool}}{{where}} has no `type`, so {{fails}}. Write `type: "object"`, with the parameters under `properties`.',
      wrongType:
        'The schema of {{tool}} has the type {{type}}{{where}}, so {{fails}}. Write `type: "object"`, and make any other value one of its properties.',
      notTypeName: 'The `type` of the schema of {{tool}} is {{type}}{{where}}, so {{fails}}. Write `type: "object"`.',
      combinator:
        'The schema of {{tool}} has `{{keyword}}` at its root{{where}}, so {{fails}}. Merge the branches into one object, or move them under a property.',
      notSchema: 'The schema of {{tool}} is {{value}}{{where}}, so {{fails}}. It must be a JSON Schema object.',
      unconverted:
        'The schema of {{tool}}{{where}} is zod, not JSON Schema, so {{fails}}. Convert it, with `z.toJSONSchema()` or for zod 3 with `zodToJsonSchema()`.',
      misuse: 'The schema of {{tool}} is not a plain object schema{{where}}. {{problem}}',
      madeWrong:
        'The schema of {{tool}} is not one object once converted, because of {{call}}{{where}}, so {{fails}}. Make the root one plain object, with any alternatives under a property.',
    },
  },
  create(context) {
    function check(schema: Part, tool: Tool): void {
      const { generatedBy } = schema.value;
      if (isUnconverted(schema)) {
        context.report({ at: schema.link?.slot ?? schema, messageId: 'unconverted' });
        return;
      }
      // Where only its shape makes an object a tool, `{}` is no more a schema as one of several than it is alone.
      const isBlank = schema.isClosed && !generatedBy && schema.keys.length === 0 && tool.schema.all.length > 1;
      if (isBlank && !tool.isSentAsIs && !context.file.sends(tool) && !tool.part.value.generatedBy) return;
      if (isData(schema) && !schema.isObject) {
        context.report({ at: schema, messageId: 'notSchema', data: { value: describe(schema) } });
      }
      if (!generatedBy && isParameterMap({ part: schema }) && schema.isClosed) {
        context.report({ at: schema, messageId: 'missingType' });
        return;
      }
      const root = rootOf(schema, tool);
      const { combinators, wrongTypes, lacksType } = root;
      const words = failureOf(root, tool);
      if (generatedBy) {
        const at = combinators[0]?.at ?? wrongTypes[0] ?? (lacksType ? schema : undefined);
        if (at) {
          context.report({
            at,
            messageId: 'madeWrong',
            data: { ...words, call: (at.value.generatedBy ?? generatedBy).call },
          });
        }
        return;
      }
      for (const { at, keyword } of combinators) {
        context.report({ at, on: 'key', messageId: 'combinator', data: { ...words, keyword } });
      }
      for (const at of wrongTypes) {
        const fix = at.string?.toLowerCase() === 'object' ? lowerType(at, schema) : undefined;
        const messageId = at.string === undefined ? 'notTypeName' : 'wrongType';
        context.report({ at, messageId, data: { ...words, type: describe(at) }, fix });
      }
      if (lacksType && combinators.length === 0) {
        const fix = schema.field('properties').only?.isObject ? addType(schema, 'object') : undefined;
        context.report({ at: schema, messageId: 'missingType', data: words, fix });
      }
    }
    return {
      tool(tool) {
        const misuses = misusesOf(tool, 'root');
        for (const { problem, ...fault } of misuses) {
          context.report({ ...fault, messageId: 'misuse', data: { problem } });
        }
        if (misuses.length === 0) for (const schema of context.file.schemasOf(tool)) check(schema, tool);
      },
    };
  },
});
