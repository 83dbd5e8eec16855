import { isBoolean, type Part } from '../evaluate/index.ts';
import type { Edit } from '../fixes/edit.ts';
import type { Fix } from '../fixes/editor.ts';
import { moveRequiredFlags } from '../fixes/schemas.ts';
import { defineRule } from '../lint/define-rule.ts';
import { describeSchemaNode, type SchemaNode } from '../schema/tree.ts';
import { isComputedFlag } from '../schema/validity.ts';
import type { Node } from '../syntax/module.ts';

export default defineRule({
  meta: {
    type: 'problem',
    docs: { description: 'Disallow `required: true` and `required: false` in a schema' },
    fixable: 'code',
    schema: [],
    messages: {
      required:
        "In {{tool}}, {{subject}} has `required: true`{{where}}, so {{fails}}. List its name in the parent's `required` instead.",
      optional:
        "In {{tool}}, {{subject}} has `required: false`{{where}}, so {{fails}}. Remove it: whatever the parent's `required` does not list is optional.",
      misplaced:
        'In {{tool}}, {{subject}} has a boolean `required`{{where}}, so {{fails}}. Remove it, or make it a list of property names.',
    },
  },
  create(context) {
    const moves = new Map<SchemaNode, ReadonlyMap<Node, Edit[]>>();
    const move =
      (flag: Part, parent: SchemaNode): Fix =>
      (editor) => {
        if (!moves.has(parent)) moves.set(parent, moveRequiredFlags(parent, editor));
        return moves.get(parent)?.get(flag.value.node);
      };
    function check(node: SchemaNode): void {
      const at = node.part.field('required').present.find((one) => isBoolean(one) || isComputedFlag(one));
      if (!at) return;
      const parent = node.keyword === 'properties' ? node.parent : undefined;
      const flagged = at.is(true) ? 'required' : 'optional';
      context.report({
        at,
        on: 'entry',
        messageId: parent && isBoolean(at) ? flagged : 'misplaced',
        data: { subject: describeSchemaNode(node) },
        fix: parent && move(at, parent),
      });
    }

    return { schema: check, format: check };
  },
});
