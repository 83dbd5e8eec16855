import { addString } from '../fixes/entries.ts';
import { addType } from '../fixes/schemas.ts';
import { defineRule } from '../lint/define-rule.ts';
import { strictFlagOf } from '../model/tools/definitions.ts';
import { hasMisspeltType } from '../schema/misspellings.ts';
import { describeSchemaNode } from '../schema/tree.ts';
import { hintedTypesOf, impliedTypeOf, isUntyped } from '../schema/typing.ts';

export default defineRule({
  meta: {
    type: 'suggestion',
    docs: { description: 'Require each property to say what type it has' },
    fixable: 'code',
    hasSuggestions: true,
    schema: [],
    messages: {
      untyped:
        'In {{tool}}, {{subject}}{{where}} has no `type`, so Claude has to guess and may send a list or a number as a string. Add one.',
      add: 'Add `type: "{{type}}"`.',
    },
  },
  create(context) {
    return {
      schema(node, tool) {
        // `z.any()` is a decision, and under `strict` the missing type is an error of another rule.
        if (!isUntyped(node) || node.part.value.generatedBy || strictFlagOf(tool)) return;
        const { part } = node;
        // A misspelt `type` is reported as an unknown keyword.
        if (hasMisspeltType(part)) return;
        const implied = impliedTypeOf(part);
        const hinted = hintedTypesOf(part).filter((type) => type !== 'null');
        const types = hinted.length > 0 ? hinted : ['string', 'number', 'boolean'];
        context.report({
          at: part,
          messageId: 'untyped',
          data: { subject: describeSchemaNode(node) },
          fix: implied === undefined ? undefined : addType(part, implied),
          suggest: types.map((type) => ({ messageId: 'add', data: { type }, fix: addString(part, 'type', type) })),
        });
      },
    };
  },
});
