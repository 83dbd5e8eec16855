// The measures on real projects. Each yields rows of the table: what is measured, the result, and what that is made of.
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { writeProject } from './fixtures/projects.js';
import { median, ms, percent, probe, ratio, repeat, runNode } from './measure.js';
import { IGNORED, RULES } from './probes/setup.js';

const fromRoot = (file) => path.join(import.meta.dirname, '..', file);

/** One project, or a folder of them. */
function projectsIn(folder) {
  const isProject = (one) => ['package.json', '.git'].some((name) => existsSync(path.join(one, name)));
  const all = isProject(folder) ? [folder] : readdirSync(folder).map((name) => path.join(folder, name));
  const projects = all.filter(isProject).map((one) => realpathSync(one));
  if (projects.length === 0) throw new Error(`${folder} is no project, and holds none.`);
  return projects;
}

/** The time of each program from start to exit, with only this plugin's rules. */
function commandsIn(cwd, oxlintConfig) {
  const time = (script, ...args) => {
    const result = runNode([fromRoot(script), ...args, '--format=json'], { cwd, accepted: [0, 1] });
    // A config that does not load ends with 1 too, but prints no JSON.
    JSON.parse(result.stdout);
    return result.time;
  };
  const levels = Object.entries(RULES).map(([id, level]) => `--rule=${id.split('/')[1]}=${level}`);
  const ignored = IGNORED.map((glob) => `--ignore-pattern=${glob}`);
  return {
    check: time('dist/cli.js', 'check', ...levels),
    eslint: time('node_modules/eslint/bin/eslint.js', '-c', fromRoot('bench/probes/cli-config.js'), '.'),
    oxlint: time('node_modules/oxlint/bin/oxlint', '-c', oxlintConfig, '--disable-nested-config', ...ignored, '.'),
  };
}

export function* real({ folder, runs }) {
  const projects = projectsIn(folder).map((root) => {
    const totals = repeat(runs, () => probe('lint', [root, 'both']));
    const { files, parse, rules, peer } = totals;
    console.error(`${path.basename(root)}: ${files} files, parse ${ms(parse)}, rules ${ms(rules)}, peer ${ms(peer)}`);
    return { root, ...totals };
  });
  const sum = (key) => projects.reduce((total, one) => total + one[key], 0);
  const [parse, rules, peer] = ['parse', 'rules', 'peer'].map(sum);
  yield [
    `Rule time on ${projects.length} projects (${sum('files').toLocaleString('en')} files), over typescript-eslint's`,
    ratio(rules, peer),
    `${percent(rules, parse)} and ${percent(peer, parse)} of parse time`,
  ];
  yield ['Rule time of the median project', ms(median(projects.map((one) => one.rules))), ''];
  const [worst] = projects.toSorted((a, b) => b.slowest - a.slowest);
  yield ['The slowest file', ms(worst.slowest), path.relative(path.dirname(worst.root), worst.slowestFile)];

  const config = { jsPlugins: [fromRoot('dist/index.js')], categories: { correctness: 'off' }, rules: RULES };
  const configFile = path.join(writeProject({ files: { 'oxlint.json': JSON.stringify(config) } }), 'oxlint.json');
  const large = projects.filter(({ files }) => files >= 100);
  const times = large.map(({ root }) => repeat(runs, () => commandsIn(root, configFile)));
  const middle = (measure) => median(times.map(measure));
  for (const host of large.length > 0 ? ['eslint', 'oxlint'] : []) {
    yield [
      `\`check\` over \`${host} .\`, median of ${large.length} projects of 100 files or more`,
      ratio(
        middle((one) => one.check / one[host]),
        1,
      ),
      `${ms(middle((one) => one.check))} and ${ms(middle((one) => one[host]))}`,
    ];
  }
}
