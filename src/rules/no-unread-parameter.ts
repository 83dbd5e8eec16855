import { handlingOf } from '../calls/handlers/handlers.ts';
import { ownPlaceOf } from '../calls/handlers/place.ts';
import { misreadingsOf, unreadParametersOf } from '../calls/handlers/unread.ts';
import { defineRule } from '../lint/define-rule.ts';
import { quote } from '../lint/wording.ts';

export default defineRule({
  meta: {
    type: 'problem',
    docs: { description: "Disallow a parameter that its tool's handler never reads" },
    schema: [],
    messages: {
      unread:
        '{{Tool}} has the parameter {{key}}{{where}}, but its handler at {{handler}} never reads it, so what Claude sends is ignored. Use it there, or remove it.',
    },
  },
  create: (context) => ({
    tool(tool) {
      const { file } = context;
      const unread = unreadParametersOf(tool, file);
      const handler = unread.length > 0 ? handlingOf(tool, file)?.handlers[0] : undefined;
      if (!handler) return;
      // A key that the handler reads under another spelling is one fault, which `valid-input-access` reports.
      const misread = new Set(misreadingsOf(tool, file).map(({ meant }) => meant));
      for (const { at, key } of unread.filter((parameter) => !misread.has(parameter))) {
        context.report({
          at,
          on: 'key',
          tool,
          messageId: 'unread',
          data: { key: quote(key), handler: ownPlaceOf(handler, tool) },
        });
      }
    },
  }),
});
