import { callersOf, codeCallerOf, isCustom, misusesOf, strictFlagOf } from '../analysis/definitions.ts';
import { nearest } from '../analysis/nearest.ts';
import { ALLOWED_CALLERS, CUSTOM_TOOL_KEYS } from '../api/tools.ts';
import { meet } from '../evaluate/guard.ts';
import type { Part } from '../evaluate/part.ts';
import { removeEntry, renameEntry } from '../fixes/entries.ts';
import { findRecursiveReference } from '../schema/references.ts';
import { isData } from '../schema/validity.ts';
import type { Request, Tool } from '../sdks/model.ts';
import { defineRule } from './define-rule.ts';
import { describe, either, quote, quoteString } from './wording.ts';

/** What other APIs and libraries call the schema. */
const SCHEMA_KEYS = ['inputSchema', 'parameters', 'schema', 'input', 'params', 'args'];

export default defineRule({
  meta: {
    type: 'problem',
    docs: { description: 'Require the keys that the API expects of a tool, and no others' },
    hasSuggestions: true,
    schema: [],
    messages: {
      missing: '{{Tool}}{{where}} has no `{{key}}`, so {{fails}}. Add one.',
      misspelt: '{{Tool}} has `{{key}}`{{where}} in place of `{{right}}`, so {{fails}}. Rename the key.',
      foreignKey:
        '{{Tool}} has the key {{key}}{{where}}, which the API does not know, so {{fails}}. Remove it, or map it away before sending.',
      openAi:
        "This tool{{where}} is in OpenAI's format, so {{fails}}. Put `name`, `description` and `input_schema` at its top level, without `type`.",
      unknownType:
        '{{Tool}} has the type {{type}}{{where}}, so {{fails}}. Leave `type` out, or use a built-in tool with its date.',
      notString: 'The `{{key}}` of {{tool}} is {{value}}{{where}}, so {{fails}}. It must be a string.',
      notTool: 'This entry of `tools` is {{value}}{{where}}, so {{fails}}. Each entry must be one tool definition.',
      notList: '`tools` is an object{{where}}, so {{fails}}. It must be a list of tool definitions.',
      deferredAndCached:
        '{{Tool}} has both `defer_loading: true` and `cache_control`{{where}}, so {{fails}}. Move the breakpoint to a tool that is not deferred.',
      unknownCaller: '{{Tool}} allows the caller {{caller}}{{where}}, so {{fails}}. Use {{callers}}.',
      noCodeExecution:
        '{{Tool}} may be called from code{{where}}, but the request has no code execution tool. Add one, or allow only `direct`.',
      codeCaller:
        '{{Tool}} may be called from code, which does not work with {{feature}}{{where}}. Give up one of the two.',
      misuse: '{{Tool}} is not defined as its library expects{{where}}. {{problem}}',
      rename: 'Rename the key to `{{right}}`.',
      remove: 'Remove the key.',
    },
  },
  create(context) {
    const because = 'sent';

    function checkKeys(tool: Tool): void {
      const { part } = tool;
      const foreign = part.keys.filter((key) => !CUSTOM_TOOL_KEYS.allowed.includes(key));
      const unused = CUSTOM_TOOL_KEYS.allowed.filter((key) => part.field(key).isAbsent);
      const missing = new Set(['name', 'input_schema'].filter((key) => unused.includes(key)));
      for (const key of foreign) {
        const [at] = part.field(key).present;
        if (!at) continue;
        const right = missing.has('input_schema') && SCHEMA_KEYS.includes(key) ? 'input_schema' : nearest(key, unused);
        // A function is lost in JSON, and an unknown value may be one.
        if (right !== undefined && (missing.delete(right) || isData(at))) {
          const suggest = [{ messageId: 'rename' as const, data: { right }, fix: renameEntry(at, right) }];
          context.report({ at, on: 'key', because, messageId: 'misspelt', data: { key, right }, suggest });
        } else if (isData(at)) {
          const suggest = [{ messageId: 'remove' as const, fix: removeEntry(at) }];
          context.report({ at, on: 'key', because, messageId: 'foreignKey', data: { key: quote(key) }, suggest });
        }
      }
      const at = tool.name.only?.keyPlace.node.parent?.parent === part.value.node ? tool.name.only : part;
      for (const key of missing) context.report({ at, because, messageId: 'missing', data: { key }, key });
    }

    function checkType({ part }: Tool): void {
      for (const at of part.field('type').present) {
        if (at.is('function')) context.report({ at, because, messageId: 'openAi' });
        // A dated type may be newer than this plugin.
        else if (at.string !== undefined && at.string !== 'custom' && !/_\d{8}$/.test(at.string)) {
          context.report({ at, because, messageId: 'unknownType', data: { type: describe(at) } });
        }
      }
    }

    function checkFields(tool: Tool): void {
      const { part } = tool;
      const deferred = part.field('defer_loading').present.find((flag) => flag.is(true));
      const cached = part
        .field('cache_control')
        .present.find((one) => one.isObject && deferred && meet(deferred.when, one.when));
      if (cached) context.report({ at: cached, on: 'entry', messageId: 'deferredAndCached' });
      for (const at of callersOf(tool)) {
        if (ALLOWED_CALLERS.allowed.includes(at.string ?? '') || /^code_execution_\d{8}$/.test(at.string ?? ''))
          continue;
        context.report({
          at,
          messageId: 'unknownCaller',
          data: { caller: describe(at), callers: either(ALLOWED_CALLERS.allowed) },
        });
      }
      const caller = tool.builtin ? undefined : codeCallerOf(tool);
      if (!caller) return;
      conflict(tool, caller, strictFlagOf(tool), '`strict: true`');
      for (const schema of tool.schema.present)
        conflict(tool, caller, findRecursiveReference(schema), 'a recursive `$ref`');
    }

    function conflict(tool: Tool, caller: Part, at: Part | undefined, feature: string): void {
      if (at && meet(at.when, caller.when))
        context.report({ at, on: 'entry', tool, messageId: 'codeCaller', data: { feature } });
    }

    function checkMisuses(tool: Tool): void {
      for (const { problem, rename: right, ...fault } of misusesOf(tool, 'definition', context.file)) {
        const suggest = right
          ? [{ messageId: 'rename' as const, data: { right }, fix: renameEntry(fault.at, right) }]
          : [];
        context.report({ ...fault, messageId: 'misuse', data: { problem }, suggest });
      }
    }

    function checkCodeCallers({ body, lists, mayGainTools }: Request): void {
      for (const { tools, isComplete } of lists) {
        const runsCode = (): boolean =>
          tools.some((one) =>
            one.builtin
              ? one.builtin.injectsCodeExecution === true || one.builtin.name === 'code_execution'
              : !isCustom(one),
          );
        for (const tool of tools) {
          const at = isCustom(tool) ? codeCallerOf(tool) : undefined;
          if (!at) continue;
          if (isComplete && !mayGainTools && !runsCode()) context.report({ at, tool, messageId: 'noCodeExecution' });
          const serial = body
            .field('tool_choice')
            .present.flatMap((choice) => choice.field('disable_parallel_tool_use').present);
          conflict(
            tool,
            at,
            serial.find((flag) => flag.is(true)),
            '`disable_parallel_tool_use: true`',
          );
        }
      }
    }

    return {
      tool(tool) {
        checkMisuses(tool);
        if (tool.library === 'anthropic') checkFields(tool);
        if (!tool.isSentAsIs || tool.builtin) return;
        checkType(tool);
        if (!isCustom(tool)) return;
        checkKeys(tool);
        for (const key of ['name', 'description']) {
          const at = tool.part.field(key).present.find((one) => isData(one) && quoteString(one) === undefined);
          if (at) context.report({ at, because, messageId: 'notString', data: { key, value: describe(at) } });
        }
      },
      request(request) {
        checkCodeCallers(request);
        for (const { part } of request.library === 'anthropic' ? request.lists : []) {
          if (part.isObject && !part.isStale && !part.value.made) context.report({ at: part, messageId: 'notList' });
          for (const at of part.items) {
            if (isData(at) && !at.isObject && !at.isStale && !at.is(undefined)) {
              context.report({ at: at.link?.slot ?? at, messageId: 'notTool', data: { value: describe(at) } });
            }
          }
        }
      },
    };
  },
});
