import { unhandledToolsOf } from '../calls/dispatch/unhandled.ts';
import { defineRule } from '../lint/define-rule.ts';

export default defineRule({
  meta: {
    type: 'problem',
    docs: { description: 'Require a handler for each tool in the code that dispatches its calls' },
    schema: [],
    messages: {
      unhandled:
        '{{Tool}}{{where}} has no handler in the dispatcher at {{dispatcher}}, so its calls are never run. Handle it there, or remove the tool.',
    },
  },
  create: (context) => ({
    done() {
      for (const { tool, name, end } of unhandledToolsOf(context.file)) {
        context.report({
          at: name,
          tool,
          key: name.string ?? '',
          messageId: 'unhandled',
          data: { dispatcher: end.decision.at },
        });
      }
    },
  }),
});
