import { partsUnder, type Part } from '../evaluate/index.ts';
import type { Fix } from '../fixes/editor.ts';
import { combine, removeEntry, setCode, setString } from '../fixes/entries.ts';
import { defineRule } from '../lint/define-rule.ts';
import { describe, quote, spellingOf } from '../lint/wording.ts';
import { forcingTypesOf } from '../model/requests/choices.ts';
import { areSentTogether } from '../model/requests/conditions.ts';
import { refusingModel } from '../model/requests/demands.ts';
import { isAdjustedForOwn } from '../model/requests/models.ts';
import { forcingDemandsOf } from '../model/requests/tool-demands.ts';
import type { Spelling } from '../sdks/requests.ts';
import type { Node } from '../syntax/module.ts';

/** A `name` has to go too, as the type "auto" takes none. */
function useAuto(type: Part, { autoChoice }: Spelling): Fix {
  // A library's own form of the choice is one value, which stands for the API's object and its type alike.
  if (autoChoice !== undefined && type.holder?.value.node === type.value.node) return setCode(type, autoChoice);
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
        'The model {{model}} does not accept a `{{choiceKey}}` of type {{type}}{{where}}, so {{fails}}. Use "auto" and ask for the call in the prompt. `strict: true` on the tool keeps its input valid.',
      thinking:
        'A `{{choiceKey}}` of type {{type}}{{where}} cannot be combined with `thinking` of type "enabled", so {{fails}}. Use "auto", or adaptive thinking.',
      implied:
        '`{{call}}`{{where}} forces a tool call, which {{cause}} does not accept, so {{fails}}. {{unforcedOutput}}',
      noTokens:
        'A `tool_choice` of type {{type}}{{where}} cannot be combined with `max_tokens: 0`, so {{fails}}. Use "auto".',
      useAuto: 'Let the model decide, with the type "auto".',
    },
  },
  create(context) {
    return {
      request(request) {
        const { body } = request;
        const spelling = spellingOf(request);
        const report = (at: Part, messageId: 'model' | 'thinking' | 'noTokens', model = ''): void => {
          const call = at.value.generatedBy?.call;
          if (call !== undefined) {
            const cause = model ? `the model ${quote(model)}` : '`thinking` of type "enabled"';
            context.report({ at, messageId: 'implied', data: { call, cause } });
            return;
          }
          const data = { type: at.is('any') ? quote(spelling.anyChoice) : describe(at), model: quote(model) };
          context.report({ at, messageId, data, suggest: [{ messageId: 'useAuto', fix: useAuto(at, spelling) }] });
        };
        const refused = new Set<Node>();
        for (const demand of forcingDemandsOf(request)) {
          const model = refusingModel(demand, request, context.file);
          if (!model) continue;
          refused.add(demand.at.value.node);
          report(demand.at, 'model', model.id);
        }
        for (const at of forcingTypesOf(request).filter(({ value }) => !refused.has(value.node))) {
          const meets = (parts: readonly Part[], value: string | number): boolean =>
            parts.some((part) => part.is(value) && areSentTogether(part, at, request));
          const types = partsUnder(body, 'thinking', 'type').filter(
            (type) => !isAdjustedForOwn(request, 'thinking', type, context.file),
          );
          if (meets(types, 'enabled')) report(at, 'thinking');
          else if (meets(body.field('max_tokens').present, 0)) report(at, 'noTokens');
        }
      },
    };
  },
});
