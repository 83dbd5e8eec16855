// The texts in which a name is looked for.

import path from 'node:path';
import { filesUnder } from '../fixes/proof/scan.ts';
import { isOutput } from '../heuristics/documents.ts';
import { SEARCH_LIMITS } from '../project/listing.ts';
import { isSourceFile, readText } from '../project/parse.ts';
import type { Project } from '../project/project.ts';

export interface ProjectFiles {
  readonly root: string;
  /** By absolute path, in order, without a BOM. */
  readonly texts: ReadonlyMap<string, string>;
  /** Those that are only searched, and never changed: ignored, linked or too large to parse. */
  readonly closed: ReadonlySet<string>;
}

/** A larger file is data that no person keeps in step with a tool. */
const LARGEST_SEARCHED = 20_000_000;

/** The text files of a project, in any language. Undefined for a project past the limits. */
export function textFilesOf(project: Project): ProjectFiles | undefined {
  const { files, skipped } = project.listing;
  const unlisted = filesUnder(skipped);
  if (!files || !unlisted) return undefined;
  const listed = new Set(files);
  const closed = new Set<string>();
  const texts = new Map<string, string>();
  let room = SEARCH_LIMITS.megabytes * 1e6;
  for (const file of new Set([...files, ...unlisted])) {
    if (isOutput(file)) continue;
    const small = project.textOf(file);
    const text = small ?? largeTextOf(file);
    if (text === undefined || text.includes('\0') || isLintReport(file, text)) continue;
    if (small === undefined || !listed.has(file)) closed.add(file);
    texts.set(file, text);
    if ((room -= text.length) < 0) return undefined;
  }
  return { root: project.root ?? '', texts, closed };
}

function largeTextOf(file: string): string | undefined {
  const mayUseName = isSourceFile(file) || /\.(?:json|ya?ml)$/.test(file);
  return mayUseName ? readText(file, LARGEST_SEARCHED) : undefined;
}

/** ESLint's cache and its saved reports quote the rule's own message. */
function isLintReport(file: string, text: string): boolean {
  return (
    path.basename(file) === '.eslintcache' ||
    (/\.(?:json|sarif|xml|html)$/.test(file) && /valid-tool-name[\s\S]{0,200}Tool name /.test(text))
  );
}
