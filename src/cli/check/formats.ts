// The ways to print reports.
import fs from 'node:fs';
import path from 'node:path';
import type * as CodeFrame from '@babel/code-frame';
import type { Linter } from 'eslint';
import manifest from '../../../package.json' with { type: 'json' };
import { projectRootOf } from '../../project/listing.ts';
import { relativeTo } from '../../project/paths.ts';
import { NAMESPACE } from '../../rules/presets.ts';
import { loadDependency } from '../../util/load-dependency.ts';
import { printable, printJson, UNPRINTABLE, type Paint } from '../text.ts';
import type { CheckedRule } from './options.ts';
import { countsOf, type CheckedFile } from './results.ts';

interface Printing {
  readonly cwd: string;
  readonly paint: Paint;
  readonly rules: readonly CheckedRule[];
}

export interface Format {
  /** Standard output holds nothing else, so the summary goes to standard error. */
  readonly isData?: boolean;
  print(files: readonly CheckedFile[], printing: Printing): string;
}

const stylish: Format = {
  print: (files, { cwd, paint }) =>
    files
      .flatMap(({ path: file, text, messages }) => {
        const lines = messages.length > 0 ? text.split(/\r\n|[\n\r\u2028\u2029]/) : [];
        return messages.map((message) => {
          const colour = message.severity === 2 ? 'red' : 'yellow';
          const place = `${printable(relativeTo(cwd, file))}:${message.line}:${message.column}`;
          const heading = `${paint(colour, levelOf(message))} ${paint('bold', place)} ${paint('dim', message.ruleId ?? '')}`;
          const frame = frameOf(lines, message).replaceAll(/(?<=^ +\| \s*)\^+$/gm, (marks) => paint(colour, marks));
          return [heading.trimEnd(), printable(message.message), frame].join('\n');
        });
      })
      .join('\n\n'),
};

function levelOf({ severity }: Linter.LintMessage): string {
  return severity === 2 ? 'error' : 'warning';
}

const WIDTH = 160;

/** The report's first line and its neighbours, cut to what lies around the report. */
function frameOf(
  lines: readonly string[],
  { line, column, endLine, endColumn = column + 1 }: Linter.LintMessage,
): string {
  const { codeFrameColumns } = loadDependency('@babel/code-frame') as typeof CodeFrame;
  const cut = column > WIDTH - 20 ? column - WIDTH / 2 : 0;
  const first = Math.max(line - 2, 0);
  const shown = lines
    .slice(first, line + 1)
    .map((one) =>
      one.slice(cut, cut + WIDTH).replaceAll(UNPRINTABLE, (character) => (character === '\t' ? character : '\ufffd')),
    );
  const end = Math.min(endLine === line ? endColumn - cut : Infinity, (shown[line - 1 - first]?.length ?? 0) + 1);
  const location = { start: { line, column: column - cut }, end: { line, column: Math.max(end, column - cut) } };
  return codeFrameColumns('\n'.repeat(first) + shown.join('\n'), location, { linesAbove: 1, linesBelow: 1 });
}

const json: Format = {
  isData: true,
  print: (files) =>
    printJson(
      files.map(({ path: filePath, text, isFixed, messages, suppressed }) => ({
        filePath,
        messages,
        suppressedMessages: suppressed.map((one) => ({
          ...one,
          suppressions: [{ kind: 'directive', justification: '' }],
        })),
        ...countsOf(messages),
        ...(isFixed ? { output: text } : messages.length > 0 && { source: text }),
        usedDeprecatedRules: [],
      })),
    ),
};

/** A code host finds a file by its path in the repository, whichever folder the command runs in. */
function repositoryOf(cwd: string): string {
  const root = projectRootOf(cwd);
  return root !== undefined && fs.existsSync(path.join(root, '.git')) ? root : cwd;
}

/** https://docs.github.com/en/actions/reference/workflows-and-actions/workflow-commands */
const github: Format = {
  print(files, { cwd }) {
    const root = repositoryOf(cwd);
    const escaped = (text: string, special: RegExp): string => printable(text.replaceAll(special, encodeURIComponent));
    const commands = files.flatMap(({ path: file, messages }) =>
      messages.map((one) => {
        const { line, column: col, endLine = line, endColumn = col } = one;
        const properties = Object.entries({
          file: relativeTo(root, file),
          line,
          col,
          endLine,
          endColumn,
          title: one.ruleId ?? NAMESPACE,
        });
        const list = properties.map(([key, value]) => `${key}=${escaped(String(value), /[%\r\n:,]/g)}`).join();
        return `::${levelOf(one)} ${list}::${escaped(one.message, /[%\r\n]/g)}`;
      }),
    );
    return commands.join('\n');
  },
};

const sarif: Format = {
  isData: true,
  print(files, { cwd, rules }) {
    const root = repositoryOf(cwd);
    const results = files.flatMap(({ path: file, messages }) =>
      messages.map((one) => {
        const uri = relativeTo(root, file).split('/').map(encodeURIComponent).join('/');
        const region = { startLine: one.line, startColumn: one.column, endLine: one.endLine, endColumn: one.endColumn };
        return {
          ruleId: one.ruleId ?? 'syntax-error',
          level: levelOf(one),
          // In SARIF's plain text, `[a](b)` is a link.
          message: { text: one.message.includes('](') ? one.message.replaceAll(/[[\\\]]/g, '\\$&') : one.message },
          locations: [{ physicalLocation: { artifactLocation: { uri }, region } }],
        };
      }),
    );
    const driver = {
      name: manifest.name,
      version: manifest.version,
      rules: rules.flatMap(({ id, rule, severity }) =>
        severity ? { id, shortDescription: { text: rule.meta.docs.description } } : [],
      ),
    };
    const runs = [{ tool: { driver }, columnKind: 'utf16CodeUnits', results }];
    return printJson({ $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs }, 2);
  },
};

export const FORMATS: ReadonlyMap<string, Format> = new Map(Object.entries({ stylish, json, github, sarif }));
