import type { TSESLint } from '@typescript-eslint/utils';
import { disabledBy } from '../fixes/disabled.ts';
import { batchFixes, mergeEdits, type Edit } from '../fixes/edit.ts';
import type { Editor } from '../fixes/editor.ts';
import type { FileAnalysis } from '../model/file.ts';
import { locate, placeOf, type Location } from '../model/locate.ts';
import { pathAndLineOf, realFolder } from '../project/paths.ts';
import type { Entity } from '../sdks/types.ts';
import type { Node, Place } from '../syntax/module.ts';
import type { Report } from './define-rule.ts';
import { spellingOf, wordsFor } from './wording.ts';

interface Pending<Id extends string> {
  readonly report: Report<Id>;
  readonly location: Location;
  readonly subject: Entity | undefined;
}

/** Collects one rule's reports on one file: each fault once, in the right file, with overlapping fixes joined. */
export class Reporter<Id extends string> {
  /** What the rule is looking at. */
  subject: Entity | undefined;
  readonly #pending: Pending<Id>[] = [];
  readonly #seen = new Map<Node, Set<string>>();
  #isMuted = false;

  constructor(
    private readonly file: FileAnalysis,
    private readonly host: Readonly<TSESLint.RuleContext<string, unknown[]>>,
  ) {}

  readonly report = (report: Report<Id>): void => {
    const { subject } = this;
    const { node } = placeOf(report);
    const key = `${report.messageId} ${report.key ?? ''}`;
    const seen = this.#seen.get(node) ?? new Set();
    const location = this.#isMuted ? undefined : locate(report, subject, this.file);
    // A wrapper in another file can be wrong in one place for each of its calls.
    const entry = subject && location?.fault.module !== this.file.module ? this.file.entryOf(subject) : undefined;
    const own = entry ? `${key} ${entry.node.range[0]}` : key;
    if (seen.has(key) || seen.has(own) || (!location && !this.#isMuted)) return;
    this.#seen.set(node, seen.add(own));
    if (location) this.#pending.push({ report, location, subject });
  };

  readonly describePlace = (place: Place): string => {
    if (place.module === this.file.module) return `line ${place.node.loc.start.line}`;
    return pathAndLineOf(place, realFolder(this.host.cwd));
  };

  /** Checks an entity, and leaves out the faults that its baseline has too. */
  check<T extends Entity>(entity: T, baseline: readonly T[], listener: (entity: T) => void): void {
    this.#isMuted = true;
    baseline.forEach(listener);
    this.#isMuted = false;
    this.subject = entity;
    listener(entity);
  }

  flush(): void {
    if (this.#pending.length === 0) return;
    const { file, host } = this;
    const source = host.sourceCode;
    const editor: Editor = { file, source, isDisabled: disabledBy(source, host.id) };
    const fixes = new Map<Pending<Id>, readonly Edit[]>();
    for (const pending of this.#pending) {
      const edits = editor.isDisabled(pending.location.range[0]) ? undefined : pending.report.fix?.(editor);
      if (edits?.length) fixes.set(pending, edits);
    }
    const batched = batchFixes(fixes, source.text);
    for (const pending of this.#pending) {
      const { report, location, subject } = pending;
      const fix = batched.get(pending);
      const suggest = (fix ? [] : (report.suggest ?? [])).flatMap(({ messageId, data = {}, fix: find }) => {
        const edit = mergeEdits(find(editor) ?? [], source.text);
        return edit ? [{ messageId, data, fix: () => edit }] : [];
      });
      const [start, end] = location.range;
      const { fault } = location;
      host.report({
        loc: { start: source.getLocFromIndex(start), end: source.getLocFromIndex(end) },
        messageId: report.messageId,
        data: {
          ...wordsFor(report.tool ?? (subject?.kind === 'tool' ? subject : undefined)),
          ...spellingOf(subject?.kind === 'request' ? subject : undefined),
          where: fault.module === file.module ? '' : ` (${this.describePlace(fault)})`,
          ...report.data,
        },
        fix: fix ? () => fix : null,
        suggest,
      });
    }
  }
}
