// The report of a value that does not have the API's form, which several rules give.
import { removeEntry, renameEntry, setString } from '../fixes/entries.ts';
import type { FormFault } from '../model/requests/forms.ts';
import type { Report, Suggestion } from './define-rule.ts';
import { describe, either, quote } from './wording.ts';

type Id = 'form' | 'rename' | 'remove' | 'replace';

export const FORM_MESSAGES: Readonly<Record<Id, string>> = {
  form: '{{subject}} {{problem}}{{where}}, so {{fails}}. {{remedy}}',
  rename: 'Rename the key to `{{right}}`.',
  remove: 'Remove the key.',
  replace: 'Write {{right}}.',
};

function wordsOf({ kind, at, key = '', allowed, right }: FormFault): [problem: string, remedy: string] {
  switch (kind) {
    case 'unknownKey':
      return [`does not take the key ${quote(key)}`, right === undefined ? 'Remove it.' : `Did you mean \`${right}\`?`];
    case 'missingKey':
      return [`has no \`${key}\``, key === 'type' ? `Add one of ${either(allowed)}.` : 'Add it.'];
    case 'wrongValue':
      return [`is ${describe(at)}`, `Use ${either(allowed)}.`];
    case 'notObject':
      return [
        `is ${describe(at)}`,
        `Write an object${allowed.length > 0 ? ` whose \`type\` is ${either(allowed)}` : ''}.`,
      ];
  }
}

function suggestionsFor({ kind, at, right }: FormFault): Suggestion<Id>[] {
  if (right === undefined) return kind === 'unknownKey' ? [{ messageId: 'remove', fix: removeEntry(at) }] : [];
  return kind === 'unknownKey'
    ? [{ messageId: 'rename', data: { right }, fix: renameEntry(at, right) }]
    : [{ messageId: 'replace', data: { right: quote(right) }, fix: setString(at, right) }];
}

/** `owner` is what to call the object at which the fault's path starts. */
export function formReportOf(fault: FormFault, owner = 'The request'): Report<Id> {
  const { at, on, path, key = '', type } = fault;
  const [problem, remedy] = wordsOf(fault);
  const subject = (path === '' ? owner : `\`${path}\``) + (type === undefined ? '' : ` of type ${quote(type)}`);
  return { at, on, key, messageId: 'form', data: { subject, problem, remedy }, suggest: suggestionsFor(fault) };
}
