import { defineRule } from '../../lint/define-rule.ts';
import { describe, quote } from '../../lint/wording.ts';
import { collidingFullNames } from '../../model/tools/full-names.ts';
import type { Tool } from '../../sdks/types.ts';
import { duplicatesIn } from './lists.ts';
import { repeatedRegistrations } from './registrations.ts';

function effectOn(tool: Tool | undefined): string {
  return tool?.library.onDuplicate ?? 'the server throws on the second';
}

export default defineRule({
  meta: {
    type: 'problem',
    docs: { description: 'Disallow two tools of the same name in one list or server' },
    schema: [],
    messages: {
      duplicate:
        'Two tools in this list are named {{name}}{{where}}, so {{fails}}. Rename or remove one. The first is at {{first}}.',
      registered:
        'Two tools of this server are named {{name}}{{where}}, so {{effect}}. Rename or remove one. The first is at {{first}}.',
      collision:
        '{{Tool}}{{where}} and the tool at {{first}} both get the full name {{name}} in Claude Code, which cannot tell them apart. Rename one, or its server.',
    },
  },
  create(context) {
    return {
      done() {
        for (const [tool, repeat] of repeatedRegistrations(context.file)) {
          const data = { name: describe(repeat.name), first: repeat.first.value, effect: effectOn(tool) };
          context.report({ at: repeat.name, on: 'use', tool, messageId: 'registered', data, key: data.name });
        }
        for (const { first, second } of collidingFullNames(context.file)) {
          const data = { name: quote(second.text), first: first.name.value };

          context.report({ at: second.name, tool: second.tool, messageId: 'collision', data, key: data.name });
        }
      },
      list(list) {
        // A server's own list is checked where the server is created.
        if (list.served) return;
        const messageId = list.isRegistered ? 'registered' : 'duplicate';
        for (const { at, name, first, tool } of duplicatesIn(list, context.file)) {
          const data = { name: describe(name), first: first.value, effect: effectOn(tool) };
          context.report({ at, tool, messageId, data, key: data.name });
        }
      },
    };
  },
});
