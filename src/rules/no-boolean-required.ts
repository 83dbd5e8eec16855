import { isBoolean, type Part } from '../evaluate/index.ts';
import type { Edit } from '../fixes/edit.ts';
import type { Editor, Fix } from '../fixes/editor.ts';
import { isProvenSafe } from '../fixes/proof/index.ts';
import { moveRequiredFlags, type Permit } from '../fixes/schemas.ts';
import { defineRule } from '../lint/define-rule.ts';
import { describeSchemaNode, type SchemaNode } from '../schema/tree.ts';
import { isComputedFlag } from '../schema/validity.ts';
import type { Node } from '../syntax/module.ts';
import { getOrCreate, mapUnder } from '../util/maps.ts';

const moves = new WeakMap<Editor, Map<Permit, Map<SchemaNode, ReadonlyMap<Node, Edit[]>>>>();
const always: Permit = () => true;

/** The flags of one object move together, and are worked out once. */
function move(flag: Part, parent: SchemaNode, permit: Permit): Fix {
  return (editor) => {
    const byParent = mapUnder(mapUnder(moves, editor), permit);
    return getOrCreate(byParent, parent, () => moveRequiredFlags(parent, editor, permit)).get(flag.value.node);
  };
}

export default defineRule({
  meta: {
    type: 'problem',
    docs: { description: 'Disallow `required: true` and `required: false` in a schema' },
    fixable: 'code',
    hasSuggestions: true,
    schema: [],
    messages: {
      required:
        "In {{tool}}, {{subject}} has `required: true`{{where}}, so {{fails}}. List its name in the parent's `required` instead.",
      optional:
        "In {{tool}}, {{subject}} has `required: false`{{where}}, so {{fails}}. Remove it: whatever the parent's `required` does not list is optional.",
      misplaced:
        'In {{tool}}, {{subject}} has a boolean `required`{{where}}, so {{fails}}. Remove it, or make it a list of property names.',
      move: "Say it in the parent's `required`, for each property of this object.",
    },
  },
  create(context) {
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
        fix: parent && move(at, parent, isProvenSafe),
        suggest: parent ? [{ messageId: 'move', fix: move(at, parent, always) }] : [],
      });
    }

    return { schema: check, format: check };
  },
});
