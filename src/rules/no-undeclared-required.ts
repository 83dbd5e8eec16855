import type { Part } from '../evaluate/index.ts';
import { setString } from '../fixes/entries.ts';
import { defineRule } from '../lint/define-rule.ts';
import { quote } from '../lint/wording.ts';
import { undeclaredNamesOf } from '../schema/properties.ts';
import { describeSchemaNode, type SchemaNode } from '../schema/tree.ts';
import { nearest } from '../util/nearest.ts';

export default defineRule({
  meta: {
    type: 'problem',
    docs: { description: 'Disallow names in `required` that are not among the properties' },
    hasSuggestions: true,
    schema: [],
    messages: {
      undeclared:
        'In {{tool}}, {{subject}} requires {{name}}{{where}} but has no such property, so Claude is asked for a value that nothing describes. {{remedy}}',
      replace: 'Require {{right}} instead.',
    },
  },
  create(context) {
    function check(node: SchemaNode): void {
      // A converter keeps the two in step, until the program changes what it gave.
      const isChanged = ({ value }: Part): boolean => value.kind === 'object' && value.history !== undefined;
      if (node.part.value.generatedBy && !node.part.field('properties').all.some(isChanged)) return;
      for (const { at, name, optional } of undeclaredNamesOf(node)) {
        const right = nearest(name, optional);
        const remedy = right === undefined ? 'Add the property, or remove the name.' : `Did you mean ${quote(right)}?`;
        context.report({
          at,
          messageId: 'undeclared',
          data: { subject: describeSchemaNode(node), name: quote(name), remedy },
          suggest:
            right === undefined
              ? []
              : [{ messageId: 'replace', data: { right: quote(right) }, fix: setString(at, right) }],
        });
      }
    }

    return { schema: check, format: check };
  },
});
