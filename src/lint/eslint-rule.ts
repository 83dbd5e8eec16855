// A rule as ESLint, and a host that imitates it, runs one.
import type { TSESLint } from '@typescript-eslint/utils';
import type { Editor } from '../fixes/editor.ts';
import { readSettings } from '../model/settings.ts';
import { hasHints, sitesOf } from '../model/sites.ts';
import { lintedPath, realFolder } from '../project/paths.ts';
import { getOrCreate } from '../util/maps.ts';
import type { Rule } from './define-rule.ts';
import { disabledBy, type Directive } from './directives.ts';
import { messagesOf, type LintedFile } from './lint-file.ts';
import { enterFile } from './projects.ts';

type Host = Readonly<TSESLint.RuleContext<string, unknown[]>>;

type SourceCode = Host['sourceCode'];

const NO_LISTENERS = Object.freeze({});

export function eslintRuleOf(rule: Rule): TSESLint.RuleModule<string, unknown[]> {
  return {
    meta: rule.meta,
    create(host) {
      const linted = getOrCreate(lintedFiles, host.sourceCode, () => openFile(host));
      if (!linted) return NO_LISTENERS;
      return {
        Program() {
          const source = host.sourceCode;
          const isDisabled = (): Editor['isDisabled'] => disabledBy(directivesOf(source), host.id, source.text);
          for (const message of messagesOf(rule, host.options[0], linted(), isDisabled)) {
            const { range, messageId, data, fix, suggestions } = message;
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

const lintedFiles = new WeakMap<SourceCode, (() => LintedFile) | undefined>();

/** Undefined for a file that gets no reports: a test, or one in another language, such as Markdown. */
function openFile(host: Host): (() => LintedFile) | undefined {
  const { sourceCode: source, filename, physicalFilename } = host;
  const settings = readSettings(host.settings['claude-tools']);
  const { text, ast, scopeManager: scopes, visitorKeys } = source;
  if (!scopes) return undefined;
  const path = lintedPath(filename, physicalFilename);
  const workspace = enterFile(path, text, settings);
  if (!settings.checkTests && workspace.project.isTest(path)) return undefined;
  const open = (): LintedFile => {
    const module = !workspace.has(path) && hasHints(text) ? { path, text, ast, scopes, visitorKeys } : undefined;
    const alone = module && sitesOf(module).length > 0 ? workspace.analyseAlone(module) : undefined;
    return { path, text, workspace, alone, cwd: realFolder(host.cwd) };
  };
  let linted: LintedFile | undefined;
  return () => (linted ??= open());
}

function directivesOf(source: SourceCode): Directive[] {
  return (source as unknown as { getDisableDirectives(): { directives: Directive[] } }).getDisableDirectives()
    .directives;
}
