import { spawnSync } from 'node:child_process';
import path from 'node:path';

/** Runs Node and times it. Exit codes other than those `accepted` stop the benchmark. */
export function runNode(args, { cwd, accepted = [0] } = {}) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 30 });
  if (!accepted.includes(status)) throw new Error(`node ${args.join(' ')} ended with ${status}:\n${stderr}`);
  return { time: performance.now() - start, stdout };
}

/** Runs a file of `probes/` in a fresh process. */
export function probe(name, ...args) {
  return JSON.parse(runNode(['--expose-gc', path.join(import.meta.dirname, 'probes', `${name}.js`), ...args]).stdout);
}

/** Takes each measurement `runs` times, in turns, so that a slow spell of the machine falls on all alike. */
export function inTurns(runs, measurements) {
  const samples = Object.fromEntries(Object.keys(measurements).map((name) => [name, []]));
  for (let run = 0; run < runs; run++) {
    for (const [name, measure] of Object.entries(measurements)) samples[name].push(measure());
  }
  return samples;
}

/** The median of one field of the samples, or of a function of them. */
export function median(samples, field) {
  const values = samples.map(typeof field === 'function' ? field : (sample) => sample[field]).sort((a, b) => a - b);
  return (values[Math.floor((values.length - 1) / 2)] + values[Math.floor(values.length / 2)]) / 2;
}

export function expectErrors(samples, planted) {
  const wrong = samples.find(({ errors }) => errors !== planted);
  if (wrong) throw new Error(`The project holds ${planted} errors, but the plugin reported ${wrong.errors}.`);
}
