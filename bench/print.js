export const ms = (time) => `${time.toFixed(1)} ms`;
export const mb = (size) => `${size.toFixed(1)} MB`;
export const percent = (share) => `${(share * 100).toFixed(2)}%`;
export const ratio = (a, b) => `${(a / b).toFixed(2)}×`;

/** Prints a Markdown table, ready for the docs, and a note under it. The first row is the header. */
export function printTable(rows, note) {
  const widths = rows[0].map((_, column) => Math.max(3, ...rows.map((row) => String(row[column]).length)));
  const rule = widths.map((width, column) => (column === 0 ? '-'.repeat(width) : `${'-'.repeat(width - 1)}:`));
  for (const row of rows.toSpliced(1, 0, rule)) {
    const cells = row.map((cell, column) => String(cell)[column === 0 ? 'padEnd' : 'padStart'](widths[column]));
    console.log(`| ${cells.join(' | ')} |`);
  }
  console.log(`\n${note}\n`);
}
