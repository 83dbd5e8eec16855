import { misusesOf } from '../analysis/tools/definitions.ts';
import { isData } from '../evaluate/data.ts';
import type { Part } from '../evaluate/part.ts';
import { addType, lowerType } from '../fixes/schemas.ts';
import { COMBINATORS } from '../schema/keywords.ts';
import { isParameterMap } from '../schema/typing.ts';
import { isRawShape, isZodSchema } from '../schema/zod/index.ts';
import { helperOf } from '../sdks/anthropic/helpers.ts';
import type { Tool } from '../sdks/model.ts';
import { defineRule } from './define-rule.ts';
import { describe } from './wording.ts';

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
      const { made } = schema.value;
      if (isZodSchema(schema.value) || (isRawShape(schema.value) && !schema.has('properties'))) {
        context.report({ at: schema.link?.slot ?? schema, messageId: 'unconverted' });
        return;
      }
      if (isData(schema) && !schema.isObject)
        context.report({ at: schema, messageId: 'notSchema', data: { value: describe(schema) } });
      if (!made && isParameterMap({ part: schema }) && schema.isClosed) {
        context.report({ at: schema, messageId: 'missingType' });
        return;
      }
      // Claude Code flattens a root combinator.
      const combinators = (tool.library === 'agent-sdk' ? [] : COMBINATORS).flatMap((keyword) =>
        schema.field(keyword).present.map((at) => ({ at, keyword })),
      );
      const wrongTypes = schema
        .field('type')
        .present.filter((type) => isData(type) && !type.is('object') && type.value.kind !== 'text');
      const lacksType = schema.field('type').isAbsent;
      const helper = lacksType || wrongTypes.length > 0 ? helperOf(tool) : undefined;
      const isMerged = tool.library === 'mcp' && !lacksType && wrongTypes.length === 0;
      const fails = helper
        ? `\`${helper}\` throws`
        : isMerged && 'the API refuses the tool from a client that does not flatten it';
      const words: Record<string, string> = fails ? { fails } : {};
      if (made) {
        const at = combinators[0]?.at ?? wrongTypes[0] ?? (lacksType ? schema : undefined);
        if (at) context.report({ at, messageId: 'madeWrong', data: { ...words, call: (at.value.made ?? made).call } });
        return;
      }
      for (const { at, keyword } of combinators)
        context.report({ at, on: 'key', messageId: 'combinator', data: { ...words, keyword } });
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
        const misuses = misusesOf(tool, 'root', context.file);
        for (const { problem, ...fault } of misuses)
          context.report({ ...fault, messageId: 'misuse', data: { problem } });
        if (misuses.length === 0) for (const schema of context.file.schemasOf(tool)) check(schema, tool);
      },
    };
  },
});
