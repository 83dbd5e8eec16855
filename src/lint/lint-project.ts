// Lints and fixes the files of a project without a host, on the trees that the project has parsed.
import { applyFixes } from '../fixes/edit.ts';
import type { FileAnalysis } from '../model/file.ts';
import { hasHints, sitesOf } from '../model/sites.ts';
import type { Workspace } from '../model/workspace.ts';
import { appendTo } from '../util/maps.ts';
import type { Rule } from './define-rule.ts';
import { directivesIn, disabledBy } from './directives.ts';
import { messagesOf, problemsByFile, type Message } from './lint-file.ts';

export interface EnabledRule {
  /** With its namespace, as comments name it. */
  readonly id: string;
  readonly rule: Rule;
  readonly options: unknown;
}

export interface FileResult {
  readonly path: string;
  readonly text: string;
  /** The messages of each rule, apart from those that a comment turns off. Undefined for a file that does not parse. */
  readonly messages: ReadonlyMap<EnabledRule, readonly Message[]> | undefined;
  /** Those that a comment turns off. */
  readonly suppressed: ReadonlyMap<EnabledRule, readonly Message[]>;
}

export interface Job {
  readonly workspace: Workspace;
  readonly rules: readonly EnabledRule[];
  readonly files: readonly string[];
  /** The folder that paths in messages start from. */
  readonly cwd: string;
  /** Told of each file once it is linted. */
  readonly onResult?: (result: FileResult, done: number, total: number) => void;
}

/** As many as ESLint makes. */
const MOST_PASSES = 10;

/** The results of the files that may have reports, and of those in `also`. No other is parsed. */
export function lintProject(job: Job, also: ReadonlySet<string> = new Set()): FileResult[] {
  const { workspace, rules, files, onResult } = job;
  const { project, settings } = workspace;
  const faulty = new Set(rules.flatMap(({ rule, options }) => [...problemsByFile(rule, options, workspace).keys()]));
  const matters = (file: string): boolean =>
    (settings.checkTests || !project.isTest(file)) &&
    (faulty.has(file) || also.has(file) || project.fromText(hasHints, file));
  return files.filter(matters).map((file, index, { length }) => {
    const result = lintSource(file, job);
    onResult?.(result, index + 1, length);
    return result;
  });
}

/** What a file's own sites hold, if it has any and the workspace leaves it out. */
export function aloneAnalysisOf(file: string, workspace: Workspace): FileAnalysis | undefined {
  return workspace.shared(aloneAnalysisOf, file, () => {
    const module = workspace.has(file) ? undefined : workspace.project.load(file);
    return module && sitesOf(module).length > 0 ? workspace.analysisOf(file) : undefined;
  });
}

function lintSource(path: string, job: Job): FileResult {
  const { workspace, rules, cwd } = job;
  const text = workspace.project.textOf(path) ?? '';
  const module = workspace.project.load(path);
  const messages = new Map<EnabledRule, Message[]>();
  const suppressed = new Map<EnabledRule, Message[]>();
  if (!module) return { path, text, messages: undefined, suppressed };
  const linted = { path, text, workspace, run: job, cwd, alone: aloneAnalysisOf(path, workspace) };
  const directives = directivesIn(module);
  for (const enabled of rules) {
    const isDisabled = disabledBy(directives, enabled.id, text);
    for (const message of messagesOf(enabled.rule, enabled.options, linted, () => isDisabled)) {
      appendTo(isDisabled(message.range[0]) ? suppressed : messages, enabled, message);
    }
  }
  return { path, text, messages, suppressed };
}

/** Applies all fixes to the project's texts, pass by pass, and gives what is left. The disk stays as it is. */
export function fixProject(job: Job): FileResult[] {
  const linted = new Set<string>();
  for (let pass = 0; ; pass += 1) {
    const results = lintProject(job, linted);
    const fixed = results.flatMap(({ path, text, messages }) => {
      linted.add(path);
      const fixes = [...(messages?.values() ?? [])].flat().flatMap(({ fix }) => fix ?? []);
      return fixes.length > 0 ? { path, text: applyFixes(fixes, text) } : [];
    });
    if (fixed.length === 0 || pass === MOST_PASSES) return results;
    for (const { path, text } of fixed) job.workspace.project.overlay(path, text);
  }
}
