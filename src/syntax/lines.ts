import { firstNotBefore } from '../util/ranges.ts';

/** The lines of a text, as ESLint counts them: from 1, with columns in UTF-16 code units. */
export class Lines {
  readonly #starts: readonly number[];

  constructor(text: string) {
    this.#starts = [0, ...Array.from(text.matchAll(/\r\n|[\n\r\u2028\u2029]/g), (one) => one.index + one[0].length)];
  }

  lineAt(offset: number): number {
    return firstNotBefore(this.#starts, (start) => start <= offset);
  }

  positionAt(offset: number): { line: number; column: number } {
    const line = this.lineAt(offset);
    return { line, column: offset - (this.#starts[line - 1] ?? 0) + 1 };
  }
}
