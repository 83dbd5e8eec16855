import { nearest } from '../analysis/nearest.ts';
import { setString } from '../fixes/entries.ts';
import { declaredPropertiesOf } from '../schema/properties.ts';
import { describeSchemaNode } from '../schema/tree.ts';
import { defineRule } from './define-rule.ts';
import { quote } from './wording.ts';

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
    return {
      schema(node) {
        const { part } = node;
        if (part.value.made || !part.has('required')) return;
        const own = part.field('properties').present;
        const required = part.field('required').present.flatMap(({ items }) => items);
        const doubtful = required.filter(
          (at) => at.string !== undefined && !at.isStale && !own.some((one) => one.has(at.string ?? '')),
        );
        const declared = doubtful.length > 0 ? declaredPropertiesOf(node) : undefined;
        if (!declared) return;
        for (const at of doubtful) {
          const name = at.string ?? '';
          if (declared.has(name)) continue;
          const right = nearest(
            name,
            [...declared].filter((key) => !required.some((one) => one.is(key))),
          );
          const remedy =
            right === undefined ? 'Add the property, or remove the name.' : `Did you mean ${quote(right)}?`;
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
      },
    };
  },
});
