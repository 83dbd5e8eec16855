import { unflaggedResultsOf } from '../calls/results/unflagged.ts';
import { Part } from '../evaluate/index.ts';
import { renameEntry } from '../fixes/entries.ts';
import { addFlag } from '../fixes/results.ts';
import { defineRule } from '../lint/define-rule.ts';
import { wordsFor } from '../lint/wording.ts';

export default defineRule({
  meta: {
    type: 'problem',
    docs: { description: 'Require the error flag on a result that holds a caught failure' },
    hasSuggestions: true,
    schema: [],
    messages: {
      missing:
        'This result{{of}}{{where}} holds the failure caught at {{caught}} but has no `{{flag}}`, so it goes back as a success. Add the flag.',
      shared:
        'This result{{of}}{{where}} can hold the failure caught at {{caught}}, and then it goes back as a success. Set `{{flag}}` in that case.',
      misspelt:
        'This result{{of}}{{where}} has `{{key}}`, which is the spelling of another library and marks no failure here. Write `{{right}}`.',
      add: 'Add `{{flag}}`.',
      rename: 'Replace it with `{{right}}`.',
    },
  },
  create: (context) => ({
    done() {
      for (const { result, flag, fault, tools } of unflaggedResultsOf(context.file)) {
        const of = tools.size === 1 ? ` of ${wordsFor([...tools][0]).tool}` : '';
        if (fault instanceof Part) {
          const data = { of, key: flag.key === 'is_error' ? 'isError' : 'is_error', right: flag.key };
          const suggest = [{ messageId: 'rename', data, fix: renameEntry(fault, flag.key) }] as const;
          context.report({ at: fault, on: 'key', messageId: 'misspelt', data, suggest });
          continue;
        }
        const data = { of, flag: `${flag.key}: ${JSON.stringify(flag.value)}` };
        context.report({
          at: result,
          messageId: fault.isOwnResult ? 'missing' : 'shared',
          data: { ...data, caught: fault.caught },
          suggest: fault.isOwnResult ? [{ messageId: 'add', data, fix: addFlag(result, flag) }] : [],
        });
      }
    },
  }),
});
