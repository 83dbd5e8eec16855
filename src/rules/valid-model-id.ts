import { slipOf } from '../api/model-ids.ts';
import { setString } from '../fixes/entries.ts';
import { defineRule } from '../lint/define-rule.ts';
import { describe, quote } from '../lint/wording.ts';
import { faultyIdsOf } from '../model/requests/ids.ts';
import { hostsOf } from '../sdks/requests.ts';

export default defineRule({
  meta: {
    type: 'problem',
    docs: { description: 'Disallow model ids that never existed, and are a slip for one that does' },
    hasSuggestions: true,
    schema: [],
    messages: {
      slip: 'The Claude API has no model {{model}}{{where}}, so {{fails}}. Did you mean {{right}}?',
      slipForRetired:
        'The Claude API has no model {{model}}{{where}}, so {{fails}}. The nearest, {{right}}, is retired, so move to a current model.',
      replace: 'Use {{right}}.',
    },
  },
  create(context) {
    return {
      request(request) {
        for (const at of faultyIdsOf(request, (id) => slipOf(id) !== undefined, context.file)) {
          const slip = slipOf(at.string ?? '');
          // A gateway, a cloud and a deployment on Foundry have names of their own.
          if (!slip || !hostsOf(request).every((host) => host === 'api' || host === 'aws')) continue;
          const data = { model: describe(at), right: quote(slip.id) };
          const isRetired = slip.model.retirement?.retired === true;
          const suggest = isRetired ? [] : [{ messageId: 'replace' as const, data, fix: setString(at, slip.id) }];
          context.report({ at, isInPlace: true, messageId: isRetired ? 'slipForRetired' : 'slip', data, suggest });
        }
      },
    };
  },
});
