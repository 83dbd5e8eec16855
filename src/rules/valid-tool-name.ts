import { CONVERSE_TOOL_NAME, TOOL_NAME } from '../api/tools.ts';
import { defineRule } from './define-rule.ts';
import { quote, quoteString } from './wording.ts';

export default defineRule({
  meta: {
    type: 'problem',
    docs: { description: 'Require tool names that the API accepts' },
    schema: [
      {
        type: 'object',
        properties: {
          maxLength: {
            type: 'integer',
            minimum: 16,
            maximum: TOOL_NAME.maxLength,
            description: 'The longest name to accept.',
          },
        },
        additionalProperties: false,
      },
    ],
    defaultOptions: [{ maxLength: TOOL_NAME.maxLength }],
    messages: {
      character:
        'Tool name {{name}}{{where}} contains {{character}}, so {{fails}}. Use only letters, digits, `_` and `-`.',
      empty: 'A tool name{{where}} is empty, so {{fails}}. Give the tool a name.',
      long: 'Tool name {{name}}{{where}} has {{length}} characters, so {{fails}}. Use at most {{limit}}.',
      longerThanOption:
        'Tool name {{name}}{{where}} has {{length}} characters. Use at most {{limit}}, as `maxLength` asks.',
    },
  },
  create(context) {
    return {
      tool(tool) {
        if (tool.builtin) return;
        const { maxLength } = tool.library === 'bedrock' ? CONVERSE_TOOL_NAME : TOOL_NAME;
        const limit = Math.min(maxLength, context.options.maxLength);
        for (const at of tool.name.present) {
          const name = quoteString(at);
          if (name === undefined) continue;
          const known = at.value.kind === 'text' ? at.value.pieces.join('') : (at.string ?? '');
          const illegal = Array.from(known).find((one) => !TOOL_NAME.pattern.test(one));
          const data = { name, limit, length: known.length };
          if (illegal !== undefined) {
            context.report({
              at,
              messageId: 'character',
              data: { name, character: illegal === ' ' ? 'a space' : quote(illegal) },
            });
          } else if (at.string === '') {
            context.report({ at, messageId: 'empty' });
          } else if (known.length > limit) {
            context.report({ at, messageId: known.length > maxLength ? 'long' : 'longerThanOption', data });
          }
        }
      },
    };
  },
});
