// A rule as ESLint, and a host that imitates it, runs one.
import type { TSESLint } from '@typescript-eslint/utils';
import type { Editor } from '../fixes/editor.ts';
import { readSettings } from '../model/settings.ts';
import { hasHints, sitesOf } from '../model/sites.ts';
import type { Module } from '../syntax/module.ts';
import { Scopes } from '../syntax/scopes.ts';
import { getOrCreate } from '../util/maps.ts';
import type { Rule } from './define-rule.ts';
import { disabledBy, type Directive } from './directives.ts';
import { Forecast } from './forecast.ts';
import { messagesOf, problemsByFile, type LintedFile, type Message } from './lint-file.ts';
import type { EnabledRule } from './lint-project.ts';
import { enterFile } from './projects.ts';

type Host = Readonly<TSESLint.RuleContext<string, unknown[]>>;

const NO_LISTENERS = Object.freeze({});
/** Once a run has fixed this many files, it is likely to fix many more. */
const FIXED_BEFORE_FORECAST = 8;
/** The parsers that read a file as the project's own does. Babel's also takes Flow, and oxlint reuses its memory. */
const SAME_TREES = /^(?:espree|typescript-eslint\/parser)$/;

export function eslintRuleOf(rule: Rule): TSESLint.RuleModule<string, unknown[]> {
  return {
    meta: rule.meta,
    create(host) {
      const source = host.sourceCode;
      // oxlint has one `sourceCode` for all files, but a tree for each.
      const lint = getOrCreate(lints, source.ast, () => open(host));
      if (!lint) return NO_LISTENERS;
      const enabled = { id: host.id, rule, options: host.options[0] };
      lint.rules.push(enabled);
      if (!lint.mayReport(enabled)) return NO_LISTENERS;
      return {
        Program() {
          for (const { range, messageId, data, fix, suggestions } of lint.messagesOf(enabled)) {
            host.report({
              loc: { start: source.getLocFromIndex(range[0]), end: source.getLocFromIndex(range[1]) },
              messageId,
              data,
              fix: fix ? () => fix : null,
              suggest: suggestions.map((one) => ({ ...one, fix: () => one.fix })),
            });
          }
        },
      };
    },
  };
}

const lints = new WeakMap<object, Lint | undefined>();

/** Undefined for a file that gets no reports: a test, or one in another language, such as Markdown. */
function open(host: Host): Lint | undefined {
  const settings = readSettings(host.settings['claude-tools']);
  const source = host.sourceCode;
  const { text, ast, visitorKeys } = source;
  if ((ast.type as string) !== 'Program') return undefined;
  const file = enterFile(host, text, settings);
  if (!settings.checkTests && file.workspace.project.isTest(file.path)) return undefined;
  const scopes = new Scopes(() => source.scopeManager as TSESLint.Scope.ScopeManager);
  const module = { path: file.path, text, ast, scopes, visitorKeys };
  if (SAME_TREES.test(parserNameOf(host))) file.workspace.project.lend(module);
  return new Lint(file, module, source);
}

function parserNameOf({ languageOptions }: Host): string {
  const parser = languageOptions.parser as { readonly meta?: { name?: string }; readonly name?: string } | undefined;
  return parser?.meta?.name ?? parser?.name ?? '';
}

/** One text of one file, under all the rules that a host runs on it. */
class Lint {
  /** Complete before the first of them listens. */
  readonly rules: EnabledRule[] = [];
  #linted: LintedFile | undefined;

  constructor(
    private readonly file: ReturnType<typeof enterFile>,
    private readonly module: Module,
    private readonly source: Host['sourceCode'],
  ) {}

  /** Nearly no file has a report, and a rule without listeners costs its host least. */
  mayReport({ rule, options }: EnabledRule): boolean {
    const { path, workspace, run } = this.file;
    if (run.fixed.size >= FIXED_BEFORE_FORECAST || this.#open().alone) return true;
    return workspace.analyses.length > 0 && problemsByFile(rule, options, workspace).has(path);
  }

  messagesOf(enabled: EnabledRule): readonly Message[] {
    const { path, text, workspace, run, cwd } = this.file;
    const forecast =
      run.fixed.size < FIXED_BEFORE_FORECAST
        ? undefined
        : getOrCreate(run.forecasts, workspace, () => new Forecast(workspace, run.fixed, this.rules, cwd));
    const isDisabled = (): Editor['isDisabled'] => disabledBy(this.#directives(), enabled.id, text);
    return (
      forecast?.messagesOf(path, text, enabled) ?? messagesOf(enabled.rule, enabled.options, this.#open(), isDisabled)
    );
  }

  #open(): LintedFile {
    if (this.#linted) return this.#linted;
    const { path, text, workspace } = this.file;
    workspace.project.overlay(path, text);
    const isAlone = !workspace.has(path) && hasHints(text) && sitesOf(this.module).length > 0;
    return (this.#linted = { ...this.file, alone: isAlone ? workspace.analyseAlone(this.module) : undefined });
  }

  #directives(): Directive[] {
    return (this.source as unknown as { getDisableDirectives(): { directives: Directive[] } }).getDisableDirectives()
      .directives;
  }
}
