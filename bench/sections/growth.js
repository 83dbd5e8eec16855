// Whether cost grows in step with the input.
import { application, longList, writeProject } from '../fixtures/projects.js';
import { expectErrors, inTurns, median, probe } from '../measure.js';
import { mb, ms, printTable, ratio } from '../print.js';

function costOf(generated, runs) {
  const folder = writeProject(generated);
  const { ours, empty } = inTurns(runs, {
    ours: () => probe('lint', folder, 'ours'),
    empty: () => probe('lint', folder, 'empty'),
  });
  expectErrors(ours, generated.errors);
  return {
    time: median(ours, 'rules'),
    heap: median(ours, 'heap') - median(empty, 'heap'),
    peak: median(ours, 'peak'),
  };
}

function tenfold(unit, generate, count, runs) {
  const [small, large] = [count, count * 10].map((size) => costOf(generate(size), runs));
  return [
    [`${count} ${unit}`, ms(small.time), mb(small.heap), mb(small.peak)],
    [`${count * 10} ${unit}`, ms(large.time), mb(large.heap), mb(large.peak)],
    ['Growth', ...['time', 'heap', 'peak'].map((field) => ratio(large[field], small[field]))],
  ];
}

export function growth({ runs, sized }) {
  printTable(
    [
      ['Input', 'Rule time', 'Heap kept', 'Peak memory'],
      ...tenfold('tools', longList, sized(400), runs),
      ...tenfold('files', application, sized(200), runs),
    ],
    'Heap kept is what stays in use beyond a run with rules that do nothing. Peak memory is that of the whole process.',
  );
}
