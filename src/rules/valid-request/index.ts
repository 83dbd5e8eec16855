import { UNSTREAMED_TOKENS } from '../../api/requests.ts';
import { contradict, pathTo, type Part } from '../../evaluate/index.ts';
import { setString } from '../../fixes/entries.ts';
import { defineRule } from '../../lint/define-rule.ts';
import { FORM_MESSAGES, formReportOf } from '../../lint/form-reports.ts';
import { describe, quote } from '../../lint/wording.ts';
import type { FileAnalysis } from '../../model/file.ts';
import { dependsOnProvider } from '../../model/requests/conditions.ts';
import type { FormFault } from '../../model/requests/forms.ts';
import { isAdjustedForOwn, isKnownToReachClaude } from '../../model/requests/models.ts';
import { withoutSingleRows } from '../../model/requests/rows.ts';
import type { Request } from '../../sdks/requests.ts';
import { batchFaultsOf } from './batches.ts';
import type { RequestFault } from './faults.ts';
import { fieldFaultsOf } from './fields.ts';
import { isCertain, keyFaultsOf } from './keys.ts';
import { messageFaultsOf } from './messages.ts';

/** Whether a fault gets to Claude: on a path that is taken, not meant for another provider, and not mended on the way. */
function reachesClaude(fault: RequestFault | FormFault, request: Request, file: FileAnalysis): boolean {
  const { at } = fault;
  const { feature, part } = ('adjustable' in fault ? fault.adjustable : undefined) ?? { feature: 'other', part: at };
  const path = pathTo(request.at);
  return (
    path !== undefined &&
    !contradict(path, at.when) &&
    !dependsOnProvider(at, request.body) &&
    !isAdjustedForOwn(request, feature, part, file) &&
    isKnownToReachClaude(request, at, file)
  );
}

export default defineRule({
  meta: {
    type: 'problem',
    docs: { description: 'Require a request that is well-formed whichever model it names' },
    hasSuggestions: true,
    schema: [],
    messages: {
      ...FORM_MESSAGES,
      misplaced: '`{{key}}`{{where}} is no field of a request, so {{fails}}. Use `{{right}}`.',
      callOption:
        '`{{key}}`{{where}} is no field of a request, so {{fails}}. Pass it in the second argument of the call.',
      betasOnPlainClient:
        '`betas`{{where}} goes into the body of a call that is not under `beta`, so {{fails}}. Call `beta.messages`.',
      betasInBody: '`betas`{{where}} is no field of the body, so {{fails}}. Send the `anthropic-beta` header.',
      missingBeta: '`{{field}}`{{where}} needs the beta header "{{beta}}", so {{fails}}. Add it to {{betaPlace}}.',
      misspeltBeta: 'There is no beta {{value}}{{where}}, so {{fails}}. Did you mean "{{right}}"?',
      unstreamed: `With more than ${UNSTREAMED_TOKENS.max} tokens to write{{where}}, the Anthropic SDK throws unless the request streams. Stream it, or give the client a \`timeout\`.`,
      tooSmall: '{{key}} is {{value}}{{where}}, so {{fails}}. It must be {{min}} or more.',
      budgetAboveMaxTokens:
        '{{key}} is {{value}}{{where}} and the whole reply may have only {{max}} tokens, so {{fails}}. Raise that limit above the budget.',
      notCount: '`max_tokens` is {{value}}{{where}}, so {{fails}}. It must be a whole number, and not negative.',
      conflict: '{{first}}{{where}} cannot be combined with {{second}}, so {{fails}}. Give up one of the two.',
      blankStop: 'The stop sequence {{value}}{{where}} is blank, so {{fails}}. Use one with a visible character.',
      userId:
        '`user_id`{{where}} is an email address or has more than {{max}} characters, so {{fails}}. Send a hash or another opaque id.',
      editOrder: 'The edit {{value}}{{where}} is not the first of `edits`, so {{fails}}. Move it to the front.',
      customId:
        'The `custom_id` {{value}}{{where}} is not valid, so the API rejects the batch. Use 1 to {{max}} letters, digits, `_` and `-`.',
      repeatedCustomId:
        'Two requests have the `custom_id` {{value}}{{where}}, so the API rejects the batch. Give each its own.',
      leadingSystem:
        'The first message has the role "system"{{where}}, so {{fails}}. Put its text in the `system` field of the request.',
      systemPlace:
        'This system message{{where}} is out of place, so {{fails}}. Put it after a user message, and last or before an assistant message.',
      systemInMessages:
        'A message has the role "system"{{where}}, on which version 7 of the AI SDK throws. Use `instructions`, or set `allowSystemInMessages`.',
      role: 'Claude has no role {{value}}{{where}}, so {{fails}}. Its name for that is "{{right}}".',
      blank: '{{subject}} is blank{{where}}, so {{fails}}. Write some text, or leave it out.',
      prefillWhitespace: 'The prefill{{where}} ends in whitespace, so {{fails}}. Trim it.',
      foreignBlock:
        'Claude has no block of the type {{value}}{{where}}, so {{fails}}. Use the type "{{right}}", with its keys.',
      mixedCitations:
        'This document{{where}} has no citations while another has, so {{fails}}. Enable them on all documents, or on none.',
      wholeReply:
        'A whole reply stands in place of a message{{where}}, so {{fails}}. Send `{ role: "assistant", content: reply.content }`.',
      eventContent:
        "The `content` of a tool's result is {{value}}{{where}}, so the API rejects the event. Send a list of blocks.",
    },
  },
  create(context) {
    const { file } = context;
    const batches = new Set<Part>();

    function faultsOf(request: Request): (RequestFault | FormFault)[] {
      const batch = request.operation === 'batch' ? request.written : undefined;
      const isNewBatch = batch !== undefined && !batches.has(batch);
      if (batch) batches.add(batch);
      return [
        ...(request.callFaults?.() ?? []),
        ...keyFaultsOf(request),
        ...fieldFaultsOf(request, file),
        ...messageFaultsOf(request, file).filter((fault) => !('path' in fault) || isCertain(fault, request)),
        ...(isNewBatch ? batchFaultsOf(batch) : []),
      ];
    }

    function report(fault: RequestFault): void {
      const { kind, at, on, data, replacement } = fault;
      const suggest =
        replacement === undefined
          ? []
          : [{ messageId: 'replace' as const, data: { right: quote(replacement) }, fix: setString(at, replacement) }];
      context.report({ at, on, messageId: kind, data: { value: describe(at), ...data }, suggest });
    }

    return {
      request(request) {
        const faults = faultsOf(request).filter((fault) => reachesClaude(fault, request, file));
        for (const fault of withoutSingleRows(faults, request)) {
          if ('path' in fault) {
            context.report(formReportOf(fault, request.operation === 'agent' ? 'The agent' : undefined));
          } else report(fault);
        }
      },
    };
  },
});
