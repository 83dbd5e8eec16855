import { spawnSync } from 'node:child_process';
import path from 'node:path';

/** Runs Node and times it. Exit codes other than those `accepted` stop the benchmark. */
export function runNode(args, { cwd, accepted = [0] } = {}) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 30 });
  if (!accepted.includes(status)) throw new Error(`node ${args.join(' ')} ended with ${status}:\n${stderr}`);
  return { time: performance.now() - start, stdout };
}

/** Runs a file of `probes/` in a fresh process, with a heap of so many megabytes if given. */
export function probe(name, args, heap) {
  const flags = ['--expose-gc', ...(heap ? [`--max-old-space-size=${heap}`] : [])];
  return JSON.parse(runNode([...flags, path.join(import.meta.dirname, 'probes', `${name}.js`), ...args]).stdout);
}

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2;
}

/** The median of each number in the samples. */
export function mediansOf(samples) {
  const middle = (key) => median(samples.map((sample) => sample[key]));
  return Object.fromEntries(
    Object.entries(samples[0]).map(([key, value]) => [key, typeof value === 'number' ? middle(key) : value]),
  );
}

export const repeat = (runs, measure) => mediansOf(Array.from({ length: runs }, measure));

export const ms = (time) => `${time < 100 ? time.toFixed(1) : Math.round(time).toLocaleString('en')} ms`;
export const percent = (part, whole) => `${((part / whole) * 100).toFixed(1)}%`;
export const ratio = (a, b) => `${(a / b).toFixed(2)}×`;
