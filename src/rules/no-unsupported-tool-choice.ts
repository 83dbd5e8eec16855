import { forcingTypesOf } from '../analysis/choices.ts';
import { failingModel } from '../analysis/models.ts';
import { meet } from '../evaluate/guard.ts';
import { setObject, setString } from '../fixes/entries.ts';
import { defineRule } from './define-rule.ts';
import { describe, quote } from './wording.ts';

export default defineRule({
  meta: {
    type: 'problem',
    docs: { description: 'Disallow forcing a tool call where the model or the request rules it out' },
    hasSuggestions: true,
    schema: [],
    messages: {
      model:
        'The model {{model}} does not accept a `tool_choice` of type {{type}}{{where}}, so {{fails}}. Use "auto" and ask for the call in the prompt. `strict: true` on the tool keeps its input valid.',
      thinking:
        'A `tool_choice` of type {{type}}{{where}} cannot be combined with `thinking` of type "enabled", so {{fails}}. Use "auto", or adaptive thinking.',
      noTokens:
        'A `tool_choice` of type {{type}}{{where}} cannot be combined with `max_tokens: 0`, so {{fails}}. Use "auto".',
      useAuto: 'Let the model decide, with the type "auto".',
    },
  },
  create(context) {
    return {
      request(request) {
        const { body } = request;
        for (const at of forcingTypesOf(request)) {
          const choice = at.holder ?? at;
          const fix =
            at.is('tool') && choice.keys.length <= 2 ? setObject(choice, { type: 'auto' }) : setString(at, 'auto');
          const suggest = at.is('any') || choice.keys.length <= 2 ? [{ messageId: 'useAuto' as const, fix }] : [];
          const data = { type: describe(at) };
          const model = failingModel(request, at, ({ forcedChoice }) => forcedChoice === false, context.file);
          const thinking = body.field('thinking').present.flatMap((one) => one.field('type').present);
          if (model) {
            context.report({ at, messageId: 'model', data: { ...data, model: quote(model.id) }, suggest });
          } else if (thinking.some((type) => type.is('enabled') && meet(type.when, at.when))) {
            context.report({ at, messageId: 'thinking', data, suggest });
          } else if (body.field('max_tokens').present.some((limit) => limit.is(0) && meet(limit.when, at.when))) {
            context.report({ at, messageId: 'noTokens', data, suggest });
          }
        }
      },
    };
  },
});
