import { duplicatesIn } from '../analysis/duplicates.ts';
import { defineRule } from './define-rule.ts';
import { describe } from './wording.ts';

export default defineRule({
  meta: {
    type: 'problem',
    docs: { description: 'Disallow two tools of the same name in one list' },
    schema: [],
    messages: {
      duplicate:
        'Two tools in this list are named {{name}}{{where}}, so {{fails}}. Rename or remove one. The first is at {{first}}.',
    },
  },
  create(context) {
    return {
      list(list) {
        for (const { at, name, first, tool } of duplicatesIn(list, context.file)) {
          const data = { name: describe(name), first: context.describePlace(first.value) };
          context.report({ at, tool, messageId: 'duplicate', data, key: data.name });
        }
      },
    };
  },
});
