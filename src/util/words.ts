/** `1 file`, `2,000 files` */
export function count(number: number, noun: string): string {
  return `${grouped(number)} ${noun}${number === 1 ? '' : 's'}`;
}

export function grouped(number: number): string {
  return String(number).replaceAll(/\B(?=(?:\d{3})+$)/g, ',');
}

/** An order that is the same in every locale. */
export function compareTexts(a: string, b: string): number {
  return a === b ? 0 : Number(a > b) * 2 - 1;
}
