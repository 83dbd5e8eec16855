import { accessFaultsOf } from '../calls/handlers/accesses.ts';
import { isDeclaredByOthers } from '../calls/handlers/shared-code.ts';
import { misreadingsOf } from '../calls/handlers/unread.ts';
import { combine } from '../fixes/entries.ts';
import { setLabel } from '../fixes/labels.ts';
import { setReadKey } from '../fixes/reads.ts';
import { defineRule } from '../lint/define-rule.ts';
import { quote } from '../lint/wording.ts';

/** A message names no more values than this. */
const MOST_VALUES = 3;

export default defineRule({
  meta: {
    type: 'problem',
    docs: { description: "Require a handler to read its input as the tool's schema describes it" },
    hasSuggestions: true,
    schema: [],
    messages: {
      misread:
        'The handler reads {{key}}{{where}}, but {{tool}} calls that parameter {{right}}, so it is always undefined. Use one spelling in both.',
      undeclared:
        'The handler uses {{key}}{{where}}, but {{tool}} has no such parameter, so it is undefined. Add it to the schema, or guard this use.',
      optional:
        'The parameter {{key}}{{where}} of {{tool}} is optional, so this throws when Claude leaves it out. Guard it, give it a default, or require it.',
      default:
        'The parameter {{key}}{{where}} of {{tool}} is optional, and nothing applies its `default`, so this throws when Claude leaves it out. Apply the default in the handler.',
      value: 'The parameter {{key}} of {{tool}} is never {{value}}{{where}}, as its `enum` lacks that. {{remedy}}',
      case: 'This `switch`{{where}} has no case for {{values}}, which {{tool}} offers for {{key}}. Add a case, or take it out of the `enum`.',
      replace: 'Replace it with {{right}}.',
    },
  },
  create: (context) => ({
    tool(tool) {
      const { file } = context;
      for (const { read, all, meant } of misreadingsOf(tool, file)) {
        const right = quote(meant.key);
        const fix = combine(
          ...[...new Map(all.map(({ label }) => [label.node, label])).values()].map((label) =>
            setReadKey(label, meant.key),
          ),
        );
        const suggest = [{ messageId: 'replace' as const, data: { right }, fix }];
        context.report({
          at: read.label,
          tool,
          messageId: 'misread',
          data: { key: quote(read.key), right },
          suggest,
        });
      }
      for (const fault of accessFaultsOf(tool, file)) {
        const { at, kind: messageId } = fault;
        const key = quote(fault.key);
        if (fault.kind === 'value') {
          const { meant } = fault;
          const right = quote(meant ?? '');
          const remedy = meant ? `Did you mean ${right}?` : 'Remove this test, or add the value.';
          const suggest = meant ? [{ messageId: 'replace' as const, data: { right }, fix: setLabel(at, meant) }] : [];
          if (!isDeclaredByOthers(fault, tool, file)) {
            context.report({ at, tool, messageId, data: { key, value: quote(fault.value), remedy }, suggest });
          }
        } else if (fault.kind === 'case') {
          const values =
            fault.values.slice(0, MOST_VALUES).map(quote).join(', ') +
            (fault.values.length > MOST_VALUES ? ' and more' : '');
          context.report({ at, tool, messageId, data: { key, values } });
        } else if (!isDeclaredByOthers(fault, tool, file)) context.report({ at, tool, messageId, data: { key } });
      }
    },
  }),
});
