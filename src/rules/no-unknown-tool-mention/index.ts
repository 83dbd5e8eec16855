import { ifValid } from '../../api/tools.ts';
import type { Edit } from '../../fixes/edit.ts';
import { escapeFor } from '../../fixes/strings.ts';
import { isMisspeltAs } from '../../heuristics/misspelt-names.ts';
import { defineRule } from '../../lint/define-rule.ts';
import { quote } from '../../lint/wording.ts';
import { offersOf } from '../../model/texts/offers.ts';
import type { Place } from '../../syntax/module.ts';
import { unknownMentionsOf } from './mentions.ts';

export default defineRule({
  meta: {
    type: 'problem',
    docs: { description: 'Disallow telling Claude to use a tool that does not exist' },
    hasSuggestions: true,
    schema: [],
    messages: {
      missing: 'This text{{where}} points Claude to a tool named {{name}}, but no tool has that name. {{remedy}}',
      replace: 'Replace it with {{right}}.',
    },
  },
  create(context) {
    const { file } = context;
    return {
      done() {
        for (const { at, word, meant: nearby } of offersOf(file).flatMap((offer) => unknownMentionsOf(offer, file))) {
          if (isMisspeltAs(word, nearby)) continue;
          const meant = ifValid(nearby);
          const remedy = meant ? `Did you mean ${quote(meant)}?` : 'Name a tool that exists, or add this one.';
          context.report({
            at,
            messageId: 'missing',
            data: { name: quote(word), remedy },
            suggest: meant
              ? [{ messageId: 'replace', data: { right: quote(meant) }, fix: () => [replaceWord(at, meant)] }]
              : [],
          });
        }
      },
    };
  },
});

function replaceWord({ node: { range, parent }, module }: Place, text: string): Edit {
  return { range, text: escapeFor(parent?.type === 'Literal' ? module.text.charAt(parent.range[0]) : '`', text) };
}
