import { SEARCH_LIMITS } from '../project/listing.ts';
import type { Project } from '../project/project.ts';

export interface ProjectFiles {
  readonly root: string;
  /** By absolute path, in order, without a BOM. */
  readonly texts: ReadonlyMap<string, string>;
}

/** The text files of a project, in any language. Undefined for a project past the limits. */
export function textFilesOf(project: Project): ProjectFiles | undefined {
  const { files } = project.listing;
  const texts = new Map<string, string>();
  let room = SEARCH_LIMITS.megabytes * 1e6;
  for (const file of files ?? []) {
    const text = project.textOf(file);
    if (text === undefined || text.includes('\0')) continue;
    texts.set(file, text);
    if ((room -= text.length) < 0) return undefined;
  }
  return files && { root: project.root ?? '', texts };
}
