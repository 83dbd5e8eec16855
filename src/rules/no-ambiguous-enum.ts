import { coOccur, type Part } from '../evaluate/index.ts';
import { defineRule } from '../lint/define-rule.ts';
import { describe } from '../lint/wording.ts';
import { describeSchemaNode, type SchemaNode } from '../schema/tree.ts';

export default defineRule({
  meta: {
    type: 'suggestion',
    docs: { description: 'Disallow enum values that differ only in letter case' },
    schema: [],
    messages: {
      ambiguous:
        'In {{tool}}, the values {{first}} and {{second}}{{where}} of {{subject}} differ only in letter case, which Claude does not always keep. Give them different words.',
    },
  },
  create(context) {
    function check(node: SchemaNode): void {
      for (const list of node.part.field('enum').present) {
        const seen = new Map<string, Part>();
        for (const at of list.items) {
          if (at.string === undefined) continue;
          const folded = at.string.toLowerCase();
          const first = seen.get(folded);
          if (!first) seen.set(folded, at);
          else if (first.string !== at.string && coOccur(first.when, at.when)) {
            const data = { first: describe(first), second: describe(at), subject: describeSchemaNode(node) };
            context.report({ at, messageId: 'ambiguous', key: at.string, data });
          }
        }
      }
    }
    return { schema: check, format: check };
  },
});
