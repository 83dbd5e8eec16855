import { ambiguousLabelsOf } from '../calls/dispatch/ambiguity.ts';
import { defineRule } from '../lint/define-rule.ts';
import { quote } from '../lint/wording.ts';

export default defineRule({
  meta: {
    type: 'problem',
    docs: { description: 'Require a test of `toolset_name` where a name belongs to more than one tool' },
    schema: [],
    messages: {
      ambiguous:
        '{{name}}{{where}} is a member of the {{toolset}} toolset and also {{rival}}, so this branch gets the calls of both. Test `toolset_name` as well as `name`.',
    },
  },
  create: (context) => ({
    done() {
      for (const { label, toolset, rival } of ambiguousLabelsOf(context.file)) {
        const data = {
          name: quote(label.text),
          toolset,
          rival: rival ? `of the ${rival} toolset` : 'a tool of its own',
        };
        context.report({ at: label, messageId: 'ambiguous', data });
      }
    },
  }),
});
