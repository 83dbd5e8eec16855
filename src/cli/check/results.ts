// A file's reports in the form that ESLint gives them, which every format starts from.
import type { Linter } from 'eslint';
import type { Edit } from '../../fixes/edit.ts';
import type { Message } from '../../lint/lint-file.ts';
import type { FileResult } from '../../lint/lint-project.ts';
import { syntaxErrorIn } from '../../project/parse.ts';
import { Lines } from '../../syntax/lines.ts';
import type { CheckedRule } from './options.ts';

export interface CheckedFile {
  readonly path: string;
  /** As the reports have it: without a BOM, and with the fixes. */
  readonly text: string;
  readonly isFixed: boolean;
  readonly messages: readonly Linter.LintMessage[];
  readonly suppressed: readonly Linter.LintMessage[];
  /** The places that could not be followed. */
  readonly gaps: readonly Linter.LintMessage[];
}

export function checkedFileOf(result: FileResult, rules: readonly CheckedRule[], isFixed: boolean): CheckedFile {
  const { path, text, messages, suppressed } = result;
  let lines: Lines | undefined;
  const positionAt = (offset: number): { line: number; column: number } =>
    (lines ??= new Lines(text)).positionAt(offset);
  const convert = (byRule: FileResult['messages'], chosen: readonly CheckedRule[]): Linter.LintMessage[] =>
    chosen
      .flatMap((rule) => (byRule?.get(rule) ?? []).map((message) => lintMessageOf(message, rule, positionAt)))
      .sort((a, b) => a.line - b.line || a.column - b.column);
  const reporting = rules.filter(({ severity }) => severity);
  const failure = messages ? undefined : syntaxErrorIn(path, text);
  return {
    path,
    text,
    isFixed,
    // A warning, as the file may be in a dialect that its own build reads, such as Flow.
    messages: failure
      ? [
          {
            ruleId: null,
            severity: 1,
            message: `This file does not parse, so it is not checked: ${failure.message}`,
            ...positionAt(failure.offset),
          },
        ]
      : convert(messages, reporting),
    suppressed: convert(suppressed, reporting),
    gaps: convert(
      messages,
      rules.filter(({ severity }) => !severity),
    ),
  };
}

function lintMessageOf(
  { range, messageId, data, fix, suggestions }: Message,
  { id, rule, severity }: CheckedRule,
  positionAt: Lines['positionAt'],
): Linter.LintMessage {
  const worded = (key: string, words: Message['data']): string =>
    (rule.meta.messages[key] ?? '').replaceAll(/\{\{([^{}]+)\}\}/g, (whole, name: string) =>
      String(words[name.trim()] ?? whole),
    );
  const plain = ({ range: [start, end], text }: Edit): { range: [number, number]; text: string } => ({
    range: [start, end],
    text,
  });
  const end = positionAt(range[1]);
  return {
    ruleId: id,
    severity: severity === 'error' ? 2 : 1,
    message: worded(messageId, data),
    ...positionAt(range[0]),
    messageId,
    endLine: end.line,
    endColumn: end.column,
    ...(fix && { fix: plain(fix) }),
    ...(suggestions.length > 0 && {
      suggestions: suggestions.map((one) => ({ ...one, fix: plain(one.fix), desc: worded(one.messageId, one.data) })),
    }),
  };
}

export interface Counts {
  readonly errorCount: number;
  readonly fatalErrorCount: number;
  readonly warningCount: number;
  readonly fixableErrorCount: number;
  readonly fixableWarningCount: number;
}

export function countsOf(messages: readonly Linter.LintMessage[]): Counts {
  const errors = messages.filter(({ severity }) => severity === 2);
  const warnings = messages.filter(({ severity }) => severity === 1);
  return {
    errorCount: errors.length,
    fatalErrorCount: 0,
    warningCount: warnings.length,
    fixableErrorCount: errors.filter(({ fix }) => fix).length,
    fixableWarningCount: warnings.filter(({ fix }) => fix).length,
  };
}
