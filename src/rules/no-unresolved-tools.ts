import { handlingOf } from '../calls/handlers/handlers.ts';
import type { UnknownValue } from '../evaluate/index.ts';
import { defineRule } from '../lint/define-rule.ts';
import { gapsInList, gapsInSchema } from '../model/gaps.ts';
import { idOf } from '../model/lineage.ts';
import type { Fault } from '../model/locate.ts';
import { offeringOf } from '../model/offering.ts';
import { describeSchemaNode } from '../schema/tree.ts';
import type { ToolList } from '../sdks/types.ts';

export default defineRule({
  meta: {
    type: 'suggestion',
    docs: { description: 'Report the tools and schemas that could not be followed, and so were not fully checked' },
    schema: [],
    messages: {
      unresolved:
        'The tools of this {{sender}}{{where}} are not fully known, so checks that need the whole list are skipped. At {{place}}, {{reason}}.',
      handler: 'The handler of {{tool}}{{where}} comes from code that is not followed, so it is not checked.',
      schema:
        'In {{tool}}, {{subject}}{{where}} is not fully known, so the unknown part is not checked. At {{place}}, {{reason}}.',
    },
  },
  create(context) {
    const { file } = context;
    const keyOf = (cause: UnknownValue): string => `${idOf(cause)} ${cause.reason}`;
    // One cause, such as a call that may change the whole list, is named once.
    const sent = [
      ...file.requests.flatMap(({ lists }) => lists),
      ...file.lists.filter(({ destination }) => destination),
    ];
    const named = new Set(sent.flatMap(gapsInList).map(keyOf));

    function reportList(list: ToolList, sender: string, fault: Fault): void {
      for (const cause of gapsInList(list)) {
        context.report({
          ...fault,
          messageId: 'unresolved',
          key: keyOf(cause),
          data: { sender, place: cause, reason: cause.reason },
        });
      }
    }

    return {
      tool(tool) {
        const handling = tool.callback && handlingOf(tool, file);
        if (handling?.handlers.length === 0) {
          context.report({ at: tool.name.all[0] ?? tool.part, on: 'use', messageId: 'handler' });
        }
        for (const { node, cause } of gapsInSchema(tool, file)) {
          if (named.has(keyOf(cause))) continue;
          named.add(keyOf(cause));
          const data = { subject: describeSchemaNode(node), place: cause, reason: cause.reason };
          // What a library makes of a schema is written under no key.
          const fault: Fault = node.part.link
            ? { at: node.part, on: 'key' }
            : { at: tool.name.all[0] ?? tool.part, on: 'use' };
          context.report({ ...fault, messageId: 'schema', key: keyOf(cause), data });
        }
      },
      list(list) {
        if (list.destination) {
          reportList(list, 'server', { at: list.part.link ? list.part : offeringOf(list), on: 'key' });
        }
      },
      request({ at, body, lists }) {
        const [tools] = body.field('tools').all;
        for (const list of lists) reportList(list, 'request', tools ? { at: tools, on: 'key' } : { at });
      },
    };
  },
});
