import type { FileAnalysis } from '../model/file.ts';
import type { Edit, SourceCode } from './edit.ts';

/** What a fix needs to know of the linted file. */
export interface Editor {
  readonly file: FileAnalysis;
  readonly source: SourceCode;
  /** Whether a comment turns the rule off at an offset. */
  isDisabled(offset: number): boolean;
}

/** Gives nothing where the edit turns out not to be possible. */
export type Fix = (editor: Editor) => readonly Edit[] | undefined;
