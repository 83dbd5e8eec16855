import { failingLists, forcingTypesOf } from '../analysis/choices.ts';
import { callersOf } from '../analysis/definitions.ts';
import { isWrittenInPlace } from '../analysis/locate.ts';
import { nearest } from '../analysis/nearest.ts';
import { TOOL_CHOICE_KEYS, TOOL_CHOICE_TYPES } from '../api/tools.ts';
import { meet } from '../evaluate/guard.ts';
import type { Part } from '../evaluate/part.ts';
import { removeEntry, setObject, setString } from '../fixes/entries.ts';
import { isData } from '../schema/validity.ts';
import type { Request, Tool, ToolList } from '../sdks/model.ts';
import { defineRule } from './define-rule.ts';
import { describe, either, quote } from './wording.ts';

/** OpenAI's words for the same choices. */
const SYNONYMS = new Map([
  ['required', 'any'],
  ['function', 'tool'],
]);

export default defineRule({
  meta: {
    type: 'problem',
    docs: { description: 'Require a well-formed `tool_choice` that names a tool of the request' },
    hasSuggestions: true,
    schema: [],
    messages: {
      notObject: '`tool_choice` is {{value}}{{where}}, so {{fails}}. Write an object such as `{ type: "auto" }`.',
      wrongType: '`tool_choice` has {{problem}}{{where}}, so {{fails}}. Its `type` must be {{types}}.',
      missingName:
        '`tool_choice` has the type "tool" but no `name`{{where}}, so {{fails}}. Name the tool, or use the type "any".',
      foreignKey: '`tool_choice` of type {{type}} has the key {{key}}{{where}}, so {{fails}}. It takes only {{keys}}.',
      misplacedStrict: '`strict`{{where}} does not work on `tool_choice`. Put it on the tool.',
      misplacedParallel:
        '`{{key}}`{{where}} is no field of the request, so {{fails}}. Set `disable_parallel_tool_use` inside `tool_choice`.',
      unknownTool: '`tool_choice` names {{name}}{{where}}, which is not among the tools, so {{fails}}. {{remedy}}',
      noTools:
        '`tool_choice`{{where}} forces a call but the request has no tools, so {{fails}}. Pass `tools`, or leave the choice out.',
      toolset:
        '`tool_choice` names {{name}}{{where}}, which is a toolset or one of its members, so {{fails}}. Use the type "any" or "auto".',
      notDirect:
        '`tool_choice` names {{name}}{{where}}, whose `allowed_callers` lacks "direct", so {{fails}}. Add "direct", or do not force it.',
      replace: 'Write {{right}}.',
      remove: 'Remove the key.',
    },
  },
  create(context) {
    const types = either(TOOL_CHOICE_TYPES.allowed);

    function checkShape(choice: Part): void {
      if (!choice.isObject) {
        const word = choice.string ?? '';
        const type = TOOL_CHOICE_KEYS.has(word) ? word : SYNONYMS.get(word);
        const right = `\`{ type: "${type ?? ''}" }\``;
        const suggest =
          type && type !== 'tool'
            ? [{ messageId: 'replace' as const, data: { right }, fix: setObject(choice, { type }) }]
            : [];
        if (isData(choice) && !choice.is(null))
          context.report({ at: choice, messageId: 'notObject', data: { value: describe(choice) }, suggest });
        return;
      }
      if (choice.field('type').isAbsent)
        context.report({ at: choice, messageId: 'wrongType', data: { problem: 'no `type`', types } });
      for (const at of choice.field('type').present) {
        if (!isData(at) || at.value.kind === 'text') continue;
        const keys = TOOL_CHOICE_KEYS.get(at.string ?? '')?.allowed;
        if (keys) {
          checkKeys(choice, at, keys);
          continue;
        }
        const right = SYNONYMS.get(at.string ?? '') ?? nearest(at.string ?? '', TOOL_CHOICE_TYPES.allowed);
        const suggest =
          right && !choice.has('function')
            ? [{ messageId: 'replace' as const, data: { right: quote(right) }, fix: setString(at, right) }]
            : [];
        context.report({ at, messageId: 'wrongType', data: { problem: `the type ${describe(at)}`, types }, suggest });
      }
    }

    function checkKeys(choice: Part, type: Part, keys: readonly string[]): void {
      if (type.is('tool') && choice.field('name').isAbsent) context.report({ at: type, messageId: 'missingName' });
      for (const key of choice.keys) {
        const at = keys.includes(key)
          ? undefined
          : choice.field(key).present.find((one) => isData(one) && meet(one.when, type.when));
        if (!at) continue;
        const data = { type: describe(type), key: quote(key), keys: either(keys) };
        const suggest = [{ messageId: 'remove' as const, fix: removeEntry(at) }];
        context.report({
          at,
          on: 'key',
          messageId: key === 'strict' ? 'misplacedStrict' : 'foreignKey',
          data,
          suggest,
        });
      }
    }

    function checkName(at: Part, name: string, request: Request): void {
      const isNamed = (tool: Tool): boolean => tool.name.all.some((one) => one.is(name)) || tool.builtin?.name === name;
      const lacksIt = ({ tools }: ToolList): boolean =>
        !tools.some((tool) => isNamed(tool) || tool.builtin?.type === 'mcp_toolset');
      const data = { name: quote(name) };
      const tools = failingLists(request, at, lacksIt).flatMap((list) => list.tools);
      if (
        tools.some(
          ({ builtin }) => builtin?.toolset && [builtin.toolset.name, ...builtin.toolset.members].includes(name),
        )
      ) {
        context.report({ at, messageId: 'toolset', data });
      } else if (tools.length > 0) {
        const names = [...new Set(tools.flatMap((tool) => tool.name.all.flatMap((one) => one.string ?? [])))];
        const right = nearest(name, names) ?? (names.length === 1 ? names[0] : undefined);
        const remedy =
          right === undefined ? 'Add that tool, or name one of the list.' : `Did you mean ${quote(right)}?`;
        const suggest =
          right === undefined || !isWrittenInPlace(at)
            ? []
            : [{ messageId: 'replace' as const, data: { right: quote(right) }, fix: setString(at, right) }];
        context.report({ at, on: 'use', messageId: 'unknownTool', data: { ...data, remedy }, suggest });
      }
      const isIndirect = (tool: Tool): boolean => {
        const callers = tool.part.field('allowed_callers').only;
        return (
          callers?.isList === true &&
          callersOf(tool).length === callers.items.length &&
          !callers.items.some((one) => one.is('direct'))
        );
      };
      const hasIndirect = (list: ToolList): boolean => list.tools.some((tool) => isNamed(tool) && isIndirect(tool));
      if (failingLists(request, at, hasIndirect).length > 0)
        context.report({ at, on: 'use', messageId: 'notDirect', data });
    }

    return {
      request(request) {
        const { body } = request;
        for (const key of ['disable_parallel_tool_use', 'parallel_tool_calls']) {
          const [at] = body.field(key).present;
          if (at) context.report({ at, on: 'key', messageId: 'misplacedParallel', data: { key } });
        }
        body.field('tool_choice').present.forEach(checkShape);
        for (const type of forcingTypesOf(request)) {
          if (failingLists(request, type, ({ part }) => part.items.length === 0).length > 0) {
            context.report({ at: type, messageId: 'noTools' });
          }
          for (const name of type.is('tool') ? (type.holder?.field('name').present ?? []) : []) {
            if (name.string !== undefined && meet(name.when, type.when)) checkName(name, name.string, request);
          }
        }
      },
    };
  },
});
