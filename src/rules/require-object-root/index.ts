import { isData, type Part } from '../../evaluate/index.ts';
import type { Fix } from '../../fixes/editor.ts';
import { addString, setString } from '../../fixes/entries.ts';
import { addType, lowerType } from '../../fixes/schemas.ts';
import { defineRule, type Remedies } from '../../lint/define-rule.ts';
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

/** The same edit twice: with proof that it is safe, and for a person to choose. */
function remediesOf(fix: Fix, unproven: Fix): Remedies<'useObject'> {
  return { fix, suggest: [{ messageId: 'useObject', fix: unproven }] };
}

export default defineRule({
  meta: {
    type: 'problem',
    docs: { description: "Require a tool's schema to describe one object" },
    fixable: 'code',
    hasSuggestions: true,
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
      useObject: 'Write `type: "object"`.',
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
        const remedies =
          at.string?.toLowerCase() === 'object' && remediesOf(lowerType(at, schema), setString(at, 'object'));
        const messageId = at.string === undefined ? 'notTypeName' : 'wrongType';
        context.report({ at, messageId, data: { ...words, type: describe(at) }, ...remedies });
      }
      if (lacksType && combinators.length === 0) {
        const remedies =
          schema.field('properties').only?.isObject &&
          remediesOf(addType(schema, 'object'), addString(schema, 'type', 'object'));
        context.report({ at: schema, messageId: 'missingType', data: words, ...remedies });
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
