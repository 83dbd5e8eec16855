import { forcingTypesOf } from '../analysis/choices.ts';
import { areSentTogether } from '../analysis/conditions.ts';
import { failingModel } from '../analysis/models.ts';
import type { Part } from '../evaluate/part.ts';
import type { Fix } from '../fixes/editor.ts';
import { combine, removeEntry, setString } from '../fixes/entries.ts';
import { defineRule } from './define-rule.ts';
import { describe, quote } from './wording.ts';

/** A `name` has to go too, as the type "auto" takes none. */
function useAuto(type: Part): Fix {
  const names = type.holder?.field('name').present ?? [];
  return combine(setString(type, 'auto'), ...names.map(removeEntry));
}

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
          const meets = (parts: readonly Part[], value: string | number): boolean =>
            parts.some((part) => part.is(value) && areSentTogether(part, at, request));
          const report = (messageId: 'model' | 'thinking' | 'noTokens', model = ''): void => {
            const data = { type: describe(at), model: quote(model) };
            context.report({ at, messageId, data, suggest: [{ messageId: 'useAuto', fix: useAuto(at) }] });
          };
          const model = failingModel(request, at, ({ forcedChoice }) => forcedChoice === false, context.file);
          const thinking = body.field('thinking').present.flatMap((one) => one.field('type').present);
          if (model) report('model', model.id);
          else if (meets(thinking, 'enabled')) report('thinking');
          else if (meets(body.field('max_tokens').present, 0)) report('noTokens');
        }
      },
    };
  },
});
