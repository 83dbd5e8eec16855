// What a person at an editor waits for.
import { application, longList, writeProject } from '../fixtures/projects.js';
import { expectErrors, inTurns, median, probe } from '../measure.js';
import { mb, ms, percent, printTable } from '../print.js';

export function importTime({ runs }) {
  const samples = inTurns(runs * 3, {
    'claude-tools': () => probe('import', 'eslint-plugin-claude-tools'),
    'TanStack Query': () => probe('import', '@tanstack/eslint-plugin-query'),
    'An empty module': () => probe('import', './empty-module.js'),
  });
  printTable(
    [['Module', 'Import time'], ...Object.entries(samples).map(([name, times]) => [name, ms(median(times, 'time'))])],
    `ESLint and the parser were already loaded. Medians of ${runs * 3} processes.`,
  );
}

export function relint({ runs, sized }) {
  const generated = longList(sized(400));
  const folder = writeProject(generated);
  const { ours, tanstack } = inTurns(runs, {
    ours: () => probe('relint', folder, 'ours'),
    tanstack: () => probe('relint', folder, 'tanstack'),
  });
  expectErrors(ours.flat(), generated.errors);
  const row = (label, rounds) => {
    const [rules, parse] = [median(rounds, 'rules'), median(rounds, 'parse')];
    return [label, ms(rules), ms(parse), percent(rules / parse)];
  };
  printTable(
    [
      ['Plugin', 'Rule time', 'Parse time', 'Rule / parse'],
      row('claude-tools', ours.flat()),
      row('TanStack Query', tanstack.flat()),
    ],
    `One file of ${sized(400)} tools and their request, edited before each lint, after a warm-up.`,
  );
}

export function heap({ sized }) {
  const [ours, empty] = ['ours', 'empty'].map((preset) =>
    probe('heap', writeProject(application(50)), preset, sized(1000)),
  );
  printTable(
    [
      ['Lints', 'claude-tools', 'Rules that do nothing', 'Difference'],
      ...ours.map(({ round, heap }, index) => [round, mb(heap), mb(empty[index].heap), mb(heap - empty[index].heap)]),
    ],
    'Heap in use after a full collection. Tools, dispatcher and requests were edited, saved and linted in turn.',
  );
}
