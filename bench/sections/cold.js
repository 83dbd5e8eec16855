// A whole project in a fresh process, as in CI.
import { application, mcpServer, writeProject } from '../fixtures/projects.js';
import { expectErrors, inTurns, median, probe } from '../measure.js';
import { ms, percent, printTable, ratio } from '../print.js';

const share = ({ rules, parse }) => rules / parse;

function printPlugins({ ours, tanstack, empty }) {
  const row = (label, samples) => [
    label,
    Object.keys(samples[0].byRule).length,
    ms(median(samples, 'rules')),
    ms(median(samples, 'parse')),
    percent(median(samples, share)),
    `${percent(Math.min(...samples.map(share)))} to ${percent(Math.max(...samples.map(share)))}`,
  ];
  printTable(
    [
      ['Plugin', 'Rules', 'Rule time', 'Parse time', 'Rule / parse', 'Range'],
      row('claude-tools', ours),
      row('TanStack Query', tanstack),
      row('Rules that do nothing', empty),
    ],
    `${ours[0].files} files, ${ours[0].errors} errors reported. ` +
      `claude-tools costs ${ratio(median(ours, share), median(tanstack, share))} what TanStack Query's plugin does.`,
  );
}

function printRules({ ours, reversed }) {
  const costs = Object.keys(ours[0].byRule).map((rule) => {
    const both = [ours, reversed].map((samples) => median(samples, ({ byRule }) => byRule[rule]));
    return [rule.replace('claude-tools/', ''), ...both, Math.min(...both)];
  });
  const total = (column) => costs.reduce((sum, row) => sum + row[column], 0);
  printTable(
    [
      ['Rule', 'Preset order', 'Reverse order', 'Lower'],
      ...costs.sort((a, b) => b[3] - a[3]).map(([rule, ...times]) => [rule, ...times.map(ms)]),
    ],
    'ESLint charges shared analysis to the first rule that needs it, so the rules were also run in reverse order.\n' +
      `The lower figure is nearer to a rule's own cost. About ${ms(total(1) - total(3))} of ${ms(total(1))} is shared.`,
  );
}

function compare(folder, runs, planted) {
  const presets = ['ours', 'tanstack', 'reversed', 'empty'];
  const samples = inTurns(runs, Object.fromEntries(presets.map((name) => [name, () => probe('lint', folder, name)])));
  if (planted !== undefined) expectErrors(samples.ours, planted);
  printPlugins(samples);
  printRules(samples);
}

export function project({ folder, runs, sized }) {
  if (folder) return compare(folder, runs);
  const generated = application(sized(600));
  compare(writeProject(generated), runs, generated.errors);
}

export function mcp({ runs, sized }) {
  const generated = mcpServer(sized(60));
  compare(writeProject(generated), runs, generated.errors);
}
