/** A start, and an end that is not part of it. */
export type Range = readonly [number, number];

/** The index of the first item that is not before something, in a list in which those that are come first. */
export function firstNotBefore<T>(items: readonly T[], isBefore: (item: T) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isBefore(items[middle] as T)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A set of offsets, kept as ranges that are in order and do not touch. */
export class Ranges {
  readonly #ranges: Range[] = [];

  add([start, end]: Range): void {
    if (start >= end) return;
    const first = firstNotBefore(this.#ranges, (range) => range[1] < start);
    const after = firstNotBefore(this.#ranges, (range) => range[0] <= end);
    const joined = this.#ranges.slice(first, after);
    const range: Range = [Math.min(start, joined[0]?.[0] ?? start), Math.max(end, joined.at(-1)?.[1] ?? end)];
    this.#ranges.splice(first, after - first, range);
  }

  around(offset: number): Range | undefined {
    const range = this.#ranges[firstNotBefore(this.#ranges, (one) => one[1] <= offset)];
    return range && range[0] <= offset ? range : undefined;
  }
}
