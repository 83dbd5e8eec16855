import { AGENT_TOOLSET_MEMBERS } from '../../api/agents.ts';
import { ADVISOR_MIN_TOKENS, TOOL_CONFIG_KEYS, type BuiltinTool } from '../../api/builtin-tools.ts';
import type { Part } from '../../evaluate/index.ts';
import { addFixedName } from '../../fixes/builtins.ts';
import type { Fix } from '../../fixes/editor.ts';
import { addString, removeEntry, renameEntry, setString } from '../../fixes/entries.ts';
import { defineRule, type Suggestion } from '../../lint/define-rule.ts';
import { FORM_MESSAGES, formReportOf } from '../../lint/form-reports.ts';
import { describe, either, quote } from '../../lint/wording.ts';
import { isOfAgents, type Request } from '../../sdks/requests.ts';
import type { Tool } from '../../sdks/types.ts';
import { nearest } from '../../util/nearest.ts';
import { agentFormFaultsOf, agentToolsetFaultsOf } from './agents.ts';
import { builtinFieldFaultsOf } from './fields.ts';
import { builtinKeyFaultsOf, isMereRecord, type BuiltinKeyFault } from './keys.ts';
import { connectorFaultsOf } from './mcp-connector.ts';
import { builtinRequestFaultsOf } from './requests.ts';

export default defineRule({
  meta: {
    type: 'problem',
    docs: { description: 'Require the name, fields, beta header and model that a built-in tool needs' },
    fixable: 'code',
    hasSuggestions: true,
    schema: [],
    messages: {
      missingName: 'The built-in tool `{{type}}`{{where}} has no `name`, so {{fails}}. Add `name: "{{right}}"`.',
      wrongName:
        'The built-in tool `{{type}}` is named {{value}}{{where}}, so {{fails}}. Its name must be "{{right}}".',
      missingField: 'The built-in tool `{{type}}`{{where}} has no `{{key}}`, so {{fails}}. Add it.',
      foreignKey: 'The built-in tool `{{type}}` does not take the key {{name}}{{where}}, so {{fails}}. {{remedy}}',
      bothDomainLists:
        'The built-in tool `{{type}}` has both `allowed_domains` and `blocked_domains`{{where}}, so {{fails}}. Keep one.',
      emptyDomainList:
        'The built-in tool `{{type}}` has an empty list of domains{{where}}, so {{fails}}. Leave the list out when it is empty.',
      domainScheme: 'The domain {{value}}{{where}} of `{{type}}` has a scheme, so {{fails}}. Start it with the host.',
      domainWildcard:
        'The domain {{value}}{{where}} of `{{type}}` has `*` in its host, so {{fails}}. Name the domain itself, which covers its subdomains.',
      locationType:
        'The `user_location` of `{{type}}`{{where}} is not of type "approximate", so {{fails}}. Write `type: "approximate"`.',
      country:
        'The `user_location` of `{{type}}` has the country {{value}}{{where}}, so {{fails}}. Use a two-letter ISO code.',
      advisorTokens: '`max_tokens` of `{{type}}` is {{value}}{{where}}, so {{fails}}. It must be {{least}} or more.',
      codeCaller: 'The toolset `{{type}}` allows the caller {{value}}{{where}}, so {{fails}}. Allow only "direct".',
      unknownMember: 'The toolset `{{type}}` has no member {{name}}{{where}}, so {{fails}}. {{remedy}}',
      configKey:
        'An entry in `configs` of `{{type}}` has the key {{name}}{{where}}, so {{fails}}. It takes only {{keys}}.',
      noMembers:
        '`configs`{{where}} disables every member of `{{type}}`, so {{fails}}. Enable one, or leave the toolset out.',
      mixedDeferral:
        '`configs`{{where}} defers only some members of `{{type}}`, so {{fails}}. Give all enabled members the same `defer_loading`.',
      model: 'The model {{name}} does not take the built-in tool `{{type}}`{{where}}, so {{fails}}. Use {{instead}}.',
      needsDirect:
        'The model {{name}} cannot call tools from code, as `{{type}}`{{where}} does by default, so {{fails}}. Add `allowed_callers: ["direct"]`.',
      missingBeta:
        'The built-in tool `{{type}}`{{where}} needs the beta header {{name}}, so {{fails}}. Add it to {{betaPlace}}.',
      streamingBeta:
        'The toolset `{{type}}` cannot be combined with the beta {{value}}{{where}}, so {{fails}}. Remove the beta, and set `eager_input_streaming` on custom tools.',
      repeatedToolset: 'The toolset `{{type}}`{{where}} is in `tools` twice, so {{fails}}. Keep one entry.',
      toolsetName:
        'A tool is named {{name}}{{where}} beside the toolset `{{type}}`, so {{fails}}. Rename or remove it.',
      oldCodeExecution:
        'The built-in tool `{{type}}`{{where}} clashes with the code execution that {{name}} brings, so {{fails}}. Use {{instead}} or later.',
      unknownSource:
        '`url_sources` of `{{type}}` names {{name}}{{where}}, which is not among the tools, so {{fails}}. Add that tool, or correct the name.',
      skillsWithoutCode: 'The request has `skills`{{where}} but no code execution tool, so {{fails}}. Add one.',
      unknownServer:
        'An `mcp_toolset` names the server {{value}}{{where}}, which is not in `mcp_servers`, so {{fails}}. Add the server, or correct the name.',
      repeatedServer: 'Two MCP servers are named {{value}}{{where}}, so {{fails}}. Give each its own name.',
      secondToolset: 'The MCP server {{value}}{{where}} has a second `mcp_toolset`, so {{fails}}. Merge the two.',
      unusedServer:
        'The MCP server {{value}}{{where}} has no `mcp_toolset` in `tools`, so {{fails}}. Add one, or remove the server.',
      serverType: 'This MCP server{{where}} is not of type "url", so {{fails}}. Write `type: "url"`.',
      serverUrl:
        'An MCP server has the address {{value}}{{where}}, so {{fails}}. Use a public address that starts with `https://`.',
      useName: 'Use the name "{{right}}".',
      unknownAgentMember: 'The toolset `{{type}}` has no member {{value}}{{where}}, so {{fails}}. Use {{members}}.',
      configsNotList:
        "`configs` of `{{type}}`{{where}} is not a list, as an agent's must be, so {{fails}}. Write `[{ name, … }]`.",
      agentDomain:
        'The domain {{value}}{{where}} of `{{type}}` {{problem}}, so {{fails}}. List each public host once, by its plain name.',
      ...FORM_MESSAGES,
    },
  },
  create(context) {
    function reportUnknownKey(
      messageId: 'foreignKey' | 'unknownMember',
      at: Part,
      name: string,
      { type, fields, toolset }: BuiltinTool,
    ): void {
      const known = messageId === 'foreignKey' ? fields : (toolset?.members ?? []);
      const right = nearest(
        name,
        known.filter((key) => !at.holder?.has(key)),
      );
      context.report({
        at,
        on: 'key',
        messageId,
        data: { type, name: quote(name), remedy: right === undefined ? 'Remove it.' : `Did you mean \`${right}\`?` },
        suggest: [
          right === undefined
            ? { messageId: 'remove', fix: removeEntry(at) }
            : { messageId: 'rename', data: { right }, fix: renameEntry(at, right) },
        ],
      });
    }

    function reportKeyFault({ kind, at, name: key = '' }: BuiltinKeyFault, { part }: Tool, builtin: BuiltinTool): void {
      const { type, name: right = '' } = builtin;
      const data = { type, right, key, value: describe(at) };
      const useName = (fix: Fix): Suggestion<'useName'>[] => [{ messageId: 'useName', data: { right }, fix }];
      if (kind === 'foreignKey') {
        reportUnknownKey(kind, at, key, builtin);
      } else if (kind === 'wrongName') {
        context.report({ at, messageId: kind, data, suggest: useName(setString(at, right)) });
      } else if (kind === 'missingField') {
        context.report({ at, on: 'use', messageId: kind, key, data });
      } else {
        const suggest = useName(addString(part, 'name', right));
        context.report({ at, on: 'use', messageId: kind, data, fix: addFixedName(part, right), suggest });
      }
    }

    function checkAgent(request: Request): void {
      const members = either(AGENT_TOOLSET_MEMBERS.allowed);
      for (const { kind, at, on, type, name = '' } of agentToolsetFaultsOf(request)) {
        context.report({ at, on, messageId: kind, data: { type, members, problem: name, value: describe(at) } });
      }
      for (const fault of agentFormFaultsOf(request)) context.report(formReportOf(fault));
    }

    return {
      tool(tool) {
        const { builtin } = tool;
        if (!builtin || isMereRecord(tool, builtin)) return;
        for (const fault of builtinKeyFaultsOf(tool, builtin, context.file)) reportKeyFault(fault, tool, builtin);
        for (const { kind, at, on, name = '' } of builtinFieldFaultsOf(tool, builtin)) {
          const data = {
            type: builtin.type,
            name: quote(name),
            value: describe(at),
            least: ADVISOR_MIN_TOKENS,
            keys: either(TOOL_CONFIG_KEYS),
          };
          if (kind === 'unknownMember') reportUnknownKey(kind, at, name, builtin);
          else context.report({ at, on, messageId: kind, data });
        }
      },
      request(request) {
        const faults = builtinRequestFaultsOf(request, context.file);
        for (const { kind, at, on, name = '', builtin, alternative } of faults) {
          const instead = alternative === undefined ? 'a model that takes it' : `\`${alternative}\``;
          context.report({
            at,
            on,
            messageId: kind,
            data: { type: builtin?.type ?? '', name: quote(name), value: describe(at), instead },
          });
        }
        if (isOfAgents(request)) checkAgent(request);
        for (const { kind, at, on } of connectorFaultsOf(request)) {
          context.report({ at, on, messageId: kind, data: { value: describe(at) } });
        }
      },
    };
  },
});
