import type { Report } from '../../lint/define-rule.ts';
import { describe, quote } from '../../lint/wording.ts';
import { nearest } from '../../util/nearest.ts';
import type { Mismatch } from './mismatches.ts';
import type { ShapeFault } from './shapes.ts';

export const MESSAGES = {
  misuse: 'The output schema of {{tool}}{{where}} cannot be used. {{problem}}',
  refused: 'The output schema of {{tool}}{{where}} fails the whole list of tools. {{throws}}',
  annotation:
    '`{{key}}` of {{tool}} is {{value}}{{where}}, so a client refuses the whole list of tools. It must be {{expected}}.',
  notResult: '{{Tool}} returns {{value}}{{where}}, so the call fails. Return `{ content: [{ type: "text", text }] }`.',
  noResult:
    'The handler of {{tool}}{{where}} returns no result, so the call fails. Return `{ content: [{ type: "text", text }] }`.',
  wrongValue: 'In a result of {{tool}}, {{subject}} is {{value}}{{where}}, so the call fails. It must be {{expected}}.',
  missingKey:
    'In a result of {{tool}}, {{subject}}{{where}} has no {{missing}}, so the call fails. Add what is missing.',
  dataUrl:
    'A result of {{tool}} has a `data:` URL{{where}} where base64 is due, so the call fails. Leave out the prefix.',
  unstructured:
    '{{Tool}} has an output schema, so this result{{where}} fails without `structuredContent`. Add it, or `isError: true` for a failure.',
  lacksKey:
    'In a result of {{tool}}, {{subject}}{{where}} lacks the key {{key}}, which the output schema requires, so {{effect}}. {{remedy}}',
  extraKey: 'A result of {{tool}} has {{subject}}{{where}}, which the output schema lacks, so {{effect}}. {{remedy}}',
  mismatch:
    'In a result of {{tool}}, {{subject}} is {{value}}{{where}}, so {{effect}}. The output schema says that it is {{expected}}.',
} as const;

export type Fault = Report<keyof typeof MESSAGES>;

export function shapeReportOf(fault: ShapeFault): Fault {
  const { kind, at, ...words } = fault;
  return {
    at,
    on: kind === 'missingKey' ? undefined : 'use',
    messageId: kind,
    data: { ...words, value: describe(at) },
  };
}

export function mismatchReportOf(fault: Mismatch, isError: boolean): Fault {
  const { at, path, kind: messageId } = fault;
  const data = {
    subject: `\`${['structuredContent', ...path].join('.').replaceAll('.[]', '[]')}\``,
    effect: isError ? 'a client of version 1 throws' : 'the call fails',
  };
  const remedy = (usual: string): string => (isError ? 'Leave `structuredContent` out of an error.' : usual);
  if (fault.kind === 'mismatch') {
    return { at, on: 'use', messageId, data: { ...data, value: describe(at), expected: fault.expected } };
  }
  if (fault.kind === 'lacksKey') {
    return { at, messageId, data: { ...data, key: quote(fault.key), remedy: remedy('Add it, or make it optional.') } };
  }
  const right = nearest(
    path.at(-1) ?? '',
    fault.declared.filter((key) => !at.holder?.has(key)),
  );
  const usual = right === undefined ? 'Declare it, or remove it.' : `Did you mean ${quote(right)}?`;
  return { at, on: 'key', messageId, data: { ...data, remedy: remedy(usual) } };
}
