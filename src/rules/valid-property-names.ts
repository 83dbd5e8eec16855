import { PROPERTY_KEY } from '../api/tools.ts';
import { computedPartsIn } from '../evaluate/index.ts';
import { defineRule } from '../lint/define-rule.ts';
import { quote } from '../lint/wording.ts';

export default defineRule({
  meta: {
    type: 'problem',
    docs: { description: 'Require top-level parameter names that the API accepts' },
    schema: [],
    messages: {
      invalid:
        'The parameter name {{key}}{{where}} of {{tool}} is not allowed, so {{fails}}. Use 1 to {{limit}} letters, digits, `_`, `.` and `-`.',
    },
  },
  create(context) {
    return {
      tool(tool) {
        for (const schema of tool.library.hasOwnSchemaLimits ? [] : context.file.schemasOf(tool)) {
          for (const properties of schema.field('properties').present) {
            for (const key of properties.keys) {
              if (PROPERTY_KEY.pattern.test(key) && key.length <= PROPERTY_KEY.maxLength) continue;
              const [at] = properties.field(key).present;
              const data = { key: quote(key), limit: PROPERTY_KEY.maxLength };
              if (at) context.report({ at, on: 'key', messageId: 'invalid', data });
            }
            for (const { part: at, pieces } of computedPartsIn(properties)) {
              if (pieces.every((piece) => piece === '' || PROPERTY_KEY.pattern.test(piece))) continue;
              const data = { key: quote(pieces.join('…')), limit: PROPERTY_KEY.maxLength };
              context.report({ at, on: 'key', messageId: 'invalid', data });
            }
          }
        }
      },
    };
  },
});
