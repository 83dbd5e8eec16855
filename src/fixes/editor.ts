import type { FileAnalysis } from '../model/file.ts';
import type { Workspace } from '../model/workspace.ts';
import type { Module } from '../syntax/module.ts';
import type { Edit } from './edit.ts';

/** What a fix needs to know of the linted file. */
export interface Editor {
  /** The analysis that found the fault, which may start from another file. */
  readonly file: FileAnalysis;
  readonly workspace: Workspace;
  /** Stays the same while the disk is taken not to change. */
  readonly run: object;
  /** The linted file, as that analysis has it. */
  readonly module: Module;
  /** The folder that paths in messages start from. */
  readonly cwd: string;

  /** Whether a comment turns the rule off at an offset. */
  isDisabled(offset: number): boolean;
}

/** Gives undefined where the edit turns out not to be possible. */
export type Fix = (editor: Editor) => readonly Edit[] | undefined;
