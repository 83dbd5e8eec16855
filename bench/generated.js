// The measures on generated projects. Each yields rows of the table, as those of `real.js` do.
import * as projects from './fixtures/projects.js';
import { median, mediansOf, ms, percent, probe, ratio, repeat } from './measure.js';

const { application, badFiles, barrel, longList, manyRequests, ordinary, writeProject } = projects;
const SMALL_HEAP = 512;

/** A plugin that has stopped looking is always fast, so any other number of errors stops the benchmark. */
function expectErrors(totals, planted) {
  if (totals.errors === planted) return totals;
  throw new Error(`The project holds ${planted} errors, but the plugin reported ${totals.errors}.`);
}

function lint(project, runs, { files = '.', heap } = {}) {
  const root = writeProject(project);
  return repeat(runs, () => expectErrors(probe('lint', [root, 'ours', files], heap), project.errors));
}

export function* idle({ runs, sized }) {
  const { rules, parse, files } = lint(ordinary(sized(600)), runs);
  yield [`Rule time on ${files} files without Claude code, of parse time`, percent(rules, parse), ms(rules)];
}

export function* load({ runs }) {
  const time = (name) => probe('import', [name]).time;
  const { ours, peer } = repeat(runs * 5, () => ({
    ours: time('eslint-plugin-claude-tools'),
    peer: time('@tanstack/eslint-plugin-query'),
  }));
  yield ["Import, over TanStack Query's plugin", ratio(ours, peer), `${ms(ours)} and ${ms(peer)}`];
}

export function* relint({ runs, sized }) {
  const project = longList(sized(400));
  const root = writeProject(project);
  const { rules, parse } = repeat(runs, () => expectErrors(mediansOf(probe('relint', [root])), project.errors));
  yield [`Linting ${sized(400)} tools again after an edit, of parse time`, percent(rules, parse), ms(rules)];
}

export function* growth({ runs, sized }) {
  const inputs = [
    ['tools', longList, 400],
    ['files', application, 150],
    ['files with a fault', badFiles, 80, SMALL_HEAP],
    ['requests', manyRequests, 80],
  ];
  for (const [unit, generate, count, heap] of inputs) {
    const [few, many] = [sized(count), sized(count) * 10];
    const [small, large] = [few, many].map((size) => lint(generate(size), runs, { heap }).rules);
    yield [`${many.toLocaleString('en')} ${unit}, over ${few}`, ratio(large, small), `${ms(large)} and ${ms(small)}`];
  }
}

export function* importers({ runs, sized }) {
  const [all, some] = [sized(5000), sized(500)];
  const { rules } = lint(barrel(all), runs, { files: 'src/lib/tools.ts', heap: SMALL_HEAP });
  const { parse } = lint({ ...barrel(some), errors: 0 }, runs, { files: 'src/app' });
  yield [
    `One fault behind a barrel with ${all.toLocaleString('en')} importers, over parsing ${some} of them`,
    ratio(rules, parse),
    `${ms(rules)} and ${ms(parse)}`,
  ];
}

export function* heap({ sized }) {
  const samples = probe('heap', [writeProject(application(50)), sized(2000)]);
  const [early, late] = [samples.slice(0, 3), samples.slice(-3)].map(median);
  yield [
    `Heap at the end of ${sized(2000).toLocaleString('en')} lints with edits, over the start`,
    ratio(late, early),
    `${late.toFixed(1)} MB and ${early.toFixed(1)} MB`,
  ];
}
