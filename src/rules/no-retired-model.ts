import type { Model, ModelMatch } from '../api/models.ts';
import { setString } from '../fixes/entries.ts';
import { defineRule } from '../lint/define-rule.ts';
import { quote } from '../lint/wording.ts';
import { failingModel } from '../model/requests/models.ts';
import { mayLeaveClaudeApi } from '../sdks/anthropic/clients.ts';

/** Bedrock, Vertex and gateways keep schedules of their own. */
function isRetired({ retirement }: Model, { spelling }: ModelMatch): boolean {
  return retirement?.retired === true && spelling === 'api';
}

export default defineRule({
  meta: {
    type: 'problem',
    docs: { description: 'Disallow models that are retired from the Claude API' },
    hasSuggestions: true,
    schema: [],
    messages: {
      retired:
        'The model {{model}}{{where}} was retired from the Claude API{{date}}. Move to {{replacement}}, or another current model.',
      replace: 'Use {{replacement}}.',
    },
  },
  create(context) {
    const { file } = context;
    return {
      request(request) {
        // Each candidate stands for itself: a retired entry of a table is a fault whatever the others are.
        for (const candidate of request.body.field('model').present) {
          const found = failingModel(request, candidate, isRetired, file);
          const retirement = found?.model.retirement;
          // A private id behaves like a listed model, but does not end with it.
          if (!retirement || Object.hasOwn(file.settings.models, found.id) || mayLeaveClaudeApi(request)) continue;
          const { date, replacement } = retirement;
          const data = { replacement: quote(replacement) };
          context.report({
            at: found.part ?? candidate,
            on: found.part ? undefined : 'key',
            messageId: 'retired',
            data: { ...data, model: quote(found.id), date: date === undefined ? '' : ` on ${date}` },
            suggest: found.part ? [{ messageId: 'replace', data, fix: setString(found.part, replacement) }] : [],
          });
        }
      },
    };
  },
});
