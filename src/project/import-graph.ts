// Which files import which, found from their texts without parsing them.
import path from 'node:path';
import { getOrCreate } from '../util/maps.ts';
import { forgetResolutions, resolveImport } from './resolve.ts';
import { WordIndex } from './word-index.ts';

const SPECIFIER = /\b(?:from|import|require)\s*(?:\(\s*)?["']([^"'\n]+)["']/g;

/** What the graph needs of its project. */
interface Files {
  readonly sources: ReadonlySet<string>;
  textOf(file: string): string | undefined;
}

export class ImportGraph {
  readonly #resolutions = new Map<string, string | undefined>();
  /** The relative imports that led nowhere. A generator may yet write them into a folder that git ignores. */
  readonly #failures = new Map<string, readonly [specifier: string, from: string]>();
  readonly #imports = new Map<string, readonly string[]>();
  #importers: WordIndex | undefined;

  constructor(private readonly files: Files) {}

  /** The project file that an import names. Undefined for a missing file, and for one in `node_modules`. */
  resolve(specifier: string, from: string): string | undefined {
    const key = `${path.dirname(from)}\0${specifier}`;
    return getOrCreate(this.#resolutions, key, () => {
      if (this.#resolutions.size === 0) forgetResolutions();
      const file = resolveImport(specifier, from);
      if (file === undefined && specifier.startsWith('.')) this.#failures.set(key, [specifier, from]);
      return file;
    });
  }

  /** The project files that a file imports. Text that only looks like an import, as in a comment, counts too. */
  importsOf(file: string): readonly string[] {
    return getOrCreate(this.#imports, file, () => {
      const specifiers = Array.from(this.files.textOf(file)?.matchAll(SPECIFIER) ?? [], ([, text = '']) => text);
      return [...new Set(specifiers.flatMap((specifier) => this.resolve(specifier, file) ?? []))];
    });
  }

  /** Whether a file imports another, with at most some files in between. */
  leadsTo(from: string, to: string, between: number): boolean {
    let level = new Set([from]);
    for (let step = 0; step <= between; step += 1) {
      level = new Set([...level].flatMap((file) => this.importsOf(file)));
      if (level.has(to)) return true;
    }
    return false;
  }

  /** The sources that import a file. The first call resolves every import of the project. */
  importersOf(file: string): string[] {
    if (!this.#importers) {
      this.#importers = new WordIndex();
      for (const source of this.files.sources) this.#importers.set(source, this.importsOf(source));
    }
    return this.#importers.filesWith(file);
  }

  /** Takes note that a file has another text. */
  update(file: string): void {
    this.#imports.delete(file);
    if (this.#importers?.has(file)) this.#importers.set(file, this.importsOf(file));
  }

  /** Whether an import that led nowhere now leads somewhere. */
  retryFailures(): boolean {
    if (this.#failures.size > 0) forgetResolutions();
    const isMended = [...this.#failures.values()].some(([specifier, from]) => resolveImport(specifier, from));
    if (isMended) this.forget();
    return isMended;
  }

  forget(): void {
    this.#resolutions.clear();
    this.#failures.clear();
    this.#imports.clear();
    this.#importers = undefined;
  }
}
