// Who imports a file, found from the project's texts without parsing them.
import fs from 'node:fs';
import path from 'node:path';
import { isSourceFile } from './parse.ts';
import { resolveImport } from './resolve.ts';

const SPECIFIER = /\b(?:from|import|require)\s*(?:\(\s*)?["']([^"'\n]+)["']/g;

/** The project files that a text imports. `isCandidate` spares the resolving of other specifiers. */
export function importsIn(
  text: string,
  file: string,
  isCandidate: (specifier: string) => boolean = () => true,
): string[] {
  return Array.from(text.matchAll(SPECIFIER)).flatMap(([, specifier = '']) =>
    isCandidate(specifier) ? (resolveImport(specifier, file) ?? []) : [],
  );
}

export function importersAmong(texts: ReadonlyMap<string, string>, file: string): string[] {
  const { name, dir } = path.parse(file);
  const word = name === 'index' ? path.basename(dir) : name;
  const isCandidate = (specifier: string): boolean =>
    specifier.includes(word) || (name === 'index' && /(?:^|\/)(?:\.\.?\/?|index(?:\.\w+)?)$/.test(specifier));
  return [...texts]
    .filter(([other, text]) => isSourceFile(other) && (name === 'index' || text.includes(word)))
    .filter(([other, text]) => importsIn(text, other, isCandidate).some((target) => isSameFile(target, file)))
    .map(([other]) => other);
}

/** A resolved import has no links in its path, and a linted file may have. */
export function isSameFile(resolved: string | undefined, file: string): boolean {
  if (resolved === undefined || path.basename(resolved) !== path.basename(file)) return false;
  return resolved === file || (fs.existsSync(file) && resolved === fs.realpathSync(file));
}
