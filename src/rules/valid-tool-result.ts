import { INLINE_TOOLS_BETA } from '../api/betas.ts';
import { CALL_NAME, RESULT_CONTENT, RESULT_KEYS, RESULT_STATUSES, TOOL_CHANGE_BETAS } from '../api/messages.ts';
import { answerFaultsOf } from '../calls/conversation/answers.ts';
import { historyFaultsOf } from '../calls/conversation/history.ts';
import { literalFaultsOf } from '../calls/conversation/literals.ts';
import type { MessageFault } from '../calls/conversation/parts.ts';
import { renameEntry, setString } from '../fixes/entries.ts';
import { stringify } from '../fixes/results.ts';
import { defineRule, type Suggestion } from '../lint/define-rule.ts';
import { describe, either, quote } from '../lint/wording.ts';
import { isPart, isWrittenInPlace } from '../model/locate.ts';

export default defineRule({
  meta: {
    type: 'problem',
    docs: { description: 'Require tool results that the API accepts as the answers to their calls' },
    hasSuggestions: true,
    schema: [],
    messages: {
      missingId:
        'This `tool_result`{{where}} has no `tool_use_id`, so {{fails}}. Give it the `id` of its `tool_use` block.',
      misspeltId: 'A `tool_result` names its call under this key{{where}}, so {{fails}}. The key is `tool_use_id`.',
      wrongId:
        'This `tool_use_id`{{where}} is not the id of a call, so {{fails}}. Use the `id` of the `tool_use` block.',
      idCharacters:
        'The call id {{value}}{{where}} is not valid, so {{fails}}. Use one or more letters, digits, `_` and `-`.',
      serverId:
        'The id {{value}}{{where}} is not that of a server call, so {{fails}}. It is `srvtoolu_` and letters, digits or `_`.',
      serverResult:
        'The call {{value}}{{where}} is answered by the server, so {{fails}}. Send no `tool_result` for it.',
      callName: `The name of this call{{where}} is empty or too long, so {{fails}}. Use 1 to ${CALL_NAME.maxLength} characters.`,
      contentKind:
        'The content of this `tool_result` is {{value}}{{where}}, so {{fails}}. Send a string, as from `JSON.stringify()`, or a list of blocks.',
      contentBlock: `A \`tool_result\` cannot hold {{value}}{{where}}, so {{fails}}. Send a string, or blocks of the type ${either(RESULT_CONTENT.allowed)}.`,
      incompleteBlock:
        'A block of the type {{value}}{{where}} in a `tool_result` has no `{{right}}`, so {{fails}}. Put its data under that key.',
      foreignKey: `A \`tool_result\` takes no such key{{where}}, so {{fails}}. Use only ${either(RESULT_KEYS.allowed)}.`,
      emptyError: 'This `tool_result` is an error without content{{where}}, so {{fails}}. Say what went wrong.',
      errorNotText:
        'A `tool_result` with `is_error: true` holds a block of the type {{value}}{{where}}, so {{fails}}. Send only text with an error.',
      toolsetContent:
        "The result of a toolset's member holds a block of the type {{value}}{{where}}, so {{fails}}. Send text and images, and for the browser at most one `browser_state`.",
      toolsetName:
        'This `tool_result`{{where}} does not repeat the `toolset_name` of its call, so {{fails}}. Copy it from the `tool_use` block.',
      status: `A \`tool_result\` has the status {{value}}{{where}}, so {{fails}}. Use ${either(RESULT_STATUSES.allowed)}.`,
      statusAndError:
        'A `tool_result` has both `status` and `is_error`{{where}}, so {{fails}}. Keep one: the status "failed" marks an error.',
      runningWithoutWait:
        'A result is "running"{{where}} in a request without the wait tool, so {{fails}}. Add the wait tool to `tools`.',
      runningNotCustom:
        'A result is "running"{{where}}, but not for a direct call of a custom tool of the request, so {{fails}}. Send the final result.',
      statusInBatch:
        'A result has a `status`{{where}} in a batch, so its item fails. Send the final result, without `status`.',
      toolRole:
        'Claude has no role {{value}}{{where}}, so {{fails}}. Send a "user" message that holds a `tool_result` block.',
      resultRole:
        'A message with the role {{value}}{{where}} holds a `tool_result`, so {{fails}}. Results go in "user" messages.',
      bareResult:
        'This `tool_result`{{where}} stands in place of a message, so {{fails}}. Put it in the `content` of a "user" message.',
      unlistedResult:
        'This `tool_result`{{where}} is the whole `content` of its message, so {{fails}}. Put it in a list.',
      order:
        'This content{{where}} comes before a `tool_result` of the same turn, so {{fails}}. Put all results first.',
      plainText:
        'A call is answered without a `tool_result`{{where}}, so {{fails}}. Send one for each `tool_use` block, before any text.',
      unanswered:
        'The call {{value}}{{where}} has no `tool_result` in the next turn, so {{fails}}. Add one, or remove the call.',
      systemBetween:
        'A "system" message{{where}} stands between a call and its result, so {{fails}}. Move it after the results.',
      unexpected:
        'The previous turn has no call with the id {{value}}{{where}}, so {{fails}}. Use the `id` of one of its `tool_use` blocks.',
      uncalled:
        'This `tool_result`{{where}} is sent without its `tool_use`, so {{fails}}. Add the `content` of the reply first, as an "assistant" message.',
      repeatedResult: 'The call {{value}}{{where}} has a second result, so {{fails}}. Send one for each call.',
      repeatedCall: 'Two calls have the id {{value}}{{where}}, so {{fails}}. Give each its own.',
      unknownTool: 'The request has no tool named {{value}}{{where}}, so {{fails}}. Name one of its `tools`.',
      changeRole: 'A block of the type {{value}}{{where}} is not in a "system" message, so {{fails}}. Move it to one.',
      definitionBeta: `A whole tool is added{{where}} without its beta header, so {{fails}}. Add "${INLINE_TOOLS_BETA}" to \`betas\`.`,
      changeBeta: `A block of the type {{value}}{{where}} is sent without its beta header, so {{fails}}. Add "${TOOL_CHANGE_BETAS[0]}" to \`betas\`.`,
      resultsOnly:
        'This content{{where}} is sent while a server tool or code execution waits for results, so {{fails}}. Send only `tool_result` blocks.',
      programmaticContent:
        'The result of a call from code holds a block of the type {{value}}{{where}}, so {{fails}}. Send only text.',
      missingContainer:
        'This result{{where}} answers a call from code in a request without `container`, so {{fails}}. Pass the id of the container of the reply.',
      replace: 'Replace it with {{right}}.',
      stringify: 'Wrap it in `JSON.stringify()`.',
    },
  },
  create(context) {
    function report({ kind, about, right, ...fault }: MessageFault): void {
      const suggest: Suggestion<'replace' | 'stringify'>[] = [];
      const { at, on } = fault;
      if (isPart(at) && kind === 'contentKind') suggest.push({ messageId: 'stringify', fix: stringify(at) });
      if (isPart(at) && right !== undefined && (on === 'key' || (!at.isObject && isWrittenInPlace(at)))) {
        const fix = on === 'key' ? renameEntry(at, right) : setString(at, right);
        suggest.push({ messageId: 'replace', data: { right: quote(right) }, fix });
      }
      context.report({
        ...fault,
        messageId: kind,
        data: { value: about ? describe(about) : '', right: right ?? '' },
        suggest,
      });
    }
    return {
      request(request) {
        historyFaultsOf(request, context.file).forEach(report);
      },
      done() {
        [...literalFaultsOf(context.file), ...answerFaultsOf(context.file)].forEach(report);
      },
    };
  },
});
