import { ifValid } from '../api/tools.ts';
import { unknownLabelsFor } from '../calls/dispatch/unknown-labels.ts';
import { unofferedToolsOf } from '../calls/dispatch/unoffered.ts';
import { setLabel } from '../fixes/labels.ts';
import { isMisspeltAs } from '../heuristics/misspelt-names.ts';
import { defineRule } from '../lint/define-rule.ts';
import { quote } from '../lint/wording.ts';
import { placeOf, type Fault } from '../model/locate.ts';
import { unknownToolEntries } from '../model/tools/full-names.ts';
import { unknownConfigsOf } from '../model/tools/toolset-configs.ts';
import { nearest } from '../util/nearest.ts';

export default defineRule({
  meta: {
    type: 'problem',
    docs: { description: 'Disallow references to a tool that does not exist' },
    hasSuggestions: true,
    schema: [],
    messages: {
      label: 'No tool is named {{name}}{{where}}, so no call from Claude matches it. {{remedy}}',
      stop: 'No tool is named {{name}}{{where}}, so this condition never holds. {{remedy}}',
      unoffered:
        '{{Tool}}{{where}} is defined and handled, but is in no list of tools, so Claude is never offered it. Add it to the list, or remove it.',
      config: 'The toolset has no tool named {{name}}{{where}}, so this setting has no effect. {{remedy}}',
      entry:
        'The server {{server}} has no tool that is named {{name}}{{where}}, so this entry has no effect. {{remedy}}',
      replace: 'Replace it with {{right}}.',
    },
  },
  create(context) {
    const { file } = context;
    function report(
      messageId: 'label' | 'stop' | 'config' | 'entry',
      fault: Fault,
      name: string,
      nearby?: string,
      server = '',
    ): void {
      if (isMisspeltAs(name, nearby)) return;
      const meant = ifValid(nearby);
      const right = meant === undefined ? undefined : quote(meant);
      const remedy = right ? `Did you mean ${right}?` : 'Remove it, or add the tool.';
      const suggest =
        right && meant
          ? [{ messageId: 'replace' as const, data: { right }, fix: setLabel(placeOf(fault), meant) }]
          : [];
      context.report({
        ...fault,
        messageId,
        key: name,
        data: { name: quote(name), server: quote(server), remedy },
        suggest,
      });
    }
    return {
      request(request) {
        const { references = [], names = [] } = request.library.toolReferencesOf?.(request) ?? {};
        for (const at of references) {
          const { string: name } = at;
          if (name !== undefined && !names.includes(name)) {
            report('stop', { at, on: 'use' }, name, nearest(name, names));
          }
        }
      },
      done() {
        const reported = new Set<string>();
        for (const { label, meant } of unknownLabelsFor(file)) {
          // Each slip needs its own edit, but a missing tool is one fault.
          if (meant !== undefined || !reported.has(label.text)) report('label', { at: label }, label.text, meant);
          reported.add(label.text);
        }
        for (const tool of unofferedToolsOf(file)) {
          context.report({ at: tool.name.likely ?? tool.part, tool, messageId: 'unoffered' });
        }
        for (const { at, key, names } of unknownConfigsOf(file)) {
          report('config', { at, on: 'key' }, key, nearest(key, names));
        }
        for (const entry of unknownToolEntries(file)) {
          report('entry', { at: entry.at }, entry.at.string ?? '', entry.nearest, entry.server);
        }
      },
    };
  },
});
