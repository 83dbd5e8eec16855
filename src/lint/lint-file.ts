// The messages of one rule in one file: each fault once, worded for that file, with overlapping fixes joined.
import { batchFixes, mergeEdits, type Edit } from '../fixes/edit.ts';
import type { Editor } from '../fixes/editor.ts';
import { isOnlyShown } from '../fixes/proof/shown.ts';
import type { FileAnalysis } from '../model/file.ts';
import { underlineOf } from '../model/locate.ts';
import type { Workspace } from '../model/workspace.ts';
import { pathAndLineOf } from '../project/paths.ts';
import { lineOf, type Place } from '../syntax/module.ts';
import { getOrCreate, mapUnder } from '../util/maps.ts';
import type { Range } from '../util/ranges.ts';
import type { Data, Rule } from './define-rule.ts';
import { problemsOf, type Problem } from './run-rule.ts';
import { spellingOf, wordsFor } from './wording.ts';

/** A file as its host has it. */
export interface LintedFile {
  readonly path: string;
  readonly text: string;
  readonly workspace: Workspace;
  /** Stays the same while the disk is taken not to change. */
  readonly run: object;
  /** The folder that paths in messages start from. */
  readonly cwd: string;
  /** What the file's own sites hold, if it has any and the workspace leaves it out. */
  readonly alone: FileAnalysis | undefined;
}

export interface Message {
  readonly range: Range;
  readonly messageId: string;
  readonly data: Readonly<Record<string, string | number>>;
  readonly fix: Edit | undefined;
  readonly suggestions: readonly { messageId: string; data: Readonly<Record<string, string>>; fix: Edit }[];
}

interface Shown {
  readonly problem: Problem;
  readonly place: Place;
}

const byAnalyses = new WeakMap<readonly FileAnalysis[], Map<Rule, Map<string, Map<string, Map<string, Shown>>>>>();

/** The problems of the whole workspace, by the file that shows them and then by their ids. */
export function problemsByFile(rule: Rule, options: unknown, workspace: Workspace): Map<string, Map<string, Shown>> {
  const { analyses, settings } = workspace;
  const byOptions = mapUnder(mapUnder(byAnalyses, analyses), rule);
  return getOrCreate(byOptions, JSON.stringify([options]), () => {
    const byFile = new Map<string, Map<string, Shown>>();
    const seen = new Set<string>();
    for (const problem of analyses.flatMap((file) => problemsOf(rule, options, file))) {
      const { shown, entry } = problem.location;
      const places = [...(seen.has(problem.id) ? [] : [shown]), ...(settings.reportImported && entry ? [entry] : [])];
      seen.add(problem.id);
      for (const place of places) {
        getOrCreate(mapUnder(byFile, place.module.path), problem.id, () => ({ problem, place }));
      }
    }
    return byFile;
  });
}

/** Another file's lint knows nothing of this file's analysis, so a fault that it does not show is shown where it enters. */
function shownAlone(rule: Rule, options: unknown, { path, workspace }: LintedFile, alone: FileAnalysis): Shown[] {
  const shared = problemsByFile(rule, options, workspace);
  return problemsOf(rule, options, alone).flatMap((problem): Shown | [] => {
    const { shown, entry } = problem.location;
    const owner = shown.module.path;
    if (owner === path) return shared.get(path)?.has(problem.id) ? [] : { problem, place: shown };
    const theirs = workspace.has(owner) ? undefined : workspace.analysisOf(owner);
    const isShownThere =
      shared.get(owner)?.has(problem.id) === true ||
      (theirs && problemsOf(rule, options, theirs).some(({ id }) => id === problem.id));
    return entry && (!isShownThere || workspace.settings.reportImported) ? { problem, place: entry } : [];
  });
}

export function messagesOf(
  rule: Rule,
  options: unknown,
  linted: LintedFile,
  isDisabled: () => Editor['isDisabled'],
): Message[] {
  const { path, text, workspace, alone, cwd, run } = linted;
  const isText = ({ subject, file }: Problem): boolean =>
    subject?.kind === 'tool' &&
    !file.sends(subject) &&
    workspace.shared(isOnlyShown, subject, () => isOnlyShown(subject, { file, workspace, run, cwd }));
  const all = [
    ...(problemsByFile(rule, options, workspace).get(path)?.values() ?? []),
    ...(alone ? shownAlone(rule, options, linted, alone) : []),
  ].filter(({ problem }) => !isText(problem));
  if (all.length === 0) return [];
  const common = { workspace, run, cwd, isDisabled: isDisabled() };
  const editors = new Map<FileAnalysis, Editor>();
  const drafts = all.map(({ problem, place }) => {
    const { report, file } = problem;
    const editor = getOrCreate(editors, file, () => ({ ...common, file, module: place.module }));
    const late = report.whenShown?.(editor);
    const remedies = { ...report, ...late, data: { ...report.data, ...late?.data } };
    return { problem, editor, remedies, range: underlineOf(place) };
  });
  const fixes = new Map<(typeof drafts)[number], readonly Edit[]>();
  // A test's fault may be what it tests, so it is for a person to mend.
  for (const draft of workspace.project.isTest(path) ? [] : drafts) {
    const edits = common.isDisabled(draft.range[0]) ? undefined : draft.remedies.fix?.(draft.editor);
    if (edits?.length) fixes.set(draft, edits);
  }
  const batched = batchFixes(fixes, text);
  return drafts.map((draft) => {
    const { problem, editor, remedies, range } = draft;
    const fix = batched.get(draft);
    const suggestions = (fix ? [] : (remedies.suggest ?? [])).flatMap(({ messageId, data = {}, fix: find }) => {
      const edit = mergeEdits(find(editor) ?? [], text);
      return edit ? [{ messageId, data, fix: edit }] : [];
    });
    return {
      range,
      messageId: problem.report.messageId,
      data: wordsOf(problem, remedies.data, linted),
      fix,
      suggestions,
    };
  });
}

function wordsOf(
  { report, subject, location: { fault } }: Problem,
  data: Data,
  { path, cwd }: LintedFile,
): Message['data'] {
  const describePlace = (place: Place): string =>
    place.module.path === path ? `line ${lineOf(place)}` : pathAndLineOf(place, cwd);
  const own = Object.entries(data).map(
    ([key, value]) => [key, typeof value === 'object' ? describePlace(value) : value] as const,
  );
  return {
    ...wordsFor(report.tool ?? (subject?.kind === 'tool' ? subject : undefined)),
    ...spellingOf(subject?.kind === 'request' ? subject : undefined),
    where: fault.module.path === path ? '' : ` (${describePlace(fault)})`,
    ...Object.fromEntries(own),
  };
}
