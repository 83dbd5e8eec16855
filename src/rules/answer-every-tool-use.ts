import { partialAnswersOf } from '../calls/conversation/parallel.ts';
import { defineRule } from '../lint/define-rule.ts';

export default defineRule({
  meta: {
    type: 'problem',
    docs: { description: 'Require a result for each of the calls that one reply may hold' },
    schema: [],
    messages: {
      first:
        'Only one call of the reply is answered{{where}}, but Claude may make several at once. Send a `tool_result` for each `tool_use` block, or set `disable_parallel_tool_use` in `tool_choice`.',
      between:
        'This content{{where}} is added after each result, so with several calls it stands before one. Put it inside the `tool_result`, or after all of them.',
      caught:
        'A call that throws{{where}} is left without a result. Send a `tool_result` with `is_error: true` for it.',
      each: 'The whole reply is repeated for each of its calls{{where}}, with one result each time, but Claude may make several at once. Add the reply once, and then one message with all results.',
    },
  },
  create: (context) => ({
    done() {
      for (const { at, kind } of partialAnswersOf(context.file)) context.report({ at, messageId: kind });
    },
  }),
});
