import { getOrCreate } from '../util/maps.ts';

/** Which files have which words, kept up to date one file at a time. */
export class WordIndex {
  readonly #words = new Map<string, readonly string[]>();
  readonly #files = new Map<string, Set<string>>();

  has(file: string): boolean {
    return this.#words.has(file);
  }

  set(file: string, words: readonly string[]): void {
    for (const word of this.#words.get(file) ?? []) {
      const files = this.#files.get(word);
      if (files?.delete(file) && files.size === 0) this.#files.delete(word);
    }
    this.#words.set(file, words);
    for (const word of words) getOrCreate(this.#files, word, () => new Set()).add(file);
  }

  filesWith(word: string): string[] {
    return [...(this.#files.get(word) ?? [])].sort();
  }
}
