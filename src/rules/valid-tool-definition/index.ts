import { AGENT_TOOL, AGENT_TOOLSET } from '../../api/agents.ts';
import { ALLOWED_CALLERS } from '../../api/tools.ts';
import type { Part } from '../../evaluate/index.ts';
import { removeEntry, renameEntry } from '../../fixes/entries.ts';
import { defineRule, type Suggestion } from '../../lint/define-rule.ts';
import { FORM_MESSAGES, formReportOf } from '../../lint/form-reports.ts';
import { describe, either, quote, wordsFor } from '../../lint/wording.ts';
import { formFaultsOf } from '../../model/requests/forms.ts';
import { misusesOf } from '../../model/tools/definitions.ts';
import { toolsIn } from '../../sdks/entities.ts';
import { isOfAgents } from '../../sdks/requests.ts';
import type { Tool } from '../../sdks/types.ts';
import { callerFaultsOf, fieldFaultsOf, type FieldFault } from './fields.ts';
import { entryFaultsOf, keyFaultsOf, type KeyFault } from './keys.ts';

function renaming(at: Part, right: string | undefined): Suggestion<'rename'>[] {
  return right === undefined ? [] : [{ messageId: 'rename', data: { right }, fix: renameEntry(at, right) }];
}

export default defineRule({
  meta: {
    type: 'problem',
    docs: { description: 'Require the keys that the API expects of a tool, and no others' },
    hasSuggestions: true,
    schema: [],
    messages: {
      missing: '{{Tool}}{{where}} has no `{{key}}`, so {{fails}}. Add one.',
      missingType:
        '{{Tool}}{{where}} has neither `type` nor `input_schema`, so {{fails}}. For the built-in tool, add its dated `type`.',
      misspelt: '{{Tool}} has `{{key}}`{{where}} in place of `{{right}}`, so {{fails}}. Rename the key.',
      foreignKey:
        '{{Tool}} has the unknown key {{quoted}}{{where}}, so {{fails}}. Remove it, or map it away before sending.',
      misplacedKeyword:
        '{{Tool}} has `{{key}}`{{where}} at its top level, so {{fails}}. Move the keywords of the schema into `input_schema`.',
      otherFormat:
        "This tool is wrapped in another API's `{{key}}`{{where}}, so {{fails}}. Put `name`, `description` and `input_schema` at its top level.",
      openAi:
        "This tool{{where}} is in OpenAI's format, so {{fails}}. Put `name`, `description` and `input_schema` at its top level, without `type`.",
      unknownType:
        '{{Tool}} has the type {{value}}{{where}}, so {{fails}}. Leave `type` out, or use a built-in tool with its date.',
      notString: 'The `{{key}}` of {{tool}} is {{value}}{{where}}, so {{fails}}. It must be a string.',
      notTool: 'This entry of `tools` is {{value}}{{where}}, so {{fails}}. Each entry must be one tool definition.',
      notList: '`tools` is {{value}}{{where}}, so {{fails}}. It must be a list of tool definitions.',
      deferredAndCached:
        '{{Tool}} has both `defer_loading: true` and `cache_control`{{where}}, so {{fails}}. Move the breakpoint to a tool that is not deferred.',
      unknownCaller: '{{Tool}} allows the caller {{value}}{{where}}, so {{fails}}. Use {{callers}}.',
      noCodeExecution:
        '{{Tool}} may be called from code{{where}}, but the request has no code execution tool. Add one, or allow only `direct`.',
      codeCaller:
        '{{Tool}} may be called from code, which does not work with {{feature}}{{where}}. Give up one of the two.',
      listed:
        'The tools from `listTools()`{{where}} have the key `inputSchema`, so {{fails}}. Map each to `name`, `description` and `input_schema`, or use `mcpTools()`.',
      requestMisuse: 'The tools of this request{{where}} are not given as its library expects. {{problem}}',
      misuse: '{{Tool}} is not defined as its library expects{{where}}. {{problem}}',
      emptyDescription:
        "{{Tool}} has an empty `description`{{where}}, which an agent's tool needs, so {{fails}}. Say what it does.",
      ...FORM_MESSAGES,
    },
  },
  create(context) {
    const { file } = context;

    function reportKey({ kind, key = '', right, ...fault }: KeyFault): void {
      const data = { key, quoted: quote(key), right: right ?? '', value: describe(fault.at) };
      const removal = { messageId: 'remove' as const, fix: removeEntry(fault.at) };
      const suggest = kind === 'foreignKey' ? [removal] : renaming(fault.at, right);
      context.report({ ...fault, messageId: kind, key, data, suggest });
    }

    function reportField({ kind, feature = '', ...fault }: FieldFault): void {
      const data = { feature, value: describe(fault.at), callers: either(ALLOWED_CALLERS.allowed) };
      context.report({ ...fault, messageId: kind, data });
    }

    function checkAgentTool(tool: Tool): void {
      const { part, description } = tool;
      // A later toolset may be newer than this plugin.
      if (
        part.isStale ||
        part.field('type').all.some(({ string = '' }) => /^agent_toolset_\d{8}$/.test(string) && string > AGENT_TOOLSET)
      ) {
        return;
      }
      for (const fault of formFaultsOf(part, AGENT_TOOL, '')) context.report(formReportOf(fault, wordsFor(tool).Tool));
      for (const at of description.present) if (at.is('')) context.report({ at, tool, messageId: 'emptyDescription' });
    }

    return {
      tool(tool) {
        for (const { problem, rename, ...fault } of misusesOf(tool, 'definition')) {
          context.report({ ...fault, messageId: 'misuse', data: { problem }, suggest: renaming(fault.at, rename) });
        }
        keyFaultsOf(tool, file).forEach(reportKey);
        fieldFaultsOf(tool).forEach(reportField);
      },
      request(request) {
        for (const { at, problem } of misusesOf(request, 'definition')) {
          context.report({ at, messageId: 'requestMisuse', data: { problem } });
        }
        if (isOfAgents(request)) toolsIn(request).forEach(checkAgentTool);
        entryFaultsOf(request).forEach(reportKey);
        callerFaultsOf(request, file).forEach(reportField);
      },
    };
  },
});
